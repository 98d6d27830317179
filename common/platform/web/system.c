/* A tab stands for a process. It has no environment, and gets no signals. */
#include "platform/system.h"

#include "platform/web/js_calls.h"

void system_watch_for_stop(void) {}
int system_stop_requests(void) { return 0; }
void system_stop_on_hang_up(void) {}
const char *system_variable(const char *name) { return (void)name, NULL; }
int system_core_count(void) { return 1; }
void system_allow_many_files(void) {}
int system_process_id(void) { return js_tab_id(); }
bool system_runs_other_process(int id) { return id != js_tab_id() && js_tab_is_open(id); }
