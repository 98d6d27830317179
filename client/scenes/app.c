#include "scenes/app.h"

#include "scenes/flow.h"
#include "scenes/online/online_overlay.h"
#include "scenes/profile/profile.h"
#include "scenes/ui/menu_input.h"
#include "scenes/ui/notice.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

#include <assert.h>
#include <stdio.h>

static float seconds_of(Micros span) { return (float)span / (float)MICROS_PER_SECOND; }

static Vec window_size(const App *app) {
    int width = 0, height = 0;
    SDL_GetWindowSize(app->window, &width, &height);
    return vec((float)MAX(width, 1), (float)MAX(height, 1));
}

static bool extends_hud(const Scene *scene) { return scene->takes_controls || scene->extends_hud; }

static void lay_out(App *app) {
    float size = settings_share(&app->settings, SETTING_UI_SCALE);
    app->screen = (extends_hud(app->scene) ? screen_for_hud : screen_for_menu)(window_size(app), size);
    if (app->scene->fit) { app->screen = app->scene->fit(app, app->screen); }
    app->menu.count = 0;
    if (app->scene->list && app_scene_age(app) >= app->scene->menu_delay) { app->scene->list(app, &app->menu); }
}

App *app_create(SDL_Window *window, View *view, Audio *audio, const Catalog *catalog, const SessionSetup *plan) {
    App *app = allocate(1, sizeof *app);
    app->window = window;
    app->view = view;
    app->audio = audio;
    app->catalog = catalog;
    app->settings = settings_default();
    app->plan = *plan;
    app->controller = controller_create(&app->settings.bindings);
    app_show(app, &TITLE_SCENE);
    return app;
}

void app_destroy(App *app) {
    online_finish(app);
    session_destroy(app->session);
    viewer_release(&app->viewer);
    reload_stop(&app->reload);
    level_select_drop_posters(&app->levels);
    controller_destroy(app->controller);
    devices_close(&app->devices);
    free(app);
}

static void enter(App *app, const Scene *scene, int focus, Micros began) {
    app->scene = scene;
    app->scene_began = began;
    app->copied_until = 0;
    app->menu = (Menu){.focus = focus, .hides_focus = scene->takes_controls};
    lay_out(app);
    controller_mute(app->controller, !scene->takes_controls);
    /* Left on, an input method would swallow the keys that fight. */
    (scene->type ? SDL_StartTextInput : SDL_StopTextInput)();
    char title[64];
    snprintf(title, sizeof title, "Riposte%s%s", scene->title[0] ? " - " : "", scene->title);
    SDL_SetWindowTitle(app->window, title);
}

void app_show(App *app, const Scene *scene) {
    if (scene == &FAILURE_SCENE) { audio_play(app->audio, "error"); }
    app->covered_count = 0;
    enter(app, scene, 0, app->now);
}

void app_open(App *app, const Scene *scene) {
    assert(app->covered_count < COVERED_MAX);
    app->covered[app->covered_count++] = (Covered){app->scene, app->menu.focus, app->scene_began};
    enter(app, scene, 0, app->now);
}

void app_close(App *app) {
    assert(app->covered_count > 0);
    Covered covered = app->covered[--app->covered_count];
    enter(app, covered.scene, covered.focus, covered.began);
}

static const Catalog *catalog_with(const App *app, const char *id) {
    return !app->plan.online && catalog_find(&app->reload.fresh, id) ? &app->reload.fresh : app->catalog;
}

const Content *app_find_level(const App *app, const char *id) { return catalog_find(catalog_with(app, id), id); }

float app_game_speed(const App *app) {
    return app->plan.online ? 1 : settings_share(&app->settings, SETTING_SOLO_SPEED) * inspector_speed(&app->inspector);
}

static Micros game_span(const App *app, Micros span) { return (Micros)((double)span * (double)app_game_speed(app)); }

void app_rumble(App *app, Rumble rumble) {
    devices_rumble(&app->devices, rumble, settings_share(&app->settings, SETTING_RUMBLE));
}

void app_play(App *app) {
    online_finish(app);
    online_prepare(app);
    session_destroy(app->session);
    app->session =
        session_create(&app->plan, catalog_with(app, app->plan.level.text), controller_controls(app->controller));
    app->plan.seed += PLAYERS_MAX; /* The next fight differs, and so does each bot in it. */
    app->first_fought = 0;
    app->rumble_cursor = 0;
    app->run = (RunWatch){0};
    app->art_loaded = false;
    app_show(app, &LOADING_SCENE);
}

void app_leave(App *app) {
    online_finish(app);
    session_destroy(app->session);
    app->session = NULL;
    app_show(app, &TITLE_SCENE);
}

static bool asks_for_full_screen(const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN || event->key.repeat) { return false; }
    SDL_Keysym key = event->key.keysym;
    return key.scancode == SDL_SCANCODE_F11 || (key.scancode == SDL_SCANCODE_RETURN && key.mod & KMOD_LALT);
}

/* Whether the player can no longer reach the controls. */
static bool interrupts(const App *app, const SDL_Event *event) {
    return (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) ||
           (event->type == SDL_CONTROLLERDEVICEREMOVED && app->devices.in_use == DEVICE_PAD &&
            event->cdevice.which == app->devices.pad_in_use);
}

void app_handle(App *app, const SDL_Event *event, Micros at) {
    if (event->type == SDL_QUIT) { app->quit = true; }
    if (asks_for_full_screen(event)) {
        profile_step_setting(app, SETTING_FULL_SCREEN, 1);
        return;
    }
    if (event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.scancode == SDL_SCANCODE_F3) {
        app->net_graph.shown = !app->net_graph.shown;
        return;
    }
    if (inspector_handle(app, event)) { return; }
    if (app->scene->type) { app->scene->type(app, event); }
    Micros game_time = app->session ? session_clock_after(app->session, game_span(app, at - app->now)) : 0;
    Signals signals = devices_read(&app->devices, event, window_size(app));
    for (int index = 0; index < signals.count; index++) {
        if (!menu_input_claims(app, &signals.items[index])) {
            controller_read(app->controller, &signals.items[index], game_time);
        }
        if (!online_overlay_read(app, &signals.items[index])) { menu_input_read(app, &signals.items[index]); }
        lay_out(app);
    }
    if (app->scene == &GAME_SCENE && !app->plan.online && !app->plan.autoplay && interrupts(app, event)) {
        app_show(app, &PAUSE_SCENE);
    }
}

void app_update(App *app, Micros now) {
    inspector_follow(app);
    /* A microsecond over, or rounding would now and then lose a step. */
    Micros span = app->inspector.steps ? micros_of(app->inspector.steps) + 1 : game_span(app, now - app->now);
    app->inspector.steps = 0;
    app->game_time_unshown += viewer_advance(&app->viewer, now - app->now);
    app->now = now;
    reload_follow(app);
    online_browse(app);
    if (app->session) {
        app->game_time_unshown += session_advance(app->session, span, app->scene->pauses);
        flow_follow_session(app);
        campaign_follow(app);
        if (app_frame(app)) { app_rumble(app, rumble_follow(app_frame(app), &app->rumble_cursor)); }
        if (app_frame(app)) { net_graph_note(&app->net_graph, &app_frame(app)->link, now); }
    }
    lay_out(app);
    menu_input_repeat(app);
}

static void sound_scene(App *app) {
    const Frame *frame = app_base_scene(app)->shows_fight ? app_frame(app) : NULL;
    audio_choose_music(app->audio, frame ? frame->content->level.music.text : "title");
    audio_pause(app->audio, app->viewer.playback
                                ? app->viewer.paused
                                : frame && !app->plan.online && (app->scene->pauses || app->inspector.paused));
    audio_follow(app->audio, frame, view_centre(app->view));
}

static void mark_shown(App *app) {
    sound_scene(app);
    app->last_shown = app->now;
    app->game_time_unshown = 0;
}

void app_draw(App *app) {
    const Scene *scene = app->scene;
    float seconds = seconds_of(app->now - app->last_shown);
    if (scene->prepare) { scene->prepare(app); }
    if (app_base_scene(app)->shows_fight) {
        view_draw(app->view, app_frame(app), seconds_of(app->game_time_unshown));
    } else {
        view_clear_stage(app->view, scene != &TITLE_SCENE);
        view_draw_backdrop(app->view, seconds);
        /* While a level loads, which art is wanted is not known. */
        if (app_frame(app) || !app->session) { view_sharpen(app->view, app->session ? app_frame(app)->content : NULL); }
    }
    Canvas *canvas = view_canvas(app->view);
    canvas_flush(canvas);
    canvas_begin(canvas, CANVAS_HEIGHT / app->screen.y);
    scene->draw(app, canvas);
    online_overlay_draw(app, canvas);
    if (app_frame(app)) { net_graph_draw(canvas, &app->net_graph); }
    if (scene->takes_controls) { inspector_draw(app, canvas); }
    if (app->menu.count && !extends_hud(scene) && !scene->type) {
        draw_menu_prompts(canvas, app->devices.in_use, scene->back_label);
    }
    menu_draw(&app->menu, canvas, app_scene_age(app) - scene->menu_delay, seconds);
    canvas_flush(canvas);
    notice_draw(app, canvas);
    canvas_flush(canvas);
    mark_shown(app);
}

void app_skip_drawing(App *app) {
    if (app_base_scene(app)->shows_fight) { view_skip(app->view, app_frame(app), seconds_of(app->game_time_unshown)); }
    for (int index = 0; index < app->menu.count; index++) {
        app->menu.glow[index] = menu_lights(&app->menu, index) ? 1 : 0;
    }
    mark_shown(app);
}

const Frame *app_frame(const App *app) {
    if (app->viewer.playback) { return viewer_frame(&app->viewer); }
    return app->session ? session_frame(app->session) : NULL;
}

float app_scene_age(const App *app) { return seconds_of(app->now - app->scene_began); }

InviteText app_invite(const App *app) {
    Invite invite = online_invite(app);
    return invite_format(&invite);
}

void app_copy(App *app, const char *text) {
    if (SDL_SetClipboardText(text) == 0) {
        app->copied_until = app->now + 2 * MICROS_PER_SECOND;
        return;
    }
    Error error;
    error_set(&error, "Not copied: %s", SDL_GetError());
    notice_problem(app, &error);
}

const char *app_copy_label(const App *app, const char *label) {
    return app->now < app->copied_until ? "Copied" : label;
}
