#include "sim/world_parts.h"

#include <string.h>

static const float KNEE_HEIGHT = 0.5F;

static const Action *latest_action(const World *world, const Foe *foe) {
    return foe->latest.kind == RECORD_ACTION ? &world->content->actions[foe->latest.enemy.index] : NULL;
}

/* Where it stands at the present. A leap counts as landed, so that nothing starts from mid-air. */
static Point footing(const World *world, const Foe *foe) {
    const Record *latest = &foe->latest;
    const Action *action = latest_action(world, foe);
    if (!action) { return latest->enemy.origin; }
    Point at =
        point_of(action_position(action, latest, (float)MIN(world_present(world) - latest->from, action->ticks)));
    at.y = MIN(at.y, latest->enemy.origin.y + MAX(0, latest->enemy.climb));
    return at;
}

/* How much of a level `distance` a body of that size can go before a wall. */
static float clear_distance(const World *world, Vec from, float distance, Vec size) {
    float probe = distance + copysignf(size.x / 2, distance);
    from.y += KNEE_HEIGHT;
    float share = terrain_ray(world->content->level.terrain, from, vec(from.x + probe, from.y));
    return copysignf(MAX(0, fabsf(probe) * share - size.x / 2), distance);
}

static float travel_distance(const Foe *foe, Travel travel, Vec from, Vec aim, int facing) {
    switch (travel.kind) {
    case TRAVEL_FORWARD: return travel.distance * (float)facing;
    case TRAVEL_BACK: return -travel.distance * (float)facing;
    case TRAVEL_TO_TARGET: return CLAMP(fabsf(aim.x - from.x) - travel.gap, 0, travel.distance) * (float)facing;
    case TRAVEL_HOME: return CLAMP(foe->home.x - from.x, -travel.distance, travel.distance);
    case TRAVEL_NONE: break;
    }
    return 0;
}

static void start_action(World *world, Foe *foe, int index, bool chained) {
    const Action *action = &world->content->actions[index];
    Point origin = footing(world, foe);
    Vec from = vec_of(origin);
    int facing = foe->latest.enemy.facing;
    Vec aim = foe->target == NO_SEAT ? vec(from.x + (float)facing, from.y) : world->seats[foe->target].state.position;
    if (aim.x != from.x) { facing = aim.x < from.x ? -1 : 1; }
    float distance = travel_distance(foe, action->travel, from, aim, facing);
    distance = clear_distance(world, from, distance, foe->enemy->size);

    Tick present = world_present(world);
    foe->free_at = present + (chained ? action->chained_ticks : action->ticks);
    foe->latest = world_add_record(world, (Record){.kind = RECORD_ACTION,
                                                   .subject = foe->life,
                                                   .from = present,
                                                   .until = foe->free_at,
                                                   .enemy = {.index = index,
                                                             .facing = facing,
                                                             .origin = origin,
                                                             .travel = (int32_t)(distance * 256),
                                                             .aim = point_of(aim),
                                                             .target_seat = foe->target}});
    if (action->wind_up > 0 && foe->target != NO_SEAT) { foe->attacked[foe->target] = present; }
}

static Record standing_record(const World *world, RecordKind kind, const Enemy *enemy, Point at, int facing) {
    return (Record){.kind = kind,
                    .from = world_present(world),
                    .until = TICK_NEVER,
                    .enemy = {.index = (int32_t)(enemy - world->content->enemies),
                              .facing = facing,
                              .origin = at,
                              .target_seat = NO_SEAT}};
}

void foe_halt(World *world, Foe *foe, RecordKind kind, int ticks) {
    Record record = standing_record(world, kind, foe->enemy, footing(world, foe), foe->latest.enemy.facing);
    record.subject = foe->life;
    record.until = foe->free_at = record.from + ticks;
    if (foe->latest.kind != RECORD_ENEMY) { world_end_record(world, foe->latest.id); }
    foe->latest = world_add_record(world, record);
    foe->choice = NULL;
}

void foe_enter_phase(World *world, Foe *foe, int phase) {
    foe->phase = phase;
    foe->phase_began = foe->free_at = world_present(world);
    foe->posture = 0;
    foe->choice = NULL;
    foe->target = NO_SEAT;
    memset(foe->offered_at, 0, sizeof foe->offered_at);
    if (foe->latest.kind != RECORD_ENEMY) { world_end_record(world, foe->latest.id); }
    int opening = foe->enemy->phases[phase].opening;
    if (opening >= 0) { start_action(world, foe, opening, false); }
}

void foe_spawn(World *world, int enemy, Vec at, int facing, RecordId summoner) {
    int slot = 0;
    while (slot < world->foe_count && world->foes[slot].life) { slot++; }
    if (slot == ENEMIES_MAX || !world_has_room(world)) { return; }
    world->foe_count = MAX(world->foe_count, slot + 1);
    const Enemy *kind = &world->content->enemies[enemy];
    Record life = world_add_record(world, standing_record(world, RECORD_ENEMY, kind, point_of(at), facing));
    Foe *foe = &world->foes[slot];
    *foe =
        (Foe){.life = life.id, .summoner = summoner, .enemy = kind, .home = at, .latest = life, .health = kind->health};
    foe_enter_phase(world, foe, 0);
}

static bool can_be_targeted(const World *world, int seat) {
    return seat != NO_SEAT && world->seats[seat].taken && !world->seats[seat].absent &&
           player_is_standing(&world->seats[seat].state);
}

/* A boss goes for whoever it has left alone the longest; a lesser enemy for the nearest. */
static int choose_target(const World *world, const Foe *foe, Vec from) {
    int best = NO_SEAT;
    double best_rank = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!can_be_targeted(world, seat)) { continue; }
        double distance = (double)vec_length(vec_sub(world->seats[seat].state.position, from));
        double rank = foe->enemy->boss ? (double)foe->attacked[seat] + distance / LEVEL_EXTENT_MAX : distance;
        if (best == NO_SEAT || rank < best_rank) {
            best = seat;
            best_rank = rank;
        }
    }
    return best;
}

static int count_minions(World *world, const Foe *summoner) {
    int count = 0;
    FOR_EACH_FOE(foe, world) { count += foe->summoner == summoner->life; }
    return count;
}

static const Choice *draw_choice(World *world, Foe *foe, float distance) {
    const Phase *phase = &foe->enemy->phases[foe->phase];
    int drawn = -1;
    uint32_t total = 0;
    for (int index = 0; index < phase->choice_count; index++) {
        const Choice *choice = &phase->choices[index];
        if (foe->offered_at[index] > world_present(world) || distance < choice->nearest ||
            distance > choice->farthest ||
            (choice->minions_below > 0 && count_minions(world, foe) >= choice->minions_below)) {
            continue;
        }
        total += (uint32_t)choice->weight;
        if (random_below(&world->random, total) < (uint32_t)choice->weight) { drawn = index; }
    }
    if (drawn < 0) { return NULL; }
    foe->offered_at[drawn] = world_present(world) + phase->choices[drawn].cooldown;
    return &phase->choices[drawn];
}

static void call_minions(World *world, const Foe *foe) {
    const Action *action = latest_action(world, foe);
    for (int index = 0; action && index < action->summon_count; index++) {
        const Summon *summon = &action->summons[index];
        if (foe->latest.from + summon->tick != world_present(world)) { continue; }
        Vec from = vec_of(footing(world, foe));
        Vec offset = vec_facing(summon->offset, foe->latest.enemy.facing);
        offset.x = clear_distance(world, from, offset.x, world->content->enemies[summon->enemy].size);
        foe_spawn(world, summon->enemy, vec_add(from, offset), offset.x < 0 ? 1 : -1, foe->life);
    }
}

static void act(World *world, Foe *foe) {
    Vec from = vec_of(footing(world, foe));
    bool in_chain = foe->choice && foe->chain_step < foe->choice->action_count;
    if (!in_chain || !can_be_targeted(world, foe->target)) { foe->target = choose_target(world, foe, from); }
    if (foe->target == NO_SEAT) {
        foe->choice = NULL;
    } else if (!in_chain) {
        foe->choice = draw_choice(world, foe, fabsf(world->seats[foe->target].state.position.x - from.x));
        foe->chain_step = 0;
    }
    if (!foe->choice) {
        start_action(world, foe, foe->enemy->phases[foe->phase].rest, false);
        return;
    }
    int action = foe->choice->actions[foe->chain_step++];
    start_action(world, foe, action, foe->chain_step < foe->choice->action_count);
}

void foe_think(World *world, Foe *foe) {
    if (foe->free_at <= world_present(world) && world_has_room(world)) { act(world, foe); }
    if (foe->free_at > world_present(world)) { call_minions(world, foe); }
}
