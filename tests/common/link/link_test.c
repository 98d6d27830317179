/* Every case runs twice: in memory, and over loopback sockets through the relay. */
#include "support/link_pair.h"
#include "support/test.h"

#include <netinet/in.h>

#define SECONDS(count) ((count)*MICROS_PER_SECOND)
#define MILLIS(count) ((count)*MICROS_PER_MILLI)

static const Faults CLEAN = {0};
static const Faults DEAD = {.loss = 1};
static const Faults AWFUL = {.round_trip = MILLIS(200), .jitter = MILLIS(60), .loss = 0.1F, .duplicates = 0.2F};

static Carrier carrier;

static LinkPair *open_pair(Faults faults, uint64_t seed) {
    LinkPair *pair = link_pair_create(carrier, CLEAN, seed);
    link_pair_open(pair);
    link_pair_run(pair, MILLIS(100));
    link_pair_set_faults(pair, faults);
    return pair;
}

static void assert_in_order(const LinkEnd *end, Channel channel, int count) {
    assert_int_equal(end->count[channel], count);
    for (int i = 0; i < count; i++) { assert_int_equal(end->numbers[channel][i], i); }
}

static void assert_closed(const LinkEnd *end, DisconnectReason reason) {
    assert_int_equal(end->closed, 1);
    assert_int_equal(end->closing.reason, reason);
}

TEST(a_client_learns_the_servers_key_and_both_ends_talk) {
    LinkPair *pair = open_pair(CLEAN, 1);
    assert_memory_equal(&pair->client.opening.server_key, &pair->key.public_key, sizeof(PublicKey));
    assert_true(ip_equal(pair->server.opening.origin.network, IP_V4_LOOPBACK));
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        link_end_send(&pair->client, channel, 0, MESSAGE_SIZE_MAX);
        link_end_send(&pair->server, channel, 0, 4);
    }
    link_pair_run(pair, MILLIS(100));
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        assert_in_order(&pair->client, channel, 1);
        assert_in_order(&pair->server, channel, 1);
    }
    link_pair_destroy(pair);
}

TEST(a_play_message_costs_20_bytes_more_than_its_own) {
    LinkPair *pair = open_pair(CLEAN, 1);
    link_pair_run(pair, SECONDS(2)); /* ENet tells of its limits once after each arrival. */
    LinkTraffic before = link_traffic(pair->server.link);
    for (uint32_t i = 0; i < 300; i++) {
        link_end_send(&pair->server, CHANNEL_PLAY, i, 50);
        link_end_send(&pair->client, CHANNEL_PLAY, i, 10);
        link_pair_run(pair, micros_of(2));
    }
    assert_int_equal(link_traffic(pair->server.link).bytes_out - before.bytes_out, 300 * (50 + 20));
    assert_int_equal(link_traffic(pair->server.link).bytes_in - before.bytes_in, 300 * (10 + 20));
    link_pair_destroy(pair);
}

TEST(an_awful_network_keeps_each_channels_promise) {
    enum { COUNT = 400 };
    for (uint64_t seed = 0; seed < 6; seed++) {
        LinkPair *pair = open_pair(AWFUL, seed);
        for (uint32_t i = 0; i < COUNT; i++) {
            link_end_send(&pair->server, CHANNEL_PLAY, i, 40);
            link_end_send(&pair->server, CHANNEL_BULK, i, 1000);
            link_end_send(&pair->client, CHANNEL_CONTROL, i, 20);
            link_pair_run(pair, micros_of(2));
        }
        link_pair_run(pair, SECONDS(10));
        assert_in_order(&pair->client, CHANNEL_BULK, COUNT);
        assert_in_order(&pair->server, CHANNEL_CONTROL, COUNT);
        assert_int_equal(link_backlog(pair->server.link, 0), 0);

        bool seen[COUNT] = {0};
        bool reordered = false;
        const uint32_t *numbers = pair->client.numbers[CHANNEL_PLAY];
        assert_in_range(pair->client.count[CHANNEL_PLAY], COUNT * 8 / 10, COUNT - 10);
        for (int i = 0; i < pair->client.count[CHANNEL_PLAY]; i++) {
            assert_false(seen[numbers[i]]);
            seen[numbers[i]] = true;
            reordered |= i > 0 && numbers[i] < numbers[i - 1];
        }
        assert_true(reordered);
        link_pair_destroy(pair);
    }
}

TEST(what_a_client_sends_on_opening_arrives_after_the_server_opens) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        Faults faults = {.round_trip = MILLIS(400), .jitter = MILLIS(100), .loss = 0.05F, .duplicates = 0.2F};
        LinkPair *pair = link_pair_create(carrier, faults, seed);
        link_pair_dial(pair);
        while (!pair->client.opened && !pair->client.closed) { link_pair_run(pair, micros_of(1)); }
        link_end_send(&pair->client, CHANNEL_BULK, 0, 1000);
        link_pair_run(pair, SECONDS(5));
        assert_int_equal(pair->server.opened, 1);
        assert_in_order(&pair->server, CHANNEL_BULK, 1);
        link_pair_destroy(pair);
    }
}

TEST(play_goes_on_when_the_counters_low_bits_wrap) {
    enum { BATCH = 50, BATCHES = 2700 };
    LinkPair *pair = open_pair(CLEAN, 1);
    for (uint32_t i = 0; i < BATCH * BATCHES; i++) {
        link_end_send(&pair->server, CHANNEL_PLAY, i, 4);
        if (i % BATCH == BATCH - 1) { link_pair_run(pair, micros_of(1)); }
    }
    link_pair_run(pair, MILLIS(100));
    assert_int_equal(pair->client.count[CHANNEL_PLAY], BATCH * BATCHES);
    link_pair_destroy(pair);
}

TEST(a_ten_second_blackout_costs_only_play_messages) {
    LinkPair *pair = open_pair(DEAD, 1);
    link_end_send(&pair->server, CHANNEL_CONTROL, 0, 100);
    for (uint32_t i = 0; i < 300; i++) {
        link_end_send(&pair->server, CHANNEL_PLAY, i, 40);
        link_pair_run(pair, micros_of(2));
    }
    assert_int_equal(pair->client.count[CHANNEL_PLAY] + pair->client.count[CHANNEL_CONTROL], 0);
    link_pair_set_faults(pair, CLEAN);
    link_end_send(&pair->server, CHANNEL_PLAY, 0, 40);
    link_pair_run(pair, MILLIS(1400));
    assert_in_order(&pair->client, CHANNEL_PLAY, 1);
    assert_in_order(&pair->client, CHANNEL_CONTROL, 1);
    link_pair_run(pair, SECONDS(30));
    assert_int_equal(pair->client.closed + pair->server.closed, 0);
    link_pair_destroy(pair);
}

TEST(a_client_frozen_for_eight_seconds_keeps_its_connection) {
    LinkPair *pair = open_pair((Faults){.round_trip = MILLIS(300)}, 1);
    link_pair_run(pair, MILLIS(900));
    link_end_send(&pair->client, CHANNEL_CONTROL, 0, 100);
    link_end_send(&pair->server, CHANNEL_CONTROL, 0, 100);
    pair->client.frozen = true;
    for (uint32_t i = 0; i < 240; i++) {
        link_end_send(&pair->server, CHANNEL_PLAY, i, 60);
        link_pair_run(pair, micros_of(2));
    }
    pair->client.frozen = false;
    link_pair_run(pair, SECONDS(30));
    assert_int_equal(pair->client.closed + pair->server.closed, 0);
    assert_in_order(&pair->client, CHANNEL_CONTROL, 1);
    assert_in_order(&pair->server, CHANNEL_CONTROL, 1);
    link_pair_destroy(pair);
}

TEST(a_quiet_link_lives_and_a_dead_one_is_lost_at_both_ends) {
    LinkPair *pair = open_pair(CLEAN, 1);
    link_pair_run(pair, SECONDS(60));
    link_pair_set_faults(pair, DEAD);
    link_pair_run(pair, LINK_SILENCE_MAX - MILLIS(1500));
    assert_int_equal(pair->client.closed + pair->server.closed, 0);
    link_pair_run(pair, SECONDS(2));
    assert_closed(&pair->client, DISCONNECT_LOST);
    assert_closed(&pair->server, DISCONNECT_LOST);
    assert_true(link_is_idle(pair->server.link));
    link_pair_destroy(pair);
}

TEST(an_unanswered_dial_ends_after_five_seconds_and_can_be_repeated) {
    LinkPair *pair = link_pair_create(carrier, DEAD, 1);
    link_pair_dial(pair);
    link_pair_run(pair, MILLIS(4900));
    assert_int_equal(pair->client.closed, 0);
    link_pair_run(pair, MILLIS(400));
    assert_closed(&pair->client, DISCONNECT_NO_ANSWER);
    assert_int_equal(pair->client.opened, 0);
    link_pair_set_faults(pair, CLEAN);
    link_pair_open(pair);
    link_pair_destroy(pair);
}

TEST(a_dialler_with_long_frames_waits_longer_for_its_answer) {
    LinkPair *pair = link_pair_create(carrier, DEAD, 1);
    link_pair_dial(pair);
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 8) { link_pair_set_faults(pair, CLEAN); }
        pair->client.frozen = true;
        link_pair_run(pair, MILLIS(900));
        pair->client.frozen = false;
        link_pair_run(pair, micros_of(1));
    }
    link_pair_run(pair, SECONDS(6));
    assert_int_equal(pair->client.closed, 0);
    assert_int_equal(pair->server.opened, 1);
    link_pair_destroy(pair);
}

TEST(a_connection_abandoned_at_any_step_is_reaped_without_an_event) {
    int abandoned = 0;
    for (Tick ticks = 1; ticks < 8; ticks++) {
        LinkPair *pair = link_pair_create(carrier, CLEAN, 1);
        link_pair_dial(pair);
        link_pair_run(pair, micros_of(1) * (ticks - 1));
        pair->client.frozen = true;
        if (!pair->client.opened) {
            abandoned++;
            link_pair_run(pair, MILLIS(100));
            assert_false(link_is_idle(pair->server.link));
            link_pair_run(pair, MILLIS(5500));
            assert_true(link_is_idle(pair->server.link));
            assert_int_equal(pair->server.opened + pair->server.closed, 0);
        }
        link_pair_destroy(pair);
    }
    assert_true(abandoned >= 2);
}

TEST(closing_delivers_what_was_queued_and_then_the_reason) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        LinkPair *pair = open_pair(AWFUL, seed);
        for (uint32_t i = 0; i < 10; i++) { link_end_send(&pair->server, CHANNEL_CONTROL, i, 900); }
        link_close(pair->server.link, 0, DISCONNECT_KICKED);
        link_end_send(&pair->server, CHANNEL_CONTROL, 10, 900);
        link_pair_run(pair, SECONDS(6));
        assert_in_order(&pair->client, CHANNEL_CONTROL, 10);
        assert_closed(&pair->client, DISCONNECT_KICKED);
        assert_int_equal(pair->server.closed, 0);
        assert_true(link_is_idle(pair->server.link));
        link_pair_destroy(pair);
    }
}

TEST(a_server_that_closes_and_goes_at_once_still_gives_its_reason) {
    for (int with_backlog = 0; with_backlog < 2; with_backlog++) {
        LinkPair *pair = open_pair(CLEAN, 1);
        if (with_backlog) { link_end_send(&pair->server, CHANNEL_CONTROL, 0, 10); }
        link_close(pair->server.link, 0, DISCONNECT_SERVER_STOPPING);
        link_destroy(pair->server.link);
        pair->server.link = NULL;
        link_pair_run(pair, MILLIS(100));
        assert_closed(&pair->client, DISCONNECT_SERVER_STOPPING);
        link_pair_destroy(pair);
    }
}

TEST(dialling_again_leaves_the_old_connection_and_frees_its_id) {
    LinkPair *pair = open_pair((Faults){.round_trip = MILLIS(100)}, 1);
    for (int round = 1; round <= 30; round++) {
        link_end_send(&pair->server, CHANNEL_CONTROL, 0, 10);
        link_pair_open(pair);
        assert_int_equal(pair->server.closed, round);
        assert_int_equal(pair->server.closing.reason, DISCONNECT_LEFT);
        assert_int_equal(pair->server.opening.peer, 0);
    }
    assert_int_equal(pair->client.closed, 0);
    link_pair_destroy(pair);
}

TEST(a_peer_that_lets_messages_pile_up_is_closed) {
    LinkPair *pair = open_pair(CLEAN, 1);
    for (uint32_t i = 0; i < 1000; i++) { link_end_send(&pair->server, CHANNEL_BULK, i, 1000); }
    assert_in_range(link_backlog(pair->server.link, 0), LINK_BACKLOG_MAX, LINK_BACKLOG_MAX + 1016);
    link_pair_run(pair, SECONDS(1));
    assert_closed(&pair->server, DISCONNECT_TOO_SLOW);
    assert_closed(&pair->client, DISCONNECT_TOO_SLOW);
    link_pair_destroy(pair);
}

TEST(a_full_server_says_so) {
    static LinkEnd others[2];
    LinkPair *pair = open_pair(CLEAN, 1);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Error error;
        others[i] =
            (LinkEnd){.link = pair->network ? link_create_memory(pair->network, CLEAN) : link_create_udp(&error)};
        link_dial(others[i].link, link_address(pair->server.link), pair->now);
        for (int tick = 0; tick < 20; tick++) {
            link_pair_run(pair, micros_of(1));
            link_end_poll(&others[i], pair->now);
        }
    }
    assert_int_equal(pair->server.opened, 2);
    assert_int_equal(pair->server.opening.peer, 1);
    assert_int_equal(others[0].closed, 0);
    assert_closed(&others[1], DISCONNECT_SERVER_FULL);
    for (size_t i = 0; i < COUNT_OF(others); i++) { link_destroy(others[i].link); }
    link_pair_destroy(pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_learns_the_servers_key_and_both_ends_talk),
        cmocka_unit_test(a_play_message_costs_20_bytes_more_than_its_own),
        cmocka_unit_test(an_awful_network_keeps_each_channels_promise),
        cmocka_unit_test(what_a_client_sends_on_opening_arrives_after_the_server_opens),
        cmocka_unit_test(play_goes_on_when_the_counters_low_bits_wrap),
        cmocka_unit_test(a_ten_second_blackout_costs_only_play_messages),
        cmocka_unit_test(a_client_frozen_for_eight_seconds_keeps_its_connection),
        cmocka_unit_test(a_quiet_link_lives_and_a_dead_one_is_lost_at_both_ends),
        cmocka_unit_test(an_unanswered_dial_ends_after_five_seconds_and_can_be_repeated),
        cmocka_unit_test(a_dialler_with_long_frames_waits_longer_for_its_answer),
        cmocka_unit_test(a_connection_abandoned_at_any_step_is_reaped_without_an_event),
        cmocka_unit_test(closing_delivers_what_was_queued_and_then_the_reason),
        cmocka_unit_test(a_server_that_closes_and_goes_at_once_still_gives_its_reason),
        cmocka_unit_test(dialling_again_leaves_the_old_connection_and_frees_its_id),
        cmocka_unit_test(a_peer_that_lets_messages_pile_up_is_closed),
        cmocka_unit_test(a_full_server_says_so),
    };
    carrier = OVER_MEMORY;
    int failures = cmocka_run_group_tests_name("in memory", tests, NULL, NULL);
    carrier = OVER_UDP;
    return failures + cmocka_run_group_tests_name("over UDP", tests, NULL, NULL);
}
