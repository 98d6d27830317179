#include "server/pack_uploads.h"

#include "server/state.h"

enum {
    TICK_PIECES_MAX = 128,  /* For all connections together: 66 Mbit/s, and about a millisecond of the tick. */
    FREE_DOWNLOADS_MIN = 8, /* For one address, or one for each connection that it may have. */
    SLOW_PIECES_A_SECOND = 16,
    PATIENT_BYTES_A_SECOND = 32 << 10, /* One who takes as much is never too slow to load. */
};

/* A round trip is measured in whole ticks, so one tick more than the least may be no queue at all. */
static const Micros QUEUE_MAX_IN_FIGHTS = 25 * MICROS_PER_MILLI, QUEUE_MAX = 100 * MICROS_PER_MILLI;

bool pack_uploads_receive(Server *server, PeerId peer, Wire *wire) {
    PackUpload *upload = &server->connections[peer].upload;
    wire_pack_request(wire, &upload->request);
    upload->is_sending = server->uploads.has_work = true;
    return wire_finish(wire);
}

static bool take_allowance(Server *server, Micros *paid_until, const PackOffer *offer, Micros now) {
    int64_t downloads = MAX(server->lobby.config.per_address.connections, FREE_DOWNLOADS_MIN);
    Rate rate = {.interval = MICROS_PER_SECOND / SLOW_PIECES_A_SECOND,
                 .burst = downloads * (int64_t)(offer->size / PACK_PIECE_SIZE + PACKS_MAX)};
    return !paid_until || allowance_take(paid_until, rate, now);
}

/* Returns how many pieces it sent. */
static int send_pieces(Server *server, PeerId peer, int pieces_max, Micros queue_max, Micros now) {
    Connection *connection = &server->connections[peer];
    PackUpload *upload = &connection->upload;
    const PackOffer *offer = &connection->room->catalog->offer;
    /* One that a reload has withdrawn is empty, and a new welcome has told the client. */
    Bytes archive = pack_offer_find(offer, upload->request.hash);
    size_t backlog = link_backlog(server->link, peer), at = (size_t)upload->request.offset;
    pieces_max = MIN(pieces_max, (send_window_update(&upload->window, backlog, queue_max, now) + PACK_PIECE_SIZE - 1) /
                                     PACK_PIECE_SIZE);
    bool is_capped = address_cap_applies(server->lobby.config.per_address, connection->origin);
    Micros *paid_until = is_capped ? origin_allowance(&server->uploads.pieces, connection->origin, now) : NULL;
    int pieces = 0;
    for (; pieces < pieces_max && at < archive.size && take_allowance(server, paid_until, offer, now); pieces++) {
        PackPiece piece = {upload->request.serial, archive.data + at, MIN(archive.size - at, PACK_PIECE_SIZE)};
        Message message;
        wire_pack_piece(message_begin(&message, TAG_PACK), &piece);
        message_send(&message, server->link, peer, CHANNEL_BULK);
        at += piece.size;
    }
    send_window_note_sent(&upload->window, link_backlog(server->link, peer) - backlog, now);
    Micros earned = (Micros)pieces * PACK_PIECE_SIZE * MICROS_PER_SECOND / PATIENT_BYTES_A_SECOND;
    connection->deadline = MIN(connection->deadline + earned, now + LOAD_PATIENCE);
    upload->request.offset = (int32_t)at;
    /* The window follows the last pieces home, so that it is right for the next pack. */
    upload->is_sending = at < archive.size || upload->window.mark_count > 0;
    return pieces;
}

static bool has_fight(const Server *server) {
    for (int index = 0; index < server->lobby.room_count; index++) {
        if (server->lobby.rooms[index]->world.run.state == RUN_FIGHTING) { return true; }
    }
    return false;
}

void pack_uploads_send(Server *server, Micros now) {
    PackUploads *uploads = &server->uploads;
    if (!uploads->has_work) { return; }
    uploads->has_work = false;
    Micros queue_max = has_fight(server) ? QUEUE_MAX_IN_FIGHTS : QUEUE_MAX;
    PeerId first = uploads->first_served;
    for (int turn = 0, pieces_left = TICK_PIECES_MAX; turn < server->peer_count; turn++) {
        PeerId peer = (first + turn) % server->peer_count;
        Connection *connection = &server->connections[peer];
        if (!connection->upload.is_sending) { continue; } /* Or the write would make every slot's page resident. */
        /* Nobody who is in play needs a pack. */
        connection->upload.is_sending =
            connection->room && !connection->room->members[connection->seat].replication.live;
        if (!connection->upload.is_sending) { continue; }
        uploads->has_work = true;
        int pieces = send_pieces(server, peer, pieces_left, queue_max, now);
        pieces_left -= pieces;
        if (pieces > 0) { uploads->first_served = peer + 1; }
    }
    link_flush(server->link, now);
}
