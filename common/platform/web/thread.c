/* A page that came by plain HTTP can have no threads. */
#include "platform/thread.h"

#include <stddef.h>

Thread *thread_try_start(void (*run)(void *context), void *context) { return (void)run, (void)context, NULL; }
void thread_join(Thread *thread) { (void)thread; }
