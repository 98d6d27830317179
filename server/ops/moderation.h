/* The host's orders about players and their records. Those that take a Server run on the tick thread, and the rest on
 * the worker. */
#pragma once

#include "ops/order.h"

bool moderation_list_players(Order *order, Server *server);
bool moderation_kick(Order *order, Server *server);

/* Looks for the player among those who are here, before an order that also reaches those who have left. */
bool moderation_look_here(Order *order, Server *server);

bool moderation_ban(Order *order);
bool moderation_unban(Order *order);
bool moderation_list_bans(Order *order);

bool moderation_mute(Order *order);
bool moderation_unmute(Order *order);
bool moderation_list_mutes(Order *order);

bool moderation_list_visits(Order *order);

bool moderation_list_records(Order *order);
bool moderation_remove_record(Order *order);
bool moderation_remove_records(Order *order);
