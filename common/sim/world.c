#include "sim/world_parts.h"

#include <assert.h>
#include <string.h>

enum { FORGET_INTERVAL = 16 };

void world_init(World *world, const Content *content, Difficulty difficulty, uint64_t seed) {
    world->content = content;
    world->terms = (FightTerms){0};
    world->past_ticks = PAST_TICKS;
    world->difficulty = difficulty;
    world->tick = world->last_id = 0;
    world->random = random_stream(seed, 0);
    world->run = (Run){.state = RUN_WAITING, .saved.checkpoint = NO_CHECKPOINT, .arena = NO_ARENA};
    world->flip = world->lock = world->checkpoint = world->slain = 0;
    world->gravity_settles = 0;
    memset(world->impacts, 0, sizeof world->impacts);
    memset(world->seats, 0, sizeof world->seats);
    memset(world->roamer_damage, 0, (size_t)content->level.roamer_count * sizeof(int32_t));
    /* The big arrays are left untouched, so that their pages cost nothing until they are used. */
    world->enemy_count = world->timeline.count = 0;
    world->journal.count = 0;
}

void world_change_level(World *world, const Content *content, Difficulty difficulty) {
    Tick tick = world->tick;
    int64_t changes = world->journal.count;
    world_init(world, content, difficulty, random_bits(&world->random));
    world->tick = tick;
    world->journal.count = changes;
}

static void note_cause_of_fall(const World *world, const Deed *deed, Tally *tally) {
    RecordId source = hit_record(deed->hit);
    const Record *action = timeline_find(&world->timeline, source);
    if (action) {
        tally->downed_by = CAUSE_ACTION;
        tally->downed_by_index = action->enemy.index;
    } else if (life_is_roamer(source)) {
        tally->downed_by = CAUSE_TOUCH;
        tally->downed_by_index = world->content->level.roamers[roamer_index(source)].enemy;
    } else {
        tally->downed_by = source >= FIRST_SPIKES_ID ? CAUSE_SPIKES : CAUSE_PIT;
        tally->downed_by_index = source >= FIRST_SPIKES_ID ? (int32_t)(source - FIRST_SPIKES_ID) : 0;
    }
}

static void apply(World *world, int seat, const Deed *deed) {
    Tally *tally = &world->run.result.tallies[seat];
    bool fighting = world->run.state == RUN_FIGHTING;
    if (DEED_TRAITS[deed->kind].helps) { credit_note_help(world, seat); }
    switch (deed->kind) {
    case DEED_PARRY:
    case DEED_DEFLECT:
        tally->parries += fighting;
        check_note_deed(world, seat, deed);
        apply_parry(world, seat, deed);
        break;
    case DEED_GUARD:
    case DEED_HURT:
        tally->damage_taken += fighting ? deed->amount : 0;
        tally->hits += fighting && deed->kind == DEED_HURT;
        tally->unparried += fighting && deed->parryable;
        if (fighting && world->seats[seat].state.health == 0) { note_cause_of_fall(world, deed, tally); }
        break;
    case DEED_STRIKE:
    case DEED_SHOT_STRIKE:
    case DEED_FINISHER:
        check_note_deed(world, seat, deed);
        if (fighting) { apply_strike(world, seat, deed); }
        break;
    case DEED_STAND: check_note_deed(world, seat, deed); break;
    case DEED_LOCK: apply_lock(world, seat, deed); break;
    case DEED_FLANK: apply_flank(world, seat, deed); break;
    case DEED_AID: apply_aid(world, seat, deed); break;
    case DEED_DOWNED: apply_downed(world, seat, deed); break;
    case DEED_LAND: move_downed_body(world, seat, world->seats[seat].state.position); break;
    case DEED_REVIVE: apply_revive(world, seat, deed); break;
    case DEED_ENTER: apply_entry(world, seat, deed); break;
    case DEED_TREAD: apply_tread(world, deed); break;
    default: break;
    }
}

void world_run_command(World *world, int index, Command command, Deeds *deeds) {
    Seat *seat = &world->seats[index];
    assert(seat->taken && seat->cursor < world->tick);
    note_command(world, index, command);
    step_player(&seat->state, command, world->content, &world->timeline, ++seat->cursor, deeds);
    for (int at = 0; at < deeds->count; at++) { apply(world, index, &deeds->items[at]); }
}

/* Before any enemy chooses, since a verdict may end a phase, a life or the field. */
static void settle_team_play(World *world) {
    FOR_EACH_ENEMY(state, world) { marks_follow(world, state); }
    FOR_EACH_ENEMY(state, world) { check_follow(world, state); }
    FOR_EACH_ENEMY(state, world) { land_team_finisher(world, state); }
    start_next_legs(world);
    follow_plates(world);
    follow_bodies(world);
    follow_countdown(world);
    follow_halves(world);
}

void world_advance(World *world) {
    decide_run(world);
    follow_arena(world);
    land_impacts(world);
    settle_team_play(world);
    FOR_EACH_ENEMY(state, world) {
        drain_posture(world, state);
        enemy_think(world, state);
    }
    world->tick++;
    if (world->tick % FORGET_INTERVAL == 0) {
        timeline_forget(&world->timeline, world->content, world->tick - world->past_ticks - 1);
    }
}

Tick world_oldest_cursor(const World *world) {
    Tick oldest = world->tick - world->past_ticks;
    for (const EnemyState *state = world->enemies; state < world->enemies + world->enemy_count; state++) {
        if (!state->life || state->latest.kind != RECORD_ACTION) { continue; }
        const Action *action = world_action(world, &state->latest);
        /* The fight's rhythm does not wait for one who is over CHECK_PAST_TICKS late. */
        const int deciding[] = {action->check.kind == CHECK_NONE ? 0 : action->check.last, action->locking_marks.lock};
        for (size_t index = 0; index < COUNT_OF(deciding); index++) {
            Tick decides = state->latest.from + deciding[index];
            if (deciding[index] > 0 && decides <= world->tick - CHECK_PAST_TICKS) { oldest = MAX(oldest, decides); }
        }
    }
    return oldest;
}

const EnemyState *world_boss(const World *world) {
    for (const EnemyState *state = world->enemies; state < world->enemies + world->enemy_count; state++) {
        if (state->life && state->awake && state->enemy->boss) { return state; }
    }
    return NULL;
}
