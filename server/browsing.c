#include "server/browsing.h"

#include "core/text.h"
#include "server/open_rooms.h"

enum { PEERS_LEFT_FREE = 16 };

static const Micros BROWSING_PATIENCE = 15 * MICROS_PER_SECOND;

static RoomList list_rooms(const Lobby *lobby, int page) {
    RoomList list = {0};
    text_copy(list.server_name, sizeof list.server_name, lobby->config.name ? lobby->config.name : "");
    for (int index = 0; index < lobby->room_count; index++) {
        list.players += room_connected_count(lobby->rooms[index]);
        list.room_count += room_is_listed(lobby->rooms[index]);
    }
    list.page = MIN(page, room_list_page_count(list.room_count) - 1);
    int to_skip = list.page * ROOMS_PER_PAGE;
    for (int full = 0; full <= 1; full++) {
        for (int index = 0; index < lobby->room_count && list.count < ROOMS_PER_PAGE; index++) {
            const Room *room = lobby->rooms[index];
            if (!room_is_listed(room) || (room_member_count(room) == PLAYERS_MAX) != full) { continue; }
            if (to_skip-- <= 0) { list.rooms[list.count++] = room_listing(room); }
        }
    }
    return list;
}

static void send_page(Server *server, PeerId peer) {
    Connection *connection = &server->connections[peer];
    RoomList list = list_rooms(&server->lobby, connection->page);
    connection->awaits_page = false;
    server_send_about(server, peer);
    Message message;
    wire_room_list(message_begin(&message, TAG_ROOM_LIST), &list);
    message_send(&message, server->link, peer, CHANNEL_CONTROL);
}

void browsing_begin(Server *server, PeerId peer, Micros now) {
    Connection *connection = &server->connections[peer];
    if (connection->browses) { return; }
    if (server->open_count > server->peer_count - PEERS_LEFT_FREE) {
        server_refuse(server, peer, DISCONNECT_SERVER_FULL, now);
        return;
    }
    connection->browses = true;
    connection->deadline = now + BROWSING_PATIENCE;
    send_page(server, peer);
}

/* A client that has dialled again may ask before its new join has been answered. */
bool browsing_receive(Connection *connection, Wire *wire, Micros now) {
    wire_int(wire, &connection->page, 0, ROOM_PAGES_MAX - 1);
    if (connection->browses) {
        connection->awaits_page = true;
        connection->deadline = now + BROWSING_PATIENCE;
    }
    return wire_finish(wire);
}

void browsing_tidy(Server *server, PeerId peer, Micros now) {
    if (server->lobby.draining) {
        server_dismiss(server, peer, DISCONNECT_SERVER_STOPPING, now);
    } else if (server->open_count > server->peer_count - PEERS_LEFT_FREE) {
        server_dismiss(server, peer, DISCONNECT_SERVER_FULL, now);
    } else if (server->connections[peer].awaits_page) {
        send_page(server, peer);
    }
}
