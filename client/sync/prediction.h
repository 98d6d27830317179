/* The own player, stepped at once, and stepped again when the server knew better. */
#pragma once

#include "protocol/commands.h"

enum { PREDICTED_KEPT = 80 };

/* Hears each deed. `again` is set while a tick is being stepped for a second time. */
typedef struct {
    void (*hear)(void *context, const Deed *deed, Tick tick, bool again);
    void *context;
} DeedListener;

typedef struct {
    const Content *content;
    const Timeline *timeline;
    DeedListener listener;
    Tick tick;   /* The latest stepped. */
    Tick oldest; /* The earliest state that is still known. */
    Vec error;   /* What is left to blend out: where the player was drawn, less where they are. */
    int64_t ticks_mispredicted, corrections;
    Command commands[PREDICTED_KEPT];
    PlayerState states[PREDICTED_KEPT];
} Prediction;

/* The state at `tick`, or the nearest that is known. */
const PlayerState *prediction_state(const Prediction *prediction, Tick tick);

void prediction_begin(Prediction *prediction, const OwnState *state);
void prediction_step(Prediction *prediction, Command command);

/* Takes the server's word for one tick, and steps again from there. */
void prediction_adopt(Prediction *prediction, const OwnState *state);

/* Steps again from `tick`, since the Timeline has changed there. */
void prediction_replay_from(Prediction *prediction, Tick tick);

/* The commands after `confirmed`, as many of the latest as fit. */
void prediction_unconfirmed(const Prediction *prediction, Tick confirmed, CommandBatch *out);
