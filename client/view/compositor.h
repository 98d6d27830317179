/* Puts the layers of a picture together. At full quality the world goes to a texture, for the floor's reflection and
 * for bloom. At low quality it goes straight to the screen, over one backdrop that was baked beforehand. */
#pragma once

#include "view/options.h"
#include "view/paint/canvas.h"
#include "view/stage/ground.h"

enum { BLOOM_LEVELS = 3 };

/* All zero is a valid, empty one. */
typedef struct {
    Vec size; /* The screen for which the textures were made. */
    SDL_Texture *world;
    SDL_Texture *bloom[BLOOM_LEVELS];
    const Scenery *baked; /* What `world` holds at low quality, or NULL. */
    float baked_dimming;
} Compositor;

typedef struct {
    const Scenery *scenery;
    const Camera *camera;
    ViewOptions options;
    double clock;
    bool keeps_colors; /* Bloom would wash out pictures that were not made for it. */
    Color sky;         /* Laid over the backdrop. */
} CompositorInput;

/* Draws the backdrop, and leaves the canvas looking through the camera. */
void compositor_begin(Compositor *compositor, Canvas *canvas, const CompositorInput *input);

/* Puts what has been drawn since on the screen, with all that lies in front of it. */
void compositor_end(Compositor *compositor, Canvas *canvas, const CompositorInput *input, const Decks *decks);

/* Frees the textures; it makes new ones when next used. */
void compositor_release(Compositor *compositor);
