/* One unbroken stretch of play on one connection: from the server's messages and the controls to a Frame. */
#pragma once

#include "protocol/join_messages.h"
#include "protocol/messages.h"
#include "sync/frame.h"
#include "sync/recording_file.h"
#include "sync/show_clock.h"
#include "sync/stats.h"

typedef struct Play Play;

/* `stats` and `link` must outlive it. A spectator needs no link if its messages come from elsewhere. */
Play *play_create(const Content *content, const Welcome *welcome, bool audits, Link *link, ClientStats *stats);
void play_destroy(Play *play);

/* The files must outlive it. `screen` takes this player's commands: it is `file`, or the first player's on a couch. */
void play_record_to(Play *play, RecordingFile *file, RecordingFile *screen);
void play_share_clock(Play *play, SharedClock *clock);

/* False when the message is malformed, or not one of play's. */
bool play_receive(Play *play, Tag tag, Wire *wire, Channel channel, Micros now);

/* Reconciles with what was received, steps each tick that has passed, and queues the commands. */
void play_update(Play *play, Micros now, Controls controls);

/* NULL until the server has sent the player's own state. */
const Frame *play_frame(const Play *play);

void play_pick_boon(Play *play, int slot);

/* A spectator follows the next player, or for -1 the one before. */
void play_follow_next(Play *play, int way);
