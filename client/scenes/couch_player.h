/* One person at this machine: their devices, the controller that those feed, and their connection to a room. */
#pragma once

#include "input/controller.h"
#include "scenes/profile/settings.h"
#include "sync/client.h"

typedef struct {
    const Settings *settings; /* For the bindings and the strength of rumble. */
    Devices devices;
    Controller *controller;
    int place;        /* On the couch, from 0. It is not their seat in a room. */
    bool is_present;  /* The first player always is. */
    Micros joined_at; /* On the shell's clock. 0 for the first. */
    Client *client;   /* NULL outside a room. The session makes it and ends it. */
    uint64_t rumble_cursor;
} CouchPlayer;

/* The settings must outlive the player, and may change under it. */
CouchPlayer couch_player_open(const Settings *settings);
void couch_player_close(CouchPlayer *player);

/* Takes NULL, for none. */
void couch_player_connect(CouchPlayer *player, Client *client);

/* As their own connection has it, or NULL. */
static inline const Frame *couch_player_frame(const CouchPlayer *player) {
    return player->client ? client_frame(player->client) : NULL;
}

void couch_player_rumble(const CouchPlayer *player, Rumble rumble);

/* Call at every update: rumbles for what has happened to their fighter. */
void couch_player_follow(CouchPlayer *player);

/* Whether one prompt would serve them both. */
bool couch_players_press_alike(const CouchPlayer *a, const CouchPlayer *b);

/* Whether the event means that they can no longer reach the controls. */
bool couch_player_is_interrupted(const CouchPlayer *player, const SDL_Event *event);
