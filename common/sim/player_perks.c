/* A player's perks within their own step: the triggers that it sees, and the effects that reach them. */
#include "sim/player_step.h"

static void take_effect(Step *step, int index) {
    PlayerState *player = step->player;
    const Perk *perk = &step->content->kits->perks[index];
    switch (perk->kind) {
    case PERK_HEAL: player->health = MIN(player->health + perk->amount, step->rules->health); break;
    case PERK_ENERGY: player->energy = MIN(player->energy + perk->amount, step->rules->energy); break;
    case PERK_POWER: player->power = MAX(player->power, perk->ticks); break;
    case PERK_CHARGE:
        player->charged = true;
        player->charge_percent = MAX(player->charge_percent, perk->amount);
        player->charge_posture = MAX(player->charge_posture, perk->posture);
        break;
    case PERK_SHIELD: player->shield = MAX(player->shield, perk->amount); break;
    case PERK_LIFT:
        if (player->air_cuts > LIFTING_CUTS) { return; }
        lift_player(player, perk->speed);
        player->air_dash_spent = 0;
        break;
    case PERK_BURST: deal_burst(step, perk); break;
    case PERK_SHOTS: throw_shots(step, index); break;
    default: break;
    }
    deeds_add(step->deeds, (Deed){.kind = DEED_PERK, .index = index, .at = step_body(step).centre});
}

static void ask_for_aid(Step *step, int index) {
    const Perk *perk = &step->content->kits->perks[index];
    Deed deed = {.kind = DEED_AID, .index = index, .at = step_body(step).centre};
    if (perk->kind == PERK_MARK) {
        const EnemyPose *pose = find_mark_target(step, perk->range);
        if (!pose) { return; }
        deed.enemy = pose->life;
    } else if (perk->kind == PERK_WARD) {
        const Record *body = find_body_within(step, step->player->position, perk->range);
        if (body) { deed.at = body_box(vec_of(body->body.at), step->rules->size).centre; }
    }
    deeds_add(step->deeds, deed);
}

void fire_perks(Step *step, Trigger trigger) {
    PlayerState *player = step->player;
    int32_t tally = player->triggers[trigger] = (player->triggers[trigger] + 1) % PERK_TALLY_LIMIT;
    PerkWalk walk = perks_of(step->content->kits, &player->loadout);
    for (const Perk *perk; (perk = perk_next(&walk));) {
        if (perk->trigger != trigger || tally % perk->every != 0 || !perk_applies(perk, step->content, player, false)) {
            continue;
        }
        int index = (int)(perk - step->content->kits->perks);
        if (perk->recipients != TO_TEAMMATES && !perk_is_placed(perk)) { take_effect(step, index); }
        if (perk->recipients != TO_SELF || perk_is_placed(perk)) { ask_for_aid(step, index); }
    }
}

void receive_aid(Step *step, const Record *aid) {
    if (aid->from == step->tick && aid->until > aid->from && aid->aid.seats >> step->player->seat & 1 &&
        !perk_is_placed(aid_perk(step->content, aid))) {
        take_effect(step, aid->aid.perk);
    }
}

float share_let_through(Step *step, bool guarded) {
    PlayerState *player = step->player;
    int warded = 0;
    const Record *end = step->timeline->records + step->timeline->count;
    for (const Record *record = step->timeline->records; record < end; record++) {
        if (aid_holds(step->content, record, PERK_WARD, step->tick) && record->aid.seats >> player->seat & 1 &&
            ward_covers(step->content, record, player->position)) {
            warded = MAX(warded, aid_perk(step->content, record)->amount);
        }
    }
    int shielded = guarded ? 0 : player->shield;
    player->shield -= shielded;
    return (float)((100 - warded) * (100 - shielded)) / (100 * 100);
}

int mark_percent(const Step *step, RecordId life) {
    int best = 0;
    const Record *end = step->timeline->records + step->timeline->count;
    for (const Record *record = step->timeline->records; record < end; record++) {
        if (record->subject != life || !aid_holds(step->content, record, PERK_MARK, step->tick)) { continue; }
        const Perk *mark = aid_perk(step->content, record);
        best = MAX(best, record->aid.seat == step->player->seat ? mark->own_amount : mark->amount);
    }
    return best;
}
