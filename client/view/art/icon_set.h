/* The icons of skills, boons and handicaps: every assets/art/icons/NAME.svg or NAME.png, in its own colours. */
#pragma once

#include "view/paint/panel.h"

enum { ICONS_MAX = 160 };

/* Both forms are 1 a side, about their middle. The HUD draws dozens, so its are in the atlas, which has no room for
 * the cards'. */
typedef struct NamedIcon {
    Name name;
    bool is_put_off; /* Until it is first drawn. */
    Sprite small;
    Panel large;
} NamedIcon;

typedef struct {
    NamedIcon *items; /* Room for ICONS_MAX. */
    int count;
    ArtLoader *loader;
} IconSet;

/* `set` starts zeroed, and keeps `loader`. */
bool icon_set_load(IconSet *set, ArtLoader *loader, Error *error);
void icon_set_release(IconSet *set);

/* NULL when there is none. */
NamedIcon *icon_set_find(const IconSet *set, const char *name);

/* The game's ArtPainter.icon. Most built-in icons are never shown, and none has a fault to report, so it puts those
 * off. */
bool icon_load(NamedIcon *icon, ArtLoader *loader, const char *name, Error *error);

/* `size` a side, centred on `at`. `tint` multiplies its colours. A name with no icon gets the one called "unknown". */
void icon_draw(Canvas *canvas, const IconSet *set, const char *name, Vec at, float size, Color tint);
