/* A rhythm is a short loop of presses and holds, played blindly with crude steering. These are the trials of one. */
#pragma once

#include "core/random.h"
#include "core/text.h"
#include "sim/world.h"

typedef enum { BUTTON_SLASH, BUTTON_GUARD, BUTTON_JUMP, BUTTON_DASH, BUTTON_SHOOT, BUTTON_COUNT } RhythmButton;
typedef enum { PRESSED_NEVER, PRESSED_ONCE, PRESSED_ALWAYS, PRESSED_COUNT } PressPattern;

enum { RHYTHM_TICKS_MAX = 60 };

typedef struct {
    int ticks;
    struct {
        PressPattern pattern;
        int at; /* For one that is pressed once; taken modulo `ticks`. */
    } buttons[BUTTON_COUNT];
    Command held;
    bool starts_behind; /* A dummy. */
    bool overlaps;      /* It steers for the enemy's middle. Otherwise it stops at sword's length. */
} Rhythm;

/* The slash chain, as it is meant to be played. */
extern const Rhythm SLASH_CHAIN_RHYTHM;

Rhythm rhythm_random(Random *random);

/* With one thing changed. */
Rhythm rhythm_varied(Rhythm rhythm, Random *random);

/* Such as "every 8 ticks: slash at 0, guard at 5; at sword's length". */
Line rhythm_describe(const Rhythm *rhythm);

/* Damage a second to a body of that size that stands still at the level's start. The player has no energy. */
double rhythm_damage_rate(const Rhythm *rhythm, const Content *content, Loadout loadout, Vec body, int ticks);

typedef struct {
    bool won;
    double seconds;
    double dealt; /* Share of the boss's health. */
} RhythmFight;

/* Alone, with no network, until victory or defeat or for `ticks_max`. */
RhythmFight rhythm_fight(const Rhythm *rhythm, const Content *content, Loadout loadout, Difficulty difficulty,
                         uint64_t seed, Tick ticks_max);
