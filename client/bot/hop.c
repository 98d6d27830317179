#include "bot/hop.h"

#include "bot/offence.h"
#include "sim/movers.h"

enum { FLIGHT_TICKS_MAX = 130, TAKE_OFF_TICKS_MAX = 24, SETTLE_TICKS = 5 };
static const float LOOK_AHEAD = 2;
static const float HEIGHT_TOLERANCE = 0.75F;
static const float GAIN_MIN = 0.8F;
static const float LEAVING_MOVER_COST = 60;

typedef struct {
    Command command;
    bool is_harmed;
    PlayerState after;
} FlownTick;

/* The last one tried. The next mostly begins with the same commands, and those ticks are not stepped again. */
typedef struct {
    int count;
    FlownTick ticks[FLIGHT_TICKS_MAX];
} Flight;

typedef struct {
    const BotSight *sight;
    const PlayerState *player;
    Planner planner;
    bool takes_risks;
    Goal goal;
    DefencePlan best;
    float best_cost;
    Flight *flight;
} HopSearch;

typedef struct {
    bool safe;
    Tick tick; /* Of the landing, or of the failure. */
    float cost;
} Landing;

static bool stands_on_leaving_mover(const BotSight *sight, const PlayerState *player, Tick tick) {
    return player->mover > 0 &&
           mover_state(&sight->content->level, &sight->timeline, player->mover - 1, tick).state != MOVER_HOME;
}

/* From the very edge of a narrow gap, the look ahead finds the far side though the next stride does not. */
static bool is_barred(const BotSight *sight, const PlayerState *player, int way) {
    return way && !(can_walk(sight, player, sight->tick, LOOK_AHEAD * (float)way) &&
                    can_walk(sight, player, sight->tick, STRIDE * (float)way));
}

bool hop_is_needed(const BotSight *sight, const PlayerState *player) {
    const PlayerRules *rules = &sight->content->player;
    if (!player->grounded) { return false; }
    if (stands_on_leaving_mover(sight, player, sight->tick)) { return true; }
    Goal goal = goal_choose(sight, player, sight->tick);
    Box body = body_box(player->position, rules->size);
    Vec gap = vec_sub(box_nearest_point(goal.place, body.centre), body.centre);
    bool other_height = fabsf(gap.y) > body.half.y + HEIGHT_TOLERANCE && fabsf(gap.x) < fabsf(gap.y) + 2 * LOOK_AHEAD;
    return goal.kind != GOAL_NONE && (other_height || is_barred(sight, player, way_to(&goal, sight->content, player)));
}

static float cost_at(const HopSearch *search, const PlayerState *player, Tick tick) {
    return goal_distance(&search->goal, search->sight, player) +
           (stands_on_leaving_mover(search->sight, player, tick) ||
                    ground_is_doomed(search->sight, player->position, player_up(player), tick)
                ? LEAVING_MOVER_COST
                : 0);
}

static bool is_harmed(const Deeds *deeds) {
    for (int index = 0; index < deeds->count; index++) {
        if (deeds->items[index].kind == DEED_HURT) { return true; }
    }
    return false;
}

static const FlownTick *fly_tick(const HopSearch *search, const DefencePlan *plan, int error, Tick tick) {
    const BotSight *sight = search->sight;
    int index = (int)(tick - sight->tick - 1);
    FlownTick *flown = &search->flight->ticks[index];
    const PlayerState *before = index > 0 ? &flown[-1].after : search->player;
    Command command = plan_command(plan, error, sight, before, tick);
    if (index < search->flight->count && flown->command == command) { return flown; }
    search->flight->count = index + 1;
    flown->command = command;
    flown->after = *before;
    if (index == 0) { flown->after.immunity = 0; } /* A hop must be safe without it. */
    Deeds deeds;
    step_player(&flown->after, command, sight->content, &sight->timeline, tick, &deeds);
    flown->is_harmed = is_harmed(&deeds);
    return flown;
}

/* Flies the plan until the player has left the ground and stood on it again for a moment. */
static Landing fly(const HopSearch *search, DefencePlan plan, int error) {
    const BotSight *sight = search->sight;
    Tick landed = TICK_NEVER;
    bool has_left = false;
    Tick tick = sight->tick + 1;
    for (; tick < plan.end; tick++) {
        const FlownTick *flown = fly_tick(search, &plan, error, tick);
        const PlayerState *player = &flown->after;
        has_left = has_left || !player->grounded || player->move == MOVE_DASH;
        if (flown->is_harmed || (!has_left && tick > sight->tick + TAKE_OFF_TICKS_MAX) ||
            (landed < tick && !player->grounded)) {
            break;
        }
        if (has_left && player->grounded && player->move != MOVE_DASH && landed == TICK_NEVER) {
            landed = tick;
            plan.release_at = MIN(plan.release_at, tick + 1);
            if (plan.dash_at > tick) { break; }
        }
        if (tick >= landed + SETTLE_TICKS) { return (Landing){true, landed, cost_at(search, player, tick)}; }
    }
    return (Landing){false, tick, 0};
}

/* Returns the tick at which the flight ended. */
static Tick consider(HopSearch *search, DefencePlan plan) {
    Landing landing = fly(search, plan, 0);
    if (!landing.safe || landing.cost >= search->best_cost) { return landing.tick; }
    plan.release_at = MIN(plan.release_at, landing.tick + 1);
    int slack = plan.press ? search->planner.slack : 0;
    if (slack == 0 || search->takes_risks || (fly(search, plan, slack).safe && fly(search, plan, -slack).safe)) {
        plan.end = landing.tick + 1;
        search->best = plan;
        search->best_cost = landing.cost;
    }
    return landing.tick;
}

/* Each way of letting go of the stick, so as to land short. */
static void consider_steering(HopSearch *search, DefencePlan plan) {
    static const int STEERS[] = {FLIGHT_TICKS_MAX, 36, 28, 20, 12};
    Tick ended = TICK_NEVER;
    for (size_t index = 0; index < (plan.stick ? COUNT_OF(STEERS) : 1); index++) {
        plan.release_at = plan.press_at + STEERS[index];
        /* Letting go after the last flight ended would fly the same. */
        if (plan.release_at <= ended) { ended = consider(search, plan); }
    }
}

static void consider_way(HopSearch *search, int way, bool runs_up) {
    static const int RUN_UPS[] = {0, 5, 10, 14};
    static const int HOLDS[] = {24, 7};
    static const int DASH_DELAYS[] = {20, 32};
    Tick now = search->sight->tick + 1;
    DefencePlan plan = {.start = now, .press_at = now, .end = now + FLIGHT_TICKS_MAX, .stick = stick_of(way)};
    if (way) { consider_steering(search, plan); }
    plan.press = PRESS_JUMP | HOLD_DOWN;
    if (search->player->on_one_way) { consider_steering(search, plan); }
    plan.press = PRESS_JUMP;
    float before = search->best_cost;
    for (size_t run_up = 0; run_up < (runs_up ? COUNT_OF(RUN_UPS) : 1); run_up++) {
        plan.press_at = now + RUN_UPS[run_up];
        for (size_t hold = 0; hold < COUNT_OF(HOLDS); hold++) {
            plan.hold = HOLDS[hold];
            consider_steering(search, plan);
        }
    }
    /* A dash is kept for the gaps that need one. */
    plan.hold = HOLDS[0];
    for (size_t run_up = 0; runs_up && search->best_cost == before && run_up < COUNT_OF(RUN_UPS); run_up++) {
        plan.press_at = now + RUN_UPS[run_up];
        for (size_t delay = 0; delay < COUNT_OF(DASH_DELAYS); delay++) {
            plan.dash_at = plan.press_at + DASH_DELAYS[delay];
            consider_steering(search, plan);
        }
    }
    if (!runs_up || search->best_cost < before) { return; }
    plan.press = PRESS_DASH;
    plan.dash_at = 0;
    plan.press_at = now + RUN_UPS[1];
    plan.release_at = plan.end;
    consider(search, plan);
    plan.press_at = now;
    consider(search, plan);
}

bool hop_find(DefencePlan *out, Planner planner, bool takes_risks, const BotSight *sight, const PlayerState *player) {
    bool must_leave = stands_on_leaving_mover(sight, player, sight->tick);
    Flight flight;
    flight.count = 0;
    HopSearch search = {sight, player, planner, takes_risks, goal_choose(sight, player, sight->tick), {0}, 0, &flight};
    int way = way_to(&search.goal, sight->content, player);
    /* It must beat what walking up to the obstacle would gain. */
    PlayerState at_edge = *player;
    for (int step = 0;
         way && step < 4 && can_walk(sight, player, sight->tick, (float)(way * (step + 1)) * LOOK_AHEAD / 4); step++) {
        at_edge.position.x = player->position.x + (float)(way * (step + 1)) * LOOK_AHEAD / 4;
    }
    float bar = MIN(cost_at(&search, player, sight->tick), cost_at(&search, &at_edge, sight->tick)) - GAIN_MIN;
    search.best_cost = bar;

    if (way) { consider_way(&search, way, must_leave || is_barred(sight, player, way)); }
    for (int other = -1; other <= 1 && search.best_cost == bar; other++) {
        if (other != way || way == 0) { consider_way(&search, other, must_leave && other != 0); }
    }
    *out = search.best_cost < bar ? search.best : *out;
    return search.best_cost < bar;
}
