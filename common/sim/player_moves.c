/* Which move a command starts, and when each move gives way. */
#include "sim/player_step.h"

#include <string.h>

enum { TELEPORT_TICKS = 12, PARRY_TICKS = 10, DROP_THROUGH_TICKS = 6 };
static const float AIR_JUMP_SHARE = 0.7F; /* Of the speed. Two full jumps would clear most of a boss's attacks. */

static const Move CHAIN[SLASHES_MAX] = {MOVE_SLASH_1, MOVE_SLASH_2, MOVE_SLASH_3, MOVE_SLASH_4, MOVE_SLASH_5};
static const Move AIR_CHAIN[AIR_SLASHES_MAX] = {MOVE_AIR_SLASH, MOVE_AIR_SLASH_2, MOVE_AIR_SLASH_3};

const Swing *swing_of(const PlayerRules *rules, Move move) {
    switch (move) {
    case MOVE_SLASH_1:
    case MOVE_SLASH_2:
    case MOVE_SLASH_3: return &rules->slashes[move - MOVE_SLASH_1];
    case MOVE_SLASH_4: return &rules->slashes[3];
    case MOVE_SLASH_5: return &rules->slashes[4];
    case MOVE_AIR_SLASH: return &rules->air_slashes[0];
    case MOVE_AIR_SLASH_2: return &rules->air_slashes[1];
    case MOVE_AIR_SLASH_3: return &rules->air_slashes[2];
    case MOVE_CHARGED: return &rules->charged;
    case MOVE_SKILL: return &rules->skill.pose;
    case MOVE_COUNTER: return &rules->skill.counter;
    case MOVE_DIVE: return &rules->dive.swing;
    case MOVE_FINISHER: return &rules->finisher.swing;
    default: return NULL;
    }
}

static void shut_parry_window(Step *step, bool missed) {
    PlayerState *player = step->player;
    player->parry_window = 0;
    if (player->parry_won) { return; }
    player->parry_recovery = step->rules->parry.recovery_ticks;
    if (!missed) { return; }
    player->empty_parry = MISTIMED_TICKS;
    player->parry_misses = MIN(player->parry_misses + 1, PARRY_WINDOW_STEPS - 1);
    player->parry_rest = step->rules->parry.rest_ticks;
}

void begin_move(Step *step, Move move) {
    PlayerState *player = step->player;
    if (player->parry_window > 0) { shut_parry_window(step, player->move_age > step->rules->parry.grace_ticks); }
    if (player->held_by && (move == MOVE_GUARD || move == MOVE_PARRY || move == MOVE_HURT)) { return; }
    if (player->held_by) {
        player->held_by = 0;
        player->hold_parries = 0;
        player->immunity = step->rules->hurt.immune_ticks;
    }
    player->move = (int32_t)move;
    player->move_age = player->has_dodged = 0;
    memset(player->struck, 0, sizeof player->struck);
}

static bool move_is_over(const Step *step) {
    const PlayerState *player = step->player;
    const Swing *swing = swing_of(step->rules, (Move)player->move);
    bool airborne_cut =
        player->move == MOVE_DIVE || (swing && move_is_air_slash((Move)player->move) && player->move_age > swing->last);
    if (swing) { return player->move_age >= swing->ticks || (airborne_cut && player->grounded); }
    switch (player->move) {
    case MOVE_TELEPORT: return player->move_age >= TELEPORT_TICKS;
    case MOVE_DASH: return player->move_age >= step->rules->dash.ticks;
    case MOVE_HURT: return player->move_age >= step->rules->hurt.ticks;
    case MOVE_PARRY: return player->move_age >= PARRY_TICKS && player->parry_window == 0;
    case MOVE_GUARD: return player->parry_window == 0 && !(step->command & (HOLD_GUARD | PRESS_GUARD));
    case MOVE_HELD: return !find_hold(step, &(Vec){0, 0});
    default: return false;
    }
}

static bool is_committed(const PlayerState *player) {
    return player->move == MOVE_TELEPORT || player->move == MOVE_DASH || player->move == MOVE_HURT ||
           player->move == MOVE_FINISHER;
}

static void buffer_presses(Step *step) {
    PlayerState *player = step->player;
    int ticks = step->rules->press_buffer + 1;
    if (step->command & PRESS_JUMP) { player->jump_buffer = ticks; }
    if (step->command & PRESS_SLASH) { player->slash_buffer = ticks; }
    if (step->command & PRESS_DASH) {
        player->dash_buffer = ticks;
        player->dash_way = !!(step->command & PRESS_DASH_RIGHT) - !!(step->command & PRESS_DASH_LEFT);
    }
}

static void face_the_stick(Step *step) {
    int stick = command_stick(step->command);
    if (stick) { step->player->facing = stick; }
}

static bool try_dash(Step *step) {
    PlayerState *player = step->player;
    bool airborne = !player->grounded && player->coyote == 0;
    if (player->dash_buffer == 0 || player->dash_cooldown > 0) { return false; }
    if (airborne && player->air_dash_spent > player_stat(step->content, player, PERK_AIR_DASHES)) { return false; }
    begin_move(step, MOVE_DASH);
    face_the_stick(step);
    if (player->dash_way) { player->facing = player->dash_way; }
    player->dash_buffer = 0;
    player->dash_cooldown = step->rules->dash.ticks + step->rules->dash.cooldown;
    player->air_dash_spent = airborne ? player->air_dash_spent + 1 : 0;
    player->can_cut_jump = false;
    tell(step, DEED_DASH);
    fire_perks(step, TRIGGER_DASH);
    return true;
}

static bool try_guard_press(Step *step) {
    PlayerState *player = step->player;
    /* An open window is not renewed, or a fast finger would keep one open for ever. */
    if (!(step->command & PRESS_GUARD) || (player->parry_window > 0 && !player->parry_won)) { return false; }
    begin_move(step, MOVE_GUARD);
    player->slash_buffer = 0;
    if (player->dash_cooldown > 0 || player->parry_recovery > 0) { return true; }
    if (player->parry_rest == 0) { player->parry_misses = 0; }
    int window =
        step->rules->parry.windows[player->parry_misses] + player_stat(step->content, player, PERK_PARRY_WINDOW);
    player->parry_window = MAX(1, window + step->rules->difficulties[player->difficulty].extra_parry_ticks);
    player->parry_won = false;
    tell(step, DEED_RAISE_PARRY);
    return true;
}

static void try_jump(Step *step) {
    PlayerState *player = step->player;
    bool airborne = !player->grounded && player->coyote == 0;
    if (player->jump_buffer == 0 ||
        (airborne && player->air_jumps >= player_stat(step->content, player, PERK_AIR_JUMPS))) {
        return;
    }
    const Swing *swing = swing_of(step->rules, (Move)player->move);
    if (swing && player->move_age <= swing->last) { return; }
    if (player->move != MOVE_FREE) { begin_move(step, MOVE_FREE); }
    bool drops = (step->command & HOLD_DOWN) && player->grounded && player->on_one_way;
    player->air_jumps += airborne;
    player->jump_buffer = player->coyote = 0;
    player->grounded = false;
    if (drops) {
        player->drop_through = DROP_THROUGH_TICKS;
        return;
    }
    player_set_rise(player, step->rules->jump.speed * (airborne ? AIR_JUMP_SHARE : 1));
    player->can_cut_jump = true;
    tell(step, DEED_JUMP);
}

static Move next_air_slash(Step *step) {
    PlayerState *player = step->player;
    int link = player->air_chain_step % step->rules->air_slash_count;
    player->air_chain_step = (link + 1) % step->rules->air_slash_count;
    float lift = step->rules->air_slashes[link].lift;
    player->air_cuts = MIN(player->air_cuts + 1, LIFTING_CUTS + 1);
    if (player->air_cuts <= LIFTING_CUTS && lift > 0 && lift > player_rise(player)) { lift_player(player, lift); }
    return AIR_CHAIN[link];
}

static Move next_cut(Step *step, const EnemyPose *stunned) {
    PlayerState *player = step->player;
    if (stunned) {
        memmove(player->finished + 1, player->finished, sizeof player->finished - sizeof(RecordId));
        player->finished[0] = stunned->record->id;
        player->finishing = stunned->life;
        player->facing = stunned->position.x < player->position.x ? -1 : 1;
        return MOVE_FINISHER;
    }
    if (!player->grounded) { return step->command & HOLD_DOWN ? MOVE_DIVE : next_air_slash(step); }
    if (player->charged && step->rules->charged.ticks > 0) { return MOVE_CHARGED; }
    int link = player->chain_time > 0 ? player->chain_step % step->rules->slash_count : 0;
    player->chain_step = (link + 1) % step->rules->slash_count;
    player->chain_time = step->rules->slashes[link].ticks + step->rules->chain_ticks;
    return CHAIN[link];
}

static void try_slash(Step *step) {
    PlayerState *player = step->player;
    const Swing *swing = swing_of(step->rules, (Move)player->move);
    if (player->slash_buffer == 0) { return; }
    if (swing) {
        /* A press after the blade has landed waits for the next link of the chain, however early. */
        if (player->move_age >= swing->first && player->move != MOVE_DIVE) { player->slash_buffer++; }
        return;
    }
    face_the_stick(step);
    const EnemyPose *stunned = find_finisher_target(step);
    if (player->cut_rest > 0 && !stunned) {
        player->slash_buffer++; /* So that a press is put off, and never lost. */
        return;
    }
    player->slash_buffer = 0;
    begin_move(step, next_cut(step, stunned));
    tell(step, DEED_SWING);
}

static bool asks_for_skill(const Step *step) {
    const PlayerState *player = step->player;
    return (step->command & PRESS_SHOOT) && player->shot_cooldown == 0 &&
           player->energy >= player_skill_cost(step->content, player);
}

void use_skill(Step *step) {
    PlayerState *player = step->player;
    player->energy = MAX(0, player->energy - player_skill_cost(step->content, player));
    player->shot_cooldown = step->rules->skill.cooldown;
    if (step->rules->skill.shoots) {
        fire_shot(step);
    } else {
        tell(step, DEED_SKILL);
    }
    fire_perks(step, TRIGGER_SKILL);
}

/* Like a guard, a pose cuts a slash short. It is paid for only when it takes effect. */
static bool try_skill_pose(Step *step) {
    PlayerState *player = step->player;
    if (step->rules->skill.pose.ticks == 0 || player->move == MOVE_SKILL || !asks_for_skill(step)) { return false; }
    begin_move(step, MOVE_SKILL);
    face_the_stick(step);
    player->slash_buffer = 0;
    return true;
}

static void tell_if_late(Step *step) {
    PlayerState *player = step->player;
    if (player->gold_taken == 0 || !(step->command & PRESS_GUARD)) { return; }
    deeds_add(
        step->deeds,
        (Deed){.kind = DEED_MISTIMED, .amount = MISTIMED_TICKS - player->gold_taken, .at = step_body(step).centre});
    player->gold_taken = 0;
}

void choose_move(Step *step) {
    PlayerState *player = step->player;
    if (player->parry_window == 1) { shut_parry_window(step, true); }
    player->parry_window -= player->parry_window > 0;
    buffer_presses(step);
    if (move_is_over(step)) { begin_move(step, MOVE_FREE); }
    tell_if_late(step);
    if (player->move == MOVE_HELD) {
        try_guard_press(step);
        return;
    }
    if (is_committed(player) || try_dash(step) || try_guard_press(step) || try_skill_pose(step)) { return; }
    try_jump(step);
    try_slash(step);
    if (player->move != MOVE_FREE && player->move != MOVE_GUARD) { return; }
    face_the_stick(step);
    if (asks_for_skill(step)) {
        if (player->move == MOVE_GUARD) { begin_move(step, MOVE_FREE); }
        use_skill(step);
    } else if (player->move == MOVE_FREE && (step->command & HOLD_GUARD)) {
        begin_move(step, MOVE_GUARD);
    }
}
