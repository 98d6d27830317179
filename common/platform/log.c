#include "platform/log.h"

#include "core/text.h"
#include "platform/clock.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const LEVEL_NAMES[LOG_LEVEL_COUNT] = {"info", "warning", "error"};
static LogLevel least_level = LOG_WARNING;
static LogFormat line_format = LOG_TEXT;

static void (*diversion)(void *context, const char *line);
static void *diversion_context;

void log_divert(void (*take)(void *context, const char *line), void *context) {
    diversion = take;
    diversion_context = context;
}

static void emit(const char *line) {
    if (diversion) {
        diversion(diversion_context, line);
    } else {
        fprintf(stderr, "%s\n", line);
    }
}

void log_configure(LogLevel least, LogFormat format) {
    least_level = least;
    line_format = format;
}

static void log_message(LogLevel level, json_t *fields, const Line *message) {
    if (level < least_level) { return; }
    Stamp stamp = date_format(clock_wall_seconds(), DATE_ISO);
    if (line_format == LOG_TEXT) {
        char line[sizeof stamp + sizeof *message + 16];
        snprintf(line, sizeof line, "%s %s: %s", stamp.text, LEVEL_NAMES[level], message->text);
        emit(line);
        return;
    }
    json_t *object = json_pack("{ssssss}", "time", stamp.text, "level", LEVEL_NAMES[level], "message", message->text);
    json_object_update_missing(object, fields);
    char *line = json_dumps(object, JSON_COMPACT);
    if (line) { emit(line); }
    free(line);
    json_decref(object);
}

void log_line(LogLevel level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line message = line_of_list(format, arguments);
    va_end(arguments);
    log_message(level, NULL, &message);
}

void log_event(const char *event, json_t *fields, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line message = line_of_list(format, arguments);
    va_end(arguments);
    json_t *named = json_pack("{ss}", "event", event);
    json_object_update_new(named, fields);
    log_message(LOG_INFO, named, &message);
    json_decref(named);
}
