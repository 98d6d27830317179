/* What a tester asked riposte-bot to try. */
#pragma once

#include "bot/bot.h"
#include "content/catalog.h"
#include "link/faults.h"
#include "qa/kit_plan.h"
#include "sim/gauntlet.h"

#include <stdio.h>

enum { ROUND_TRIPS_MAX = 16 };

typedef struct {
    int count;
    Micros items[ROUND_TRIPS_MAX];
} RoundTrips;

/* What a room's last bot does. A silent one sends nothing at all once the run has begun. */
typedef enum { TEAMMATE_PLAYING, TEAMMATE_IDLE, TEAMMATE_SILENT, TEAMMATE_COUNT } TeammateKind;
extern const char *const TEAMMATE_NAMES[TEAMMATE_COUNT];

typedef struct {
    const Catalog *catalog;
    Name level;
    Difficulty difficulty;
    int players; /* To a room. */
    Skill skill;
    bool never_parries, selfish;
    const char *controller; /* The command of a program that plays in place of the bots; or NULL. */
    TeammateKind teammate;
    uint64_t seed;
    int64_t runs;   /* For each room; unless `seconds` is set. */
    double seconds; /* Play again and again for this long. */
    Faults faults;
    RoundTrips seat_round_trips;  /* In place of that of `faults`: dealt to the seats in turn. */
    RoundTrips swept_round_trips; /* A scenario is played with each. */
    bool overrides_seed;          /* Of a scenario. */
    double churn;                 /* Mean seconds between a room's churn events; 0 for none. */
    bool mixed;                   /* All but a room's first bot are idle, mashers or turtles. */
    bool all_levels, all_skills;  /* Each in turn, `runs` times over. */
    double player_hours;          /* When set, a soak: parties are drawn at random until they have played so long. */
    bool keeps_unexpected[2];     /* Whether an --expect needs the first defeat's replay, and the first victory's. */
    bool requires_level, requires_difficulty; /* They were asked for, so a room that plays others is a failure. */
    KitPlan kits;
    const char *handicap_list; /* As typed, or NULL. */
    uint32_t handicaps;
    bool is_daily, names_seed;
    ContentFolders folders;
    const char *map;            /* As typed, for the command that repeats a run. These three may be NULL. */
    const char *record;         /* The folder for every replay. */
    const char *failure_folder; /* Without that, the one for those of failures. */
} TestPlan;

/* A seed of its own for each of a plan's bots or rooms. */
static inline uint64_t plan_seed(uint64_t seed, int number) { return seed * 4096 + (uint64_t)number; }

static inline GauntletSetup plan_gauntlet(const TestPlan *plan) {
    return (GauntletSetup){
        .is_daily = plan->is_daily, .has_seed = plan->names_seed, .seed = plan->seed, .handicaps = plan->handicaps};
}

/* `number` counts the bots made so far, and `member` is this one's place in its room. */
static inline BotConfig plan_bot(const TestPlan *plan, int number, int member) {
    BotConfig bot = {plan->skill, plan->never_parries, plan_seed(plan->seed, number), plan->selfish};
    if (plan->mixed && member > 0) { bot.skill = (Skill)(bot.seed % SKILL_NOVICE); }
    if (plan->teammate != TEAMMATE_PLAYING && member == plan->players - 1) { bot.skill = SKILL_IDLE; }
    return bot;
}

/* The bots that `mixed` and `teammate` make are never replaced by the controller. */
static inline bool plan_controls(const TestPlan *plan, int member) {
    return plan->controller && !(plan->mixed && member > 0) &&
           !(plan->teammate != TEAMMATE_PLAYING && member == plan->players - 1);
}

static inline const char *plan_skill_name(const TestPlan *plan) {
    return plan->controller ? "controller" : SKILL_NAMES[plan->skill];
}

/* Those of its level; or of any, for a level that is only on the server. */
static inline const Kits *plan_kits(const TestPlan *plan) {
    const Content *content = catalog_find(plan->catalog, plan->level.text);
    return (content ? content : plan->catalog->levels[0])->kits;
}

/* By its place among all bots, so that a bot which comes back is the same player to the server. */
static inline Name plan_bot_name(int place) {
    Name name;
    snprintf(name.text, sizeof name.text, "Bot %d", place + 1);
    return name;
}

static inline const char *ending_name(RunState ending) { return ending == RUN_VICTORY ? "victory" : "defeat"; }
