#include "server/publishing.h"

#include "server/state.h"

static void set_offer(Room *room, PublishingOffer offer) {
    for (Member *member = room->members; member < room->members + PLAYERS_MAX; member++) {
        if (member->taken) { member->offer = offer; }
        if (member_is_connected(member)) { message_send_number(TAG_PUBLISH, offer.attempt, room->link, member->peer); }
    }
}

void server_offer_publishing(Server *server, RoomCode code, int64_t time) {
    Room *room = lobby_find(&server->lobby, code);
    RunState state = room ? room->world.run.state : RUN_WAITING;
    if (state != RUN_VICTORY && state != RUN_DEFEAT) { return; }
    set_offer(room, (PublishingOffer){time, room->world.run.attempt, room->visit});
}

static PublishingOffer standing_offer(const Connection *connection) {
    const Room *room = connection->room;
    PublishingOffer offer = room->members[connection->seat].offer;
    return offer.attempt == room->world.run.attempt && offer.visit == room->visit ? offer : (PublishingOffer){0};
}

void publishing_remind(Server *server, PeerId peer) {
    PublishingOffer offer = standing_offer(&server->connections[peer]);
    if (offer.time) { message_send_number(TAG_PUBLISH, offer.attempt, server->link, peer); }
}

void publishing_receive(Server *server, PeerId peer) {
    const Connection *connection = &server->connections[peer];
    const RunSink *sink = &server->lobby.config.runs;
    PublishingOffer offer = standing_offer(connection);
    if (!offer.time || connection->seat != connection->room->leader) { return; }
    set_offer(connection->room, (PublishingOffer){0});
    sink->publish(sink->context, connection->room->code, offer.time);
}
