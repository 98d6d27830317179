#include "link/handshake.h"
#include "support/test.h"

#include <string.h>

typedef struct {
    Seal client, server;
} Ends;

typedef struct {
    size_t size;
    uint8_t data[SEALED_SIZE_MAX];
} Sealed;

static const uint8_t SECRET[] = "open sesame";

static Ends shake_hands(const ServerKey *client_key, const ServerKey *server_key) {
    Ends ends;
    Hello hello = handshake_hello(&client_key->public_key);
    HandshakeWelcome welcome;
    assert_true(handshake_answer(server_key, &hello.client_key, &welcome, &ends.server));
    assert_true(handshake_finish(client_key, &welcome, &(PublicKey){0}, &ends.client));
    return ends;
}

static Ends fresh_ends(void) {
    ServerKey client_key = server_key_generate(), server_key = server_key_generate();
    return shake_hands(&client_key, &server_key);
}

static Sealed sealed_by(Seal *seal, Channel channel) {
    Sealed sealed;
    sealed.size = seal_message(seal, channel, SECRET, sizeof SECRET, sealed.data);
    assert_memory_not_equal(sealed.data + sealed.size - SEAL_TAG_SIZE - sizeof SECRET, SECRET, sizeof SECRET);
    return sealed;
}

static bool opens(Seal *seal, Channel channel, const Sealed *sealed) {
    uint8_t message[MESSAGE_SIZE_MAX];
    size_t size;
    if (!seal_open(seal, channel, sealed->data, sealed->size, message, &size)) { return false; }
    assert_int_equal(size, sizeof SECRET);
    assert_memory_equal(message, SECRET, size);
    return true;
}

TEST(any_changed_bit_is_refused_and_harms_nothing) {
    Ends ends = fresh_ends();
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Sealed sealed = sealed_by(&ends.client, channel);
        for (size_t bit = 0; bit < 8 * sealed.size; bit++) {
            Sealed damaged = sealed;
            damaged.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
            assert_false(opens(&ends.server, channel, &damaged));
            damaged.size = bit / 8;
            assert_false(opens(&ends.server, channel, &damaged));
        }
        assert_true(opens(&ends.server, channel, &sealed));
    }
}

TEST(a_message_opens_once_in_its_own_direction_channel_and_turn) {
    Ends ends = fresh_ends();
    Sealed first = sealed_by(&ends.client, CHANNEL_BULK), second = sealed_by(&ends.client, CHANNEL_BULK);
    assert_false(opens(&ends.client, CHANNEL_BULK, &first));
    assert_false(opens(&ends.server, CHANNEL_CONTROL, &first));
    assert_false(opens(&ends.server, CHANNEL_BULK, &second));
    assert_true(opens(&ends.server, CHANNEL_BULK, &first));
    assert_false(opens(&ends.server, CHANNEL_BULK, &first));
    assert_true(opens(&ends.server, CHANNEL_BULK, &second));
}

TEST(late_play_messages_open_once_within_the_window_even_across_a_wrap) {
    static Sealed sent[SEAL_WINDOW + 1];
    static const uint64_t STARTS[] = {0, UINT16_MAX - 20, UINT32_MAX - 20};
    for (size_t start = 0; start < COUNT_OF(STARTS); start++) {
        Ends ends = fresh_ends();
        ends.client.sent[CHANNEL_PLAY] = ends.server.expected[CHANNEL_PLAY] = STARTS[start];
        for (int i = 0; i <= SEAL_WINDOW; i++) { sent[i] = sealed_by(&ends.client, CHANNEL_PLAY); }
        for (int i = SEAL_WINDOW; i > 0; i--) { assert_true(opens(&ends.server, CHANNEL_PLAY, &sent[i])); }
        for (int i = 0; i <= SEAL_WINDOW; i++) { assert_false(opens(&ends.server, CHANNEL_PLAY, &sent[i])); }
    }
}

TEST(half_an_hour_of_lost_play_messages_is_bridged_and_old_ones_stay_refused) {
    Ends ends = fresh_ends();
    Sealed first = sealed_by(&ends.client, CHANNEL_PLAY);
    assert_true(opens(&ends.server, CHANNEL_PLAY, &first));
    for (int gap = 0; gap < 5; gap++) {
        ends.client.sent[CHANNEL_PLAY] += 30 * 60 * 30;
        Sealed next = sealed_by(&ends.client, CHANNEL_PLAY);
        assert_true(opens(&ends.server, CHANNEL_PLAY, &next));
        assert_false(opens(&ends.server, CHANNEL_PLAY, &first));
    }
}

TEST(a_recorded_connection_cannot_be_played_again) {
    ServerKey client_key = server_key_generate(), server_key = server_key_generate();
    Ends recorded = shake_hands(&client_key, &server_key), replayed = shake_hands(&client_key, &server_key);
    Sealed sealed = sealed_by(&recorded.client, CHANNEL_CONTROL);
    assert_false(opens(&replayed.server, CHANNEL_CONTROL, &sealed));
    assert_true(opens(&recorded.server, CHANNEL_CONTROL, &sealed));
}

TEST(a_server_cannot_name_a_key_that_it_does_not_hold) {
    ServerKey client_key = server_key_generate(), impostor = server_key_generate();
    impostor.public_key = server_key_generate().public_key;
    Hello hello = handshake_hello(&client_key.public_key);
    HandshakeWelcome welcome;
    Ends ends;
    assert_true(handshake_answer(&impostor, &hello.client_key, &welcome, &ends.server));
    assert_false(handshake_finish(&client_key, &welcome, &(PublicKey){0}, &ends.client));
}

TEST(a_key_of_zeroes_is_refused) {
    ServerKey server_key = server_key_generate();
    Hello hello = handshake_hello(&(PublicKey){0});
    HandshakeWelcome welcome;
    Seal seal;
    assert_false(handshake_answer(&server_key, &hello.client_key, &welcome, &seal));
}

TEST(the_greeting_keeps_its_form) {
    Greeting greeting = greeting_make(0x01020304);
    assert_memory_equal(&greeting, "RIPO\1\2\3\4", 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_changed_bit_is_refused_and_harms_nothing),
        cmocka_unit_test(a_message_opens_once_in_its_own_direction_channel_and_turn),
        cmocka_unit_test(late_play_messages_open_once_within_the_window_even_across_a_wrap),
        cmocka_unit_test(half_an_hour_of_lost_play_messages_is_bridged_and_old_ones_stay_refused),
        cmocka_unit_test(a_recorded_connection_cannot_be_played_again),
        cmocka_unit_test(a_server_cannot_name_a_key_that_it_does_not_hold),
        cmocka_unit_test(a_key_of_zeroes_is_refused),
        cmocka_unit_test(the_greeting_keeps_its_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
