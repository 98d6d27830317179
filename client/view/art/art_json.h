/* What the view's JSON files have in common. */
#pragma once

#include "content/json_reader.h"
#include "view/art/art_loader.h"

enum { RIG_VERSION = 2, EFFECTS_VERSION = 2, SCENERY_VERSION = 1, BACKDROP_VERSION = 1 };
#define ART_LENGTH_MAX 4096.0F

/* "#rrggbb" or "#rrggbbaa". A NULL `fallback` requires the key. */
Color json_color(Json object, const char *key, const char *fallback);

/* The picture that the text names. NULL after an error. */
const Picture *json_picture(Json object, const char *key, ArtLoader *loader);

/* The key of a table's member, or the "name" of a list's item. */
Name json_member_name(Json member);

bool json_holds_list(Json value);
