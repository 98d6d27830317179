/* What a link on a loopback socket does with input that no well-behaved peer sends. */
#include "link/handshake.h"
#include "platform/udp.h"
#include "protocol/probe.h"
#include "support/bare_link.h"
#include "support/link_pair.h"
#include "support/test.h"
#include "support/udp_link.h"

static const Address LOOPBACK = {.host = IP_V4_LOOPBACK};
static const uint8_t PROBE[PROBE_REQUEST_SIZE] = {0xff, 0xff, 'R', 'I', 'P', 'O', '?'};

static void run_with(BareLink *stranger, LinkPair *pair, Tick ticks) {
    for (Tick tick = 0; tick < ticks; tick++) {
        bare_link_poll(stranger, pair->now);
        link_pair_run(pair, micros_of(1));
    }
}

static BareLink stranger_connect(LinkPair *pair) {
    BareLink stranger = bare_link_dial(link_address(pair->server.link), pair->now);
    run_with(&stranger, pair, 5);
    assert_true(stranger.connected);
    return stranger;
}

static void say(BareLink *stranger, LinkPair *pair, Channel channel, const void *data, size_t size) {
    bare_link_send(stranger, channel, data, size);
    run_with(stranger, pair, 5);
}

TEST(a_server_tells_another_version_its_own) {
    LinkPair *pair = link_pair_create(OVER_UDP, (Faults){0}, 1);
    BareLink client = stranger_connect(pair);
    Greeting newer = greeting_make(PROTOCOL_VERSION + 1), ours = greeting_make(PROTOCOL_VERSION);
    say(&client, pair, CHANNEL_PLAY, &newer, sizeof newer);
    assert_int_equal(client.last.size, sizeof ours);
    assert_memory_equal(client.last.data, &ours, sizeof ours);
    assert_int_equal(pair->server.opened, 0);
    link_destroy(client.link);
    link_pair_destroy(pair);
}

TEST(a_client_reports_another_version_or_a_false_welcome) {
    for (uint32_t ahead = 0; ahead < 2; ahead++) {
        LinkPair *pair = link_pair_create(OVER_UDP, (Faults){0}, 1);
        BareLink server = bare_link_listen();
        link_dial(pair->client.link, link_address(server.link), pair->now);
        run_with(&server, pair, 5);
        assert_int_equal(server.last.size, sizeof(Hello));
        HandshakeWelcome welcome = {.greeting = greeting_make(PROTOCOL_VERSION + ahead), .noise = {9}};
        say(&server, pair, CHANNEL_PLAY, &welcome, sizeof welcome);
        assert_true(pair->client.opened == 0 && pair->client.closed == 1);
        assert_int_equal(pair->client.closing.reason, ahead ? DISCONNECT_WRONG_VERSION : DISCONNECT_BAD_MESSAGE);
        assert_int_equal(pair->client.closing.their_version, ahead ? PROTOCOL_VERSION + 1 : 0);
        link_destroy(server.link);
        link_pair_destroy(pair);
    }
}

TEST(a_hello_gets_one_welcome_no_larger_and_opens_nothing) {
    LinkPair *pair = link_pair_create(OVER_UDP, (Faults){0}, 1);
    BareLink client = stranger_connect(pair);
    ServerKey key = server_key_generate();
    Hello hello = handshake_hello(&key.public_key);
    say(&client, pair, CHANNEL_PLAY, &hello, sizeof hello - 1);
    assert_int_equal(client.messages, 0);
    say(&client, pair, CHANNEL_PLAY, &hello, sizeof hello);
    run_with(&client, pair, 6 * TICKS_PER_SECOND);
    assert_int_equal(client.messages, 1);
    assert_true(client.last.size <= sizeof hello);
    assert_int_equal(pair->server.opened, 0);
    assert_true(link_is_idle(pair->server.link));
    link_destroy(client.link);
    link_pair_destroy(pair);
}

TEST(a_forged_reliable_message_ends_only_its_own_connection) {
    LinkPair *pair = link_pair_create(OVER_UDP, (Faults){0}, 1);
    BareLink client = stranger_connect(pair);
    ServerKey key = server_key_generate();
    Hello hello = handshake_hello(&key.public_key);
    HandshakeWelcome welcome;
    Seal seal;
    uint8_t proof[SEAL_TAG_SIZE];
    say(&client, pair, CHANNEL_PLAY, &hello, sizeof hello);
    memcpy(&welcome, client.last.data, sizeof welcome);
    assert_true(handshake_finish(&key, &welcome, &(PublicKey){0}, &seal));
    say(&client, pair, CHANNEL_CONTROL, proof, seal_message(&seal, CHANNEL_CONTROL, (const uint8_t *)"", 0, proof));
    assert_int_equal(pair->server.opened, 1);
    link_pair_open(pair);

    say(&client, pair, CHANNEL_PLAY, &hello, sizeof hello);
    assert_int_equal(pair->server.closed, 0);
    say(&client, pair, CHANNEL_CONTROL, proof, sizeof proof);
    assert_true(pair->server.closed == 1 && pair->server.closing.peer == 0 && pair->client.closed == 0);
    assert_int_equal(pair->server.closing.reason, DISCONNECT_BAD_MESSAGE);
    link_destroy(client.link);
    link_pair_destroy(pair);
}

TEST(stray_datagrams_of_any_size_do_not_hold_up_a_player) {
    static uint8_t junk[UDP_SIZE_MAX];
    static const size_t SIZES[] = {0, 1, 2, 52, PROBE_REQUEST_SIZE, sizeof junk};
    LinkPair *pair = link_pair_create(OVER_UDP, (Faults){0}, 1);
    link_pair_open(pair);
    Error error;
    UdpSocket *socket = udp_open(LOOPBACK, &error);
    Random random = random_stream(1, 0);
    for (int round = 0; round < 200; round++) {
        for (size_t i = 0; i < 128; i++) { junk[i] = (uint8_t)random_bits(&random); }
        for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
            udp_send(socket, link_address(pair->server.link), junk, SIZES[i]);
        }
        link_end_send(&pair->client, CHANNEL_PLAY, 0, 8);
        link_flush(pair->client.link, pair->now);
        link_pair_run(pair, micros_of(1));
        assert_int_equal(pair->server.count[CHANNEL_PLAY], round + 1);
    }
    assert_false(udp_wait(socket, 0));
    udp_close(socket);
    link_pair_destroy(pair);
}

TEST(only_a_whole_probe_is_answered_and_with_no_more_bytes) {
    LinkPair *pair = link_pair_create(OVER_UDP, (Faults){0}, 1);
    ServerStatus longest = {.protocol = UINT32_MAX, .rooms = INT32_MAX, .players = INT32_MAX};
    memset(longest.name, 'n', sizeof longest.name - 1);
    memset(longest.version, 'v', sizeof longest.version - 1);
    link_set_status(pair->server.link, &longest);
    Error error;
    UdpSocket *socket = udp_open(LOOPBACK, &error);
    for (size_t size = sizeof PROBE - 1; size <= sizeof PROBE; size++) {
        UdpDatagram answer = {0};
        udp_send(socket, link_address(pair->server.link), PROBE, size);
        link_end_poll(&pair->server, 0);
        assert_int_equal(udp_receive(socket, &answer), size == sizeof PROBE);
        assert_true(answer.size <= size);
    }
    udp_close(socket);
    link_pair_destroy(pair);
}

TEST(no_datagram_exceeds_1200_bytes) {
    LinkPair *pair = link_pair_create(OVER_UDP, (Faults){0}, 1);
    link_pair_open(pair);
    pair->client.frozen = true;
    Address client = link_address(pair->client.link);
    link_pair_set_faults(pair, (Faults){.loss = 1});
    link_destroy(pair->client.link);
    pair->client.link = NULL;
    link_pair_run(pair, micros_of(1));
    link_pair_set_faults(pair, (Faults){0});
    Error error;
    UdpSocket *socket = udp_open(client, &error);
    assert_true(socket);

    for (uint32_t i = 0; i < 22; i++) {
        link_end_send(&pair->server, (Channel)(i % CHANNEL_COUNT), i, MESSAGE_SIZE_MAX);
        link_end_send(&pair->server, CHANNEL_PLAY, i, 4 + 10 * i);
    }
    link_pair_run(pair, micros_of(2));
    size_t largest = 0;
    for (UdpDatagram got; udp_receive(socket, &got);) { largest = MAX(largest, got.size ? got.size : SIZE_MAX); }
    assert_in_range(largest, MESSAGE_SIZE_MAX + 28, 1200);
    udp_close(socket);
    link_pair_destroy(pair);
}

TEST(a_pause_of_seconds_with_a_message_in_flight_loses_no_connection) {
    LinkPair *pair = link_pair_create(OVER_UDP, (Faults){.round_trip = 200 * MICROS_PER_MILLI}, 1);
    link_pair_open(pair);
    link_end_send(&pair->server, CHANNEL_CONTROL, 0, 8);
    link_flush(pair->server.link, pair->now);
    pair->now += 8 * MICROS_PER_SECOND;
    link_end_poll(&pair->server, pair->now);
    link_pair_run(pair, 2 * MICROS_PER_SECOND);
    assert_int_equal(pair->server.closed + pair->client.closed, 0);
    assert_int_equal(pair->client.count[CHANNEL_CONTROL], 1);
    link_pair_destroy(pair);
}

TEST(a_busy_port_is_named) {
    Error error;
    ServerKey key = server_key_generate();
    UdpSocket *socket = udp_open(LOOPBACK, &error);
    assert_null(link_listen_udp(udp_address(socket), 4, &key, &error));
    assert_contains(error.text, "127.0.0.1:");
    assert_contains(error.text, "in use");
    udp_close(socket);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_tells_another_version_its_own),
        cmocka_unit_test(a_client_reports_another_version_or_a_false_welcome),
        cmocka_unit_test(a_hello_gets_one_welcome_no_larger_and_opens_nothing),
        cmocka_unit_test(a_forged_reliable_message_ends_only_its_own_connection),
        cmocka_unit_test(stray_datagrams_of_any_size_do_not_hold_up_a_player),
        cmocka_unit_test(only_a_whole_probe_is_answered_and_with_no_more_bytes),
        cmocka_unit_test(no_datagram_exceeds_1200_bytes),
        cmocka_unit_test(a_pause_of_seconds_with_a_message_in_flight_loses_no_connection),
        cmocka_unit_test(a_busy_port_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
