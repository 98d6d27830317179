/* A stage's backdrop and foreground, from assets/scenery/NAME.json (docs/scenery.md).
 * Layers are laid out for a 1280 by 720 screen with the ground at y = 604, and fill any other. */
#pragma once

#include "content/level.h"
#include "view/camera.h"
#include "view/paint/panel.h"

enum { LAYERS_MAX = 16 };

typedef enum { LAYER_ART, LAYER_FOG, LAYER_SHAFTS, LAYER_GLITCHES, LAYER_MOTES, LAYER_KIND_COUNT } LayerKind;

typedef enum {
    FIT_COVER,  /* Stretched over the whole screen. */
    FIT_ONCE,   /* In the middle at the camera's home, and never far from it. */
    FIT_MIRROR, /* Repeated sideways, every other copy mirrored. */
    FIT_SIDES,  /* Its halves keep to the screen's two sides. */
    FIT_COUNT
} Fit;

typedef struct {
    LayerKind kind;
    float parallax; /* 0 stands still; 1 moves with the world. */
    bool in_front;
    Panel panel; /* LAYER_ART only, like the next. */
    Fit fit;
    Color color; /* The other kinds only, like the rest. */
    Vec from, to;
    int count;
} SceneryLayer;

/* The blocks that solid ground is laid in. */
typedef struct {
    Vec size;
    float stagger; /* Every other row is shifted by this share of a block. */
    float chamfer; /* Cut from each corner. */
    float lean;    /* How far a block's top is to the right of its bottom. */
} BlockPattern;

typedef struct {
    Color deck_far, deck_near, body, plate, edge;
    BlockPattern blocks;
} GroundStyle;

typedef struct {
    Name name;
    SceneryLayer layers[LAYERS_MAX]; /* Farthest first. */
    int layer_count;
    GroundStyle ground;
    Color vignette;
} Scenery;

/* A missing file gets the stand-in scenery; a wrong one gives NULL. */
Scenery *scenery_load(ArtLoader *loader, const char *name, Error *error);
void scenery_destroy(Scenery *scenery);

/* These draw in virtual pixels. The layers behind cover the whole screen. */
void scenery_draw(Canvas *canvas, const Scenery *scenery, const Camera *camera, bool in_front, double clock);
void scenery_draw_vignette(Canvas *canvas, const Scenery *scenery);

static inline const char *scenery_name_of(const Level *level) {
    return level->scenery.text[0] ? level->scenery.text : "stand_in";
}
