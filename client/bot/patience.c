#include "bot/patience.h"

#include "bot/goal.h"
#include "sim/field.h"

enum {
    RISKS_AFTER = 15 * TICKS_PER_SECOND,
    TRIES_AFTER = 25 * TICKS_PER_SECOND,
    TRY_PERIOD = 6 * TICKS_PER_SECOND,
    TRY_TICKS = 90,
};
static const float PROGRESS_MIN = 1;

void patience_follow(Patience *patience, const BotSight *sight, const Frame *frame) {
    bool travels = sight->content->level.waypoint_count > 1;
    float travelled = travels ? route_travelled(sight, frame->own) : 0;
    /* In a shut arena, the way on is to fight. A boss ends a stand-off by itself. */
    bool gets_on = !travels || arena_at(sight->content, &sight->timeline, sight->tick)
                       ? swing_of(player_rules(frame->content, frame->own), (Move)frame->own->move) != NULL
                       : travelled > patience->furthest + PROGRESS_MIN;
    if (gets_on || (!travels && content_has_boss(sight->content)) || patience->attempt != frame->attempt_began ||
        patience->stuck_since == 0) {
        *patience = (Patience){travelled, frame->attempt_began, sight->tick, 0};
    }
}

bool patience_has_run_out(const Patience *patience, Tick tick) { return tick - patience->stuck_since > RISKS_AFTER; }

Command patience_try_something(Patience *patience, const BotSight *sight, const PlayerState *player, Random *random) {
    Tick overdue = sight->tick - patience->stuck_since - TRIES_AFTER;
    if (overdue < 0 || overdue % TRY_PERIOD >= TRY_TICKS) {
        patience->stick = 0;
        return 0;
    }
    if (!patience->stick) {
        const Level *level = &sight->content->level;
        Vec ahead = level->waypoint_count > 1 ? level->waypoints[sight->leg + 1]
                                              : goal_choose(sight, player, sight->tick).place.centre;
        bool leads_right = ahead.x > player->position.x;
        patience->stick = leads_right == random_chance(random, 0.75F) ? HOLD_RIGHT : HOLD_LEFT;
    }
    Command press = !random_chance(random, 0.1F)  ? 0
                    : player->grounded            ? PRESS_JUMP
                    : random_chance(random, 0.3F) ? PRESS_DASH
                                                  : 0;
    return patience->stick | HOLD_JUMP | press;
}
