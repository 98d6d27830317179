/* The tools for people who make levels or look into lag: reloading, F1's inspector and F3's network graph. */
#pragma once

#include "scenes/workshop/inspector.h"
#include "scenes/workshop/reload.h"
#include "view/overlays/net_graph.h"

/* Starts zeroed. Every `session` below may be NULL. */
typedef struct {
    Reload reload;
    Inspector inspector;
    NetGraph net_graph;
} Workshop;

/* Returns whether the event was one of its keys. */
bool workshop_handle(Workshop *workshop, const Session *session, const SDL_Event *event);

/* Call at every update. */
void workshop_follow(Workshop *workshop, const Session *session, Micros now);

/* Over a fight. Without a session the inspector is left out. */
void workshop_draw(const Workshop *workshop, const Session *session, Canvas *canvas);
