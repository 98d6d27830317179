/* What the hands feel of a fight. */
#pragma once

#include "sync/frame.h"

/* Each motor from 0 to 1. */
typedef struct {
    float heavy, light;
    int millis; /* 0 for nothing. */
} Rumble;

/* The strongest of what is new to the reader with this cursor: the player's own deeds, and a boss's fall. */
Rumble rumble_follow(const Frame *frame, uint64_t *cursor);
