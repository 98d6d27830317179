#include "bot/offence.h"

enum { PRESS_INTERVAL = 9 }; /* Under seven presses a second, as a quick thumb manages. */

static Command stick_toward(float distance) { return distance < 0 ? HOLD_LEFT : HOLD_RIGHT; }

static bool has_finished(const PlayerState *player, const EnemyPose *pose) {
    for (int index = 0; index < FINISHED_MAX; index++) {
        if (player->finished[index] == pose->record->id) { return true; }
    }
    return false;
}

static const EnemyPose *choose_enemy(const EnemyPoses *poses, const PlayerState *player) {
    const EnemyPose *best = NULL;
    float best_cost = 0;
    for (const EnemyPose *pose = poses->items; pose < poses->items + poses->count; pose++) {
        float cost = vec_length(vec_sub(pose->position, player->position));
        if (pose->untouchable) { cost += 20; }
        if (!pose->enemy->boss) { cost -= 3; }
        if (pose->stunned && !has_finished(player, pose)) { cost -= pose->enemy->boss ? 20 : 3; }
        if (!best || cost < best_cost) {
            best = pose;
            best_cost = cost;
        }
    }
    return best;
}

static Command attack(const PlayerRules *rules, const PlayerState *player, const EnemyPose *enemy, bool may_press) {
    Box blade = rules->slashes[0].shape.bounds;
    float across = enemy->position.x - player->position.x;
    float gap = fabsf(across) - enemy->enemy->size.x / 2;
    float reach = (blade.centre.x + blade.half.x) * 0.75F;
    bool faces = across * (float)player->facing >= 0;
    Command command = gap > reach || !faces ? stick_toward(across) : 0;
    if (enemy->untouchable || !may_press) { return command; }
    if (gap <= reach) { return command | PRESS_SLASH; }
    return faces && player->energy >= rules->shot.cost ? command | PRESS_SHOOT : command;
}

Command offence_command(const Sight *sight, const PlayerState *player, Tick tick) {
    const PlayerRules *rules = &sight->content->player;
    if (sight->revives != NO_SEAT) {
        float across = sight->body.x - player->position.x;
        return fabsf(across) > rules->revive.reach * 0.7F ? stick_toward(across) : HOLD_GUARD;
    }
    EnemyPoses poses;
    enemy_poses_at(sight->content, &sight->timeline, tick, &poses);
    const EnemyPose *enemy = choose_enemy(&poses, player);
    return enemy ? attack(rules, player, enemy, (tick + 2 * player->seat) % PRESS_INTERVAL == 0) : 0;
}
