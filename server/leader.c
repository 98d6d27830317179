#include "server/leader.h"

#include "core/text.h"
#include "server/chat.h"
#include "server/couches.h"

void leader_set_away(Room *room, bool away) {
    room->news_changed |= room->leader_is_away != away;
    room->leader_is_away = away;
    room->leader_idle_ticks = 0;
}

void leader_set(Room *room, int seat) {
    room->leader = seat;
    room->roster_changed = true;
    leader_set_away(room, false);
}

void leader_check(Room *room) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Member *leader = &room->members[room->leader];
        const Member *member = &room->members[seat];
        if (member_is_connected(member) && (!member_is_connected(leader) || (leader->is_bot && !member->is_bot))) {
            leader_set(room, seat);
        }
    }
    /* A couch's menus speak through its first player's connection. */
    int first = couch_first_seat(room, room->members[room->leader].couch.id);
    if (first != NO_SEAT && first != room->leader && member_is_connected(&room->members[first])) {
        leader_set(room, first);
    }
}

void leader_note_activity(Room *room, int seat) {
    if (members_share_screen(&room->members[seat], &room->members[room->leader])) { leader_set_away(room, false); }
}

bool leader_allows(const Room *room, int seat) {
    return seat < PLAYERS_MAX && room->members[seat].replication.live && (seat == room->leader || room->leader_is_away);
}

static bool somebody_waits(const Room *room) {
    if (room->world.run.state == RUN_FIGHTING || !room->members[room->leader].replication.live) { return false; }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Member *member = &room->members[seat];
        if (!members_share_screen(member, &room->members[room->leader]) && member->replication.live &&
            (!member->is_bot || member->is_unattended)) {
            return true;
        }
    }
    return false;
}

void leader_tick(Room *room) {
    if (room->leader_is_away) { return; }
    room->leader_idle_ticks = somebody_waits(room) ? room->leader_idle_ticks + 1 : 0;
    if (room->leader_idle_ticks < LEADER_AWAY_TICKS) { return; }
    leader_set_away(room, true);
    chat_notice(room, NO_SEAT,
                line_of("%s has been idle for 30 s, so anyone can start.", room->members[room->leader].name).text);
}
