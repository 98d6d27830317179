/* Whom an enemy goes for. */
#include "sim/world_parts.h"

static const float LESSER_SIGHT = 28; /* Outside an arena. Wider than a screen. */

bool can_be_targeted(const World *world, int seat) {
    return seat != NO_SEAT && world->seats[seat].taken && !world->seats[seat].absent &&
           player_is_standing(&world->seats[seat].state) && !world->run.team.timed_out;
}

static int narrowed(int seats, int to) { return seats & to ? seats & to : seats; }

int targets_among(const World *world, Half half) {
    int seats = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { seats |= can_be_targeted(world, seat) << seat; }
    return narrowed(narrowed(seats, heads_of(world)), half_at(&world->timeline, half, world_present(world)));
}

/* The nearest of `seats` for a `sign` of 1, and the farthest for -1. */
static int seat_by_distance(const World *world, int seats, Vec from, float sign) {
    int best = NO_SEAT;
    float best_rank = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        float rank = sign * vec_length(vec_sub(world->seats[seat].state.position, from));
        if (seats >> seat & 1 && (best == NO_SEAT || rank < best_rank)) {
            best = seat;
            best_rank = rank;
        }
    }
    return best;
}

/* A boss goes for whoever it has left alone the longest; a lesser enemy for the nearest. */
int choose_target(const World *world, const EnemyState *state, Vec from, Half half) {
    int seats = targets_among(world, half);
    int best = NO_SEAT;
    double best_rank = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!(seats >> seat & 1)) { continue; }
        float distance = vec_length(vec_sub(world->seats[seat].state.position, from));
        if (!state->enemy->boss && state->arena == NO_ARENA && !state->summoner && distance > LESSER_SIGHT) {
            continue;
        }
        double rank =
            state->enemy->boss ? (double)state->attacked[seat] + (double)distance / LEVEL_EXTENT_MAX : (double)distance;
        if (best == NO_SEAT || rank < best_rank) {
            best = seat;
            best_rank = rank;
        }
    }
    return best;
}

void retarget(const World *world, EnemyState *state, const Action *action) {
    if (action->target == TARGET_NEAREST || action->target == TARGET_FARTHEST) {
        state->target = seat_by_distance(world, targets_among(world, state->enemy->hunts), enemy_feet(world, state),
                                         action->target == TARGET_NEAREST ? 1 : -1);
    } else if (action->target == TARGET_FIRST_HALF || action->target == TARGET_SECOND_HALF) {
        state->target = choose_target(world, state, enemy_feet(world, state),
                                      action->target == TARGET_FIRST_HALF ? HALF_FIRST : HALF_SECOND);
    }
}
