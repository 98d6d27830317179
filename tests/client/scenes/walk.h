/* An App on a simulated clock, with a scratch home, and ways to work it with each device. */
#pragma once

#include "support/test.h"

#include "core/text.h"
#include "platform/clock.h"
#include "scenes/app.h"
#include "scenes/profile/profile.h"
#include "scenes/ui/widgets.h"
#include "scenes/window.h"
#include "server/server.h"

#include <netinet/in.h>

static Path built_in, overlay, home;
static Catalog catalog;
static Window window;
static App *app;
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

static inline int set_up(void **state) {
    (void)state;
    move_home();
    SessionSetup plan = {.name = "%s <b>é", .level = {"forgemaster"}, .difficulty = DIFFICULTY_NORMAL, .seed = 1};
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    app = app_create(window.handle, window.view, window.audio, &catalog, &plan);
    app->draws_slowly = true;
    profile_apply_settings(app);
    return 0;
}

static inline void stop_server(void) {
    if (server) { server_destroy(server, app->now); }
    server = NULL;
}

static inline int tear_down(void **state) {
    (void)state;
    stop_server();
    app_destroy(app);
    return 0;
}

static inline void start_server_on(uint16_t port, const char *password) {
    ServerKey key = server_key_generate();
    server_link = link_listen_udp((Address){IP_V4_LOOPBACK, port}, server_peers_for(1), &key, &(Error){0});
    assert_non_null(server_link);
    server_address = invite_format(&(Invite){.host = "127.0.0.1", .port = link_address(server_link).port});
    server = server_create(&(ServerConfig){.catalog = app->catalog, .rooms_max = 1, .password = password}, server_link,
                           app->now);
}

static inline void start_server(const char *password) { start_server_on(0, password); }

static inline Invite invite_of(const char *text) {
    Invite invite;
    assert_true(invite_parse(text, &invite, &(Error){0}));
    return invite;
}

/* The next app_play joins a new server on loopback, and starts its run unasked. */
static inline void plan_to_play_online(void) {
    start_server(NULL);
    app->plan.invite = invite_of(server_address.text);
    app->plan.online = app->plan.unattended = true;
}

static inline void send_event(SDL_Event event) { app_handle(app, &event, app->now); }

static inline void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (SDL_Event event; SDL_PollEvent(&event);) { send_event(event); }
        app_update(app, app->now + micros_of(1));
        app_skip_drawing(app);
        if (server) { server_update(server, app->now); }
    }
}

/* Runs until the scene is there with its menu, and draws it. */
static inline void reach(const Scene *scene) {
    for (int tick = 0; app->scene != scene || app_scene_age(app) < scene->menu_delay; tick++) {
        if (tick > 300 * TICKS_PER_SECOND) {
            fail_msg("at '%s', not '%s'. %s", app->scene->title, scene->title, app->failure.text);
        }
        /* The address is looked up on a thread, in real time. */
        if (app->session && !session_client(app->session)) { clock_sleep_until(clock_now() + 10 * MICROS_PER_MILLI); }
        run(1);
    }
    app_draw(app);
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
    app_update(app, app->now);
    for (int index = 0; index < app->menu.count; index++) {
        if (strcmp(app->menu.items[index].label, label) == 0) { return index; }
    }
    return NO_ITEM;
}

static inline Vec place_of(const char *label) {
    int index = item_labelled(label);
    if (index == NO_ITEM) {
        fail_msg("'%s' has no '%s'", app->scene->title, label);
        return vec(0, 0);
    }
    Vec centre = rect_centre(app->menu.items[index].place);
    return vec(centre.x / app->screen.x, centre.y / app->screen.y);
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
    app_play(app);
    assert_ptr_equal(app->scene, &LOADING_SCENE);
    app_draw(app);
    reach(&GAME_SCENE);
    while (app_frame(app)->own->move != MOVE_FREE || !app_frame(app)->own->grounded) { run(1); }
}

#define WALK(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
