#include "server/server_admin.h"

#include "server/chat.h"
#include "server/state.h"

#include <stdlib.h>
#include <string.h>

int server_list_rooms(const Server *server, RoomView **views) {
    *views = allocate((size_t)server->lobby.room_count + 1, sizeof **views);
    for (int index = 0; index < server->lobby.room_count; index++) {
        const Room *room = server->lobby.rooms[index];
        (*views)[index] = (RoomView){.code = room->code,
                                     .content = room->world.content,
                                     .difficulty = room->world.difficulty,
                                     .state = room->world.run.state,
                                     .open = room->open,
                                     .players = room_member_count(room),
                                     .spectators = room->spectators};
    }
    return server->lobby.room_count;
}

int server_list_members(const Server *server, MemberView **views) {
    *views = allocate((size_t)server->lobby.room_count * MEMBERS_MAX + 1, sizeof **views);
    int count = 0;
    for (int index = 0; index < server->lobby.room_count; index++) {
        const Room *room = server->lobby.rooms[index];
        for (int seat = 0; seat < room_seat_limit(room); seat++) {
            const Member *member = &room->members[seat];
            if (!member->taken) { continue; }
            MemberView *view = &(*views)[count++];
            *view = (MemberView){.room = room->code,
                                 .seat = seat,
                                 .origin = member->origin,
                                 .identity = member->identity,
                                 .connected = member_is_connected(member),
                                 .is_bot = member->is_bot,
                                 .round_trip = member_round_trip(member)};
            memcpy(view->name, member->name, sizeof view->name);
            memcpy(view->asked_name, member->asked_name, sizeof view->asked_name);
        }
    }
    return count;
}

void server_kick(Server *server, const MemberView *member, Micros now) {
    Room *room = lobby_find(&server->lobby, member->room);
    if (!room || !room->members[member->seat].taken) { return; }
    server_bar(server, room, member->seat, true, now);
}

void server_set_sanctions(Server *server, Sanctions sanctions, Micros now) {
    Guard *guard = &server->lobby.guard;
    /* Only those that are new need be held against everybody here. */
    Sanctions added = sanctions_not_among(&sanctions, &guard->sanctions, now);
    for (int index = 0; index < server->lobby.room_count; index++) {
        Room *room = server->lobby.rooms[index];
        for (int seat = 0; seat < MEMBERS_MAX; seat++) {
            const Member *member = &room->members[seat];
            const Sanction *ban = member->taken ? member_standing(member, &added, now).ban : NULL;
            if (!ban) { continue; }
            if (member_is_connected(member)) {
                chat_send_parting(server->link, member->peer, sanction_explain(ban, now).text);
            }
            server_unseat(server, room, seat, DISCONNECT_BANNED, now);
        }
    }
    free(added.items);
    sanctions_free(&guard->sanctions);
    guard->sanctions = sanctions;
}

void server_tell(Server *server, RoomCode code, const char *text) {
    for (int index = 0; index < server->lobby.room_count; index++) {
        Room *room = server->lobby.rooms[index];
        if (!code.text[0] || strcmp(code.text, room->code.text) == 0) { chat_notice(room, NO_SEAT, text); }
    }
}

void server_reserve(Server *server, RoomCode code, Micros now) { lobby_reserve(&server->lobby, code, now); }

void server_drain(Server *server, Micros now) {
    if (server->lobby.draining) { return; }
    server->lobby.draining = true;
    for (PeerId peer = 0; peer < server->peer_count; peer++) { server->connections[peer].fought_at = now; }
}

void server_close(Server *server, Micros now) {
    server->lobby.draining = server->lobby.closed = true;
    DisconnectReason why = server->lobby.config.stops_for_good ? DISCONNECT_HOST_LEFT : DISCONNECT_SERVER_STOPPING;
    for (PeerId peer = 0; peer < server->peer_count; peer++) {
        if (server->connections[peer].open) { server_dismiss(server, peer, why, now); }
    }
    link_flush(server->link, now);
}
