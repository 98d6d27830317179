#include "scenes/command_line.h"

#include "core/options.h"
#include "core/text.h"
#include "platform/clock.h"
#include "protocol/password_file.h"

enum { WINDOW_SIDE_MIN = 240, WINDOW_SIDE_MAX = 8192 };

static struct {
    const char *level, *name, *fighters, *contents[OVERLAYS_MAX], *password_file, *size, *screenshot, *replay, *output,
        *handicaps;
    int64_t allies, seed, at_tick, port, players;
    int difficulty, audience;
    bool autoplay, headless, spectate, opens_private, loopback, daily;
} given = {.size = "1280x720", .seed = -1, .at_tick = -1, .difficulty = -1, .audience = -1};

static const char *const AUDIENCE_NAMES[AUDIENCE_COUNT] = {"nearby", "anywhere"};

static const Option OPTIONS[] = {
    {"level", "ID|FILE.tmx", "play it at once; with a server, the level that your room must play",
     .text = &given.level},
    {"replay", "FILE", "watch a replay", .text = &given.replay},
    {"allies", "N", "bots that fight beside you on the embedded server", .integer = &given.allies,
     .max = PLAYERS_MAX - 1},
    {"fighter", "ID[,ID...]", "choose yours, and then those of your bots (the last chosen)", .text = &given.fighters},
    {"difficulty", NULL, "to play on; with a server, quick match takes no other (normal)", .choice = &given.difficulty,
     .choices = DIFFICULTY_NAMES, .choice_count = DIFFICULTY_COUNT},
    {"name", "TEXT", "what teammates see (the name in your settings)", .text = &given.name},
    {"password-file", "FILE", "its first line is the server's password (or set " PASSWORD_VARIABLE ")",
     .text = &given.password_file},
    {"handicaps", "ID,ID...", "with --level gauntlet: those of the run", .text = &given.handicaps},
    {"daily", NULL, "with --level gauntlet: play today's seed", .flag = &given.daily},
    {"seed", "N", "of the embedded server, a Gauntlet and the bots (the time; 1 for a screenshot)",
     .integer = &given.seed, .max = UINT32_MAX},
    {"content", "DIR|PACK",
     "a mod, as a folder of assets/ and levels/ or a pack, laid over the built-in ones; may be repeated",
     .texts = given.contents, .max = OVERLAYS_MAX},
    {"output", "FILE", "for pack: the file to write (the folder's name, with " PACK_ENDING ")", .text = &given.output},
    {"size", "WxH", "of the window (1280x720)", .text = &given.size},
    {"spectate", NULL, "watch the room, and take no seat", .flag = &given.spectate},
    {"private", NULL, "open a room on the server that only its invite gets into", .flag = &given.opens_private},
    {"host", NULL, "host a room, for this network or for friends anywhere, and print its link",
     .choice = &given.audience, .choices = AUDIENCE_NAMES, .choice_count = AUDIENCE_COUNT},
    {"players", "N", "with --host, start the fight once so many are in", .integer = &given.players, .min = 1,
     .max = PLAYERS_MAX},
    {"port", "N", "the port to host on and to search (7460 to 7467)", .integer = &given.port, .min = 1,
     .max = UINT16_MAX},
    {"loopback", NULL, "host and search on this machine only", .flag = &given.loopback},
    {"autoplay", NULL, "a bot holds the controls", .flag = &given.autoplay},
    {"headless", NULL, "need no display; end with the run, and print its result", .flag = &given.headless},
    {"screenshot", "FILE.png", "save a picture and exit", .text = &given.screenshot},
    {"at-tick", "N", "the screenshot's tick of the run, at 60 a second", .integer = &given.at_tick,
     .max = 3600 * TICKS_PER_SECOND},
};

static const Program PROGRAM = {
    .name = "riposte",
    .usage = "Usage: riposte [OPTIONS] [INVITE]\n\n"
             "  riposte                          the title screen\n"
             "  riposte HOST[:PORT][/CODE]       join that room; with no code, an open room\n"
             "  riposte HOST[:PORT] --private    open a private room there\n"
             "  riposte riposte://HOST/CODE      the same, as a link\n"
             "  riposte --host anywhere          host a room for friends anywhere\n"
             "  riposte --level ID [--allies N]  play at once on the embedded server\n"
             "  riposte --replay FILE            watch a replay\n"
             "  riposte pack DIR                 make a mod one file, to share or to serve\n",
    .examples = "  riposte --level forgemaster --allies 3\n"
                "  riposte 192.168.1.20 --name Vane\n"
                "  riposte --level forgemaster --autoplay --headless --screenshot fight.png --at-tick 600\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
};

static WindowConfig window_config(void) {
    char *end = NULL;
    long width = strtol(given.size, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || MIN(width, height) < WINDOW_SIDE_MIN || MAX(width, height) > WINDOW_SIDE_MAX) {
        options_reject(&PROGRAM, "--size takes WIDTHxHEIGHT, each from %d to %d, not '%s'", WINDOW_SIDE_MIN,
                       WINDOW_SIDE_MAX, given.size);
    }
    WindowConfig config = {
        .width = (int)width, .height = (int)height, .headless = given.headless, .exact_size = given.screenshot};
    memcpy(config.folders.overlays, given.contents, sizeof given.contents);
    return config;
}

static void check_combinations(bool joins, bool hosts) {
    bool online = joins || hosts;
    if (joins && hosts) { options_reject(&PROGRAM, "--host takes no invite"); }
    if (given.players && !hosts) { options_reject(&PROGRAM, "--players needs --host"); }
    if (online && given.level && (strpbrk(given.level, "/.") || strlen(given.level) >= sizeof(Name))) {
        options_reject(&PROGRAM, "with a server, --level takes the id of one of its levels, not '%s'", given.level);
    }
    if (given.allies && (online || !given.level)) { options_reject(&PROGRAM, "--allies needs --level, and no server"); }
    if ((given.handicaps || given.daily) && (!given.level || strcmp(given.level, GAUNTLET_LEVEL) != 0)) {
        options_reject(&PROGRAM, "--handicaps and --daily need --level " GAUNTLET_LEVEL);
    }
    if (given.replay && (online || given.level || given.autoplay)) {
        options_reject(&PROGRAM, "--replay takes no server, --level or --autoplay");
    }
    if (given.spectate && (!joins || given.autoplay)) {
        options_reject(&PROGRAM, "--spectate needs a server, and no --autoplay");
    }
    if (!given.screenshot != (given.at_tick < 0)) {
        options_reject(&PROGRAM, "--screenshot and --at-tick go together");
    }
    if (given.name && (text_is_blank(given.name) || strlen(given.name) >= PLAYER_NAME_SIZE)) {
        options_reject(&PROGRAM, "--name takes 1 to %d bytes of text, and not only blanks", PLAYER_NAME_SIZE - 1);
    }
}

static LaunchOptions launch_options(void) {
    if (given.seed < 0) { given.seed = given.screenshot ? 1 : clock_wall_seconds(); }
    return (LaunchOptions){
        .seed = (uint64_t)given.seed,
        .has_difficulty = given.difficulty >= 0,
        .difficulty = given.difficulty >= 0 ? (Difficulty)given.difficulty : DIFFICULTY_NORMAL,
        .autoplay = given.autoplay,
        .unattended = given.autoplay || given.headless || given.screenshot,
        .scope = {!given.loopback, given.port ? (uint16_t)given.port : DEFAULT_PORT, given.port ? 1 : LAN_PORT_COUNT}};
}

/* The folder goes last among the overlays. The others are mods that it is used with. */
static CommandLine pack_command_line(Operands operands) {
    if (operands.count != 2) {
        options_reject(&PROGRAM, "pack takes one DIR: the folder that holds levels/ and assets/");
    }
    if (given.contents[OVERLAYS_MAX - 1]) {
        options_reject(&PROGRAM, "pack takes --content at most %d times", OVERLAYS_MAX - 1);
    }
    CommandLine line = {.window = window_config(), .packs = true, .output = given.output};
    const char **place = line.window.folders.overlays;
    while (*place) { place++; }
    *place = operands.words[1];
    return line;
}

CommandLine command_line_read(int argc, char **argv) {
    Operands operands = options_parse(&PROGRAM, argc, argv);
    if (operands.count > 0 && strcmp(operands.words[0], "pack") == 0) { return pack_command_line(operands); }
    if (given.output) { options_reject(&PROGRAM, "--output is for pack"); }
    bool joins = operands.count > 0, hosts = given.audience >= 0, online = joins || hosts;
    SessionKind own_kind = hosts ? SESSION_HOST : SESSION_SOLO;
    if (joins && given.replay) {
        options_reject(&PROGRAM, "--replay takes one file; '%s' is extra", operands.words[0]);
    }
    if (operands.count > 1) { options_reject(&PROGRAM, "one invite is enough; '%s' is extra", operands.words[1]); }
    bool has_seed = given.seed >= 0;
    LaunchOptions options = launch_options();
    CommandLine line = {.window = window_config(),
                        .loop = {.headless = given.headless, .screenshot = given.screenshot, .at_tick = given.at_tick},
                        .options = options,
                        .plays = online || given.level,
                        .setup = {.kind = joins ? SESSION_JOIN : own_kind,
                                  .audience = hosts ? (Audience)given.audience : AUDIENCE_NEARBY,
                                  .party = (int)given.players,
                                  .difficulty = options.difficulty,
                                  .needs_difficulty = options.has_difficulty,
                                  .opens_private = given.opens_private,
                                  .allies = (int)given.allies,
                                  .spectates = given.spectate,
                                  .gauntlet = {.is_daily = given.daily, .has_seed = has_seed, .seed = options.seed}},
                        .handicaps = given.handicaps,
                        .level = given.level,
                        .replay = given.replay,
                        .name = given.name,
                        .password_file = given.password_file};
    Error error;
    if (!fighter_list_parse(given.fighters, &line.fighters, &error)) {
        options_reject(&PROGRAM, "--fighter: %s", error.text);
    }
    if (joins && !invite_parse(operands.words[0], &line.setup.invite, &error)) {
        if (line.options.unattended || !invite_is_link(operands.words[0])) {
            options_reject(&PROGRAM, "%s", error.text);
        }
        line.bad_link = operands.words[0];
    }
    check_combinations(joins, hosts);
    if (given.opens_private && (!joins || line.setup.invite.code.text[0] || given.spectate)) {
        options_reject(&PROGRAM, "--private needs a server's address with no room code, and no --spectate");
    }
    if (online && given.level) { text_copy(line.setup.level.text, sizeof line.setup.level.text, given.level); }
    return line;
}
