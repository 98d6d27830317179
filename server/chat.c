#include "server/chat.h"

#include "core/allowance.h"
#include "core/text.h"
#include "platform/log.h"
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

/* Not in a run, whose record keeps the names that it began with. */
static void rename_member(Room *room, Member *member, const char *text) {
    char name[PLAYER_NAME_SIZE] = "";
    text_copy_trimmed(name, sizeof name, line_of("%s", text).text);
    if (room->world.run.state != RUN_WAITING || text_is_blank(name) || strcmp(name, member->name) == 0) { return; }
    Line news = line_of("\u200E%s\u200E is now %s", member->name, name);
    log_line(LOG_INFO, "%s is now %s in room %s", member->name, name, room->code.text);
    memcpy(member->name, name, sizeof name);
    room->roster_changed = true;
    chat_notice(room, NO_SEAT, news.text);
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
    if (line.kind == CHAT_RENAMED) {
        rename_member(room, member, line.text);
        return true;
    }
    line.seat = seat < PLAYERS_MAX ? seat : NO_SEAT;
    line.at = plays ? room->world.seats[seat].state.position : vec(0, 0);
    text_copy(line.name, sizeof line.name, member->name);
    deliver(room, NO_SEAT, &line);
    return true;
}
