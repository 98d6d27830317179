#include "sim/world_parts.h"

#include <stdlib.h>

/* Shares of health are divided and summed, so "none left" needs a margin. */
static const double ROUNDING = 1e-6;

EnemyState *owner_of(World *world, EnemyState *state) {
    EnemyState *owner = state->enemy->bound && state->summoner ? find_living(world, state->summoner, TICK_NEVER) : NULL;
    return owner ? owner : state;
}

double scaled(World *world, EnemyState *state, double amount) {
    return amount / toughness_of(world, owner_of(world, state));
}

EnemyState *find_living(World *world, RecordId life, Tick tick) {
    FOR_EACH_ENEMY(state, world) {
        if (state->life == life) { return state->enemy->boss && tick < state->phase_began ? NULL : state; }
    }
    return NULL;
}

static void kill(World *world, EnemyState *state) {
    enemy_halt(world, state, RECORD_DEATH, state->enemy->death_ticks);
    enemy_remove(world, state);
}

void clear_field(World *world, const EnemyState *spared) {
    FOR_EACH_ENEMY(state, world) {
        if (state != spared && state->awake && (!spared || state->summoner)) { kill(world, state); }
    }
    end_stage_events(world);
    for (int index = 0; index < world->timeline.count; index++) {
        if (world->timeline.records[index].kind == RECORD_REMOTE) {
            world_end_record(world, world->timeline.records[index].id);
        }
    }
    Tick present = world_present(world);
    world_add_record(world, (Record){.kind = RECORD_CLEAR, .from = present, .until = present + ACTION_REACH_MAX});
}

/* Each pair of finishers that landed close together earns one bonus, whichever arrives first. */
static int team_bonus(World *world, EnemyState *state, int seat, const Deed *deed) {
    const PlayerRules *rules = player_rules(world->content, &world->seats[seat].state);
    Tick tick = world->seats[seat].cursor;
    int bonus = 0;
    for (int other = 0; other < PLAYERS_MAX; other++) {
        if (state->finished_stun != deed->record) { state->finishers[other] = TICK_NEVER; }
        if (llabs(state->finishers[other] - tick) <= rules->finisher.team_ticks) {
            bonus += rules->finisher.team_damage;
        }
    }
    state->finishing = (state->finished_stun == deed->record ? state->finishing : 0) | 1 << seat;
    state->finished_stun = deed->record;
    state->finishers[seat] = tick;
    return bonus;
}

static void follow_health(World *world, EnemyState *state, Tick tick) {
    const Enemy *enemy = state->enemy;
    bool has_next = state->phase + 1 < enemy->phase_count;
    double threshold = has_next ? (double)enemy->phases[state->phase + 1].health * enemy->health : 0;
    if (state->health > threshold + ROUNDING) { return; }
    if (has_next && enemy->boss) {
        state->health = threshold;
        clear_field(world, state);
        rally_party(world);
    }
    if (state->health > ROUNDING) {
        enemy_enter_phase(world, state, state->phase + 1);
        return;
    }
    EnemyState slain = *state;
    kill(world, state);
    note_death(world, &slain, tick);
}

void wound_enemy(World *world, EnemyState *state, double damage, Tick tick) {
    if (world->run.state != RUN_FIGHTING) { return; }
    state = owner_of(world, state);
    note_blow(world, (Blow){.tick = tick, .enemy = state->life, .damage = damage});
    state->health -= damage;
    follow_health(world, state, tick);
}

void apply_strike(World *world, int seat, const Deed *deed) {
    if (life_is_roamer(deed->enemy)) {
        strike_roamer(world, seat, deed);
        return;
    }
    Tick tick = world->seats[seat].cursor;
    EnemyState *state = find_living(world, deed->enemy, tick);
    if (!state) {
        /* It may have come before the killing hit, and so have been the one. */
        const Record *life = deed->enemy == world->run.slain ? timeline_find(&world->timeline, deed->enemy) : NULL;
        if (life) {
            EnemyState slain = {.enemy = &world->content->enemies[life->enemy.index],
                                .toughness = (int16_t)life->enemy.toughness};
            note_blow(world,
                      (Blow){.tick = tick, .enemy = deed->enemy, .damage = deed->amount / toughness_of(world, &slain)});
        }
        return;
    }
    int amount = deed->amount + (deed->kind == DEED_FINISHER ? team_bonus(world, state, seat, deed) : 0);
    world->run.result.tallies[seat].damage_dealt += amount;
    if (deed->index > 0) { strike_part(world, state, seat, deed); }
    if (deed->posture > 0 && tick > owner_of(world, state)->stun_began) {
        fill_posture(world, state, scaled(world, state, deed->posture));
    }
    wound_enemy(world, state, scaled(world, state, amount), tick);
}

static void end_shot(World *world, const Record *action, HitId hit) {
    Tick present = world_present(world);
    Tick until = action->from + world->content->actions[action->enemy.index].reach;
    if (until <= present || !world_has_room(world)) { return; }
    world_add_record(world, (Record){.kind = RECORD_SHOT_END,
                                     .subject = action->id,
                                     .from = present,
                                     .until = until,
                                     .shot_end = {hit_index(hit)}});
}

static void stun(World *world, EnemyState *state) {
    state->stun_began = world_present(world);
    check_note_stun(world, state);
    enemy_halt(world, state, RECORD_STUN, state->enemy->stun_ticks);
}

void fill_posture(World *world, EnemyState *state, double posture) {
    state = owner_of(world, state);
    bool stunned = state->latest.kind == RECORD_STUN && state->free_at > world_present(world);
    if (state->enemy->posture == 0 || stunned) { return; }
    state->posture += posture;
    state->posture_raised = world_present(world);
    if (state->posture < state->enemy->posture - ROUNDING) { return; }
    state->posture = 0;
    FOR_EACH_ENEMY(other, world) {
        if (owner_of(world, other) == state) { stun(world, other); }
    }
}

void apply_parry(World *world, int seat, const Deed *deed) {
    const Record *action = timeline_find(&world->timeline, deed->record);
    if (!action) { return; }
    const Action *parried = world_action(world, action);
    const Shot *shot = deed->kind == DEED_DEFLECT ? &parried->shots[hit_index(deed->hit) - parried->hit_count] : NULL;
    if (shot) {
        end_shot(world, action, deed->hit);
        end_next_leg(world, action, shot);
        cancel_impact(world, deed->hit);
    }
    EnemyState *state = find_living(world, deed->enemy, world->seats[seat].cursor);
    if (!state) { return; }
    int before = note_parry(world, seat, deed->hit);
    /* Whatever began before the last stun has had its stun. */
    bool fills = action->from > owner_of(world, state)->stun_began;
    if (fills && action->kind == RECORD_ACTION && !shot && deed->amount > 0) {
        open_far_side(world, state, seat, before);
    }
    if (fills) { fill_posture(world, state, scaled(world, state, deed->amount)); }
    if (before) {
        fire_team_perks(world, TRIGGER_UNISON, (seat_count(before) == 1 ? before : 0) | 1 << seat);
        apply_unison(world, state, before | 1 << seat, deed, fills);
    } else if (shot && shot->rally.action != NO_ACTION) {
        pass_rally(world, state, seat, deed, &shot->rally);
    }
}

void apply_flank(World *world, int seat, const Deed *deed) {
    EnemyState *state = find_living(world, deed->enemy, world->seats[seat].cursor);
    const Record *opening = timeline_find(&world->timeline, deed->record);
    fire_team_perks(world, TRIGGER_FLANK, 1 << seat);
    if (!state || !opening || opening->from <= owner_of(world, state)->stun_began) { return; }
    fill_posture(world, state, scaled(world, state, team_rules(world)->opening_posture));
}

void drain_posture(const World *world, EnemyState *state) {
    if (world_present(world) - state->posture_raised <= state->enemy->drain_delay) { return; }
    state->posture = MAX(0, state->posture - (double)state->enemy->drain);
}
