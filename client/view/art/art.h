/* All the art that is loaded: what every fight and menu needs, and what the present level names. */
#pragma once

#include "view/art/icon_set.h"
#include "view/art/rig.h"
#include "view/figures/effects.h"
#include "view/stage/props.h"

enum { RIGS_MAX = 64, LATER_SCENERIES_MAX = 4 };

typedef struct {
    const Picture *marks[PLAYERS_MAX];
    const Picture *chip, *parry, *dodge;
} Icons;

/* Who poses behind the menus, from assets/backdrop.json. */
typedef struct {
    const Rig *rig;
    Name clip;
    Vec at; /* Units from the middle of the pair. */
    float scale;
    int facing;
    Color lit;
} BackdropFigure;

typedef struct {
    ArtLoader loader;
    EffectSet effects;
    Icons icons;
    IconSet named_icons;
    Rig *rigs[RIGS_MAX];
    int rig_count;
    const Rig *player;
    bool defers_menu_scenery; /* art_read then leaves it to art_load_menu_scenery. */
    Name menu_scenery_name;
    Scenery *menu_scenery;
    BackdropFigure hero, boss;
    Scenery *level_scenery;                        /* NULL when the level shares the menus'. */
    Scenery *later_sceneries[LATER_SCENERIES_MAX]; /* Those that its stage events change to. */
    Props props;
} Art;

/* Loads what does not depend on a level, with the loader that it has been given. Call art_release even when it fails.
 */
bool art_read(Art *art, Error *error);

bool art_load_menu_scenery(Art *art, Error *error);
bool art_load_level(Art *art, const Content *content, Error *error); /* Its fighters too. */
bool art_load_fighters(Art *art, const Kits *kits, Error *error);
void art_release(Art *art);

/* NULL when it is not loaded. */
const Rig *art_rig(const Art *art, const char *name);

/* Its own; or if that is missing or not loaded, one that can stand for any fighter. */
const Rig *art_fighter_rig(const Art *art, const Fighter *fighter);

/* The level's own, unless a stage event names this one. */
const Scenery *art_scenery(const Art *art, const Name *name);

static inline const Scenery *art_level_scenery(const Art *art) {
    return art->level_scenery ? art->level_scenery : art->menu_scenery;
}
