/* What --fighter and --boons ask the bots to play with. */
#pragma once

#include "content/kit_lists.h"
#include "platform/files.h"

/* All zero is the default fighter with no boons. */
typedef struct {
    const char *fighter_text, *boon_text; /* As typed; NULL if not given. */
    FighterList fighters;
    bool draws_fighters, all_fighters;
    int drawn_boons; /* For each bot. With 0, `boon_text` lists them. */
} KitPlan;

/* Keeps the pointers. */
bool kit_plan_parse(const char *fighter_text, const char *boon_text, KitPlan *out, Error *error);

/* Whether every fighter and boon that it names exists. */
bool kit_plan_check(const KitPlan *plan, const Kits *kits, Error *error);

/* For the bot at that place in a party of that size. Equal seeds give equal draws. */
Loadout kit_plan_loadout(const KitPlan *plan, const Kits *kits, uint64_t seed, int member, int party);

/* The plan for a party that all play that fighter. */
KitPlan kit_plan_with_fighter(const KitPlan *plan, const Fighter *fighter);

/* The options again, each after a space. */
Path kit_plan_words(const KitPlan *plan);
