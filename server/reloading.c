#include "server/reloading.h"

#include "content/board_hash.h"
#include "core/text.h"
#include "protocol/room_messages.h"
#include "server/chat.h"
#include "server/replication.h"
#include "server/state.h"

enum { ROOMS_PER_TIDY = 8, PLAYERS_PER_TIDY = 64 };

void server_reload(Server *server, const Catalog *catalog, const char *password, const char *motd) {
    ServerConfig *config = &server->lobby.config;
    config->catalog = catalog;
    config->password = password;
    text_copy(config->about.motd, sizeof config->about.motd, motd);
    for (PeerId peer = 0; peer < server->peer_count; peer++) {
        if (server->connections[peer].room) { server->connections[peer].awaits_reload = true; }
    }
}

bool server_uses_catalog(const Server *server, const Catalog *catalog) {
    for (int index = 0; index < server->lobby.room_count; index++) {
        if (server->lobby.rooms[index]->catalog == catalog) { return true; }
    }
    return server->lobby.config.catalog == catalog;
}

static bool is_gauntlet(const Room *room) { return room->gauntlet.news.stage != GAUNTLET_NONE; }

static bool gauntlets_differ(const Catalog *a, const Catalog *b, const Content *waiting_room) {
    /* Padding can only make equal rules pass for changed, which does no harm. */
    return memcmp((const uint8_t *)&a->gauntlet, (const uint8_t *)&b->gauntlet, sizeof a->gauntlet) != 0 ||
           !content_hash_equal(board_hash(a, waiting_room), board_hash(b, waiting_room));
}

static bool has_changed(const Room *room, const Catalog *catalog, const Content *content) {
    return !content_hash_equal(content->hash, room_content(room)->hash) ||
           !pack_names_equal(&catalog->offer.names, &room->catalog->offer.names) ||
           (is_gauntlet(room) && gauntlets_differ(catalog, room->catalog, content));
}

static bool is_in_lobby(const Room *room) {
    return is_gauntlet(room) ? room->gauntlet.news.stage == GAUNTLET_SETUP && !room->gauntlet.wants_start
                             : room->world.run.state == RUN_WAITING;
}

static bool has_finished(const Room *room) {
    return is_gauntlet(room) ? room->gauntlet.news.stage == GAUNTLET_OVER : room->world.run.state == RUN_VICTORY;
}

bool reloading_update_room(Server *server, Room *room, bool starts, Micros now) {
    const Catalog *catalog = server->lobby.config.catalog;
    const Content *content = room->catalog == catalog ? NULL : catalog_find(catalog, room_content(room)->level.id.text);
    if (!content) { return false; }
    if (!has_changed(room, catalog, content)) {
        /* If both catalogs have this very level, the room need not keep the old one in memory. */
        if (content == room->world.content) { room->catalog = catalog; }
        return false;
    }
    if (!is_in_lobby(room) && !(starts && has_finished(room))) { return false; }
    starts |= room->starts_when_loaded;
    int party = room->party;
    server_change_level(server, room, content, (LevelChoice){.difficulty = room->world.difficulty, .starts = starts},
                        now);
    room->party = party;
    chat_notice(room, NO_SEAT, "The host has updated this level.");
    return true;
}

static void update_player(Server *server, PeerId peer) {
    Connection *connection = &server->connections[peer];
    connection->awaits_reload = false;
    server_send_about(server, peer);
    Replication *replication = &connection->room->members[connection->seat].replication;
    if (!replication->has_levels) { return; }
    Message message;
    wire_levels(message_begin(&message, TAG_LEVELS), &(LevelBatch){0});
    message_send(&message, server->link, peer, CHANNEL_CONTROL);
    replication->has_levels = false;
    replicate_levels(connection->room, connection->seat, server->lobby.config.catalog);
}

void reloading_tidy(Server *server, Micros now) {
    for (int index = 0, moved = 0; index < server->lobby.room_count && moved < ROOMS_PER_TIDY; index++) {
        moved += reloading_update_room(server, server->lobby.rooms[index], false, now);
    }
    for (PeerId peer = 0, told = 0; peer < server->peer_count && told < PLAYERS_PER_TIDY; peer++) {
        if (!server->connections[peer].awaits_reload) { continue; }
        update_player(server, peer);
        told++;
    }
}
