#include "bot/offence.h"

#include "bot/kit_skill.h"
#include "sim/perks.h"

enum { PRESS_INTERVAL = 9, PRESS_SPREAD = 5 }; /* Under seven presses a second, as a person can manage. */

/* Once in each interval, but never as evenly as a machine. */
static bool is_press_due(int seat, Tick tick) {
    uint32_t beat = (uint32_t)(tick / PRESS_INTERVAL) * PLAYERS_MAX + (uint32_t)seat;
    return tick % PRESS_INTERVAL == (beat * beat * UINT32_C(2654435761) >> 16) % PRESS_SPREAD;
}

static float full_reach(const Content *content, const PlayerState *player) {
    Box blade = player_blade(content, player, &player_rules(content, player)->slashes[0]).bounds;
    return blade.centre.x + blade.half.x;
}

static float sword_reach(const Content *content, const PlayerState *player) {
    return full_reach(content, player) * 0.75F;
}

int way_to(const Goal *goal, const Content *content, const PlayerState *player) {
    float across = goal->place.centre.x - player->position.x;
    float enough = goal->kind == GOAL_ENEMY  ? goal->place.half.x + sword_reach(content, player)
                   : goal->kind == GOAL_BODY ? content->player.revive.reach * 0.7F
                                             : MAX(0.3F, goal->place.half.x);
    return fabsf(across) <= enough ? 0 : across < 0 ? -1 : 1;
}

/* How far above the blade, as the player stands, the nearest part of `body` is; below it, less than 0. */
static float height_beyond_blade(const PlayerRules *rules, const PlayerState *player, Box body) {
    Box own = body_box(player->position, rules->size);
    float above = (body.centre.y - own.centre.y) * (float)player_up(player);
    return copysignf(MAX(0, fabsf(above) - body.half.y - own.half.y), above);
}

static Command attack(const Content *content, const PlayerState *player, const Goal *goal, bool may_press) {
    const PlayerRules *rules = player_rules(content, player);
    float across = goal->place.centre.x - player->position.x;
    bool faces = across * (float)player->facing >= 0;
    bool is_level = way_to(goal, content, player) == 0;
    Command command = faces ? 0 : stick_of(-player->facing);
    float above = height_beyond_blade(rules, player, goal->place);
    if (above > 0 && !player->grounded) { command |= HOLD_JUMP; }
    if (goal->enemy.untouchable || !may_press) { return command; }
    float gap = fabsf(across) - goal->place.half.x;
    if (gap <= sword_reach(content, player) * (is_level ? 1 : 1.2F) && fabsf(above) < 0.3F) {
        return command | PRESS_SLASH;
    }
    float jump_height = rules->jump.speed * rules->jump.speed / (2 * rules->jump.gravity);
    if (is_level && player->grounded && above > 0 && above < jump_height) { return command | PRESS_JUMP | HOLD_JUMP; }
    return faces && rules->skill.shoots && can_afford_skill(content, player) ? command | PRESS_SHOOT : command;
}

static bool has_roamer_in_reach(const BotSight *sight, const PlayerState *player, Tick tick) {
    const Content *content = sight->content;
    Box blade = body_box(player->position, vec(full_reach(content, player), content->player.size.y));
    blade.centre.x += blade.half.x * (float)player->facing;
    EnemyPoses poses;
    poses.count = 0;
    add_roamer_poses(sight->content, &sight->timeline, tick, blade, &poses);
    for (int index = 0; index < poses.count; index++) {
        if (boxes_overlap(blade, enemy_body(&poses.items[index]))) { return true; }
    }
    return false;
}

/* Out of a boss's body, to its own side and its own distance. */
static int way_to_post(const Goal *goal, int side, const Content *content, const PlayerState *player) {
    if (goal->kind != GOAL_ENEMY || !goal->enemy.enemy->boss || goal->enemy.stunned || !player->grounded ||
        (!side && (player->mover > 0 || height_beyond_blade(&content->player, player, goal->place) != 0))) {
        return 0;
    }
    float across = goal->place.centre.x - player->position.x;
    float gap = fabsf(across) - goal->place.half.x;
    float standoff = sword_reach(content, player) * (player->seat < 2 ? 0.75F : 0.3F);
    if (across * (float)player->facing < 0) { return gap < standoff ? player->facing : 0; }
    return gap >= -0.2F ? 0 : side ? side : player->seat % 2 ? 1 : -1;
}

Command offence_command(const BotSight *sight, const PlayerState *player, Tick tick) {
    const Content *content = sight->content;
    bool may_press = is_press_due(player->seat, tick);
    if (player->grounded && has_roamer_in_reach(sight, player, tick)) { return may_press ? PRESS_SLASH : 0; }
    Goal goal = goal_choose(sight, player, tick);
    if (may_press && wants_skill(sight, player, &goal, tick)) { return PRESS_SHOOT; }
    int way = way_to_post(&goal, sight->duty.side, content, player);
    if (way && can_walk(sight, player, tick, (goal.place.half.x + STRIDE) * (float)way)) { return stick_of(way); }
    way = way_to(&goal, content, player);
    /* By `tick` a rising lift is above the player's feet, and would pass for no floor at all. */
    Tick floor_tick = goal.kind == GOAL_ROUTE ? tick - 1 : tick;
    Command command = way && can_walk(sight, player, floor_tick, STRIDE * (float)way) ? stick_of(way) : 0;
    if (goal.kind == GOAL_BODY && way == 0) { return HOLD_GUARD; }
    if (goal.kind != GOAL_ENEMY) { return command; }
    bool awaits_others = goal.enemy.stunned && goal.enemy.enemy->boss && tick < sight->duty.finishes_from;
    return command | attack(content, player, &goal, may_press && !awaits_others);
}
