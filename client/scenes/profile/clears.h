/* The player's progress: which levels they have cleared, their best times and grades, how far they have come against
 * each boss, and their other records. */
#pragma once

#include "content/content.h"
#include "scenes/profile/grade.h"
#include "scenes/profile/store.h"

enum { CLEARS_MAX = 2048, BOSSES_MET_MAX = 256, UNTIMED = 0 };

/* One for each level content, difficulty and party size. */
typedef struct {
    Name level;
    ContentHash content;
    Difficulty difficulty;
    int party;
    int32_t millis; /* The best time, or UNTIMED. */
    Grade grade;    /* The best, whatever its time. */
    bool unhurt;    /* Its boss was once beaten with no hit taken. */
} Clear;

/* The most in one won fight, or in one Gauntlet. */
typedef enum {
    BEST_PARRIES,
    BEST_TEAM_PLAYS,
    BEST_GAUNTLET_FIGHTS,
    BEST_DAILY_FIGHTS,
    BEST_GAUNTLET_RANK, /* Of one that was finished. */
    BEST_COUNT
} Best;

typedef struct {
    Name boss;
    int phase; /* From 0. */
} PhaseReached;

typedef struct {
    Clear items[CLEARS_MAX]; /* Oldest first. The oldest makes way when it is full. */
    int count;
    PhaseReached phases[BOSSES_MET_MAX]; /* Likewise. */
    int phase_count;
    int32_t bests[BEST_COUNT];
    Name fighters[FIGHTERS_MAX]; /* The first so many with which a fight was won. */
    int fighter_count;
} Clears;

extern const Store CLEARS_STORE;

/* Returns whether it is a new best time. */
bool clears_add(Clears *clears, Clear clear);

/* These never lower what is kept. */
void clears_raise_best(Clears *clears, Best best, int32_t value);
void clears_add_fighter(Clears *clears, Name fighter);
void clears_reach_phase(Clears *clears, PhaseReached reached);
int clears_phase_reached(const Clears *clears, const char *boss);

/* The hardest difficulty on which any version of the level was cleared, or -1. */
int clears_hardest(const Clears *clears, const char *level);

/* Whether it was won on that version of its level, which may be NULL. */
bool clear_is_current(const Clear *clear, const Content *content);

/* As "Best: 5 fights won". */
Line gauntlet_record(const Clears *clears);

/* The best time, or UNTIMED. With a NULL `content`, on the version of the level that was first cleared last. */
int32_t clears_best(const Clears *clears, const char *level, const ContentHash *content, Difficulty difficulty,
                    int party);
