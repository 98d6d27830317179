/* Help for a name that is not known. */
#pragma once

#include "core/basics.h"

typedef struct {
    char text[360];
} Hint;

/* Whether `typed` is within a slip or two of `name`, ignoring case. */
bool spelling_is_near(const char *typed, const char *name);
bool spelling_is_near_one(const char *typed, const char *const *names, size_t count);

/* The end of an error: `; did you mean "x"?` for the nearest of `names`, or else a list of them. */
Hint spelling_hint(const char *typed, const char *const *names, size_t count);
