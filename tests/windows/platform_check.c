/* The platform layer on Windows, and above all the calls that compile there and then misbehave. */
#include "support/test.h"

#include "platform/clock.h"
#include "platform/file_lock.h"
#include "platform/folder_events.h"
#include "platform/name_lookup.h"
#include "platform/tcp.h"
#include "platform/udp.h"

#include <stdio.h>
#include <stdlib.h>

static Error error;

static void assert_holds(const char *path, const char *text) {
    Bytes bytes = bytes_of_file(path);
    assert_int_equal(bytes.size, strlen(text));
    assert_string_equal((char *)bytes.data, text);
    free(bytes.data);
}

TEST(a_file_of_any_name_is_replaced_and_keeps_every_byte) {
    Path folder = scratch_folder(), path = scratch_file(&folder, "Zoë's 剣/уровень.txt", "old");
    assert_true(file_write(path.text,
                           "a\nb\r\n\x1a"
                           "c",
                           7, FILE_SECRET, &error));
    assert_true(file_append(path.text, "\n", 1, &error));
    assert_true(file_create(path.text, "late", 4, FILE_SHARED, &error));
    assert_holds(path.text, "a\nb\r\n\x1a"
                            "c\n");
    Names names;
    assert_true(folder_list(path_parent(path.text).text, &names, &error));
    assert_int_equal(names.count, 1);
    assert_string_equal(names.items[0], "уровень.txt");
    names_free(&names);
    assert_in_range(path_status(path.text).modified, clock_wall_seconds() - 3600, clock_wall_seconds() + 3600);
    assert_true(file_remove(path.text) && path_is_free(path.text));
}

TEST(opening_exclusively_spares_a_file_that_exists) {
    Path folder = scratch_folder(), path = scratch_file(&folder, "replay", "kept");
    assert_null(fopen(path.text, "wbx"));
    assert_holds(path.text, "kept");
}

TEST(a_folder_or_a_device_is_no_file) {
    Bytes bytes;
    assert_false(file_read(scratch_folder().text, 100, &bytes, &error));
    assert_contains(error.text, "not a regular file");
    assert_false(file_read("NUL", 100, &bytes, &error));
    assert_contains(error.text, "not a regular file");
}

TEST(paths_take_either_slash_and_give_forward_ones) {
    static const char *const PARENTS[][2] = {
        {"C:\\a\\é", "C:/a"}, {"C:/a/", "C:/"}, {"C:/", "C:/"}, {"a", "."}, {"/a", "/"}};
    for (size_t i = 0; i < COUNT_OF(PARENTS); i++) {
        Path parent = path_parent(PARENTS[i][0]);
        assert_string_equal(parent.text, PARENTS[i][1]);
    }
    Path folder = scratch_folder(), file = scratch_file(&folder, "a/b", ""), resolved;
    assert_true(path_resolve(path_format("%s\\a\\..\\a\\b", folder.text).text, &resolved));
    assert_string_equal(resolved.text, file.text);
}

TEST(a_lock_has_one_holder) {
    Path path = path_format("%s/lock", scratch_folder().text);
    bool is_taken = false;
    FileLock *lock = file_lock(path.text, 0, NULL, &error);
    assert_non_null(lock);
    assert_null(file_lock(path.text, 0, &is_taken, &error));
    assert_true(is_taken);
    file_unlock(lock);
    assert_non_null(lock = file_lock(path.text, 0, NULL, &error));
    file_unlock(lock);
}

static void note_saved(void *seen, const char *name) { *(bool *)seen |= name && strcmp(name, "épée.json") == 0; }

TEST(a_saved_file_is_noticed) {
    Path folder = scratch_folder();
    scratch_file(&folder, "enemies/other.json", "");
    FolderEvents *events = folder_events_open();
    folder_events_watch(events, folder.text, true);
    folder_events_watch(events, folder.text, true);
    for (bool seen = false; !seen; folder_events_read(events, note_saved, &seen)) {
        scratch_file(&folder, "enemies/épée.json", "{}");
        clock_sleep_until(clock_now() + 10 * MICROS_PER_MILLI);
    }
    folder_events_close(events);
}

TEST(a_sleep_lasts_and_a_stamp_reads_back) {
    Micros began = clock_now();
    clock_sleep_until(began + 50 * MICROS_PER_MILLI);
    assert_true(clock_now() - began > 40 * MICROS_PER_MILLI);
    int64_t seconds = 0;
    assert_string_equal(stamp_read("20270102T053000Z-rest", &seconds), "-rest");
    assert_int_equal(seconds, 1798867800);
    assert_null(stamp_read("2027", &seconds));
}

TEST(a_listener_hears_both_families_and_keeps_its_port) {
    UdpSocket *server = udp_listen((Address){.host = IP_ANY}, 1 << 20, &error);
    assert_non_null(server);
    uint16_t port = udp_address(server).port;
    assert_null(udp_listen((Address){.host = IP_ANY, .port = port}, 1 << 20, &error));
    assert_contains(error.text, "cannot open UDP");
    const char *const hosts[] = {"localhost", "::1"};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        Address to;
        assert_true(name_resolve(hosts[i], port, &to, &error));
        UdpSocket *caller = udp_open(udp_local_for(to), &error);
        UdpDatagram datagram;
        assert_false(udp_receive(caller, &datagram));
        udp_send(caller, to, "ping", 4);
        assert_true(udp_wait(server, 60 * MICROS_PER_SECOND) && udp_receive(server, &datagram));
        assert_true(address_equal(datagram.remote, udp_address(caller)));
        udp_send_batch(server, &datagram, 1);
        assert_true(udp_wait(caller, 60 * MICROS_PER_SECOND) && udp_receive(caller, &datagram));
        assert_int_equal(datagram.size, 4);
        udp_close(caller);
    }
    udp_close(server);
}

/* test-windows makes this network. */
TEST(a_broadcast_is_heard_and_answered) {
    LocalNetwork networks[4];
    assert_int_equal(udp_list_networks(networks, COUNT_OF(networks)), 1);
    assert_true(ip_equal(networks[0].broadcast, IP_V4(192, 168, 77, 255)));
    UdpSocket *host = udp_listen((Address){.host = IP_ANY}, 1 << 20, &error);
    UdpSocket *seeker = udp_open((Address){.host = IP_V4_ANY}, &error);
    udp_allow_broadcast(seeker);
    udp_send(seeker, (Address){networks[0].broadcast, udp_address(host).port}, "who", 3);
    UdpDatagram datagram;
    assert_true(udp_wait(host, 60 * MICROS_PER_SECOND) && udp_receive(host, &datagram));
    udp_send_batch(host, &datagram, 1);
    assert_true(udp_wait(seeker, 60 * MICROS_PER_SECOND) && udp_receive(seeker, &datagram));
    assert_true(ip_equal(datagram.remote.host, networks[0].own));
    udp_close(seeker);
    udp_close(host);
}

TEST(a_connection_carries_bytes_without_blocking_and_ends) {
    Address address = {.host = IP_V4_LOOPBACK}, remote;
    int listener = tcp_listen(&address, &error), caller = tcp_connect(address), callee;
    assert_true(listener >= 0 && caller >= 0);
    while ((callee = tcp_accept(listener, &remote)) < 0) { tcp_wait(listener, MICROS_PER_SECOND); }
    char text[8] = "";
    assert_int_equal(tcp_receive(callee, text, sizeof text), 0);
    while (tcp_send(caller, "hello", 5) == 0) {}
    tcp_wait(callee, 60 * MICROS_PER_SECOND);
    assert_int_equal(tcp_receive(callee, text, sizeof text), 5);
    tcp_close(caller);
    tcp_wait(callee, 60 * MICROS_PER_SECOND);
    assert_int_equal(tcp_receive(callee, text, sizeof text), TCP_ENDED);
    tcp_close(callee);
    tcp_close(listener);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_any_name_is_replaced_and_keeps_every_byte),
        cmocka_unit_test(opening_exclusively_spares_a_file_that_exists),
        cmocka_unit_test(a_folder_or_a_device_is_no_file),
        cmocka_unit_test(paths_take_either_slash_and_give_forward_ones),
        cmocka_unit_test(a_lock_has_one_holder),
        cmocka_unit_test(a_saved_file_is_noticed),
        cmocka_unit_test(a_sleep_lasts_and_a_stamp_reads_back),
        cmocka_unit_test(a_listener_hears_both_families_and_keeps_its_port),
        cmocka_unit_test(a_broadcast_is_heard_and_answered),
        cmocka_unit_test(a_connection_carries_bytes_without_blocking_and_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
