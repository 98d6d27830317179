/* A bot holds the controls. It reads only the Frame, reacts with a person's delay and timing error,
 * and returns ordinary commands. It knows no boss by name. docs/balance.md lists what it knows that a person may not.
 */
#pragma once

#include "sync/frame.h"

typedef enum { SKILL_IDLE, SKILL_MASHER, SKILL_TURTLE, SKILL_NOVICE, SKILL_AVERAGE, SKILL_EXPERT, SKILL_COUNT } Skill;
extern const char *const SKILL_NAMES[SKILL_COUNT];

typedef struct {
    Skill skill;
    bool never_parries;
    uint64_t seed;
    bool selfish; /* It fights and revives, but ignores all team play. */
} BotConfig;

typedef struct Bot Bot;

Bot *bot_create(BotConfig config);
void bot_destroy(Bot *bot);
Controls bot_controls(Bot *bot);
