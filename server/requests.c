#include "server/requests.h"

#include "content/board_hash.h"
#include "content/gauntlet_levels.h"
#include "core/text.h"
#include "protocol/join_messages.h"
#include "protocol/room_messages.h"
#include "server/browsing.h"
#include "server/chat.h"
#include "server/couches.h"
#include "server/leader.h"
#include "server/publishing.h"
#include "server/readiness.h"
#include "server/reloading.h"
#include "server/replication.h"
#include "server/stale_seats.h"
#include "sim/rules_version.h"

static const Micros PLAY_PATIENCE = 15 * MICROS_PER_SECOND;

/* One seat, or for NO_SEAT all of them. */
static void free_stale_seats(Server *server, Room *room, int only, Micros now) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Member *stale = &room->members[seat];
        if (!stale->taken || (only != NO_SEAT && seat != only)) { continue; }
        if (member_is_connected(stale)) { server_dismiss(server, stale->peer, DISCONNECT_LOST, now); }
        room_release(room, seat);
    }
    lobby_tidy(&server->lobby, now);
}

static Place find_place(Server *server, Origin origin, const JoinRequest *join, Micros now) {
    Place left = lobby_find_left_seat(&server->lobby, join);
    if (left.room) { free_stale_seats(server, left.room, left.seat, now); }
    for (;;) {
        Place place = lobby_place(&server->lobby, origin, join, now);
        if (!place.stale) { return place; }
        if (place.is_bot_seat) {
            server_unseat(server, place.stale, place.seat, DISCONNECT_KICKED, now);
        } else {
            free_stale_seats(server, place.stale, place.seat, now);
        }
    }
}

/* Refuses one who is banned, and turns the quick match of one who is in doubt into a private room. */
static bool passes_sanctions(Server *server, PeerId peer, JoinRequest *join, Micros now) {
    Standing standing = sanctions_judge(&server->lobby.guard.sanctions, join->identity,
                                        server->connections[peer].origin, join->name, now);
    if (!standing.ban && !standing_bars_open_rooms(standing)) { return true; }
    const Room *room = join->mode == JOIN_BY_CODE ? lobby_find(&server->lobby, join->code) : NULL;
    bool wants_open_room = room ? room->open && room_seat_of_token(room, join->token) == NO_SEAT
                                : join->mode == JOIN_QUICK && (join->listed_room || join->spectates);
    if (!standing.ban && !wants_open_room) {
        if (join->mode == JOIN_QUICK && !join->browses) { join->mode = JOIN_NEW_ROOM; }
        join->before.open = false;
        return true;
    }
    Line why = standing.ban ? sanction_explain(standing.ban, now) : sanction_explain_doubt(standing.doubt, now);
    chat_send_parting(server->link, peer, why.text);
    server_refuse(server, peer, DISCONNECT_BANNED, now);
    return false;
}

static void handle_join(Server *server, PeerId peer, Wire *wire, Micros now) {
    JoinRequest join = {0};
    wire_join(wire, &join);
    if (join.rules >= 0 && join.rules != RULES_VERSION) {
        bool is_older = join.rules < RULES_VERSION;
        server_refuse(server, peer, is_older ? DISCONNECT_GAME_HAS_OLD_RULES : DISCONNECT_SERVER_HAS_OLD_RULES, now);
        return;
    }
    if (!wire_finish(wire)) {
        server_refuse(server, peer, DISCONNECT_BAD_MESSAGE, now);
        return;
    }
    PasswordGate *gate = &server->connections[peer].gate;
    if (gate->state == GATE_UNASKED) {
        password_gate_ask(gate, server->lobby.config.password, server->link, peer);
        return;
    }
    join.knows_password = gate->state == GATE_PASSED;
    text_copy_trimmed(join.name, sizeof join.name,
                      line_of("%s", text_is_blank(join.name) ? DEFAULT_PLAYER_NAME : join.name).text);
    Connection *connection = &server->connections[peer];
    if (!connection->identity.text[0] && !identity_check(&join.proof, &gate->session, &connection->identity)) {
        server_refuse(server, peer, DISCONNECT_BAD_MESSAGE, now);
        return;
    }
    join.identity = connection->identity;
    memcpy(connection->name, join.name, sizeof join.name);
    if (!passes_sanctions(server, peer, &join, now)) { return; }
    Origin origin = connection->origin;
    Place place = find_place(server, origin, &join, now);
    if (place.browses) {
        browsing_begin(server, peer, now);
        return;
    }
    if (!place.room) {
        server_refuse(server, peer, place.refusal, now);
        return;
    }
    const Member *holder = &place.room->members[place.seat];
    bool regains_seat = holder->taken;
    if (member_is_connected(holder)) { server_dismiss(server, holder->peer, DISCONNECT_REPLACED, now); }
    server->connections[peer] = (Connection){
        .open = true, .origin = origin, .room = place.room, .seat = place.seat, .deadline = now + LOAD_PATIENCE};
    room_admit(place.room, place.seat, peer, origin, &join);
    lobby_note_visit(&server->lobby, holder);
    couch_note_arrival(place.room, place.seat, &join, now);
    leader_check(place.room);
    stale_seats_note_arrival(place.room, place.seat, now);
    if (!regains_seat) { reopening_note_arrival(server, place.room, place.seat, &join, now); }
}

static bool handle_level_choice(Server *server, Room *room, int seat, Wire *wire, Micros now) {
    LevelChoice choice = {0};
    wire_level_choice(wire, &choice);
    if (!wire_finish(wire)) { return false; }
    /* Having to enter the world first also limits how often a leader can change levels. */
    if (!leader_allows(room, seat) || server->lobby.draining) { return true; }
    const Content *content = catalog_find(server->lobby.config.catalog, choice.level.text);
    if (!content) {
        chat_notice(room, seat, disconnect_explain(DISCONNECT_NO_SUCH_LEVEL, 0).text);
        return true;
    }
    leader_note_activity(room, seat);
    reopening_settle(&room->reopening);
    server_change_level(server, room, content, choice, now);
    return true;
}

static bool handle_kick(Server *server, Room *room, int seat, Wire *wire, Micros now) {
    int32_t kicked = 0;
    wire_int(wire, &kicked, 0, PLAYERS_MAX - 1);
    if (!wire_finish(wire)) { return false; }
    const Member *member = &room->members[kicked];
    if (seat != room->leader || members_share_screen(member, &room->members[seat]) || !member->taken) { return true; }
    leader_note_activity(room, seat);
    server_bar(server, room, kicked, !member->is_bot, now); /* A bot that is added later gets the same name. */
    return true;
}

static bool handle_open_choice(const Server *server, Room *room, int seat, Wire *wire, Micros now) {
    bool open = false;
    wire_bool(wire, &open);
    if (!wire_finish(wire)) { return false; }
    if (seat != room->leader) { return true; }
    leader_note_activity(room, seat);
    Standing standing = member_standing(&room->members[seat], &server->lobby.guard.sanctions, now);
    if (open && standing_bars_open_rooms(standing)) {
        chat_notice(room, seat, sanction_explain_doubt(standing.doubt, now).text);
        return true;
    }
    reopening_settle(&room->reopening);
    room_set_open(room, open);
    return true;
}

void requests_answer_board(Server *server, PeerId peer) {
    Connection *connection = &server->connections[peer];
    if (!connection->awaits_board || connection->had_board) { return; }
    connection->awaits_board = false;
    connection->had_board = true;
    const Catalog *catalog = server->lobby.config.catalog;
    const Content *content = catalog_find(catalog, connection->board.level.text);
    int32_t day = content && catalog_is_gauntlet(catalog, content) ? connection->room->gauntlet.news.day : 0;
    boards_send(&server->boards, content ? board_hash(catalog, content) : (ContentHash){0}, day, connection->board,
                server->link, peer);
}

static bool handle_board_question(Server *server, Connection *connection, Wire *wire) {
    wire_board_choice(wire, &connection->board);
    connection->awaits_board = wire_finish(wire);
    if (!connection->awaits_board) { return false; }
    requests_answer_board(server, connection->room->members[connection->seat].peer);
    return true;
}

static bool wear_colour(Room *room, int seat, Wire *wire) {
    int32_t colour = 0;
    wire_int(wire, &colour, 0, WORN_COLOUR_MAX);
    if (!wire_finish(wire)) { return false; }
    room->roster_changed |= seat < PLAYERS_MAX && room->members[seat].colour != colour;
    room->members[seat].colour = colour;
    return true;
}

static bool handle_member_message(Server *server, Connection *connection, Tag tag, Wire *wire, Micros now) {
    if (tag == TAG_START_RUN && server->lobby.draining) { return wire_finish(wire); }
    if (tag == TAG_PRACTISE && server->lobby.draining) { return true; }
    if (tag == TAG_START_RUN && wire_finish(wire) && leader_allows(connection->room, connection->seat) &&
        reloading_update_room(server, connection->room, true, now)) {
        return true;
    }
    switch (tag) {
    case TAG_CHAT:
        leader_note_activity(connection->room, connection->seat);
        return chat_receive(connection->room, connection->seat, wire, &server->lobby, now);
    case TAG_CHOOSE_LEVEL: return handle_level_choice(server, connection->room, connection->seat, wire, now);
    case TAG_BOARD: return handle_board_question(server, connection, wire);
    case TAG_COLOUR: return wear_colour(connection->room, connection->seat, wire);
    case TAG_READINESS: return readiness_receive(connection->room, connection->seat, wire);
    case TAG_KICK: return handle_kick(server, connection->room, connection->seat, wire, now);
    case TAG_ROOM: return handle_open_choice(server, connection->room, connection->seat, wire, now);
    case TAG_PUBLISH:
        publishing_receive(server, connection->room->members[connection->seat].peer);
        return wire_finish(wire);
    case TAG_PACK: return pack_uploads_receive(server, connection->room->members[connection->seat].peer, wire);
    case TAG_NEED_LEVELS:
        replicate_levels(connection->room, connection->seat, server->lobby.config.catalog);
        return wire_finish(wire);
    default: return room_receive(connection->room, connection->seat, tag, wire);
    }
}

void requests_handle(Server *server, const LinkEvent *event, Micros now) {
    Connection *connection = &server->connections[event->peer];
    Wire wire;
    Tag tag = message_open(&wire, event);
    if (connection->room) { member_note_heard(&connection->room->members[connection->seat], now); }
    if (!connection->room && tag == TAG_JOIN) {
        handle_join(server, event->peer, &wire, now);
    } else if (!connection->room && tag == TAG_PASSWORD) {
        if (!password_gate_receive(&connection->gate, &wire)) {
            server_refuse(server, event->peer, DISCONNECT_BAD_MESSAGE, now);
        }
    } else if (!connection->room && tag == TAG_ROOM_LIST) {
        if (!browsing_receive(connection, &wire, now)) {
            server_refuse(server, event->peer, DISCONNECT_BAD_MESSAGE, now);
        }
    } else if (!connection->room || !handle_member_message(server, connection, tag, &wire, now)) {
        server_dismiss(server, event->peer, DISCONNECT_BAD_MESSAGE, now);
    } else if (connection->room->members[connection->seat].replication.live) {
        connection->deadline = now + PLAY_PATIENCE;
    }
}
