#include "core/random.h"
#include "protocol/wire.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t wide;
    int32_t small;
    uint32_t bits;
    bool flag;
    float share;
    char text[12];
    uint8_t token[4];
} Sample;

static const Sample SAMPLE = {INT64_MIN, -7, UINT32_MAX, true, 0.1F, "héllo", {1, 2, 3, 4}};

static bool wire_sample(Wire *wire, Sample *sample) {
    wire_int64(wire, &sample->wide, INT64_MIN, INT64_MAX);
    wire_int(wire, &sample->small, -10, 10);
    wire_uint(wire, &sample->bits);
    wire_bool(wire, &sample->flag);
    wire_float(wire, &sample->share, 1);
    wire_text(wire, sample->text, sizeof sample->text);
    wire_bytes(wire, sample->token, sizeof sample->token);
    return wire_finish(wire);
}

static Packet packed(Sample sample) {
    Packet packet;
    Wire wire;
    wire_begin_writing(&wire, &packet);
    assert_true(wire_sample(&wire, &sample));
    return packet;
}

/* Reads from an allocation of the exact size, so that the sanitizer sees any overrun. */
static bool unpack(const uint8_t *data, size_t size, Sample *sample) {
    uint8_t *exact = allocate(MAX(size, 1), 1);
    memcpy(exact, data, size);
    Wire wire;
    wire_begin_reading(&wire, exact, size);
    bool valid = wire_sample(&wire, sample);
    free(exact);
    return valid;
}

TEST(what_is_written_is_read_back) {
    Packet packet = packed(SAMPLE);
    Sample read;
    assert_true(unpack(packet.data, packet.size, &read));
    assert_true(read.wide == SAMPLE.wide && read.small == SAMPLE.small && read.bits == SAMPLE.bits);
    assert_true(read.flag && read.share == SAMPLE.share);
    assert_string_equal(read.text, SAMPLE.text);
    assert_memory_equal(read.token, SAMPLE.token, sizeof read.token);
}

TEST(a_message_is_a_standard_array_with_the_smallest_header) {
    for (int32_t count = 0; count < 40; count++) {
        Packet packet;
        Wire wire;
        wire_begin_writing(&wire, &packet);
        for (int32_t i = 0; i < count; i++) { wire_int(&wire, &i, 0, 0); }
        assert_true(wire_finish(&wire));
        assert_int_equal(packet.size, count + (count < 16 ? 1 : 3));

        msgpack_unpacked whole;
        msgpack_unpacked_init(&whole);
        assert_int_equal(msgpack_unpack_next(&whole, (const char *)packet.data, packet.size, NULL),
                         MSGPACK_UNPACK_SUCCESS);
        assert_int_equal(whole.data.via.array.size, count);
        msgpack_unpacked_destroy(&whole);

        int32_t read = 0;
        for (wire_begin_reading(&wire, packet.data, packet.size); wire_has_more(&wire); read++) {
            int32_t value;
            wire_int(&wire, &value, read, read);
        }
        assert_true(wire_finish(&wire));
        assert_int_equal(read, count);
    }
}

TEST(overflow_sticks_even_when_a_smaller_value_would_fit) {
    static const uint8_t BIG[MESSAGE_SIZE_MAX];
    for (size_t excess = 0; excess < 2; excess++) {
        Packet packet;
        Wire wire;
        wire_begin_writing(&wire, &packet);
        const uint8_t *data = BIG;
        size_t size = wire_room(&wire) - 4 + 2 * excess;
        bool flag = true;
        wire_blob(&wire, &data, &size);
        wire_bool(&wire, &flag);
        assert_int_equal(wire_finish(&wire), excess == 0);
    }
}

TEST(values_out_of_range_are_refused) {
    Sample cases[] = {SAMPLE, SAMPLE, SAMPLE, SAMPLE, SAMPLE};
    cases[0].small = 11;
    cases[1].small = -11;
    cases[2].share = NAN;
    cases[3].share = -INFINITY;
    cases[4].share = 1.01F;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Packet packet = packed(cases[i]);
        Sample read;
        assert_false(unpack(packet.data, packet.size, &read));
        assert_string_equal(read.text, "");
    }
}

TEST(a_cut_or_lengthened_message_is_refused) {
    Packet packet = packed(SAMPLE);
    Sample read;
    for (size_t size = 0; size < packet.size; size++) { assert_false(unpack(packet.data, size, &read)); }
    packet.data[packet.size] = 0;
    assert_false(unpack(packet.data, packet.size + 1, &read));
    packet.data[0]++;
    assert_false(unpack(packet.data, packet.size + 1, &read));
}

TEST(claimed_counts_allocate_nothing) {
    for (unsigned marker = 0; marker <= UINT8_MAX; marker++) {
        const uint8_t message[] = {0x91, (uint8_t)marker, 0xff, 0xff, 0xff, 0xff};
        Sample read;
        assert_false(unpack(message, sizeof message, &read));
        assert_false(unpack(message + 1, sizeof message - 1, &read));
    }
}

TEST(damaged_messages_give_only_checked_values) {
    Random random = random_stream(1, 0);
    int accepted = 0;
    for (int round = 0; round < 100000; round++) {
        Packet packet = packed(SAMPLE);
        for (uint32_t flips = 1 + random_below(&random, 3); flips > 0; flips--) {
            packet.data[random_below(&random, (uint32_t)packet.size)] = (uint8_t)random_bits(&random);
        }
        Sample read;
        accepted += unpack(packet.data, packet.size, &read);
        assert_true(abs(read.small) <= 10 && fabsf(read.share) <= 1);
        assert_true(strlen(read.text) < sizeof read.text && !strpbrk(read.text, "\n\033"));
    }
    assert_in_range(accepted, 1000, 99000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(a_message_is_a_standard_array_with_the_smallest_header),
        cmocka_unit_test(overflow_sticks_even_when_a_smaller_value_would_fit),
        cmocka_unit_test(values_out_of_range_are_refused),
        cmocka_unit_test(a_cut_or_lengthened_message_is_refused),
        cmocka_unit_test(claimed_counts_allocate_nothing),
        cmocka_unit_test(damaged_messages_give_only_checked_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
