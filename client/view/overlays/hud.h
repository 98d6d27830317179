/* The boss's bars, a chip for each player, the party's revives, the run timer, and a sign of a poor link. */
#pragma once

#include "sync/frame.h"
#include "view/art/art.h"

/* A bar that leaves what it has just lost showing for a moment. */
typedef struct {
    float value, trail;
    float trail_wait;
} HudBar;

/* All zero is a valid start. */
typedef struct {
    const Enemy *boss; /* The last one seen, kept while its bars fade. */
    float boss_shown;
    int phase;
    HudBar boss_health;
    float posture;
    HudBar healths[PLAYERS_MAX];
    float boon_glows[PLAYERS_MAX][BOONS_MAX]; /* 1 as each takes effect. */
    float withdrawn;                          /* How far it has slid off the screen, 0 to 1. The caller's to set. */
} Hud;

typedef struct {
    float aspect; /* The screen's width over its height. */
    float ui_scale;
} Viewport;

/* How far down the screen the boss's bars reach, from 0 to 1. */
float hud_bars_share(Viewport viewport);

void hud_react(Hud *hud, const Frame *frame, const Cue *cue);
void hud_advance(Hud *hud, const Frame *frame, float seconds);

/* Shrinks below `scale` when the window is too narrow for it. */
void hud_draw(Canvas *canvas, const Hud *hud, const Art *art, const Frame *frame, float scale);

void hud_draw_portrait(Canvas *canvas, const Rig *rig, int seat, Vec at, float scale, Color color);

/* Parts of the HUD, each centred on `at`. They draw nothing while the Timeline has no such record. */
void hud_draw_revives(Canvas *canvas, const Frame *frame, Vec at);
void hud_draw_countdown(Canvas *canvas, const Frame *frame, Vec at);
