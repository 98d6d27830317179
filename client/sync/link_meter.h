/* Measures the link from the game's own traffic, since ENet's figures count only reliable packets. */
#pragma once

#include "link/link.h"
#include "sync/frame.h"

enum { SENT_KEPT = 64 };

typedef struct {
    struct {
        Tick last;
        Micros at;
    } sent[SENT_KEPT];
    Tick confirmed;
    float round_trip; /* Milliseconds. */
    bool has_round_trip;
    Micros second_began;
    Tick second_first_snapshot;
    int second_snapshots;
    LinkTraffic second_traffic;
} LinkMeter;

/* A packet went out whose last command was for `last`. */
void link_meter_note_sent(LinkMeter *meter, Tick last, Micros now);

/* A snapshot came, in order or not. */
static inline void link_meter_note_snapshot(LinkMeter *meter) { meter->second_snapshots++; }

void link_meter_note_cursor(LinkMeter *meter, Tick cursor, Micros now);

/* Updates the round trip, and once a second the loss and the bytes. `latest` is the newest snapshot. */
void link_meter_read(LinkMeter *meter, LinkTraffic traffic, Tick latest, Micros now, LinkQuality *out);
