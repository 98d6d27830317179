#include "input/gestures.h"

static const float STICK_ZONE = 1.0F / 3; /* Of the width. */
static const float STICK_DEAD = 0.02F, STICK_REACH = 0.055F, STICK_DOWN = 0.08F, STICK_DEPTH = 0.11F;

/* A stroke is a swipe once it is SWIPE long and clearly along one axis. Near a diagonal it waits to be SURE long,
 * or to end. One that ends quickly need only be FLICK long. */
static const float FLICK = 0.035F, SWIPE = 0.05F, SURE = 0.12F;
static const float CLEAR_SLOPE = 0.5F;
static const Micros FLICK_TIME = 150 * MICROS_PER_MILLI;

/* Shorter than the gap between two parries of a flurry, which may be tapped with alternate fingers. */
static const Micros TWO_FINGER_TIME = 90 * MICROS_PER_MILLI;

static Vec place_of(const Signal *signal) {
    float side = MIN(signal->window.x, signal->window.y);
    return vec(signal->at.x * signal->window.x / side, signal->at.y * signal->window.y / side);
}

static Stroke *find_stroke(Gestures *gestures, const Signal *signal) {
    for (Stroke *stroke = gestures->strokes; stroke < gestures->strokes + STROKES_MAX; stroke++) {
        if (stroke->role != STROKE_NONE && stroke->device == signal->device && stroke->which == signal->which) {
            return stroke;
        }
    }
    return NULL;
}

static Stroke *free_stroke(Gestures *gestures) {
    for (Stroke *stroke = gestures->strokes; stroke < gestures->strokes + STROKES_MAX; stroke++) {
        if (stroke->role == STROKE_NONE) { return stroke; }
    }
    return NULL;
}

static Gesture spend(Stroke *stroke, Command pressed) {
    stroke->role = STROKE_SPENT;
    stroke->held = 0;
    return (Gesture){pressed, stroke};
}

static Gesture begin(Gestures *gestures, Stroke *stroke, const Signal *signal, Micros at) {
    *stroke = (Stroke){STROKE_SPENT, signal->device, signal->which, at, signal->window, place_of(signal), 0};
    if (signal->device == DEVICE_TOUCH && signal->at.x < STICK_ZONE) {
        stroke->role = STROKE_STICK;
        return (Gesture){0};
    }
    for (Stroke *first = gestures->strokes; first < gestures->strokes + STROKES_MAX; first++) {
        bool both_fingers = first->device == DEVICE_TOUCH && signal->device == DEVICE_TOUCH;
        if (first->role == STROKE_GUARD && both_fingers && at - first->began <= TWO_FINGER_TIME) {
            return spend(first, PRESS_SHOOT);
        }
    }
    stroke->role = STROKE_GUARD;
    stroke->held = HOLD_GUARD;
    return (Gesture){PRESS_GUARD, stroke};
}

static void lean_stick(Stroke *stroke, Vec place) {
    stroke->origin.x = CLAMP(stroke->origin.x, place.x - STICK_REACH, place.x + STICK_REACH);
    stroke->origin.y = CLAMP(stroke->origin.y, place.y - STICK_DEPTH, place.y);
    Vec lean = vec_sub(place, stroke->origin);
    stroke->held = (Command)((lean.x < -STICK_DEAD ? HOLD_LEFT : 0) | (lean.x > STICK_DEAD ? HOLD_RIGHT : 0) |
                             (lean.y > STICK_DOWN ? HOLD_DOWN : 0));
}

static Gesture follow_swipe(Stroke *stroke, Vec place, bool ends, Micros at) {
    Vec way = vec_sub(place, stroke->origin);
    float across = fabsf(way.x), upright = fabsf(way.y);
    float needed = MIN(across, upright) <= MAX(across, upright) * CLEAR_SLOPE ? SWIPE : SURE;
    if (ends) { needed = at - stroke->began <= FLICK_TIME ? FLICK : SWIPE; }
    if (vec_length(way) < needed) { return (Gesture){0}; }
    if (across > upright) { return spend(stroke, way.x < 0 ? PRESS_DASH_LEFT : PRESS_DASH_RIGHT); }
    return spend(stroke, way.y < 0 ? PRESS_JUMP : PRESS_SLASH);
}

Gesture gestures_read(Gestures *gestures, const Signal *signal, Micros at) {
    Stroke *stroke = find_stroke(gestures, signal);
    if (signal->kind == SIGNAL_DOWN && !stroke) { stroke = free_stroke(gestures); }
    if (!stroke) { return (Gesture){0}; }
    if (signal->kind == SIGNAL_DOWN) { return begin(gestures, stroke, signal, at); }

    /* A window that changes under a still pointer would otherwise make a swipe of it. */
    if (vec_length(vec_sub(signal->window, stroke->window)) > 0) {
        stroke->window = signal->window;
        stroke->origin = place_of(signal);
    }
    bool ends = signal->kind == SIGNAL_UP;
    Gesture gesture = {0};
    if (stroke->role == STROKE_STICK) { lean_stick(stroke, place_of(signal)); }
    if (stroke->role == STROKE_GUARD) { gesture = follow_swipe(stroke, place_of(signal), ends, at); }
    if (ends) { *stroke = (Stroke){0}; }
    return gesture;
}

Command gestures_held(const Gestures *gestures) {
    Command held = 0;
    for (int index = 0; index < STROKES_MAX; index++) { held |= gestures->strokes[index].held; }
    return held;
}
