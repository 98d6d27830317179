/* Writes the log on a thread of its own, so that a log which nobody reads costs lines and holds up nothing else. */
#pragma once

#include "core/error.h"

typedef struct LogWriter LogWriter;

/* Call both while no other thread logs. NULL on failure. */
LogWriter *log_writer_start(Error *error);

/* Waits a moment for the last lines. If they are not taken by then, the thread is left to end with the program. */
void log_writer_stop(LogWriter *writer);
