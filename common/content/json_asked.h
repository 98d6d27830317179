/* What the callers of json_reader.h have asked of a file's objects, so that any other key can be refused. */
#pragma once

#include "core/basics.h"

#include <jansson.h>

typedef struct JsonAsked JsonAsked;

JsonAsked *asked_create(void);
void asked_destroy(JsonAsked *asked);

/* `member` is jansson's iterator at the key, or NULL when the object lacks it. */
void asked_note(JsonAsked *asked, const json_t *object, const char *key, const void *member);

/* Call once, between the last note and the first asked_for. */
void asked_finish(JsonAsked *asked);
bool asked_for(const JsonAsked *asked, const void *member);

/* The first `most` different keys that were asked of `object`, in that order. Returns how many. */
size_t asked_keys(const JsonAsked *asked, const json_t *object, const char **keys, size_t most);
