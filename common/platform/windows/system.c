/* What only riposte-server asks for is left out, since that is not built for Windows. */
#include "platform/system.h"

#include "platform/windows/win32.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_int stop_requested;

static BOOL WINAPI request_stop(DWORD event) {
    (void)event;
    stop_requested = stop_requested ? 2 : 1;
    return TRUE;
}

void system_watch_for_stop(void) { SetConsoleCtrlHandler(request_stop, TRUE); }

int system_stop_requests(void) { return stop_requested; }

/* Closing the console counts as a request already. */
void system_stop_on_hang_up(void) {}

/* The manifest makes the environment UTF-8. */
const char *system_variable(const char *name) { return getenv(name); }

int system_core_count(void) {
    DWORD_PTR allowed = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &(DWORD_PTR){0});
    return MAX(__builtin_popcountll(allowed), 1);
}

int system_process_id(void) { return (int)GetCurrentProcessId(); }

bool system_runs_other_process(int id) {
    HANDLE process = id > 0 && id != system_process_id() ? OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id) : NULL;
    if (!process) { return false; }
    bool runs = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return runs;
}

/* Windows has no limit on sockets to raise. */
void system_allow_many_files(void) {}
