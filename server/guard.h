/* What the server holds against addresses: bans, wrong guesses and chat. */
#pragma once

#include "core/tick.h"
#include "link/address_cap.h"

enum { SUSPECTS_MAX = 1024 };

typedef struct {
    uint32_t host;
    Micros paid_until;
} Suspect;

/* When it is full, the address that owes least is forgotten. */
typedef struct {
    int count;
    Suspect suspects[SUSPECTS_MAX];
} Ledger;

/* Zero holds nothing against anyone. */
typedef struct {
    AddressCap cap;
    Ledger guesses, chat;
    uint32_t *bans;
    size_t ban_count;
} Guard;

void guard_free(Guard *guard);

void guard_set_banned(Guard *guard, uint32_t host, bool banned);
bool guard_bans(const Guard *guard, uint32_t host);

/* Whether the address may try a password or a room code. Only wrong ones count. */
bool guard_allows_guess(Guard *guard, uint32_t host, Micros now);
void guard_note_wrong_guess(Guard *guard, uint32_t host, Micros now);

/* Counts the line, if it is allowed. */
bool guard_take_chat(Guard *guard, uint32_t host, Micros now);
