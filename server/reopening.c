#include "server/reopening.h"

#include "server/chat.h"
#include "server/leader.h"
#include "server/state.h"

#include <stdlib.h>
#include <string.h>

ClosedRoom *closed_rooms_find(const ClosedRooms *closed, RoomCode code) {
    for (size_t age = 1; age <= MIN(closed->added, CLOSED_ROOMS_KEPT); age++) {
        ClosedRoom *room = &closed->items[(closed->added - age) % CLOSED_ROOMS_KEPT];
        if (strcmp(room->code.text, code.text) == 0) { return room; }
    }
    return NULL;
}

void closed_rooms_add(ClosedRooms *closed, const Room *room) {
    if (room->reopening.awaits_settings) { return; }
    if (!closed->items) { closed->items = allocate(CLOSED_ROOMS_KEPT, sizeof(ClosedRoom)); }
    closed->items[closed->added++ % CLOSED_ROOMS_KEPT] = (ClosedRoom){room->code, room_settings(room)};
}

void closed_rooms_free(ClosedRooms *closed) { free(closed->items); }

static void restore_settings(Server *server, Room *room, const RoomSettings *settings, Micros now) {
    const Content *content = catalog_find(server->lobby.config.catalog, settings->level.text);
    if (!content) { content = room->world.content; }
    if (content != room->world.content || settings->difficulty != room->world.difficulty) {
        server_change_level(server, room, content, (LevelChoice){.difficulty = settings->difficulty}, now);
    }
    room_set_open(room, settings->open);
    room->reopening.awaits_settings = false;
}

/* One who was kicked may have been the first to come back. Only the server can make a mark that fits anybody. */
static void restore_kicks(Server *server, Room *room, int bringer, const KickList *kicks, Micros now) {
    for (int index = 0; index < kicks->count && room->kicks.count < KICK_MARKS_MAX; index++) {
        kicks_add(&room->kicks, kicks->marks[index]);
        room->news_changed = true;
    }
    for (int seat = 0; seat < MEMBERS_MAX; seat++) {
        if (seat != bringer && room->members[seat].taken && kicks_bar(kicks, room->members[seat].marks)) {
            server_unseat(server, room, seat, DISCONNECT_KICKED, now);
        }
    }
}

void reopening_note_arrival(Server *server, Room *room, int seat, const JoinRequest *join, Micros now) {
    Reopening *reopening = &room->reopening;
    if (!reopening->notice) { return; }
    if (join->returns || reopening->awaits_leader) { chat_notice(room, seat, reopening->notice); }
    if (!join->returns || seat >= PLAYERS_MAX) { return; }
    restore_kicks(server, room, seat, &join->before.kicks, now);
    if (reopening->awaits_settings) { restore_settings(server, room, &join->before, now); }
    if (reopening->awaits_leader && join->led && !join->is_bot) {
        leader_set(room, seat);
        reopening->awaits_leader = false;
    }
}
