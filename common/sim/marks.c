/* Marks follow their players, lock where each was, and burst there a fixed time later. The records are their state. */
#include "sim/world_parts.h"

static void add_mark(World *world, const EnemyState *state, int seat, bool locked) {
    Record aimed = enemy_remote(world, state, state->latest.enemy.index, vec(0, 0), seat);
    Tick bursts = state->latest.from + world_action(world, &state->latest)->locking_marks.lock + VERDICT_TICKS;
    world_add_record(world,
                     (Record){.kind = RECORD_MARK,
                              .subject = state->latest.id,
                              .from = world_present(world),
                              .until = bursts + 1,
                              .mark = {seat, locked, aimed.enemy.aim, aimed.enemy.drop, record_target_up(&aimed) < 0}});
}

/* The marks of the enemy's action that hold at the present, by seat. */
static void find_marks(const World *world, const EnemyState *state, const Record *marks[PLAYERS_MAX]) {
    const Timeline *timeline = &world->timeline;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { marks[seat] = NULL; }
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (record->kind == RECORD_MARK && record->subject == state->latest.id &&
            record_holds(record, world_present(world))) {
            marks[record->mark.seat] = record;
        }
    }
}

void marks_place(World *world, const EnemyState *state) {
    const Marks *marks = &world_action(world, &state->latest)->locking_marks;
    int seats = marks->lock > 0 ? seats_meant(world, state, marks->who) : 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seats >> seat & 1) { add_mark(world, state, seat, false); }
    }
}

void apply_lock(World *world, int seat, const Deed *deed) {
    const EnemyState *state = find_living(world, deed->enemy, world->seats[seat].cursor);
    if (!state || state->latest.id != deed->record) { return; }
    const Record *marks[PLAYERS_MAX];
    find_marks(world, state, marks);
    if (!marks[seat]) { return; }
    world_end_record(world, marks[seat]->id);
    add_mark(world, state, seat, true);
}

/* A lone mark is joined to where the target stood at the start. */
bool marks_line(const World *world, const EnemyState *state, Vec *from, Vec *to) {
    const Record *marks[PLAYERS_MAX];
    find_marks(world, state, marks);
    bool found = false;
    *to = vec_of(state->latest.enemy.aim);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!marks[seat] || !marks[seat]->mark.locked) { continue; }
        *from = *to;
        *to = vec_of(marks[seat]->mark.at);
        found = true;
    }
    return found;
}

static void aim_remote(World *world, const EnemyState *state, int action, Vec origin, Record mark) {
    if (action == NO_ACTION || !world_has_room(world)) { return; }
    Record remote = enemy_remote(world, state, action, origin, NO_SEAT);
    remote.enemy.target_seat = mark.mark.seat;
    remote.enemy.aim = mark.mark.at;
    remote.enemy.drop = mark.mark.drop;
    remote.enemy.inversions = mark.mark.inverted ? TARGET_INVERTED : 0;
    if (!world->content->actions[action].faces) { remote.enemy.facing = vec_of(mark.mark.at).x < origin.x ? -1 : 1; }
    world_add_record(world, remote);
}

void marks_follow(World *world, const EnemyState *state) {
    if (state->latest.kind != RECORD_ACTION) { return; }
    const Marks *rules = &world_action(world, &state->latest)->locking_marks;
    Tick left = state->latest.from + rules->lock + VERDICT_TICKS - world_present(world);
    if (rules->lock == 0 || left < 0) { return; }
    const Record *marks[PLAYERS_MAX];
    find_marks(world, state, marks);
    const Record *last = NULL;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Record *mark = marks[seat];
        if (mark && !mark->mark.locked && !seat_is_standing(&world->seats[seat])) { world_end_record(world, mark->id); }
        if (!mark || !mark->mark.locked || left > 0) { continue; }
        last = mark;
        if (rules->fells) { fell_mover_under(world, vec_of(mark->mark.at), mark->mark.inverted ? -1 : 1); }
        if (!rules->joined) { aim_remote(world, state, rules->then, enemy_feet(world, state), *mark); }
    }
    Vec from, to;
    if (last && rules->joined && marks_line(world, state, &from, &to)) {
        aim_remote(world, state, rules->then, from, *last);
    }
}
