#include "server/couches.h"

static const Micros HOLD_TIME = 10 * MICROS_PER_SECOND;

int couch_first_seat(const Room *room, int32_t couch) {
    for (int seat = 0; couch && seat < PLAYERS_MAX; seat++) {
        const Member *member = &room->members[seat];
        if (member->taken && member->couch.id == couch && !member->couch.is_companion) { return seat; }
    }
    return NO_SEAT;
}

/* After an outage each connection comes back for itself. */
static int companions_coming(const JoinRequest *join) { return join->returns ? 0 : join->companions; }

int couch_seats_lacking(const Room *room, const JoinRequest *join, Micros now) {
    int spare = PLAYERS_MAX - room_member_count(room);
    for (const Member *member = room->members; member < room->members + PLAYERS_MAX; member++) {
        if (member->couch.id != join->couch && now < member->couch.held_until) { spare -= member->couch.seats_held; }
    }
    return MAX(1 + companions_coming(join) - spare, 0);
}

int couch_bot_to_make_way(const Room *room, const JoinRequest *join, int lacking) {
    bool is_couch = companions_coming(join) > 0 || couch_first_seat(room, join->couch) != NO_SEAT;
    if (!is_couch || join->mode != JOIN_BY_CODE || join->is_bot) { return NO_SEAT; }
    int last = NO_SEAT;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Member *member = &room->members[seat];
        if (!member->taken || !member->is_bot || member->couch.id == join->couch) { continue; }
        last = seat;
        lacking--;
    }
    return lacking <= 0 ? last : NO_SEAT;
}

void couch_note_arrival(Room *room, int seat, const JoinRequest *join, Micros now) {
    room->members[seat].couch = (CouchSeat){join->couch, join->is_companion, companions_coming(join), now + HOLD_TIME};
    int first = join->is_companion ? couch_first_seat(room, join->couch) : NO_SEAT;
    if (first != NO_SEAT && room->members[first].couch.seats_held > 0) { room->members[first].couch.seats_held--; }
}

bool couch_has_left(const Room *room, const Member *member) {
    return member->couch.is_companion && couch_first_seat(room, member->couch.id) == NO_SEAT;
}
