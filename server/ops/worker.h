/* A thread for what may wait: the disk, HTTP or the log.
 * It and the tick thread pass each other copied tasks, in order and without a lock. */
#pragma once

#include "server/server.h"

struct event_base;
typedef struct Worker Worker;

typedef void Job(void *context, void *data);                   /* Runs on the worker. */
typedef void Reply(void *context, void *data, Server *server); /* Runs on the tick thread. */

/* The calling thread is the tick thread. NULL on failure. */
Worker *worker_create(Error *error);

/* For use before worker_start, in jobs, and after worker_join. */
struct event_base *worker_events(const Worker *worker);

void worker_start(Worker *worker);

/* Returns once a job, or an event that one set up, has called worker_quit. */
void worker_join(Worker *worker);
void worker_quit(Worker *worker);

/* Lets it do the jobs that it has, then joins it. */
void worker_finish(Worker *worker);

/* Replies that have not run are dropped, so their data must own nothing. */
void worker_destroy(Worker *worker);

void worker_post(Worker *worker, Job *job, void *context, const void *data, size_t size);

/* Whether so much waits that what can be spared should not be posted. */
bool worker_is_overloaded(const Worker *worker);

/* Also ends the tick thread's sleep. */
void worker_reply(Worker *worker, Reply *reply, void *context, const void *data, size_t size);
bool worker_has_replies(const Worker *worker);
void worker_run_replies(Worker *worker, Server *server);
