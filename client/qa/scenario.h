/* A tester's scenario: a level, a link, timed gestures and expectations. docs/testing.md gives the format.
 * Its ticks count from the run's start, as a replay's do. */
#pragma once

#include "bot/bot.h"
#include "link/faults.h"

enum { SCENARIO_VERSION = 1, SCENARIO_SIZE_MAX = 64 << 10, SCENARIO_LINES_MAX = 256, SCENARIO_TICK_MAX = 216000 };

typedef struct {
    int seat, from, ticks;
    int every; /* Ticks between presses; 0 for one press. */
    Command held, pressed;
} TimedGesture;

/* Events of the whole run come first, a player's from SUBJECT_PARRY on, and measures from SUBJECT_HEALTH on. */
typedef enum {
    SUBJECT_STUNNED,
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
    SUBJECT_HEALTH,
    SUBJECT_ENERGY,
    SUBJECT_X,
    SUBJECT_Y,
    SUBJECT_BOSS_HEALTH,
    SUBJECT_COUNT
} ClaimSubject;
extern const char *const SUBJECT_NAMES[SUBJECT_COUNT];

typedef enum { COMPARE_IS, COMPARE_ABOVE, COMPARE_BELOW, COMPARE_COUNT } Comparison;

typedef struct {
    int line;
    char text[96]; /* As written. */
    ClaimSubject subject;
    int seat, tick;
    bool never; /* Of an event. */
    Comparison comparison;
    double value;
} Claim;

typedef struct {
    char level[256];
    Difficulty difficulty;
    uint64_t seed;
    int players;
    bool is_bot[PLAYERS_MAX];
    Skill skills[PLAYERS_MAX];
    Faults faults;
    int gesture_count, claim_count;
    TimedGesture gestures[SCENARIO_LINES_MAX];
    Claim claims[SCENARIO_LINES_MAX];
} Scenario;

/* Any bytes are safe. Touches no file; `name` is for errors, which read NAME:LINE: cause. */
bool scenario_parse(const uint8_t *bytes, size_t size, const char *name, Scenario *out, Error *error);
