#include "server/server.h"

#include "core/log.h"
#include "core/text.h"
#include "net/room_messages.h"
#include "server/chat.h"
#include "server/feed.h"
#include "server/lobby.h"

#include <stdlib.h>

enum {
    SPARE_PEERS = 32, /* For those who are still shaking hands, being refused, or replacing a dead connection. */
    PEERS_MAX = 4095,
    BACKLOG_TICKS_MAX = 30, /* Time lost beyond this is not made up. */
};

static const Micros JOIN_PATIENCE = 10 * MICROS_PER_SECOND;
static const Micros LOAD_PATIENCE = 120 * MICROS_PER_SECOND;
static const Micros PLAY_PATIENCE = 15 * MICROS_PER_SECOND;
static const Micros TIDY_INTERVAL = MICROS_PER_SECOND / 4;

typedef struct {
    bool open;
    uint32_t host;
    Room *room; /* NULL until it has joined. */
    int seat;
    Micros deadline;              /* For its next step: to join, to load, or to send commands. */
    bool awaits_board, had_board; /* One answer between tidyings, so that asking cannot flood. */
    BoardChoice board;
} Connection;

struct Server {
    Link *link;
    Lobby lobby;
    Boards boards;
    Connection *connections; /* By PeerId. */
    int peer_count, open_count;
    Micros epoch, tidied_at;
    Tick tick; /* Since the epoch. */
    ServerCounts counts;
};

int server_peers_for(int rooms_max) { return MIN(rooms_max * PLAYERS_MAX + SPARE_PEERS, PEERS_MAX); }

Server *server_create(const ServerConfig *config, Link *link, Micros now) {
    Server *server = allocate(1, sizeof *server);
    server->link = link;
    server->peer_count = server_peers_for(config->rooms_max);
    server->connections = allocate((size_t)server->peer_count, sizeof(Connection));
    server->epoch = server->tidied_at = now;
    lobby_init(&server->lobby, config, link);
    return server;
}

/* A seat outlasts a connection that failed, but not one that was given up or abused. */
static void forget_connection(Server *server, PeerId peer, Farewell why, Micros now) {
    Connection *connection = &server->connections[peer];
    if (!connection->open) { return; }
    bool may_return = why == FAREWELL_LOST || why == FAREWELL_TOO_SLOW || why == FAREWELL_REPLACED;
    if (connection->room && may_return && connection->seat < PLAYERS_MAX) {
        room_drop(connection->room, connection->seat, now);
    } else if (connection->room) {
        room_release(connection->room, connection->seat);
    }
    *connection = (Connection){0};
    server->open_count--;
}

static void dismiss(Server *server, PeerId peer, Farewell why, Micros now) {
    link_close(server->link, peer, why);
    forget_connection(server, peer, why, now);
}

void server_destroy(Server *server, Micros now) {
    for (PeerId peer = 0; peer < server->peer_count; peer++) {
        if (server->connections[peer].open) { dismiss(server, peer, FAREWELL_SERVER_STOPPING, now); }
    }
    link_flush(server->link, now);
    link_destroy(server->link);
    lobby_free(&server->lobby);
    boards_free(&server->boards);
    free(server->connections);
    free(server);
}

static void handle_join(Server *server, PeerId peer, Wire *wire, Micros now) {
    JoinRequest join = {0};
    wire_join(wire, &join);
    if (!wire_finish(wire)) {
        dismiss(server, peer, FAREWELL_BAD_MESSAGE, now);
        return;
    }
    if (!join.name[0]) { text_copy(join.name, sizeof join.name, "Player"); }
    uint32_t host = server->connections[peer].host;
    Place place = lobby_place(&server->lobby, host, &join);
    if (!place.room) {
        log_line(LOG_INFO, "refused %s: %s", join.name, farewell_explain(place.refusal, 0).text);
        dismiss(server, peer, place.refusal, now);
        return;
    }
    const Member *holder = &place.room->members[place.seat];
    if (holder->taken && holder->peer != NO_PEER) { dismiss(server, holder->peer, FAREWELL_REPLACED, now); }
    server->connections[peer] = (Connection){
        .open = true, .host = host, .room = place.room, .seat = place.seat, .deadline = now + LOAD_PATIENCE};
    room_admit(place.room, place.seat, peer, host, &join);
}

static bool handle_level_choice(Server *server, Room *room, int seat, Wire *wire, Micros now) {
    LevelChoice choice = {0};
    wire_level_choice(wire, &choice);
    if (!wire_finish(wire)) { return false; }
    /* Having to load first also keeps a leader from changing levels faster than a round trip. */
    if (seat != room->leader || !room->members[seat].feed.live) { return true; }
    const Content *content = catalog_find(server->lobby.config.catalog, choice.level.text);
    if (!content) {
        chat_notice(room, seat, farewell_explain(FAREWELL_NO_SUCH_LEVEL, 0).text);
        return true;
    }
    room_change_level(room, content, choice.difficulty, choice.starts);
    for (const Member *member = room->members; member < room->members + MEMBERS_MAX; member++) {
        if (member_is_connected(member)) { server->connections[member->peer].deadline = now + LOAD_PATIENCE; }
    }
    return true;
}

static bool handle_kick(Server *server, Room *room, int seat, Wire *wire, Micros now) {
    int32_t kicked = 0;
    wire_int(wire, &kicked, 0, PLAYERS_MAX - 1);
    if (!wire_finish(wire)) { return false; }
    const Member *member = &room->members[kicked];
    if (seat != room->leader || kicked == seat || !member->taken) { return true; }
    if (!member->is_bot) { room_bar(room, kicked); }
    if (member_is_connected(member)) {
        dismiss(server, member->peer, FAREWELL_KICKED, now);
    } else {
        room_release(room, kicked);
    }
    return true;
}

static void answer_board(Server *server, Connection *connection) {
    if (!connection->awaits_board || connection->had_board) { return; }
    connection->awaits_board = false;
    connection->had_board = true;
    const Content *content = catalog_find(server->lobby.config.catalog, connection->board.level.text);
    boards_send(&server->boards, content, connection->board, server->link, (PeerId)(connection - server->connections));
}

static bool handle_board_question(Server *server, Connection *connection, Wire *wire) {
    wire_board_choice(wire, &connection->board);
    connection->awaits_board = wire_finish(wire);
    if (!connection->awaits_board) { return false; }
    answer_board(server, connection);
    return true;
}

static bool handle_member_message(Server *server, Connection *connection, Tag tag, Wire *wire, Micros now) {
    switch (tag) {
    case TAG_CHOOSE_LEVEL: return handle_level_choice(server, connection->room, connection->seat, wire, now);
    case TAG_BOARD: return handle_board_question(server, connection, wire);
    case TAG_KICK: return handle_kick(server, connection->room, connection->seat, wire, now);
    case TAG_NEED_LEVELS:
        feed_levels(connection->room, connection->seat, server->lobby.config.catalog);
        return wire_finish(wire);
    default: return room_receive(connection->room, connection->seat, tag, wire);
    }
}

static void handle_message(Server *server, const LinkEvent *event, Micros now) {
    Connection *connection = &server->connections[event->peer];
    Wire wire;
    Tag tag = message_open(&wire, event);
    if (!connection->room && tag == TAG_JOIN) {
        handle_join(server, event->peer, &wire, now);
    } else if (!connection->room || !handle_member_message(server, connection, tag, &wire, now)) {
        dismiss(server, event->peer, FAREWELL_BAD_MESSAGE, now);
    } else if (connection->room->members[connection->seat].feed.live) {
        connection->deadline = now + PLAY_PATIENCE;
    }
}

static void receive(Server *server, Micros now) {
    for (LinkEvent event; link_poll(server->link, now, &event);) {
        if (event.kind == LINK_OPENED) {
            server->connections[event.peer] =
                (Connection){.open = true, .host = event.address.host, .deadline = now + JOIN_PATIENCE};
            server->open_count++;
        } else if (event.kind == LINK_CLOSED) {
            forget_connection(server, event.peer, event.farewell, now);
        } else if (server->connections[event.peer].open) {
            handle_message(server, &event, now);
        }
    }
}

static void tidy(Server *server, Micros now) {
    server->tidied_at = now;
    for (PeerId peer = 0; peer < server->peer_count; peer++) {
        Connection *connection = &server->connections[peer];
        connection->had_board = false;
        answer_board(server, connection);
        if (connection->open && (now > connection->deadline ||
                                 (connection->room && feed_has_fallen_behind(connection->room, connection->seat)))) {
            dismiss(server, peer, FAREWELL_TOO_SLOW, now);
        } else if (connection->room && room_member_count(connection->room) == 0) {
            dismiss(server, peer, FAREWELL_NO_SUCH_ROOM, now); /* A spectator, with nobody left to watch. */
        }
    }
    lobby_tidy(&server->lobby, now);
}

Micros server_update(Server *server, Micros now) {
    Tick due = ticks_in(now - server->epoch);
    /* With nobody connected the caller may sleep through ticks; they are not late. */
    Tick backlog_max = server->open_count > 0 ? BACKLOG_TICKS_MAX : 1;
    if (due <= server->tick && server->open_count > 0) { return server->epoch + micros_of(server->tick + 1); }
    if (server->open_count > 0) { server->counts.ticks_late += due - server->tick - 1; }
    server->tick = MAX(server->tick, due - backlog_max);

    if (now - server->tidied_at >= TIDY_INTERVAL) { tidy(server, now); }
    receive(server, now);
    for (; server->tick < due; server->tick++) {
        for (int index = 0; index < server->lobby.room_count; index++) { room_tick(server->lobby.rooms[index]); }
        server->counts.ticks++;
    }
    link_flush(server->link, now);
    return server->epoch + micros_of(server->tick + 1);
}

ServerCounts server_counts(const Server *server) {
    ServerCounts counts = server->counts;
    counts.connections = server->open_count;
    for (int index = 0; index < server->lobby.room_count; index++) {
        const Room *room = server->lobby.rooms[index];
        counts.rooms += room_member_count(room) > 0;
        counts.players += room_connected_count(room);
    }
    return counts;
}

const World *server_world(const Server *server, RoomCode code) {
    const Room *room = lobby_find(&server->lobby, code);
    return room ? &room->world : NULL;
}

void server_post_time(Server *server, const BestTime *time) { boards_post(&server->boards, time); }
