#include "sync/client.h"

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
    PublicKey server_key;
    Welcome welcome;
    bool welcomed;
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
    if (client->downloaded) { content_destroy(client->downloaded); }
    free(client);
}

const ClientStatus *client_status(const Client *client) { return &client->status; }
const ClientStats *client_stats(const Client *client) { return &client->stats; }
const Frame *client_frame(const Client *client) { return client->play ? play_frame(client->play) : NULL; }

static void close_with(Client *client, Farewell farewell, Error why) {
    client->status.state = CLIENT_CLOSED;
    client->status.farewell = farewell;
    client->status.why = why;
}

static void hang_up(Client *client, Error why) {
    link_close(client->link, 0, FAREWELL_BAD_MESSAGE);
    close_with(client, FAREWELL_BAD_MESSAGE, why);
}

static void ask_to_play(Client *client) {
    client->next_play =
        play_create(client->status.content, &client->welcome, client->config.join.audits, client->link, &client->stats);
    message_send_bare(TAG_READY, client->link, 0, CHANNEL_CONTROL);
}

void client_art_loaded(Client *client) {
    if (client->status.state == CLIENT_LOADING && client->status.content && !client->next_play) { ask_to_play(client); }
}

void client_start_run(Client *client) {
    if (client->status.state == CLIENT_PLAYING) { message_send_bare(TAG_START_RUN, client->link, 0, CHANNEL_CONTROL); }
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
    if (!wire_finish(wire) || client->welcomed) { return false; }
    client->welcomed = true;
    /* From now on, joining means regaining this seat. */
    client->config.join.mode = JOIN_BY_CODE;
    client->config.join.code = client->status.code = welcome->code;
    client->config.join.token = welcome->token;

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
        message_send_bare(TAG_NEED_CONTENT, client->link, 0, CHANNEL_CONTROL);
    }
    return true;
}

static bool receive_content(Client *client, Wire *wire) {
    const uint8_t *chunk = NULL;
    size_t size = 0;
    Bytes *download = &client->download;
    size_t whole = (size_t)client->welcome.content_size;
    wire_blob(wire, &chunk, &size);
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
    Play *play = client->status.state == CLIENT_PLAYING ? client->play : client->next_play;
    if (!play || !play_receive(play, tag, &wire, event->channel, now)) { return false; }
    if (play == client->next_play && play_frame(play)) {
        client->stats.reconnects += client->play != NULL;
        play_destroy(client->play);
        client->play = play;
        client->next_play = NULL;
        client->status.state = CLIENT_PLAYING;
    }
    return true;
}

static void send_join(Client *client, const LinkEvent *event) {
    /* The seat's token and the password are only for the server that was joined. */
    if (client->play && memcmp(&client->server_key, &event->server_key, sizeof(PublicKey)) != 0) {
        hang_up(client, (Error){"The connection was lost, and another server now answers at that address."});
        return;
    }
    client->server_key = event->server_key;
    Message message;
    wire_join(message_begin(&message, TAG_JOIN), &client->config.join);
    message_send(&message, client->link, 0, CHANNEL_CONTROL);
}

static void lose_connection(Client *client, Farewell farewell, uint32_t their_version, Micros now) {
    if (client->status.state == CLIENT_PLAYING) {
        client->rejoin_deadline =
            now + (client->config.rejoin_patience ? client->config.rejoin_patience : REJOIN_PATIENCE);
    }
    bool may_pass = farewell == FAREWELL_LOST || farewell == FAREWELL_NO_ANSWER || farewell == FAREWELL_TOO_SLOW;
    if (!may_pass || !client->play || now >= client->rejoin_deadline) {
        Farewell why = may_pass && client->play ? FAREWELL_LOST : farewell;
        close_with(client, why, farewell_explain(why, their_version));
        return;
    }
    client->status.state = CLIENT_REJOINING;
    client->welcomed = false;
    play_destroy(client->next_play);
    client->next_play = NULL;
    link_close(client->link, 0, FAREWELL_LOST); /* Dialling alone would say that we left, and free the seat. */
    link_dial(client->link, client->config.server, now);
}

void client_update(Client *client, Micros now, Controls controls) {
    for (LinkEvent event; link_poll(client->link, now, &event);) {
        if (client->status.state == CLIENT_CLOSED) { continue; }
        client->heard_at = now;
        if (event.kind == LINK_OPENED) {
            send_join(client, &event);
        } else if (event.kind == LINK_CLOSED) {
            lose_connection(client, event.farewell, event.their_version, now);
        } else if (!receive_message(client, &event, now)) {
            hang_up(client, farewell_explain(FAREWELL_BAD_MESSAGE, 0));
        }
    }
    /* The link would not notice for much longer that a router has given us a new port. */
    bool awaits_server = client->status.state == CLIENT_LOADING ? client->download.data || client->next_play
                                                                : client->status.state != CLIENT_CLOSED;
    if (!awaits_server) { client->heard_at = now; }
    if (now - client->heard_at > SILENCE_MAX) {
        client->heard_at = now;
        lose_connection(client, FAREWELL_LOST, 0, now);
    }
    if (client->status.state == CLIENT_PLAYING) { play_update(client->play, now, controls); }
    link_flush(client->link, now);
}
