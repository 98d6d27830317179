/* What a client asks of its room. */
#include "core/text.h"
#include "protocol/gauntlet_messages.h"
#include "protocol/room_messages.h"
#include "sync/client_state.h"

#include <string.h>

void client_send_fighter(Client *client) {
    Message message;
    wire_text(message_begin(&message, TAG_FIGHTER), client->config.fighter.text, sizeof client->config.fighter.text);
    message_send(&message, client->link, 0, CHANNEL_CONTROL);
}

void client_send_colour(Client *client) {
    Message message;
    wire_int(message_begin(&message, TAG_COLOUR), &client->colour, 0, WORN_COLOUR_MAX);
    message_send(&message, client->link, 0, CHANNEL_CONTROL);
}

bool client_may_start(const Client *client) {
    return client_is_playing(client) && client->welcome.seat < PLAYERS_MAX &&
           (client_leads(client) || client->leader_is_away);
}

void client_start_run(Client *client) {
    if (client_is_playing(client)) { message_send_bare(TAG_START_RUN, client->link, 0, CHANNEL_CONTROL); }
}

void client_practise(Client *client, int phase) {
    if (client_is_playing(client)) { message_send_number(TAG_PRACTISE, phase, client->link, 0); }
}

void client_choose_difficulty(Client *client, Difficulty difficulty) {
    if (!client_is_playing(client)) { return; }
    client->chosen_difficulty = difficulty;
    message_send_number(TAG_DIFFICULTY, (int32_t)difficulty, client->link, 0);
}

Difficulty client_chosen_difficulty(const Client *client) { return client->chosen_difficulty; }

void client_choose_fighter(Client *client, const char *id) {
    if (strcmp(client->config.fighter.text, id) == 0) { return; }
    text_copy(client->config.fighter.text, sizeof client->config.fighter.text, id);
    if (client_is_playing(client) || client->next_play) { client_send_fighter(client); }
}

void client_wear_colour(Client *client, int colour) {
    if (client->colour == colour) { return; }
    client->colour = colour;
    if (client_is_playing(client) || client->next_play) { client_send_colour(client); }
}

void client_set_readiness(Client *client, Readiness readiness) {
    Message message;
    wire_readiness(message_begin(&message, TAG_READINESS), &readiness);
    if (client_is_playing(client)) { message_send(&message, client->link, 0, CHANNEL_CONTROL); }
}

void client_choose_level(Client *client, LevelChoice choice) {
    Message message;
    wire_level_choice(message_begin(&message, TAG_CHOOSE_LEVEL), &choice);
    if (client_is_playing(client)) { message_send(&message, client->link, 0, CHANNEL_CONTROL); }
}

void client_send_gauntlet_setup(Client *client) {
    Message message;
    wire_gauntlet_setup(message_begin(&message, TAG_GAUNTLET), &client->config.gauntlet);
    message_send(&message, client->link, 0, CHANNEL_CONTROL);
}

void client_set_up_gauntlet(Client *client, GauntletSetup setup) {
    client->config.gauntlet = setup;
    if (client_is_playing(client)) { client_send_gauntlet_setup(client); }
}

void client_pick_boon(Client *client, int slot) {
    if (client_is_playing(client)) { play_pick_boon(client->play, slot); }
}

void client_set_open(Client *client, bool open) {
    Message message;
    wire_bool(message_begin(&message, TAG_ROOM), &open);
    if (client_is_playing(client)) { message_send(&message, client->link, 0, CHANNEL_CONTROL); }
}

void client_kick(Client *client, int seat) {
    if (client_is_playing(client)) { message_send_number(TAG_KICK, seat, client->link, 0); }
}

void client_ask_for_levels(Client *client) {
    if (!client_is_playing(client) || client->has_asked_for_levels) { return; }
    client->has_asked_for_levels = true;
    client->talk.level_count = 0;
    message_send_bare(TAG_NEED_LEVELS, client->link, 0, CHANNEL_CONTROL);
}

void client_ask_for_board(Client *client, BoardChoice choice) {
    Message message;
    choice.party = CLAMP(choice.party, 1, PLAYERS_MAX);
    wire_board_choice(message_begin(&message, TAG_BOARD), &choice);
    if (client_is_playing(client)) { message_send(&message, client->link, 0, CHANNEL_CONTROL); }
}

void client_ask_for_rooms(Client *client, int page) {
    if (client->talk.has_room_list && client->redial.has_answer) {
        message_send_number(TAG_ROOM_LIST, page, client->link, 0);
    }
}

bool client_may_publish(const Client *client) {
    int attempt = client->talk.publishable_attempt;
    return client_is_playing(client) && client_leads(client) && attempt > 0 && attempt == client_frame(client)->attempt;
}

void client_publish(Client *client) {
    if (client_may_publish(client)) { message_send_bare(TAG_PUBLISH, client->link, 0, CHANNEL_CONTROL); }
}

static void send_chat(Client *client, ChatKind kind, const char *text) {
    ChatLine line = {.kind = kind};
    text_copy(line.text, sizeof line.text, text);
    Message message;
    wire_chat(message_begin(&message, TAG_CHAT), &line);
    if (client_is_playing(client)) { message_send(&message, client->link, 0, CHANNEL_CONTROL); }
}

void client_say(Client *client, const char *text) {
    if (!text_is_blank(text)) { send_chat(client, CHAT_SAID, text); }
}

void client_rename(Client *client, const char *name) {
    text_copy(client->config.join.name, sizeof client->config.join.name, name);
    send_chat(client, CHAT_RENAMED, name);
}

void client_ping(Client *client) { send_chat(client, CHAT_PINGED, ""); }
