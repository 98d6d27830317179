#include "sim/world_parts.h"

#include <stdlib.h>

bool every_cursor_has_reached(const World *world, Tick tick) {
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        if (seat->taken && seat->cursor < tick) { return false; }
    }
    return true;
}

void note_blow(World *world, Blow blow) {
    Run *run = &world->run;
    run->blows[run->blow_count++ % BLOWS_KEPT] = blow;
    if (blow.enemy == run->slain) { run->overkill += blow.damage; }
}

/* Counts the waves still to come as well as the living. */
static bool has_enemies_left(World *world, bool only_bosses) {
    FOR_EACH_ENEMY(state, world) {
        if (!only_bosses || state->enemy->boss) { return true; }
    }
    const Level *level = &world->content->level;
    for (const Placement *placed = level->placements; placed < level->placements + level->placement_count; placed++) {
        if (is_yet_to_come(world, placed) && (!only_bosses || world->content->enemies[placed->enemy].boss)) {
            return true;
        }
    }
    return false;
}

/* A level without an exit is won when its bosses are dead; one without any, when everything with a brain is. */
void note_death(World *world, const EnemyState *state, Tick tick) {
    if (world->run.state != RUN_FIGHTING) { return; }
    if (state->enemy->boss && !world_boss(world)) { restore_setting(world, true); }
    if (world->content->level.has_exit) {
        if (state->enemy->boss && !world_boss(world)) { clear_field(world, state); }
        return;
    }
    if (has_enemies_left(world, state->enemy->boss)) { return; }
    world->run.slain = state->life;
    world->run.overkill = -state->health;
    world->run.ended = tick;
    for (const Blow *blow = world->run.blows; blow < world->run.blows + BLOWS_KEPT; blow++) {
        if (blow->enemy == state->life) { world->run.ended = MAX(world->run.ended, blow->tick); }
    }
    clear_field(world, NULL);
    rally_party(world);
}

void note_exit(World *world, int seat, int thousandths_early) {
    Run *run = &world->run;
    Tick tick = world->seats[seat].cursor;
    if (run->exited && tick * 1000 - thousandths_early >= run->ended * 1000 - run->exit_thousandths) { return; }
    credit_note_help(world, seat);
    if (!run->exited) { rally_party(world); }
    run->exited = true;
    run->ended = tick;
    run->exit_thousandths = thousandths_early;
}

/* A total order, so that every qsort gives the same list. */
static int latest_first(const void *a, const void *b) {
    const Blow *first = a;
    const Blow *second = b;
    if (first->tick != second->tick) { return first->tick < second->tick ? 1 : -1; }
    if (first->enemy != second->enemy) { return first->enemy < second->enemy ? 1 : -1; }
    return (first->damage < second->damage) - (first->damage > second->damage);
}

/* Takes back the latest blows for as long as the rest still kill. */
static Tick killing_tick(Run *run) {
    qsort(run->blows, BLOWS_KEPT, sizeof(Blow), latest_first);
    Tick tick = run->ended;
    for (const Blow *blow = run->blows; blow < run->blows + BLOWS_KEPT && run->overkill > -1e-6; blow++) {
        if (blow->enemy != run->slain) { continue; }
        tick = blow->tick;
        run->overkill -= blow->damage;
    }
    return tick;
}

static void end_attempt(Run *run, RunState state, Tick tick) {
    run->state = state;
    run->ended = tick;
    run->slain = 0;
    run->result.millis =
        (int32_t)MAX(0, ((tick - run->began) * 1000 - run->exit_thousandths + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND);
}

/* When the last player fell or went; TICK_NEVER while anyone stands. A party that is only absent has not lost. */
static Tick defeat_tick(const World *world) {
    Tick latest = -1;
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        if (seat_is_standing(seat)) { return TICK_NEVER; }
        if (seat_is_downed(seat)) { latest = MAX(latest, seat->downed_at); }
    }
    return latest < 0 ? TICK_NEVER : MAX(latest, world->run.last_stood);
}

void decide_run(World *world) {
    Run *run = &world->run;
    if (run->state != RUN_FIGHTING) { return; }
    if (run->slain || run->exited) {
        if (!every_cursor_has_reached(world, run->ended)) { return; }
        if (run->exited) { clear_field(world, NULL); }
        end_attempt(run, RUN_VICTORY, run->exited ? run->ended : killing_tick(run));
        return;
    }
    Tick lost = defeat_tick(world);
    if (lost == TICK_NEVER && run->team.countdown_ends && every_cursor_has_reached(world, run->team.countdown_ends)) {
        lost = run->team.countdown_ends;
        run->team.timed_out = true;
    }
    if (lost != TICK_NEVER && every_cursor_has_reached(world, lost)) { end_attempt(run, RUN_DEFEAT, lost); }
}

/* Unlike a death, this leaves nothing to see. */
static void remove_enemies(World *world) {
    FOR_EACH_ENEMY(state, world) { enemy_remove(world, state); }
    clear_field(world, NULL);
}

bool world_can_start_run(const World *world) { return world->run.state != RUN_FIGHTING && world_has_room(world); }

static void start_attempt(World *world, bool retries, int first_phase) {
    Run *run = &world->run;
    if (!world_can_start_run(world)) { return; }
    Tick start = world_present(world) + ANNOUNCE_TICKS;
    Run next = {.state = RUN_FIGHTING,
                .attempt = run->attempt + 1,
                .began = start,
                .attempt_began = start,
                .left.health = world->content->player.health,
                .saved.checkpoint = NO_CHECKPOINT,
                .arena = NO_ARENA};
    if (retries) {
        next.began -= MAX(0, run->ended - run->began);
        next.result = run->result;
        next.saved = run->saved;
        next.cleared = run->saved.cleared;
    } else {
        next.result.credit = credit_at_start(world);
        next.result.first_phase = first_phase;
        next.result.credit.aided = first_phase > 0;
    }
    *run = next;

    remove_enemies(world);
    world_end_records_of(world, RECORD_COUNTDOWN, 0);
    world_end_records_of(world, RECORD_HALVES, 0);
    refill_revives(world);
    restore_setting(world, retries);
    reset_stage(world);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        run->result.tallies[seat].downed_by = CAUSE_NONE;
        if (world->seats[seat].taken) { order_spawn(world, seat, starting_health(world, seat)); }
    }
}

void world_start_run(World *world) { start_attempt(world, world->run.state == RUN_DEFEAT, 0); }

void world_practise(World *world, int phase) { start_attempt(world, false, phase); }
