#include "bot/plan.h"

#include "bot/offence.h"

#include <assert.h>
#include <string.h>

enum {
    LOOK_AHEAD = 48,
    BRACE_TICKS = 14,  /* It stops attacking this long before a blow that it means to parry. */
    LINGER_TICKS = 26, /* It keeps clear this long after a threat would have met it. */
    AFTERMATH_TICKS = 14,
    SIDESTEP_TICKS = 10,
    JUMP_HOLD_TICKS = 20,
    FALL_TICKS = 60, /* A player in the air is followed this much longer, to see where they land. */
};
static_assert(LOOK_AHEAD + FALL_TICKS < FORECAST_TICKS, "a Forecast holds a whole look ahead");

typedef struct {
    const Sight *sight;
    const PlayerState *player;
    Planner planner;
} Attempt;

/* The first harm met; its `tick` is TICK_NEVER when there is none. */
typedef struct {
    Tick tick;
    HitId hit;
    int damage;
    bool parryable, can_parry;
} Mishap;

Command plan_command(const DefencePlan *plan, int error, const Sight *sight, const PlayerState *player, Tick tick) {
    Tick press_at = plan->press_at + error;
    if (tick < MIN(plan->start, press_at) || tick >= MAX(plan->end, press_at + 1)) {
        return offence_command(sight, player, tick);
    }
    Command command = (tick < plan->release_at ? plan->stick : 0) | (tick == press_at ? plan->press : 0);
    if (plan->press == PRESS_JUMP && tick >= press_at && tick < press_at + plan->hold) { command |= HOLD_JUMP; }
    return plan->dash_at && tick == plan->dash_at + error ? command | PRESS_DASH : command;
}

/* Plays on from `player`, who is as they are after tick `from`. `forecast` may be NULL. */
static Mishap play_on(const Sight *sight, const DefencePlan *plan, int error, PlayerState player, Tick from, Tick until,
                      Forecast *forecast) {
    Deeds deeds;
    for (Tick tick = from + 1; tick <= MIN(until + (player.grounded ? 0 : FALL_TICKS), sight->danger_until); tick++) {
        step_player(&player, plan_command(plan, error, sight, &player, tick), sight->content, &sight->timeline, tick,
                    &deeds);
        for (const Deed *deed = deeds.items; deed < deeds.items + deeds.count; deed++) {
            if (deed->kind != DEED_HURT && deed->kind != DEED_GUARD) { continue; }
            return (Mishap){tick, deed->hit, deed->amount, deed->parryable, player.dash_cooldown == 0};
        }
        if (forecast) {
            forecast->after[tick % FORECAST_TICKS] = player;
            forecast->last = tick;
        }
    }
    return (Mishap){.tick = TICK_NEVER};
}

static Mishap foresee(const Attempt *trial, const DefencePlan *plan, int error, Tick until) {
    return play_on(trial->sight, plan, error, *trial->player, trial->sight->tick, until, NULL);
}

static Mishap look_ahead(const Attempt *trial, const DefencePlan *plan, Forecast *forecast) {
    const Sight *sight = trial->sight;
    PlayerState *now = &forecast->after[sight->tick % FORECAST_TICKS];
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only equal bits lead to equal steps. */
    bool went_as_foreseen = memcmp(now, trial->player, sizeof *now) == 0;
    bool holds = forecast->sight_version == sight->version && memcmp(&forecast->plan, plan, sizeof *plan) == 0 &&
                 sight->tick >= forecast->first && sight->tick <= forecast->last && went_as_foreseen;
    if (!holds) {
        forecast->plan = *plan;
        forecast->sight_version = sight->version;
        forecast->last = sight->tick;
        *now = *trial->player;
    }
    forecast->first = sight->tick;
    return play_on(sight, plan, 0, forecast->after[forecast->last % FORECAST_TICKS], forecast->last,
                   sight->tick + LOOK_AHEAD, forecast);
}

/* A later gold blow costs little, since there will be time to parry it. */
static int cost_of(const Attempt *trial, const DefencePlan *plan, Mishap mishap) {
    if (mishap.tick == TICK_NEVER) { return 0; }
    bool is_another = mishap.hit != plan->against && mishap.hit != 0 && mishap.tick > plan->press_at + BRACE_TICKS;
    if (is_another && mishap.parryable && mishap.can_parry && trial->planner.parries) { return 1; }
    return is_another ? 20 + mishap.damage : 100 + mishap.damage;
}

/* Summed over pressing on time, early and late. Stops counting at `enough`. */
static int risk_of(const Attempt *trial, const DefencePlan *plan, int enough) {
    const int errors[] = {0, -trial->planner.slack, trial->planner.slack};
    int risk = 0;
    for (size_t index = 0; index < COUNT_OF(errors) && risk < enough; index++) {
        int cost = cost_of(trial, plan, foresee(trial, plan, errors[index], plan->end + AFTERMATH_TICKS));
        if (!plan->press) { return cost * (int)COUNT_OF(errors); }
        risk += cost;
    }
    return risk;
}

/* Stands still, and presses so that the blow falls in the middle of the window. */
static DefencePlan parry_plan(const Attempt *trial, Mishap mishap) {
    const PlayerRules *rules = &trial->sight->content->player;
    Tick now = trial->sight->tick + 1;
    DefencePlan plan = {
        .against = mishap.hit, .start = MAX(now, mishap.tick - BRACE_TICKS), .end = mishap.tick + LOOK_AHEAD};
    plan.press_at = plan.start;
    Mishap standing = foresee(trial, &plan, 0, plan.end);
    if (standing.tick != TICK_NEVER) { mishap = standing; }
    int misses = mishap.tick - now < trial->player->parry_rest ? trial->player->parry_misses : 0;
    int window = rules->parry.windows[misses] + rules->difficulties[trial->player->difficulty].extra_parry_ticks;
    plan.against = mishap.hit;
    plan.press = PRESS_GUARD;
    plan.press_at = MAX(now, mishap.tick - window / 2 + 1);
    plan.end = mishap.tick + 1;
    /* When stopping short is enough, there is nothing to parry. */
    DefencePlan waiting = plan;
    waiting.press = 0;
    return foresee(trial, &waiting, 0, plan.end + AFTERMATH_TICKS).tick == TICK_NEVER ? waiting : plan;
}

static void consider(const Attempt *trial, DefencePlan plan, DefencePlan *best, int *best_risk) {
    if (*best_risk == 0) { return; }
    int risk = risk_of(trial, &plan, *best_risk);
    if (risk >= *best_risk) { return; }
    *best = plan;
    *best_risk = risk;
}

/* In order of preference: stand, run, dash, jump. */
static void consider_dodges(const Attempt *trial, Mishap mishap, DefencePlan *best, int *best_risk) {
    Tick now = trial->sight->tick + 1;
    Command away = trial->player->facing > 0 ? HOLD_LEFT : HOLD_RIGHT;
    const Command sticks[] = {0, away, away ^ (HOLD_LEFT | HOLD_RIGHT)};
    DefencePlan plan = {.against = mishap.hit,
                        .start = now,
                        .press_at = now,
                        .end = mishap.tick + LINGER_TICKS,
                        .release_at = TICK_NEVER,
                        .hold = JUMP_HOLD_TICKS};
    for (size_t index = 0; index < COUNT_OF(sticks); index++) {
        plan.stick = sticks[index];
        consider(trial, plan, best, best_risk);
    }
    /* Where there is little floor, a few steps may do when a run would not. */
    for (int steps = SIDESTEP_TICKS; steps <= 3 * SIDESTEP_TICKS; steps += SIDESTEP_TICKS) {
        for (size_t index = 1; index < COUNT_OF(sticks); index++) {
            DefencePlan sidestep = plan;
            sidestep.stick = sticks[index];
            sidestep.release_at = now + steps;
            consider(trial, sidestep, best, best_risk);
        }
    }
    const struct {
        Command press;
        int lead;
    } presses[] = {{PRESS_DASH, 3},  {PRESS_DASH, 6},  {PRESS_DASH, 12},
                   {PRESS_DASH, 24}, {PRESS_JUMP, 14}, {PRESS_JUMP, 22}};
    for (size_t press = 0; press < COUNT_OF(presses); press++) {
        plan.press = presses[press].press;
        for (size_t index = 0; index < COUNT_OF(sticks); index++) {
            plan.stick = sticks[index];
            /* By the time a pit hurts it is far too late, so the lead counts from now instead. */
            plan.press_at = mishap.hit ? MAX(now, mishap.tick - presses[press].lead) : now + presses[press].lead - 3;
            consider(trial, plan, best, best_risk);
        }
    }
}

bool plan_revise(DefencePlan *plan, Forecast *forecast, Planner planner, const Sight *sight,
                 const PlayerState *player) {
    Attempt trial = {sight, player, planner};
    Mishap mishap = look_ahead(&trial, plan, forecast);
    if (mishap.tick == TICK_NEVER) { return false; }
    bool parries = planner.parries && mishap.parryable;
    bool busy = sight->tick + 1 < plan->end;
    /* One thing at a time; and a parry needs no head start. */
    if (busy && mishap.hit != 0 && mishap.tick >= plan->end + (parries ? BRACE_TICKS / 2 : AFTERMATH_TICKS)) {
        return false;
    }
    if (parries && mishap.tick - sight->tick > 2 * BRACE_TICKS) { return false; }

    DefencePlan best = *plan;
    int best_risk = INT32_MAX;
    if (parries) { consider(&trial, parry_plan(&trial, mishap), &best, &best_risk); }
    /* The bold parry is the best move, so it is kept unless it would fail even when pressed on time. */
    if (!parries || cost_of(&trial, &best, foresee(&trial, &best, 0, best.end + AFTERMATH_TICKS)) >= 100) {
        consider_dodges(&trial, mishap, &best, &best_risk);
    }
    *plan = best;
    return true;
}
