#include "bot/kit_skill.h"

#include "sim/perks.h"

enum { RENEW_TICKS = 2 * ANNOUNCE_TICKS }; /* A ward or a mark with less left is as good as gone. */
static const float CLOSE = 4;              /* From an enemy, for a skill that has no range of its own. */

bool can_afford_skill(const Content *content, const PlayerState *player) {
    return player->energy >= player_skill_cost(content, player);
}

/* Its own that is yet to come, or has time left. */
static const Record *lasting_aid(const BotSight *sight, const PlayerState *player, const Perk *perk, Tick tick) {
    for (const Record *aid = sight->timeline.records; aid < sight->timeline.records + sight->timeline.count; aid++) {
        if (aid->kind == RECORD_AID && aid->aid.seat == player->seat && aid_perk(sight->content, aid) == perk &&
            aid->until > tick + RENEW_TICKS) {
            return aid;
        }
    }
    return NULL;
}

static bool is_due(const BotSight *sight, const PlayerState *player, const Goal *goal, const Perk *perk, Tick tick) {
    const Record *aid = lasting_aid(sight, player, perk, tick);
    float gap = vec_length(vec_sub(box_nearest_point(goal->place, player->position), player->position));
    bool fights = goal->kind == GOAL_ENEMY && !goal->enemy.untouchable && !goal->enemy.stunned;
    switch (perk->kind) {
    case PERK_MARK: return fights && !aid && gap < perk->range;
    case PERK_WARD:
        if (goal->kind == GOAL_BODY) {
            return gap < perk->range && !(aid && ward_covers(sight->content, aid, sight->body));
        }
        return fights && !aid && gap < perk->radius + 1;
    case PERK_HEAL: return player->health + perk->amount <= sight->content->player.health;
    case PERK_SHIELD: return player->shield == 0;
    case PERK_SHOTS: return fights;
    case PERK_BURST: return fights && gap < perk->radius;
    default: return fights && gap < CLOSE;
    }
}

bool wants_skill(const BotSight *sight, const PlayerState *player, const Goal *goal, Tick tick) {
    const PlayerRules *rules = player_rules(sight->content, player);
    if (rules->skill.shoots || rules->skill.counter.ticks > 0 || player->shot_cooldown > 0 ||
        player->move == MOVE_SKILL || !can_afford_skill(sight->content, player)) {
        return false;
    }
    for (int index = 0; index < rules->perks.count; index++) {
        const Perk *perk = &sight->content->kits->perks[rules->perks.first + index];
        if (perk->trigger == TRIGGER_SKILL && is_due(sight, player, goal, perk, tick)) { return true; }
    }
    return false;
}
