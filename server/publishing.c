#include "server/publishing.h"

#include "server/state.h"

static void set_offer(Server *server, const Room *room, bool stands) {
    for (const Member *member = room->members; member < room->members + PLAYERS_MAX; member++) {
        if (!member_is_connected(member)) { continue; }
        Connection *connection = &server->connections[member->peer];
        connection->publishable_attempt = stands ? room->world.run.attempt : 0;
        connection->publishable_visit = room->visit;
        message_send_number(TAG_PUBLISH, connection->publishable_attempt, server->link, member->peer);
    }
}

void server_offer_publishing(Server *server, RoomCode code) {
    const Room *room = lobby_find(&server->lobby, code);
    RunState state = room ? room->world.run.state : RUN_WAITING;
    if (state == RUN_VICTORY || state == RUN_DEFEAT) { set_offer(server, room, true); }
}

void publishing_receive(Server *server, PeerId peer) {
    const Connection *connection = &server->connections[peer];
    const Room *room = connection->room;
    if (connection->seat != room->leader || connection->publishable_attempt == 0 ||
        connection->publishable_attempt != room->world.run.attempt || connection->publishable_visit != room->visit) {
        return;
    }
    set_offer(server, room, false);
}
