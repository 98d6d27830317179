#include "content/perk_reader.h"

#include "content/swing_reader.h"

enum { OWNER_PERKS_MAX = 8, PERCENT_MAX = 1000, SHOTS_MAX = 6, RADIUS_MAX = 32, LASTING_TICKS_MAX = 3600 };

static const char *const TRIGGER_NAMES[TRIGGER_COUNT] = {
    [TRIGGER_NONE] = "",
    [TRIGGER_PARRY] = "parry",
    [TRIGGER_DEFLECT] = "deflect",
    [TRIGGER_GUARD] = "guard",
    [TRIGGER_HURT] = "hurt",
    [TRIGGER_DASH] = "dash",
    [TRIGGER_DODGE] = "dodge",
    [TRIGGER_CUT] = "cut",
    [TRIGGER_CHAIN_END] = "chain_end",
    [TRIGGER_AIR_CUT] = "air_cut",
    [TRIGGER_DIVE] = "dive",
    [TRIGGER_FINISHER] = "finisher",
    [TRIGGER_SKILL] = "skill",
    [TRIGGER_UNISON] = "unison",
    [TRIGGER_FLANK] = "flank",
    [TRIGGER_TEAM_FINISHER] = "team_finisher",
    [TRIGGER_REVIVE] = "revive",
    [TRIGGER_FALL] = "fall",
    [TRIGGER_TEAMMATE_FALL] = "teammate_fall",
};

const char *const PERK_KIND_NAMES[PERK_KIND_COUNT] = {
    [PERK_HEAL] = "heal",
    [PERK_ENERGY] = "energy",
    [PERK_POWER] = "power",
    [PERK_CHARGE] = "charge",
    [PERK_SHIELD] = "shield",
    [PERK_LIFT] = "lift",
    [PERK_BURST] = "burst",
    [PERK_SHOTS] = "shots",
    [PERK_WARD] = "ward",
    [PERK_MARK] = "mark",
    [PERK_CUT_DAMAGE] = "cut_damage",
    [PERK_SHOT_DAMAGE] = "shot_damage",
    [PERK_REACH] = "reach",
    [PERK_PARRY_WINDOW] = "parry_window",
    [PERK_PARRY_POSTURE] = "parry_posture",
    [PERK_SKILL_COST] = "skill_cost",
    [PERK_AIR_JUMPS] = "air_jumps",
    [PERK_AIR_DASHES] = "air_dashes",
    [PERK_REVIVE_SPEED] = "revive_speed",
    [PERK_REVIVE_REACH] = "revive_reach",
};

static const char *const CONDITION_NAMES[WHEN_COUNT] = {"always", "airborne", "low_health", "full_energy", "behind"};
static const char *const RECIPIENT_NAMES[TO_COUNT] = {"self", "teammates", "party"};

static void read_stat(Json json, Perk *perk) {
    perk->kind = (PerkKind)(PERK_FIRST_STAT + json_choice(json, "stat", PERK_KIND_NAMES + PERK_FIRST_STAT,
                                                          PERK_KIND_COUNT - PERK_FIRST_STAT));
    if (perk->kind == PERK_PARRY_WINDOW) {
        perk->amount = json_int(json, "ticks", -TICKS_PER_SECOND, TICKS_PER_SECOND);
    } else if (perk->kind == PERK_AIR_JUMPS || perk->kind == PERK_AIR_DASHES) {
        perk->amount = json_int(json, "count", 1, 3);
    } else {
        perk->amount = json_int(json, "percent", -100, PERCENT_MAX);
    }
}

static int read_duration(Json json) { return json_int(json, "ticks", 1, LASTING_TICKS_MAX); }

static void read_effect(Json json, Perk *perk) {
    perk->kind = (PerkKind)json_choice(json, "do", PERK_KIND_NAMES, PERK_FIRST_STAT);
    switch (perk->kind) {
    case PERK_HEAL:
    case PERK_ENERGY: perk->amount = json_int(json, "amount", 1, POINTS_MAX); break;
    case PERK_POWER: perk->ticks = read_duration(json); break;
    case PERK_CHARGE:
        perk->amount = json_int_or(json, "percent", 0, PERCENT_MAX, 0);
        perk->posture = json_int_or(json, "posture", 0, POINTS_MAX, 0);
        break;
    case PERK_SHIELD: perk->amount = json_int(json, "percent", 1, 100); break;
    case PERK_LIFT: perk->speed = per_tick(json_float(json, "speed", 0.1F, LIFT_MAX)); break;
    case PERK_BURST:
        perk->amount = read_points(json, "damage");
        perk->radius = json_float(json, "radius", 0.5F, RADIUS_MAX);
        break;
    case PERK_SHOTS:
        perk->amount = read_points(json, "damage");
        perk->count = json_int_or(json, "count", 1, SHOTS_MAX, 1);
        perk->speed = per_tick(json_float(json, "speed", 0, SPEED_MAX));
        perk->ticks = read_ticks(json, "ticks", 1);
        break;
    case PERK_WARD:
        perk->amount = json_int(json, "percent", 1, 100);
        perk->radius = json_float(json, "radius", 0.5F, RADIUS_MAX);
        perk->range = json_float_or(json, "revive_range", 0, DISTANCE_MAX, 0);
        perk->ticks = read_duration(json);
        break;
    case PERK_MARK:
        perk->amount = json_int(json, "percent", 0, PERCENT_MAX);
        perk->own_amount = json_int_or(json, "own_percent", 0, PERCENT_MAX, 0);
        perk->range = json_float(json, "range", 0.5F, RADIUS_MAX);
        perk->ticks = read_duration(json);
        break;
    default: break;
    }
}

static void read_trigger(Json json, Perk *perk) {
    perk->trigger = (Trigger)(1 + json_choice(json, "on", TRIGGER_NAMES + 1, TRIGGER_COUNT - 1));
    read_effect(json, perk);
    bool is_placed = perk_is_placed(perk);
    perk->recipients = perk->kind == PERK_MARK ? TO_PARTY
                                               : (Recipients)json_choice_or(json, "to", RECIPIENT_NAMES, TO_COUNT,
                                                                            is_placed ? TO_PARTY : TO_SELF);
    perk->every = json_int_or(json, "every", 1, PERK_EVERY_MAX, 1);
    if (perk->trigger >= OWN_TRIGGER_COUNT && (is_placed || perk->every > 1 || perk->condition != WHEN_ALWAYS)) {
        json_fail(json, "\"%s\" is a team trigger, which takes no \"every\", \"if\", ward or mark",
                  TRIGGER_NAMES[perk->trigger]);
    }
}

static Perk read_perk(Json json, int boon) {
    Perk perk = {.boon = boon, .every = 1};
    perk.condition = (PerkCondition)json_choice_or(json, "if", CONDITION_NAMES, WHEN_COUNT, WHEN_ALWAYS);
    if (json_has(json, "stat")) {
        read_stat(json, &perk);
    } else {
        read_trigger(json, &perk);
    }
    if (perk.condition == WHEN_BEHIND && perk.kind != PERK_CUT_DAMAGE) {
        json_fail(json_at(json, "if"), "\"behind\" is only for the stat \"cut_damage\"");
    }
    return perk;
}

PerkRange read_perks(Json owner, int min, int boon, Kits *kits) {
    Json list = json_list(owner, "perks", min, OWNER_PERKS_MAX);
    if (kits->perk_count + list.count > PERKS_MAX) {
        json_fail(list, "takes the fighters and boons over the limit of %d perks in all", PERKS_MAX);
        return (PerkRange){0};
    }
    PerkRange range = {kits->perk_count, list.count};
    for (int index = 0; index < list.count; index++) {
        kits->perks[kits->perk_count++] = read_perk(json_item(list, index), boon);
    }
    return range;
}
