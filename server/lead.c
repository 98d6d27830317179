#include "server/lead.h"

#include "core/text.h"
#include "server/chat.h"
#include "server/room.h"

void lead_lend(Room *room, int to) {
    bool is_lent = false;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { is_lent |= room->members[seat].has_lent_lead; }
    room->members[room->leader].has_lent_lead |= !is_lent;
    room_set_leader(room, to);
}

void lead_note_stir(Room *room, int seat) {
    if (room->members[seat].has_lent_lead) { room_set_leader(room, seat); }
    if (seat == room->leader) { room->leader_idle_ticks = 0; }
}

static int next_person(const Room *room) {
    for (int step = 1; step < PLAYERS_MAX; step++) {
        int seat = (room->leader + step) % PLAYERS_MAX;
        if (room->members[seat].replication.live && !room->members[seat].is_bot) { return seat; }
    }
    return NO_SEAT;
}

void lead_tick(Room *room) {
    RunState state = room->world.run.state;
    int next = state == RUN_VICTORY || state == RUN_DEFEAT ? next_person(room) : NO_SEAT;
    room->leader_idle_ticks = next == NO_SEAT ? 0 : room->leader_idle_ticks + 1;
    if (room->leader_idle_ticks < LEAD_IDLE_TICKS) { return; }
    Line notice = line_of("%s has been idle for 30 s, so %s leads for now.", room->members[room->leader].name,
                          room->members[next].name);
    chat_notice(room, NO_SEAT, notice.text);
    lead_lend(room, next);
}
