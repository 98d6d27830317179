#include "bot/boon_choice.h"

#include "sim/perks.h"

enum { RARE = 1, USUAL = 3, PRIZED = 6, PAIR_BONUS = 2 };

static bool deals_from_afar(const Perk *perk) { return perk->kind == PERK_SHOTS || perk->kind == PERK_BURST; }

/* Whether `perk` makes `other` stronger, or fire more often. */
static bool feeds(const Perk *perk, const Perk *other) {
    bool is_aerial = other->condition == WHEN_AIRBORNE || other->trigger == TRIGGER_AIR_CUT;
    bool needs_energy = other->trigger == TRIGGER_SKILL || other->condition == WHEN_FULL_ENERGY;
    switch (perk->kind) {
    case PERK_SHOT_DAMAGE: return deals_from_afar(other);
    case PERK_POWER: return deals_from_afar(other) || other->kind == PERK_CHARGE;
    case PERK_PARRY_WINDOW: return other->trigger == TRIGGER_PARRY;
    case PERK_PARRY_POSTURE: return other->trigger == TRIGGER_FINISHER;
    case PERK_ENERGY:
    case PERK_SKILL_COST: return needs_energy;
    case PERK_LIFT:
    case PERK_AIR_JUMPS: return is_aerial;
    default: return false;
    }
}

static int worth_of(const Kits *kits, const Loadout *held, const Perk *perk) {
    /* Bots seldom dive, guard or fight in the air. */
    bool is_rare = perk->trigger == TRIGGER_DIVE || perk->trigger == TRIGGER_GUARD ||
                   perk->trigger == TRIGGER_AIR_CUT || perk->condition == WHEN_AIRBORNE ||
                   perk->kind == PERK_AIR_JUMPS || perk->kind == PERK_AIR_DASHES;
    bool protects = perk->kind == PERK_HEAL || perk->kind == PERK_SHIELD || perk->kind == PERK_WARD ||
                    perk->kind == PERK_PARRY_WINDOW;
    int worth = is_rare ? RARE : protects ? PRIZED : USUAL;
    PerkWalk walk = perks_of(kits, held);
    for (const Perk *own; (own = perk_next(&walk));) { worth += feeds(own, perk) || feeds(perk, own) ? PAIR_BONUS : 0; }
    return worth;
}

int bot_pick_boon(const Kits *kits, const Loadout *held, const int *offered, int count, int party, Random *random) {
    int picked = 0;
    uint32_t total = 0;
    for (int place = 0; place < count; place++) {
        const Boon *boon = &kits->boons[offered[place]];
        if (boon->needs_teammates && party < 2) { continue; }
        int worth = 0;
        for (int index = 0; index < boon->perks.count; index++) {
            worth = MAX(worth, worth_of(kits, held, &kits->perks[boon->perks.first + index]));
        }
        total += (uint32_t)worth;
        if (random_below(random, total) < (uint32_t)worth) { picked = place; }
    }
    return picked;
}
