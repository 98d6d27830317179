/* After the handshake: a real server among hostile clients, and a real client with a hostile server. */
#include "fuzz/fuzz.h"

#include "bot/bot.h"
#include "fuzz/puppet.h"
#include "fuzz/studio.h"
#include "link/memory_network.h"
#include "protocol/snapshot.h"
#include "server/server.h"
#include "sync/client.h"

#include <stdlib.h>

enum { ROOMS = 2, UPDATES_MAX = 400, UPDATES_PER_DRAWING = 16, GUESTS = 2, EXPERT_PEER = 2 };

/* Replays are written, for the code that it runs, and dropped. */
static void *begin_run(void *context, bool *wants_replay) {
    *wants_replay = true;
    return context;
}
static void *begin_replay(void *context, Name level) { return (void)level, context; }
static void drop_bytes(void *replay, const uint8_t *bytes, size_t size) { (void)replay, (void)bytes, (void)size; }
static void end_run(void *run, const RunRecord *record) { (void)run, (void)record; }
static void end_replay(void *replay) { (void)replay; }
static char nowhere;

enum { ASKS_PASSWORD = 1, CAPS_ADDRESSES = 2, WANTS_CODES = 4 };

static Server *serve(const Catalog *catalog, Link *link, int guards) {
    ServerConfig config = {.catalog = catalog,
                           .rooms_max = ROOMS,
                           .password = guards & ASKS_PASSWORD ? "0" : NULL,
                           .per_address.connections = guards & CAPS_ADDRESSES ? 2 : 0,
                           .strangers_need_code = guards & WANTS_CODES,
                           .runs = {.context = &nowhere, .begin = begin_run, .write = drop_bytes, .end = end_run}};
    return server_create(&config, link, 0);
}

/* An honest game, overheard from when the second guest comes, or for the server from the start. */
typedef struct {
    const Content *content;
    int guest_comes, ticks;
    bool spectates, chatters, downloads, hears_server;
} Visit;

static void chatter(Client *leader, Client *guest, const Content *content, int tick) {
    if (tick == 14) {
        client_say(leader, "h\xc3\xa9llo");
        client_ping(guest);
        client_set_open(leader, false);
        client_ask_for_levels(guest);
        client_ask_for_board(guest, (BoardChoice){content->level.id, DIFFICULTY_NORMAL, 1});
    }
    if (tick == 18) { client_choose_level(leader, (LevelChoice){content->level.id, DIFFICULTY_NORMAL, false}); }
    if (tick == 26) { client_start_run(leader); }
    if (tick == 30) { client_kick(leader, 1); }
}

/* A short visit meets few kinds of record, so each that the level allows is added after the server's own. */
static void append_every_record(Bytes *script, const Content *content, RecordBatch batch) {
    Record model = batch.records[0];
    batch.count = 1;
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        Record *record = &batch.records[0];
        Tick from = batch.tick + kind;
        *record = (Record){.id = 1000 + kind, .kind = kind, .from = from, .until = from + 8};
        if (record_is_of_enemy(record)) {
            record->subject = model.id;
            record->enemy = model.enemy;
        }
        if (kind == RECORD_BODY) { record->body.revive_ticks = 10; }
        if (!record_is_valid(record, content)) { continue; }
        Message message;
        wire_records(message_begin(&message, TAG_RECORDS), &batch);
        require(wire_finish(&message.wire), "one record fits a message");
        script_append(script, (Step){0, 0, CHANNEL_CONTROL, message.packet.data, message.packet.size});
    }
}

/* An honest snapshot leaves out what has not changed, and what is left out cannot be mutated. */
static void append_full_snapshot(Bytes *script, const Content *content, int seat, Tick tick) {
    Summary summary = {.tick = tick, .bars = {1, 1, {1, 1, 1, 1}, 1, 1}};
    for (int other = 0; other < PLAYERS_MAX; other++) {
        summary.players[other] = (PlayerSummary){1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, content->level.mover_count};
    }
    Message message;
    wire_snapshot_header(message_begin(&message, TAG_SNAPSHOT), &(SnapshotHeader){tick, tick, tick, 0}, 0);
    wire_summary(&message.wire, &summary, &(Summary){0}, seat);
    require(wire_finish(&message.wire), "a summary fits a message");
    script_append(script, (Step){2, 0, CHANNEL_PLAY, message.packet.data, message.packet.size});
}

/* The same visit with those records and snapshots, and the expert at the controls. */
static void sow_enriched(Script heard, Visit visit) {
    const Content *content = visit.content;
    Bytes script = {0};
    bool is_enriched = false;
    for (Step step; script_next(&heard, &step);) {
        step.peer = EXPERT_PEER;
        script_append(&script, step);
        Wire wire;
        if (is_enriched || message_open(&wire, &(LinkEvent){.data = step.data, .size = step.size}) != TAG_RECORDS) {
            continue;
        }
        RecordBatch batch = {0};
        wire_records(&wire, &batch);
        append_every_record(&script, content, batch);
        is_enriched = true;
    }
    for (int later = 2; later <= 8; later += 2) {
        append_full_snapshot(&script, content, visit.spectates ? PLAYERS_MAX : 1,
                             visit.guest_comes + visit.ticks + later);
    }
    script_sow(&script);
}

static void sow_visit(Visit visit) {
    static const Catalog NOTHING;
    Catalog catalog = {(Content **)&visit.content, 1, 0};
    MemoryNetwork *network = memory_network_create(1);
    ServerKey key = server_key_generate();
    Link *link = link_listen_memory(network, server_peers_for(ROOMS), &key);
    Server *server = serve(&catalog, link, 0);
    Bytes script = {0};
    if (!visit.hears_server) { puppet_overhear(link, &script); }
    Client *clients[GUESTS] = {0};
    Bot *bot = bot_create((BotConfig){.skill = SKILL_AVERAGE});
    Bot *masher = bot_create((BotConfig){.skill = SKILL_MASHER});
    for (int tick = 0; tick < visit.guest_comes + visit.ticks; tick++) {
        Micros now = micros_of(tick) + 1;
        if (tick == 0 || tick == visit.guest_comes) {
            ClientConfig config = {.join = {.level = visit.content->level.id,
                                            .party = 1,
                                            .audits = true,
                                            .difficulty = DIFFICULTY_NORMAL,
                                            .spectates = tick > 0 && visit.spectates},
                                   .catalog = tick > 0 && visit.downloads ? &NOTHING : &catalog};
            if (tick > 0 && visit.chatters) {
                config.join.mode = JOIN_BY_CODE;
                config.join.code = client_status(clients[0])->code;
            }
            Link *own = link_create_memory(network, (Faults){0});
            clients[tick > 0] = client_create(&config, own, now);
            if (tick > 0 && visit.hears_server) { puppet_overhear(own, &script); }
        }
        server_update(server, now);
        client_update(clients[0], now, bot_controls(bot));
        if (!clients[1]) { continue; }
        client_update(clients[1], now, bot_controls(masher));
        if (visit.chatters) { chatter(clients[0], clients[1], visit.content, tick - visit.guest_comes); }
    }
    require(clients[1] && (visit.chatters || client_frame(clients[1])), "an honest guest gets to play");
    puppet_overhear(NULL, NULL);
    if (visit.hears_server) { sow_enriched((Script){script.data, script.size}, visit); }
    script_sow(&script);
    for (int guest = 0; guest < GUESTS; guest++) { client_destroy(clients[guest]); }
    bot_destroy(bot);
    bot_destroy(masher);
    server_destroy(server, micros_of(visit.guest_comes + visit.ticks));
    memory_network_destroy(network);
}

static void sow_visits(int guest_comes, bool hears_server) {
    const Catalog *catalog = fuzz_catalog();
    for (int index = 0; index < catalog->level_count; index++) {
        sow_visit((Visit){catalog->levels[index], guest_comes, 24, .spectates = index % 4 == 3,
                          .hears_server = hears_server});
    }
    const Content *content = catalog->levels[catalog->level_count - 1];
    sow_visit((Visit){content, 10, 34, .chatters = true, .hears_server = hears_server});
    sow_visit((Visit){content, 10, 200, .hears_server = hears_server});
    Content *small = hears_server ? fuzz_small_level() : NULL;
    sow_visit((Visit){small ? small : content, guest_comes, 30, .downloads = true, .hears_server = hears_server});
    content_destroy(small);
}

static void sow_server(void) { sow_visits(3, false); }
static void sow_client(void) { sow_visits(280, true); }

/* Nothing happens before the first step, so its wait also chooses how the server is guarded. */
static void run_server(const uint8_t *data, size_t size) {
    Step step;
    if (!script_next(&(Script){data, size}, &step)) { return; }
    Server *server = serve(fuzz_catalog(), puppet_create(), step.wait);
    Micros now = 1;
    int updates = 0;
    for (Script script = {data, size}; updates < UPDATES_MAX && script_next(&script, &step);) {
        if (step.wait > 0) {
            server_update(server, now);
            updates += step.wait;
        }
        now += step_delay(&step);
        puppet_say(step);
    }
    server_update(server, now);
    ServerCounts counts = server_counts(server);
    require(counts.connections <= STEP_PEERS && counts.players <= counts.connections, "each player has a connection");
    server_destroy(server, now);
}

static bool is_finite(Vec at) { return isfinite(at.x) && isfinite(at.y); }

/* What the picture and the sound take on trust. */
static void check_frame(const Frame *frame) {
    if (!frame) { return; }
    for (const Avatar *avatar = frame->avatars; avatar < frame->avatars + PLAYERS_MAX; avatar++) {
        require(is_finite(avatar->position) && is_finite(avatar->velocity) && isfinite(avatar->move_age) &&
                    avatar->move < MOVE_COUNT,
                "a player can be drawn");
    }
    uint64_t cursor = 0;
    for (const Cue *cue; (cue = frame_next_cue(frame, &cursor));) {
        require(is_finite(cue->at), "a cue has a place");
        require(cue->kind != CUE_DEED || (cue->deed.kind < DEED_KIND_COUNT && (unsigned)cue->seat < PLAYERS_MAX),
                "a deed has a kind and a player");
    }
}

/* There is one server, so the first step's peer chooses who holds the controls. */
static void hear_server(const uint8_t *data, size_t size, bool is_shown) {
    static const Skill SKILLS[STEP_PEERS] = {SKILL_MASHER, SKILL_TURTLE, [EXPERT_PEER] = SKILL_EXPERT, SKILL_IDLE};
    Step step;
    if (!script_next(&(Script){data, size}, &step)) { return; }
    Bot *bot = bot_create((BotConfig){.skill = SKILLS[step.peer]});
    ClientConfig config = {
        .join.audits = true, .catalog = fuzz_catalog(), .replays = {&nowhere, begin_replay, drop_bytes, end_replay}};
    Client *client = client_create(&config, puppet_create(), 0);
    Micros now = 0;
    int updates = 0;
    for (Script script = {data, size};
         updates < UPDATES_MAX && client_status(client)->state != CLIENT_CLOSED && script_next(&script, &step);) {
        if (step.wait > 0) {
            client_update(client, now, bot_controls(bot));
            if (is_shown) { studio_show(client_frame(client), updates % UPDATES_PER_DRAWING < step.wait); }
            updates += step.wait;
        }
        now += step_delay(&step);
        step.peer = 0;
        puppet_say(step);
    }
    client_update(client, now, bot_controls(bot));
    client_follow_next(client, 1);
    client_update(client, now + micros_of(4), bot_controls(bot));
    check_frame(client_frame(client));
    if (is_shown) { studio_show(client_frame(client), true); }
    client_destroy(client);
    bot_destroy(bot);
}

static void run_client(const uint8_t *data, size_t size) { hear_server(data, size, false); }

static void run_picture(const uint8_t *data, size_t size) {
    studio_begin();
    hear_server(data, size, true);
}

const FuzzTarget SERVER_TARGET = {"server", sow_server, run_server, mutate_script, 8000, 2 * MILLION};
const FuzzTarget CLIENT_TARGET = {"client", sow_client, run_client, mutate_script, 16000, 2 * MILLION};
const FuzzTarget PICTURE_TARGET = {"picture", sow_client, run_picture, mutate_script, 16000, 50000};
