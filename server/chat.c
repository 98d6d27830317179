#include "server/chat.h"

#include "core/allowance.h"
#include "core/text.h"
#include "protocol/room_messages.h"
#include "server/event_log.h"
#include "server/names.h"

static const Rate MEMBER_RATE = {.interval = TICKS_PER_SECOND, .burst = 5};

static void send_line(Link *link, PeerId peer, ChatLine *line) {
    Message message;
    wire_chat(message_begin(&message, TAG_CHAT), line);
    if (wire_finish(&message.wire)) {
        link_send(link, peer, CHANNEL_CONTROL, message.packet.data, message.packet.size);
    }
}

/* `speaker` may be NULL. */
static void deliver(Room *room, int only, const Member *speaker, ChatLine *line) {
    line->from = speaker ? speaker->identity : (Identity){0};
    for (int seat = 0; seat < room_seat_limit(room); seat++) {
        const Member *member = &room->members[seat];
        if (!member_is_connected(member) || (only != NO_SEAT && seat != only)) { continue; }
        line->is_own = speaker && members_share_screen(speaker, member);
        send_line(room->link, member->peer, line);
    }
}

void chat_notice(Room *room, int seat, const char *text) {
    ChatLine line = {.kind = CHAT_NOTICE, .seat = NO_SEAT};
    text_copy(line.text, sizeof line.text, text);
    deliver(room, seat, NULL, &line);
}

void chat_send_parting(Link *link, PeerId peer, const char *text) {
    ChatLine line = {.kind = CHAT_PARTING, .seat = NO_SEAT};
    text_copy(line.text, sizeof line.text, text);
    send_line(link, peer, &line);
}

/* Not in a run, whose record keeps the names that it began with. */
static void rename_member(const Lobby *lobby, Room *room, int seat, const char *text) {
    const Member *member = &room->members[seat];
    char name[PLAYER_NAME_SIZE] = "";
    text_copy_trimmed(name, sizeof name, line_of("%s", text).text);
    if (room->world.run.state != RUN_WAITING || text_is_blank(name)) { return; }
    Line old_name = line_of("%s", member->name);
    names_give(room, seat, name);
    if (strcmp(old_name.text, member->name) == 0) { return; }
    event_log_rename(room, seat, old_name.text);
    lobby_note_visit(lobby, member);
    ChatLine news = {.kind = CHAT_NOTICE, .seat = NO_SEAT};
    text_copy(news.text, sizeof news.text, line_of("\u200E%s\u200E is now %s", old_name.text, member->name).text);
    deliver(room, NO_SEAT, member, &news);
}

/* If not, it tells them why. */
static bool may_speak(Guard *guard, Room *room, int seat, Micros now) {
    Member *member = &room->members[seat];
    if (allowance_take(&member->chat_paid_until, MEMBER_RATE, room->world.tick)) {
        Standing standing = member_standing(member, &guard->sanctions, now);
        if (standing.mute || standing.doubt) {
            Line why =
                standing.mute ? sanction_explain(standing.mute, now) : sanction_explain_doubt(standing.doubt, now);
            chat_notice(room, seat, why.text);
            return false;
        }
        if (guard_take_chat(guard, member->origin, now)) { return true; }
    }
    chat_notice(room, seat, "Not sent: wait a moment between messages.");
    return false;
}

bool chat_receive(Room *room, int seat, Wire *wire, Lobby *lobby, Micros now) {
    ChatLine line = {0};
    wire_chat(wire, &line);
    if (!wire_finish(wire) || line.kind == CHAT_NOTICE || line.kind == CHAT_PARTING) { return false; }
    const Member *member = &room->members[seat];
    bool plays = seat < PLAYERS_MAX && room->world.seats[seat].taken;
    /* A player who is off the field has no place to mark. */
    bool has_place = plays && room->world.seats[seat].state.move != MOVE_ABSENT;
    if (line.kind == CHAT_PINGED ? !has_place : text_is_blank(line.text)) { return true; }
    if (!may_speak(&lobby->guard, room, seat, now)) { return true; }
    if (line.kind == CHAT_RENAMED) {
        rename_member(lobby, room, seat, line.text);
        return true;
    }
    line.seat = seat < PLAYERS_MAX ? seat : NO_SEAT;
    line.at = plays ? room->world.seats[seat].state.position : vec(0, 0);
    text_copy(line.name, sizeof line.name, member->name);
    if (line.kind == CHAT_PINGED) { line.text[0] = '\0'; } /* Or a ping could carry words past the log. */
    if (line.kind == CHAT_SAID && lobby->config.about.logs_chat) { event_log_chat(room, seat, line.text); }
    deliver(room, NO_SEAT, member, &line);
    return true;
}
