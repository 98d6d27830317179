#include "sim/stragglers.h"

#include "sim/world_parts.h"

static const float FOOTING_REACH = 8; /* A guide who is further from safe ground is falling, or on a platform. */

static float distance_to_exit(const Level *level, Vec at) {
    for (const Zone *zone = level->zones; zone < level->zones + level->zone_count; zone++) {
        if (zone->kind == ZONE_EXIT) { return vec_length(vec_sub(zone->box.centre, at)); }
    }
    return vec_length(vec_sub(level->arena_count ? level->arenas[level->arena_count - 1].box.centre : at, at));
}

float way_left_from(const Level *level, Vec at) {
    if (level->waypoint_count < 2) { return distance_to_exit(level, at); }
    float nearest = INFINITY, left = 0, beyond = 0;
    for (int leg = level->waypoint_count - 1; leg > 0; leg--) {
        Vec end = level->waypoints[leg], back = vec_sub(level->waypoints[leg - 1], end);
        float length = MAX(vec_length(back), 1e-3F);
        float along = CLAMP(vec_dot(vec_sub(at, end), back) / length, 0, length);
        float off = vec_length(vec_sub(at, vec_add(end, vec_scale(back, along / length))));
        if (off < nearest) {
            nearest = off;
            left = beyond + along + off;
        }
        beyond += length;
    }
    return left;
}

static bool are_in_sight(Vec a, Vec b) {
    return fabsf(a.x - b.x) <= SHARED_SPAN_X && fabsf(a.y - b.y) <= SHARED_SPAN_Y;
}

/* Until every order is obeyed, a player's place says nothing of where they will be. */
static bool is_settled(const World *world, int index) {
    const Seat *seat = &world->seats[index];
    for (const Record *record = world->timeline.records; record < world->timeline.records + world->timeline.count;
         record++) {
        if (record_is_order(record) && record->subject == (uint32_t)index && record->from > seat->cursor) {
            return false;
        }
    }
    return true;
}

static bool is_on_field(const Seat *seat) { return seat->taken && !seat->absent && seat->state.move != MOVE_ABSENT; }

static int foremost_standing(const World *world, unsigned sharers) {
    int foremost = NO_SEAT;
    float least = INFINITY;
    for (int index = 0; index < PLAYERS_MAX; index++) {
        const Seat *seat = &world->seats[index];
        if (!(sharers >> index & 1) || !is_on_field(seat) || !seat_is_standing(seat)) { continue; }
        float left = way_left_from(&world->content->level, seat->state.position);
        if (left < least) {
            least = left;
            foremost = index;
        }
    }
    return foremost;
}

static bool sees_all(const World *world, Vec from, unsigned sharers) {
    for (int index = 0; index < PLAYERS_MAX; index++) {
        const Seat *seat = &world->seats[index];
        if (sharers >> index & 1 && is_on_field(seat) && !are_in_sight(from, seat->state.position)) { return false; }
    }
    return true;
}

int straggler_guide(const World *world, int seat_index, unsigned sharers) {
    const Seat *seat = &world->seats[seat_index];
    bool travels = world->run.state == RUN_FIGHTING && world->run.arena == NO_ARENA && !world->run.exited &&
                   !level_is_duel(&world->content->level);
    Vec at = seat->state.position;
    if (!travels || !is_on_field(seat) || sees_all(world, at, sharers) || !world_has_room(world)) { return NO_SEAT; }
    int guide = foremost_standing(world, sharers);
    if (guide == NO_SEAT) { return NO_SEAT; }
    const PlayerState *ahead = &world->seats[guide].state;
    bool has_footing = vec_length(vec_sub(ahead->position, ahead->safe_ground)) <= FOOTING_REACH;
    return has_footing && !are_in_sight(at, ahead->position) && is_settled(world, seat_index) &&
                   is_settled(world, guide)
               ? guide
               : NO_SEAT;
}

void world_bring_along(World *world, int seat_index, int guide) {
    order_teleport(world, seat_index, world->seats[guide].state.safe_ground);
}
