#include "support/process.h"

#include "platform/clock.h"
#include "platform/udp.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE (60 * MICROS_PER_SECOND)
#define LOOK_INTERVAL (5 * MICROS_PER_MILLI)

enum { ENVIRONMENT_MAX = 512, EXIT_NOT_STARTED = 127 };

extern char **environ;

static void redirect(const Path *path, int stream) {
    if (dup2(open(path->text, O_WRONLY | O_APPEND | O_CLOEXEC), stream) < 0) { _exit(EXIT_NOT_STARTED); }
}

static _Noreturn void become(const char *const *words, const char *const *environment, const Path *home) {
    static char *inherited[ENVIRONMENT_MAX];
    size_t count = 0;
    for (char **entry = environ; *entry && count + 1 < COUNT_OF(inherited); entry++) {
        if (strncmp(*entry, "RIPOSTE_", strlen("RIPOSTE_")) != 0) { inherited[count++] = *entry; }
    }
    environ = inherited;
    setenv("XDG_CONFIG_HOME", home->text, 1);
    setenv("XDG_DATA_HOME", home->text, 1);
    setenv("RIPOSTE_HTTP", "off", 1);
    unsetenv("AGONES_SDK_HTTP_PORT");
    for (; environment && *environment; environment++) { putenv((char *)*environment); }

    bool is_ours = strncmp(words[0], "riposte", strlen("riposte")) == 0;
    Path program = path_format("%s%s", is_ours ? PROGRAMS_DIR "/" : "", words[0]);
    execvp(program.text, (char *const *)words);
    perror(program.text);
    _exit(EXIT_NOT_STARTED);
}

Process process_start(const char *const *words, const char *const *environment) {
    Path home = scratch_folder();
    Process process = {.out_file = scratch_file(&home, "stdout", ""), .err_file = scratch_file(&home, "stderr", "")};
    int started[2]; /* Closes at the exec. Until then the child holds our sockets. */
    assert_int_equal(pipe(started), 0);
    fcntl(started[1], F_SETFD, FD_CLOEXEC);
    fcntl(started[0], F_SETFD, FD_CLOEXEC);
    process.pid = fork();
    assert_true(process.pid >= 0);
    if (process.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        redirect(&process.out_file, STDOUT_FILENO);
        redirect(&process.err_file, STDERR_FILENO);
        become(words, environment, &home);
    }
    close(started[1]);
    while (read(started[0], &(char){0}, 1) < 0) {}
    close(started[0]);
    return process;
}

static const char *reread(const Path *path, Bytes *bytes) {
    Bytes newer = bytes_of_file(path->text);
    free(bytes->data);
    *bytes = newer;
    return bytes->data ? (const char *)bytes->data : "";
}

const char *process_stdout(Process *process) { return reread(&process->out_file, &process->out); }
const char *process_stderr(Process *process) { return reread(&process->err_file, &process->err); }

/* Leaves the program to be reaped later. */
bool process_has_ended(const Process *process) {
    siginfo_t info = {0};
    return process->pid == 0 || waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

static int reap(Process *process) {
    int status = 0;
    waitpid(process->pid, &status, 0);
    process->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void kill_if_running(Process *process) {
    if (process->pid == 0) { return; }
    kill(process->pid, SIGKILL);
    reap(process);
}

static void show_output(Process *process) {
    fprintf(stderr, "stdout:\n%s\nstderr:\n%s\n", process_stdout(process), process_stderr(process));
}

static void give_up(Process *process, const char *awaited) {
    kill_if_running(process);
    show_output(process);
    fail_msg("waited in vain for: %s", awaited);
}

static const char *after_in_whole_line(const char *text, const char *part) {
    const char *found = strstr(text, part);
    return found && strchr(found, '\n') ? found + strlen(part) : NULL;
}

const char *process_await(Process *process, const char *part) {
    for (Micros deadline = clock_now() + PATIENCE;; clock_sleep_until(clock_now() + LOOK_INTERVAL)) {
        bool is_last_look = process_has_ended(process) || clock_now() > deadline;
        const char *rest = after_in_whole_line(process_stderr(process), part);
        if (!rest) { rest = after_in_whole_line(process_stdout(process), part); }
        if (rest) { return rest; }
        if (is_last_look) { break; }
    }
    give_up(process, part);
    return "";
}

static bool holds_socket(pid_t pid, const char *inode) {
    Names files;
    folder_list(path_format("/proc/%d/fd", pid).text, &files, &(Error){0});
    bool holds = false;
    for (size_t index = 0; !holds && index < files.count; index++) {
        char target[64] = {0};
        holds = readlink(path_format("/proc/%d/fd/%s", pid, files.items[index]).text, target, sizeof target - 1) > 0 &&
                strcmp(target, path_format("socket:[%s]", inode).text) == 0;
    }
    names_free(&files);
    return holds;
}

/* `table` is a file of /proc/net. 0 while the program has no other socket there that is bound and has no peer. */
static uint16_t port_in_table(pid_t pid, const char *table, uint16_t other_than) {
    FILE *file = fopen(path_format("/proc/%d/net/%s", pid, table).text, "re");
    uint16_t port = 0;
    for (char row[512], local[8], remote[8], inode[24]; file && port == 0 && fgets(row, sizeof row, file);) {
        if (sscanf(row, "%*s %*[^:]:%7s %*[^:]:%7s %*s %*s %*s %*s %*s %*s %23s", local, remote, inode) == 3 &&
            strcmp(remote, "0000") == 0 && strtol(local, NULL, 16) != other_than && holds_socket(pid, inode)) {
            port = (uint16_t)strtol(local, NULL, 16);
        }
    }
    if (file) { fclose(file); }
    return port;
}

static uint16_t listening_port(pid_t pid, const char *protocol, uint16_t other_than) {
    uint16_t port = port_in_table(pid, protocol, other_than);
    return port ? port : port_in_table(pid, path_format("%s6", protocol).text, other_than);
}

uint16_t process_await_listener(Process *process, const char *protocol) {
    for (Micros deadline = clock_now() + PATIENCE; !process_has_ended(process) && clock_now() < deadline;) {
        uint16_t udp = listening_port(process->pid, "udp", 0);
        uint16_t port = strcmp(protocol, "udp") == 0 ? udp : listening_port(process->pid, protocol, udp);
        if (port != 0 && listening_port(process->pid, "udp", 0) == udp) { return port; }
        clock_sleep_until(clock_now() + LOOK_INTERVAL);
    }
    give_up(process, "a listening socket");
    return 0;
}

uint16_t process_await_server(Process *server) {
    for (Micros deadline = clock_now() + PATIENCE; clock_now() < deadline;) {
        uint16_t port = process_await_listener(server, "udp");
        Process probe;
        int status = process_run(&probe, WORDS("riposte-server", "probe", path_format("127.0.0.1:%u", port).text));
        process_free(&probe);
        if (status == EXIT_SUCCESS) { return port; }
    }
    give_up(server, "an answer to a probe");
    return 0;
}

int process_wait(Process *process, int seconds) {
    assert_true(process->pid > 0);
    Micros deadline = clock_now() + seconds * MICROS_PER_SECOND;
    while (!process_has_ended(process)) {
        if (clock_now() > deadline) { give_up(process, "the program's end"); }
        clock_sleep_until(clock_now() + LOOK_INTERVAL);
    }
    return reap(process);
}

int process_stop(Process *process, int signal_number) {
    assert_true(process->pid > 0);
    kill(process->pid, signal_number);
    return process_wait(process, 30);
}

int process_run(Process *process, const char *const *words) {
    *process = process_start(words, NULL);
    return process_wait(process, 300);
}

void process_free(Process *process) {
    kill_if_running(process);
    free(process->out.data);
    free(process->err.data);
    *process = (Process){0};
}

static void check_status(Process *process, int status, int expected) {
    if (status == expected) { return; }
    show_output(process);
    fail_msg("the program's status is %d, not %d", status, expected);
}

void process_expect(Process *process, int status) { check_status(process, process_wait(process, 300), status); }

void process_end_well(Process *process) {
    check_status(process, process_stop(process, SIGTERM), EXIT_SUCCESS);
    process_free(process);
}

void assert_exits(const char *const *words, int status, const char *complaint) {
    Process process = process_start(words, NULL);
    process_expect(&process, status);
    assert_contains(process_stderr(&process), complaint);
    process_free(&process);
}

void words_append(const char *words[WORDS_MAX], const char *const *more) {
    size_t count = 0;
    while (words[count]) { count++; }
    for (; more && *more; more++) {
        assert_true(count + 1 < WORDS_MAX);
        words[count++] = *more;
    }
}

Process process_start_server(const char *const *options, uint16_t *port) {
    const char *words[WORDS_MAX] = {SERVER_ON_LOOPBACK};
    words_append(words, options);
    Process server = process_start(words, NULL);
    *port = process_await_server(&server);
    return server;
}

uint16_t unused_udp_port(void) {
    UdpSocket *socket = udp_open((Address){IP_V4_LOOPBACK, 0}, &(Error){0});
    assert_true(socket);
    uint16_t port = udp_address(socket).port;
    udp_close(socket);
    return port;
}
