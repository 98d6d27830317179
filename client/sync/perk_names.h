/* The names under which a perk's effect, shot and sound are looked for. */
#pragma once

#include "content/kits.h"
#include "core/text.h"
#include "sim/deeds.h"

typedef struct {
    Line own;   /* "boon.ID"; empty for a fighter's perk. */
    Line usual; /* "perk.KIND". */
} PerkNames;

static inline PerkNames perk_names(const Kits *kits, const Perk *perk) {
    PerkNames names = {.usual = line_of("perk.%s", PERK_KIND_NAMES[perk->kind])};
    if (perk->boon != NO_BOON) { names.own = line_of("boon.%s", kits->boons[perk->boon].label.id.text); }
    return names;
}

static inline bool deed_is_of_perk(const Deed *deed) { return deed->kind == DEED_PERK || deed->kind == DEED_AID; }

/* An effect that is sent to teammates shows on them. Its giver gets "perk.gift". */
static inline PerkNames perk_names_of_deed(const Kits *kits, const Deed *deed) {
    const Perk *perk = &kits->perks[deed->index];
    if (deed->kind == DEED_AID && !perk_is_placed(perk)) { return (PerkNames){.usual = {"perk.gift"}}; }
    return perk_names(kits, perk);
}
