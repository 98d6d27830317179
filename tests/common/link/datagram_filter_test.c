/* Datagrams made by hand, sent over loopback to a listener with ENet behind it. */
#include "link/datagram_filter.h"
#include "link/handshake.h"
#include "platform/udp.h"
#include "support/link_pair.h"
#include "support/test.h"

#include <enet/enet.h>
#include <stdlib.h>

enum { RELIABLE = ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, UNSEQUENCED = ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED };

static LinkPair *pair;
static UdpSocket *stranger;
static size_t bytes_sent, bytes_back, enet_allocated;
static uint16_t header_bits;
static UdpDatagram draft, answer;

static void *count_allocation(size_t size) {
    enet_allocated += size;
    return malloc(size);
}

static int open_server(void **state) {
    (void)state;
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){count_allocation, free});
    pair = link_pair_create(OVER_UDP, (Faults){0}, 1);
    stranger = udp_open((Address){.host = IP_V4_LOOPBACK}, &(Error){0});
    bytes_sent = bytes_back = 0;
    header_bits = ENET_PROTOCOL_MAXIMUM_PEER_ID;
    return 0;
}

static int close_server(void **state) {
    (void)state;
    udp_close(stranger);
    link_pair_destroy(pair);
    return 0;
}

static void run(Tick ticks) {
    link_pair_run(pair, micros_of(ticks));
    while (udp_receive(stranger, &answer)) { bytes_back += answer.size; }
}

static void add_bytes(const void *data, size_t size) {
    if (draft.size == 0) {
        ENetProtocolHeader header = {htons(header_bits | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME), 1};
        memcpy(draft.data, &header, sizeof header);
        draft.size = sizeof header;
    }
    memcpy(draft.data + draft.size, data, size);
    draft.size += size;
}

static void add(ENetProtocol command) { add_bytes(&command, enet_protocol_command_size(command.header.command)); }

static void send_draft(void) {
    udp_send(stranger, link_address(pair->server.link), draft.data, draft.size);
    bytes_sent += draft.size;
    draft.size = 0;
    run(1);
}

/* As 0.3.0 asks. */
static void ask_to_connect(void) {
    add((ENetProtocol){.connect = {.header = {ENET_PROTOCOL_COMMAND_CONNECT | RELIABLE, 0xff, htons(1)},
                                   .incomingSessionID = 0xff,
                                   .outgoingSessionID = 0xff,
                                   .mtu = htonl(1400),
                                   .windowSize = htonl(ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE),
                                   .channelCount = htonl(CHANNEL_COUNT),
                                   .connectID = 7}});
    send_draft();
}

static void connect_to_enet(void) {
    ask_to_connect();
    ENetProtocolHeader header;
    ENetProtocolVerifyConnect verify;
    assert_int_equal(answer.size, sizeof header + sizeof verify);
    memcpy(&header, answer.data, sizeof header);
    memcpy(&verify, answer.data + sizeof header, sizeof verify);
    assert_int_equal(ntohl(verify.mtu), DATAGRAM_SIZE_MAX);
    header_bits = ntohs(verify.outgoingPeerID) | verify.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    add((ENetProtocol){.acknowledge = {{ENET_PROTOCOL_COMMAND_ACKNOWLEDGE, 0xff}, htons(1), header.sentTime}});
    send_draft();
    enet_allocated = 0;
}

static void add_ping(int number) {
    add((ENetProtocol){.header = {ENET_PROTOCOL_COMMAND_PING | RELIABLE, 0xff, htons(number)}});
}

TEST(a_client_of_0_3_0_is_told_this_version) {
    connect_to_enet();
    uint8_t hello[72] = {'R', 'I', 'P', 'O', 0, 0, 0, 1};
    add((ENetProtocol){.sendUnsequenced = {{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | UNSEQUENCED, CHANNEL_PLAY},
                                           htons(1),
                                           htons(sizeof hello)}});
    add_bytes(hello, sizeof hello);
    add_ping(2);
    send_draft();
    Greeting ours = greeting_make(PROTOCOL_VERSION);
    assert_memory_equal(answer.data + answer.size - sizeof ours, &ours, sizeof ours);
}

TEST(fragments_allocate_nothing) {
    static const uint8_t KINDS[] = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT | RELIABLE, ENET_PROTOCOL_COMMAND_SEND_FRAGMENT,
                                    ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT};
    connect_to_enet();
    for (int number = 2; number < 100; number++) {
        add((ENetProtocol){.sendFragment = {.header = {KINDS[number % 3], CHANNEL_CONTROL, htons(number)},
                                            .startSequenceNumber = htons(number),
                                            .fragmentCount = htonl(ENET_PROTOCOL_MAXIMUM_FRAGMENT_COUNT),
                                            .totalLength = htonl(1)}});
        send_draft();
    }
    assert_in_range(enet_allocated, 0, 200); /* ENet's own announcement of its limits. */
}

TEST(a_stranger_cannot_pile_up_early_messages) {
    static const uint8_t PAYLOAD[SEAL_TAG_SIZE];
    connect_to_enet();
    for (int number = 2; number < 2000; number++) {
        uint16_t size = number % 2 ? sizeof PAYLOAD : 0;
        add((ENetProtocol){
            .sendReliable = {{ENET_PROTOCOL_COMMAND_SEND_RELIABLE | RELIABLE, CHANNEL_BULK, htons(number)},
                             htons(size)}});
        add_bytes(PAYLOAD, size);
        udp_send(stranger, link_address(pair->server.link), draft.data, draft.size);
        draft.size = 0;
        link_end_poll(&pair->server, pair->now);
    }
    assert_in_range(enet_allocated, 1, 4096);
}

TEST(pings_never_draw_more_than_they_cost) {
    connect_to_enet();
    for (int count = 1; count < 299; count += 9) {
        for (int ping = 0; ping < count; ping++) { add_ping(2 + ping); }
        send_draft();
        assert_true(bytes_back <= bytes_sent);
    }
    for (int ping = 0; ping < 100; ping++) {
        add_ping(2 + ping);
        send_draft();
    }
    run(10 * TICKS_PER_SECOND);
    assert_true(bytes_back <= bytes_sent);
}

TEST(a_bare_request_to_connect_draws_fewer_bytes_in_all_and_is_forgotten) {
    ask_to_connect();
    run(30 * TICKS_PER_SECOND);
    assert_in_range(bytes_back, 1, bytes_sent);
    assert_true(link_is_idle(pair->server.link));
}

TEST(empty_and_cut_datagrams_do_not_hold_up_a_player) {
    link_pair_open(pair);
    for (int round = 0; round < 10; round++) {
        for (int count = 0; count < 150; count++) {
            udp_send(stranger, link_address(pair->server.link), PROBE_REQUEST, (size_t)(round % 2 ? count % 6 : 0));
        }
        link_end_send(&pair->client, CHANNEL_PLAY, 0, 8);
        link_flush(pair->client.link, pair->now);
        run(1);
        assert_int_equal(pair->server.count[CHANNEL_PLAY], round + 1);
    }
}

TEST(play_messages_allocate_nothing_and_leave_the_link_calm) {
    link_pair_open(pair);
    run(2 * TICKS_PER_SECOND); /* ENet tells of its limits once after each arrival. */
    enet_allocated = 0;
    for (uint32_t number = 0; number < 100; number++) {
        link_end_send(&pair->client, CHANNEL_PLAY, number, 8);
        link_end_send(&pair->server, CHANNEL_PLAY, number, MESSAGE_SIZE_MAX);
        run(2);
        assert_true(link_is_calm(pair->server.link));
    }
    assert_int_equal(pair->server.count[CHANNEL_PLAY] + pair->client.count[CHANNEL_PLAY], 200);
    assert_int_equal(enet_allocated, 0);
}

TEST(a_play_datagram_from_another_address_is_junk) {
    static const uint8_t SEALED[SEALED_SIZE_MAX + 1];
    link_pair_open(pair);
    run(2 * TICKS_PER_SECOND);
    for (int slot = 0; slot <= ENET_PROTOCOL_MAXIMUM_PEER_ID; slot = 2 * slot + 1) {
        draft.size = datagram_write_play(draft.data, slot, SEALED, SEALED_SIZE_MAX);
        assert_int_equal(datagram_classify(draft.data, draft.size).slot, slot);
        udp_send(stranger, link_address(pair->server.link), draft.data, draft.size);
        link_end_poll(&pair->server, pair->now);
        assert_false(link_is_calm(pair->server.link));
    }
    draft.size = datagram_write_play(draft.data, 0, SEALED, sizeof SEALED);
    assert_int_equal(datagram_classify(draft.data, draft.size).kind, DATAGRAM_REFUSED);
    draft.size = 0;
}

TEST(more_play_messages_than_the_inbox_holds_all_arrive_in_one_poll) {
    enum { COUNT = 40 };
    Link *client = pair->client.link;
    link_dial(client, link_address(pair->server.link), pair->now); /* Not through the relay. */
    run(TICKS_PER_SECOND);
    for (uint32_t number = 0; number < COUNT; number++) {
        link_end_send(&pair->client, CHANNEL_CONTROL, number, 8);
        link_flush(client, pair->now);
        link_end_send(&pair->client, CHANNEL_PLAY, number, MESSAGE_SIZE_MAX);
        link_flush(client, pair->now);
    }
    link_end_poll(&pair->server, pair->now);
    assert_int_equal(pair->server.count[CHANNEL_CONTROL], COUNT);
    assert_int_equal(pair->server.count[CHANNEL_PLAY], COUNT);
}

static bool receive_for_ever(DatagramPort *port, Datagram *datagram) {
    port->address.port++;
    *datagram = (Datagram){.data = PROBE_REQUEST};
    return true;
}

static void do_nothing(DatagramPort *port) { (void)port; }

TEST(a_round_of_polling_ends_in_an_endless_flood) {
    DatagramPort port = {
        &(DatagramPortMethods){.receive = receive_for_ever, .flush = do_nothing, .destroy = do_nothing}};
    Link *link = link_listen_on(&port, 4, &pair->key);
    assert_false(link_poll(link, 0, &(LinkEvent){0}));
    assert_in_range(port.address.port, 1500, 3000);
    link_destroy(link);
}

#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, open_server, close_server)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(a_client_of_0_3_0_is_told_this_version),
        WITH_SERVER(fragments_allocate_nothing),
        WITH_SERVER(a_stranger_cannot_pile_up_early_messages),
        WITH_SERVER(pings_never_draw_more_than_they_cost),
        WITH_SERVER(a_bare_request_to_connect_draws_fewer_bytes_in_all_and_is_forgotten),
        WITH_SERVER(empty_and_cut_datagrams_do_not_hold_up_a_player),
        WITH_SERVER(play_messages_allocate_nothing_and_leave_the_link_calm),
        WITH_SERVER(a_play_datagram_from_another_address_is_junk),
        WITH_SERVER(more_play_messages_than_the_inbox_holds_all_arrive_in_one_poll),
        WITH_SERVER(a_round_of_polling_ends_in_an_endless_flood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
