#include "local/ally.h"

#include "platform/clock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct Ally {
    pthread_t thread;
    atomic_bool stopping, ended;
    Client *client; /* These two are the thread's until it has ended. */
    Bot *bot;
};

static void *play(void *context) {
    Ally *ally = context;
    while (!ally->stopping && client_status(ally->client)->state != CLIENT_CLOSED) {
        Micros now = clock_now();
        client_update(ally->client, now, bot_controls(ally->bot));
        clock_sleep_until(now + micros_of(1));
    }
    ally->ended = true;
    return NULL;
}

static void destroy(Ally *ally) {
    client_destroy(ally->client);
    bot_destroy(ally->bot);
    free(ally);
}

Ally *ally_start(const ClientConfig *config, BotConfig bot, Error *error) {
    Link *link = link_create_udp(error);
    if (!link) { return NULL; }
    Ally *ally = allocate(1, sizeof *ally);
    ally->client = client_create(config, link, clock_now());
    ally->bot = bot_create(bot);
    int failure = pthread_create(&ally->thread, NULL, play, ally);
    if (!failure) { return ally; }
    error_set(error, "cannot start a bot: %s", strerror(failure));
    destroy(ally);
    return NULL;
}

void ally_stop(Ally *ally) {
    if (!ally) { return; }
    ally->stopping = true;
    pthread_join(ally->thread, NULL);
    destroy(ally);
}

const ClientStatus *ally_ending(const Ally *ally) { return ally->ended ? client_status(ally->client) : NULL; }
