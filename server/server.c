#include "server/server.h"
#include "platform/clock.h"

#include "content/board_hash.h"
#include "core/allowance.h"
#include "server/browsing.h"
#include "server/event_log.h"
#include "server/reloading.h"
#include "server/replication.h"
#include "server/requests.h"
#include "server/server_admin.h"

#include <stdlib.h>

enum {
    SPARE_PEERS = 32,       /* For those who are still shaking hands, being refused, or replacing a dead connection. */
    BACKLOG_TICKS_MAX = 30, /* Time lost beyond this is not made up. */
};

static const Micros JOIN_PATIENCE = 10 * MICROS_PER_SECOND;
static const Micros TIDY_INTERVAL = MICROS_PER_SECOND / 4;
static const Micros DRAIN_GRACE = 3 * MICROS_PER_SECOND; /* To see the result, and hear that it was saved. */
static const Micros ROUND_TRIP_FIRST_BOUND = 5 * MICROS_PER_MILLI;
static const Rate REFUSAL_LOG_RATE = {.interval = MICROS_PER_SECOND, .burst = 30};

int server_peers_for(int rooms_max) { return MIN(rooms_max * PLAYERS_MAX + SPARE_PEERS, LINK_PEERS_MAX); }

Server *server_create(const ServerConfig *config, Link *link, Micros now) {
    Server *server = allocate(1, sizeof *server);
    server->link = link;
    server->peer_count = server_peers_for(config->rooms_max);
    server->connections = allocate((size_t)server->peer_count, sizeof(Connection));
    server->epoch = server->tidied_at = now;
    server->counts.round_trips.first_bound = ROUND_TRIP_FIRST_BOUND;
    lobby_init(&server->lobby, config, link);
    return server;
}

/* The seat is kept when the connection failed, and freed when its player left or was sent away. */
static void forget_connection(Server *server, PeerId peer, DisconnectReason why, Micros now) {
    Connection *connection = &server->connections[peer];
    if (!connection->open) { return; }
    bool may_return = why == DISCONNECT_LOST || why == DISCONNECT_TOO_SLOW || why == DISCONNECT_REPLACED;
    if (connection->room && may_return && connection->seat < PLAYERS_MAX) {
        room_drop(connection->room, connection->seat, now);
    } else if (connection->room) {
        room_release(connection->room, connection->seat);
    }
    *connection = (Connection){0};
    server->open_count--;
}

void server_dismiss(Server *server, PeerId peer, DisconnectReason why, Micros now) {
    link_close(server->link, peer, why);
    forget_connection(server, peer, why, now);
}

void server_refuse(Server *server, PeerId peer, DisconnectReason why, Micros now) {
    server->counts.refusals[why]++;
    if (allowance_take(&server->refusal_log_paid_until, REFUSAL_LOG_RATE, now)) {
        const Connection *connection = &server->connections[peer];
        event_log_refusal(connection->origin, connection->identity, connection->name, why);
    }
    server_dismiss(server, peer, why, now);
}

void server_unseat(Server *server, Room *room, int seat, DisconnectReason why, Micros now) {
    if (member_is_connected(&room->members[seat])) {
        server_dismiss(server, room->members[seat].peer, why, now);
    } else {
        room_release(room, seat);
    }
}

void server_bar(Server *server, Room *room, int seat, bool by_name_too, Micros now) {
    kicks_add(&room->kicks, room->members[seat].marks.id);
    if (by_name_too) { kicks_add(&room->kicks, room->members[seat].marks.name); }
    room->news_changed = true;
    reopening_settle(&room->reopening);
    for (int other = 0; other < MEMBERS_MAX; other++) {
        if (other == seat || (other >= PLAYERS_MAX && kicks_bar(&room->kicks, room->members[other].marks))) {
            server_unseat(server, room, other, DISCONNECT_KICKED, now);
        }
    }
}

void server_change_level(Server *server, Room *room, const Content *content, LevelChoice choice, Micros now) {
    run_recorder_abandon(room); /* While it has the catalog that the run began with. */
    if (catalog_find(server->lobby.config.catalog, content->level.id.text) == content) {
        room->catalog = server->lobby.config.catalog;
    }
    gauntlet_reset(room, content);
    room_move(room, content, choice.difficulty);
    room->starts_when_loaded = choice.starts;
    server_allow_loading(server, room, now);
}

void server_allow_loading(Server *server, const Room *room, Micros now) {
    for (const Member *member = room->members; member < room->members + MEMBERS_MAX; member++) {
        if (member_is_connected(member)) { server->connections[member->peer].deadline = now + LOAD_PATIENCE; }
    }
}

void server_destroy(Server *server, Micros now) {
    server_close(server, now);
    link_destroy(server->link);
    lobby_free(&server->lobby);
    boards_free(&server->boards);
    free(server->connections);
    free(server);
}

static bool exceeds_cap(const Server *server, Origin origin) {
    AddressCap cap = server->lobby.config.per_address;
    if (!address_cap_applies(cap, origin)) { return false; }
    int count = 0;
    for (PeerId peer = 0; peer < server->peer_count; peer++) {
        count += server->connections[peer].open && origin_equal(server->connections[peer].origin, origin);
    }
    return count > cap.connections;
}

static void greet(Server *server, PeerId peer, Origin origin, SessionId session, Micros now) {
    server->connections[peer] = (Connection){.open = true,
                                             .origin = origin,
                                             .gate = password_gate_create(server->lobby.config.password, session),
                                             .deadline = now + JOIN_PATIENCE};
    server->open_count++;
    if (server->lobby.closed) {
        server_refuse(server, peer, DISCONNECT_SERVER_STOPPING, now);
    } else if (exceeds_cap(server, origin)) {
        server_refuse(server, peer, DISCONNECT_TOO_MANY, now);
    }
}

void server_send_about(Server *server, PeerId peer) {
    ServerAbout about = server->lobby.config.about;
    if (!ip_is_loopback(server->connections[peer].origin.network)) { about.nearby_url = (InviteText){""}; }
    Message message;
    wire_about(message_begin(&message, TAG_ABOUT), &about);
    message_send(&message, server->link, peer, CHANNEL_CONTROL);
}

static void handle_message(Server *server, const LinkEvent *event, Micros now) {
    const Connection *connection = &server->connections[event->peer];
    bool was_seated = connection->room != NULL;
    requests_handle(server, event, now);
    if (!was_seated && connection->room) {
        server_send_about(server, event->peer);
        publishing_remind(server, event->peer);
    }
}

static void receive(Server *server, Micros now) {
    for (LinkEvent event; link_poll(server->link, now, &event);) {
        if (event.kind == LINK_OPENED) {
            greet(server, event.peer, event.origin, event.session, now);
        } else if (event.kind == LINK_CLOSED) {
            forget_connection(server, event.peer, event.reason, now);
        } else if (server->connections[event.peer].open) {
            handle_message(server, &event, now);
        }
    }
}

static void tidy_connection(Server *server, PeerId peer, Micros now) {
    Connection *connection = &server->connections[peer];
    const Room *room = connection->room;
    if (now > connection->deadline || (room && replication_has_fallen_behind(room, connection->seat))) {
        server_dismiss(server, peer, DISCONNECT_TOO_SLOW, now);
        return;
    }
    if (connection->browses) { browsing_tidy(server, peer, now); }
    if (!room) { return; }
    const Member *member = &room->members[connection->seat];
    if (member->replication.live) { histogram_add(&server->counts.round_trips, member_round_trip(member)); }
    if (room->world.run.state == RUN_FIGHTING) { connection->fought_at = now; }
    connection->had_board = false;
    requests_answer_board(server, peer);
    if (room_member_count(room) == 0) { /* A spectator, with nobody left to watch. */
        server_dismiss(server, peer, DISCONNECT_NO_SUCH_ROOM, now);
    } else if (server->lobby.draining && now - connection->fought_at > DRAIN_GRACE) {
        server_dismiss(server, peer, DISCONNECT_SERVER_STOPPING, now);
    }
}

static void tidy(Server *server, Micros now) {
    server->tidied_at = now;
    for (PeerId peer = 0; peer < server->peer_count; peer++) {
        if (server->connections[peer].open) { tidy_connection(server, peer, now); }
    }
    lobby_tidy(&server->lobby, now);
    reloading_tidy(server, now);
}

/* Nothing leaves a room between two snapshots, so running both ticks just before the second delays nothing, and the
 * room is fetched into the processor's cache half as often. All else that a server does still gets every tick. */
static Tick tick_to_await(const Server *server, Tick after) {
    bool rests = server->lobby.config.pairs_ticks && server->open_count > 0 && link_is_calm(server->link) &&
                 !server->uploads.has_work;
    return after + (rests ? SNAPSHOT_INTERVAL - after % SNAPSHOT_INTERVAL : 1);
}

static void run_room(Server *server, Room *room, Tick due, Micros now) {
    /* A room's own tick stops while it is empty, so its phase is found anew. */
    if (server->lobby.config.pairs_ticks) {
        room->send_phase = (int)((room->world.tick + server->tick) % SNAPSHOT_INTERVAL);
    }
    for (Tick tick = server->tick; tick < due; tick++) {
        gauntlet_lead_on(server, room, now);
        room_tick(room);
    }
    room->ticks_slept = (int)(server->awaited - due - 1);
}

Micros server_update(Server *server, Micros now) {
    Tick due = ticks_in(now - server->epoch);
    /* With nobody connected the caller may sleep through ticks; they are not late. */
    Tick backlog_max = server->open_count > 0 ? BACKLOG_TICKS_MAX : 1;
    if (due < server->awaited && server->open_count > 0) { return server->epoch + micros_of(server->awaited); }
    if (server->open_count > 0) { server->counts.ticks_late += due - server->awaited; }
    server->tick = MAX(server->tick, due - backlog_max);

    if (now - server->tidied_at >= TIDY_INTERVAL) { tidy(server, now); }
    receive(server, now);
    server->awaited = tick_to_await(server, due);
    for (int index = 0; index < server->lobby.room_count; index++) {
        run_room(server, server->lobby.rooms[index], due, now);
    }
    server->counts.ticks += MAX(0, due - server->tick);
    server->tick = MAX(server->tick, due);
    link_flush(server->link, now);
    pack_uploads_send(server, now);
    return server->epoch + micros_of(server->awaited);
}

ServerCounts server_counts(const Server *server) {
    ServerCounts counts = server->counts;
    counts.connections = server->open_count;
    for (int index = 0; index < server->lobby.room_count; index++) {
        const Room *room = server->lobby.rooms[index];
        counts.rooms += room_member_count(room) > 0;
        counts.players += room_connected_count(room);
    }
    return counts;
}

int32_t server_today(const Server *server) {
    const ServerConfig *config = &server->lobby.config;
    return gauntlet_day_at(config->wall_seconds ? config->wall_seconds() : clock_wall_seconds());
}

const World *server_world(const Server *server, RoomCode code) {
    const Room *room = lobby_find(&server->lobby, code);
    return room ? &room->world : NULL;
}

void server_forget_times(Server *server) { boards_free(&server->boards); }

/* Nobody can ask for the board of content that the server no longer has, or of a day that no run can still be of. */
void server_post_time(Server *server, const BestTime *time) {
    bool is_past = time->day > 0 && time->day < server_today(server) - 1;
    if (!is_past && catalog_find_board(server->lobby.config.catalog, time->content)) {
        boards_post(&server->boards, time);
    }
}
