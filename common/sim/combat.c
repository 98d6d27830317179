#include "sim/world_parts.h"

#include <stdlib.h>

/* Shares of health are divided and summed, so "none left" needs a margin. */
static const double ROUNDING = 1e-6;

static double party_scale(const World *world) {
    return (double)world->content->player.party_scale[party_size(world) - 1];
}

static double scaled(const World *world, const EnemyState *state, int amount) {
    return state->enemy->boss ? amount / party_scale(world) : amount;
}

/* NULL when that life, or the boss's phase at `tick`, is over. */
static EnemyState *find_living(World *world, RecordId life, Tick tick) {
    FOR_EACH_ENEMY(state, world) {
        if (state->life == life) { return state->enemy->boss && tick < state->phase_began ? NULL : state; }
    }
    return NULL;
}

static void kill(World *world, EnemyState *state) {
    enemy_halt(world, state, RECORD_DEATH, state->enemy->death_ticks);
    world_end_record(world, state->life);
    state->life = 0;
}

void clear_field(World *world, const EnemyState *spared) {
    FOR_EACH_ENEMY(state, world) {
        if (state != spared && state->awake && (!spared || state->summoner)) { kill(world, state); }
    }
    end_stage_events(world);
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

void apply_strike(World *world, int seat, const Deed *deed) {
    if (life_is_roamer(deed->enemy)) {
        strike_roamer(world, seat, deed);
        return;
    }
    Tick tick = world->seats[seat].cursor;
    EnemyState *state = find_living(world, deed->enemy, tick);
    if (!state) {
        /* It may have come before the killing hit, and so have been the one. */
        if (deed->enemy == world->run.slain) {
            note_blow(world, (Blow){.tick = tick, .enemy = deed->enemy, .damage = deed->amount / party_scale(world)});
        }
        return;
    }
    int amount = deed->amount + (deed->kind == DEED_FINISHER ? team_bonus(world, state, seat, deed) : 0);
    double damage = scaled(world, state, amount);
    world->run.result.tallies[seat].damage_dealt += amount;
    note_blow(world, (Blow){.tick = tick, .enemy = state->life, .damage = damage});
    state->health -= damage;
    follow_health(world, state, tick);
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

void apply_parry(World *world, const Deed *deed, Tick tick) {
    const Record *action = timeline_find(&world->timeline, deed->record);
    if (!action) { return; }
    if (deed->kind == DEED_DEFLECT) {
        end_shot(world, action, deed->hit);
        cancel_impact(world, deed->hit);
    }
    EnemyState *state = find_living(world, deed->enemy, tick);
    /* Whatever began before the last stun has had its stun. */
    if (!state || state->enemy->posture == 0 || action->from <= state->stun_began) { return; }
    state->posture += scaled(world, state, deed->amount);
    state->posture_raised = world_present(world);
    if (state->posture < state->enemy->posture - ROUNDING) { return; }
    state->posture = 0;
    state->stun_began = world_present(world);
    enemy_halt(world, state, RECORD_STUN, state->enemy->stun_ticks);
}

void drain_posture(const World *world, EnemyState *state) {
    if (world_present(world) - state->posture_raised <= state->enemy->drain_delay) { return; }
    state->posture = MAX(0, state->posture - (double)state->enemy->drain);
}
