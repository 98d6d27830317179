/* The game on a simulated clock, with a scratch home, and ways to work it with each device. */
#pragma once

#include "support/test.h"

#include "core/text.h"
#include "platform/clock.h"
#include "scenes/online/chat_screen.h"
#include "scenes/online/forms.h"
#include "scenes/online/join_menu.h"
#include "scenes/online/lobby.h"
#include "scenes/online/nearby.h"
#include "scenes/online/questions.h"
#include "scenes/online/room_invite.h"
#include "scenes/online/room_list_screen.h"
#include "scenes/screens/credits.h"
#include "scenes/screens/failure.h"
#include "scenes/screens/fight.h"
#include "scenes/screens/level_select.h"
#include "scenes/screens/loading.h"
#include "scenes/screens/name_form.h"
#include "scenes/screens/pause.h"
#include "scenes/screens/rebinding.h"
#include "scenes/screens/replays.h"
#include "scenes/screens/results.h"
#include "scenes/screens/settings_menu.h"
#include "scenes/screens/title.h"
#include "scenes/screens/viewer.h"
#include "scenes/shell.h"
#include "scenes/ui/widgets.h"
#include "server/server.h"
#include "support/udp_link.h"

#include <netinet/in.h>

static Path built_in, overlay, home;
static Catalog catalog;
static Window window;

/* One launch of the game: the parts that main.c makes. */
typedef struct {
    Catalog *catalog;
    LaunchOptions options;
    Notice notice;
    Profile *profile;
    Keyring keyring;
    CouchPlayer player;
    Workshop workshop;
    Shell *shell;
    Micros now;
    SessionSetup setup; /* What `play` starts. */
} Launch;

static Launch *game;
static Server *server;
static Link *server_link; /* The server owns it. */
static InviteText server_address;

static inline void move_home(void) {
    home = scratch_folder();
    setenv("XDG_CONFIG_HOME", home.text, 1);
    setenv("XDG_DATA_HOME", home.text, 1);
}

/* Copies a file that an earlier release saved into the home, as `name`. */
static inline void install_sample(const char *sample, const char *name) {
    Bytes bytes = bytes_of_file(path_format("%s/client/scenes/samples/%s", TESTS_DIR, sample).text);
    scratch_file(&home, name, (const char *)bytes.data);
    free(bytes.data);
}

static inline int open_window_sized(const char *driver, int width, int height) {
    Error error;
    /* Adding a variable moves the environment, which would crash the sound's thread as it reads it. Changing one is
     * safe. */
    move_home();
    overlay = scratch_folder();
    built_in = path_of_built_in_content();
    WindowConfig config = {width, height, false, {built_in.text, {overlay.text}}};
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, driver, SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (!catalog_load(&catalog, config.folders, &error) || !window_open(&window, &config, &error)) {
        fail_msg("%s", error.text);
    }
    return 0;
}

static inline int open_window_on(const char *driver) { return open_window_sized(driver, 320, 240); }

static inline int open_window(void **state) {
    (void)state;
    return open_window_on("dummy");
}

static inline int close_window(void **state) {
    (void)state;
    window_close(&window);
    catalog_free(&catalog);
    return 0;
}

static inline Screen *top(void) { return shell_screen(game->shell); }
static inline bool is_at(const ScreenType *type) { return top()->type == type; }
static inline Entry *typed(void) { return top()->type->entry(top()); }
static inline Session *own_session(void) { return shell_session(game->shell); }
static inline const Frame *own_frame(void) { return shell_frame(game->shell); }
static inline const char *failure_text(void) { return shell_failure(game->shell)->text; }
static inline void go(Next next) { shell_go(game->shell, next); }
static inline void play(void) { go(next_play(game->setup)); }
static inline void draw(void) { shell_draw(game->shell); }

static inline void update_to(Micros now) {
    game->now = now;
    shell_update(game->shell, now);
}

/* A new shell at the title, on the same parts and clock. Its first fight has the options' seed. */
static inline void renew_shell(const Window *in) {
    if (game->shell) { shell_destroy(game->shell); }
    game->shell = shell_create(&(ShellConfig){in, game->catalog, &game->options, &game->notice, game->profile,
                                              &game->keyring, &game->player, &game->workshop});
    shell_set_draws_slowly(game->shell, true);
    update_to(game->now);
}

static inline void launch(const char *name, Micros now) {
    game = allocate(1, sizeof *game);
    *game = (Launch){.catalog = &catalog,
                     .options.seed = 1,
                     .now = now,
                     .setup = {.level = {"forgemaster"}, .difficulty = DIFFICULTY_NORMAL}};
    game->profile = game->keyring.profile = profile_create(&game->notice);
    text_copy(game->profile->name, sizeof game->profile->name, name);
    game->player = couch_player_open(&game->profile->settings);
    renew_shell(&window);
}

static inline void end_launch(Launch *ended) {
    shell_destroy(ended->shell);
    couch_player_close(&ended->player);
    reload_stop(&ended->workshop.reload);
    profile_destroy(ended->profile);
    free(ended);
}

static inline int set_up(void **state) {
    (void)state;
    move_home();
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    launch("%s <b>é", 0);
    return 0;
}

static inline void stop_server(void) {
    if (server) { server_destroy(server, game->now); }
    server = NULL;
}

static inline int tear_down(void **state) {
    (void)state;
    stop_server();
    end_launch(game);
    return 0;
}

static inline void start_server_as(ServerKey key, int rooms, uint16_t port, const char *password) {
    server_link = link_listen_udp((Address){IP_V4_LOOPBACK, port}, server_peers_for(rooms), &key, &(Error){0});
    assert_non_null(server_link);
    server_address = invite_format(&(Invite){.host = "127.0.0.1", .port = link_address(server_link).port});
    server = server_create(
        &(ServerConfig){
            .catalog = game->catalog, .name = "Anvil", .rooms_max = rooms, .key = &key, .password = password},
        server_link, game->now);
}

static inline void start_server_on(uint16_t port, const char *password) {
    start_server_as(server_key_generate(), 1, port, password);
}

static inline void start_server(const char *password) { start_server_on(0, password); }

static inline Invite invite_of(const char *text) {
    Invite invite;
    assert_true(invite_parse(text, &invite, &(Error){0}));
    return invite;
}

/* The next `play` joins a new server on loopback, and starts its run unasked. */
static inline void plan_to_play_online(void) {
    start_server(NULL);
    game->setup.invite = invite_of(server_address.text);
    game->setup.kind = SESSION_JOIN;
    game->options.unattended = true;
}

static inline void join_by(Invite invite) {
    go(next_play((SessionSetup){.kind = SESSION_JOIN, .difficulty = DIFFICULTY_NORMAL, .invite = invite}));
}

static inline InviteText own_invite(void) { return room_invite_text(own_session(), &game->profile->book); }
static inline uint64_t lines_heard(void) { return client_talk(session_client(own_session()))->line_count; }

static inline void send_event(SDL_Event event) { shell_handle(game->shell, &event, game->now); }

static inline void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (SDL_Event event; SDL_PollEvent(&event);) { send_event(event); }
        update_to(game->now + micros_of(1));
        shell_skip_drawing(game->shell);
        if (server) { server_update(server, game->now); }
    }
}

/* Runs until the screen is there with its menu, and draws it. */
static inline void reach(const ScreenType *screen) {
    for (int tick = 0; !is_at(screen) || screen_age(top()) < screen->menu_delay; tick++) {
        if (tick > 300 * TICKS_PER_SECOND) {
            fail_msg("at '%s', not '%s'. %s", top()->type->title, screen->title, failure_text());
        }
        run(1);
    }
    draw();
}

static inline void press(SDL_Scancode code) {
    SDL_Keysym key = {.scancode = code, .sym = SDL_GetKeyFromScancode(code)};
    send_event((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}});
    send_event((SDL_Event){.key = {.type = SDL_KEYUP, .keysym = key}});
}

static inline void type(const char *text) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    text_copy(event.text.text, sizeof event.text.text, text);
    send_event(event);
}

static inline void touch_at(Vec at) {
    send_event((SDL_Event){.tfinger = {.type = SDL_FINGERDOWN, .x = at.x, .y = at.y}});
    send_event((SDL_Event){.tfinger = {.type = SDL_FINGERUP, .x = at.x, .y = at.y}});
}

static inline int item_labelled(const char *label) {
    update_to(game->now);
    for (int index = 0; index < top()->menu.count; index++) {
        if (strcmp(top()->menu.items[index].label, label) == 0) { return index; }
    }
    return NO_ITEM;
}

static inline Vec place_of(const char *label) {
    int index = item_labelled(label);
    if (index == NO_ITEM) {
        fail_msg("'%s' has no '%s'", top()->type->title, label);
        return vec(0, 0);
    }
    Vec centre = rect_centre(top()->menu.items[index].place);
    return vec(centre.x / top()->size.x, centre.y / top()->size.y);
}

static inline void touch(const char *label) { touch_at(place_of(label)); }

static inline void mouse_at(Uint32 event_type, Vec at) {
    int width = 0, height = 0;
    SDL_GetWindowSize(window.handle, &width, &height);
    send_event((SDL_Event){.button = {.type = event_type,
                                      .button = SDL_BUTTON_LEFT,
                                      .x = (int)(at.x * (float)width),
                                      .y = (int)(at.y * (float)height)}});
}

static inline void mouse(Uint32 event_type, const char *label) { mouse_at(event_type, place_of(label)); }

static inline void click(const char *label) {
    mouse(SDL_MOUSEBUTTONDOWN, label);
    mouse(SDL_MOUSEBUTTONUP, label);
}

static inline void push(SDL_Joystick *pad, SDL_GameControllerButton button, int times) {
    for (int half = 1; half <= 2 * times; half++) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)(half % 2));
        run(1);
    }
}

static inline SDL_Joystick *plug_pad(void) {
    SDL_Joystick *pad =
        SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, SDL_CONTROLLER_BUTTON_MAX, 0));
    run(1);
    return pad;
}

/* A virtual pad is the last one. */
static inline void pull_pad(SDL_Joystick *pad) {
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    run(1);
}

static inline void start_solo(void) {
    play();
    assert_ptr_equal(top()->type, &LOADING_SCREEN);
    draw();
    reach(&FIGHT_SCREEN);
    while (own_frame()->own->move != MOVE_FREE || !own_frame()->own->grounded) { run(1); }
}

#define WALK(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
