/* The players of a room, as rows on the screens between fights. */
#pragma once

#include "scenes/session.h"
#include "view/view.h"

enum { PARTY_ROW_HEIGHT = 54, PARTY_ROW_PITCH = 62 };

/* Draws the seat's plate, portrait and name, and leaves `spared` of the plate's right end to the caller. `size` is the
 * screen's. */
void draw_party_row(View *view, Vec size, const Frame *frame, int seat, Rect plate, float spared, float alpha);

/* For a player who cannot start: what they wait for, be it the leader or the server. */
void draw_waiting(Canvas *canvas, Vec size, const Session *session, Vec at, float alpha);

static inline bool frame_leads(const Frame *frame) { return !frame->spectating && frame->leader == frame->seat; }
