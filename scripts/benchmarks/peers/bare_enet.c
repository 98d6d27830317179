/* The least that an ENet game server can cost: it moves a game's packets and does nothing else.
 * The parent is the server; a child process holds the players. */
#define _GNU_SOURCE
#include <enet/enet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

enum { TICK_HZ = 60, WARM_UP_S = 2, DOWN_BYTES = 56, UP_BYTES = 20 };

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void sleep_until(double when) {
    struct timespec at = {(time_t)when, (long)((when - (double)(time_t)when) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &at, NULL);
}

/* Returns how many packets arrived. */
static long drain(ENetHost *host) {
    long packets = 0;
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) { enet_peer_throttle_configure(event.peer, 5000, 32, 0); }
        if (event.type == ENET_EVENT_TYPE_RECEIVE) { packets++, enet_packet_destroy(event.packet); }
    }
    return packets;
}

/* Each peer is sent to on every second tick, so 30 times a second. */
static void send_on_turn(ENetPeer *peer, long turn, size_t bytes) {
    static const char payload[DOWN_BYTES];
    if (peer->state == ENET_PEER_STATE_CONNECTED && turn % 2 == 0) {
        enet_peer_send(peer, 0, enet_packet_create(payload, bytes, 0));
    }
}

static void run_players(const ENetAddress *server, int count) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    ENetHost **hosts = calloc((size_t)count, sizeof *hosts);
    for (int i = 0; i < count; i++) {
        hosts[i] = enet_host_create(&(ENetAddress){.host = server->host}, 1, 1, 0, 0);
        if (!hosts[i] || !enet_host_connect(hosts[i], server, 1, 0)) { exit(1); }
    }
    double start = seconds_on(CLOCK_MONOTONIC);
    for (long tick = 0;; tick++) {
        sleep_until(start + (double)tick / TICK_HZ);
        for (int i = 0; i < count; i++) {
            send_on_turn(&hosts[i]->peers[0], tick + i, UP_BYTES);
            drain(hosts[i]);
        }
    }
}

int main(int argc, char **argv) {
    int players = argc == 3 ? atoi(argv[1]) : 0, seconds = argc == 3 ? atoi(argv[2]) : 0;
    ENetAddress address = {.host = htonl(INADDR_LOOPBACK)};
    ENetHost *host = players > 0 && seconds > 0 && enet_initialize() == 0
                         ? enet_host_create(&address, (size_t)players, 1, 0, 0) : NULL;
    if (!host) { return fputs("usage: bare_enet PLAYERS(1..1000) SECONDS\n", stderr), 2; }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    if (fork() == 0) { run_players(&host->address, players); }

    double start = seconds_on(CLOCK_MONOTONIC), cpu = 0;
    long received = 0;
    for (long tick = 0; tick < (long)(WARM_UP_S + seconds) * TICK_HZ; tick++) {
        sleep_until(start + (double)tick / TICK_HZ);
        if (tick == WARM_UP_S * TICK_HZ) { cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID), received = 0; }
        received += drain(host);
        for (int i = 0; i < players; i++) { send_on_turn(&host->peers[i], tick + i, DOWN_BYTES); }
        enet_host_flush(host);
    }
    cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu;
    double up = (double)received / players / seconds;
    if (up < 27) { return fprintf(stderr, "bare_enet: only %.1f of 30 packets a second arrived\n", up), 1; }
    printf("{\"cpu_us_per_player_s\":%.1f,\"up_packets_per_player_s\":%.1f}\n", cpu * 1e6 / players / seconds, up);
}
