/* The big moments of a fight: which one is on, and the camera move that is laid over the player's camera for it.
 * They are only drawn. The game runs on beneath them at its usual speed. */
#pragma once

#include "view/camera.h"
#include "view/figures/figure_set.h"

typedef enum {
    MOMENT_NONE,
    MOMENT_ENTRANCE,
    MOMENT_PHASE,
    MOMENT_BREAK, /* Of a boss's posture. */
    MOMENT_TEAM_FINISHER,
    MOMENT_KILL,
    MOMENT_POSE,
    MOMENT_KIND_COUNT
} MomentKind;

typedef struct {
    MomentKind kind;
    float age, seconds;
    const Enemy *boss; /* Like the next three, not set for a pose. */
    RecordId life;
    Box body; /* Where it was last seen. */
    int phase;
    bool is_repeat, player_has_acted;
} Moment;

/* It plays on through a phase or a kill that it brings about. */
typedef struct {
    int seats; /* A bit for each player in it. */
    Vec at;
    float age;
} TeamFinisher;

/* All zero is a valid start. */
typedef struct {
    Moment now;
    TeamFinisher finisher;
    const Enemy *boss;
    unsigned phases_seen;   /* A bit for each of that boss's whose opening has been staged, in any attempt. */
    unsigned phases_staged; /* The same for this attempt. */
    float push;             /* The share of the camera's height that is cropped. */
    Vec pan;                /* In shares of that height. */
    float bars;             /* How far in the black bars are, and the HUD out: 0 to 1. */
} Moments;

/* For a new attempt. */
void moments_restart(Moments *moments);

void moments_react(Moments *moments, const FigureSet *figures, const Frame *frame, const Cue *cue);
void moments_advance(Moments *moments, const FigureSet *figures, const Frame *frame, const Camera *camera,
                     float seconds);

/* It never shows what `camera` does not, and with shake off it is `camera`. */
Camera moments_camera(const Moments *moments, Camera camera, ViewOptions options);

/* From 0 up to 1 over the moment's first `rise` seconds, and back over its last `fall`. */
float moment_envelope(const Moment *moment, float rise, float fall);
