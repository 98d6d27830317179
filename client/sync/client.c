#include "sync/client.h"

#include "core/text.h"
#include "protocol/join_messages.h"
#include "protocol/room_messages.h"
#include "sync/play.h"

#include <stdlib.h>
#include <string.h>

static const Micros REJOIN_PATIENCE = 120 * MICROS_PER_SECOND; /* As long as a seat waits. */
static const Micros SILENCE_MAX = 6 * MICROS_PER_SECOND;

struct Client {
    ClientConfig config;
    Link *link;
    ClientStatus status;
    ClientStats stats;
    RoomTalk talk;
    bool has_asked_for_levels;
    Welcome welcome;
    Bytes download; /* While the server's content is coming. */
    Content *downloaded;
    Play *play;
    Play *next_play; /* Being told the world; takes over once it has a Frame. */
    Micros heard_at, rejoin_deadline;
};

Client *client_create(const ClientConfig *config, Link *link, Micros now) {
    Client *client = allocate(1, sizeof *client);
    client->config = *config;
    client->link = link;
    client->heard_at = now;
    link_dial(link, config->server, now);
    return client;
}

void client_destroy(Client *client) {
    if (!client) { return; }
    link_destroy(client->link);
    play_destroy(client->play);
    play_destroy(client->next_play);
    free(client->download.data);
    free(client->talk.levels);
    if (client->downloaded) { content_destroy(client->downloaded); }
    free(client);
}

const ClientStatus *client_status(const Client *client) { return &client->status; }
const ClientStats *client_stats(const Client *client) { return &client->stats; }
const RoomTalk *client_talk(const Client *client) { return &client->talk; }
const Frame *client_frame(const Client *client) { return client->play ? play_frame(client->play) : NULL; }

static void close_with(Client *client, DisconnectReason reason, Error why) {
    client->status.state = CLIENT_CLOSED;
    client->status.reason = reason;
    client->status.why = why;
}

static void hang_up(Client *client, Error why) {
    link_close(client->link, 0, DISCONNECT_BAD_MESSAGE);
    close_with(client, DISCONNECT_BAD_MESSAGE, why);
}

static void ask_to_play(Client *client) {
    client->next_play =
        play_create(client->status.content, &client->welcome, client->config.join.audits, client->link, &client->stats);
    play_record_to(client->next_play, client->config.replays);
    message_send_number(TAG_READY, client->welcome.visit, client->link, 0);
}

void client_art_loaded(Client *client) {
    if (client->status.state == CLIENT_LOADING && client->status.content && !client->next_play) { ask_to_play(client); }
}

static bool is_playing(const Client *client) { return client->status.state == CLIENT_PLAYING; }

void client_start_run(Client *client) {
    if (is_playing(client)) { message_send_bare(TAG_START_RUN, client->link, 0, CHANNEL_CONTROL); }
}

void client_choose_level(Client *client, LevelChoice choice) {
    Message message;
    wire_level_choice(message_begin(&message, TAG_CHOOSE_LEVEL), &choice);
    if (is_playing(client)) { message_send(&message, client->link, 0, CHANNEL_CONTROL); }
}

void client_kick(Client *client, int seat) {
    if (is_playing(client)) { message_send_number(TAG_KICK, seat, client->link, 0); }
}

void client_ask_for_levels(Client *client) {
    if (!is_playing(client) || client->has_asked_for_levels) { return; }
    client->has_asked_for_levels = true;
    client->talk.level_count = 0;
    message_send_bare(TAG_NEED_LEVELS, client->link, 0, CHANNEL_CONTROL);
}

void client_ask_for_board(Client *client, BoardChoice choice) {
    Message message;
    choice.party = CLAMP(choice.party, 1, PLAYERS_MAX);
    wire_board_choice(message_begin(&message, TAG_BOARD), &choice);
    if (is_playing(client)) { message_send(&message, client->link, 0, CHANNEL_CONTROL); }
}

static void send_chat(Client *client, ChatKind kind, const char *text) {
    ChatLine line = {.kind = kind};
    text_copy(line.text, sizeof line.text, text);
    Message message;
    wire_chat(message_begin(&message, TAG_CHAT), &line);
    if (is_playing(client)) { message_send(&message, client->link, 0, CHANNEL_CONTROL); }
}

void client_say(Client *client, const char *text) { send_chat(client, CHAT_SAID, text); }
void client_ping(Client *client) { send_chat(client, CHAT_PINGED, ""); }

void client_follow_next(Client *client, int way) {
    if (client->play) { play_follow_next(client->play, way); }
}

static void take_content(Client *client, const Content *content) {
    client->status.content = content;
    client->status.loaded_share = 1;
    if (!client->config.loads_art) { ask_to_play(client); }
}

static void discard_content(Client *client) {
    play_destroy(client->play);
    client->play = NULL;
    if (client->downloaded) { content_destroy(client->downloaded); }
    client->downloaded = NULL;
    client->status.content = NULL;
    client->status.loaded_share = 0;
}

static bool receive_welcome(Client *client, Wire *wire) {
    Welcome *welcome = &client->welcome;
    wire_welcome(wire, welcome);
    if (!wire_finish(wire)) { return false; }
    play_destroy(client->next_play);
    client->next_play = NULL;
    free(client->download.data);
    client->download = (Bytes){0};
    /* From now on, joining means regaining this seat. */
    client->config.join.mode = JOIN_BY_CODE;
    client->config.join.code = client->status.code = welcome->code;
    client->config.join.token = client->status.token = welcome->token;

    if (client->play && memcmp(&client->status.content->hash, &welcome->content_hash, sizeof(ContentHash)) == 0) {
        ask_to_play(client);
        return true;
    }
    discard_content(client);
    client->status.state = CLIENT_LOADING;
    const Content *at_hand = catalog_find_hash(client->config.catalog, welcome->content_hash);
    if (at_hand) {
        take_content(client, at_hand);
    } else {
        client->download = (Bytes){allocate((size_t)welcome->content_size, 1), 0};
        message_send_number(TAG_NEED_CONTENT, welcome->visit, client->link, 0);
    }
    return true;
}

static bool receive_content(Client *client, Wire *wire) {
    const uint8_t *chunk = NULL;
    size_t size = 0;
    Bytes *download = &client->download;
    size_t whole = (size_t)client->welcome.content_size;
    int32_t visit = 0;
    wire_int(wire, &visit, 0, INT32_MAX);
    wire_blob(wire, &chunk, &size);
    if (visit != client->welcome.visit) { return wire_finish(wire); }
    if (!wire_finish(wire) || !download->data || size == 0 || size > whole - download->size) { return false; }
    memcpy(download->data + download->size, chunk, size);
    download->size += size;
    client->status.loaded_share = (float)download->size / (float)whole;
    if (download->size < whole) { return true; }

    Error error;
    client->downloaded = content_from_bundle(download->data, whole, &error);
    free(download->data);
    *download = (Bytes){0};
    if (client->downloaded) {
        take_content(client, client->downloaded);
    } else {
        error_set(&error, "The server's level cannot be loaded: %s", error.text);
        hang_up(client, error);
    }
    return true;
}

static bool receive_message(Client *client, const LinkEvent *event, Micros now) {
    Wire wire;
    Tag tag = message_open(&wire, event);
    if (tag == TAG_WELCOME) { return receive_welcome(client, &wire); }
    if (tag == TAG_CONTENT) { return receive_content(client, &wire); }
    if (tag == TAG_CHAT) { return room_talk_receive_chat(&client->talk, &wire); }
    if (tag == TAG_BOARD) { return room_talk_receive_board(&client->talk, &wire); }
    if (tag == TAG_LEVELS) { return room_talk_receive_levels(&client->talk, &wire); }
    Play *play = client->next_play || !is_playing(client) ? client->next_play : client->play;
    /* A snapshot of the level before may come after the welcome to the next. */
    if (!play && event->channel == CHANNEL_PLAY) { return true; }
    if (!play || !play_receive(play, tag, &wire, event->channel, now)) { return false; }
    if (play == client->next_play && play_frame(play)) {
        client->stats.reconnects += client->status.state == CLIENT_REJOINING;
        play_destroy(client->play);
        client->play = play;
        client->next_play = NULL;
        client->status.state = CLIENT_PLAYING;
    }
    return true;
}

static void send_join(Client *client, const LinkEvent *event) {
    /* The seat's token and the password are only for the server that was meant. */
    ClientConfig *config = &client->config;
    client->status.server_key = event->server_key;
    client->status.key_differs =
        config->expects_key && memcmp(&config->server_key, &event->server_key, sizeof(PublicKey)) != 0;
    if (client->status.key_differs) {
        hang_up(client, (Error){"Another server now answers at that address: its key has changed."});
        return;
    }
    config->expects_key = true;
    config->server_key = event->server_key;
    client->has_asked_for_levels = false;
    Message message;
    wire_join(message_begin(&message, TAG_JOIN), &client->config.join);
    message_send(&message, client->link, 0, CHANNEL_CONTROL);
}

static void lose_connection(Client *client, DisconnectReason reason, uint32_t their_version, Micros now) {
    bool has_seat = client->status.code.text[0];
    if (has_seat && client->status.state != CLIENT_REJOINING) {
        client->rejoin_deadline =
            now + (client->config.rejoin_patience ? client->config.rejoin_patience : REJOIN_PATIENCE);
    }
    bool may_pass = reason == DISCONNECT_LOST || reason == DISCONNECT_NO_ANSWER || reason == DISCONNECT_TOO_SLOW;
    if (!may_pass || !has_seat || now >= client->rejoin_deadline) {
        DisconnectReason why = may_pass && has_seat ? DISCONNECT_LOST : reason;
        close_with(client, why, disconnect_explain(why, their_version));
        return;
    }
    client->status.state = CLIENT_REJOINING;

    play_destroy(client->next_play);
    client->next_play = NULL;
    link_close(client->link, 0, DISCONNECT_LOST); /* Dialling alone would say that we left, and free the seat. */
    link_dial(client->link, client->config.server, now);
}

void client_update(Client *client, Micros now, Controls controls) {
    for (LinkEvent event; link_poll(client->link, now, &event);) {
        if (client->status.state == CLIENT_CLOSED) { continue; }
        client->heard_at = now;
        if (event.kind == LINK_OPENED) {
            send_join(client, &event);
        } else if (event.kind == LINK_CLOSED) {
            lose_connection(client, event.reason, event.their_version, now);
        } else if (!receive_message(client, &event, now)) {
            hang_up(client, disconnect_explain(DISCONNECT_BAD_MESSAGE, 0));
        }
    }
    /* The link would not notice for much longer that a router has given us a new port. */
    bool awaits_server = client->status.state == CLIENT_LOADING ? client->download.data || client->next_play
                                                                : client->status.state != CLIENT_CLOSED;
    if (!awaits_server) { client->heard_at = now; }
    if (now - client->heard_at > SILENCE_MAX) {
        client->heard_at = now;
        lose_connection(client, DISCONNECT_LOST, 0, now);
    }
    if (is_playing(client) && !client->next_play) { play_update(client->play, now, controls); }
    link_flush(client->link, now);
}
