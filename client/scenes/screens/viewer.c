/* The replay viewer: a seek bar and a row of buttons, each with a key of its own. */
#include "scenes/app.h"

#include "core/text.h"
#include "scenes/profile/profile.h"
#include "scenes/ui/widgets.h"
#include "sync/playback.h"

#include <stdio.h>

typedef enum {
    PAUSE,
    STEP_BACK,
    STEP,
    REWIND,
    FORWARD,
    SLOWER,
    FASTER,
    PLAYER,
    HITBOXES,
    LEAVE,
    BUTTON_COUNT
} ButtonId;
enum { DOUBLINGS_MIN = -3, DOUBLINGS_MAX = 3, SEEK_SECONDS = 5, EFFECTS_TICKS_MAX = 4 * TICKS_PER_SECOND };
static const Micros STEP_MAX = 250 * MICROS_PER_MILLI, CONTROLS_PATIENCE = 4 * MICROS_PER_SECOND;

static const struct {
    const char *label, *hint;
    SDL_Scancode key;
    int pad; /* -1 for none. */
    bool repeats;
} BUTTONS[BUTTON_COUNT] = {
    [PAUSE] = {"Pause", "Pause or play: Space", SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_X, false},
    [STEP_BACK] = {"-1", "One tick back: comma", SDL_SCANCODE_COMMA, -1, true},
    [STEP] = {"+1", "One tick on: full stop", SDL_SCANCODE_PERIOD, -1, true},
    [REWIND] = {"-5 s", "Five seconds back: J", SDL_SCANCODE_J, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true},
    [FORWARD] = {"+5 s", "Five seconds on: L", SDL_SCANCODE_L, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true},
    [SLOWER] = {"Slower", "Half the speed: minus", SDL_SCANCODE_MINUS, PAD_LEFT_TRIGGER, false},
    [FASTER] = {"Faster", "Twice the speed: plus", SDL_SCANCODE_EQUALS, PAD_RIGHT_TRIGGER, false},
    [PLAYER] = {"Player", "Follow the next player: Tab", SDL_SCANCODE_TAB, SDL_CONTROLLER_BUTTON_Y, false},
    [HITBOXES] = {"Boxes", "Show or hide hitboxes: H", SDL_SCANCODE_H, -1, false},
    [LEAVE] = {"Back", "Stop watching: Esc", SDL_SCANCODE_UNKNOWN, -1, false},
};

void viewer_release(Viewer *viewer) {
    playback_destroy(viewer->playback);
    replay_close(viewer->replay);
    *viewer = (Viewer){0};
}

bool viewer_open(App *app, const char *path, Error *error) {
    Viewer viewer = {.replay = replay_open(path, error)};
    if (!viewer.replay) { return false; }
    viewer.playback = playback_create(viewer.replay);
    bool ok = playback_frame(viewer.playback) ? view_load(app->view, viewer.replay->content, error)
                                              : error_set(error, "%s: it is damaged at its start", path);
    if (!ok) {
        viewer_release(&viewer);
        return false;
    }
    viewer.came_from_list = app->scene == &REPLAYS_SCENE;
    viewer.stirred = app->now;
    app->viewer = viewer;
    app_show(app, &VIEWER_SCENE);
    return true;
}

static void leave(App *app) {
    bool came_from_list = app->viewer.came_from_list;
    app_show(app, &TITLE_SCENE);
    viewer_release(&app->viewer);
    profile_apply_settings(app);
    if (came_from_list) { replays_show(app); }
}

static bool has_ended(const Viewer *viewer) {
    return playback_position(viewer->playback) >= playback_length(viewer->playback);
}

static Micros play_on(Viewer *viewer, Micros span) {
    Micros before = playback_position(viewer->playback);
    playback_advance(viewer->playback, span);
    viewer->paused |= has_ended(viewer);
    return playback_position(viewer->playback) - before;
}

Micros viewer_advance(Viewer *viewer, Micros span) {
    if (!viewer_is_playing(viewer) || viewer->scrubs) { return 0; }
    return play_on(viewer, (Micros)ldexp((double)MIN(span, STEP_MAX), viewer->doublings));
}

const Frame *viewer_frame(const Viewer *viewer) { return playback_frame(viewer->playback); }

Tick viewer_tick(const Viewer *viewer) {
    return MAX(0, playback_frame(viewer->playback)->tick - viewer->replay->keys[0].tick);
}

static void seek(App *app, Micros position) {
    Playback *playback = app->viewer.playback;
    playback_seek(playback, position);
    /* Damage at a later key leaves nothing to show; the start is known to be good. */
    if (!playback_frame(playback)) { playback_seek(playback, 0); }
}

/* Long enough for the camera to arrive and the old effects to fade, even while paused. */
static void settle_view(App *app) {
    for (int step = 0; step < TICKS_PER_SECOND; step++) { view_skip(app->view, app_frame(app), 1 / 20.0F); }
}

static void jump(App *app, Micros position) {
    seek(app, position);
    settle_view(app);
}

void viewer_approach(App *app, Tick tick) {
    if (tick > EFFECTS_TICKS_MAX) { jump(app, micros_of(tick - EFFECTS_TICKS_MAX)); }
}

static void choose(App *app, Pick pick) {
    Viewer *viewer = &app->viewer;
    Micros position = playback_position(viewer->playback);
    switch ((ButtonId)pick.id) {
    case PAUSE:
        if (has_ended(viewer)) { jump(app, 0); }
        viewer->paused = !viewer->paused;
        break;
    case STEP_BACK:
        viewer->paused = true;
        seek(app, micros_of(ticks_in(position) - 1));
        break;
    case STEP:
        viewer->paused = true;
        app->game_time_unshown += play_on(viewer, micros_of(ticks_in(position) + 1) - position);
        break;
    case REWIND: jump(app, position - SEEK_SECONDS * MICROS_PER_SECOND); break;
    case FORWARD: jump(app, position + SEEK_SECONDS * MICROS_PER_SECOND); break;
    case SLOWER: viewer->doublings = MAX(viewer->doublings - 1, DOUBLINGS_MIN); break;
    case FASTER: viewer->doublings = MIN(viewer->doublings + 1, DOUBLINGS_MAX); break;
    case PLAYER:
        playback_follow_next(viewer->playback, 1);
        playback_advance(viewer->playback, 0);
        if (viewer->paused) { settle_view(app); }
        break;
    case HITBOXES:
        viewer->hitboxes = !viewer->hitboxes;
        profile_apply_settings(app);
        break;
    default: leave(app);
    }
}

/* They get out of the way of a replay that is left to play. */
static bool shows_controls(const App *app) {
    return app->viewer.paused || app->viewer.scrubs || app->now - app->viewer.stirred < CONTROLS_PATIENCE;
}

static Rect bar_place(Vec screen) { return rect_around(vec(screen.x / 2, 136), MIN(screen.x - 24, 940), 30); }

static void list(const App *app, Menu *menu) {
    Rect bar = bar_place(app->screen);
    float pitch = (bar.width + 4) / BUTTON_COUNT;
    for (int id = 0; id < BUTTON_COUNT && shows_controls(app); id++) {
        menu_add(menu, (MenuItem){.id = id,
                                  .kind = ITEM_KEY,
                                  .place = {bar.x + pitch * (float)id, bar.y + bar.height, pitch - 4, 42},
                                  .label = id == PAUSE && app->viewer.paused ? "Play" : BUTTONS[id].label,
                                  .hint = BUTTONS[id].hint});
    }
}

static int shortcut_of(const Signal *signal) {
    for (int id = 0; id < LEAVE; id++) {
        bool is_its = (signal->device == DEVICE_KEYS && signal->code == (int)BUTTONS[id].key) ||
                      (signal->device == DEVICE_PAD && signal->code == BUTTONS[id].pad);
        if (is_its && (signal->kind == SIGNAL_DOWN || (signal->kind == SIGNAL_REPEAT && BUTTONS[id].repeats))) {
            return id;
        }
    }
    return NO_ITEM;
}

static Pick point(App *app, const Signal *signal) {
    Viewer *viewer = &app->viewer;
    Vec at = vec(signal->at.x * app->screen.x, signal->at.y * app->screen.y);
    Rect bar = bar_place(app->screen);
    if (signal->kind == SIGNAL_DOWN) { viewer->scrubs = app->menu.count > 0 && rect_holds(bar, at); }
    if (!viewer->scrubs) { return menu_point(&app->menu, signal->kind, at); }
    viewer->scrubs = signal->kind != SIGNAL_UP;
    viewer->scrub_share = saturate((at.x - bar.x) / bar.width);
    if (!viewer->scrubs) {
        jump(app, (Micros)((double)viewer->scrub_share * (double)playback_length(viewer->playback)));
    }
    return (Pick){.id = NO_ITEM};
}

static void capture(App *app, const Signal *signal) {
    if (signal->kind == SIGNAL_FOCUS_LOST) { app->viewer.scrubs = false; }
    app->viewer.stirred = app->now;
    Pick pick = {.id = shortcut_of(signal)};
    Navigation navigation = navigation_of(signal, false);
    if (navigation == NAVIGATE_ESCAPE || navigation == NAVIGATE_BACK) { pick.id = LEAVE; }
    if (pick.id == NO_ITEM) {
        pick = signal_is_pointer(signal) ? point(app, signal) : menu_navigate(&app->menu, navigation);
    }
    if (pick.id != NO_ITEM) { choose(app, pick); }
}

static void draw(const App *app, Canvas *canvas) {
    const Viewer *viewer = &app->viewer;
    if (app->menu.count == 0) { return; }
    Rect bar = bar_place(app->screen);
    Micros length = playback_length(viewer->playback);
    float share = viewer->scrubs ? viewer->scrub_share : (float)playback_position(viewer->playback) / (float)length;
    canvas_rect(canvas, (Rect){bar.x - 16, bar.y - 28, bar.width + 32, bar.height + 80}, color_fade(COLOR_INK, 0.7F));
    Rect track = rect_around(rect_centre(bar), bar.width, 6);
    canvas_rect(canvas, track, COLOR_PANEL_EDGE);
    track.width *= share;
    canvas_rect(canvas, track, COLOR_FOCUS);
    draw_star(canvas, vec(track.x + track.width, rect_centre(bar).y), 13, COLOR_PARRY);

    char text[128];
    Tick tick = viewer->scrubs ? ticks_in((Micros)((double)share * (double)length)) : viewer_tick(viewer);
    snprintf(text, sizeof text, "%s / %s    tick %lld    %g×%s", run_time_format(millis_of(tick)).text,
             run_time_format(millis_of(ticks_in(length))).text, (long long)tick, ldexp(1, viewer->doublings),
             viewer->replay->is_whole ? "" : "    cut short");
    canvas_text(canvas, text, vec(bar.x, bar.y - 10), (TextStyle){FONT_TEXT, 17, 0, ALIGN_LEFT, COLOR_TEXT, 0});
    if (app->devices.in_use == DEVICE_KEYS || app->devices.in_use == DEVICE_MOUSE) {
        canvas_text(canvas, menu_focused(&app->menu)->hint, vec(bar.x + bar.width, bar.y - 10),
                    (TextStyle){FONT_TEXT, 17, 0, ALIGN_RIGHT, COLOR_TEXT_DIM, bar.width * 0.4F});
    }
}

const Scene VIEWER_SCENE = {
    .title = "Replay", .shows_fight = true, .extends_hud = true, .list = list, .capture = capture, .draw = draw};
