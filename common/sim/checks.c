/* A team check, from the players' deeds to its verdict and the action that follows. The verdict is told as soon as it
 * is known; what follows waits for the action's end, so that a fight's rhythm is the same at any latency. */
#include "sim/team.h"
#include "sim/world_parts.h"

#include <stdlib.h>

static const Check *check_of(const World *world, const EnemyState *state) {
    return &world_action(world, &state->latest)->check;
}

static int64_t progress_of(const CheckState *standing, const Check *check) {
    int filled = 0;
    switch (check->kind) {
    case CHECK_DAMAGE: return standing->damage;
    case CHECK_PARRY_EACH: return __builtin_popcountll(standing->parried);
    case CHECK_SPREAD:
        for (int ring = 0; ring < CHECK_RINGS_MAX; ring++) { filled += standing->in_ring[ring] > 0; }
        return filled;
    default: return seat_count(standing->done);
    }
}

static void tell_check(World *world, const EnemyState *state) {
    const CheckState *standing = &state->check;
    int64_t steps = progress_of(standing, check_of(world, state)) * PROGRESS_STEPS / standing->need;
    world_restate(
        world, (Record){.kind = RECORD_CHECK,
                        .subject = standing->action,
                        .until = state->latest.until,
                        .check = {standing->need, standing->seats, standing->done, (int32_t)MIN(steps, PROGRESS_STEPS),
                                  standing->ring_count, (int32_t)standing->verdict}});
}

void check_open(World *world, EnemyState *state) {
    const Check *check = check_of(world, state);
    if (check->kind == CHECK_NONE) { return; }
    int seats = heads_of(world);
    int need = check->need[size_index(seats)];
    state->check = (CheckState){.action = state->latest.id,
                                .seats = seats,
                                .need = need,
                                .ring_count = check->kind == CHECK_SPREAD ? need : check->ring_count};
    tell_check(world, state);
}

/* Anyone's deed helps, even that of a player who is not counted. */
void check_note_deed(World *world, int seat, const Deed *deed) {
    Tick tick = world->seats[seat].cursor;
    EnemyState *state = find_living(world, deed->enemy, tick);
    if (!state || !state->check.action || state->check.verdict != VERDICT_OPEN) { return; }
    CheckState *standing = &state->check;
    const Check *check = check_of(world, state);
    if (tick < state->latest.from + check->first || tick > state->latest.from + check->last) { return; }
    if (deed->kind == DEED_STAND) {
        standing->in_ring[deed->index]++;
    } else if (deed->kind == DEED_PARRY || deed->kind == DEED_DEFLECT) {
        if (deed->record != standing->action || (check->kind != CHECK_PARRY && check->kind != CHECK_PARRY_EACH)) {
            return;
        }
        standing->parried |= UINT64_C(1) << hit_index(deed->hit);
    } else {
        if (check->kind != CHECK_DAMAGE || (check->part != NO_PART && deed->index != check->part + 1)) { return; }
        standing->damage += deed->amount;
    }
    standing->done |= 1 << seat;
}

/* Whoever falls to the very blow that was to be parried has had their chance, and still counts. */
static void lower_need(World *world, EnemyState *state, const Check *check) {
    CheckState *standing = &state->check;
    bool is_of_parries = check->kind == CHECK_PARRY || check->kind == CHECK_PARRY_EACH;
    Tick chance = state->latest.from +
                  (is_of_parries ? MAX(check->first, world_action(world, &state->latest)->wind_up) : check->last + 1);
    for (int index = 0, heads = heads_of(world); index < PLAYERS_MAX; index++) {
        const Seat *seat = &world->seats[index];
        bool is_held_elsewhere = seat->state.held_by && seat->state.held_by != standing->action;
        bool is_out = (!(heads >> index & 1) || is_held_elsewhere) && seat->cursor < chance;
        if (is_out || !seat->taken || seat->absent) { standing->seats &= ~(1 << index); }
    }
    standing->need = MIN(standing->need, check->need[size_index(standing->seats)]);
}

static bool line_crosses_enemy(const World *world, const EnemyState *state) {
    Vec from, to;
    if (!marks_line(world, state, &from, &to)) { return false; }
    EnemyPose pose = {.enemy = state->enemy,
                      .normal = vec(0, (float)record_up(&state->latest)),
                      .position = record_position(world->content, &state->latest, (float)check_of(world, state)->last)};
    return line_lies_across(world->content, from, to, enemy_body(&pose));
}

static CheckVerdict judge(const World *world, const EnemyState *state, const Check *check) {
    const CheckState *standing = &state->check;
    bool is_complete = every_cursor_has_reached(world, state->latest.from + check->last);
    bool is_met = progress_of(standing, check) >= standing->need;
    if (check->kind == CHECK_BALANCE) {
        is_met = is_met && is_complete && abs(standing->in_ring[0] - standing->in_ring[1]) <= 1;
    }
    if (check->kind == CHECK_BEAM) { is_met = is_complete && line_crosses_enemy(world, state); }
    return is_met ? VERDICT_WON : is_complete ? VERDICT_LOST : VERDICT_OPEN;
}

static void give_verdict(World *world, EnemyState *state, CheckVerdict verdict) {
    CheckState *standing = &state->check;
    bool won = verdict == VERDICT_WON;
    int seats = standing->done ? standing->done : standing->seats;
    standing->verdict = verdict;
    tell_feat(world, won ? FEAT_CHECK_WON : FEAT_CHECK_LOST, state->life, seats, enemy_feet(world, state), 0);
    if (world->run.state != RUN_FIGHTING) { return; }
    world->run.result.checks_tried++;
    world->run.result.checks_won += won;
    if (won && world->run.team.countdown_ends) { rally_party(world); }
    if (won) { earn_feat(world, seats); }
}

static bool is_open(const EnemyState *state) { return state->check.action && state->check.verdict == VERDICT_OPEN; }

void check_note_stun(World *world, EnemyState *state) {
    if (is_open(state) && (state->check.parried || state->check.damage)) { give_verdict(world, state, VERDICT_WON); }
}

void check_note_break(World *world, EnemyState *state, int part) {
    if (is_open(state) && check_of(world, state)->part == part) { give_verdict(world, state, VERDICT_WON); }
}

static void conclude(World *world, EnemyState *state, const Check *check) {
    bool won = state->check.verdict == VERDICT_WON;
    bool is_broken = check->part != NO_PART && part_is_broken(state, check->part);
    if (state->free_at > world_present(world)) { enemy_interrupt(world, state); }
    state->check = (CheckState){0};
    state->next_action = won ? check->success : check->failure;
    if (won && is_broken && state->enemy->parts[check->part].broken != NO_ACTION) {
        state->next_action = state->enemy->parts[check->part].broken;
    }
    if (won && check->posture > 0) { fill_posture(world, state, check->posture); }
    if (won && check->damage > 0) { wound_enemy(world, state, check->damage, world->tick); }
}

void check_follow(World *world, EnemyState *state) {
    if (!state->check.action) { return; }
    const Check *check = check_of(world, state);
    bool is_over = state->free_at <= world_present(world);
    if (is_open(state)) {
        lower_need(world, state, check);
        CheckVerdict verdict = judge(world, state, check);
        if (verdict != VERDICT_OPEN || is_over) {
            give_verdict(world, state, verdict == VERDICT_WON ? VERDICT_WON : VERDICT_LOST);
        }
        if (!is_over) { tell_check(world, state); }
    }
    /* Nobody should stay held, or go on striking, for a check that is won. */
    bool ends_at_once = check->kind == CHECK_DAMAGE || world_action(world, &state->latest)->hold.until > 0;
    if (is_over || (ends_at_once && state->check.verdict == VERDICT_WON)) { conclude(world, state, check); }
}
