/* riposte-server's command line. */
#include "core/options.h"
#include "core/text.h"
#include "ops/admin.h"
#include "ops/admin_socket.h"
#include "ops/backup.h"
#include "ops/check.h"
#include "ops/log_writer.h"
#include "ops/motd.h"
#include "ops/probe_command.h"
#include "ops/serve.h"
#include "ops/variables.h"
#include "platform/log.h"
#include "platform/system.h"
#include "protocol/password_file.h"
#include "protocol/probe.h"
#include "server/server.h"

#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "Usage: riposte-server [COMMAND] [OPTIONS]\n\n"
                            "  riposte-server [OPTIONS]          host rooms and the web game, on UDP and TCP\n"
                            "  riposte-server check PATH...      validate a content folder, a pack or single files\n"
                            "  riposte-server probe HOST[:PORT]  print a server's status as one JSON line\n"
                            "  riposte-server admin COMMAND      steer the server that uses the same data folder:\n"
                            "           rooms, players, seen [PLAYER|ADDRESS], kick PLAYER,\n"
                            "           ban|unban|mute|unmute PLAYER|ADDRESS|RANGE, bans, mutes,\n"
                            "           records, remove-record ID, remove-records PLAYER,\n"
                            "           say TEXT, reload, drain [SECONDS], backup [FOLDER]\n"
                            "\n"
                            "Each option is also an environment variable (--max-rooms is RIPOSTE_MAX_ROOMS);\n"
                            "the flag wins. RIPOSTE_PASSWORD can hold the password in place of a file.\n";

static const char EXAMPLES[] = "  riposte-server --name 'Friday night' --password-file password.txt\n"
                               "  riposte-server --bind 127.0.0.1 --port 0 --log-format json\n"
                               "  riposte-server --public-url https://play.example.org --trusted-proxy 127.0.0.1\n"
                               "  riposte-server check my-mod\n"
                               "  riposte-server probe 127.0.0.1\n"
                               "  riposte-server admin ban Mallory --for 7d --reason 'Spam in the chat'\n"
                               "  riposte-server admin say 'Restarting in five minutes'\n";

static const char *const LOG_FORMATS[] = {[LOG_TEXT] = "text", [LOG_JSON] = "json"};
static const char *const RECORD_MODES[RECORD_MODE_COUNT] = {"best", "all", "off"};

enum { DEFAULT_HTTP_PORT = 7461, DEFAULT_PER_ADDRESS = 32 };

typedef struct {
    const char *bind, *data_dir, *records_dir, *name, *password_file, *motd_file, *key_file, *http;
    WebArguments web;
    ContentFolders folders;
    int64_t port, max_rooms, max_per_address, drain_seconds;
    int log_format, record;
    bool logs_chat;
    AdminTerms terms;
} Arguments;

static int most_rooms_on_one_port(void) {
    int rooms = 1;
    while (rooms < LINK_PEERS_MAX && server_peers_for(rooms + 1) < LINK_PEERS_MAX) { rooms++; }
    return rooms;
}

static Path data_dir_of(const Program *program, const Arguments *arguments) {
    Path data_dir = arguments->data_dir ? path_format("%s", arguments->data_dir) : path_of_user_folder(USER_DATA);
    if (data_dir.text[0] == '\0') { options_reject(program, "--data-dir takes a folder, not ''"); }
    return data_dir;
}

static Address bind_address(const Program *program, const Arguments *arguments) {
    Address address;
    Error error;
    if (!address_resolve(arguments->bind, (uint16_t)arguments->port, &address, &error)) {
        options_reject(program, "--bind: %s", error.text);
    }
    return address;
}

static void read_http_option(const Program *program, const char *text, ServeSettings *settings) {
    settings->http = (Address){.host = IP_V4_LOOPBACK, .port = DEFAULT_HTTP_PORT};
    settings->http_wish = text ? HTTP_OFF : HTTP_IF_FREE;
    if (!text || text_equals_ignoring_case(text_tidy(text).text, "off")) { return; }
    Error error;
    if (!address_resolve_with_port(text, &settings->http, &error)) {
        options_reject(program, "--http takes ADDRESS:PORT or off: %s", error.text);
    }
    settings->http_wish = HTTP_REQUIRED;
}

static uint16_t read_agones_port(const Program *program) {
    const char *text = system_variable("AGONES_SDK_HTTP_PORT");
    if (!text || !text[0]) { return 0; }
    int64_t port;
    if (!text_to_integer(text, &port) || port < 1 || port > UINT16_MAX) {
        options_reject(program, "AGONES_SDK_HTTP_PORT takes a port, not '%s'", text);
    }
    return (uint16_t)port;
}

/* A flag wins over a variable, but neither variable wins over the other. */
static bool read_password(const char *file, char password[PASSWORD_SIZE], Error *error) {
    const char *text = system_variable(PASSWORD_VARIABLE), *file_variable = system_variable(PASSWORD_VARIABLE "_FILE");
    if (file && text && text[0] && file_variable && strcmp(file, file_variable) == 0) {
        return error_set(error, "both " PASSWORD_VARIABLE " and " PASSWORD_VARIABLE "_FILE are set; keep one");
    }
    return password_given(file, password, error);
}

static bool serve_and_log(const Program *program, ServeSettings *settings) {
    Error error;
    system_run_as_service();
    LogWriter *writer = log_writer_start(&error);
    variables_check(program);
    bool served = writer && read_password(settings->files.password_file, settings->texts.password, &error) &&
                  serve(settings, &error);
    if (!served) { log_line(LOG_ERROR, "%s", error.text); }
    if (writer) { log_writer_stop(writer); }
    return served;
}

static bool run_server(const Program *program, const Arguments *arguments) {
    Path data_dir = data_dir_of(program, arguments);
    Path usual_key_file = path_format("%s/" KEY_FILE, data_dir.text);
    ServeSettings settings = {.files = {arguments->folders, arguments->password_file, arguments->motd_file},
                              .name = arguments->name,
                              .data_dir = data_dir.text,
                              .records_dir = arguments->records_dir ? arguments->records_dir : data_dir.text,
                              .key_file = arguments->key_file ? arguments->key_file : usual_key_file.text,
                              .rooms_max = (int)arguments->max_rooms,
                              .per_address = {.connections = (int)arguments->max_per_address},
                              .record = (RecordMode)arguments->record,
                              .logs_chat = arguments->logs_chat,
                              .drain_seconds = (int)arguments->drain_seconds,
                              .agones_port = read_agones_port(program)};
    if (settings.records_dir[0] == '\0') { options_reject(program, "--records-dir takes a folder, not ''"); }
    if (!arguments->max_per_address) {
        settings.per_address = (AddressCap){DEFAULT_PER_ADDRESS, .spares_private = true};
    }
    read_http_option(program, arguments->http, &settings);
    if (strlen(arguments->name) >= SERVER_NAME_SIZE) {
        options_reject(program, "--name takes at most %d bytes", SERVER_NAME_SIZE - 1);
    }
    if (arguments->terms.motd && arguments->motd_file) {
        options_reject(program, "give --motd or --motd-file, not both");
    }
    const char *motd = arguments->terms.motd ? arguments->terms.motd : "";
    if (strlen(motd) >= CHAT_TEXT_SIZE || !motd_read_text(motd, settings.texts.motd, &(Error){0})) {
        options_reject(program, "--motd takes at most %d bytes of UTF-8", CHAT_TEXT_SIZE - 1);
    }
    settings.web = web_settings_read(program, &arguments->web);
    settings.bind = bind_address(program, arguments);
    return serve_and_log(program, &settings);
}

/* A bare probe follows --bind and --port: the image's health check has no shell to spell those out. */
static Invite own_address(const Program *program, const Arguments *arguments) {
    Invite server = {.host = "127.0.0.1", .port = (uint16_t)arguments->port};
    if (server.port == 0) { options_reject(program, "with --port 0, probe needs a HOST:PORT"); }
    if (!ip_is_any(bind_address(program, arguments).host)) {
        text_copy(server.host, sizeof server.host, arguments->bind);
    }
    return server;
}

static bool run_probe(const Program *program, const Arguments *arguments, Operands operands) {
    if (operands.count > 2) { options_reject(program, "probe takes one HOST[:PORT]"); }
    Invite server = operands.count == 1 ? own_address(program, arguments) : (Invite){0};
    Error error;
    if (operands.count == 2 && !invite_parse(operands.words[1], &server, &error)) {
        options_reject(program, "%s", error.text);
    }
    if (server.fingerprint.text[0]) {
        options_reject(program, "probe cannot check a fingerprint; leave it out, or join with riposte-bot");
    }
    return command_probe(&server);
}

static int status_of(bool succeeded) { return succeeded ? EXIT_SUCCESS : EXIT_JOB_FAILED; }

static int run(const Program *program, const Arguments *arguments, Operands operands) {
    if (operands.count > 0) { variables_check(program); } /* A server first starts its log. */
    if (operands.count > 0 && strcmp(operands.words[0], "admin") == 0) {
        if (operands.count == 1) { options_reject(program, "admin takes a COMMAND"); }
        return admin_socket_ask(data_dir_of(program, arguments).text, operands.words + 1, operands.count - 1,
                                arguments->terms);
    }
    if (operands.count > 0 && strcmp(operands.words[0], "probe") == 0) {
        return status_of(run_probe(program, arguments, operands));
    }
    for (size_t index = 0; index < OVERLAYS_MAX; index++) {
        const char *folder = arguments->folders.overlays[index];
        if (folder && path_status(folder).kind != PATH_FOLDER && path_status(folder).kind != PATH_FILE) {
            options_reject(program, "--content takes a folder or a pack, and '%s' is neither", folder);
        }
    }
    if (operands.count == 0) { return status_of(run_server(program, arguments)); }
    if (strcmp(operands.words[0], "check") != 0) { options_reject(program, "unknown command '%s'", operands.words[0]); }
    if (operands.count == 1) { options_reject(program, "check takes at least one folder, pack or file"); }
    return status_of(command_check(arguments->folders, operands.words + 1, operands.count - 1));
}

int main(int argc, char **argv) {
    Path built_in = path_of_built_in_content();
    Arguments arguments = {
        .folders.built_in = built_in.text, .bind = "::", .name = "Riposte", .port = DEFAULT_PORT, .max_rooms = 256};
    const Option options[] = {
        {"bind", "ADDRESS", "the address to listen on (::, meaning all of IPv4 and IPv6)", .text = &arguments.bind},
        {"port", "N", "the UDP port (7460); 0 picks a free one", .integer = &arguments.port, .max = UINT16_MAX},
        {"web", "ADDRESS:PORT|off", "where the web game is served, over TCP (as --bind and --port)",
         .text = &arguments.web.address},
        {"public-url", "URL", "what links begin with, as https://play.example.org (the address that each player used)",
         .text = &arguments.web.public_url},
        {"trusted-proxy", "ADDRESS", "an address or range whose X-Forwarded-For is believed; may be repeated (none)",
         .texts = arguments.web.proxies, .max = TRUSTED_PROXIES_MAX},
        {"name", "TEXT", "what a probe shows (Riposte)", .text = &arguments.name},
        {"motd", "TEXT", "a message that each player sees in the lobby", .text = &arguments.terms.motd},
        {"motd-file", "FILE", "holds that message, and is read again at each reload", .text = &arguments.motd_file},
        {"password-file", "FILE", "admit only players who know the line in this file",
         .text = &arguments.password_file},
        {"max-rooms", "N", "the most rooms at once (256)", .integer = &arguments.max_rooms, .min = 1,
         .max = most_rooms_on_one_port()},
        {"max-per-address", "N",
         "the most connections from one address, and half as many rooms (32; none for private addresses)",
         .integer = &arguments.max_per_address, .min = 1, .max = LINK_PEERS_MAX},
        {"http", "ADDRESS:PORT|off", "where /metrics and /healthz are served (127.0.0.1:7461)",
         .text = &arguments.http},
        {"record", NULL, "which runs' replays are kept (best)", .choice = &arguments.record, .choices = RECORD_MODES,
         .choice_count = COUNT_OF(RECORD_MODES)},
        {"drain-seconds", "N", "how long fights may go on after SIGTERM (0)", .integer = &arguments.drain_seconds,
         .max = DRAIN_SECONDS_MAX},
        {"content", "DIR|PACK",
         "lay a folder of assets/ and levels/, or a pack, over the built-in ones; may be repeated",
         .texts = arguments.folders.overlays, .max = OVERLAYS_MAX},
        {"data-dir", "DIR", "where the server keeps its files (~/.local/share/riposte)", .text = &arguments.data_dir},
        {"records-dir", "DIR", "where best times, bans and replays are kept; servers may share it (the data folder)",
         .text = &arguments.records_dir},
        {"key-file", "FILE", "the lasting key, made if missing (server-key.json in the data folder)",
         .text = &arguments.key_file},
        {"log-format", NULL, "how the log on stderr is written (text)", .choice = &arguments.log_format,
         .choices = LOG_FORMATS, .choice_count = COUNT_OF(LOG_FORMATS)},
        {"log-chat", NULL, "log what players say; the lobby tells them so", .flag = &arguments.logs_chat},
        {"for", "TIME", "for admin ban and mute: how long, as 30m, 12h or 7d (ever)",
         .text = &arguments.terms.duration},
        {"reason", "TEXT", "for admin ban and mute: why; the player is told", .text = &arguments.terms.reason},
    };
    Names variables = variables_of_host(system_environment());
    const Program program = {.name = "riposte-server",
                             .usage = USAGE,
                             .examples = EXAMPLES,
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .environment = (const char *const *)variables.items};
    Operands operands = options_parse(&program, argc, argv);
    log_configure(LOG_INFO, (LogFormat)arguments.log_format);
    int status = run(&program, &arguments, operands);
    names_free(&variables);
    return status;
}
