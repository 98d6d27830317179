/* The players of a room, as rows on the screens between fights. */
#pragma once

#include "scenes/app.h"

enum { PARTY_WIDTH = 660, PARTY_ROW_PITCH = 62 };

/* Draws the seat's plate, portrait and name, `row` rows below `top`, and returns the plate. */
Rect draw_party_row(const App *app, int seat, Vec top, int row, float alpha);

/* In place of the leader's button, for everyone else. */
void draw_waiting_for_leader(const App *app, Vec at, float alpha);

static inline const char *leaving_label(const App *app) {
    if (!app->plan.online) { return "Quit to title"; }
    return app->plan.hosts ? "Close the room" : "Leave the room";
}

static inline bool frame_leads(const Frame *frame) { return !frame->spectating && frame->leader == frame->seat; }
