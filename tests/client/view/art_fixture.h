/* A screen with a canvas and a loader, shared by a program's tests. Files in `overlay` hide the built-in ones. */
#pragma once

#include "screen.h"

#include "view/art/rig.h"
#include "view/figures/effects.h"

static struct {
    Path overlay;
    Screen screen;
    Canvas *canvas;
    ArtLoader loader;
} fixture;

static inline int open_fixture(void **state __attribute__((unused))) {
    fixture.overlay = scratch_folder();
    fixture.screen = screen_open(640, 720);
    fixture.canvas = screen_canvas(fixture.screen);
    art_loader_reset(&fixture.loader, fixture.canvas, folders_with(&fixture.overlay));
    return 0;
}

static inline int close_fixture(void **state __attribute__((unused))) {
    canvas_destroy(fixture.canvas);
    screen_close(fixture.screen);
    return 0;
}

/* The hash of what was drawn since the last call. */
static inline uint64_t fixture_take_picture(void) {
    canvas_flush(fixture.canvas);
    uint64_t hash = screen_hash(fixture.screen);
    screen_fill(fixture.screen, 0);
    return hash;
}

static inline Rig *fixture_rig(const char *name) {
    Error error;
    Rig *rig = rig_load(&fixture.loader, name, &error);
    if (!rig) { fail_msg("%s", error.text); }
    return rig;
}

static inline EffectSet fixture_effects(void) {
    Error error;
    EffectSet set;
    if (!effect_set_load(&set, &fixture.loader, &error)) { fail_msg("%s", error.text); }
    return set;
}
