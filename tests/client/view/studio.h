/* A screen with a canvas and a gallery, shared by a program's tests. Files in `overlay` hide the built-in ones. */
#pragma once

#include "screen.h"

#include "view/art/rig.h"
#include "view/figures/effects.h"

static struct {
    Path overlay;
    Screen screen;
    Canvas *canvas;
    Gallery gallery;
} studio;

static inline int open_studio(void **state __attribute__((unused))) {
    studio.overlay = scratch_folder();
    studio.screen = screen_open(640, 720);
    studio.canvas = screen_canvas(studio.screen);
    gallery_reset(&studio.gallery, studio.canvas, folders_with(&studio.overlay));
    return 0;
}

static inline int close_studio(void **state __attribute__((unused))) {
    canvas_destroy(studio.canvas);
    screen_close(studio.screen);
    return 0;
}

/* The hash of what was drawn since the last call. */
static inline uint64_t studio_take_picture(void) {
    canvas_flush(studio.canvas);
    uint64_t hash = screen_hash(studio.screen);
    screen_fill(studio.screen, 0);
    return hash;
}

static inline Rig *studio_rig(const char *name) {
    Error error;
    Rig *rig = rig_load(&studio.gallery, name, &error);
    if (!rig) { fail_msg("%s", error.text); }
    return rig;
}

static inline EffectBook studio_effects(void) {
    Error error;
    EffectBook book;
    if (!effect_book_load(&book, &studio.gallery, &error)) { fail_msg("%s", error.text); }
    return book;
}
