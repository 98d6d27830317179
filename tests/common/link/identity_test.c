/* Proving who a player is, and the ranges of addresses that a host can name. */
#include "core/random.h"
#include "core/text.h"
#include "link/address_range.h"
#include "link/identity.h"
#include "support/test.h"

static Identity shown(uint8_t secret, uint32_t player, uint8_t server, uint8_t connection) {
    SessionId session = {{connection}};
    IdentityProof proof =
        identity_prove((uint8_t[PLAYER_SECRET_SIZE]){secret}, player, &(PublicKey){{server}}, &session);
    Identity identity;
    assert_true(identity_check(&proof, &session, &identity));
    return identity;
}

TEST(an_identity_lasts_on_one_server_and_differs_by_game_player_and_server) {
    Identity first = shown(1, 0, 1, 1);
    assert_true(identity_equal(first, shown(1, 0, 1, 2)));
    assert_false(identity_equal(first, shown(2, 0, 1, 1)));
    assert_false(identity_equal(first, shown(1, 1, 1, 1)));
    assert_false(identity_equal(first, shown(1, 256, 1, 1)));
    assert_false(identity_equal(first, shown(1, 0, 2, 1)));
    /* Bans and records go by it, so no release may derive it differently. */
    assert_string_equal(first.text, "djpsrekr8h3wjbpfb602");
}

TEST(a_proof_holds_only_whole_and_on_its_own_connection) {
    SessionId session = {{1}};
    IdentityProof proof = identity_prove((uint8_t[PLAYER_SECRET_SIZE]){1}, 0, &(PublicKey){{1}}, &session);
    assert_false(identity_check(&proof, &(SessionId){{2}}, &(Identity){0}));
    assert_false(identity_check(&(IdentityProof){0}, &session, &(Identity){0}));
    for (size_t at = 0; at < sizeof proof; at++) {
        IdentityProof changed = proof;
        ((uint8_t *)&changed)[at] ^= (uint8_t)(1 << at % 8);
        assert_false(identity_check(&changed, &session, &(Identity){0}));
    }
}

TEST(an_identity_is_read_as_it_was_pasted) {
    Identity identity;
    assert_true(identity_parse(" 0123456789ABCDEFGHJK\n", &identity));
    assert_string_equal(identity.text, "0123456789abcdefghjk");
    assert_false(identity_parse("0123456789abcdefghj", &identity) ||
                 identity_parse("0123456789abcdefghjkm", &identity) ||
                 identity_parse("0123456789abcdefghji", &identity) || identity_parse("", &identity));
}

TEST(a_range_is_read_as_typed_and_written_in_one_form) {
    static const char *const FORMS[][2] = {{"203.0.113.7", "203.0.113.7"},
                                           {" 203.0.113.77/24 ", "203.0.113.0/24"},
                                           {"203.0.113.7/32", "203.0.113.7"},
                                           {"2001:DB8:0:1::5", "2001:db8:0:1::/64"},
                                           {"[2001:db8::1]/112", "2001:db8::/64"},
                                           {"2001:db8:5::/32", "2001:db8::/32"},
                                           {"::1", "::1"},
                                           {"::ffff:10.0.0.1", "10.0.0.1"}};
    AddressRange range;
    for (size_t index = 0; index < COUNT_OF(FORMS); index++) {
        assert_true(address_range_parse_origins(FORMS[index][0], &range));
        assert_string_equal(address_range_format(range).text, FORMS[index][1]);
    }
    static const char *const WRONG[] = {"", "/8", "10.0.0.0/0", "10.0.0.0/33", "10.0.0.0/", "10.1/16", "::/129", "Ada"};
    for (size_t index = 0; index < COUNT_OF(WRONG); index++) {
        assert_false(address_range_parse(WRONG[index], &range));
    }
    assert_true(address_range_parse("::/1", &range));
    assert_false(address_range_includes(range, IP_V4(10, 0, 0, 1)));
}

TEST(a_range_includes_just_the_addresses_that_share_its_bits) {
    Random random = random_stream(1, 0);
    for (int round = 0; round < 2000; round++) {
        uint32_t bits = 1 + random_below(&random, 32), flipped = random_below(&random, 32);
        IpAddress address = IP_V4_ANY;
        for (int at = 12; at < 16; at++) { address.bytes[at] = (uint8_t)random_below(&random, 256); }
        AddressRange range;
        assert_true(address_range_parse(line_of("%s/%u", ip_format(address).text, bits).text, &range));
        address.bytes[12 + flipped / 8] ^= (uint8_t)(0x80 >> flipped % 8);
        assert_int_equal(address_range_includes(range, address), flipped >= bits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_identity_lasts_on_one_server_and_differs_by_game_player_and_server),
        cmocka_unit_test(a_proof_holds_only_whole_and_on_its_own_connection),
        cmocka_unit_test(an_identity_is_read_as_it_was_pasted),
        cmocka_unit_test(a_range_is_read_as_typed_and_written_in_one_form),
        cmocka_unit_test(a_range_includes_just_the_addresses_that_share_its_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
