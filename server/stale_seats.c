#include "server/stale_seats.h"

#include "server/names.h"

#include <string.h>

static const Micros PLAYING_SILENCE = 2 * MICROS_PER_SECOND;
static const Micros LOADING_SILENCE = 6 * MICROS_PER_SECOND; /* A client that loads its art has nothing to say. */

/* A household shares an address, and those in it who chose no name share that too. */
static bool is_same_player(const Member *member, Identity identity, Origin origin, const char *name) {
    return identity_equal(member->identity, identity) ||
           (origin_equal(member->origin, origin) && strcmp(member->asked_name, name) == 0 && !name_is_default(name));
}

static bool is_silent(const Member *member, Micros now) {
    return !member_is_connected(member) ||
           now - member->heard_at >= (member->replication.live ? PLAYING_SILENCE : LOADING_SILENCE);
}

static bool is_stale(const Member *member, Origin origin, const JoinRequest *join, Micros now) {
    if (!member->taken || !is_silent(member, now)) { return false; }
    return (!member->has_entered && !member_is_connected(member)) || member->is_superseded ||
           is_same_player(member, join->identity, origin, join->name);
}

int stale_seat_find(const Room *room, Origin origin, const JoinRequest *join, Micros now) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (is_stale(&room->members[seat], origin, join, now)) { return seat; }
    }
    return NO_SEAT;
}

int stale_seat_of_identity(const Room *room, const JoinRequest *join) {
    for (int seat = 0; !join->spectates && seat < PLAYERS_MAX; seat++) {
        const Member *member = &room->members[seat];
        if (member->taken && !member_is_connected(member) && identity_equal(member->identity, join->identity)) {
            return seat;
        }
    }
    return NO_SEAT;
}

void stale_seats_note_arrival(Room *room, int seat, Micros now) {
    Member *arrival = &room->members[seat];
    for (Member *member = room->members; seat < PLAYERS_MAX && member < room->members + PLAYERS_MAX; member++) {
        member->is_superseded |=
            member->taken && is_same_player(member, arrival->identity, arrival->origin, arrival->asked_name);
    }
    member_note_heard(arrival, now);
}
