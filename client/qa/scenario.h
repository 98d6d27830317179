/* A tester's scenario: a level, a link, timed gestures, set-ups and expectations. See docs/scenarios.md.
 * Its ticks count from the run's start, as a replay's do. */
#pragma once

#include "bot/bot.h"
#include "link/faults.h"

enum {
    SCENARIO_VERSION = 1,
    SCENARIO_SIZE_MAX = 64 << 10,
    SCENARIO_LINES_MAX = 256,
    SCENARIO_LINE_SIZE = 300,
    SCENARIO_TICK_MAX = 216000
};

typedef struct {
    int seat, from, ticks;
    int every; /* Ticks between presses; 0 for one press. */
    Command held, pressed;
} TimedGesture;

typedef enum { SETUP_HEALTH, SETUP_POSTURE, SETUP_PHASE, SETUP_ACTION, SETUP_PLACE } SetupKind;

/* Something done to the world, to reach the moment under test. */
typedef struct {
    int line, tick;
    SetupKind kind;
    Name enemy; /* Empty for the boss. */
    Name action;
    double value; /* Per cent, or a phase from 1. */
    int seat;
    Vec place;
} Setup;

/* Events of the whole run come first, a player's from SUBJECT_PARRY on, and measures from SUBJECT_HEALTH on. */
typedef enum {
    SUBJECT_STUNNED,
    SUBJECT_ACTION,
    SUBJECT_PHASE,
    SUBJECT_CHECK,
    SUBJECT_CHECK_WON,
    SUBJECT_CHECK_LOST,
    SUBJECT_UNISON,
    SUBJECT_TEAM_FINISHER,
    SUBJECT_PART_BROKEN,
    SUBJECT_RALLY_PASS,
    SUBJECT_RALLY_HOME,
    SUBJECT_PLATES,
    SUBJECT_VICTORY,
    SUBJECT_DEFEAT,
    SUBJECT_PARRY,
    SUBJECT_GUARD,
    SUBJECT_DODGE,
    SUBJECT_HURT,
    SUBJECT_DOWNED,
    SUBJECT_STRIKE,
    SUBJECT_FINISHER,
    SUBJECT_REVIVE,
    SUBJECT_FLANK,
    SUBJECT_CAUGHT,
    SUBJECT_ESCAPE,
    SUBJECT_SKILL,
    SUBJECT_COUNTER,
    SUBJECT_HEALTH,
    SUBJECT_ENERGY,
    SUBJECT_X,
    SUBJECT_Y,
    SUBJECT_BOSS_HEALTH,
    SUBJECT_BOSS_POSTURE,
    SUBJECT_BOSS_PHASE,
    SUBJECT_COUNT
} ClaimSubject;
extern const char *const SUBJECT_NAMES[SUBJECT_COUNT];

/* An event or a measure. */
typedef struct {
    ClaimSubject subject;
    int seat;
    int phase;          /* From 1. */
    Name enemy, action; /* The enemy's name is empty for any. */
} Topic;

typedef enum { COMPARE_IS, COMPARE_ABOVE, COMPARE_BELOW, COMPARE_COUNT } Comparison;
typedef enum { TIMING_BY, TIMING_AT, TIMING_AFTER, TIMING_COUNT } ClaimTiming;

typedef struct {
    int line;
    char text[160]; /* As written. */
    Topic topic;
    bool never; /* Of an event. */
    Comparison comparison;
    double value;
    ClaimTiming timing;
    bool is_anchored; /* Then `tick` counts from the first `anchor`, and not from the run's start. */
    Topic anchor;
    int tick;
    int within; /* For TIMING_AFTER. */
} Claim;

/* As written, since only the level knows what there is. Each line is 0 if there is none. */
typedef struct {
    int fighter_line, boons_line;
    Name fighter;
    char boons[SCENARIO_LINE_SIZE]; /* With commas between. */
} ScenarioKit;

typedef struct {
    char level[256];
    Difficulty difficulty;
    uint64_t seed;
    int players;
    bool is_bot[PLAYERS_MAX];
    Skill skills[PLAYERS_MAX];
    ScenarioKit kits[PLAYERS_MAX];
    Faults faults[PLAYERS_MAX];
    int gesture_count, setup_count, claim_count;
    TimedGesture gestures[SCENARIO_LINES_MAX];
    Setup setups[SCENARIO_LINES_MAX];
    Claim claims[SCENARIO_LINES_MAX];
} Scenario;

/* Any bytes are safe. Touches no file; `name` is for errors, which read NAME:LINE: cause. */
bool scenario_parse(const uint8_t *bytes, size_t size, const char *name, Scenario *out, Error *error);
