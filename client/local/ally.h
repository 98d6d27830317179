/* A bot that a player brings into an online room: an ordinary client on the real clock, run as a SteppedTask. */
#pragma once

#include "bot/bot.h"
#include "sync/client.h"

typedef struct Ally Ally;

/* Takes ownership of `link`. `fighter` is an index into those of the room. */
Ally *ally_start(Link *link, const ClientConfig *config, BotConfig bot, int fighter);
void ally_choose_fighter(Ally *ally, int fighter);

/* Call in every frame. Takes NULL. */
void ally_update(Ally *ally);

/* Gives up its seat. Takes NULL. */
void ally_stop(Ally *ally);

/* NULL while it is in the room or on its way there; then why it is not. */
const ClientStatus *ally_ending(const Ally *ally);
