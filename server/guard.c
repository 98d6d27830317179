#include "server/guard.h"

static const Rate GUESS_RATE = {.interval = 6 * MICROS_PER_SECOND, .burst = 20};
static const Rate CHAT_RATE = {.interval = MICROS_PER_SECOND / 4, .burst = 20};

void guard_free(Guard *guard) { sanctions_free(&guard->sanctions); }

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
