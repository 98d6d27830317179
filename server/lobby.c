#include "server/lobby.h"

#include "core/text.h"
#include "platform/log.h"
#include "server/stale_seats.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const Micros SEAT_WAIT = 120 * MICROS_PER_SECOND;
static const Micros RESERVATION_WAIT = 120 * MICROS_PER_SECOND;

void lobby_init(Lobby *lobby, const ServerConfig *config, Link *link) {
    *lobby = (Lobby){.config = *config, .link = link, .rooms = allocate((size_t)config->rooms_max, sizeof(Room *))};
    lobby->guard.cap = config->per_address;
}

void lobby_free(Lobby *lobby) {
    for (int index = 0; index < lobby->room_count; index++) { room_destroy(lobby->rooms[index]); }
    free(lobby->rooms);
    free(lobby->reservations);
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

static bool knows_password(const Lobby *lobby, const JoinRequest *join) {
    if (!lobby->config.password) { return true; }
    char expected[PASSWORD_SIZE] = {0};
    char given[PASSWORD_SIZE] = {0};
    text_copy(expected, sizeof expected, lobby->config.password);
    text_copy(given, sizeof given, join->password);
    return sodium_memcmp(expected, given, PASSWORD_SIZE) == 0;
}

static const Content *first_boss_level(const Catalog *catalog) {
    for (int index = 0; index < catalog->level_count; index++) {
        const Content *content = catalog->levels[index];
        for (int enemy = 0; enemy < content->enemy_count; enemy++) {
            if (content->enemies[enemy].boss && content->level.arena_count == 0) { return content; }
        }
    }
    return catalog->level_count > 0 ? catalog->levels[0] : NULL;
}

static bool has_made_enough_rooms(const Lobby *lobby, uint32_t host) {
    if (!address_cap_applies(lobby->config.per_address, host)) { return false; }
    int count = 0;
    for (int index = 0; index < lobby->room_count; index++) {
        count += lobby->rooms[index]->maker == host && room_member_count(lobby->rooms[index]) > 0;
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

/* Points out a room that counts against the limit and has only a ghost in it. */
static Place refused_a_room(const Lobby *lobby, DisconnectReason why, uint32_t host, const JoinRequest *join,
                            Micros now) {
    for (int index = 0; index < lobby->room_count; index++) {
        Room *room = lobby->rooms[index];
        bool counts = why == DISCONNECT_SERVER_FULL || room->maker == host;
        int seat = stale_seat_find(room, host, join->name, now);
        if (counts && seat != NO_SEAT && room_member_count(room) + room->spectators == 1) {
            return (Place){.refusal = why, .haunted = room, .seat = seat};
        }
    }
    return refused(why);
}

/* `reservation` is NULL for a room with a code of its own. */
static Place place_in_new_room(Lobby *lobby, uint32_t host, const JoinRequest *join, Reservation *reservation,
                               Micros now) {
    if (join->spectates) { return refused(DISCONNECT_NO_SUCH_ROOM); }
    const Catalog *catalog = lobby->config.catalog;
    const Content *content = join->level.text[0] ? catalog_find(catalog, join->level.text) : first_boss_level(catalog);
    if (!content) { return refused(DISCONNECT_NO_SUCH_LEVEL); }
    int held_back = reservation ? 0 : lobby->reservation_count;
    if (lobby->room_count + held_back >= lobby->config.rooms_max) {
        return refused_a_room(lobby, DISCONNECT_SERVER_FULL, host, join, now);
    }
    if (has_made_enough_rooms(lobby, host)) { return refused_a_room(lobby, DISCONNECT_TOO_MANY, host, join, now); }
    uint64_t serial = lobby->rooms_made++;
    Room *room = room_create(lobby->link, content, join, random_stream(lobby->config.seed, serial).state,
                             (int)(serial % SNAPSHOT_INTERVAL));
    room->recorder.sink = lobby->config.runs;
    room->maker = host;
    if (reservation) {
        room->code = reservation->code;
        end_reservation(lobby, reservation);
    }
    lobby->rooms[lobby->room_count++] = room;
    if (lobby->config.rooms.opened) { lobby->config.rooms.opened(lobby->config.rooms.context, room->code); }
    log_line(LOG_INFO, "room %s opened: %s, %s", room->code.text, content->level.id.text,
             DIFFICULTY_NAMES[join->difficulty]);
    return (Place){.room = room};
}

static Place place_in(Room *room, uint32_t host, const JoinRequest *join, Micros now) {
    if (room_bars(room, host, join->name)) { return refused(DISCONNECT_KICKED); }
    int seat = room_free_seat(room, join->spectates);
    if (seat != NO_SEAT) { return (Place){.room = room, .seat = seat}; }
    seat = join->spectates ? NO_SEAT : stale_seat_find(room, host, join->name, now);
    return (Place){.refusal = DISCONNECT_ROOM_FULL, .haunted = seat == NO_SEAT ? NULL : room, .seat = seat};
}

static bool suits_quick_match(const Room *room, const JoinRequest *join) {
    bool level_suits = !join->level.text[0] || strcmp(join->level.text, room->world.content->level.id.text) == 0;
    return room->open && level_suits && room_connected_count(room) > 0;
}

static Place place_by_code(Lobby *lobby, uint32_t host, const JoinRequest *join, Micros now) {
    Room *room = lobby_find(lobby, join->code);
    if (room) { return place_in(room, host, join, now); }
    Reservation *reservation = find_reservation(lobby, join->code);
    return reservation ? place_in_new_room(lobby, host, join, reservation, now) : refused(DISCONNECT_NO_SUCH_ROOM);
}

static Place place_newcomer(Lobby *lobby, uint32_t host, const JoinRequest *join, Micros now) {
    if (lobby->draining) { return refused(DISCONNECT_SERVER_STOPPING); }
    if (join->mode == JOIN_BY_CODE) { return place_by_code(lobby, host, join, now); }
    if (lobby->config.strangers_need_code && !host_is_private(host)) { return refused(DISCONNECT_NO_SUCH_ROOM); }
    for (int index = 0; join->mode == JOIN_QUICK && index < lobby->room_count; index++) {
        if (!suits_quick_match(lobby->rooms[index], join)) { continue; }
        Place place = place_in(lobby->rooms[index], host, join, now);
        if (place.room || place.haunted) { return place; }
    }
    return place_in_new_room(lobby, host, join, NULL, now);
}

Place lobby_place(Lobby *lobby, uint32_t host, const JoinRequest *join, Micros now) {
    if (guard_bans(&lobby->guard, host)) { return refused(DISCONNECT_BANNED); }
    bool by_code = join->mode == JOIN_BY_CODE;
    Room *room = by_code ? lobby_find(lobby, join->code) : NULL;
    int held = room ? room_seat_of_token(room, join->token) : NO_SEAT;
    /* Past the limit a right guess is refused too, or the answer would still tell right from wrong. */
    bool guesses = held == NO_SEAT && (by_code || lobby->config.password);
    if (guesses && !guard_allows_guess(&lobby->guard, host, now)) { return refused(DISCONNECT_TOO_MANY); }
    bool has_password = knows_password(lobby, join);
    if (!has_password || (by_code && !room && !find_reservation(lobby, join->code))) {
        guard_note_wrong_guess(&lobby->guard, host, now);
    }
    if (!has_password) { return refused(DISCONNECT_WRONG_PASSWORD); }
    return held == NO_SEAT ? place_newcomer(lobby, host, join, now) : (Place){.room = room, .seat = held};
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
            if (member->taken && member->peer == NO_PEER && now - member->dropped_at > SEAT_WAIT) {
                room_release(room, seat);
            }
        }
        if (room_member_count(room) + room->spectators > 0) {
            lobby->rooms[kept++] = room;
            continue;
        }
        log_line(LOG_INFO, "room %s closed", room->code.text);
        report_closed(lobby, room->code);
        room_destroy(room);
    }
    lobby->room_count = kept;
}
