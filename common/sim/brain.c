/* What a free enemy chooses to do. */
#include "sim/world_parts.h"

#include <string.h>

_Static_assert(LEVEL_ENEMIES_MAX + WAVE_ENEMIES_MAX <= ENEMIES_MAX, "a later wave always finds slots");

static void start(World *world, EnemyState *state, int index, bool chained) {
    const Action *action = &world->content->actions[index];
    retarget(world, state, action);
    enemy_start_action(world, state, index, action->travel, chained);
}

void enemy_enter_phase(World *world, EnemyState *state, int phase) {
    enemy_interrupt(world, state);
    state->awake = true;
    state->phase = phase;
    state->phase_began = state->attack_ended = world_present(world);
    state->posture = 0;
    state->form = 0;
    state->target = NO_SEAT;
    memset(state->offered_at, 0, sizeof state->offered_at);
    int opening = state->enemy->phases[phase].opening;
    if (opening >= 0) { start(world, state, opening, false); }
}

void enemy_skip_to_phase(World *world, EnemyState *state, int phase) {
    const Enemy *enemy = state->enemy;
    if (state->awake && enemy->boss) { clear_field(world, state); }
    restore_setting(world, true);
    for (const Phase *earlier = enemy->phases; earlier < enemy->phases + phase; earlier++) {
        if (earlier->opening != NO_ACTION) {
            make_changes_at_once(world, world->content->actions[earlier->opening].changes);
        }
        make_changes_at_once(world, earlier->changes);
    }
    state->health = (double)enemy->phases[phase].health * enemy->health;
    enemy_enter_phase(world, state, phase);
}

static void wake(World *world, EnemyState *state) {
    int phase = state->enemy->boss ? MIN(world->run.result.first_phase, state->enemy->phase_count - 1) : 0;
    if (phase > 0) {
        enemy_skip_to_phase(world, state, phase);
    } else {
        enemy_enter_phase(world, state, 0);
    }
}

void enemy_remove(World *world, EnemyState *state) {
    world_end_record(world, state->life);
    world_end_records_of(world, RECORD_PARTS, state->life);
    world_end_records_of(world, RECORD_OPENING, state->life);
    world_end_records_of(world, RECORD_CHECK, state->latest.id);
    world_end_records_of(world, RECORD_MARK, state->latest.id);
    state->life = 0;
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
    int variant = draw_variant(world, enemy, summoner);
    int32_t toughness = enemy->boss ? 0 : strength_of(world, variant).toughness;
    Record life = world_add_record(world, (Record){.kind = RECORD_ENEMY,
                                                   .from = world_present(world),
                                                   .until = TICK_NEVER,
                                                   .enemy = {.index = placement->enemy,
                                                             .facing = placement->facing,
                                                             .origin = point_of(placement->position),
                                                             .target_seat = NO_SEAT,
                                                             .toughness = toughness,
                                                             .variant = variant}});
    EnemyState *state = &world->enemies[slot];
    *state = (EnemyState){.life = life.id,
                          .summoner = summoner,
                          .enemy = enemy,
                          .variant = (uint8_t)variant,
                          .toughness = (int16_t)toughness,
                          .home = placement->position,
                          .arena = placement->arena,
                          .latest = life,
                          .health = enemy->health,
                          .next_action = NO_ACTION,
                          .target = NO_SEAT};
    if (placement->arena == NO_ARENA || arena_is_shut(world, placement->arena)) { wake(world, state); }
}

static int count_minions(World *world, const EnemyState *summoner, int kind) {
    int count = 0;
    FOR_EACH_ENEMY(state, world) {
        count +=
            state->summoner == summoner->life && (kind == NO_ENEMY || state->enemy == &world->content->enemies[kind]);
    }
    return count;
}

/* What a choice's conditions are held against. */
typedef struct {
    float distance, height, altitude, calm;
    float heads, apart, behind;
} Situation;

static Situation situation_of(const World *world, const EnemyState *state) {
    Vec gap =
        vec_sub(enemy_feet(world, state), player_feet(&world->seats[state->target].state, &world->content->player));
    Situation situation = {.distance = fabsf(gap.x),
                           .height = gap.y,
                           .altitude = enemy_altitude(world, state),
                           .calm = (float)MIN(world_present(world) - state->attack_ended, 36000)};
    float target_x = world->seats[state->target].state.position.x;
    Span across = {target_x, target_x};
    for (int seat = 0, heads = heads_of(world); seat < PLAYERS_MAX; seat++) {
        if (!(heads >> seat & 1)) { continue; }
        float x = world->seats[seat].state.position.x;
        across = (Span){MIN(across.low, x), MAX(across.high, x)};
        situation.heads++;
        situation.behind += (x - target_x - gap.x) * gap.x > 0 ? 1.0F : 0.0F;
    }
    situation.heads = MAX(situation.heads, 1);
    situation.apart = across.high - across.low;
    return situation;
}

static bool can_be_done(const World *world, const Choice *choice) {
    for (int step = 0; step < choice->action_count; step++) {
        const Action *action = &world->content->actions[choice->actions[step]];
        if (action->flip > 0 && world->gravity_settles > world_present(world)) { return false; }
        if (step == 0 && felling_shot(action) && !has_mover_to_spare(world)) { return false; }
    }
    return true;
}

static bool suits_party(World *world, const EnemyState *state, const Choice *choice, Situation situation) {
    Difficulty difficulty = world->terms.brutal_moves ? DIFFICULTY_BRUTAL : world->difficulty;
    return choice->difficulties >> difficulty & 1 && span_holds(choice->heads, situation.heads) &&
           span_holds(choice->apart, situation.apart) && span_holds(choice->behind, situation.behind) &&
           (choice->whole == NO_PART || !part_is_broken(state, choice->whole)) &&
           (choice->broken == NO_PART || part_is_broken(state, choice->broken)) &&
           (choice->minion == NO_ENEMY ||
            span_holds(choice->minions, (float)count_minions(world, state, choice->minion)));
}

static bool is_offered(World *world, const EnemyState *state, const Choice *choice, Situation situation) {
    return situation.distance >= choice->nearest && situation.distance <= choice->farthest &&
           span_holds(choice->height, situation.height) && span_holds(choice->altitude, situation.altitude) &&
           span_holds(choice->calm, situation.calm) && span_holds(choice->party, (float)party_size(world)) &&
           (choice->form == ANY_FORM || choice->form == state->form) &&
           (choice->minions_below == 0 || count_minions(world, state, NO_ENEMY) < choice->minions_below) &&
           suits_party(world, state, choice, situation) && can_be_done(world, choice);
}

static const Choice *draw_choice(World *world, EnemyState *state, Situation situation) {
    const Phase *phase = &state->enemy->phases[state->phase];
    const Choice *drawn = NULL;
    uint32_t total = 0;
    for (const Choice *choice = phase->choices; choice < phase->choices + phase->choice_count; choice++) {
        if (state->offered_at[choice - phase->choices] > world_present(world) ||
            (drawn && choice->priority < drawn->priority) || !is_offered(world, state, choice, situation)) {
            continue;
        }
        total = (drawn && choice->priority > drawn->priority ? 0 : total) + (uint32_t)choice->weight;
        if (random_below(&world->random, total) < (uint32_t)choice->weight) { drawn = choice; }
    }
    float share = rest_share_of(world, state);
    if (drawn) {
        state->offered_at[drawn - phase->choices] = world_present(world) + (int)((float)drawn->cooldown * share);
    }
    return drawn;
}

/* Returns whether the choice began with its approach. */
static bool choose(World *world, EnemyState *state) {
    Situation situation = situation_of(world, state);
    const Choice *choice = state->choice = draw_choice(world, state, situation);
    state->chain_step = 0;
    if (!choice || choice->approach < 0 || span_holds(choice->reach, situation.distance)) { return false; }
    Travel travel = world->content->actions[choice->approach].travel;
    travel.kind = TRAVEL_TO_RANGE;
    travel.gap = choice->ideal;
    enemy_start_action(world, state, choice->approach, travel, true);
    return true;
}

static void rest(World *world, EnemyState *state) {
    int action = state->enemy->phases[state->phase].rest;
    /* A lesser enemy with nobody in sight needs no new records to keep still. */
    bool has_rested = state->latest.kind == RECORD_ACTION && state->latest.enemy.index == action;
    if (state->enemy->boss || state->target != NO_SEAT || !has_rested) { start(world, state, action, false); }
}

static void act(World *world, EnemyState *state) {
    bool in_chain = state->choice && state->chain_step < state->choice->action_count;
    if (!in_chain || !can_be_targeted(world, state->target)) {
        state->target = choose_target(world, state, enemy_feet(world, state), state->enemy->hunts);
    }
    if (state->next_action != NO_ACTION) {
        int next = state->next_action;
        state->next_action = NO_ACTION;
        start(world, state, next, in_chain);
        return;
    }
    if (state->latest.kind == RECORD_STUN && state->enemy->form_count > 0) {
        state->form = (state->form + 1) % state->enemy->form_count;
        start(world, state, state->enemy->forms[state->form].opening, false);
        return;
    }
    if (state->target == NO_SEAT) {
        state->choice = NULL;
    } else if (!in_chain && choose(world, state)) {
        return;
    }
    if (!state->choice) {
        rest(world, state);
        return;
    }
    int action = state->choice->actions[state->chain_step++];
    start(world, state, action, state->chain_step < state->choice->action_count);
}

void enemy_think(World *world, EnemyState *state) {
    if (!state->awake && arena_is_shut(world, state->arena)) { wake(world, state); }
    if (!state->awake) { return; }
    if (state->free_at <= world_present(world) && world_has_room(world)) { act(world, state); }
    announce_changes(world, state->enemy->phases[state->phase].changes, state->phase_began);
    if (state->free_at <= world_present(world) || state->latest.kind != RECORD_ACTION) { return; }
    announce_changes(world, world_action(world, &state->latest)->changes, state->latest.from);
    start_remotes(world, state);
    enemy_call_minions(world, state);
}
