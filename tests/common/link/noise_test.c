/* The vector is Noise_NX_25519_ChaChaPoly_SHA256 from the Cacophony project's set (github.com/haskell-cryptography/
 * cacophony, public domain), which the Noise project lists as its published test vectors. */
#include "link/handshake.h"
#include "link/password_proof.h"
#include "support/test.h"

#include <sodium.h>

static const char PROLOGUE[] = "4a6f686e2047616c74";
static const char CLIENT_FRESH[] = "893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a";
static const char SERVER_LASTING[] = "4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893";
static const char SERVER_FRESH[] = "bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b";
static const char HANDSHAKE_HASH[] = "6959d38aed4b70824a50c722b47c07e00e88eb3eb14f351c11cbee4f56dac33b";
static const char *const MESSAGES[][2] = {
    {"4c756477696720766f6e204d69736573",
     "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c79444c756477696720766f6e204d69736573"},
    {"4d757272617920526f746862617264",
     "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f1448088430da8899553a0e2d18bb3bcdf632634e25dd60e400ecc50c3"
     "71de2cd83257c7636c5913e463b6bd3f3efe3eb1c9e92f10dde5d45c312e42ff98cfadd9f9e92b01ec7604e5d2150eef5db0aed53ab203"},
    {"462e20412e20486179656b", "deefd230bea16077f1ceecaad5e4284c3bf2c564e20f694a61b9d4"},
    {"4361726c204d656e676572", "6bfa60de93cf432f460dcc86cf66716c22ffb502125832433808c0"},
    {"4a65616e2d426170746973746520536179", "9c9608d8fc3ef689ae393775e8bb60c16f28ab12ff5c94015961e54addb3d64983"},
    {"457567656e2042f6686d20766f6e2042617765726b",
     "2490983755cc8a904f08a5876acb67db6821de003421b2f72f9f2389b21105ed4d43c4c799"},
};

typedef struct {
    uint8_t data[128];
    size_t size;
} Decoded;

static Decoded decode(const char *hex) {
    Decoded out;
    assert_int_equal(sodium_hex2bin(out.data, sizeof out.data, hex, strlen(hex), NULL, &out.size, NULL), 0);
    return out;
}

static void assert_is(const uint8_t *data, size_t size, const char *hex) {
    Decoded expected = decode(hex);
    assert_int_equal(size, expected.size);
    assert_memory_equal(data, expected.data, size);
}

TEST(both_ends_and_the_seal_match_the_published_vector) {
    ServerKey client_fresh = server_key_from_secret(decode(CLIENT_FRESH).data);
    ServerKey lasting = server_key_from_secret(decode(SERVER_LASTING).data);
    ServerKey fresh = server_key_from_secret(decode(SERVER_FRESH).data);
    Decoded prologue = decode(PROLOGUE), first = decode(MESSAGES[0][1]), payload = decode(MESSAGES[1][0]);
    assert_memory_equal(first.data, client_fresh.public_key.bytes, NOISE_FIRST_SIZE);
    Noise client = noise_begin(prologue.data, prologue.size);
    noise_note_first(&client, first.data, first.size);
    Noise server = client;

    uint8_t second[128], opened[128];
    assert_true(
        noise_write_second(&server, &lasting, &fresh, &client_fresh.public_key, payload.data, payload.size, second));
    assert_is(second, NOISE_SECOND_SIZE + payload.size, MESSAGES[1][1]);
    PublicKey learnt;
    assert_true(noise_read_second(&client, &client_fresh, second, NOISE_SECOND_SIZE + payload.size, &learnt, opened));
    assert_is(opened, payload.size, MESSAGES[1][0]);
    assert_memory_equal(&learnt, &lasting.public_key, sizeof learnt);

    NoiseResult result = noise_finish(&client), servers = noise_finish(&server);
    assert_memory_equal(&result, &servers, sizeof result);
    assert_is(result.session.bytes, sizeof result.session.bytes, HANDSHAKE_HASH);
    Seal seals[2] = {0};
    memcpy(seals[0].send_key, result.to_server, SEAL_KEY_SIZE);
    memcpy(seals[1].send_key, result.to_client, SEAL_KEY_SIZE);
    for (size_t index = 2; index < COUNT_OF(MESSAGES); index++) {
        Decoded plain = decode(MESSAGES[index][0]);
        uint8_t sealed[SEALED_SIZE_MAX];
        size_t size = seal_message(&seals[index % 2], CHANNEL_PLAY, plain.data, plain.size, sealed);
        assert_is(sealed + SEAL_COUNTER_SIZE, size - SEAL_COUNTER_SIZE, MESSAGES[index][1]);
    }
}

TEST(the_lasting_secret_and_the_recorded_hello_do_not_give_a_sessions_keys) {
    ServerKey client = server_key_generate(), server = server_key_generate();
    HandshakeWelcome welcome;
    Seal recorded, again;
    assert_true(handshake_answer(&server, &client.public_key, &welcome, &recorded));
    assert_true(handshake_answer(&server, &client.public_key, &welcome, &again));
    assert_memory_not_equal(recorded.receive_key, again.receive_key, SEAL_KEY_SIZE);
    assert_memory_not_equal(&recorded.session, &again.session, sizeof(SessionId));
}

TEST(any_changed_bit_of_a_welcome_is_refused) {
    ServerKey client = server_key_generate(), server = server_key_generate();
    HandshakeWelcome welcome;
    Seal seal;
    assert_true(handshake_answer(&server, &client.public_key, &welcome, &seal));
    for (size_t bit = 0; bit < 8 * sizeof welcome.noise; bit++) {
        HandshakeWelcome damaged = welcome;
        damaged.noise[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(handshake_finish(&client, &damaged, &(PublicKey){0}, &seal));
    }
}

TEST(a_password_proof_holds_for_its_own_password_session_and_challenge_alone) {
    SessionId session = {{1}}, other_session = {{2}};
    PasswordCheck check = password_check_begin("sesame", &session);
    PasswordProof proof = password_prove("sesame", &session, &check.challenge);
    assert_true(password_check_passes(&check, &session, &proof));

    PasswordCheck later = password_check_begin("sesame", &session);
    assert_false(password_check_passes(&later, &session, &proof));
    /* An impostor passes the real server's challenge on, over a connection of its own. */
    PasswordProof relayed = password_prove("sesame", &other_session, &check.challenge);
    assert_false(password_check_passes(&check, &session, &relayed));
    static const char *const WRONG[] = {"", "Sesame", "sesam", "sesame "};
    for (size_t index = 0; index < COUNT_OF(WRONG); index++) {
        PasswordProof wrong = password_prove(WRONG[index], &session, &check.challenge);
        assert_false(password_check_passes(&check, &session, &wrong));
    }
}

TEST(a_challenge_that_would_make_the_result_known_gets_no_proof) {
    PasswordProof proof = password_prove("sesame", &(SessionId){{1}}, &(PasswordChallenge){0});
    assert_true(sodium_is_zero((const uint8_t *)&proof, sizeof proof));
}

TEST(a_keys_fingerprint_keeps_its_form) {
    /* The SHA-256 of 32 zeroes begins 66 68 7a ad f8 62 bd 77 6c 8f c1 8b 8e 9f 8e 20 08 97 14 85. */
    assert_string_equal(fingerprint_of(&(PublicKey){0}).text, "68tdr2xqcf1beze08qm5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_ends_and_the_seal_match_the_published_vector),
        cmocka_unit_test(the_lasting_secret_and_the_recorded_hello_do_not_give_a_sessions_keys),
        cmocka_unit_test(any_changed_bit_of_a_welcome_is_refused),
        cmocka_unit_test(a_password_proof_holds_for_its_own_password_session_and_challenge_alone),
        cmocka_unit_test(a_challenge_that_would_make_the_result_known_gets_no_proof),
        cmocka_unit_test(a_keys_fingerprint_keeps_its_form),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
