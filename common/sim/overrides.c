/* What a test may do to a fight, so that it can begin at the moment that it is about. */
#include "sim/world_parts.h"

static EnemyState *find_awake(World *world, int enemy) {
    FOR_EACH_ENEMY(state, world) {
        if (state->awake && state->enemy - world->content->enemies == enemy) { return state; }
    }
    return NULL;
}

static void set_health(World *world, EnemyState *state, double share) {
    int phase = state->phase;
    while (phase + 1 < state->enemy->phase_count && share <= (double)state->enemy->phases[phase + 1].health) {
        phase++;
    }
    if (phase != state->phase) { enemy_skip_to_phase(world, state, phase); }
    wound_enemy(world, state, state->health - share * state->enemy->health, world->tick);
}

static bool override_enemy(World *world, WorldInput input) {
    const Content *content = world->content;
    bool forces = input.kind == INPUT_FORCE_ACTION;
    if (forces && (input.index < 0 || input.index >= content->action_count)) { return false; }
    EnemyState *state = find_awake(world, forces ? content->actions[input.index].enemy : input.index);
    if (!state || !(input.share >= 0 && input.share <= 1)) { return false; }
    switch (input.kind) {
    case INPUT_SET_HEALTH: set_health(world, owner_of(world, state), (double)input.share); return true;
    case INPUT_SET_POSTURE:
        state = owner_of(world, state);
        state->posture = 0;
        fill_posture(world, state, (double)input.share * state->enemy->posture);
        return true;
    case INPUT_SET_PHASE:
        if (input.value < 0 || input.value >= state->enemy->phase_count) { return false; }
        enemy_skip_to_phase(world, state, input.value);
        return true;
    case INPUT_FORCE_ACTION:
        enemy_interrupt(world, state);
        state->next_action = input.index;
        return true;
    default: return false;
    }
}

static bool place_player(World *world, WorldInput input) {
    const Level *level = &world->content->level;
    if (!boxes_overlap(level->bounds, (Box){.centre = input.at})) { return false; }
    /* A body that only touches a floor, a ceiling or a wall may be inside it by a rounding error. */
    static const Point NUDGES[] = {{0, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    for (const Point *nudge = NUDGES; nudge < NUDGES + COUNT_OF(NUDGES); nudge++) {
        Vec at = vec_add(vec_of(point_of(input.at)), vec_of(*nudge));
        if (terrain_blocks_body(level->terrain, at)) { continue; }
        order_teleport(world, input.seat, at);
        return true;
    }
    return false;
}

bool world_override(World *world, WorldInput input) {
    if (world->run.state != RUN_FIGHTING || !world_has_room(world)) { return false; }
    bool taken = input.kind == INPUT_PLACE ? place_player(world, input) : override_enemy(world, input);
    world->run.result.credit.aided |= taken;
    return taken;
}
