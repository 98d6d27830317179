#include "support/link_pair.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

TEST(without_faults_a_flushed_message_arrives_at_the_same_instant) {
    LinkPair *pair = link_pair_create(OVER_MEMORY, (Faults){0}, 1);
    link_pair_dial(pair);
    for (int turn = 0; turn < 3; turn++) {
        link_end_poll(&pair->server, 0);
        link_end_poll(&pair->client, 0);
    }
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        link_end_send(&pair->client, channel, 0, 8);
        link_flush(pair->client.link, 0);
        link_end_poll(&pair->server, 0);
        assert_int_equal(pair->server.count[channel], 1);
    }
    link_pair_destroy(pair);
}

/* Sums up when each message arrived, and the bytes that it took. */
static uint64_t fingerprint_of_run(uint64_t seed) {
    Faults faults = {.round_trip = 150000, .jitter = 40000, .loss = 0.1F, .duplicates = 0.1F, .outage = 200000};
    LinkPair *pair = link_pair_create(OVER_MEMORY, faults, seed);
    link_pair_open(pair);
    uint64_t fingerprint = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        link_end_send(&pair->server, (Channel)(i % 2), i, 30);
        link_pair_run(pair, micros_of(1));
        fingerprint = fingerprint * 31 + link_traffic(pair->client.link).bytes_in +
                      (uint64_t)(pair->client.count[CHANNEL_PLAY] + 1000 * pair->client.count[CHANNEL_CONTROL]);
    }
    link_pair_destroy(pair);
    return fingerprint;
}

TEST(the_seed_alone_decides_delivery_whatever_the_keys) {
    assert_int_equal(fingerprint_of_run(7), fingerprint_of_run(7));
    assert_int_not_equal(fingerprint_of_run(7), fingerprint_of_run(8));
}

TEST(a_client_reaches_a_restarted_server) {
    LinkPair *pair = link_pair_create(OVER_MEMORY, (Faults){.round_trip = 100000}, 1);
    link_pair_open(pair);
    link_destroy(pair->server.link);
    pair->server.link = link_listen_memory(pair->network, 1, &pair->key);
    link_end_send(&pair->client, CHANNEL_CONTROL, 0, 8);
    link_pair_run(pair, MICROS_PER_SECOND);
    assert_int_equal(pair->client.closed, 1);
    link_pair_open(pair);
    assert_int_equal(pair->server.count[CHANNEL_CONTROL], 0);
    link_pair_destroy(pair);
}

TEST(delay_loss_and_duplicates_are_as_asked) {
    enum { COUNT = 20000 };
    FaultyPath path = {.faults = {.round_trip = 100000, .jitter = 20000, .loss = 0.2F, .duplicates = 0.5F},
                       .random = random_stream(1, 0)};
    DelayQueue queue = {0};
    for (int i = 0; i < COUNT; i++) { faulty_path_carry(&path, &queue, &i, sizeof i, 0); }
    assert_in_range(queue.count, COUNT * 118 / 100, COUNT * 122 / 100);
    assert_null(delay_queue_take(&queue, 29999));
    assert_in_range(delay_queue_next_due(&queue), 30000, 30100);
    Micros last = 0;
    for (Delayed *datagram; (datagram = delay_queue_take(&queue, INT64_MAX)); free(datagram)) {
        assert_true(datagram->due >= last);
        last = datagram->due;
    }
    assert_in_range(last, 69900, 70000);
    delay_queue_clear(&queue);
}

TEST(a_blackout_ends_every_ten_seconds_from_first_use) {
    FaultyPath path = {.faults = {.outage = 200 * MICROS_PER_MILLI}};
    DelayQueue queue = {0};
    for (Micros millis = 0; millis < 30000; millis++) {
        size_t before = queue.count;
        faulty_path_carry(&path, &queue, "x", 1, (4321 + millis) * MICROS_PER_MILLI);
        assert_int_equal(queue.count - before, millis % 10000 < 9800);
    }
    delay_queue_clear(&queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_faults_a_flushed_message_arrives_at_the_same_instant),
        cmocka_unit_test(the_seed_alone_decides_delivery_whatever_the_keys),
        cmocka_unit_test(a_client_reaches_a_restarted_server),
        cmocka_unit_test(delay_loss_and_duplicates_are_as_asked),
        cmocka_unit_test(a_blackout_ends_every_ten_seconds_from_first_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
