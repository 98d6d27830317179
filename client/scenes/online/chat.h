/* Talking in an online room: lines of text, and pings in the world. */
#pragma once

#include "scenes/ui/entry.h"
#include "sync/room_talk.h"

typedef struct App App;

/* Starts zeroed. */
typedef struct {
    uint64_t line_count;
    Micros heard_at[CHAT_LINES_KEPT]; /* By the same index as RoomTalk.lines. */
    Entry draft;                      /* Outlasts the scene if a fight begins or ends under it. */
} Chat;

/* Call at every update while there is a client. */
void chat_follow(App *app);

void chat_open(App *app);

/* The latest lines that fit in `place`, newest lowest. When `fleeting`, each fades after a while. */
void chat_draw_lines(const App *app, Canvas *canvas, Rect place, bool fleeting);

/* The newest of them, for a while, in the corner that a menu leaves free. */
void chat_draw_corner(const App *app, Canvas *canvas);

void chat_draw_pings(const App *app, Canvas *canvas);
