#include "support/venue.h"

#include "core/text.h"
#include "platform/clock.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_SIZE_MAX = 1 << 20 };

static void send_guests_home(Venue *venue) {
    for (int index = 0; index < venue->guest_count; index++) {
        client_destroy(venue->guests[index]);
        bot_destroy(venue->bots[index]);
    }
    venue->guest_count = 0;
}

void venue_reopen(Venue *venue, const char *const *options, const char *const *environment) {
    send_guests_home(venue);
    process_free(&venue->server);
    const char *words[WORDS_MAX] = {SERVER_ON_LOOPBACK,  "--http",     "127.0.0.1:0",   "--content",
                                    venue->content.text, "--data-dir", venue->data.text};
    words_append(words, options);
    venue->server = process_start(words, environment);
    venue->port = process_await_server(&venue->server);
    venue->http_port = process_await_listener(&venue->server, "tcp");
}

Venue *venue_open(const char *const *options, const char *const *environment) {
    Venue *venue = allocate(1, sizeof *venue);
    venue->content = drill_folder((Drill){.health = 1});
    venue->data = path_format("%s/%0120d", scratch_folder().text, 0); /* Longer than a socket's path may be. */
    venue_reopen(venue, options, environment);
    return venue;
}

void venue_close(Venue *venue) {
    send_guests_home(venue);
    if (venue->server.pid) { process_end_well(&venue->server); }
    process_free(&venue->server);
    process_free(&venue->tool);
    free(venue->page.data);
    free(venue);
}

void venue_pass(Venue *venue) {
    clock_sleep_until(clock_now() + 10 * MICROS_PER_MILLI);
    for (int index = 0; index < venue->guest_count; index++) {
        client_update(venue->guests[index], clock_now(), bot_controls(venue->bots[index]));
    }
    if (venue->on_pass) { venue->on_pass(); }
}

Client *venue_enter(Venue *venue, ClientConfig config, Skill skill) {
    config.server = (Address){IP_V4_LOOPBACK, venue->port};
    config.catalog = &venue->no_levels;
    Error error;
    assert_true(venue->guest_count < GUESTS_MAX);
    Client *client = client_create(&config, link_create_udp(&error), clock_now());
    venue->bots[venue->guest_count] = bot_create((BotConfig){.skill = skill});
    venue->guests[venue->guest_count++] = client;
    VENUE_UNTIL(venue, client_status(client)->state == CLIENT_PLAYING || is_closed(client))
    return client;
}

Client *venue_join(Venue *venue, const char *name, Skill skill, const char *code) {
    JoinRequest join = {code[0] ? JOIN_BY_CODE : JOIN_NEW_ROOM, .level = {"drill"}, .difficulty = DIFFICULTY_NORMAL,
                        .party = 1};
    text_copy(join.name, sizeof join.name, name);
    text_copy(join.code.text, sizeof join.code.text, code);
    return venue_enter(venue, (ClientConfig){.join = join}, skill);
}

const char *venue_admin(Venue *venue, int status, const char *const *words) {
    const char *all[WORDS_MAX] = {"riposte-server", "--data-dir", venue->data.text, "admin"};
    words_append(all, words);
    process_free(&venue->tool);
    venue->tool = process_start(all, NULL);
    VENUE_UNTIL(venue, process_has_ended(&venue->tool))
    assert_int_equal(process_wait(&venue->tool, 1), status);
    return status == 0 ? process_stdout(&venue->tool) : process_stderr(&venue->tool);
}

Bytes http_fetch(uint16_t port, const char *method, const char *path) {
    Bytes page = {allocate(PAGE_SIZE_MAX + 1, 1), 0};
    struct sockaddr_in server = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(connection, (struct sockaddr *)&server, sizeof server) == 0) {
        dprintf(connection, "%s %s HTTP/1.0\r\n\r\n", method, path);
        for (ssize_t count; (count = read(connection, page.data + page.size, PAGE_SIZE_MAX - page.size)) > 0;) {
            page.size += (size_t)count;
        }
    }
    close(connection);
    return page;
}

const char *venue_fetch(Venue *venue, uint16_t port, const char *path) {
    free(venue->page.data);
    venue->page = http_fetch(port, "GET", path);
    return (const char *)venue->page.data;
}

bool has_heard(const Client *client, const char *part) {
    const RoomTalk *talk = client_talk(client);
    for (size_t line = 0; line < MIN(talk->line_count, CHAT_LINES_KEPT); line++) {
        if (strstr(talk->lines[line].text, part)) { return true; }
    }
    return false;
}
