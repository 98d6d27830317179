#include "protocol/room_list.h"

#include "protocol/messages.h"

void wire_room_list(Wire *wire, RoomList *list) {
    wire_text(wire, list->server_name, sizeof list->server_name);
    wire_int(wire, &list->players, 0, INT32_MAX);
    wire_int(wire, &list->room_count, 0, INT32_MAX);
    wire_int(wire, &list->page, 0, ROOM_PAGES_MAX - 1);
    wire_int(wire, &list->count, 0, ROOMS_PER_PAGE);
    for (ListedRoom *room = list->rooms; room < list->rooms + list->count; room++) {
        wire_int(wire, &room->id, 1, INT32_MAX);
        wire_text(wire, room->title, sizeof room->title);
        WIRE_ENUM(wire, &room->difficulty, DIFFICULTY_COUNT);
        wire_int(wire, &room->seats_taken, 0, PLAYERS_MAX);
        wire_text(wire, room->leader, sizeof room->leader);
        wire_text(wire, room->progress, sizeof room->progress);
    }
}
