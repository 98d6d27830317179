/* Turns what happens in a Frame into sounds. */
#pragma once

#include "audio/mixer.h"
#include "sync/frame.h"

enum { RECENT_SOUNDS = 16 };

/* Starts zeroed. */
typedef struct {
    bool following;
    uint64_t cursor;
    RunState run;
    int attempt;
    int streak; /* The player's own parries in a row. */
    Tick last_parry;
    int seconds_counted;  /* That were left of the countdown. */
    int phase;            /* The boss's. */
    float ducked, hushed; /* Seconds for which the music is to stay quiet, and silent. */
    struct {
        const Sound *sound;
        Tick tick;
        float gain;
    } recent[RECENT_SOUNDS];
    int next_recent;
} FightSound;

void fight_sound_follow(FightSound *fight, const Frame *frame, Vec listener, const Bank *bank, Mixer *mixer);

/* Lets `seconds` pass, and gives the share of its volume that the fight leaves to the music. */
float fight_sound_room_for_music(FightSound *fight, float seconds);

/* How full the music should be, from 0 to INTENSITY_MAX. */
int fight_intensity(const Frame *frame);
