/* What is settled before anyone gets a seat: the server's key, the rules' version and the password. */
#include "link/memory_network.h"
#include "protocol/join_messages.h"
#include "server/server.h"
#include "sim/rules_version.h"
#include "support/drill.h"
#include "support/throwaway_proof.h"
#include "sync/client.h"

#define PASSWORD "open sesame"

static Catalog catalog;
static MemoryNetwork *network;
static ServerKey key;
static Link *listener;
static Server *server;
static Client *client;
static Micros now;

static int listen_in_memory(void **state) {
    (void)state;
    key = server_key_generate();
    network = memory_network_create(1);
    listener = link_listen_memory(network, server_peers_for(4), &key);
    return 0;
}

static void serve(const char *password) {
    server = server_create(&(ServerConfig){.catalog = &catalog, .rooms_max = 4, .password = password}, listener, now);
}

static int stop(void **state) {
    (void)state;
    client_destroy(client);
    if (server) {
        server_destroy(server, now);
    } else {
        link_destroy(listener);
    }
    memory_network_destroy(network);
    server = NULL;
    client = NULL;
    return 0;
}

static Command stand(void *context, const Frame *frame, Micros due) {
    return (void)context, (void)frame, (void)due, (Command){0};
}

static void step(void) {
    now += micros_of(1);
    if (server) { server_update(server, now); }
    if (client) { client_update(client, now, (Controls){stand}); }
}

static const ClientStatus *join(ClientConfig config) {
    client_destroy(client);
    config.catalog = &catalog;
    client = client_create(&config, link_create_memory(network, (Faults){0}), now);
    for (int tick = 0; server && tick < TICKS_PER_SECOND; tick++) { step(); }
    return client_status(client);
}

TEST(only_the_right_password_gets_in_and_an_open_server_asks_for_none) {
    serve(PASSWORD);
    assert_int_equal(join((ClientConfig){.join.password = PASSWORD})->state, CLIENT_PLAYING);
    assert_int_equal(join((ClientConfig){.join.password = "open sesamE"})->reason, DISCONNECT_WRONG_PASSWORD);
    assert_int_equal(join((ClientConfig){0})->reason, DISCONNECT_WRONG_PASSWORD);
}

/* Listens as an impostor, who answers each join with a challenge if `asks`. Returns how many proofs came. */
static int overhear(bool asks) {
    int proofs = 0, messages = 0;
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        step();
        for (LinkEvent event; link_poll(listener, now, &event);) {
            if (event.kind != LINK_MESSAGE) { continue; }
            messages++;
            for (size_t at = 0; at + 6 <= event.size; at++) { assert_memory_not_equal(event.data + at, "sesame", 6); }
            Tag tag = message_open(&(Wire){0}, &event);
            proofs += tag == TAG_PASSWORD;
            if (tag != TAG_JOIN || !asks) { continue; }
            PasswordCheck check = password_check_begin("a guess", &(SessionId){0});
            Message message;
            wire_password_challenge(message_begin(&message, TAG_PASSWORD), &check.challenge);
            message_send(&message, listener, event.peer, CHANNEL_CONTROL);
        }
        link_flush(listener, now);
    }
    return messages > 0 ? proofs : -1;
}

TEST(whoever_answers_never_sees_the_password_and_gets_one_proof_only_by_asking) {
    join((ClientConfig){.join.password = PASSWORD});
    assert_int_equal(overhear(false), 0);
    join((ClientConfig){.join.password = PASSWORD});
    assert_int_equal(overhear(true), 1);
    assert_int_equal(client_status(client)->state, CLIENT_CLOSED);
}

TEST(a_server_with_another_key_than_the_invites_is_told_nothing) {
    ServerKey meant = server_key_generate();
    join((ClientConfig){.fingerprint = fingerprint_of(&meant.public_key)});
    assert_int_equal(overhear(true), -1);
    assert_int_equal(client_status(client)->reason, DISCONNECT_WRONG_KEY);
    serve(NULL);
    assert_int_equal(join((ClientConfig){.fingerprint = fingerprint_of(&key.public_key)})->state, CLIENT_PLAYING);
}

/* Sends a join of those rules, or for our own a whole one at each answer, and returns why the server hung up. */
static DisconnectReason try_join(int32_t rules) {
    Link *link = link_create_memory(network, (Faults){0});
    link_dial(link, (Address){0}, now);
    LinkEvent event = {0};
    IdentityProof proof = {0};
    for (int tick = 0; tick < TICKS_PER_SECOND && event.kind != LINK_CLOSED; tick++) {
        step();
        while (event.kind != LINK_CLOSED && link_poll(link, now, &event)) {
            if (event.kind == LINK_OPENED) { proof = throwaway_proof(&event); }
            Message message;
            Wire *wire = message_begin(&message, TAG_JOIN);
            if (rules != RULES_VERSION) {
                wire_int(wire, &rules, 0, INT32_MAX);
            } else {
                wire_join(wire, &(JoinRequest){.knows_password = true, .proof = proof});
            }
            message_send(&message, link, 0, CHANNEL_CONTROL);
        }
        link_flush(link, now);
    }
    link_destroy(link);
    return event.reason;
}

TEST(a_client_with_other_rules_is_told_who_must_update) {
    serve(NULL);
    assert_int_equal(try_join(RULES_VERSION + 1), DISCONNECT_SERVER_HAS_OLD_RULES);
    assert_contains(disconnect_explain(DISCONNECT_SERVER_HAS_OLD_RULES, 0).text, "the server needs an update");
    assert_int_equal(try_join(RULES_VERSION - 1), DISCONNECT_GAME_HAS_OLD_RULES);
    assert_contains(disconnect_explain(DISCONNECT_GAME_HAS_OLD_RULES, 0).text, "this game needs an update");
}

TEST(ignoring_the_challenge_is_a_wrong_password) {
    serve(PASSWORD);
    assert_int_equal(try_join(RULES_VERSION), DISCONNECT_WRONG_PASSWORD);
}

#define LISTENING(test) cmocka_unit_test_setup_teardown(test, listen_in_memory, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTENING(only_the_right_password_gets_in_and_an_open_server_asks_for_none),
        LISTENING(whoever_answers_never_sees_the_password_and_gets_one_proof_only_by_asking),
        LISTENING(a_server_with_another_key_than_the_invites_is_told_nothing),
        LISTENING(a_client_with_other_rules_is_told_who_must_update),
        LISTENING(ignoring_the_challenge_is_a_wrong_password),
    };
    catalog = test_catalog(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    catalog_free(&catalog);
    return failures;
}
