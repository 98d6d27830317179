#include "ops/worker.h"

#include "platform/log.h"

#include <errno.h>
#include <event2/event.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { BACKLOG_MAX = 16 << 20, LAST_WRITES_MICROS = 20000, WAKE_SIGNAL = SIGUSR1 };

typedef struct Errand {
    struct Errand *next;
    Job *job;
    Reply *reply;
    void *context;
    size_t size;
    max_align_t data[];
} Errand;

typedef _Atomic(Errand *) Pile; /* Newest first. */

struct Worker {
    pthread_t thread, tick_thread;
    struct event_base *events;
    struct event *bell_rung;
    int bell;
    bool has_log;
    Pile jobs, replies;
    atomic_size_t backlog;
};

/* Returns whether the pile was empty. */
static bool pile_on(Pile *pile, const Errand *head, const void *data) {
    Errand *errand = allocate(1, sizeof *head + head->size);
    *errand = *head;
    if (data) { memcpy(errand->data, data, head->size); }
    Errand *below = atomic_load(pile);
    do { errand->next = below; } while (!atomic_compare_exchange_weak(pile, &below, errand));
    return below == NULL;
}

static Errand *take_oldest_first(Pile *pile) {
    Errand *oldest = NULL;
    for (Errand *errand = atomic_exchange(pile, NULL), *next; errand; errand = next) {
        next = errand->next;
        errand->next = oldest;
        oldest = errand;
    }
    return oldest;
}

static void run_jobs(Worker *worker) {
    for (Errand *errand = take_oldest_first(&worker->jobs), *next; errand; errand = next) {
        next = errand->next;
        errand->job(errand->context, errand->data);
        worker->backlog -= sizeof *errand + errand->size;
        free(errand);
    }
}

static void answer_bell(evutil_socket_t bell, short what, void *context) {
    (void)what;
    eventfd_t rings;
    eventfd_read(bell, &rings);
    run_jobs(context);
}

void worker_post(Worker *worker, Job *job, void *context, const void *data, size_t size) {
    worker->backlog += sizeof(Errand) + size;
    if (pile_on(&worker->jobs, &(Errand){.job = job, .context = context, .size = size}, data)) {
        eventfd_write(worker->bell, 1);
    }
}

bool worker_is_swamped(const Worker *worker) { return worker->backlog > BACKLOG_MAX; }

void worker_reply(Worker *worker, Reply *reply, void *context, const void *data, size_t size) {
    pile_on(&worker->replies, &(Errand){.reply = reply, .context = context, .size = size}, data);
    pthread_kill(worker->tick_thread, WAKE_SIGNAL);
}

bool worker_has_replies(const Worker *worker) { return worker->replies != NULL; }

void worker_run_replies(Worker *worker, Server *server) {
    for (Errand *errand = take_oldest_first(&worker->replies), *next; errand; errand = next) {
        next = errand->next;
        errand->reply(errand->context, errand->data, server);
        free(errand);
    }
}

static void print_line(void *context, void *line) {
    (void)context;
    fprintf(stderr, "%s\n", (const char *)line);
}

/* A log that nobody reads must cost lines, not ticks. */
static void take_line(void *worker, const char *line) {
    if (!worker_is_swamped(worker)) { worker_post(worker, print_line, NULL, line, strlen(line) + 1); }
}

static void log_for_libevent(int severity, const char *message) {
    if (severity >= EVENT_LOG_WARN) { log_line(LOG_WARNING, "libevent: %s", message); }
}

static void only_wake(int signal_number) { (void)signal_number; }

Worker *worker_create(Error *error) {
    event_set_log_callback(log_for_libevent);
    int bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    struct event_base *events = bell >= 0 ? event_base_new() : NULL;
    if (!events) {
        error_set(error, "cannot set up a thread: %s", strerror(errno));
        close(bell);
        return NULL;
    }
    Worker *worker = allocate(1, sizeof *worker);
    worker->tick_thread = pthread_self();
    worker->events = events;
    worker->bell = bell;
    worker->bell_rung = event_new(events, bell, EV_READ | EV_PERSIST, answer_bell, worker);
    event_add(worker->bell_rung, NULL);
    sigaction(WAKE_SIGNAL, &(struct sigaction){.sa_handler = only_wake}, NULL);
    /* A limit on file size is then an error like any other full disk. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    return worker;
}

struct event_base *worker_events(const Worker *worker) {
    return worker->events;
}

static void *work(void *events) {
    /* These are for waking the tick thread. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    event_base_dispatch(events);
    return NULL;
}

void worker_take_log(Worker *worker) {
    worker->has_log = true;
    log_divert(take_line, worker);
}

void worker_start(Worker *worker) {
    int problem = pthread_create(&worker->thread, NULL, work, worker->events);
    if (problem) {
        log_divert(NULL, NULL);
        log_line(LOG_ERROR, "cannot start a thread: %s", strerror(problem));
        exit(EXIT_JOB_FAILED);
    }
}

void worker_quit(Worker *worker) {
    event_base_loopexit(worker->events, &(struct timeval){.tv_usec = LAST_WRITES_MICROS});
}

void worker_join(Worker *worker) {
    pthread_join(worker->thread, NULL);
    if (worker->has_log) { log_divert(NULL, NULL); }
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
    for (Errand *errand = worker->replies, *next; errand; errand = next) {
        next = errand->next;
        free(errand);
    }
    event_free(worker->bell_rung);
    event_base_free(worker->events);
    close(worker->bell);
    free(worker);
}
