/* The player's progress: which levels they have cleared, their best times, and how far they have come against each
 * boss. */
#pragma once

#include "content/content.h"
#include "scenes/profile/store.h"

enum { CLEARS_MAX = 2048, BOSSES_MET_MAX = 256, UNTIMED = 0 };

/* One for each level content, difficulty and party size. */
typedef struct {
    Name level;
    ContentHash content;
    Difficulty difficulty;
    int party;
    int32_t millis; /* The best time, or UNTIMED. */
} Clear;

typedef struct {
    Name boss;
    int phase; /* From 0. */
} PhaseReached;

typedef struct {
    Clear items[CLEARS_MAX]; /* Oldest first. The oldest makes way when it is full. */
    int count;
    PhaseReached phases[BOSSES_MET_MAX]; /* Likewise. */
    int phase_count;
} Clears;

extern const Store CLEARS_STORE;

/* Returns whether it is a new best time. */
bool clears_add(Clears *clears, Clear clear);

/* Never lowers what is kept. */
void clears_reach_phase(Clears *clears, PhaseReached reached);
int clears_phase_reached(const Clears *clears, const char *boss);

/* The hardest difficulty on which any version of the level was cleared, or -1. */
int clears_hardest(const Clears *clears, const char *level);

/* The best time, or UNTIMED. With a NULL `content`, on the version of the level that was first cleared last. */
int32_t clears_best(const Clears *clears, const char *level, const ContentHash *content, Difficulty difficulty,
                    int party);
