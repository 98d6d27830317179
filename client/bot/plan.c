#include "bot/plan.h"

#include "bot/kit_skill.h"
#include "bot/offence.h"
#include "sim/perks.h"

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
    const BotSight *sight;
    const PlayerState *player;
    Planner planner;
} DefenceSearch;

/* The first harm met; its `tick` is TICK_NEVER when there is none. */
typedef struct {
    Tick tick;
    HitId hit;
    int damage;
    bool parryable, can_parry;
} ForeseenHarm;

Command plan_command(const DefencePlan *plan, int error, const BotSight *sight, const PlayerState *player, Tick tick) {
    Tick press_at = plan->press_at + error;
    if (tick < MIN(plan->start, press_at) || tick >= MAX(plan->end, press_at + 1)) {
        return offence_command(sight, player, tick);
    }
    Command command = (tick < plan->release_at ? plan->stick : 0) | (tick == press_at ? plan->press : 0);
    if (plan->press == PRESS_JUMP && tick >= press_at && tick < press_at + plan->hold) { command |= HOLD_JUMP; }
    return plan->dash_at && tick == plan->dash_at + error ? command | PRESS_DASH : command;
}

/* Plays on from `player`, who is as they are after tick `from`. `forecast` may be NULL. */
static ForeseenHarm play_on(const BotSight *sight, const DefencePlan *plan, int error, PlayerState player, Tick from,
                            Tick until, Forecast *forecast) {
    Deeds deeds;
    for (Tick tick = from + 1; tick <= MIN(until + (player.grounded ? 0 : FALL_TICKS), sight->danger_until); tick++) {
        step_player(&player, plan_command(plan, error, sight, &player, tick), sight->content, &sight->timeline, tick,
                    &deeds);
        for (const Deed *deed = deeds.items; deed < deeds.items + deeds.count; deed++) {
            if (deed->kind != DEED_HURT && deed->kind != DEED_GUARD && deed->kind != DEED_CAUGHT) { continue; }
            return (ForeseenHarm){tick, deed->hit, deed->amount, deed->parryable, player.dash_cooldown == 0};
        }
        if (forecast) {
            forecast->after[tick % FORECAST_TICKS] = player;
            forecast->last = tick;
        }
    }
    return (ForeseenHarm){.tick = TICK_NEVER};
}

static ForeseenHarm foresee(const DefenceSearch *search, const DefencePlan *plan, int error, Tick until) {
    return play_on(search->sight, plan, error, *search->player, search->sight->tick, until, NULL);
}

static ForeseenHarm look_ahead(const DefenceSearch *search, const DefencePlan *plan, Forecast *forecast) {
    const BotSight *sight = search->sight;
    PlayerState *now = &forecast->after[sight->tick % FORECAST_TICKS];
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only equal bits lead to equal steps. */
    bool went_as_foreseen = memcmp(now, search->player, sizeof *now) == 0;
    bool holds = forecast->sight_version == sight->version && memcmp(&forecast->plan, plan, sizeof *plan) == 0 &&
                 sight->tick >= forecast->first && sight->tick <= forecast->last && went_as_foreseen;
    if (!holds) {
        forecast->plan = *plan;
        forecast->sight_version = sight->version;
        forecast->last = sight->tick;
        *now = *search->player;
    }
    forecast->first = sight->tick;
    return play_on(sight, plan, 0, forecast->after[forecast->last % FORECAST_TICKS], forecast->last,
                   sight->tick + LOOK_AHEAD, forecast);
}

/* A later hit that can be parried costs little, since there will be time to parry it. */
static int cost_of(const DefenceSearch *search, const DefencePlan *plan, ForeseenHarm harm) {
    if (harm.tick == TICK_NEVER) { return 0; }
    bool is_another = harm.hit != plan->against && harm.hit != 0 && harm.tick > plan->press_at + BRACE_TICKS;
    if (is_another && harm.parryable && harm.can_parry && search->planner.parries) { return 1; }
    return is_another ? 20 + harm.damage : 100 + harm.damage;
}

/* Summed over pressing on time, early and late. Stops counting at `enough`. */
static int risk_of(const DefenceSearch *search, const DefencePlan *plan, int enough) {
    const int errors[] = {0, -search->planner.slack, search->planner.slack};
    int risk = 0;
    for (size_t index = 0; index < COUNT_OF(errors) && risk < enough; index++) {
        int cost = cost_of(search, plan, foresee(search, plan, errors[index], plan->end + AFTERMATH_TICKS));
        if (!plan->press) { return cost * (int)COUNT_OF(errors); }
        risk += cost;
    }
    return risk;
}

/* Stands still, and presses so that the blow falls in the middle of the window. */
static DefencePlan parry_plan(const DefenceSearch *search, ForeseenHarm harm) {
    const PlayerRules *rules = &search->sight->content->player;
    Tick now = search->sight->tick + 1;
    DefencePlan plan = {.against = harm.hit, .start = MAX(now, harm.tick - BRACE_TICKS), .end = harm.tick + LOOK_AHEAD};
    plan.press_at = plan.start;
    ForeseenHarm standing = foresee(search, &plan, 0, plan.end);
    if (standing.tick != TICK_NEVER) { harm = standing; }
    int window = rules->parry.windows[0] + rules->difficulties[search->player->difficulty].extra_parry_ticks +
                 player_stat(search->sight->content, search->player, PERK_PARRY_WINDOW);
    plan.against = harm.hit;
    plan.press = PRESS_GUARD;
    plan.press_at = MAX(now, harm.tick - window / 2 + 1);
    plan.end = harm.tick + 1;
    /* When stopping short is enough, there is nothing to parry. */
    DefencePlan waiting = plan;
    waiting.press = 0;
    return foresee(search, &waiting, 0, plan.end + AFTERMATH_TICKS).tick == TICK_NEVER ? waiting : plan;
}

static void consider(const DefenceSearch *search, DefencePlan plan, DefencePlan *best, int *best_risk) {
    if (*best_risk == 0) { return; }
    int risk = risk_of(search, &plan, *best_risk);
    if (risk >= *best_risk) { return; }
    *best = plan;
    *best_risk = risk;
}

/* Against a red hit, for a fighter whose skill can turn it aside. */
static void consider_counter(const DefenceSearch *search, ForeseenHarm harm, DefencePlan *best, int *best_risk) {
    const Content *content = search->sight->content;
    const FighterSkill *skill = &player_rules(content, search->player)->skill;
    if (skill->counter.ticks == 0 || harm.hit == 0 || !can_afford_skill(content, search->player)) { return; }
    Tick press_at = MAX(search->sight->tick + 1, harm.tick - (skill->pose.first + skill->pose.last) / 2);
    DefencePlan plan = {
        .against = harm.hit, .start = press_at, .press_at = press_at, .press = PRESS_SHOOT, .end = harm.tick + 1};
    if (risk_of(search, &plan, 1) == 0) {
        *best = plan;
        *best_risk = 0;
    }
}

/* In order of preference: stand, run, dash, jump. */
static void consider_dodges(const DefenceSearch *search, ForeseenHarm harm, DefencePlan *best, int *best_risk) {
    Tick now = search->sight->tick + 1;
    Command away = search->player->facing > 0 ? HOLD_LEFT : HOLD_RIGHT;
    const Command sticks[] = {0, away, away ^ (HOLD_LEFT | HOLD_RIGHT)};
    DefencePlan plan = {.against = harm.hit,
                        .start = now,
                        .press_at = now,
                        .end = harm.tick + LINGER_TICKS,
                        .release_at = TICK_NEVER,
                        .hold = JUMP_HOLD_TICKS};
    for (size_t index = 0; index < COUNT_OF(sticks); index++) {
        plan.stick = sticks[index];
        consider(search, plan, best, best_risk);
    }
    /* Where there is little floor, a few steps may do when a run would not. */
    for (int steps = SIDESTEP_TICKS; steps <= 3 * SIDESTEP_TICKS; steps += SIDESTEP_TICKS) {
        for (size_t index = 1; index < COUNT_OF(sticks); index++) {
            DefencePlan sidestep = plan;
            sidestep.stick = sticks[index];
            sidestep.release_at = now + steps;
            consider(search, sidestep, best, best_risk);
        }
    }
    const struct {
        Command press;
        int lead;
    } presses[] = {{PRESS_DASH, 3},  {PRESS_DASH, 6},  {PRESS_DASH, 12},
                   {PRESS_DASH, 24}, {PRESS_JUMP, 14}, {PRESS_JUMP, 22}};
    for (size_t press = 0; press < COUNT_OF(presses); press++) {
        /* By the time a pit hurts it is far too late, so the lead counts from now instead. */
        Tick at = harm.hit ? MAX(now, harm.tick - presses[press].lead) : now + presses[press].lead - 3;
        if (plan.press == presses[press].press && plan.press_at == at) { continue; }
        plan.press = presses[press].press;
        plan.press_at = at;
        for (size_t index = 0; index < COUNT_OF(sticks); index++) {
            plan.stick = sticks[index];
            consider(search, plan, best, best_risk);
        }
    }
}

bool plan_revise(DefencePlan *plan, Forecast *forecast, Planner planner, const BotSight *sight,
                 const PlayerState *player) {
    DefenceSearch search = {sight, player, planner};
    ForeseenHarm harm = look_ahead(&search, plan, forecast);
    if (harm.tick == TICK_NEVER) { return false; }
    bool parries = planner.parries && harm.parryable;
    bool busy = sight->tick + 1 < plan->end;
    /* Finish the current plan first if the next harm leaves time. A parry needs less of it than a dodge. */
    if (busy && harm.hit != 0 && harm.tick >= plan->end + (parries ? BRACE_TICKS / 2 : AFTERMATH_TICKS)) {
        return false;
    }
    if (parries && harm.tick - sight->tick > 2 * BRACE_TICKS) { return false; }

    DefencePlan best = *plan;
    int best_risk = INT32_MAX;
    if (parries) { consider(&search, parry_plan(&search, harm), &best, &best_risk); }
    if (!parries) { consider_counter(&search, harm, &best, &best_risk); }
    /* A parry gains the most, so it is kept unless it would fail even when pressed on time. */
    if (!parries ||
        (best_risk >= 100 && cost_of(&search, &best, foresee(&search, &best, 0, best.end + AFTERMATH_TICKS)) >= 100)) {
        consider_dodges(&search, harm, &best, &best_risk);
    }
    *plan = best;
    return true;
}
