/* How the parts of one enemy's file name one another. Private to this folder. */
#pragma once

#include "content/readers.h"

typedef struct {
    const char *names[ENEMY_ACTIONS_MAX];
    size_t count;
    int first; /* Into Content.actions. */
    const Enemy *enemy;
    Loader *loader;
} ActionNames;

static inline int read_action_name(Json object, const char *key, const ActionNames *known) {
    return known->first + json_choice(object, key, known->names, known->count);
}

static inline int read_action_name_or_none(Json object, const char *key, const ActionNames *known) {
    return json_has(object, key) ? read_action_name(object, key, known) : NO_ACTION;
}
