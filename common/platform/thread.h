/* Threads and locks. A browser has none, so the game itself must run without them. */
#pragma once

typedef struct Thread Thread;
typedef struct Mutex Mutex;

/* Signals never go to the new thread. Ends the program if the system has no thread to give. */
Thread *thread_start(void (*run)(void *context), void *context);

/* The same, but NULL if it has none. The game uses this one, and then does the work itself. */
Thread *thread_try_start(void (*run)(void *context), void *context);

/* Waits for its end, and releases it. */
void thread_join(Thread *thread);

/* Releases it, and lets it run to its end. */
void thread_detach(Thread *thread);

Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);
