/* A real server with many rooms, and real clients that press nothing, on the simulated clock. All share one address. */
#pragma once

#include "link/memory_network.h"
#include "server/server_admin.h"
#include "support/drill.h"
#include "sync/client.h"

enum { VISITORS_MAX = 300 };

typedef struct {
    Client *client; /* NULL once gone. */
    Link *link;
    Micros stalled_until; /* It is not updated before then. */
} Visitor;

typedef struct {
    Catalog catalog;
    ServerKey key;
    ServerConfig config;
    MemoryNetwork *network; /* NULL over UDP. */
    Address address;
    Server *server; /* NULL while it is down. */
    Micros now;
    int count;
    Visitor visitors[VISITORS_MAX];
} RoomBench;

/* Fills in the catalog, which has the level "drill", and the key. */
RoomBench *room_bench_create(ServerConfig config);

/* The same over UDP on loopback, where no link can be given faults. */
RoomBench *room_bench_create_udp(ServerConfig config);

void room_bench_destroy(RoomBench *bench);

/* A crash says no goodbye. */
void room_bench_stop_server(RoomBench *bench, bool crashes);
void room_bench_start_server(RoomBench *bench);

void room_bench_run(RoomBench *bench, Tick ticks);
static inline void room_bench_pass(RoomBench *bench, int seconds) {
    room_bench_run(bench, (Tick)seconds * TICKS_PER_SECOND);
}

Visitor *room_bench_dial(RoomBench *bench, ClientConfig config);

/* Joins as the window does, and returns a second later. Equal `copy` numbers are one copy of the game. */
Visitor *room_bench_join(RoomBench *bench, uint8_t copy, JoinRequest join);

/* As the server has it. The code is empty when there is no such room. */
RoomView room_bench_view(const RoomBench *bench, RoomCode code);

void visitor_leave(Visitor *visitor);
void visitor_vanish(Visitor *visitor); /* Without a goodbye. */

static inline const ClientStatus *visitor_status(const Visitor *visitor) { return client_status(visitor->client); }
static inline RoomCode visitor_code(const Visitor *visitor) { return visitor_status(visitor)->code; }
static inline bool visitor_plays(const Visitor *visitor) { return visitor_status(visitor)->state == CLIENT_PLAYING; }
bool visitors_play_together(const Visitor *a, const Visitor *b);
bool visitor_was_refused(const Visitor *visitor, DisconnectReason why);
