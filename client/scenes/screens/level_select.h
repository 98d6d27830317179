/* Choosing a level and a difficulty, from this machine's levels or from a server's. */
#pragma once

#include "protocol/room_life.h"

#include <SDL.h>

typedef struct App App;

typedef struct {
    const LevelEntry *entries; /* Copied. At least one. */
    int count;
    Name current; /* Has the focus at first. */
    bool offers_allies;
    void (*chosen)(App *app, Name level, Difficulty difficulty); /* Called once the scene has closed. */
} LevelOffer;

typedef struct {
    LevelOffer offer;
    LevelEntry entries[LEVELS_LISTED_MAX];
    int selected;
    /* By place in the catalog. Painted one at a time, once they are wanted. */
    SDL_Texture *posters[LEVELS_LISTED_MAX];
    bool painted[LEVELS_LISTED_MAX];
} LevelSelect;

/* Opens over the present scene, as app_open does. */
void level_select_open(App *app, LevelOffer offer);

/* The same with the catalog's levels, to be played on the embedded server. */
void level_select_open_local(App *app, Name current);

void level_select_drop_posters(LevelSelect *select);
