/* The port mapper's decisions, against a stand-in for the home's router, on the simulated clock. */
#include "support/test.h"

#include "core/random.h"
#include "hosting/port_mapper.h"

#include <stdlib.h>

enum { PORT = 7460, ENTRIES_MAX = 64, SECOND = MICROS_PER_SECOND };

#define OUTER IP_V4(198, 51, 100, 7)
#define OWN_V6 ((IpAddress){{0x20, 0x01, 0x0d, 0xb8, [15] = 2}})

typedef struct {
    PortMapping mapping;
    bool is_v6, is_neighbours;
    Micros ends;
} TableEntry;

static struct Home {
    Micros now, due;
    PortMapper *mapper;
    IpAddress own, own_v6, outer;
    bool speaks[3], refuses[3], refuses_tcp, hairpins;
    TableEntry table[ENTRIES_MAX];
    int searches, requests, routers_held;
} home;

typedef struct {
    Router router;
    MappingProtocol protocol;
} FakeRouter;

static MappingProtocol protocol_of(Router *router) { return ((FakeRouter *)router)->protocol; }

static TableEntry *find_entry(bool is_v6, bool is_tcp, uint16_t outer) {
    for (TableEntry *entry = home.table; entry < home.table + ENTRIES_MAX; entry++) {
        bool matches = entry->is_v6 == is_v6 && entry->mapping.is_tcp == is_tcp && entry->mapping.outer == outer;
        if (matches && entry->ends > home.now) { return entry; }
    }
    return NULL;
}

static TableEntry *free_entry(void) {
    TableEntry *entry = home.table;
    while (entry->ends > home.now) { assert_true(++entry < home.table + ENTRIES_MAX); }
    return entry;
}

static RouterAnswer outer_address(Router *router, IpAddress *outer) {
    *outer = protocol_of(router) == BY_UPNP_PINHOLE ? home.own_v6 : home.outer;
    return home.speaks[protocol_of(router)] ? ROUTER_AGREED : ROUTER_SILENT;
}

/* For a port that is taken, UPnP refuses and NAT-PMP gives the next. */
static RouterAnswer map(Router *router, PortMapping *mapping, int seconds) {
    MappingProtocol protocol = protocol_of(router);
    bool is_v6 = protocol == BY_UPNP_PINHOLE;
    home.requests++;
    assert_in_range(seconds, 1, 120);
    assert_int_equal(mapping->inner, PORT);
    if (!home.speaks[protocol]) { return ROUTER_SILENT; }
    if (home.refuses[protocol] || (home.refuses_tcp && mapping->is_tcp)) { return ROUTER_REFUSED; }
    TableEntry *entry = NULL;
    while ((entry = find_entry(is_v6, mapping->is_tcp, mapping->outer)) && entry->is_neighbours) {
        if (protocol != BY_NAT_PMP) { return ROUTER_REFUSED; }
        mapping->outer++;
    }
    *(entry ? entry : free_entry()) = (TableEntry){*mapping, is_v6, false, home.now + (Micros)seconds * SECOND};
    return ROUTER_AGREED;
}

static void unmap(Router *router, PortMapping mapping) {
    TableEntry *entry = find_entry(protocol_of(router) == BY_UPNP_PINHOLE, mapping.is_tcp, mapping.outer);
    if (entry && !entry->is_neighbours && home.speaks[protocol_of(router)]) { entry->ends = 0; }
}

static void destroy(Router *router) {
    home.routers_held--;
    free(router);
}

static Router *find_router(void *context, MappingProtocol protocol, IpAddress own) {
    static const RouterMethods METHODS = {outer_address, map, unmap, destroy};
    (void)context, (void)own;
    home.searches++;
    if (protocol != BY_NAT_PMP && !home.speaks[protocol]) { return NULL; }
    FakeRouter *fake = allocate(1, sizeof *fake);
    *fake = (FakeRouter){{&METHODS, IP_V4(192, 168, 1, 1)}, protocol};
    home.routers_held++;
    return &fake->router;
}

static bool own_address(void *context, bool is_v6, IpAddress *own) {
    (void)context;
    *own = is_v6 ? home.own_v6 : home.own;
    return !ip_is_any(*own);
}

static bool loops_back(void *context, Address outer) {
    (void)context, (void)outer;
    return home.hairpins;
}

static OuterPorts ports(void) { return port_mapper_ports(home.mapper); }

static void start(void) {
    home.mapper = port_mapper_create((HomeNetwork){NULL, own_address, find_router, loops_back}, PORT);
    home.due = home.now;
}

static void move_in(MappingProtocol protocol) {
    home = (struct Home){.now = SECOND, .own = IP_V4(192, 168, 1, 2), .outer = OUTER};
    home.speaks[protocol] = true;
    start();
}

static void pass(int seconds) {
    Micros until = home.now + (Micros)seconds * SECOND;
    while (home.due <= until) {
        home.now = MAX(home.now, home.due);
        home.due = port_mapper_step(home.mapper, home.now);
    }
    home.now = until;
}

static int own_entries(void) {
    int count = 0;
    for (int index = 0; index < ENTRIES_MAX; index++) {
        count += home.table[index].ends > home.now && !home.table[index].is_neighbours;
    }
    return count;
}

static void leave(void) {
    port_mapper_destroy(home.mapper);
    assert_int_equal(own_entries(), 0);
    assert_int_equal(home.routers_held, 0);
}

static void restart_router(void) { memset(home.table, 0, sizeof home.table); }

static void take_port(bool is_tcp, uint16_t outer) {
    *free_entry() = (TableEntry){{is_tcp, 80, outer}, false, true, INT64_MAX};
}

/* Returns the outer port. */
static uint16_t assert_forwarded(void) {
    OuterPort v4 = ports().v4;
    assert_int_equal(v4.state, PORT_OPEN);
    assert_true(ip_equal(v4.address.host, home.outer));
    for (int is_tcp = 0; is_tcp <= 1; is_tcp++) {
        const TableEntry *entry = find_entry(false, is_tcp, v4.address.port);
        assert_true(entry && !entry->is_neighbours);
    }
    return v4.address.port;
}

TEST(both_ports_stay_mapped_by_short_leases_until_the_host_leaves) {
    for (MappingProtocol protocol = BY_NAT_PMP; protocol <= BY_UPNP; protocol++) {
        move_in(protocol);
        assert_int_equal(ports().v4.state, PORT_ASKING);
        pass(0);
        int searches = home.searches;
        for (int second = 0; second < 3600; second++) {
            assert_int_equal(assert_forwarded(), PORT);
            pass(1);
        }
        assert_int_equal(home.searches, searches);
        assert_int_equal(own_entries(), 2);
        assert_true(ip_equal(ports().router, IP_V4(192, 168, 1, 1)));
        leave();
    }
}

TEST(a_taken_port_gives_way_to_one_that_is_free_for_udp_and_tcp_and_the_same_next_time) {
    for (MappingProtocol protocol = BY_NAT_PMP; protocol <= BY_UPNP; protocol++) {
        for (int is_tcp = 0; is_tcp <= 1; is_tcp++) {
            move_in(protocol);
            take_port(is_tcp, PORT);
            pass(100);
            uint16_t outer = assert_forwarded();
            assert_int_not_equal(outer, PORT);
            assert_int_equal(own_entries(), 2);
            leave();
            start();
            pass(0);
            assert_int_equal(assert_forwarded(), outer);
            leave();
        }
    }
}

TEST(a_router_that_restarts_gets_the_same_mapping_again_in_time_for_the_guests_seats) {
    for (MappingProtocol protocol = BY_NAT_PMP; protocol <= BY_UPNP; protocol++) {
        for (int down = 0; down <= 100; down += 5) {
            move_in(protocol);
            take_port(false, PORT);
            pass(3);
            uint16_t outer = assert_forwarded();
            restart_router();
            home.speaks[protocol] = false;
            pass(down);
            if (down >= LEASE_SECONDS) { assert_int_equal(ports().v4.state, PORT_NO_ROUTER); }
            if (down <= LEASE_SECONDS / 2) { assert_int_equal(ports().v4.state, PORT_OPEN); }
            home.speaks[protocol] = true;
            pass(15);
            assert_int_equal(assert_forwarded(), outer);
            leave();
        }
    }
}

TEST(a_new_outer_address_or_a_lost_port_changes_the_link) {
    for (MappingProtocol protocol = BY_NAT_PMP; protocol <= BY_UPNP; protocol++) {
        move_in(protocol);
        pass(0);
        restart_router();
        take_port(true, PORT);
        home.outer = IP_V4(203, 0, 113, 9);
        pass(RENEWAL_SECONDS);
        assert_int_not_equal(assert_forwarded(), PORT);
        leave();
    }
}

TEST(a_refusal_leaves_nothing_open_and_is_asked_about_again) {
    for (MappingProtocol protocol = BY_NAT_PMP; protocol <= BY_UPNP; protocol++) {
        move_in(protocol);
        home.refuses_tcp = true;
        pass(600);
        assert_int_equal(ports().v4.state, PORT_REFUSED);
        assert_int_equal(own_entries(), 0);
        assert_true(home.requests < 800);
        home.refuses_tcp = false;
        pass(15);
        assert_forwarded();
        home.refuses[protocol] = true;
        pass(RENEWAL_SECONDS);
        assert_int_equal(ports().v4.state, PORT_REFUSED);
        assert_int_equal(own_entries(), 0);
        leave();
    }
}

TEST(a_silent_router_is_given_a_second_try_before_the_host_is_told) {
    move_in(BY_UPNP);
    home.speaks[BY_UPNP] = false;
    pass(0);
    assert_int_equal(ports().v4.state, PORT_ASKING);
    pass(2);
    assert_int_equal(ports().v4.state, PORT_NO_ROUTER);
    leave();
}

TEST(upnp_is_asked_when_nat_pmp_refuses) {
    move_in(BY_UPNP);
    home.speaks[BY_NAT_PMP] = home.refuses[BY_NAT_PMP] = true;
    pass(0);
    assert_forwarded();
    leave();
}

TEST(nothing_is_mapped_behind_a_providers_nat) {
    const IpAddress outers[] = {IP_V4(100, 64, 3, 4), IP_V4(10, 0, 0, 2), IP_V4(192, 168, 0, 2), IP_V4(192, 0, 0, 2),
                                IP_V4_ANY};
    for (size_t index = 0; index < COUNT_OF(outers); index++) {
        for (MappingProtocol protocol = BY_NAT_PMP; protocol <= BY_UPNP; protocol++) {
            move_in(protocol);
            home.outer = outers[index];
            pass(60);
            assert_int_equal(ports().v4.state, PORT_NO_PUBLIC_ADDRESS);
            assert_int_equal(home.requests, 0);
            leave();
        }
    }
}

TEST(a_machine_with_a_public_address_or_with_none_asks_no_router) {
    move_in(BY_UPNP);
    home.own = OUTER;
    pass(0);
    assert_int_equal(ports().v4.state, PORT_OPEN);
    assert_true(address_equal(ports().v4.address, (Address){OUTER, PORT}));
    home.own = IP_ANY;
    pass(RENEWAL_SECONDS);
    assert_int_equal(ports().v4.state, PORT_NO_ROUTER);
    assert_int_equal(home.searches, 0);
    leave();
}

TEST(ipv6_has_a_port_unless_its_firewall_refuses) {
    move_in(BY_UPNP);
    pass(0);
    assert_int_equal(ports().v6.address.port, 0);
    home.own_v6 = OWN_V6;
    pass(15);
    assert_int_equal(ports().v6.state, PORT_NO_ROUTER);
    assert_true(address_equal(ports().v6.address, (Address){OWN_V6, PORT}));
    home.speaks[BY_UPNP_PINHOLE] = home.refuses[BY_UPNP_PINHOLE] = true;
    pass(15);
    assert_int_equal(ports().v6.state, PORT_REFUSED);
    assert_int_equal(ports().v6.address.port, 0);
    home.refuses[BY_UPNP_PINHOLE] = false;
    pass(600);
    assert_int_equal(ports().v6.state, PORT_OPEN);
    assert_true(find_entry(true, false, PORT) && find_entry(true, true, PORT));
    leave();
}

TEST(it_learns_whether_the_link_works_inside_the_home) {
    move_in(BY_NAT_PMP);
    pass(0);
    assert_false(ports().loops_back);
    home.hairpins = true;
    pass(RENEWAL_SECONDS);
    assert_true(ports().loops_back);
    leave();
}

TEST(whatever_the_router_has_done_a_willing_one_soon_forwards_the_link) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = random_stream(seed, 0);
        move_in(BY_UPNP);
        for (int turn = 0; turn < 30; turn++) {
            int protocol = (int)random_below(&random, 2);
            switch (random_below(&random, 6)) {
            case 0: home.speaks[protocol] = !home.speaks[protocol]; break;
            case 1: home.refuses[protocol] = !home.refuses[protocol]; break;
            case 2: home.outer.bytes[15]++; break;
            case 3: home.own.bytes[15]++; break;
            case 4: restart_router(); break;
            default: restart_router(), take_port(protocol, ports().v4.address.port);
            }
            pass((int)random_below(&random, 40));
        }
        home.speaks[seed % 2] = true;
        home.refuses[seed % 2] = false;
        pass(15);
        assert_forwarded();
        pass(LEASE_SECONDS);
        assert_int_equal(own_entries(), 2);
        leave();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_ports_stay_mapped_by_short_leases_until_the_host_leaves),
        cmocka_unit_test(a_taken_port_gives_way_to_one_that_is_free_for_udp_and_tcp_and_the_same_next_time),
        cmocka_unit_test(a_router_that_restarts_gets_the_same_mapping_again_in_time_for_the_guests_seats),
        cmocka_unit_test(a_new_outer_address_or_a_lost_port_changes_the_link),
        cmocka_unit_test(a_refusal_leaves_nothing_open_and_is_asked_about_again),
        cmocka_unit_test(a_silent_router_is_given_a_second_try_before_the_host_is_told),
        cmocka_unit_test(upnp_is_asked_when_nat_pmp_refuses),
        cmocka_unit_test(nothing_is_mapped_behind_a_providers_nat),
        cmocka_unit_test(a_machine_with_a_public_address_or_with_none_asks_no_router),
        cmocka_unit_test(ipv6_has_a_port_unless_its_firewall_refuses),
        cmocka_unit_test(it_learns_whether_the_link_works_inside_the_home),
        cmocka_unit_test(whatever_the_router_has_done_a_willing_one_soon_forwards_the_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
