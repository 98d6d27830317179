/* The browser that the game runs in, if it does. On a desktop none of these does anything. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool has_full_screen;
    bool is_phone;
    /* The link to the server that the page came from, which is the only one that it can dial. Both are empty when the
     * page came from a host of plain files. */
    char server[320], server_name[128];
} Browser;

/* NULL on a desktop. */
const Browser *browser_in_use(void);

typedef struct {
    const char *code; /* Empty outside an online room. */
    const char *fingerprint;
    int seat; /* Below 0 for none. */
    bool spectates;
    int64_t ticks_played, ticks_mispredicted, ticks_compared, ticks_diverged;
} BrowserRoom;

/* Keeps the page's address that of the room, so that a reload returns there. Cheap enough for every frame. */
void browser_note_room(BrowserRoom room);

/* Leaves this page for that of another server. */
void browser_visit(const char *link);

/* Hands a copy to the player's downloads. */
void browser_download(const char *path);

/* Lets the player choose a replay, which then comes as SDL_DROPFILE. */
void browser_ask_for_replay(void);
