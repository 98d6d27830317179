/* One character on the stage: a rig, its animator, and all that trails and shines from it. */
#pragma once

#include "view/figures/animator.h"
#include "view/figures/effects.h"
#include "view/figures/trails.h"
#include "view/options.h"

enum { AFTERIMAGES_MAX = 4 };
#define AFTERIMAGE_SECONDS 0.34F
#define FIGURE_FLASH_SECONDS 0.12F

/* What a figure is asked to be at this moment. */
typedef struct {
    AnimatorInput drive;
    Vec at;       /* Art pixels. */
    Vec velocity; /* Art pixels a second. */
    int facing;
    Color lit;
    Color worn;    /* Of the scarf's end and the weapon's smear; or clear, for `lit`. */
    Color outline; /* Of a stronger variant; clear for any other. */
    float opacity;
    float dimming;   /* 0 to 1: of a teammate who overlaps one's own figure, or of an enemy in the dark. */
    unsigned broken; /* A bit for each of its rig's `broken` that applies. */
    bool is_own;     /* It is outlined in its colour. */
    bool is_muted;   /* A teammate: the effects of its clips are fainter. */
    bool is_inverted;
    float lean; /* Degrees, for one that clings to a wall. */
} FigureStance;

typedef struct {
    Skeleton skeleton;
    float seconds_left;
} Afterimage;

typedef struct {
    Animator animator;
    int seat; /* Chooses among a bone's pictures. */
    float scale;
    FigureStance stance;
    float roll; /* Degrees that it has yet to turn to match its stance. */
    Skeleton skeleton;
    Color lit; /* Follows the stance's. */
    double clock;
    Smear smear;
    Color smear_color;
    bool is_smearing;
    Scarf scarf;
    Afterimage afterimages[AFTERIMAGES_MAX];
    int afterimages_left_behind;
    Vec last_afterimage_at;
    const PhaseLook *look;
    float look_age; /* Seconds. */
    float since_flash;
    float stop_left, stop_delay;
} Figure;

/* `height` is that of its body, in units. */
Figure figure_create(const Rig *rig, float height, int seat);

/* Starts the effects that its clips ask for. */
void figure_advance(Figure *figure, const FigureStance *stance, Effects *effects, float seconds);

/* Whitens it for a moment, unless it did so within FLASH_GAP_SECONDS. */
void figure_flash(Figure *figure);

/* Hit-stop: holds its pose, never its place, then catches up. */
void figure_stop(Figure *figure, float seconds);

/* Its afterimages and its smear, at `strength`. */
void figure_draw_trails(Canvas *canvas, const Figure *figure, float strength);
void figure_draw(Canvas *canvas, const Figure *figure, const Light *light, ViewOptions options);
