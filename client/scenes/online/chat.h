/* What is said in an online room: lines of text, and pings in the world. */
#pragma once

#include "audio/audio.h"
#include "scenes/profile/profile.h"
#include "scenes/session.h"
#include "scenes/ui/entry.h"
#include "view/view.h"

/* Starts zeroed but for the session and the profile. */
typedef struct {
    const Session *session;
    Profile *profile; /* Whose muted players it leaves out. */
    Micros now;
    uint64_t line_count;
    Micros heard_at[CHAT_LINES_KEPT]; /* By the same index as RoomTalk.lines. */
    Entry draft;                      /* Outlasts its screen if a fight begins or ends under it. */
} Chat;

/* Call at every update: dates each new line, and sounds it. */
void chat_follow(Chat *chat, Audio *audio, Micros now);

bool chat_is_logged(const Chat *chat);

/* The newest line that a player wrote, or NULL. */
const ChatLine *chat_last_said(const Chat *chat);

/* The latest lines that fit in `place`, newest lowest. When `fleeting`, each fades after a while.
 * New notices from the server that do not fit there whole go across the top of the screen. */
void chat_draw_lines(const Chat *chat, Canvas *canvas, Rect place, bool fleeting);

/* The newest of them, for a while, in the corner that a menu leaves free on a screen of that size. */
void chat_draw_corner(const Chat *chat, Canvas *canvas, Vec size);

void chat_draw_pings(const Chat *chat, const View *view, Canvas *canvas);
