#include "server/guard.h"

#include <stdlib.h>

static const Rate GUESS_RATE = {.interval = 6 * MICROS_PER_SECOND, .burst = 20};
static const Rate CHAT_RATE = {.interval = MICROS_PER_SECOND / 4, .burst = 20};

void guard_free(Guard *guard) { free(guard->bans); }

/* The count when there is none. */
static size_t index_of_ban(const Guard *guard, Origin origin) {
    size_t index = 0;
    while (index < guard->ban_count && !origin_equal(guard->bans[index], origin)) { index++; }
    return index;
}

bool guard_bans(const Guard *guard, Origin origin) { return index_of_ban(guard, origin) < guard->ban_count; }

void guard_set_banned(Guard *guard, Origin origin, bool banned) {
    size_t index = index_of_ban(guard, origin);
    if (banned && index == guard->ban_count) {
        guard->bans = reallocate(guard->bans, ++guard->ban_count, sizeof origin);
        guard->bans[index] = origin;
    } else if (!banned && index < guard->ban_count) {
        guard->bans[index] = guard->bans[--guard->ban_count];
    }
}

bool guard_allows_guess(Guard *guard, Origin origin, Micros now) {
    return allowance_remains(*origin_allowance(&guard->guesses, origin, now), GUESS_RATE, now);
}

void guard_note_wrong_guess(Guard *guard, Origin origin, Micros now) {
    allowance_take(origin_allowance(&guard->guesses, origin, now), GUESS_RATE, now);
}

bool guard_take_chat(Guard *guard, Origin origin, Micros now) {
    return !address_cap_applies(guard->cap, origin) ||
           allowance_take(origin_allowance(&guard->chat, origin, now), CHAT_RATE, now);
}
