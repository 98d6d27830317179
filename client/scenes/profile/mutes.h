/* The players whom this one has muted for themselves. An identity is of one server, so one list serves them all. */
#pragma once

#include "protocol/join.h"
#include "scenes/profile/store.h"

enum { MUTES_MAX = 256 };

typedef struct {
    Identity identity;
    char name[PLAYER_NAME_SIZE]; /* When they were muted. */
} MutedPlayer;

/* Latest first. The oldest makes way when it is full. */
typedef struct {
    MutedPlayer players[MUTES_MAX];
    int count;
} Mutes;

bool mutes_include(const Mutes *mutes, Identity identity);
void mutes_set(Mutes *mutes, const MutedPlayer *player, bool muted);

/* As the member "muted" of a file, which may lack it. */
void mutes_read(Json root, Mutes *mutes);
void mutes_write(json_t *root, const Mutes *mutes);

/* Makes in `onto` the changes that led from `before` to `after`. */
void mutes_merge(Mutes *onto, const Mutes *before, const Mutes *after);
