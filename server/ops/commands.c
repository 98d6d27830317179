#include "ops/commands.h"

#include "core/text.h"
#include "protocol/probe.h"

#include <stdio.h>

#define PROBE_TIMEOUT (2 * MICROS_PER_SECOND)

static void print_line(FILE *stream, const char *text, const char *ending) {
    Path printable;
    text_copy(printable.text, sizeof printable.text, text);
    fprintf(stream, "%s%s\n", printable.text, ending);
}

bool command_check(ContentFolders folders, char *const *paths, int path_count) {
    bool all_valid = true;
    for (int i = 0; i < path_count; i++) {
        Error error;
        if (content_check_file(folders, paths[i], &error)) {
            print_line(stdout, paths[i], ": ok");
        } else {
            print_line(stderr, error.text, "");
            all_valid = false;
        }
    }
    return all_valid;
}

bool command_probe(const Invite *server) {
    Address address;
    ServerStatus status;
    Error error;
    if (!address_resolve(server->host, invite_udp_port(server), &address, &error) ||
        !probe_server(address, PROBE_TIMEOUT, &status, &error)) {
        print_line(stderr, error.text, "");
        return false;
    }
    return puts(server_status_json(&status).text) != EOF;
}
