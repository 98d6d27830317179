#include "platform/child_process.h"

#include "platform/clock.h"
#include "platform/windows/win32.h"

#include <stdlib.h>

enum { PIPE_SIZE = 1 << 20 }; /* A write that does not wait passes whole or not at all. */

struct ChildProcess {
    HANDLE job, process, input, output;
};

/* The list keeps a child from inheriting the pipes of one that another thread is starting. */
static bool start(ChildProcess *child, const char *command, HANDLE input, HANDLE output) {
    HANDLE inherited[] = {input, output, NULL};
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_ERROR_HANDLE), GetCurrentProcess(), &inherited[2], 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW setup = {{.cb = sizeof setup,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = input,
                             .hStdOutput = output,
                             .hStdError = inherited[2]},
                            allocate(size, 1)};
    InitializeProcThreadAttributeList(setup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(setup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                              (inherited[2] ? 3U : 2U) * sizeof(HANDLE), NULL, NULL);
    WideText line = wide_text(path_format("cmd.exe /s /c \"%s\"", command).text);
    PROCESS_INFORMATION started;
    bool ok = CreateProcessW(NULL, line.text, NULL, NULL, TRUE, CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, NULL,
                             NULL, &setup.StartupInfo, &started);
    DeleteProcThreadAttributeList(setup.lpAttributeList);
    free(setup.lpAttributeList);
    if (inherited[2]) { CloseHandle(inherited[2]); }
    if (!ok) { return false; }
    child->job = CreateJobObjectW(NULL, NULL);
    child->process = started.hProcess;
    AssignProcessToJobObject(child->job, child->process);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return true;
}

ChildProcess *child_start(const char *command, Error *error) {
    ChildProcess *child = allocate(1, sizeof *child);
    HANDLE input = NULL, output = NULL;
    bool ok = CreatePipe(&input, &child->input, NULL, PIPE_SIZE) && CreatePipe(&child->output, &output, NULL, 0) &&
              SetNamedPipeHandleState(child->input, &(DWORD){PIPE_NOWAIT}, NULL, NULL) &&
              start(child, command, input, output);
    if (!ok) { error_set(error, "%s", win32_error_text((int)GetLastError())); }
    CloseHandle(input);
    CloseHandle(output);
    if (ok) { return child; }
    CloseHandle(child->input);
    CloseHandle(child->output);
    free(child);
    return NULL;
}

int child_write(ChildProcess *child, const void *bytes, size_t size) {
    DWORD count;
    return WriteFile(child->input, bytes, (DWORD)size, &count, NULL) ? (int)count : CHILD_CLOSED;
}

int child_read(ChildProcess *child, void *bytes, size_t size) {
    DWORD waiting, count = 0;
    bool ok = PeekNamedPipe(child->output, NULL, 0, NULL, &waiting, NULL) &&
              (waiting == 0 || ReadFile(child->output, bytes, (DWORD)MIN(size, waiting), &count, NULL));
    return ok ? (int)count : CHILD_CLOSED;
}

/* Such pipes cannot be waited on. */
void child_wait(ChildProcess *child, bool writes, Micros deadline) {
    (void)child, (void)writes;
    clock_sleep_until(MIN(deadline, clock_now() + MICROS_PER_MILLI));
}

int child_stop(ChildProcess *child, Micros deadline) {
    CloseHandle(child->input);
    CloseHandle(child->output);
    DWORD status = 0, patience = (DWORD)MAX((deadline - clock_now()) / MICROS_PER_MILLI, 0);
    bool ended = WaitForSingleObject(child->process, patience) == WAIT_OBJECT_0;
    GetExitCodeProcess(child->process, &status);
    TerminateJobObject(child->job, 1);
    CloseHandle(child->job);
    CloseHandle(child->process);
    free(child);
    return ended ? (int)(status & INT32_MAX) : CHILD_KILLED;
}
