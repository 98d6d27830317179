/* The network graph: the last half minute of round trip, jitter, loss, corrections and bytes. */
#pragma once

#include "sync/frame.h"
#include "view/paint/canvas.h"

enum { NET_GRAPH_SAMPLES = 120 };

/* All zero is a valid start. */
typedef struct {
    bool shown;
    Micros next_sample;
    int64_t count; /* Of samples ever taken. */
    LinkQuality samples[NET_GRAPH_SAMPLES];
} NetGraph;

/* Call on every frame, shown or not, so that it can explain a hitch that has just passed. */
void net_graph_note(NetGraph *graph, const LinkQuality *link, Micros now);

void net_graph_draw(Canvas *canvas, const NetGraph *graph);
