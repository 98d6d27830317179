#include "ops/worker.h"

#include "platform/log.h"
#include "platform/thread.h"
#include "platform/wakeup.h"

#include <event2/event.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BACKLOG_MAX = 16 << 20, LAST_WRITES_MICROS = 20000 };

typedef struct Task {
    struct Task *next;
    Job *job;
    Reply *reply;
    void *context;
    size_t size;
    max_align_t data[];
} Task;

typedef _Atomic(Task *) TaskStack; /* Newest first. */

struct Worker {
    Thread *thread;
    Wakeup *wakeup;
    struct event_base *events;
    struct event *woken;
    TaskStack jobs, replies;
    atomic_size_t backlog;
};

/* Returns whether the stack was empty. */
static bool push(TaskStack *stack, const Task *head, const void *data) {
    Task *task = allocate(1, sizeof *head + head->size);
    *task = *head;
    if (data) { memcpy(task->data, data, head->size); }
    Task *below = atomic_load(stack);
    do { task->next = below; } while (!atomic_compare_exchange_weak(stack, &below, task));
    return below == NULL;
}

static Task *take_oldest_first(TaskStack *stack) {
    Task *oldest = NULL;
    for (Task *task = atomic_exchange(stack, NULL), *next; task; task = next) {
        next = task->next;
        task->next = oldest;
        oldest = task;
    }
    return oldest;
}

static void run_jobs(Worker *worker) {
    for (Task *task = take_oldest_first(&worker->jobs), *next; task; task = next) {
        next = task->next;
        task->job(task->context, task->data);
        worker->backlog -= sizeof *task + task->size;
        free(task);
    }
}

static void wake(evutil_socket_t descriptor, short what, void *context) {
    (void)descriptor;
    (void)what;
    Worker *worker = context;
    wakeup_clear(worker->wakeup);
    run_jobs(worker);
}

void worker_post(Worker *worker, Job *job, void *context, const void *data, size_t size) {
    worker->backlog += sizeof(Task) + size;
    if (push(&worker->jobs, &(Task){.job = job, .context = context, .size = size}, data)) {
        wakeup_worker(worker->wakeup);
    }
}

bool worker_is_overloaded(const Worker *worker) { return worker->backlog > BACKLOG_MAX; }

void worker_reply(Worker *worker, Reply *reply, void *context, const void *data, size_t size) {
    push(&worker->replies, &(Task){.reply = reply, .context = context, .size = size}, data);
    wakeup_main_thread(worker->wakeup);
}

bool worker_has_replies(const Worker *worker) { return worker->replies != NULL; }

void worker_run_replies(Worker *worker, Server *server) {
    for (Task *task = take_oldest_first(&worker->replies), *next; task; task = next) {
        next = task->next;
        task->reply(task->context, task->data, server);
        free(task);
    }
}

static void log_for_libevent(int severity, const char *message) {
    if (severity >= EVENT_LOG_WARN) { log_line(LOG_WARNING, "libevent: %s", message); }
}

Worker *worker_create(Error *error) {
    event_set_log_callback(log_for_libevent);
    Wakeup *wakeup = wakeup_create(error);
    struct event_base *events = wakeup ? event_base_new() : NULL;
    if (!events) {
        error_set(error, "cannot set up a thread: %s", wakeup ? "no event loop" : error->text);
        wakeup_destroy(wakeup);
        return NULL;
    }
    Worker *worker = allocate(1, sizeof *worker);
    worker->wakeup = wakeup;
    worker->events = events;
    worker->woken = event_new(events, wakeup_descriptor(wakeup), EV_READ | EV_PERSIST, wake, worker);
    event_add(worker->woken, NULL);
    return worker;
}

struct event_base *worker_events(const Worker *worker) {
    return worker->events;
}

static void work(void *events) { event_base_dispatch(events); }

void worker_start(Worker *worker) { worker->thread = thread_start(work, worker->events); }

void worker_quit(Worker *worker) {
    event_base_loopexit(worker->events, &(struct timeval){.tv_usec = LAST_WRITES_MICROS});
}

void worker_join(Worker *worker) {
    thread_join(worker->thread);
    run_jobs(worker);
}

static void quit(void *worker, void *data) {
    (void)data;
    worker_quit(worker);
}

void worker_finish(Worker *worker) {
    worker_post(worker, quit, worker, NULL, 0);
    worker_join(worker);
}

void worker_destroy(Worker *worker) {
    if (!worker) { return; }
    for (Task *task = worker->replies, *next; task; task = next) {
        next = task->next;
        free(task);
    }
    event_free(worker->woken);
    event_base_free(worker->events);
    wakeup_destroy(worker->wakeup);
    free(worker);
}
