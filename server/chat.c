#include "server/chat.h"

#include "core/allowance.h"
#include "core/text.h"
#include "protocol/room_messages.h"

static const Rate MEMBER_RATE = {.interval = TICKS_PER_SECOND, .burst = 5};

static void deliver(Room *room, int only, ChatLine *line) {
    Message message;
    wire_chat(message_begin(&message, TAG_CHAT), line);
    if (!wire_finish(&message.wire)) { return; }
    for (int seat = 0; seat < room_seat_limit(room); seat++) {
        const Member *member = &room->members[seat];
        if (!member_is_connected(member) || (only != NO_SEAT && seat != only)) { continue; }
        link_send(room->link, member->peer, CHANNEL_CONTROL, message.packet.data, message.packet.size);
    }
}

void chat_notice(Room *room, int seat, const char *text) {
    ChatLine line = {.kind = CHAT_NOTICE, .seat = NO_SEAT};
    text_copy(line.text, sizeof line.text, text);
    deliver(room, seat, &line);
}

bool chat_receive(Room *room, int seat, Wire *wire, Guard *guard, Micros now) {
    ChatLine line = {0};
    wire_chat(wire, &line);
    if (!wire_finish(wire) || line.kind == CHAT_NOTICE) { return false; }
    Member *member = &room->members[seat];
    bool plays = seat < PLAYERS_MAX && room->world.seats[seat].taken;
    /* A player who is off the field has no place to mark. */
    bool has_place = plays && room->world.seats[seat].state.move != MOVE_ABSENT;
    if (line.kind == CHAT_PINGED ? !has_place : text_is_blank(line.text)) { return true; }
    if (!allowance_take(&member->chat_paid_until, MEMBER_RATE, room->world.tick) ||
        !guard_take_chat(guard, member->origin, now)) {
        chat_notice(room, seat, "Not sent: wait a moment between messages.");
        return true;
    }
    line.seat = seat < PLAYERS_MAX ? seat : NO_SEAT;
    line.at = plays ? room->world.seats[seat].state.position : vec(0, 0);
    text_copy(line.name, sizeof line.name, member->name);
    deliver(room, NO_SEAT, &line);
    return true;
}
