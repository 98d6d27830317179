/* Team feats, the revives that they earn, and the countdown when none is left. */
#include "sim/world_parts.h"

enum { FEAT_TICKS = VERDICT_TICKS };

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
