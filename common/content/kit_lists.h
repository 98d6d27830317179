/* Fighters and boons as people list them on a command line: ids, with commas between. */
#pragma once

#include "content/kits.h"
#include "core/random.h"

typedef struct {
    int count;
    Name ids[PLAYERS_MAX];
} FighterList;

/* NULL gives an empty list. */
bool fighter_list_parse(const char *text, FighterList *out, Error *error);

/* Whether all of them are among the fighters. */
bool fighter_list_check(const FighterList *list, const Kits *kits, Error *error);

/* They are dealt to the seats in turn. An empty list gives "", the default. */
static inline const char *fighter_list_at(const FighterList *list, int seat) {
    return list->count ? list->ids[seat % list->count].text : "";
}

/* Adds them to `out`. */
bool boon_list_parse(const char *text, const Kits *kits, BoonSet *out, Error *error);

/* `count` different ones, or all that there are, of those that matter in a party of that size. */
BoonSet boons_at_random(const Kits *kits, int count, int party, Random *random);
