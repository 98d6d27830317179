#include "sim/invariants.h"

#include "sim/world_parts.h"

#include <float.h>
#include <string.h>

enum { STUCK_TICKS_MAX = 10 * TICKS_PER_SECOND };
static const float SPEED_MAX = 16;  /* Units a tick. */
static const float PIT_DEPTH = 8;   /* A body falls out of sight before it is brought back. */
static const float SKY_HEIGHT = 16; /* A level needs no ceiling. */
static const float ROUNDING = 1e-3F;

typedef struct {
    const char *name;
    float value, low, high;
} Range;

/* The first that is out of range or not a number, or NULL. */
static const Range *find_out_of_range(const Range *ranges, size_t count) {
    for (const Range *range = ranges; range < ranges + count; range++) {
        if (!(range->value >= range->low - ROUNDING && range->value <= range->high + ROUNDING)) { return range; }
    }
    return NULL;
}

static bool check_body(const Content *content, const PlayerState *player, Error *broken) {
    Vec low = vec_sub(content->level.bounds.centre, content->level.bounds.half);
    Vec high = vec_add(content->level.bounds.centre, content->level.bounds.half);
    const PlayerRules *rules = player_rules(content, player);
    const Range ranges[] = {
        {"x", player->position.x, low.x, high.x},
        {"y", player->position.y, low.y - PIT_DEPTH, high.y + SKY_HEIGHT},
        {"speed across", player->velocity.x, -SPEED_MAX, SPEED_MAX},
        {"speed upward", player->velocity.y, -SPEED_MAX, SPEED_MAX},
        {"health", (float)player->health, player->move == MOVE_DOWNED ? 0.0F : 1.0F,
         (float)(player_is_standing(player) * rules->health)},
        {"energy", (float)player->energy, 0, (float)rules->energy},
        {"move", (float)player->move, 0, MOVE_COUNT - 1},
        {"mover", (float)player->mover, 0, (float)content->level.mover_count},
    };
    const Range *stray = find_out_of_range(ranges, COUNT_OF(ranges));
    if (stray) {
        return error_set(broken, "player %d's %s is %g, outside %g to %g", player->seat + 1, stray->name,
                         (double)stray->value, (double)stray->low, (double)stray->high);
    }
    return !terrain_blocks_body(content->level.terrain, player->position) ||
           error_set(broken, "player %d is inside a wall at %g, %g", player->seat + 1, (double)player->position.x,
                     (double)player->position.y);
}

static bool resolve_once(Invariants *memory, int seat, HitId hit, Error *broken) {
    for (int index = 0; index < HITS_REMEMBERED; index++) {
        if (memory->resolved[seat][index] == hit) {
            return error_set(broken, "player %d met hit %d of record %u twice", seat + 1, hit_index(hit),
                             hit_record(hit));
        }
    }
    memory->resolved[seat][memory->next_resolved[seat]] = hit;
    memory->next_resolved[seat] = (memory->next_resolved[seat] + 1) % HITS_REMEMBERED;
    return true;
}

bool invariants_check_player(Invariants *memory, const World *world, int seat, const Deeds *deeds, Error *broken) {
    const Seat *seated = &world->seats[seat];
    /* A new life may meet what the last one met. */
    if (seated->cursor == seated->rises_at) { memset(memory->resolved[seat], 0, sizeof memory->resolved[seat]); }
    for (const Deed *deed = deeds->items; deed < deeds->items + deeds->count; deed++) {
        if (deed_is_outcome(deed) && deed->kind != DEED_DODGE && !resolve_once(memory, seat, deed->hit, broken)) {
            return false;
        }
    }
    return seated->state.move == MOVE_ABSENT || check_body(world->content, &seated->state, broken);
}

static bool check_enemy(const World *world, const EnemyState *state, Error *broken) {
    Box bounds = world->content->level.bounds;
    Vec at = vec_of(state->latest.enemy.origin);
    const Range ranges[] = {
        {"health", (float)state->health, 0, (float)state->enemy->health},
        {"posture", (float)state->posture, 0, FLT_MAX},
        {"x", at.x, bounds.centre.x - bounds.half.x, bounds.centre.x + bounds.half.x},
        {"y", at.y, box_bottom(bounds) - PIT_DEPTH, bounds.centre.y + bounds.half.y + SKY_HEIGHT},
    };
    const Range *stray = find_out_of_range(ranges, COUNT_OF(ranges));
    return !stray || error_set(broken, "%s's %s is %g, outside %g to %g", state->enemy->name.text, stray->name,
                               (double)stray->value, (double)stray->low, (double)stray->high);
}

/* Why the run cannot end as things stand, or NULL. Each of these is true for a moment in any run. */
static const char *why_stuck(const World *world, int enemies_awake, int enemies) {
    const Run *run = &world->run;
    bool anyone_stands = false, anyone_is_down = false;
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        anyone_stands |= seat_is_standing(seat);
        anyone_is_down |= seat_is_downed(seat);
    }
    if (run->state != RUN_FIGHTING) { return NULL; }
    if (run->slain || run->exited) { return "its goal is reached, but no victory comes"; }
    if (!anyone_stands) { return anyone_is_down ? "everyone is down, but no defeat comes" : NULL; }
    if (run->arena != NO_ARENA && enemies_awake == 0) { return "the gates are shut with nobody to fight"; }
    return level_is_duel(&world->content->level) && enemies == 0 ? "there is no exit and nobody to fight" : NULL;
}

bool invariants_check_world(Invariants *memory, const World *world, Error *broken) {
    int enemies = 0, enemies_awake = 0;
    for (const EnemyState *state = world->enemies; state < world->enemies + world->enemy_count; state++) {
        if (!state->life) { continue; }
        if (!check_enemy(world, state, broken)) { return false; }
        enemies++;
        enemies_awake += state->awake;
    }
    const char *why = why_stuck(world, enemies_awake, enemies);
    memory->stuck_ticks = why ? memory->stuck_ticks + 1 : 0;
    return !why || memory->stuck_ticks <= STUCK_TICKS_MAX || error_set(broken, "the run cannot end: %s", why);
}
