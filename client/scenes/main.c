/* riposte: the game window. */
#include "core/options.h"
#include "core/text.h"
#include "platform/clock.h"
#include "protocol/password_file.h"
#include "scenes/loop.h"
#include "scenes/profile/profile.h"

#include <stdio.h>
#include <time.h>

enum { WINDOW_SIDE_MIN = 240, WINDOW_SIDE_MAX = 8192 };

static struct {
    const char *level, *name, *content, *password_file, *size, *screenshot, *replay;
    int64_t allies, seed, at_tick, port;
    int difficulty;
    bool autoplay, headless, spectate, loopback;
} given = {.size = "1280x720", .seed = -1, .at_tick = -1, .difficulty = DIFFICULTY_NORMAL};

static const Option OPTIONS[] = {
    {"level", "ID|FILE.tmx", "play it at once; with a server, the level of a room that you open", .text = &given.level},
    {"replay", "FILE", "watch a replay", .text = &given.replay},
    {"allies", "N", "bots that fight beside you on the embedded server", .integer = &given.allies,
     .max = PLAYERS_MAX - 1},
    {"difficulty", NULL, "of a room that you open (normal)", .choice = &given.difficulty, .choices = DIFFICULTY_NAMES,
     .choice_count = DIFFICULTY_COUNT},
    {"name", "TEXT", "what teammates see (the name in your settings)", .text = &given.name},
    {"password-file", "FILE", "its first line is the server's password", .text = &given.password_file},
    {"seed", "N", "of the embedded server and the bots (the time; 1 for a screenshot)", .integer = &given.seed,
     .max = UINT32_MAX},
    {"content", "DIR", "a folder of assets/ and levels/ laid over the built-in ones", .text = &given.content},
    {"size", "WxH", "of the window (1280x720)", .text = &given.size},
    {"spectate", NULL, "watch the room, and take no seat", .flag = &given.spectate},
    {"port", "N", "the UDP port to host on and to search (7460 to 7467)", .integer = &given.port, .min = 1,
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
             "  riposte riposte://HOST/CODE      the same, as a link\n"
             "  riposte --level ID [--allies N]  play at once on the embedded server\n"
             "  riposte --replay FILE            watch a replay\n",
    .examples = "  riposte --level forgemaster --allies 3\n"
                "  riposte 192.168.1.20 --name Vane\n"
                "  riposte --level forgemaster --autoplay --headless --screenshot fight.png --at-tick 600\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
};

static WindowConfig window_config(ContentFolders folders) {
    char *end = NULL;
    long width = strtol(given.size, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || MIN(width, height) < WINDOW_SIDE_MIN || MAX(width, height) > WINDOW_SIDE_MAX) {
        options_reject(&PROGRAM, "--size takes WIDTHxHEIGHT, each from %d to %d, not '%s'", WINDOW_SIDE_MIN,
                       WINDOW_SIDE_MAX, given.size);
    }
    return (WindowConfig){(int)width, (int)height, given.headless, folders};
}

/* Whoever clicked a link sees no terminal, so a bad one is shown in the window. */
static const char *bad_link;

static SessionSetup plan_of(Operands operands) {
    SessionSetup plan = {
        .online = operands.count > 0,
        .allies = (int)given.allies,
        .difficulty = (Difficulty)given.difficulty,
        .autoplay = given.autoplay,
        .spectates = given.spectate,
        .scope = {!given.loopback, given.port ? (uint16_t)given.port : DEFAULT_PORT, given.port ? 1 : LAN_PORT_COUNT},
        .unattended = given.autoplay || given.headless || given.screenshot};
    Error error;
    if (operands.count > 1) { options_reject(&PROGRAM, "one invite is enough; '%s' is extra", operands.words[1]); }
    if (plan.online && !invite_parse(operands.words[0], &plan.invite, &error)) {
        if (plan.unattended || !invite_is_link(operands.words[0])) { options_reject(&PROGRAM, "%s", error.text); }
        bad_link = operands.words[0];
    }
    if (plan.online && given.level && (strpbrk(given.level, "/.") || strlen(given.level) >= sizeof(Name))) {
        options_reject(&PROGRAM, "with a server, --level takes the id of one of its levels, not '%s'", given.level);
    }
    if (given.allies && (plan.online || !given.level)) {
        options_reject(&PROGRAM, "--allies needs --level, and no server");
    }
    if (given.replay && (plan.online || given.level || given.autoplay)) {
        options_reject(&PROGRAM, "--replay takes no server, --level or --autoplay");
    }
    if (given.spectate && (!plan.online || given.autoplay)) {
        options_reject(&PROGRAM, "--spectate needs a server, and no --autoplay");
    }
    if (!given.screenshot != (given.at_tick < 0)) {
        options_reject(&PROGRAM, "--screenshot and --at-tick go together");
    }
    if (given.name && (!given.name[0] || strlen(given.name) >= sizeof plan.name)) {
        options_reject(&PROGRAM, "--name takes 1 to %zu bytes of text", sizeof plan.name - 1);
    }
    if (given.seed < 0) { given.seed = given.screenshot ? 1 : time(NULL); }
    plan.seed = (uint64_t)given.seed;
    text_copy(plan.name, sizeof plan.name, given.name ? given.name : settings_default().name);
    text_copy(plan.level.text, sizeof plan.level.text, given.level ? given.level : "");
    return plan;
}

static bool load_levels(Catalog *catalog, ContentFolders folders, SessionSetup *plan, Error *error) {
    if (!catalog_load(catalog, folders, error)) { return false; }
    if (given.level && !plan->online) {
        const Content *content = catalog_require(catalog, folders, given.level, error);
        if (!content) { return false; }
        plan->level = content->level.id;
    }
    return catalog->level_count > 0 || error_set(error, "%s/levels: there are no levels", folders.built_in);
}

/* An invite to the very room regains the seat without asking. */
static bool offers_lost_seat(const App *app) {
    const HeldSeat *seat = online_lost_seat(app);
    const SessionSetup *plan = &app->plan;
    if (!seat || plan->unattended || plan->spectates || given.level || given.replay) { return false; }
    return !plan->online || (!plan->invite.code.text[0] && invites_share_server(&plan->invite, &seat->invite));
}

static bool play(const WindowConfig *config, const Catalog *catalog, const SessionSetup *plan, Error *error) {
    Window window;
    if (!window_open(&window, config, error)) { return false; }
    App *app = app_create(window.handle, window.view, window.audio, catalog, plan);
    if (!given.headless && !given.screenshot) {
        profile_open(app);
        reload_start(&app->reload, config->folders,
                     given.level && path_has_extension(given.level, ".tmx") ? given.level : NULL);
    }
    if (given.name) { memcpy(app->plan.name, plan->name, sizeof plan->name); }
    if (bad_link) {
        app->plan.online = false;
        online_ask_for_invite(app, bad_link);
        online_join_by_text(app);
    } else if (offers_lost_seat(app)) {
        app_show(app, &SEAT_SCENE);
    } else if (plan->online || given.level) {
        app_play(app);
    }
    bool done =
        (!given.replay || viewer_open(app, given.replay, error)) &&
        loop_run(app, &window, &(LoopConfig){given.headless, given.screenshot, given.at_tick, clock_now()}, error);
    app_destroy(app);
    window_close(&window);
    return done;
}

int main(int argc, char **argv) {
    SessionSetup plan = plan_of(options_parse(&PROGRAM, argc, argv));
    Path built_in = path_of_built_in_content();
    WindowConfig config = window_config((ContentFolders){built_in.text, {given.content}});
    Catalog catalog = {0};
    Error error;
    bool done = (!given.password_file || password_file_read(given.password_file, plan.password, &error)) &&
                load_levels(&catalog, config.folders, &plan, &error) && play(&config, &catalog, &plan, &error);
    if (!done) { fprintf(stderr, "riposte: %s\n", error.text); }
    catalog_free(&catalog);
    return done ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}
