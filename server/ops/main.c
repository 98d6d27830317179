/* riposte-server's command line. */
#include "core/log.h"
#include "core/options.h"
#include "net/probe.h"
#include "ops/commands.h"
#include "ops/serve.h"
#include "server/server.h"

#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "Usage: riposte-server [OPTIONS]          host rooms on one UDP port\n"
                            "       riposte-server check FILE...      validate level, enemy and player files\n"
                            "       riposte-server probe HOST[:PORT]  print a server's status as one JSON line\n"
                            "\n"
                            "Each option is also an environment variable (--max-rooms is RIPOSTE_MAX_ROOMS);\n"
                            "the flag wins.\n";

static const char EXAMPLES[] = "  riposte-server --name 'Friday night' --password-file password.txt\n"
                               "  riposte-server --bind 127.0.0.1 --port 0 --log-format json\n"
                               "  riposte-server check --content my-mod my-mod/levels/crypt.tmx\n"
                               "  riposte-server probe 127.0.0.1\n";

static const char *const LOG_FORMATS[] = {[LOG_TEXT] = "text", [LOG_JSON] = "json"};

typedef struct {
    const char *bind, *data_dir, *content, *name, *password_file, *key_file;
    int64_t port, max_rooms;
    int log_format;
} Arguments;

static int most_rooms_on_one_port(void) {
    int rooms = 1;
    while (rooms < LINK_PEERS_MAX && server_peers_for(rooms + 1) < LINK_PEERS_MAX) { rooms++; }
    return rooms;
}

static bool run_server(const Program *program, const Arguments *arguments, ContentFolders folders) {
    Path data_dir = arguments->data_dir ? path_format("%s", arguments->data_dir) : path_of_user_folder(USER_DATA);
    Path usual_key_file = path_format("%s/server-key.json", data_dir.text);
    ServeSettings settings = {.folders = folders,
                              .name = arguments->name,
                              .data_dir = data_dir.text,
                              .key_file = arguments->key_file ? arguments->key_file : usual_key_file.text,
                              .password_file = arguments->password_file,
                              .rooms_max = (int)arguments->max_rooms};
    Error error;
    if (data_dir.text[0] == '\0') { options_reject(program, "--data-dir takes a folder, not ''"); }
    if (strlen(arguments->name) >= SERVER_NAME_SIZE) {
        options_reject(program, "--name takes at most %d bytes", SERVER_NAME_SIZE - 1);
    }
    if (!address_resolve(arguments->bind, (uint16_t)arguments->port, &settings.bind, &error)) {
        options_reject(program, "--bind: %s", error.text);
    }
    log_configure(LOG_INFO, (LogFormat)arguments->log_format);
    if (serve(&settings, &error)) { return true; }
    log_line(LOG_ERROR, "%s", error.text);
    return false;
}

static bool run_probe(const Program *program, Operands operands) {
    Invite server;
    Error error;
    if (operands.count != 2) { options_reject(program, "probe takes one HOST[:PORT]"); }
    if (!invite_parse(operands.words[1], &server, &error)) { options_reject(program, "%s", error.text); }
    return command_probe(&server);
}

static bool run(const Program *program, const Arguments *arguments, Operands operands) {
    if (operands.count > 0 && strcmp(operands.words[0], "probe") == 0) { return run_probe(program, operands); }
    Path built_in = path_of_built_in_content();
    ContentFolders folders = {.built_in = built_in.text, .overlay = arguments->content};
    if (folders.overlay && !(folders.overlay[0] && path_exists(path_format("%s/.", folders.overlay).text))) {
        options_reject(program, "--content takes a folder, and '%s' is not one", folders.overlay);
    }
    if (operands.count == 0) { return run_server(program, arguments, folders); }
    if (strcmp(operands.words[0], "check") != 0) { options_reject(program, "unknown command '%s'", operands.words[0]); }
    if (operands.count == 1) { options_reject(program, "check takes at least one FILE"); }
    return command_check(folders, operands.words + 1, operands.count - 1);
}

int main(int argc, char **argv) {
    Arguments arguments = {.bind = "0.0.0.0", .name = "Riposte", .port = DEFAULT_PORT, .max_rooms = 256};
    const Option options[] = {
        {"bind", "ADDRESS", "the IPv4 address to listen on (0.0.0.0, meaning all)", .text = &arguments.bind},
        {"port", "N", "the UDP port (7460); 0 picks a free one", .integer = &arguments.port, .max = UINT16_MAX},
        {"name", "TEXT", "what a probe shows (Riposte)", .text = &arguments.name},
        {"password-file", "FILE", "admit only players who know the line in this file",
         .text = &arguments.password_file},
        {"max-rooms", "N", "the most rooms at once (256)", .integer = &arguments.max_rooms, .min = 1,
         .max = most_rooms_on_one_port()},
        {"content", "DIR", "lay a folder of assets/ and levels/ over the built-in ones", .text = &arguments.content},
        {"data-dir", "DIR", "where the server keeps its files (~/.local/share/riposte)", .text = &arguments.data_dir},
        {"key-file", "FILE", "the lasting key, made if missing (server-key.json in the data folder)",
         .text = &arguments.key_file},
        {"log-format", NULL, "how the log on stderr is written (text)", .choice = &arguments.log_format,
         .choices = LOG_FORMATS, .choice_count = COUNT_OF(LOG_FORMATS)},
    };
    const Program program = {.name = "riposte-server",
                             .usage = USAGE,
                             .examples = EXAMPLES,
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .reads_environment = true};
    Operands operands = options_parse(&program, argc, argv);
    return run(&program, &arguments, operands) ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}
