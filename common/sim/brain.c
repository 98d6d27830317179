/* What a free enemy chooses to do, and to whom. */
#include "sim/world_parts.h"

#include <string.h>

_Static_assert(LEVEL_ENEMIES_MAX + WAVE_ENEMIES_MAX <= ENEMIES_MAX, "a later wave always finds slots");

static const float LESSER_SIGHT = 28; /* Outside an arena. Wider than a screen. */

static void start(World *world, EnemyState *foe, int action, bool chained) {
    enemy_start_action(world, foe, action, world->content->actions[action].travel, chained);
}

void enemy_enter_phase(World *world, EnemyState *foe, int phase) {
    enemy_interrupt(world, foe);
    foe->awake = true;
    foe->phase = phase;
    foe->phase_began = foe->attack_ended = world_present(world);
    foe->posture = 0;
    foe->form = 0;
    foe->target = NO_SEAT;
    memset(foe->offered_at, 0, sizeof foe->offered_at);
    int opening = foe->enemy->phases[phase].opening;
    if (opening >= 0) { start(world, foe, opening, false); }
}

/* The level's own enemies must all appear, or it could not be won; so minions make way for them. */
static bool has_room_for_minion(const World *world, int arena, int slot) {
    bool outlasts_waves = arena == NO_ARENA && world->content->level.arena_count > 0;
    return world_has_room(world) && (!outlasts_waves || slot < ENEMIES_MAX - WAVE_ENEMIES_MAX);
}

void enemy_spawn(World *world, const Placement *placement, RecordId summoner) {
    int slot = 0;
    while (slot < world->enemy_count && world->enemies[slot].life) { slot++; }
    if (slot == ENEMIES_MAX || (summoner && !has_room_for_minion(world, placement->arena, slot))) { return; }
    world->enemy_count = MAX(world->enemy_count, slot + 1);
    const Enemy *enemy = &world->content->enemies[placement->enemy];
    Record life = world_add_record(world, (Record){.kind = RECORD_ENEMY,
                                                   .from = world_present(world),
                                                   .until = TICK_NEVER,
                                                   .enemy = {.index = placement->enemy,
                                                             .facing = placement->facing,
                                                             .origin = point_of(placement->position),
                                                             .target_seat = NO_SEAT}});
    EnemyState *foe = &world->enemies[slot];
    *foe = (EnemyState){.life = life.id,
                        .summoner = summoner,
                        .enemy = enemy,
                        .home = placement->position,
                        .arena = placement->arena,
                        .latest = life,
                        .health = enemy->health,
                        .target = NO_SEAT};
    if (placement->arena == NO_ARENA || arena_is_shut(world, placement->arena)) { enemy_enter_phase(world, foe, 0); }
}

static bool can_be_targeted(const World *world, int seat) {
    return seat != NO_SEAT && world->seats[seat].taken && !world->seats[seat].absent &&
           player_is_standing(&world->seats[seat].state);
}

/* A boss goes for whoever it has left alone the longest; a lesser enemy for the nearest. */
static int choose_target(const World *world, const EnemyState *foe, Vec from) {
    int best = NO_SEAT;
    double best_rank = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!can_be_targeted(world, seat)) { continue; }
        float distance = vec_length(vec_sub(world->seats[seat].state.position, from));
        if (!foe->enemy->boss && foe->arena == NO_ARENA && !foe->summoner && distance > LESSER_SIGHT) { continue; }
        double rank =
            foe->enemy->boss ? (double)foe->attacked[seat] + (double)distance / LEVEL_EXTENT_MAX : (double)distance;
        if (best == NO_SEAT || rank < best_rank) {
            best = seat;
            best_rank = rank;
        }
    }
    return best;
}

static int count_minions(World *world, const EnemyState *summoner) {
    int count = 0;
    FOR_EACH_ENEMY(foe, world) { count += foe->summoner == summoner->life; }
    return count;
}

/* What a choice's conditions are held against. */
typedef struct {
    float distance, height, altitude, calm;
} Situation;

static Situation size_up(const World *world, const EnemyState *foe) {
    Vec gap = vec_sub(enemy_feet(world, foe), player_feet(&world->seats[foe->target].state, &world->content->player));
    return (Situation){fabsf(gap.x), gap.y, enemy_altitude(world, foe),
                       (float)MIN(world_present(world) - foe->attack_ended, 36000)};
}

static bool can_be_done(const World *world, const Choice *choice) {
    for (int step = 0; step < choice->action_count; step++) {
        const Action *action = &world->content->actions[choice->actions[step]];
        if (action->flip > 0 && world->gravity_settles > world_present(world)) { return false; }
        if (step == 0 && felling_shot(action) && !has_mover_to_spare(world)) { return false; }
    }
    return true;
}

static bool is_offered(World *world, const EnemyState *foe, const Choice *choice, Situation situation) {
    return situation.distance >= choice->nearest && situation.distance <= choice->farthest &&
           span_holds(choice->height, situation.height) && span_holds(choice->altitude, situation.altitude) &&
           span_holds(choice->calm, situation.calm) && span_holds(choice->party, (float)party_size(world)) &&
           (choice->form == ANY_FORM || choice->form == foe->form) &&
           (choice->minions_below == 0 || count_minions(world, foe) < choice->minions_below) &&
           can_be_done(world, choice);
}

static const Choice *draw_choice(World *world, EnemyState *foe, Situation situation) {
    const Phase *phase = &foe->enemy->phases[foe->phase];
    const Choice *drawn = NULL;
    uint32_t total = 0;
    for (const Choice *choice = phase->choices; choice < phase->choices + phase->choice_count; choice++) {
        if (foe->offered_at[choice - phase->choices] > world_present(world) ||
            (drawn && choice->priority < drawn->priority) || !is_offered(world, foe, choice, situation)) {
            continue;
        }
        total = (drawn && choice->priority > drawn->priority ? 0 : total) + (uint32_t)choice->weight;
        if (random_below(&world->random, total) < (uint32_t)choice->weight) { drawn = choice; }
    }
    if (drawn) { foe->offered_at[drawn - phase->choices] = world_present(world) + drawn->cooldown; }
    return drawn;
}

/* Returns whether the choice began with its approach. */
static bool choose(World *world, EnemyState *foe) {
    Situation situation = size_up(world, foe);
    const Choice *choice = foe->choice = draw_choice(world, foe, situation);
    foe->chain_step = 0;
    if (!choice || choice->approach < 0 || span_holds(choice->reach, situation.distance)) { return false; }
    Travel travel = world->content->actions[choice->approach].travel;
    travel.kind = TRAVEL_TO_RANGE;
    travel.gap = choice->ideal;
    enemy_start_action(world, foe, choice->approach, travel, true);
    return true;
}

static void rest(World *world, EnemyState *foe) {
    int action = foe->enemy->phases[foe->phase].rest;
    /* A lesser enemy with nobody in sight needs no new records to keep still. */
    bool has_rested = foe->latest.kind == RECORD_ACTION && foe->latest.enemy.index == action;
    if (foe->enemy->boss || foe->target != NO_SEAT || !has_rested) { start(world, foe, action, false); }
}

static void act(World *world, EnemyState *foe) {
    bool in_chain = foe->choice && foe->chain_step < foe->choice->action_count;
    if (!in_chain || !can_be_targeted(world, foe->target)) {
        foe->target = choose_target(world, foe, enemy_feet(world, foe));
    }
    if (foe->latest.kind == RECORD_STUN && foe->enemy->form_count > 0) {
        foe->form = (foe->form + 1) % foe->enemy->form_count;
        start(world, foe, foe->enemy->forms[foe->form].opening, false);
        return;
    }
    if (foe->target == NO_SEAT) {
        foe->choice = NULL;
    } else if (!in_chain && choose(world, foe)) {
        return;
    }
    if (!foe->choice) {
        rest(world, foe);
        return;
    }
    int action = foe->choice->actions[foe->chain_step++];
    start(world, foe, action, foe->chain_step < foe->choice->action_count);
}

void enemy_think(World *world, EnemyState *foe) {
    if (!foe->awake && arena_is_shut(world, foe->arena)) { enemy_enter_phase(world, foe, 0); }
    if (!foe->awake) { return; }
    if (foe->free_at <= world_present(world) && world_has_room(world)) { act(world, foe); }
    if (foe->free_at > world_present(world)) { enemy_call_minions(world, foe); }
}
