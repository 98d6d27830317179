#include "server/lobby.h"

#include "core/text.h"
#include "platform/log.h"
#include "server/couches.h"
#include "server/open_rooms.h"
#include "server/stale_seats.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const Micros SEAT_WAIT = 120 * MICROS_PER_SECOND;
static const Micros PARTY_WAIT = 15 * MICROS_PER_SECOND;
static const Micros RESERVATION_WAIT = 120 * MICROS_PER_SECOND;

void lobby_init(Lobby *lobby, const ServerConfig *config, Link *link) {
    *lobby = (Lobby){.config = *config, .link = link, .rooms = allocate((size_t)config->rooms_max, sizeof(Room *))};
    lobby->codes = room_codes_create(config->key);
    lobby->config.key = NULL;
    lobby->guard.cap = config->per_address;
}

void lobby_free(Lobby *lobby) {
    for (int index = 0; index < lobby->room_count; index++) { room_destroy(lobby->rooms[index]); }
    free(lobby->rooms);
    free(lobby->reservations);
    closed_rooms_free(&lobby->closed_rooms);
    guard_free(&lobby->guard);
}

Room *lobby_find(const Lobby *lobby, RoomCode code) {
    for (int index = 0; index < lobby->room_count; index++) {
        if (strcmp(lobby->rooms[index]->code.text, code.text) == 0) { return lobby->rooms[index]; }
    }
    return NULL;
}

Place lobby_find_left_seat(const Lobby *lobby, const JoinRequest *join) {
    if (sodium_is_zero(join->token.bytes, sizeof join->token.bytes)) { return (Place){0}; }
    const Room *wanted = join->mode == JOIN_BY_CODE ? lobby_find(lobby, join->code) : NULL;
    for (int index = 0; index < lobby->room_count; index++) {
        Room *room = lobby->rooms[index];
        int seat = room == wanted ? NO_SEAT : room_seat_of_token(room, join->token);
        if (seat != NO_SEAT) { return (Place){.room = room, .seat = seat}; }
    }
    return (Place){0};
}

static Place refused(DisconnectReason why) { return (Place){.refusal = why}; }

static const Content *first_boss_level(const Catalog *catalog) {
    for (int index = 0; index < catalog->level_count; index++) {
        const Content *content = catalog->levels[index];
        for (int enemy = 0; enemy < content->enemy_count; enemy++) {
            if (content->enemies[enemy].boss && content->level.arena_count == 0) { return content; }
        }
    }
    return catalog->level_count > 0 ? catalog->levels[0] : NULL;
}

static bool has_made_enough_rooms(const Lobby *lobby, Origin origin) {
    if (!address_cap_applies(lobby->config.per_address, origin)) { return false; }
    int count = 0;
    for (int index = 0; index < lobby->room_count; index++) {
        count += origin_equal(lobby->rooms[index]->maker, origin) && room_member_count(lobby->rooms[index]) > 0;
    }
    return 2 * count >= lobby->config.per_address.connections;
}

void lobby_reserve(Lobby *lobby, RoomCode code, Micros now) {
    lobby->reservations = reallocate(lobby->reservations, (size_t)lobby->reservation_count + 1, sizeof(Reservation));
    lobby->reservations[lobby->reservation_count++] = (Reservation){code, now + RESERVATION_WAIT};
}

static Reservation *find_reservation(const Lobby *lobby, RoomCode code) {
    for (int index = 0; index < lobby->reservation_count; index++) {
        if (strcmp(lobby->reservations[index].code.text, code.text) == 0) { return &lobby->reservations[index]; }
    }
    return NULL;
}

static void end_reservation(Lobby *lobby, Reservation *reservation) {
    *reservation = lobby->reservations[--lobby->reservation_count];
}

/* Points out a room that counts against the limit and can go: one that holds only this player's stale seat, or else the
 * one that has been abandoned for longest. */
static Place refused_a_room(const Lobby *lobby, DisconnectReason why, Origin origin, const JoinRequest *join,
                            Micros now) {
    Place place = {.refusal = why, .seat = NO_SEAT};
    Micros earliest = INT64_MAX;
    for (int index = 0; index < lobby->room_count; index++) {
        Room *room = lobby->rooms[index];
        if (why == DISCONNECT_TOO_MANY && (!origin_equal(room->maker, origin) || room_member_count(room) == 0)) {
            continue;
        }
        int seat = stale_seat_find(room, origin, join, now);
        if (seat != NO_SEAT && room_member_count(room) + room->spectators == 1) {
            return (Place){.refusal = why, .stale = room, .seat = seat};
        }
        if (room_abandoned_at(room) < earliest) {
            earliest = room_abandoned_at(room);
            place.stale = room;
        }
    }
    return place;
}

/* Whether a code that no room has now is one that this server gave out. */
static bool can_open(const Lobby *lobby, RoomCode code) {
    return find_reservation(lobby, code) || room_codes_source(&lobby->codes, code) != CODE_FOREIGN;
}

static const char *explain_reopening(const Lobby *lobby, RoomCode code, const ClosedRoom *closed) {
    if (closed || room_codes_source(&lobby->codes, code) == CODE_OF_THIS_RUN) {
        return "This room closed while it was empty. It is back, with the same invite.";
    }
    return lobby->config.strangers_need_code ? "This game is being hosted again, with the same invite."
                                             : "The server has restarted. This room is back, with the same invite.";
}

static void add_room(Lobby *lobby, Room *room, const Content *content, Difficulty difficulty) {
    uint64_t serial = lobby->rooms_made++;
    room->link = lobby->link;
    room->codes = &lobby->codes;
    room->catalog = lobby->config.catalog;
    room->recorder.sink = lobby->config.runs;
    world_init(&room->world, content, difficulty, random_stream(lobby->config.seed, serial).state);
    gauntlet_reset(room, content);
    lobby->rooms[lobby->room_count++] = room;
    if (lobby->config.rooms.opened) { lobby->config.rooms.opened(lobby->config.rooms.context, room->code); }
    log_line(LOG_INFO, "room %s opened: %s, %s", room->code.text, content->level.id.text, DIFFICULTY_NAMES[difficulty]);
}

/* The room gets the request's code if that can be opened, and otherwise a new one. */
static Place place_in_new_room(Lobby *lobby, Origin origin, const JoinRequest *join, Micros now) {
    if (join->spectates) { return refused(DISCONNECT_NO_SUCH_ROOM); }
    Reservation *reservation = find_reservation(lobby, join->code);
    bool reopens = !reservation && can_open(lobby, join->code) && !lobby_find(lobby, join->code);
    const ClosedRoom *closed = reopens ? closed_rooms_find(&lobby->closed_rooms, join->code) : NULL;
    RoomSettings settings = {.level = join->level, .difficulty = join->difficulty, .open = join->mode == JOIN_QUICK};
    if (reopens && (closed || join->returns)) { settings = closed ? closed->settings : join->before; }
    if (closed && kicks_bar(&settings.kicks, player_marks(&lobby->codes, join->code, origin, join))) {
        return refused(DISCONNECT_KICKED);
    }
    const Content *content = catalog_find(lobby->config.catalog, settings.level.text);
    /* The level that a room had may have gone since. */
    if (!content && (reopens || !settings.level.text[0])) { content = first_boss_level(lobby->config.catalog); }
    if (!content) { return refused(DISCONNECT_NO_SUCH_LEVEL); }
    if (has_made_enough_rooms(lobby, origin)) { return refused_a_room(lobby, DISCONNECT_TOO_MANY, origin, join, now); }
    if (lobby->room_count + (reservation ? 0 : lobby->reservation_count) >= lobby->config.rooms_max) {
        return refused_a_room(lobby, DISCONNECT_SERVER_FULL, origin, join, now);
    }

    Room *room = allocate(1, sizeof *room);
    room->code = reservation || reopens ? join->code : room_codes_next(&lobby->codes);
    room->maker = origin;
    Standing standing = sanctions_judge(&lobby->guard.sanctions, join->identity, origin, join->name, now);
    room->open = settings.open && !standing_bars_open_rooms(standing);
    room->kicks = settings.kicks;
    room->party = join->party;
    if (reopens) {
        room->reopening = (Reopening){.notice = explain_reopening(lobby, room->code, closed),
                                      .awaits_settings = !closed,
                                      .awaits_leader = true,
                                      .held_until = join->returns ? now + PARTY_WAIT : 0};
    }
    if (reservation) { end_reservation(lobby, reservation); }
    add_room(lobby, room, content, settings.difficulty);
    return (Place){.room = room};
}

static Place place_in(Room *room, Origin origin, const JoinRequest *join, Micros now) {
    if (room_bars(room, origin, join)) { return refused(DISCONNECT_KICKED); }
    int lacking = join->spectates ? 0 : couch_seats_lacking(room, join, now);
    int seat = lacking ? NO_SEAT : room_free_seat(room, join->spectates);
    if (seat != NO_SEAT) { return (Place){.room = room, .seat = seat}; }
    if (join->spectates) { return refused(DISCONNECT_ROOM_FULL); }
    int stale = stale_seat_find(room, origin, join, now);
    seat = stale == NO_SEAT ? couch_bot_to_make_way(room, join, lacking) : stale;
    if (seat == NO_SEAT) { return refused(DISCONNECT_ROOM_FULL); }
    return (Place){.refusal = DISCONNECT_ROOM_FULL, .stale = room, .seat = seat, .is_bot_seat = stale == NO_SEAT};
}

static bool suits_quick_match(const Room *room, const JoinRequest *join, Micros now) {
    bool level_suits = !join->level.text[0] || strcmp(join->level.text, room_content(room)->level.id.text) == 0;
    bool difficulty_suits = !join->needs_difficulty || join->difficulty == room->world.difficulty;
    return room_is_listed(room) && level_suits && difficulty_suits && now >= room->reopening.held_until;
}

static Place place_in_listed_room(Lobby *lobby, Origin origin, const JoinRequest *join, Micros now) {
    for (int index = 0; index < lobby->room_count; index++) {
        Room *room = lobby->rooms[index];
        if (room_is_listed(room) && room_listed_id(room) == join->listed_room) {
            return place_in(room, origin, join, now);
        }
    }
    return refused(DISCONNECT_NO_SUCH_ROOM);
}

static Place place_by_quick_match(Lobby *lobby, Origin origin, const JoinRequest *join, Micros now) {
    bool is_barred = false;
    for (int index = 0; index < lobby->room_count; index++) {
        if (!suits_quick_match(lobby->rooms[index], join, now)) { continue; }
        Place place = place_in(lobby->rooms[index], origin, join, now);
        if (place.room || place.stale) { return place; }
        is_barred |= place.refusal == DISCONNECT_KICKED;
    }
    Place place = place_in_new_room(lobby, origin, join, now);
    if (is_barred && !place.room) { place.refusal = DISCONNECT_KICKED; }
    return place;
}

static Place place_newcomer(Lobby *lobby, Origin origin, const JoinRequest *join, Micros now) {
    if (lobby->draining) { return refused(DISCONNECT_SERVER_STOPPING); }
    bool by_code = join->mode == JOIN_BY_CODE;
    Room *room = by_code ? lobby_find(lobby, join->code) : NULL;
    if (room) { return place_in(room, origin, join, now); }
    /* In a player's own server the one room is theirs to open: a guest's old invite must not take its place. */
    if (lobby->config.strangers_need_code && (by_code || !origin.trusted)) { return refused(DISCONNECT_NO_SUCH_ROOM); }
    if (by_code && !can_open(lobby, join->code)) { return refused(DISCONNECT_NO_SUCH_ROOM); }
    if (join->mode != JOIN_QUICK) { return place_in_new_room(lobby, origin, join, now); }
    if (join->browses && !lobby->config.strangers_need_code) { return (Place){.browses = true}; }
    return (join->listed_room ? place_in_listed_room : place_by_quick_match)(lobby, origin, join, now);
}

Place lobby_place(Lobby *lobby, Origin origin, const JoinRequest *join, Micros now) {
    bool by_code = join->mode == JOIN_BY_CODE;
    Room *room = by_code ? lobby_find(lobby, join->code) : NULL;
    int held = room ? room_seat_of_token(room, join->token) : NO_SEAT;
    if (room && held == NO_SEAT) { held = stale_seat_of_identity(room, join); }
    /* Past the limit a right guess is refused too, or the answer would still tell right from wrong. */
    bool guesses = held == NO_SEAT && (by_code || join->code.text[0] || lobby->config.password);
    if (guesses && !guard_allows_guess(&lobby->guard, origin, now)) { return refused(DISCONNECT_TOO_MANY); }
    /* The password may have changed since a seat was taken. */
    bool has_password = !lobby->config.password || join->knows_password || held != NO_SEAT;
    if (!has_password || (join->code.text[0] ? !room && !can_open(lobby, join->code) : by_code)) {
        guard_note_wrong_guess(&lobby->guard, origin, now);
    }
    if (!has_password) { return refused(DISCONNECT_WRONG_PASSWORD); }
    return held == NO_SEAT ? place_newcomer(lobby, origin, join, now) : (Place){.room = room, .seat = held};
}

void lobby_note_visit(const Lobby *lobby, const Member *member) {
    const VisitWatch *watch = &lobby->config.visits;
    if (watch->note) { watch->note(watch->context, member->identity, member->origin, member->name); }
}

static void report_closed(const Lobby *lobby, RoomCode code) {
    if (lobby->config.rooms.closed) { lobby->config.rooms.closed(lobby->config.rooms.context, code); }
}

void lobby_tidy(Lobby *lobby, Micros now) {
    for (int index = lobby->reservation_count - 1; index >= 0; index--) {
        if (now <= lobby->reservations[index].lapses_at) { continue; }
        report_closed(lobby, lobby->reservations[index].code);
        end_reservation(lobby, &lobby->reservations[index]);
    }
    int kept = 0;
    for (int index = 0; index < lobby->room_count; index++) {
        Room *room = lobby->rooms[index];
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            const Member *member = &room->members[seat];
            if (member->taken && member->peer == NO_PEER &&
                (now - member->dropped_at > SEAT_WAIT || couch_has_left(room, member))) {
                room_release(room, seat);
            }
        }
        if (room_member_count(room) + room->spectators > 0) {
            lobby->rooms[kept++] = room;
            continue;
        }
        log_line(LOG_INFO, "room %s closed", room->code.text);
        report_closed(lobby, room->code);
        closed_rooms_add(&lobby->closed_rooms, room);
        room_destroy(room);
    }
    lobby->room_count = kept;
}
