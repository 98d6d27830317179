#include "bot/bot.h"

#include "bot/boon_choice.h"
#include "bot/hop.h"
#include "bot/offence.h"
#include "bot/patience.h"
#include "core/random.h"

#include <stdlib.h>

const char *const SKILL_NAMES[SKILL_COUNT] = {"idle", "masher", "turtle", "novice", "average", "expert"};

/* Fixed: balance changes the content, never these. */
static const struct {
    int reaction_millis, timing_error_millis;
} REFLEXES[SKILL_COUNT] = {
    [SKILL_TURTLE] = {280, 50},
    [SKILL_NOVICE] = {380, 90},
    [SKILL_AVERAGE] = {280, 50},
    [SKILL_EXPERT] = {200, 25},
};

enum { THINK_INTERVAL = 4, COMMIT_TICKS = 6, HOP_RETRY_TICKS = 12, CAUTION_TICKS = 5 * TICKS_PER_SECOND };

struct Bot {
    BotConfig config;
    Random random;
    Command held;
    DefencePlan plan;
    int error; /* Of the plan's press, in ticks. */
    Tick next_hop_search, barred_since;
    Patience patience;
    PlayerState own;
    BotSight sight;
    Forecast forecast;
};

Bot *bot_create(BotConfig config) {
    Bot *bot = allocate(1, sizeof *bot);
    bot->config = config;
    bot->sight.selfish = config.selfish || config.skill == SKILL_TURTLE;
    bot->random = random_stream(config.seed, 0);
    return bot;
}

void bot_destroy(Bot *bot) { free(bot); }

static float in_ticks(int millis) { return (float)millis * TICKS_PER_SECOND / 1000; }

static Command mash(Bot *bot) {
    static const Command PRESSES[] = {PRESS_SLASH, PRESS_GUARD, PRESS_JUMP, PRESS_DASH, PRESS_SHOOT};
    if (random_chance(&bot->random, 0.06F)) {
        bot->held = (Command)random_bits(&bot->random) & (HOLD_LEFT | HOLD_RIGHT | HOLD_JUMP | HOLD_DOWN);
    }
    Command press = random_chance(&bot->random, 0.15F) ? PRESSES[random_below(&bot->random, COUNT_OF(PRESSES))] : 0;
    return bot->held | (bot->config.never_parries && press == PRESS_GUARD ? 0 : press);
}

static bool sees_an_attack(const BotSight *sight) {
    for (const Record *record = sight->timeline.records; record < sight->timeline.records + sight->timeline.count;
         record++) {
        if (!record_is_action(record)) { continue; }
        const Action *action = &sight->content->actions[record->enemy.index];
        Tick harmless_from = record->from + (action->shot_count ? action->reach : action->chained_ticks);
        if (action->wind_up > 0 && sight->tick < harmless_from) { return true; }
    }
    return false;
}

static Command turtle(Bot *bot, const Frame *frame) {
    Command before = bot->held;
    bot->held = sees_an_attack(&bot->sight) ? HOLD_GUARD : 0;
    if (bot->held) { return before || bot->config.never_parries ? HOLD_GUARD : HOLD_GUARD | PRESS_GUARD; }
    return offence_command(&bot->sight, &bot->own, frame->tick + 1) &
           (HOLD_LEFT | HOLD_RIGHT | HOLD_GUARD | PRESS_SLASH);
}

/* The plan cannot change from just before its press until the bot could have seen it fail. */
static bool is_committed(const Bot *bot, Tick tick) {
    const DefencePlan *plan = &bot->plan;
    Tick pressed = plan->press_at + bot->error;
    Tick settled = plan->press & (PRESS_GUARD | PRESS_SHOOT) ? plan->end : plan->press_at + COMMIT_TICKS;
    return plan->press && tick >= MIN(plan->press_at, pressed) - COMMIT_TICKS && tick < MAX(settled, pressed + 1);
}

static float timing_spread(const Bot *bot) { return in_ticks(REFLEXES[bot->config.skill].timing_error_millis); }

static Planner planner_of(const Bot *bot) {
    return (Planner){.parries = !bot->config.never_parries, .slack = (int)ceilf(timing_spread(bot))};
}

static void aim_press(Bot *bot, bool afresh, Tick tick) {
    if (afresh) { bot->error = (int)floorf(random_normal(&bot->random) * timing_spread(bot) + 0.5F); }
    /* A press cannot come before the decision to make it. */
    bot->error = (int)MAX(bot->error, tick - bot->plan.press_at);
}

static void find_a_way(Bot *bot, const Frame *frame) {
    Tick tick = frame->tick + 1;
    if (!hop_is_needed(&bot->sight, &bot->own)) {
        bot->barred_since = tick;
    } else if (tick >= bot->next_hop_search) {
        bool takes_risks = tick - bot->barred_since > CAUTION_TICKS || patience_has_run_out(&bot->patience, tick);
        bool found = hop_find(&bot->plan, planner_of(bot), takes_risks, &bot->sight, &bot->own);
        bot->next_hop_search = found ? tick : tick + HOP_RETRY_TICKS;
        if (found) { aim_press(bot, true, tick); }
    }
}

static void think(Bot *bot, const Frame *frame) {
    Tick tick = frame->tick + 1;
    HitId before = bot->plan.against;
    if (tick >= bot->plan.end) { find_a_way(bot, frame); }
    if (tick >= bot->sight.danger_until || is_committed(bot, tick)) { return; }
    /* The timing error is drawn once for each threat, or replanning would give the bot a second chance. */
    if (plan_revise(&bot->plan, &bot->forecast, planner_of(bot), &bot->sight, &bot->own)) {
        aim_press(bot, bot->plan.against != before, tick);
    }
}

static Command play_with_plans(Bot *bot, const Frame *frame) {
    Tick tick = frame->tick + 1;
    patience_follow(&bot->patience, &bot->sight, frame);
    Command trial = patience_try_something(&bot->patience, &bot->sight, &bot->own, &bot->random);
    if (trial) {
        bot->plan = (DefencePlan){0};
        return trial;
    }
    bool thinks = (tick + frame->seat) % THINK_INTERVAL == 0 || tick == bot->plan.end;
    if (thinks && !is_committed(bot, tick)) { think(bot, frame); }
    return plan_command(&bot->plan, bot->error, &bot->sight, &bot->own, tick);
}

static Command bot_command(void *context, const Frame *frame, Micros due) {
    (void)due;
    Bot *bot = context;
    Skill skill = bot->config.skill;
    if (skill == SKILL_IDLE || frame->run != RUN_FIGHTING || !player_is_standing(frame->own)) { return 0; }
    if (skill == SKILL_MASHER) { return mash(bot); }
    sight_update(&bot->sight, frame, (int)ceilf(in_ticks(REFLEXES[skill].reaction_millis)));
    bot->own = player_as_felt(frame->own);
    return skill == SKILL_TURTLE ? turtle(bot, frame) : play_with_plans(bot, frame);
}

static int bot_pick(void *context, const Frame *frame) {
    Bot *bot = context;
    if (bot->config.skill == SKILL_IDLE) { return NOT_PICKED; }
    const GauntletSeat *own = &frame->gauntlet.seats[frame->seat];
    int party = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { party += frame->gauntlet.seats[seat].plays; }
    return bot_pick_boon(frame->content->kits, &frame->avatars[frame->seat].loadout, own->offer, own->offer_count,
                         party, &bot->random);
}

Controls bot_controls(Bot *bot) { return (Controls){bot_command, bot, bot_pick}; }
