#include "sim/player_step.h"

#include <string.h>

PlayerState player_create(int seat) { return (PlayerState){.seat = seat, .move = MOVE_ABSENT, .facing = 1}; }

const EnemyPoses *step_enemies(Step *step) {
    if (step->has_poses) { return step->poses; }
    float reach = MAX(step->rules->shot.speed, step->rules->deflection.speed) * (float)step->rules->shot.ticks;
    enemy_poses_at(step->content, step->timeline, step->tick, step->poses);
    add_roamer_poses(step->content, step->timeline, step->tick, (Box){step->player->position, {reach, reach}},
                     step->poses);
    step->has_poses = true;
    return step->poses;
}

static void appear(Step *step, Vec at) {
    PlayerState *player = step->player;
    player->position = player->safe_ground = at;
    player->velocity = vec(0, 0);
    player->grounded = false;
    player->mover = 0;
    begin_move(step, player->health > 0 ? MOVE_TELEPORT : MOVE_DOWNED);
    tell(step, DEED_APPEAR);
    /* The body that teammates can revive must move too. */
    if (player->health == 0) { lose_health(step, 0); }
}

static void spawn(Step *step, const Record *order) {
    PlayerState *player = step->player;
    Loadout loadout = player->loadout;
    *player = player_create(player->seat);
    player->loadout = loadout;
    player->difficulty = order->order.difficulty;
    player->health = order->order.health;
    player->energy = step->rules->starting_energy;
    player->immunity = step->rules->hurt.immune_ticks;
    appear(step, vec_of(order->order.at));
}

static void take_loadout(Step *step, Loadout loadout) {
    PlayerState *player = step->player;
    if (swing_of(step->rules, (Move)player->move)) { begin_move(step, MOVE_FREE); }
    player->loadout = loadout;
    player->chain_time = player->air_chain_step = 0;
    step->rules = player_rules(step->content, player);
}

static void obey(Step *step, const Record *order) {
    PlayerState *player = step->player;
    if (order->kind == ORDER_SPAWN) {
        spawn(step, order);
    } else if (order->kind == ORDER_DIFFICULTY) {
        player->difficulty = order->order.difficulty;
    } else if (order->kind == ORDER_LOADOUT) {
        take_loadout(step, order->loadout);
    } else if (order->kind == ORDER_LEAVE) {
        begin_move(step, MOVE_ABSENT);
        memset(player->shots, 0, sizeof player->shots);
    } else if (order->kind == ORDER_RETURN && player->move == MOVE_ABSENT) {
        Vec safe_ground = player->safe_ground; /* They may have left in mid-air, above a pit. */
        appear(step, player->position);
        player->safe_ground = safe_ground;
    } else if (order->kind == ORDER_TELEPORT && player->move == MOVE_ABSENT) {
        player->position = player->safe_ground = vec_of(order->order.at);
    } else if (order->kind == ORDER_TELEPORT) {
        appear(step, vec_of(order->order.at));
    } else if (order->kind == ORDER_REVIVE && player->health == 0) {
        player->health = order->order.health;
        if (player->move == MOVE_ABSENT) { return; }
        player->immunity = step->rules->hurt.immune_ticks;
        begin_move(step, MOVE_FREE);
        tell(step, DEED_RISE);
    }
}

static void obey_orders(Step *step) {
    const Record *end = step->timeline->records + step->timeline->count;
    for (const Record *record = step->timeline->records; record < end; record++) {
        if (record->kind == RECORD_AID) { step->has_aid = true; }
        if (record->from == step->tick && record_is_order(record) && record->until > record->from &&
            record->subject == (uint32_t)step->player->seat) {
            obey(step, record);
        }
    }
}

/* Whoever is not wholly inside when the gates shut, or comes later, is brought in. */
static void keep_within_gates(Step *step) {
    const LevelArena *arena = step->field.arena;
    if (!arena) { return; }
    bool strays = !arena_holds(arena, step_body(step));
    if (step->field.lock->from == step->tick || step->player->move == MOVE_TELEPORT) {
        strays |= !boxes_overlap(arena->box, step_body(step));
    }
    if (strays) { appear(step, arena->starts[step->player->seat]); }
    if (!arena_holds(arena, body_box(step->player->safe_ground, step->rules->size))) {
        step->player->safe_ground = arena->starts[step->player->seat];
    }
}

static void run_timers(PlayerState *player) {
    player->move_age += player->move_age < MOVE_AGE_MAX;
    int32_t *const timers[] = {&player->coyote,        &player->drop_through,   &player->jump_buffer,
                               &player->dash_buffer,   &player->slash_buffer,   &player->dash_cooldown,
                               &player->parry_rest,    &player->parry_recovery, &player->chain_time,
                               &player->shot_cooldown, &player->immunity,       &player->power,
                               &player->cut_rest,      &player->empty_parry,    &player->gold_taken};
#pragma GCC unroll 16
    for (size_t index = 0; index < COUNT_OF(timers); index++) { *timers[index] -= *timers[index] > 0; }
}

void step_player(PlayerState *player, Command command, const Content *content, const Timeline *timeline, Tick tick,
                 Deeds *out) {
    EnemyPoses poses;
    Step step = {.player = player,
                 .command = command,
                 .content = content,
                 .rules = player_rules(content, player),
                 .timeline = timeline,
                 .tick = tick,
                 .deeds = out,
                 .poses = &poses,
                 .field = field_at(content, timeline, tick)};
    out->count = 0;
    step.field.flipped ^= step.field.split >> player->seat & 1;
    if (player->move != MOVE_ABSENT) { run_timers(player); }
    obey_orders(&step);
    if (player->move == MOVE_ABSENT) { return; }
    keep_within_gates(&step);
    Vec from = player->position;
    if (player->move != MOVE_DOWNED) { choose_move(&step); }
    move_body(&step);
    deal_hits(&step);
    if (player->move != MOVE_DOWNED) { receive_hits(&step); }
    if (player->move != MOVE_DOWNED) { answer_team_calls(&step); }
    revive_teammate(&step);
    touch_zones(&step, from);
}
