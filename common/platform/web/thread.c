/* A page that came by plain HTTP can have no threads, so a lock has nothing to keep apart. */
#include "platform/thread.h"

#include "core/basics.h"

#include <stdlib.h>

Thread *thread_try_start(void (*run)(void *context), void *context) { return (void)run, (void)context, NULL; }

Thread *thread_start(void (*run)(void *context), void *context) {
    (void)run, (void)context;
    abort();
}

void thread_join(Thread *thread) { (void)thread; }

Mutex *mutex_create(void) { return allocate(1, 1); }
void mutex_destroy(Mutex *mutex) { free(mutex); }
void mutex_lock(Mutex *mutex) { (void)mutex; }
void mutex_unlock(Mutex *mutex) { (void)mutex; }
