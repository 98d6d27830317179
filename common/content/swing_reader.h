/* The moves that player.json and a fighter's file write in the same way. */
#pragma once

#include "content/readers.h"

enum { MOVE_TICKS_MAX = 600, LIFT_MAX = 40 };

static inline int read_ticks(Json json, const char *key, int min) { return json_int(json, key, min, MOVE_TICKS_MAX); }
static inline int read_points(Json json, const char *key) { return json_int(json, key, 0, POINTS_MAX); }
static inline float read_speed(Json json, const char *key) { return per_tick(json_float(json, key, 0.1F, SPEED_MAX)); }

typedef struct {
    bool has_rests; /* False in a player.json of version 1, whose cuts rest only if they say so. */
    bool inherits;  /* A move that is left out stays as it is. */
} CutFormat;

/* "ticks", "first", "last" and "clip": a move that strikes nothing. */
Swing read_pose(Json json, const char *clip);
Swing read_swing(Json json, CutFormat format, const char *clip);

/* The chains on the ground and in the air, the charged cut, the dive and the finisher. */
void read_cuts(Json root, CutFormat format, PlayerRules *rules);
