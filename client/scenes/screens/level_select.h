/* Choosing a level and a difficulty, from this machine's levels or from a server's. */
#pragma once

#include "scenes/screen.h"
#include "scenes/screens/level_cards.h"
#include "scenes/session.h"

extern const ScreenType LEVELS_SCREEN;

typedef struct {
    const LevelEntry *entries; /* Copied. At least one. */
    int count;
    Name current;  /* Has the focus at first. */
    bool is_local; /* The levels are this machine's, and bot allies are offered. */
    Next (*chosen)(void *context, Name level, Difficulty difficulty);
    void *context;
} LevelOffer;

Screen *level_select_screen(LevelCards *cards, Profile *profile, LevelOffer offer);

/* The catalog's levels, for the embedded server. With an empty `current`, the campaign's next has the focus. */
Screen *level_select_solo(LevelCards *cards, Profile *profile, Name current);

/* The server's, for the room. Their list must have come. */
Screen *level_select_online(LevelCards *cards, Profile *profile, Session *session);
