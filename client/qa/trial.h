/* What a tester asked riposte-bot to try. */
#pragma once

#include "bot/bot.h"
#include "content/catalog.h"
#include "net/faults.h"

typedef struct {
    const Catalog *catalog;
    Name level;
    Difficulty difficulty;
    int players; /* To a room. */
    Skill skill;
    bool never_parries;
    uint64_t seed;
    int64_t runs;   /* For each room; unless `seconds` is set. */
    double seconds; /* Play again and again for this long. */
    Faults faults;
} Trial;

static inline BotConfig trial_bot(const Trial *trial, uint64_t seed, int number) {
    return (BotConfig){trial->skill, trial->never_parries, seed * 4096 + (uint64_t)number};
}
