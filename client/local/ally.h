/* A bot that a player brings into an online room. It is an ordinary client, with a thread and the real clock to
 * itself, so a slow window does not make it play worse. */
#pragma once

#include "bot/bot.h"
#include "sync/client.h"

typedef struct Ally Ally;

/* NULL on failure. */
Ally *ally_start(const ClientConfig *config, BotConfig bot, Error *error);

/* Gives up its seat. Takes NULL. */
void ally_stop(Ally *ally);

/* NULL while it is in the room or on its way there; then why it is not. */
const ClientStatus *ally_ending(const Ally *ally);
