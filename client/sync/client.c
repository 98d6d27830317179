#include "sync/client.h"

#include "core/text.h"
#include "protocol/gauntlet_messages.h"
#include "protocol/join_messages.h"
#include "protocol/room_messages.h"
#include "sync/client_state.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static void dial(Client *client, Micros now) {
    redial_note_dial(&client->redial, now);
    link_dial(client->link, client->config.server, now);
}

Client *client_create(const ClientConfig *config, Link *link, Micros now) {
    Client *client = allocate(1, sizeof *client);
    client->config = *config;
    client->link = link;
    if (sodium_is_zero(config->player_secret, PLAYER_SECRET_SIZE)) {
        randombytes_buf(client->config.player_secret, PLAYER_SECRET_SIZE);
    }
    client->recording.sink = config->replays;
    client->chosen_difficulty = DIFFICULTY_BRUTAL;
    client->redial = redial_create(config, now);
    dial(client, now);
    return client;
}

void client_destroy(Client *client) {
    if (!client) { return; }
    link_destroy(client->link);
    play_destroy(client->play);
    play_destroy(client->next_play);
    recording_file_close(&client->recording);
    free(client->download.data);
    pack_download_clear(&client->pack);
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
    if (client->config.fighter.text[0]) { client_send_fighter(client); }
    if (client->colour) { client_send_colour(client); }
    client->next_play =
        play_create(client->status.content, &client->welcome, client->config.join.audits, client->link, &client->stats);
    Client *first = client->config.first_player ? client->config.first_player : client;
    play_record_to(client->next_play, &client->recording, &first->recording);
    play_share_clock(client->next_play, client->config.shared_clock);
    message_send_number(TAG_READY, client->welcome.visit, client->link, 0);
}

Bytes client_fetch_pack(Client *client, int index) {
    pack_download_ask(&client->pack, &client->status.packs, index, client->link);
    return client->pack.archive;
}

void client_art_loaded(Client *client) {
    pack_download_clear(&client->pack);
    client->has_art = client->status.content != NULL;
    if (client->status.state == CLIENT_LOADING && client->has_art && !client->next_play) { ask_to_play(client); }
}

void client_follow_next(Client *client, int way) {
    if (client->play) { play_follow_next(client->play, way); }
}

static void take_content(Client *client, const Content *content) {
    client->status.content = content;
    client->status.loaded_share = 1;
    if (!client->config.loads_art) { client_art_loaded(client); }
}

static void discard_content(Client *client) {
    play_destroy(client->play);
    client->play = NULL;
    if (client->downloaded) { content_destroy(client->downloaded); }
    client->downloaded = NULL;
    client->status.content = NULL;
    client->has_art = false;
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
    client->talk.publishable_attempt = 0;
    bool is_other_seat = memcmp(&client->status.token, &welcome->token, sizeof(SeatToken)) != 0;
    client->stats.seats_lost += client->status.code.text[0] && welcome->seat < PLAYERS_MAX && is_other_seat;
    if (is_other_seat && strcmp(client->config.join.level.text, GAUNTLET_LEVEL) == 0) {
        client_send_gauntlet_setup(client);
    }
    /* From now on, joining means regaining this seat. */
    client->config.join.mode = JOIN_BY_CODE;
    client->config.join.code = client->status.code = welcome->code;
    client->config.join.token = client->status.token = welcome->token;

    const Content *content = client->status.content;
    bool has_same_art = pack_names_equal(&client->status.packs.names, &welcome->packs.names);
    client->status.packs = welcome->packs;
    client->pack.is_asked = false;
    if (content && has_same_art && content_hash_equal(content->hash, welcome->content_hash)) {
        if (!client->play) { client->status.state = CLIENT_LOADING; }
        if (client->has_art) { ask_to_play(client); }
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

static bool receive_room_news(Client *client, Wire *wire) {
    RoomNews news = {0};
    wire_room_news(wire, &news);
    if (!wire_finish(wire)) { return false; }
    client->status.is_open = news.settings.open;
    client->status.has_kicks = news.settings.kicks.count > 0;
    client->leader_is_away = news.leader_is_away;
    client->config.join.returns = true;
    client->config.join.before = news.settings;
    return true;
}

static void send_join(Client *client) {
    Message message;
    wire_join(message_begin(&message, TAG_JOIN), &client->config.join);
    message_send(&message, client->link, 0, CHANNEL_CONTROL);
}

static bool receive_challenge(Client *client, Wire *wire) {
    PasswordChallenge challenge = {0};
    wire_password_challenge(wire, &challenge);
    if (!wire_finish(wire) || !client->may_be_challenged) { return false; }
    client->may_be_challenged = false;
    PasswordProof proof = password_prove(client->config.join.password, &client->session, &challenge);
    Message message;
    wire_password_proof(message_begin(&message, TAG_PASSWORD), &proof);
    message_send(&message, client->link, 0, CHANNEL_CONTROL);
    send_join(client);
    return true;
}

static bool receive_message(Client *client, const LinkEvent *event, Micros now) {
    Wire wire;
    Tag tag = message_open(&wire, event);
    if (tag == TAG_PASSWORD) { return receive_challenge(client, &wire); }
    if (tag == TAG_WELCOME) { return receive_welcome(client, &wire); }
    if (tag == TAG_CONTENT) { return receive_content(client, &wire); }
    if (tag == TAG_PACK) { return pack_download_receive(&client->pack, &wire); }
    if (tag == TAG_ROOM) { return receive_room_news(client, &wire); }
    if (tag == TAG_CHAT) { return room_talk_receive_chat(&client->talk, &wire); }
    if (tag == TAG_ABOUT) { return room_talk_receive_about(&client->talk, &wire); }
    if (tag == TAG_BOARD) { return room_talk_receive_board(&client->talk, &wire); }
    if (tag == TAG_ROOM_LIST) { return room_talk_receive_room_list(&client->talk, &wire); }
    if (tag == TAG_PUBLISH) { return room_talk_receive_offer(&client->talk, &wire); }
    if (tag == TAG_LEVELS) { return room_talk_receive_levels(&client->talk, &wire); }
    Play *play = client->next_play || !client_is_playing(client) ? client->next_play : client->play;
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

static void begin_joining(Client *client, const LinkEvent *event) {
    /* The room's code and the seat's token are only for the server that was meant. */
    ClientConfig *config = &client->config;
    client->status.server_key = event->server_key;
    if (config->fingerprint.text[0] && strcmp(config->fingerprint.text, fingerprint_of(&event->server_key).text) != 0) {
        link_close(client->link, 0, DISCONNECT_LEFT);
        close_with(client, DISCONNECT_WRONG_KEY, disconnect_explain(DISCONNECT_WRONG_KEY, 0));
        return;
    }
    client->status.key_differs =
        config->expects_key && memcmp(&config->server_key, &event->server_key, sizeof(PublicKey)) != 0;
    if (client->status.key_differs) {
        hang_up(client, (Error){"Another server now answers at that address: its key has changed."});
        return;
    }
    config->expects_key = true;
    config->server_key = event->server_key;
    client->has_asked_for_levels = false;
    config->join.led = client_leads(client);
    config->join.proof =
        identity_prove(config->player_secret, config->player_number, &event->server_key, &event->session);
    client->session = event->session;
    client->may_be_challenged = true;
    send_join(client);
}

static Error explain_end(const Client *client, DisconnectReason reason, uint32_t their_version) {
    const JoinRequest *join = &client->config.join;
    if (reason == DISCONNECT_ROOM_FULL && join->companions > 0 && !join->returns) {
        Error why;
        error_set(&why, "That room does not have seats for all %d of you.", 1 + join->companions);
        return why;
    }
    if (reason == DISCONNECT_BANNED && client->talk.parting[0]) {
        Error why;
        error_set(&why, "%s", client->talk.parting);
        return why;
    }
    if (reason != DISCONNECT_NO_SUCH_ROOM) { return disconnect_explain(reason, their_version); }
    if (join->listed_room && !client->status.code.text[0]) { return (Error){"That room is no longer open."}; }
    if (client->config.join.spectates) {
        return (Error){"There is no room to watch: nobody is playing, or the code is wrong."};
    }
    if (client->status.code.text[0]) {
        return (Error){"The server has restarted without your room. Ask for a new invite."};
    }
    return disconnect_explain(reason, their_version);
}

static void lose_connection(Client *client, DisconnectReason reason, uint32_t their_version, Micros now) {
    ClientStatus *status = &client->status;
    bool is_rejoining = status->state == CLIENT_REJOINING;
    if (!redial_plan(&client->redial, status, reason, now)) {
        DisconnectReason why = is_rejoining && disconnect_is_outage(reason) ? status->reason : reason;
        close_with(client, why, explain_end(client, why, their_version));
        return;
    }
    if (!status->code.text[0]) { return; }
    bool stops = reason == DISCONNECT_SERVER_STOPPING;
    if (!is_rejoining || stops) {
        status->state = CLIENT_REJOINING;
        status->reason = stops ? reason : DISCONNECT_LOST;
        error_set(&status->why, "%s",
                  stops ? "The server is restarting or has stopped. Waiting for it to come back."
                        : "The connection was lost. Trying again.");
    }
    play_destroy(client->next_play);
    client->next_play = NULL;
    link_close(client->link, 0, DISCONNECT_LOST); /* Dialling alone would say that we left, and free the seat. */
}

void client_update(Client *client, Micros now, Controls controls) {
    redial_note_update(&client->redial, &client->status, now);
    if (now >= client->redial.dials_at) { dial(client, now); }
    for (LinkEvent event; link_poll(client->link, now, &event);) {
        if (client->status.state == CLIENT_CLOSED) { continue; }
        redial_note_heard(&client->redial, now);
        if (event.kind == LINK_OPENED) {
            begin_joining(client, &event);
        } else if (event.kind == LINK_CLOSED) {
            lose_connection(client, event.reason, event.their_version, now);
        } else if (!receive_message(client, &event, now)) {
            hang_up(client, disconnect_explain(DISCONNECT_BAD_MESSAGE, 0));
        }
    }
    bool awaits_server = client->status.state == CLIENT_LOADING
                             ? client->download.data || client->next_play || pack_download_waits(&client->pack)
                             : client->status.state != CLIENT_CLOSED;
    if (redial_finds_silence(&client->redial, awaits_server, now)) { lose_connection(client, DISCONNECT_LOST, 0, now); }
    if (client_is_playing(client) && !client->next_play) { play_update(client->play, now, controls); }
    link_flush(client->link, now);
}
