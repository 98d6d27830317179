/* What several players do to an enemy together: unisons, openings, team finishers and broken parts. */
#include "sim/world_parts.h"

static Vec middle_of(const World *world, const EnemyState *state) {
    Vec feet = record_position(world->content, &state->latest,
                               (float)MIN(world_present(world) - state->latest.from, ACTION_REACH_MAX));
    return vec(feet.x, feet.y + state->enemy->size.y / 2 * (float)record_up(&state->latest));
}

int note_parry(World *world, int seat, HitId hit) {
    Team *team = &world->run.team;
    ParriedHit *parried = team->parried;
    while (parried < team->parried + PARRIES_KEPT && parried->hit != hit) { parried++; }
    if (parried == team->parried + PARRIES_KEPT) {
        parried = &team->parried[team->next_parried];
        team->next_parried = (team->next_parried + 1) % PARRIES_KEPT;
        *parried = (ParriedHit){.hit = hit};
    }
    int before = parried->seats & ~(1 << seat);
    parried->seats |= 1 << seat;
    return before;
}

/* The second parry to come in earns the first's share too, so that their order makes no difference. */
void apply_unison(World *world, EnemyState *state, int seats, const Deed *deed, bool fills) {
    float share = team_rules(world)->unison_posture;
    if (share == 0) { return; }
    bool is_pair = seat_count(seats) == 2;
    tell_feat(world, FEAT_UNISON, state->life, seats, deed->at, seat_count(seats));
    if (is_pair) { earn_feat(world, seats); }
    if (fills) { fill_posture(world, state, scaled(world, state, (double)share * deed->amount * (is_pair ? 2 : 1))); }
}

void open_far_side(World *world, const EnemyState *state, int seat, int parriers) {
    int ticks = team_rules(world)->opening_ticks;
    if (ticks == 0 || !(heads_of(world) & ~(1 << seat)) || !world_has_room(world) ||
        (state->enemy->posture == 0 && !state->enemy->bound)) {
        return;
    }
    Tick present = world_present(world);
    int side = world->seats[seat].state.position.x < middle_of(world, state).x ? 1 : -1;
    const Record *open = timeline_holding(&world->timeline, RECORD_OPENING, state->life, present);
    bool is_same_side = open && open->opening.side == side;
    if (is_same_side && parriers) { return; }
    if (is_same_side) { world_end_record(world, open->id); }
    world_add_record(world, (Record){.kind = RECORD_OPENING,
                                     .subject = state->life,
                                     .from = present,
                                     .until = present + ticks,
                                     .opening = {side, 1 << seat}});
}

/* Waits for whoever could still join the earliest finisher, so that the party sees one blow. */
void land_team_finisher(World *world, EnemyState *state) {
    if (!state->finishing) { return; }
    Tick earliest = TICK_NEVER;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (state->finishing >> seat & 1) { earliest = MIN(earliest, state->finishers[seat]); }
    }
    Tick closes = earliest + world->content->player.finisher.team_ticks;
    Tick last = earliest;
    int seats = 0;
    for (int seat = 0, heads = heads_of(world); seat < PLAYERS_MAX; seat++) {
        if (state->finishing >> seat & 1 && state->finishers[seat] <= closes) {
            seats |= 1 << seat;
            last = MAX(last, state->finishers[seat]);
        } else if (heads >> seat & 1 && state->finishers[seat] == TICK_NEVER && world->seats[seat].cursor < closes) {
            return;
        }
    }
    state->finishing &= ~seats;
    const EnemyState *owner = owner_of(world, state);
    double damage = (double)team_rules(world)->finisher_share[size_index(seats)] * owner->enemy->health;
    if (damage == 0 || !owner->enemy->boss || last < owner->phase_began) { return; }
    tell_feat(world, FEAT_TEAM_FINISHER, state->life, seats, middle_of(world, state),
              (int)(damage / scaled(world, state, 1)));
    earn_feat(world, seats);
    fire_team_perks(world, TRIGGER_TEAM_FINISHER, seats);
    wound_enemy(world, state, damage, last);
}

bool part_is_broken(const EnemyState *state, int part) {
    return state->enemy->parts[part].health > 0 && state->part_damage[part] >= state->enemy->parts[part].health;
}

static void tell_parts(World *world, const EnemyState *state) {
    Record record = {.kind = RECORD_PARTS, .subject = state->life, .until = TICK_NEVER, .parts = {{0}}};
    for (int part = 0; part < state->enemy->part_count; part++) {
        double share = state->part_damage[part] / MAX(state->enemy->parts[part].health, 1);
        record.parts.lost[part] = (int32_t)MIN(share * PROGRESS_STEPS, PROGRESS_STEPS - !part_is_broken(state, part));
    }
    world_restate(world, record);
}

void strike_part(World *world, EnemyState *state, int seat, const Deed *deed) {
    int index = deed->index - 1;
    const Part *part = &state->enemy->parts[index];
    if (part->health == 0 || part_is_broken(state, index)) { return; }
    state->part_damage[index] += scaled(world, state, deed->amount);
    tell_parts(world, state);
    if (!part_is_broken(state, index)) { return; }
    tell_feat(world, FEAT_PART_BROKEN, state->life, 1 << seat, deed->at, index);
    earn_feat(world, 1 << seat);
    check_note_break(world, state, index);
    if (part->broken != NO_ACTION && state->latest.kind != RECORD_STUN && state->check.verdict != VERDICT_WON) {
        enemy_interrupt(world, state);
        state->next_action = part->broken;
    }
    fill_posture(world, state, part->posture);
}

void mend_part(World *world, EnemyState *state, int part) {
    state->part_damage[part] = 0;
    tell_parts(world, state);
}
