/* How the level select shows a level: as a card among others, and in detail with its best times. */
#pragma once

#include "content/catalog.h"
#include "protocol/room_life.h"
#include "scenes/profile/profile.h"
#include "view/view.h"

/* Fill in the pointers. It outlasts the screen, so that each poster is painted once. */
typedef struct {
    View *view;
    const Catalog *catalog, *edited; /* The second holds versions that were saved since launch. */
    const Profile *profile;
    /* By place in the catalog. */
    SDL_Texture *posters[LEVELS_LISTED_MAX];
    bool painted[LEVELS_LISTED_MAX];
} LevelCards;

/* Paints the level's poster if it is at hand and has none yet, and returns whether that took any work. */
bool level_cards_paint_poster(LevelCards *cards, const LevelEntry *entry);
void level_cards_drop_posters(LevelCards *cards);

void draw_level_card(const LevelCards *cards, Canvas *canvas, const LevelEntry *entry, Rect place, float glow);

/* `is_local` is false for a server's level, whose version may not be this machine's. */
void draw_level_detail(const LevelCards *cards, Canvas *canvas, const LevelEntry *entry, bool is_local, Rect place);
