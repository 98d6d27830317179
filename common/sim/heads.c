/* Who counts in team play, and the halves that they split into. */
#include "sim/world_parts.h"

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
