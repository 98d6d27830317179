#include "qa/translation.h"

#include "content/level_index.h"

#include <string.h>

static bool is_gone(const char *what, const char *name, Error *error) {
    return error_set(error, "the changed content lacks the %s \"%s\", which the replay needs", what, name);
}

static bool translate_enemy(Translation translation, int32_t *index, Error *error) {
    if (*index < 0 || *index >= translation.from->enemy_count) { return true; }
    const char *name = translation.from->enemies[*index].name.text;
    for (*index = 0; *index < translation.to->enemy_count; ++*index) {
        if (strcmp(translation.to->enemies[*index].name.text, name) == 0) { return true; }
    }
    return is_gone("enemy", name, error);
}

static bool is_namesake(const Action *action, int enemy, const char *name) {
    return action->enemy == enemy && strcmp(action->name.text, name) == 0;
}

/* The remotes of an action may share its name, and are then told apart by their order. */
static bool translate_action(Translation translation, int32_t *index, Error *error) {
    if (*index < 0 || *index >= translation.from->action_count) { return true; }
    const Action *action = &translation.from->actions[*index];
    int32_t enemy = action->enemy, earlier = 0;
    if (!translate_enemy(translation, &enemy, error)) { return false; }
    for (const Action *other = translation.from->actions; other < action; other++) {
        earlier += is_namesake(other, action->enemy, action->name.text);
    }
    for (*index = 0; *index < translation.to->action_count; ++*index) {
        if (is_namesake(&translation.to->actions[*index], enemy, action->name.text) && earlier-- == 0) { return true; }
    }
    return is_gone("action", action->name.text, error);
}

/* Content from before there were fighters has one with no id, which is the default. */
static int same_fighter(Translation translation, int fighter) {
    const char *id = kits_fighter(translation.from->kits, fighter)->label.id.text;
    return id[0] ? kits_find_fighter(translation.to->kits, id) : 0;
}

static int same_boon(Translation translation, int boon) {
    return kits_find_boon(translation.to->kits, translation.from->kits->boons[boon].label.id.text);
}

static bool translate_loadout(Translation translation, Loadout *loadout, Error *error) {
    const Kits *kits = translation.from->kits;
    Loadout same = {.fighter = same_fighter(translation, loadout->fighter)};
    if (same.fighter < 0) { return is_gone("fighter", kits_fighter(kits, loadout->fighter)->label.id.text, error); }
    for (int boon = 0; boon < kits->boon_count; boon++) {
        if (!boon_set_has(&loadout->boons, boon)) { continue; }
        int found = same_boon(translation, boon);
        if (found < 0) { return is_gone("boon", kits->boons[boon].label.id.text, error); }
        boon_set_add(&same.boons, found);
    }
    *loadout = same;
    return true;
}

static bool range_holds(PerkRange range, int perk) { return perk >= range.first && perk < range.first + range.count; }

static bool move_perk(int32_t *perk, PerkRange from, const PerkRange *to, const KitLabel *owner, Error *error) {
    if (!to || *perk - from.first >= to->count) { return is_gone("perk of", owner->id.text, error); }
    *perk += to->first - from.first;
    return true;
}

/* A perk has no name, so it is known by its place among those of its fighter or boon. */
static bool translate_perk(Translation translation, int32_t *perk, Error *error) {
    const Kits *from = translation.from->kits, *to = translation.to->kits;
    for (int index = 0; index < from->fighter_count; index++) {
        const Fighter *fighter = &from->fighters[index];
        if (!range_holds(fighter->rules.perks, *perk)) { continue; }
        int same = same_fighter(translation, index);
        return move_perk(perk, fighter->rules.perks, same < 0 ? NULL : &to->fighters[same].rules.perks, &fighter->label,
                         error);
    }
    for (int index = 0; index < from->boon_count; index++) {
        const Boon *boon = &from->boons[index];
        if (!range_holds(boon->perks, *perk)) { continue; }
        int same = same_boon(translation, index);
        return move_perk(perk, boon->perks, same < 0 ? NULL : &to->boons[same].perks, &boon->label, error);
    }
    return true;
}

/* Whoever had full health still has. */
static int32_t same_health(Translation translation, int32_t health) {
    int32_t full = translation.to->player.health;
    return health == translation.from->player.health ? full : MIN(health, full);
}

/* The rules look for a group only where the content can move it. */
static void keep_within(Point *offset, Vec shift) {
    Point most = point_of(shift);
    *offset = (Point){CLAMP(offset->x, -most.x, most.x), CLAMP(offset->y, -most.y, most.y)};
}

static bool translate_values(Translation translation, Record *record, Error *error) {
    const TeamRules *team = &translation.to->player.team;
    switch (RECORD_TRAITS[record->kind].values) {
    case VALUES_ENEMY:
        return (record_is_action(record) ? translate_action : translate_enemy)(translation, &record->enemy.index,
                                                                               error);
    case VALUES_LOADOUT: return translate_loadout(translation, &record->loadout, error);
    case VALUES_AID: return translate_perk(translation, &record->aid.perk, error);
    case VALUES_ORDER: record->order.health = same_health(translation, record->order.health); return true;
    case VALUES_GROUP:
        keep_within(&record->group.start, group_shift(&translation.to->level, (int)record->subject));
        keep_within(&record->group.end, group_shift(&translation.to->level, (int)record->subject));
        return true;
    case VALUES_REVIVES:
        record->revives.left = MIN(record->revives.left, team->revives);
        record->revives.feats = MIN(record->revives.feats, team->feats_per_revive - 1);
        return true;
    default: return true;
    }
}

bool translate_record(Translation translation, Record *record, Error *error) {
    if (translation.from == translation.to) { return true; }
    return translate_values(translation, record, error) &&
           (record_is_valid(record, translation.to) ||
            error_set(error, "the replay has a record of the kind \"%s\" that does not fit the changed content",
                      RECORD_TRAITS[record->kind].name));
}

bool translate_player(Translation translation, PlayerState *player, Error *error) {
    if (translation.from == translation.to) { return true; }
    player->health = same_health(translation, player->health);
    for (OwnShot *shot = player->shots; shot < player->shots + OWN_SHOTS_MAX; shot++) {
        int32_t perk = shot->perk - 1;
        if (shot->ticks_left > 0 && !translate_perk(translation, &perk, error)) { return false; }
        shot->perk = perk + 1;
    }
    return translate_loadout(translation, &player->loadout, error);
}

bool translate_input(Translation translation, WorldInput *input, Error *error) {
    if (translation.from == translation.to) { return true; }
    switch (input->kind) {
    case INPUT_LOADOUT: return translate_loadout(translation, &input->loadout, error);
    case INPUT_FORCE_ACTION: return translate_action(translation, &input->index, error);
    case INPUT_SET_HEALTH:
    case INPUT_SET_POSTURE:
    case INPUT_SET_PHASE: return translate_enemy(translation, &input->index, error);
    default: return true;
    }
}
