/* The state of the level itself at a tick: formulas of the Timeline's records. */
#pragma once

#include "sim/timeline.h"

enum { NO_CHECKPOINT = -1 };

typedef struct {
    bool flipped;            /* Gravity, outside any gravity zone. */
    const Record *lock;      /* The RECORD_ARENA that holds, or NULL. */
    const LevelArena *arena; /* Whose gates it shuts. */
    int checkpoint;          /* The latest reached, or NO_CHECKPOINT. */
    const Record *slain;     /* The RECORD_SLAIN that holds, or NULL. */
    int split;               /* The seats for which gravity is the other way. */
    float pull;              /* Of swinging gravity: units a tick to the right. */
    const Timeline *timeline;
    Tick tick;
} Field;

Field field_at(const Content *content, const Timeline *timeline, Tick tick);

/* The one whose gates are shut, or NULL. */
static inline const LevelArena *arena_at(const Content *content, const Timeline *timeline, Tick tick) {
    return content->level.arena_count > 0 ? field_at(content, timeline, tick).arena : NULL;
}

static inline bool field_has_slain(const Field *field, int roamer) {
    return field->slain && (uint32_t)field->slain->values[roamer / 32] >> roamer % 32 & 1;
}

/* Whether gravity pulls upward at a point. */
bool gravity_is_inverted(const Level *level, const Field *field, Vec point);
