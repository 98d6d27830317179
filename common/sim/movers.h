/* Where each moving platform is: a sine of the tick, and the record of its fall. */
#pragma once

#include "sim/timeline.h"

enum {
    /* Long enough for a late deflection to be judged, and the cancelled fall still to be announced. */
    MOVER_SHAKE_TICKS = 75,
    MOVER_FALL_TICKS = 50,
    MOVER_WAIT_TICKS = 4 * TICKS_PER_SECOND,
    MOVER_RISE_TICKS = 70,
    MOVER_TRIP_TICKS = MOVER_SHAKE_TICKS + MOVER_FALL_TICKS + MOVER_WAIT_TICKS + MOVER_RISE_TICKS,
    NO_MOVER = -1,
};

typedef enum { MOVER_HOME, MOVER_SHAKING, MOVER_FALLING, MOVER_WAITING, MOVER_RISING } MoverState;

typedef struct {
    MoverState state;
    int age; /* Ticks in that state; 0 at home. */
} MoverTrip;

MoverTrip mover_trip(const Timeline *timeline, int mover, Tick tick);

/* The same, but one whose group is removed has fallen for good, and one whose group is added rises. */
MoverTrip mover_state(const Level *level, const Timeline *timeline, int mover, Tick tick);

static inline bool mover_bears(MoverTrip trip) { return trip.state <= MOVER_SHAKING; }

/* Where it swings to, `behind` a share of a tick before `tick`, leaving any fall aside. */
Box mover_box(const Mover *mover, Tick tick, float behind);

/* The same, moved with its group. */
Box mover_place(const Level *level, const Timeline *timeline, int mover, Tick tick, float behind);

/* How far below that a fall has it. Only drawing needs this, since it bears nobody then. */
float mover_drop(MoverTrip trip, float behind);

typedef struct {
    bool found;
    float y;   /* Of the body's position when it stands there. */
    int mover; /* Or NO_MOVER. */
} Floor;

/* The first floor, fixed or moving, within `depth` under a player's body. `up` is 1 or -1. */
Floor floor_under(const Content *content, const Timeline *timeline, Tick tick, Vec position, int up, float depth);

/* The y of a body's position when it stands on `box`. */
static inline float standing_height(Box box, Vec body_size, int up) {
    return up > 0 ? box.centre.y + box.half.y : box.centre.y - box.half.y - body_size.y;
}

static inline bool stands_over(Box box, Vec position, Vec body_size) {
    return fabsf(position.x - box.centre.x) < box.half.x + body_size.x / 2;
}

/* False if a body that goes from the height `from_y` to `to` cannot meet its top, wherever it is. */
static inline bool mover_is_near(const Level *level, const Mover *mover, float from_y, Vec to, Vec body_size, int up) {
    Vec range = vec_add(mover_range(level, mover), vec(body_size.x, 0.5F));
    float top = standing_height(mover->home, body_size, up);
    return fabsf(to.x - mover->home.centre.x) < mover->home.half.x + range.x && top + range.y > MIN(from_y, to.y) &&
           top - range.y < MAX(from_y, to.y);
}
