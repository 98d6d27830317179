#include "local/ally.h"

#include "local/task.h"
#include "platform/clock.h"

#include <stdatomic.h>
#include <stdlib.h>

struct Ally {
    SteppedTask *task;
    Client *client; /* These two are the task's until it is done. */
    Bot *bot;
    atomic_int fighter;
};

static Micros play(void *context, Micros now) {
    Ally *ally = context;
    const Content *content = client_status(ally->client)->content;
    if (content) { client_choose_fighter(ally->client, kits_fighter(content->kits, ally->fighter)->label.id.text); }
    client_update(ally->client, now, bot_controls(ally->bot));
    return client_status(ally->client)->state == CLIENT_CLOSED ? TASK_DONE : now + micros_of(1);
}

Ally *ally_start(Link *link, const ClientConfig *config, BotConfig bot, int fighter) {
    Ally *ally = allocate(1, sizeof *ally);
    ally->client = client_create(config, link, clock_now());
    ally->bot = bot_create(bot);
    ally->fighter = fighter;
    ally->task = task_start(play, ally);
    return ally;
}

void ally_choose_fighter(Ally *ally, int fighter) { ally->fighter = fighter; }

void ally_update(Ally *ally) {
    if (ally) { task_update(ally->task); }
}

void ally_stop(Ally *ally) {
    if (!ally) { return; }
    task_stop(ally->task);
    client_destroy(ally->client);
    bot_destroy(ally->bot);
    free(ally);
}

const ClientStatus *ally_ending(const Ally *ally) {
    return task_is_done(ally->task) ? client_status(ally->client) : NULL;
}
