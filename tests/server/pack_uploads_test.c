/* A real server and real clients over ENet, on the simulated clock. All that the server sends shares one narrow line.
 */
#include "support/test.h"

#include "link/faults.h"
#include "server/server.h"
#include "support/drill.h"
#include "support/idle.h"
#include "sync/client.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { ENDS_MAX = 6, HEADERS_SIZE = 28, MEGABYTE = 1000000 };
static const Micros ROUND_TRIP = 20 * MICROS_PER_MILLI, ROUTER_BUFFER = 500 * MICROS_PER_MILLI;

/* The first end is the server's. A datagram's first byte says whom it is from. */
typedef struct {
    DatagramPort port;
    DelayQueue arriving;
    Delayed *taken;
    Client *client;
    bool fetches, is_cut_off;
    Micros done_at;
    size_t received;
} LineEnd;

static struct {
    Catalog catalog;
    Server *server;
    LineEnd ends[ENDS_MAX];
    int count;
    int64_t bits_a_second;
    float loss;
    Random random;
    Micros now, free_at, longest_wait;
    size_t sent;
} line;

/* Every client has the same public address. */
static NetPath path_to(int end) {
    IpAddress host = IP_V4_LOOPBACK;
    host.bytes[12] = 203;
    return (NetPath){.remote = {host, (uint16_t)(1000 + end)}, .origin = origin_of(host)};
}

static NetPath dial(DatagramPort *port, Address server) {
    (void)port, (void)server;
    return path_to(0);
}

static bool receive(DatagramPort *port, Datagram *datagram) {
    LineEnd *end = (LineEnd *)port;
    free(end->taken);
    end->taken = delay_queue_take(&end->arriving, line.now);
    if (end->taken) {
        *datagram = (Datagram){path_to(end->taken->data[0]), end->taken->data + 1, end->taken->size - 1};
    }
    return end->taken != NULL;
}

static void send_on_line(DatagramPort *port, const NetPath *path, const uint8_t *data, size_t size) {
    LineEnd *from = (LineEnd *)port, *to = &line.ends[path->remote.port - 1000];
    Micros leaves = line.now;
    if (from == line.ends) {
        line.sent += size;
        if (line.free_at - line.now > ROUTER_BUFFER) { return; }
        leaves = line.free_at =
            MAX(line.free_at, line.now) + (Micros)(size + HEADERS_SIZE) * 8 * MICROS_PER_SECOND / line.bits_a_second;
        if (!to->fetches) { line.longest_wait = MAX(line.longest_wait, leaves - line.now); }
    }
    uint8_t tagged[DATAGRAM_SIZE_MAX + 1] = {(uint8_t)(from - line.ends)};
    memcpy(tagged + 1, data, size);
    FaultyPath way = {.faults = {.round_trip = ROUND_TRIP, .loss = line.loss}, .random = line.random};
    if (!from->is_cut_off && !to->is_cut_off) { faulty_path_carry(&way, &to->arriving, tagged, size + 1, leaves); }
    line.random = way.random;
}

static void flush(DatagramPort *port) { (void)port; }

static void destroy(DatagramPort *port) { (void)port; }

static DatagramPort *add_end(void) {
    static const DatagramPortMethods METHODS = {
        .dial = dial, .receive = receive, .send = send_on_line, .flush = flush, .destroy = destroy};
    line.ends[line.count] = (LineEnd){.port = {&METHODS, path_to(line.count).remote}};
    return &line.ends[line.count++].port;
}

static void open_line(int megabits, size_t pack_size) {
    memset(&line, 0, sizeof line);
    line.bits_a_second = (int64_t)megabits * 1000000;
    line.random = random_stream(1, 0);
    line.catalog = test_catalog(&(Drill){0});
    Pack *pack = pack_create("noise");
    Bytes noise = {allocate(pack_size + 1, 1), pack_size};
    randombytes_buf_deterministic(noise.data, noise.size, (uint8_t[randombytes_SEEDBYTES]){0});
    assert_true(pack_add(pack, "assets/art/noise.png", noise, NULL) && pack_offer_add(&line.catalog.offer, pack, NULL));
    pack_destroy(pack);
    ServerKey key = server_key_generate();
    ServerConfig config = {.catalog = &line.catalog, .rooms_max = ENDS_MAX, .per_address = {.connections = 12}};
    line.server = server_create(&config, link_listen_on(add_end(), server_peers_for(ENDS_MAX), &key), 0);
}

static int close_line(void **state) {
    (void)state;
    server_destroy(line.server, line.now);
    for (LineEnd *end = line.ends; end < line.ends + line.count; end++) { client_destroy(end->client); }
    for (LineEnd *end = line.ends; end < line.ends + line.count; end++) {
        delay_queue_clear(&end->arriving);
        free(end->taken);
    }
    catalog_free(&line.catalog);
    return 0;
}

/* One who does not fetch starts a fight. */
static LineEnd *join(bool fetches) {
    ClientConfig config = {
        .join = {JOIN_NEW_ROOM, .level = {"drill"}, .party = !fetches}, .catalog = &line.catalog, .loads_art = fetches};
    LineEnd *end = (LineEnd *)add_end();
    end->fetches = fetches;
    end->client = client_create(&config, link_create_on(&end->port), line.now);
    return end;
}

static void fetch(LineEnd *end) {
    if (client_status(end->client)->state != CLIENT_LOADING || end->done_at) { return; }
    Bytes archive = client_fetch_pack(end->client, 0), whole = line.catalog.offer.archives[0];
    end->received = archive.size;
    if (archive.size < whole.size) { return; }
    assert_memory_equal(archive.data, whole.data, whole.size);
    end->done_at = line.now;
}

/* Clients draw a little faster than the server ticks, so that they meet it at every phase. */
static void pass(Micros span) {
    for (Micros until = line.now + span; line.now < until; line.now += MICROS_PER_MILLI) {
        server_update(line.server, line.now);
        for (LineEnd *end = line.ends + 1; end < line.ends + line.count; end++) {
            if ((line.now / MICROS_PER_MILLI + 5 * (end - line.ends)) % 16) { continue; }
            client_update(end->client, line.now, IDLE_CONTROLS);
            if (end->fetches) { fetch(end); }
        }
    }
}

/* Returns how long it took. */
static Micros finish(const LineEnd *end, int seconds_max) {
    Micros began = line.now;
    while (!end->done_at && line.now - began < seconds_max * MICROS_PER_SECOND) { pass(10 * MICROS_PER_MILLI); }
    if (!end->done_at) { fail_msg("only %zu bytes came in %d s", end->received, seconds_max); }
    print_message("%.2f s, %zu bytes sent; a snapshot waited %d ms at most\n", (double)(line.now - began) / 1e6,
                  line.sent, (int)(line.longest_wait / MICROS_PER_MILLI));
    return line.now - began;
}

static LineEnd *start_fight(void) {
    LineEnd *fighter = join(false);
    pass(2 * MICROS_PER_SECOND);
    assert_int_equal(client_frame(fighter->client)->run, RUN_FIGHTING);
    line.longest_wait = 0;
    return fighter;
}

TEST(five_megabytes_come_within_five_seconds_at_twenty_megabits_beside_a_fight) {
    open_line(20, 5 * MEGABYTE);
    start_fight();
    finish(join(true), 5);
    assert_in_range(line.longest_wait, 0, micros_of(4)); /* A queue shows only at two ticks, and one more is sent. */
    assert_in_range(line.sent, 5 * MEGABYTE, 6 * MEGABYTE);
}

TEST(three_who_fetch_at_once_leave_a_slow_line_to_the_fight) {
    open_line(3, MEGABYTE);
    start_fight();
    LineEnd *ends[] = {join(true), join(true), join(true)};
    for (size_t index = 0; index < COUNT_OF(ends); index++) { finish(ends[index], 16); }
    assert_in_range(line.longest_wait, 0, 100 * MICROS_PER_MILLI);
}

TEST(a_pack_comes_whole_over_a_line_that_loses_datagrams) {
    open_line(20, MEGABYTE);
    line.loss = 0.05F;
    finish(join(true), 5);
}

TEST(a_lost_connection_goes_on_from_where_it_was) {
    open_line(4, 2 * MEGABYTE);
    LineEnd *end = join(true);
    while (end->received < 3 * MEGABYTE / 2) { pass(10 * MICROS_PER_MILLI); }
    end->is_cut_off = true;
    pass(8 * MICROS_PER_SECOND);
    assert_int_equal(client_status(end->client)->state, CLIENT_REJOINING);
    end->is_cut_off = false;
    line.sent = 0;
    finish(end, 15);
    assert_in_range(line.sent, 1, MEGABYTE);
    client_art_loaded(end->client);
    pass(MICROS_PER_SECOND);
    assert_int_equal(client_status(end->client)->state, CLIENT_PLAYING);
}

TEST(an_address_that_fetches_again_and_again_gets_a_trickle) {
    enum { SIZE = 300000 };
    open_line(100, SIZE);
    for (int round = 0; round < 16; round++) {
        LineEnd *end = join(true);
        pass(MICROS_PER_SECOND);
        if (round < 12) { assert_true(end->done_at); }
        if (round == 15) { assert_in_range(end->received, 1, 40000); }
        client_destroy(end->client);
        delay_queue_clear(&end->arriving);
        free(end->taken);
        line.count--;
        pass(100 * MICROS_PER_MILLI);
        delay_queue_clear(&end->arriving);
    }
}

TEST(one_who_is_in_play_is_sent_no_pack) {
    open_line(20, MEGABYTE);
    LineEnd *fighter = start_fight();
    client_fetch_pack(fighter->client, 0);
    pass(MICROS_PER_SECOND);
    assert_int_equal(client_fetch_pack(fighter->client, 0).size, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(five_megabytes_come_within_five_seconds_at_twenty_megabits_beside_a_fight,
                                  close_line),
        cmocka_unit_test_teardown(three_who_fetch_at_once_leave_a_slow_line_to_the_fight, close_line),
        cmocka_unit_test_teardown(a_pack_comes_whole_over_a_line_that_loses_datagrams, close_line),
        cmocka_unit_test_teardown(a_lost_connection_goes_on_from_where_it_was, close_line),
        cmocka_unit_test_teardown(an_address_that_fetches_again_and_again_gets_a_trickle, close_line),
        cmocka_unit_test_teardown(one_who_is_in_play_is_sent_no_pack, close_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
