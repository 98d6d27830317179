#include "server/lobby.h"

#include "core/log.h"
#include "core/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const Micros SEAT_WAIT = 120 * MICROS_PER_SECOND;

void lobby_init(Lobby *lobby, const ServerConfig *config, Link *link) {
    *lobby = (Lobby){.config = *config, .link = link, .rooms = allocate((size_t)config->rooms_max, sizeof(Room *))};
}

void lobby_free(Lobby *lobby) {
    for (int index = 0; index < lobby->room_count; index++) { room_destroy(lobby->rooms[index]); }
    free(lobby->rooms);
}

Room *lobby_find(const Lobby *lobby, RoomCode code) {
    for (int index = 0; index < lobby->room_count; index++) {
        if (strcmp(lobby->rooms[index]->code.text, code.text) == 0) { return lobby->rooms[index]; }
    }
    return NULL;
}

static Place refused(Farewell why) { return (Place){.refusal = why}; }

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

static Place place_in_new_room(Lobby *lobby, const JoinRequest *join) {
    const Catalog *catalog = lobby->config.catalog;
    const Content *content = join->level.text[0] ? catalog_find(catalog, join->level.text) : first_boss_level(catalog);
    if (!content) { return refused(FAREWELL_NO_SUCH_LEVEL); }
    if (lobby->room_count == lobby->config.rooms_max) { return refused(FAREWELL_SERVER_FULL); }
    uint64_t serial = lobby->rooms_made++;
    Room *room = room_create(lobby->link, content, join, random_stream(lobby->config.seed, serial).state,
                             (int)(serial % SNAPSHOT_INTERVAL));
    room->chronicle.sink = lobby->config.runs;
    lobby->rooms[lobby->room_count++] = room;
    log_line(LOG_INFO, "room %s opened: %s, %s", room->code.text, content->level.id.text,
             DIFFICULTY_NAMES[join->difficulty]);
    return (Place){.room = room};
}

static bool suits_quick_match(const Room *room, const JoinRequest *join) {
    bool level_suits = !join->level.text[0] || strcmp(join->level.text, room->world.content->level.id.text) == 0;
    return room->open && level_suits && room_connected_count(room) > 0 &&
           room_free_seat(room, join->spectates) != NO_SEAT;
}

Place lobby_place(Lobby *lobby, uint32_t host, const JoinRequest *join) {
    if (!knows_password(lobby, join)) { return refused(FAREWELL_WRONG_PASSWORD); }
    if (join->mode == JOIN_BY_CODE) {
        Room *room = lobby_find(lobby, join->code);
        if (!room) { return refused(FAREWELL_NO_SUCH_ROOM); }
        int seat = room_seat_of_token(room, join->token);
        if (seat == NO_SEAT && room_bars(room, host, join->name)) { return refused(FAREWELL_KICKED); }
        if (seat == NO_SEAT) { seat = room_free_seat(room, join->spectates); }
        return seat == NO_SEAT ? refused(FAREWELL_ROOM_FULL) : (Place){.room = room, .seat = seat};
    }
    for (int index = 0; join->mode == JOIN_QUICK && index < lobby->room_count; index++) {
        Room *room = lobby->rooms[index];
        if (suits_quick_match(room, join) && !room_bars(room, host, join->name)) {
            return (Place){.room = room, .seat = room_free_seat(room, join->spectates)};
        }
    }
    return join->spectates ? refused(FAREWELL_NO_SUCH_ROOM) : place_in_new_room(lobby, join);
}

void lobby_tidy(Lobby *lobby, Micros now) {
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
        room_destroy(room);
    }
    lobby->room_count = kept;
}
