/* What a lost attempt came to: how far the party got, and what downed each player. */
#pragma once

#include "core/text.h"
#include "sync/frame.h"
#include "view/paint/canvas.h"

typedef struct {
    Line caption;
    float share;                   /* Of the boss's health that was taken, or else of the way through the level. */
    float marks[LEVEL_ARENAS_MAX]; /* The shares at which phases begin or checkpoints stand. */
    int mark_count;
} AttemptProgress;

AttemptProgress attempt_progress_of(const Frame *frame);

/* A track along `place`, with its caption beneath. It fills as `age` in seconds rises. */
void draw_attempt_progress(Canvas *canvas, const AttemptProgress *attempt, Rect place, float age);

/* As "Downed by The Forgemaster: slam". Empty for a player who did not fall. */
Line cause_of_fall(const Frame *frame, int seat);

/* The same, along the bottom of the seat's row. */
void draw_cause_of_fall(Canvas *canvas, const Frame *frame, int seat, Rect plate, float alpha);
