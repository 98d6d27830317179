#include "content/seating.h"

enum { STEPS_PER_UNIT = 8 };
static const int SEAT_STEPS[PLAYERS_MAX] = {0, -12, 12, -24};

static Vec on_grid(Vec at) { return vec(roundf(at.x * 256) / 256, ceilf(at.y * 256) / 256); }

/* On a slope, a body's corner touches before its middle does, so it may need lifting by half its width. */
static bool lift_clear(const Terrain *terrain, Vec foot, Vec body_size, SweepResult *out) {
    for (int step = 0; (float)step <= (body_size.x / 2 + 0.25F) * 32; step++) {
        float lift = (float)step / 32;
        Vec at = on_grid(vec(foot.x, foot.y + lift + TERRAIN_SKIN));
        if (terrain_blocks_body(terrain, at)) { continue; }
        *out = terrain_sweep(terrain, &(Sweep){.from = at, .by = {0, -lift}, .up = 1, .keeps_ground = true});
        return !terrain_blocks_body(terrain, on_grid(out->position));
    }
    return false;
}

static Vec walk_aside(const Terrain *terrain, SweepResult start, int steps) {
    Sweep sweep = {.from = on_grid(start.position),
                   .by = {(steps < 0 ? -1.0F : 1.0F) / STEPS_PER_UNIT, 0},
                   .up = 1,
                   .keeps_ground = true};
    for (int step = 0; step < MAX(steps, -steps); step++) {
        SweepResult next = terrain_sweep(terrain, &sweep);
        Vec at = on_grid(next.position);
        if ((start.grounded && !next.grounded) || terrain_blocks_body(terrain, at)) { break; }
        sweep.from = at;
    }
    return sweep.from;
}

bool seat_players(const Terrain *terrain, Vec foot, Vec body_size, Vec seats[PLAYERS_MAX]) {
    SweepResult start;
    if (!lift_clear(terrain, foot, body_size, &start)) { return false; }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { seats[seat] = walk_aside(terrain, start, SEAT_STEPS[seat]); }
    return true;
}
