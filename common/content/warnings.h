/* What is odd in a file that can be used all the same. */
#pragma once

#include "core/error.h"

enum { WARNINGS_MAX = 32 };

/* Starts zeroed; `items` is released with free(). Each reads `PLACE: cause`. */
typedef struct {
    Error *items;
    int count;
} Warnings;

/* False when that cause has been given already, at any place, or there is no more room. */
bool warning_is_new(const Warnings *warnings, const char *cause);
void warning_add(Warnings *warnings, const char *place, const char *cause);
void warnings_log(const Warnings *warnings);
