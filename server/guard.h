/* Bans and mutes, and the limits on wrong guesses and on chat, for each origin. */
#pragma once

#include "link/origin_allowances.h"
#include "server/sanctions.h"

/* Zero bans and limits nobody. */
typedef struct {
    AddressCap cap;
    OriginAllowances guesses, chat;
    Sanctions sanctions;
} Guard;

void guard_free(Guard *guard);

/* Whether the origin may try a password or a room code. Only wrong ones count. */
bool guard_allows_guess(Guard *guard, Origin origin, Micros now);
void guard_note_wrong_guess(Guard *guard, Origin origin, Micros now);

/* Counts the line, if it is allowed. */
bool guard_take_chat(Guard *guard, Origin origin, Micros now);
