/* Who plays at this screen, and with which device. Every device is the first player's until it joins as a player of
 * its own, by holding Start or Enter. The couch outlasts sessions, which connect whoever is on it. */
#pragma once

#include "scenes/couch_player.h"
#include "scenes/profile/profile.h"

#define JOIN_HOLD MICROS_PER_SECOND

/* The pads come first, by their slots in Devices. The mouse goes with the keyboard. */
enum { COUCH_KEYBOARD = PADS_MAX, COUCH_TOUCH, COUCH_DEVICE_COUNT };

/* What is the same about a pad each time that it is plugged in. */
typedef struct {
    char model[33];
    char serial[48]; /* Empty for most pads on a cable, and in a browser. */
} PadIdentity;

typedef struct {
    bool is_there;
    SDL_JoystickID id; /* Of a pad, like the next. Later ones are higher. */
    PadIdentity identity;
    int owner;        /* A player's place. */
    uint64_t used_at; /* Rises with each press but Start's and Enter's. 0 for never. */
    bool is_held;     /* Its Start or Enter is down, and not yet known to be a press or a hold. */
    Micros held_since;
    Signal press;
} CouchDevice;

typedef struct {
    bool is_lost;
    PadIdentity identity;
    SDL_JoystickID last_id; /* Pads up to this one were there before, and so are other pads. */
    uint64_t order;
    Micros waited;
} LostPad;

typedef struct {
    Profile *profile;
    CouchPlayer *first; /* Its Devices read every event, and keep the pads open. */
    CouchPlayer companions[COMPANIONS_MAX];
    CouchDevice devices[COUCH_DEVICE_COUNT];
    LostPad lost[PLAYERS_MAX]; /* By place. */
    uint64_t event_count;
} Couch;

/* What one event comes to. */
typedef struct {
    CouchPlayer *player;
    Signals signals;
    bool interrupts; /* Somebody can no longer reach their controls. */
} CouchInput;

/* What the present screen allows. */
typedef struct {
    bool is_open;     /* To joining and leaving. */
    bool is_fighting; /* So Enter is a move for whoever has bound it. */
    bool is_paused;
} CouchRules;

void couch_open(Couch *couch, CouchPlayer *first, Profile *profile);
void couch_close(Couch *couch);

/* Place 0 is the first player's. */
const CouchPlayer *couch_at(const Couch *couch, int place);
int couch_size(const Couch *couch);
const char *couch_name_at(const Couch *couch, int place);
const CouchPlayer *couch_keyboard_player(const Couch *couch);

/* From a device that could join or leave, a press of Start or Enter is told only when it ends early. */
CouchInput couch_read(Couch *couch, const SDL_Event *event, Vec window, CouchRules rules, Micros at);

/* Completes the holds, and sees off whoever has lost their seat or has long been without a pad.
 * `span` has passed since the last call. */
void couch_update(Couch *couch, CouchRules rules, Micros now, Micros span);

/* Call at every update of a session. */
void couch_rumble(Couch *couch);

bool couch_may_join(const Couch *couch, const CouchDevice *device);

/* The place of whoever has waited longest for their pad, and will get the next spare one that is pressed; or -1. */
int couch_awaiting_pad(const Couch *couch);
