/* Start and Ready. A start waits for those who are not ready, but only so long. Whoever pressed Start keeps the count,
 * and the server passes it on. */
#pragma once

#include "scenes/session.h"
#include "view/paint/label.h"

enum { READY_WAIT_SECONDS = 10 };

/* All zero while this screen has called no start. */
typedef struct {
    Micros ends_at;
    int seconds_told;
} StartCall;

/* Of all who play at this screen. */
bool lobby_is_ready(const Frame *frame);

/* Calls a start, or calls off the one that is being counted. */
void start_call_switch(StartCall *call, const Session *session, Micros now);

/* Call at every update. Starts the run once nobody is awaited or the time is up. */
void start_call_follow(StartCall *call, const Session *session, Micros now);

void draw_start_count(Canvas *canvas, const Frame *frame, Vec at);
