#include "platform/thread.h"

#include "core/basics.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Thread {
    pthread_t id;
};

struct Mutex {
    pthread_mutex_t lock;
};

typedef struct {
    void (*run)(void *context);
    void *context;
} ThreadStart;

static void *run_thread(void *argument) {
    ThreadStart start = *(ThreadStart *)argument;
    free(argument);
    start.run(start.context);
    return NULL;
}

Thread *thread_try_start(void (*run)(void *context), void *context) {
    Thread *thread = allocate(1, sizeof *thread);
    ThreadStart *start = allocate(1, sizeof *start);
    *start = (ThreadStart){run, context};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int status = pthread_create(&thread->id, NULL, run_thread, start);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (status == 0) { return thread; }
    free(start);
    free(thread);
    errno = status;
    return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Thread *thread = thread_try_start(run, context);
    if (!thread) {
        fprintf(stderr, "cannot start a thread: %s\n", strerror(errno));
        exit(EXIT_JOB_FAILED);
    }
    return thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

void thread_detach(Thread *thread) {
    pthread_detach(thread->id);
    free(thread);
}

Mutex *mutex_create(void) {
    Mutex *mutex = allocate(1, sizeof *mutex);
    pthread_mutex_init(&mutex->lock, NULL);
    return mutex;
}

void mutex_destroy(Mutex *mutex) {
    pthread_mutex_destroy(&mutex->lock);
    free(mutex);
}

void mutex_lock(Mutex *mutex) { pthread_mutex_lock(&mutex->lock); }
void mutex_unlock(Mutex *mutex) { pthread_mutex_unlock(&mutex->lock); }
