#include "support/room_bench.h"

#include "support/idle.h"
#include "support/udp_link.h"

#include <stdlib.h>
#include <string.h>

static const Faults CUT = {.loss = 1};

void room_bench_start_server(RoomBench *bench) {
    int peers = server_peers_for(bench->config.rooms_max);
    Link *link = bench->network ? link_listen_memory(bench->network, peers, &bench->key)
                                : link_listen_udp(bench->address, peers, &bench->key, &(Error){0});
    assert_non_null(link);
    bench->address = link_address(link);
    bench->server = server_create(&bench->config, link, bench->now);
}

static RoomBench *create(ServerConfig config, MemoryNetwork *network) {
    RoomBench *bench = allocate(1, sizeof *bench);
    bench->catalog = test_catalog(&(Drill){0});
    bench->key = server_key_generate();
    bench->config = config;
    bench->config.catalog = &bench->catalog;
    bench->config.key = &bench->key;
    bench->network = network;
    bench->address.host = IP_V4_LOOPBACK;
    room_bench_start_server(bench);
    return bench;
}

RoomBench *room_bench_create(ServerConfig config) { return create(config, memory_network_create(1)); }
RoomBench *room_bench_create_udp(ServerConfig config) { return create(config, NULL); }

void room_bench_destroy(RoomBench *bench) {
    for (int index = 0; index < bench->count; index++) { visitor_leave(&bench->visitors[index]); }
    if (bench->server) { server_destroy(bench->server, bench->now); }
    memory_network_destroy(bench->network);
    catalog_free(&bench->catalog);
    free(bench);
}

static void set_all_faults(RoomBench *bench, Faults faults) {
    for (const Visitor *visitor = bench->visitors; visitor < bench->visitors + bench->count; visitor++) {
        if (visitor->client && bench->network) { link_set_memory_faults(visitor->link, faults); }
    }
}

void room_bench_stop_server(RoomBench *bench, bool crashes) {
    if (crashes) { set_all_faults(bench, CUT); }
    server_destroy(bench->server, bench->now);
    bench->server = NULL;
    room_bench_run(bench, 2);
    set_all_faults(bench, (Faults){0});
}

void room_bench_run(RoomBench *bench, Tick ticks) {
    for (; ticks > 0; ticks--) {
        for (const Visitor *visitor = bench->visitors; visitor < bench->visitors + bench->count; visitor++) {
            if (visitor->client && bench->now >= visitor->stalled_until) {
                client_update(visitor->client, bench->now, IDLE_CONTROLS);
            }
        }
        bench->now = bench->server ? server_update(bench->server, bench->now) : bench->now + micros_of(1);
    }
}

Visitor *room_bench_dial(RoomBench *bench, ClientConfig config) {
    assert_true(bench->count < VISITORS_MAX);
    Visitor *visitor = &bench->visitors[bench->count++];
    if (!config.catalog) { config.catalog = &bench->catalog; }
    config.server = bench->address;
    visitor->link = bench->network ? link_create_memory(bench->network, (Faults){0}) : link_create_udp(&(Error){0});
    visitor->client = client_create(&config, visitor->link, bench->now);
    return visitor;
}

Visitor *room_bench_join(RoomBench *bench, uint8_t copy, JoinRequest join) {
    Visitor *visitor =
        room_bench_dial(bench, (ClientConfig){.join = join, .awaits_restart = true, .player_secret = {copy}});
    room_bench_pass(bench, 1);
    return visitor;
}

RoomView room_bench_view(const RoomBench *bench, RoomCode code) {
    RoomView *views = NULL;
    RoomView found = {0};
    for (int index = server_list_rooms(bench->server, &views) - 1; index >= 0; index--) {
        if (strcmp(views[index].code.text, code.text) == 0) { found = views[index]; }
    }
    free(views);
    return found;
}

void visitor_leave(Visitor *visitor) {
    client_destroy(visitor->client);
    visitor->client = NULL;
}

void visitor_vanish(Visitor *visitor) {
    link_set_memory_faults(visitor->link, CUT);
    visitor_leave(visitor);
}

bool visitors_play_together(const Visitor *a, const Visitor *b) {
    return visitor_plays(a) && visitor_plays(b) && strcmp(visitor_code(a).text, visitor_code(b).text) == 0;
}

bool visitor_was_refused(const Visitor *visitor, DisconnectReason why) {
    return visitor_status(visitor)->state == CLIENT_CLOSED && visitor_status(visitor)->reason == why;
}
