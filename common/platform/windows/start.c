/* Runs around every program's main, by the linker's --wrap, and gives it what it expects of a system. */
#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winsock2.h>

enum { LOG_SIZE_MAX = 1 << 20, SHOWN_SIZE_MAX = 1500 };

int __real_main(int argc, char **argv);
int __wrap_main(int argc, char **argv);

static UINT console_code_page;

static void restore_console(void) { SetConsoleOutputCP(console_code_page); }

static bool leads_nowhere(FILE *stream) {
    int file = fileno(stream);
    return file < 0 || GetFileType((HANDLE)_get_osfhandle(file)) == FILE_TYPE_UNKNOWN;
}

/* The game has no console of its own, so it writes to the one that started it. Returns false if there is none. */
static bool connect_output(void) {
    bool lacks_output = leads_nowhere(stdout), lacks_errors = leads_nowhere(stderr);
    if ((lacks_output || lacks_errors) && AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (lacks_output) { freopen("CONOUT$", "w", stdout); }
        if (lacks_errors) { lacks_errors = !freopen("CONOUT$", "w", stderr); }
    }
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) { atexit(restore_console); }
    /* Results are the same bytes on every system. */
    if (!leads_nowhere(stdout) && !isatty(fileno(stdout))) { setmode(fileno(stdout), O_BINARY); }
    return !lacks_errors;
}

static Path log_path(void) { return path_format("%s/log.txt", path_of_user_folder(USER_DATA).text); }

/* Returns where this run's part of the log begins. */
static uint64_t open_log(void) {
    Path path = log_path();
    uint64_t size = path_status(path.text).size;
    if (folder_create(path_parent(path.text).text, &(Error){0})) {
        freopen(path.text, size > LOG_SIZE_MAX ? "w" : "a", stderr);
    }
    return size > LOG_SIZE_MAX ? 0 : size;
}

static void show_end_of_log(uint64_t from) {
    Bytes log;
    if (!file_read(log_path().text, SIZE_MAX, &log, &(Error){0})) { return; }
    size_t start = CLAMP(from, log.size - MIN(log.size, SHOWN_SIZE_MAX), log.size);
    MessageBoxW(NULL, wide_text((char *)log.data + start).text, L"Riposte", MB_ICONERROR);
    free(log.data);
}

/* A player's name or a message keeps its backslashes. */
static void mend_if_path(char *argument) {
    char *value = argument[0] == '-' && strchr(argument, '=') ? strchr(argument, '=') + 1 : argument;
    if (strchr(value, '\\') && (path_exists(value) || path_exists(path_parent(value).text))) {
        path_use_slashes(value);
    }
}

/* The manifest makes the arguments UTF-8. */
int __wrap_main(int argc, char **argv) {
    bool has_console = connect_output();
    uint64_t log_start = has_console ? 0 : open_log();
    setvbuf(stderr, NULL, _IONBF, 0);
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    timeBeginPeriod(1); /* A wait would otherwise end up to 16 ms late. */
    for (int index = 1; index < argc; index++) { mend_if_path(argv[index]); }
    int status = __real_main(argc, argv);
    if (status != EXIT_SUCCESS && !has_console) { show_end_of_log(log_start); }
    return status;
}
