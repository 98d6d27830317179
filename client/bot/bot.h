/* A bot holds the controls. It sees only the Frame, reacts with a person's delay and timing error,
 * and returns ordinary commands. It knows no boss by name. */
#pragma once

#include "sync/frame.h"

typedef enum { SKILL_IDLE, SKILL_MASHER, SKILL_TURTLE, SKILL_NOVICE, SKILL_AVERAGE, SKILL_EXPERT, SKILL_COUNT } Skill;
extern const char *const SKILL_NAMES[SKILL_COUNT];

typedef struct {
    Skill skill;
    bool never_parries;
    uint64_t seed;
} BotConfig;

typedef struct Bot Bot;

Bot *bot_create(BotConfig config);
void bot_destroy(Bot *bot);
Controls bot_controls(Bot *bot);
