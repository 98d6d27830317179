/* The messages of gauntlet_news.h. */
#pragma once

#include "protocol/gauntlet_news.h"
#include "protocol/wire.h"

void wire_gauntlet_setup(Wire *wire, GauntletSetup *setup);

/* What is read must still pass gauntlet_news_is_valid. */
void wire_gauntlet_news(Wire *wire, GauntletNews *news);
bool gauntlet_news_is_valid(const GauntletNews *news, const Kits *kits);

/* Each comes in a message of its own, in order, and is the last so far. */
void wire_last_handicap(Wire *wire, HandicapCards *handicaps);

typedef struct {
    int32_t place; /* So that one that comes late is not taken for the next. */
    int32_t slot;  /* Into GauntletSeat.offer. */
} BoonPick;
void wire_boon_pick(Wire *wire, BoonPick *pick);
