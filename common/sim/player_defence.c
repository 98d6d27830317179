/* The hits that a player meets: each is parried, dodged, guarded or taken. */
#include "sim/player_step.h"

bool player_is_past(const PlayerState *player, const Threat *threat) {
    if (threat->role == HIT_SQUEEZE ? player->held_by != threat->record->id : player->held_by != 0) { return true; }
    if (threat->role == HIT_GRAB && threat->record->enemy.target_seat != player->seat) { return true; }
    for (int index = 0; index < RESOLVED_MAX; index++) {
        if (player->resolved[index] == threat->id) { return true; }
    }
    return threat->enemy && has_slain(player, threat->life, threat->enemy);
}

/* Where a downed player comes to rest: straight below, or else on the last safe ground. */
static Vec resting_place(const Step *step) {
    const PlayerState *player = step->player;
    const Level *level = &step->content->level;
    Sweep drop = {.from = player->position,
                  .by = vec(0, -2 * level->bounds.half.y * (float)player_up(player)),
                  .up = player_up(player)};
    SweepResult result = terrain_sweep(level->terrain, &drop);
    return result.grounded && is_clear_of_spikes(step, result.position) ? vec(player->position.x, result.position.y)
                                                                        : player->safe_ground;
}

int health_cost(const Step *step, float damage) {
    float scale = step->rules->difficulties[step->player->difficulty].damage_scale;
    return (int)MIN(ceilf(damage * scale), (float)step->player->health);
}

void lose_health(Step *step, int damage) {
    PlayerState *player = step->player;
    player->health = MAX(0, player->health - damage);
    if (player->health > 0) { return; }
    begin_move(step, MOVE_DOWNED);
    Vec place = resting_place(step);
    if (place.x != player->position.x) { player->position = place; }
    player->velocity.x = 0;
    deeds_add(step->deeds, (Deed){.kind = DEED_DOWNED, .at = place});
}

static void resolve(Step *step, const Threat *threat) {
    PlayerState *player = step->player;
    player->resolved[player->next_resolved] = threat->id;
    player->next_resolved = (player->next_resolved + 1) % RESOLVED_MAX;
    player->facing = threat->source.x < player->position.x ? -1 : 1;
}

static void tell_outcome(Step *step, const Threat *threat, DeedKind kind, int amount) {
    Box body = step_body(step);
    Vec toward = threat->shot ? threat->shape.bounds.centre : vec(threat->source.x, body.centre.y + body.half.y / 2);
    deeds_add(step->deeds, (Deed){.kind = kind,
                                  .hit = threat->id,
                                  .enemy = threat->life,
                                  .record = threat->record ? threat->record->id : 0,
                                  .parryable = threat->harm->parryable,
                                  .amount = amount,
                                  .at = box_nearest_point(body, toward)});
    if (kind != DEED_DODGE) { resolve(step, threat); }
}

static void tell_parry(Step *step, const Threat *threat) {
    int posture = add_percent(threat->harm->posture, player_stat(step->content, step->player, PERK_PARRY_POSTURE));
    tell_outcome(step, threat, threat->shot ? DEED_DEFLECT : DEED_PARRY, posture);
    if (!threat->shot || threat->shot->rally.action != NO_ACTION) { return; }
    deflect_shot(step, threat);
    fire_perks(step, TRIGGER_DEFLECT);
}

static void parry(Step *step, const Threat *threat) {
    PlayerState *player = step->player;
    tell_parry(step, threat);
    if (!player->parry_won) {
        player->parry_won = true;
        begin_move(step, MOVE_PARRY);
        player->parry_window = step->rules->parry.cover_ticks + 1;
        fire_perks(step, TRIGGER_PARRY);
    }
    player->parry_misses = player->cut_rest = 0;
    player->air_dash_spent = false;
    player->energy = MIN(step->rules->energy, player->energy + step->rules->parry.energy);
    if (threat->role == HIT_SQUEEZE) { struggle(step, threat); }
}

static bool is_countering(const Step *step, const Threat *threat) {
    const FighterSkill *skill = &step->rules->skill;
    const PlayerState *player = step->player;
    int last = skill->pose.last + step->rules->difficulties[player->difficulty].extra_parry_ticks;
    return player->move == MOVE_SKILL && skill->counter.ticks > 0 && player->move_age >= skill->pose.first &&
           player->move_age <= MAX(last, skill->pose.first) && threat->enemy && threat->role != HIT_GRAB;
}

/* A gold hit counts as parried, but earns no energy. */
static void counter(Step *step, const Threat *threat) {
    if (threat->harm->parryable) {
        tell_parry(step, threat);
    } else {
        tell_outcome(step, threat, DEED_DODGE, 0);
        resolve(step, threat);
    }
    begin_move(step, MOVE_COUNTER);
    tell(step, DEED_COUNTER);
}

static void dodge(Step *step, const Threat *threat) {
    PlayerState *player = step->player;
    tell_outcome(step, threat, DEED_DODGE, 0);
    /* Spikes and roamers are always there to be dashed through. */
    if (player->move != MOVE_DASH || player->has_dodged || !threat->record) { return; }
    player->has_dodged = true;
    fire_perks(step, TRIGGER_DODGE);
}

static void note_missed_parry(Step *step) {
    PlayerState *player = step->player;
    if (player->empty_parry == 0) {
        player->gold_taken = MISTIMED_TICKS;
        return;
    }
    deeds_add(step->deeds, (Deed){.kind = DEED_MISTIMED,
                                  .amount = player->empty_parry - MISTIMED_TICKS - 1,
                                  .at = step_body(step).centre});
    player->empty_parry = 0;
}

static void be_caught(Step *step, const Threat *grab) {
    begin_move(step, MOVE_HELD);
    step->player->held_by = grab->record->id;
    step->player->immunity = 0;
    deeds_add(
        step->deeds,
        (Deed){.kind = DEED_CAUGHT, .enemy = grab->life, .record = grab->record->id, .at = step_body(step).centre});
}

static void take_hit(Step *step, const Threat *threat, bool guarded) {
    PlayerState *player = step->player;
    const PlayerRules *rules = step->rules;
    int percent = 100 + (threat->record ? threat->record->enemy.extra_damage : 0);
    float share = (guarded ? rules->guard.damage_share : 1) * share_let_through(step, guarded);
    int damage = health_cost(step, (float)(threat->harm->damage * percent) / 100 * share);
    tell_outcome(step, threat, guarded ? DEED_GUARD : DEED_HURT, damage);
    if (threat->harm->parryable) { note_missed_parry(step); }
    if (guarded) {
        player->velocity.x = -rules->guard.push * (float)player->facing;
    } else {
        begin_move(step, MOVE_HURT);
        player->velocity = vec_facing(threat->harm->knockback, -player->facing);
        player_set_rise(player, threat->harm->knockback.y);
        player->grounded = player->grounded && player_rise(player) <= 0;
        player->coyote = player->can_cut_jump = 0;
        player->immunity = player->held_by ? 0 : rules->hurt.immune_ticks;
    }
    lose_health(step, damage);
    if (player->health == 0) { return; }
    fire_perks(step, guarded ? TRIGGER_GUARD : TRIGGER_HURT);
    if (threat->role == HIT_GRAB && threat->record) { be_caught(step, threat); }
}

static void meet(Step *step, const Threat *threat) {
    const PlayerState *player = step->player;
    bool gold = threat->harm->parryable;
    if (gold && player->parry_window > 0) {
        parry(step, threat);
    } else if (is_countering(step, threat)) {
        counter(step, threat);
    } else if (player->move == MOVE_DASH || player->move == MOVE_FINISHER || player->move == MOVE_COUNTER) {
        dodge(step, threat);
    } else if (player->immunity == 0) {
        bool guards = player->move == MOVE_GUARD || (player->move == MOVE_PARRY && (step->command & HOLD_GUARD));
        take_hit(step, threat, gold && guards);
    }
}

void receive_hits(Step *step) {
    Threats threats;
    /* A wall may keep a held player from where the squeeze is. */
    Box area =
        step->player->held_by ? (Box){step->player->position, {LEVEL_EXTENT_MAX, LEVEL_EXTENT_MAX}} : step_body(step);
    threats_at(step->content, step->timeline, step->tick, area, &threats);
    int met = 0;
    /* Gold first: a red hit on the same tick would shut the window on a parry that was in time. */
    for (int gold = 1; gold >= 0; gold--) {
        for (const Threat *threat = threats.items; threat < threats.items + threats.count; threat++) {
            if (threat->harm->parryable != gold || player_is_past(step->player, threat)) { continue; }
            if (met++ == HITS_PER_TICK_MAX || step->player->move == MOVE_DOWNED) { return; }
            meet(step, threat);
        }
    }
}
