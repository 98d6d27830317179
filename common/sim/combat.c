#include "sim/world_parts.h"

#include <stdlib.h>

/* Shares of health are divided and summed, so "none left" needs a margin. */
static const double ROUNDING = 1e-6;

static double party_scale(const World *world) {
    return (double)world->content->player.party_scale[party_size(world) - 1];
}

static double scaled(const World *world, const EnemyState *foe, int amount) {
    return foe->enemy->boss ? amount / party_scale(world) : amount;
}

/* NULL when that life, or the boss's phase at `tick`, is over. */
static EnemyState *find_foe(World *world, RecordId life, Tick tick) {
    FOR_EACH_ENEMY(foe, world) {
        if (foe->life == life) { return foe->enemy->boss && tick < foe->phase_began ? NULL : foe; }
    }
    return NULL;
}

static void kill(World *world, EnemyState *foe) {
    enemy_halt(world, foe, RECORD_DEATH, foe->enemy->death_ticks);
    world_end_record(world, foe->life);
    foe->life = 0;
}

void clear_field(World *world, const EnemyState *spared) {
    FOR_EACH_ENEMY(foe, world) {
        if (foe != spared && foe->awake && (!spared || foe->summoner)) { kill(world, foe); }
    }
    end_stage_events(world);
    Tick present = world_present(world);
    world_add_record(world, (Record){.kind = RECORD_CLEAR, .from = present, .until = present + ACTION_REACH_MAX});
}

/* Each pair of finishers that landed close together earns one bonus, whichever arrives first. */
static int team_bonus(World *world, EnemyState *foe, int seat, const Deed *deed) {
    const PlayerRules *rules = &world->content->player;
    Tick tick = world->seats[seat].cursor;
    int bonus = 0;
    for (int other = 0; other < PLAYERS_MAX; other++) {
        if (foe->finished_stun != deed->record) { foe->finishers[other] = TICK_NEVER; }
        if (llabs(foe->finishers[other] - tick) <= rules->finisher.team_ticks) { bonus += rules->finisher.team_damage; }
    }
    foe->finished_stun = deed->record;
    foe->finishers[seat] = tick;
    return bonus;
}

static void follow_health(World *world, EnemyState *foe, Tick tick) {
    const Enemy *enemy = foe->enemy;
    bool has_next = foe->phase + 1 < enemy->phase_count;
    double threshold = has_next ? (double)enemy->phases[foe->phase + 1].health * enemy->health : 0;
    if (foe->health > threshold + ROUNDING) { return; }
    if (has_next && enemy->boss) {
        foe->health = threshold;
        clear_field(world, foe);
        rally_party(world);
    }
    if (foe->health > ROUNDING) {
        enemy_enter_phase(world, foe, foe->phase + 1);
        return;
    }
    EnemyState slain = *foe;
    kill(world, foe);
    note_death(world, &slain, tick);
}

void apply_strike(World *world, int seat, const Deed *deed) {
    if (life_is_roamer(deed->enemy)) {
        strike_roamer(world, seat, deed);
        return;
    }
    Tick tick = world->seats[seat].cursor;
    EnemyState *foe = find_foe(world, deed->enemy, tick);
    if (!foe) {
        /* It may have come before the killing hit, and so have been the one. */
        if (deed->enemy == world->run.slain) {
            note_blow(world, (Blow){tick, deed->enemy, deed->amount / party_scale(world)});
        }
        return;
    }
    int amount = deed->amount + (deed->kind == DEED_FINISHER ? team_bonus(world, foe, seat, deed) : 0);
    double damage = scaled(world, foe, amount);
    world->run.result.tallies[seat].damage_dealt += amount;
    note_blow(world, (Blow){tick, foe->life, damage});
    foe->health -= damage;
    follow_health(world, foe, tick);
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
    EnemyState *foe = find_foe(world, deed->enemy, tick);
    /* Whatever began before the last stun has had its stun. */
    if (!foe || foe->enemy->posture == 0 || action->from <= foe->stun_began) { return; }
    foe->posture += scaled(world, foe, deed->amount);
    foe->posture_raised = world_present(world);
    if (foe->posture < foe->enemy->posture - ROUNDING) { return; }
    foe->posture = 0;
    foe->stun_began = world_present(world);
    enemy_halt(world, foe, RECORD_STUN, foe->enemy->stun_ticks);
}

void drain_posture(const World *world, EnemyState *foe) {
    if (world_present(world) - foe->posture_raised <= foe->enemy->drain_delay) { return; }
    foe->posture = MAX(0, foe->posture - (double)foe->enemy->drain);
}
