/* Reviving a teammate: by guarding beside them, or by a ward in which they lie. */
#include "sim/player_step.h"

enum { WHOLE_TICK = 100 };

static bool can_revive(const Step *step, const Record *record) {
    return record->kind == RECORD_BODY && record_holds(record, step->tick) && record->id != step->player->revived &&
           !record->body.barred && record->subject != (uint32_t)step->player->seat;
}

const Record *find_body_within(const Step *step, Vec from, float reach) {
    const Record *end = step->timeline->records + step->timeline->count;
    for (const Record *record = step->timeline->records; record < end; record++) {
        if (can_revive(step, record) && vec_length(vec_sub(vec_of(record->body.at), from)) <= reach) { return record; }
    }
    return NULL;
}

static const Record *find_body_in_own_ward(const Step *step) {
    const Record *end = step->timeline->records + step->timeline->count;
    for (const Record *ward = step->timeline->records; ward < end; ward++) {
        if (!aid_holds(step->content, ward, PERK_WARD, step->tick) || ward->aid.seat != step->player->seat) {
            continue;
        }
        const Perk *perk = aid_perk(step->content, ward);
        const Record *body = perk->range > 0 ? find_body_within(step, vec_of(ward->aid.at), perk->radius) : NULL;
        if (body) { return body; }
    }
    return NULL;
}

static const Record *find_body_to_revive(const Step *step) {
    const PlayerState *player = step->player;
    if (player->move == MOVE_GUARD || player->move == MOVE_PARRY) {
        float scale = (float)add_percent(100, player_stat(step->content, player, PERK_REVIVE_REACH)) / 100;
        const Record *body = find_body_within(step, player->position, step->rules->revive.reach * scale);
        if (body) { return body; }
    }
    return step->has_aid && player->move != MOVE_DOWNED ? find_body_in_own_ward(step) : NULL;
}

/* Progress fades instead of vanishing, so that a reviver can break off to dodge. */
void revive_teammate(Step *step) {
    PlayerState *player = step->player;
    const Record *body = find_body_to_revive(step);
    if (!body) {
        player->revive_progress -= player->revive_progress > 0;
        return;
    }
    if (player->reviving != body->id) { player->revive_progress = 0; }
    player->reviving = body->id;
    player->revive_fraction += add_percent(WHOLE_TICK, player_stat(step->content, player, PERK_REVIVE_SPEED));
    player->revive_progress += player->revive_fraction / WHOLE_TICK;
    player->revive_fraction %= WHOLE_TICK;
    if (player->revive_progress < body->body.revive_ticks) { return; }
    player->revived = body->id;
    player->revive_progress = 0;
    deeds_add(step->deeds, (Deed){.kind = DEED_REVIVE, .record = body->id, .at = vec_of(body->body.at)});
}
