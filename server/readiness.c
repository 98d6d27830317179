#include "server/readiness.h"

#include "server/leader.h"

bool readiness_receive(Room *room, int seat, Wire *wire) {
    Readiness told = {0};
    wire_readiness(wire, &told);
    if (!wire_finish(wire)) { return false; }
    if (seat >= PLAYERS_MAX || room->world.run.state != RUN_WAITING) { return true; }
    leader_note_activity(room, seat);
    for (int other = 0; other < PLAYERS_MAX; other++) {
        if (members_share_screen(&room->members[seat], &room->members[other])) {
            room->members[other].replication.readiness = told;
        }
    }
    room->roster_changed = true;
    return true;
}

void readiness_tell(const Room *room, Roster *roster) {
    for (int seat = 0; seat < PLAYERS_MAX && room->world.run.state == RUN_WAITING; seat++) {
        Readiness readiness = room->members[seat].replication.readiness;
        roster->seats[seat].ready = readiness.ready;
        if (readiness.starts_in > 0 && leader_allows(room, seat)) { roster->starts_in = readiness.starts_in; }
    }
}
