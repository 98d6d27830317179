/* Who counts in team play, and what they share: halves, feats, revives and the countdown. */
#include "sim/world_parts.h"

enum { FEAT_TICKS = VERDICT_TICKS };

int heads_of(const World *world) {
    int heads = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        heads |= (seat_is_standing(&world->seats[seat]) && !world->seats[seat].idle) << seat;
    }
    return heads;
}

/* Lying downed makes nobody idle, or waiting would earn a free revive. */
void note_command(World *world, int seat_index, Command command) {
    Seat *seat = &world->seats[seat_index];
    int limit = team_rules(world)->idle_ticks;
    seat->quiet_ticks = command ? 0 : MIN(seat->quiet_ticks + player_is_standing(&seat->state), limit);
    seat->idle = limit > 0 && seat->quiet_ticks == limit;
}

int half_of_heads(const World *world, Half half) {
    int heads = heads_of(world);
    int first = 0;
    for (int seat = 0, place = 0; seat < PLAYERS_MAX; seat++) {
        if (heads >> seat & 1 && place++ % 2 == 0) { first |= 1 << seat; }
    }
    return half == HALF_ANY ? heads : half == HALF_FIRST ? first : heads & ~first;
}

void follow_halves(World *world) {
    bool wanted = false;
    FOR_EACH_ENEMY(state, world) { wanted |= state->awake && state->enemy->phases[state->phase].has_halves; }
    wanted = wanted && seat_count(heads_of(world)) > 1;
    if (wanted) {
        world_restate(world, (Record){.kind = RECORD_HALVES,
                                      .until = TICK_NEVER,
                                      .halves = {half_of_heads(world, HALF_FIRST), half_of_heads(world, HALF_SECOND)}});
    } else if (world->run.team.has_halves) {
        world_end_records_of(world, RECORD_HALVES, 0);
    }
    world->run.team.has_halves = wanted;
}

void tell_feat(World *world, Feat feat, RecordId life, int seats, Vec at, int amount) {
    if (!world_has_room(world)) { return; }
    Tick present = world_present(world);
    world_add_record(world, (Record){.kind = RECORD_FEAT,
                                     .subject = life,
                                     .from = present,
                                     .until = present + FEAT_TICKS,
                                     .feat = {(int32_t)feat, seats, point_of(at), amount}});
}

static bool revives_are_limited(const World *world) { return team_rules(world)->countdown_ticks > 0; }

static void set_revives(World *world, int revives, int feats) {
    if (!revives_are_limited(world)) { return; }
    world->run.team.revives = revives;
    world->run.team.feats = feats;
    world_restate(world, (Record){.kind = RECORD_REVIVES, .until = TICK_NEVER, .revives = {revives, feats}});
}

void earn_feat(World *world, int seats) {
    const Team *team = &world->run.team;
    if (world->run.state != RUN_FIGHTING) { return; }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { world->run.result.tallies[seat].feats += seats >> seat & 1; }
    if (team->revives >= team_rules(world)->revives) { return; }
    bool earns = team->feats + 1 == team_rules(world)->feats_per_revive;
    set_revives(world, team->revives + earns, earns ? 0 : team->feats + 1);
    if (earns) {
        tell_feat(world, FEAT_REVIVE_EARNED, 0, seats,
                  world->seats[__builtin_ctz((unsigned)seats | 1U << (PLAYERS_MAX - 1))].state.position, 1);
    }
}

void refill_revives(World *world) { set_revives(world, team_rules(world)->revives, 0); }

void spend_revive(World *world, const Seat *seat) {
    if (!seat->idle) { set_revives(world, MAX(world->run.team.revives - 1, 0), world->run.team.feats); }
}

bool revive_is_barred(const World *world, const Seat *seat) {
    return revives_are_limited(world) && world->run.team.revives == 0 && !seat->idle &&
           world->run.state == RUN_FIGHTING;
}

void follow_countdown(World *world) {
    Team *team = &world->run.team;
    bool counts = false;
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        counts |= revive_is_barred(world, seat) && seat_is_downed(seat) && !seat->absent;
    }
    if (counts == (team->countdown_ends != 0)) { return; }
    team->countdown_ends = counts ? world_present(world) + team_rules(world)->countdown_ticks : 0;
    if (counts) {
        world_restate(world, (Record){.kind = RECORD_COUNTDOWN, .until = team->countdown_ends});
    } else {
        world_end_records_of(world, RECORD_COUNTDOWN, 0);
    }
}
