/* One line per event on stderr. Whatever the arguments hold, a line stays one printable line. */
#pragma once

#include "core/basics.h"

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_LEVEL_COUNT } LogLevel;
typedef enum { LOG_TEXT, LOG_JSON } LogFormat;

/* Call before any thread starts. Until then warnings and errors are logged, as text. */
void log_configure(LogLevel least, LogFormat format);

/* Hands each whole line to `take` in place of stderr; NULL undoes that. Call while no other thread logs. */
void log_divert(void (*take)(void *context, const char *line), void *context);

PRINTF_LIKE(2, 3) void log_line(LogLevel level, const char *format, ...);

/* A line of LOG_INFO, which as JSON also holds `event` and the members of `fields`. Takes over `fields`. */
struct json_t;
PRINTF_LIKE(3, 4) void log_event(const char *event, struct json_t *fields, const char *format, ...);
