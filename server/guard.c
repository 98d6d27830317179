#include "server/guard.h"

#include "core/allowance.h"

#include <stdlib.h>

static const Rate GUESS_RATE = {.interval = 6 * MICROS_PER_SECOND, .burst = 20};
static const Rate CHAT_RATE = {.interval = MICROS_PER_SECOND / 4, .burst = 20};

void guard_free(Guard *guard) { free(guard->bans); }

/* The count when there is none. */
static size_t index_of_ban(const Guard *guard, uint32_t host) {
    size_t index = 0;
    while (index < guard->ban_count && guard->bans[index] != host) { index++; }
    return index;
}

bool guard_bans(const Guard *guard, uint32_t host) { return index_of_ban(guard, host) < guard->ban_count; }

void guard_set_banned(Guard *guard, uint32_t host, bool banned) {
    size_t index = index_of_ban(guard, host);
    if (banned && index == guard->ban_count) {
        guard->bans = reallocate(guard->bans, ++guard->ban_count, sizeof host);
        guard->bans[index] = host;
    } else if (!banned && index < guard->ban_count) {
        guard->bans[index] = guard->bans[--guard->ban_count];
    }
}

static Micros *account_of(Ledger *ledger, uint32_t host, Micros now) {
    Suspect *lightest = ledger->suspects;
    for (Suspect *suspect = ledger->suspects; suspect < ledger->suspects + ledger->count; suspect++) {
        if (suspect->host == host) { return &suspect->paid_until; }
        if (suspect->paid_until < lightest->paid_until) { lightest = suspect; }
    }
    if (ledger->count == 0 || (lightest->paid_until > now && ledger->count < SUSPECTS_MAX)) {
        lightest = &ledger->suspects[ledger->count++];
    }
    *lightest = (Suspect){.host = host};
    return &lightest->paid_until;
}

bool guard_allows_guess(Guard *guard, uint32_t host, Micros now) {
    return allowance_remains(*account_of(&guard->guesses, host, now), GUESS_RATE, now);
}

void guard_note_wrong_guess(Guard *guard, uint32_t host, Micros now) {
    allowance_take(account_of(&guard->guesses, host, now), GUESS_RATE, now);
}

bool guard_take_chat(Guard *guard, uint32_t host, Micros now) {
    return !address_cap_applies(guard->cap, host) ||
           allowance_take(account_of(&guard->chat, host, now), CHAT_RATE, now);
}
