#include "server/publishing.h"

#include "server/state.h"

static void set_offer(Server *server, const Room *room, PublishingOffer offer) {
    for (const Member *member = room->members; member < room->members + PLAYERS_MAX; member++) {
        if (!member_is_connected(member)) { continue; }
        server->connections[member->peer].offer = offer;
        message_send_number(TAG_PUBLISH, offer.attempt, server->link, member->peer);
    }
}

void server_offer_publishing(Server *server, RoomCode code, int64_t time) {
    const Room *room = lobby_find(&server->lobby, code);
    RunState state = room ? room->world.run.state : RUN_WAITING;
    if (state != RUN_VICTORY && state != RUN_DEFEAT) { return; }
    set_offer(server, room, (PublishingOffer){time, room->world.run.attempt, room->visit});
}

void publishing_receive(Server *server, PeerId peer) {
    const Connection *connection = &server->connections[peer];
    const Room *room = connection->room;
    const RunSink *sink = &server->lobby.config.runs;
    PublishingOffer offer = connection->offer;
    bool stands = offer.time && offer.attempt == room->world.run.attempt && offer.visit == room->visit;
    if (!stands || connection->seat != room->leader) { return; }
    set_offer(server, room, (PublishingOffer){0});
    sink->publish(sink->context, room->code, offer.time);
}
