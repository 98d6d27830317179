#include "ops/log_writer.h"

#include "ops/worker.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const Micros LAST_LINES_PATIENCE = 2 * MICROS_PER_SECOND;

struct LogWriter {
    Worker *worker;
    atomic_int lines_waiting;
};

static void write_line(void *context, void *line) {
    LogWriter *writer = context;
    system_write_error(line);
    writer->lines_waiting--;
}

static void take_line(void *context, const char *line) {
    LogWriter *writer = context;
    if (worker_is_overloaded(writer->worker)) { return; }
    size_t length = strlen(line);
    char *whole = memcpy(allocate(length + 2, 1), line, length);
    whole[length] = '\n';
    writer->lines_waiting++;
    worker_post(writer->worker, write_line, writer, whole, length + 2);
    free(whole);
}

LogWriter *log_writer_start(Error *error) {
    Worker *worker = worker_create(error);
    if (!worker) { return NULL; }
    LogWriter *writer = allocate(1, sizeof *writer);
    writer->worker = worker;
    log_divert(take_line, writer);
    worker_start(worker);
    return writer;
}

void log_writer_stop(LogWriter *writer) {
    for (Micros deadline = clock_now() + LAST_LINES_PATIENCE; writer->lines_waiting > 0;) {
        if (clock_now() > deadline) { return; }
        clock_sleep_until(clock_now() + MICROS_PER_MILLI);
    }
    worker_finish(writer->worker);
    log_divert(NULL, NULL);
    worker_destroy(writer->worker);
    free(writer);
}
