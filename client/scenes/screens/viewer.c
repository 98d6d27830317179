#include "scenes/screens/viewer.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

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
} ViewerButton;
enum { DOUBLINGS_MIN = -3, DOUBLINGS_MAX = 3, SEEK_SECONDS = 5, EFFECTS_TICKS_MAX = 4 * TICKS_PER_SECOND };
static const Micros STEP_MAX = 250 * MICROS_PER_MILLI, CONTROLS_SHOWN = 4 * MICROS_PER_SECOND;

static const struct {
    const char *label, *hint;
    SDL_Keycode key;
    int pad; /* -1 for none. */
    bool repeats;
} BUTTONS[BUTTON_COUNT] = {
    [PAUSE] = {"Pause", "Pause or play: Space", SDLK_SPACE, SDL_CONTROLLER_BUTTON_X, false},
    [STEP_BACK] = {"-1", "One tick back: comma", SDLK_COMMA, -1, true},
    [STEP] = {"+1", "One tick on: full stop", SDLK_PERIOD, -1, true},
    [REWIND] = {"-5 s", "Five seconds back: J", SDLK_j, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true},
    [FORWARD] = {"+5 s", "Five seconds on: L", SDLK_l, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true},
    [SLOWER] = {"Slower", "Half the speed: minus", SDLK_MINUS, PAD_LEFT_TRIGGER, false},
    [FASTER] = {"Faster", "Twice the speed: plus", SDLK_EQUALS, PAD_RIGHT_TRIGGER, false},
    [PLAYER] = {"Player", "Follow the next player: Tab", SDLK_TAB, SDL_CONTROLLER_BUTTON_Y, false},
    [HITBOXES] = {"Boxes", "Show or hide hitboxes: H", SDLK_h, -1, false},
    [LEAVE] = {"Back", "Stop watching: Esc", SDLK_UNKNOWN, -1, false},
};

struct Viewer {
    View *view;
    NextKind way_back;
    Replay *replay;
    Playback *playback;
    enum { ART_AWAITED, ART_LOADED, ART_FAILED } art;
    const Content *art_is_for;
    bool paused, hitboxes;
    bool scrubs; /* A pointer holds the seek bar. */
    float scrub_share;
    int doublings;           /* Of the speed. */
    Micros updated, pressed; /* When it last played on, and when the player last did anything. */
    Micros time_played;
};

static void release(Screen *screen) {
    const Viewer *self = screen->state;
    playback_destroy(self->playback);
    replay_close(self->replay);
}

bool viewer_load_art(Viewer *viewer, Error *error) {
    const Content *content = playback_part(viewer->playback)->content;
    if (content != viewer->art_is_for) { viewer->art = ART_AWAITED; }
    viewer->art_is_for = content;
    if (viewer->art != ART_AWAITED || !view_await_art(viewer->view, content)) { return true; }
    viewer->art = view_load(viewer->view, content, error) ? ART_LOADED : ART_FAILED;
    return viewer->art == ART_LOADED;
}

Screen *viewer_screen(View *view, const char *path, NextKind way_back, Error *error) {
    Viewer state = {.view = view, .way_back = way_back, .replay = replay_open(path, error)};
    if (!state.replay) { return NULL; }
    state.playback = playback_create(state.replay);
    Screen *screen = screen_create(&VIEWER_SCREEN, &state, sizeof state);
    if (playback_frame(state.playback)) { return screen; }
    error_set(error, "%s: it is damaged at its start", path);
    screen_destroy(screen);
    return NULL;
}

Viewer *viewer_in(const Screen *screen) { return screen->type == &VIEWER_SCREEN ? screen->state : NULL; }
const PackNames *viewer_packs(const Viewer *viewer) { return &playback_part(viewer->playback)->header.packs; }
const Playback *viewer_playback(const Viewer *viewer) { return viewer->playback; }
const Frame *viewer_frame(const Viewer *viewer) {
    bool has_art = viewer->art == ART_LOADED && viewer->art_is_for == playback_part(viewer->playback)->content;
    return has_art ? playback_frame(viewer->playback) : NULL;
}
bool viewer_is_paused(const Viewer *viewer) { return viewer->paused; }
bool viewer_shows_hitboxes(const Viewer *viewer) { return viewer->hitboxes; }

Micros viewer_take_time_played(Viewer *viewer) {
    Micros played = viewer->time_played;
    viewer->time_played = 0;
    return played;
}

static bool has_ended(const Viewer *viewer) {
    return playback_position(viewer->playback) >= playback_length(viewer->playback);
}

static void play_on(Viewer *viewer, Micros span) {
    Micros before = playback_position(viewer->playback);
    playback_advance(viewer->playback, span);
    viewer->paused |= has_ended(viewer);
    viewer->time_played += playback_position(viewer->playback) - before;
}

static void update(Screen *screen) {
    Viewer *viewer = screen->state;
    Micros span = screen->now - MAX(viewer->updated, screen->began);
    viewer->updated = screen->now;
    if (viewer_frame(viewer) && !viewer->paused && !viewer->scrubs) {
        play_on(viewer, (Micros)ldexp((double)MIN(span, STEP_MAX), viewer->doublings));
    }
    Error error;
    if (!viewer_load_art(viewer, &error)) { notice_problem(screen->notice, &error); }
}

Tick viewer_tick(const Viewer *viewer) { return playback_tick(viewer->playback); }

static void seek(Viewer *viewer, Micros position) {
    Playback *playback = viewer->playback;
    playback_seek(playback, position);
    /* Damage at a later key leaves nothing to show; the start is known to be good. */
    if (!playback_frame(playback)) { playback_seek(playback, 0); }
}

/* Long enough for the camera to arrive and the old effects to fade, even while paused. */
static void settle_view(Viewer *viewer) {
    for (int step = 0; viewer_frame(viewer) && step < TICKS_PER_SECOND; step++) {
        view_skip(viewer->view, playback_frame(viewer->playback), 1 / 20.0F);
    }
}

static void jump(Viewer *viewer, Micros position) {
    seek(viewer, position);
    settle_view(viewer);
}

void viewer_approach(Viewer *viewer, Tick tick) {
    if (tick > EFFECTS_TICKS_MAX) { jump(viewer, micros_of(tick - EFFECTS_TICKS_MAX)); }
}

static Next press(Viewer *viewer, ViewerButton button) {
    Micros position = playback_position(viewer->playback);
    switch (button) {
    case PAUSE:
        if (has_ended(viewer)) { jump(viewer, 0); }
        viewer->paused = !viewer->paused;
        break;
    case STEP_BACK:
        viewer->paused = true;
        seek(viewer, micros_of(ticks_in(position) - 1));
        break;
    case STEP:
        viewer->paused = true;
        play_on(viewer, micros_of(ticks_in(position) + 1) - position);
        break;
    case REWIND: jump(viewer, position - SEEK_SECONDS * MICROS_PER_SECOND); break;
    case FORWARD: jump(viewer, position + SEEK_SECONDS * MICROS_PER_SECOND); break;
    case SLOWER: viewer->doublings = MAX(viewer->doublings - 1, DOUBLINGS_MIN); break;
    case FASTER: viewer->doublings = MIN(viewer->doublings + 1, DOUBLINGS_MAX); break;
    case PLAYER:
        playback_follow_next(viewer->playback, 1);
        playback_advance(viewer->playback, 0);
        if (viewer->paused) { settle_view(viewer); }
        break;
    case HITBOXES: viewer->hitboxes = !viewer->hitboxes; break;
    default: return next_is(viewer->way_back);
    }
    return STAY;
}

/* They get out of the way of a replay that is left to play. */
static bool shows_controls(const Screen *screen) {
    const Viewer *self = screen->state;
    return self->paused || self->scrubs || screen->now - MAX(self->pressed, screen->began) < CONTROLS_SHOWN;
}

static Rect bar_place(Vec size) { return rect_around(vec(size.x / 2, 136), MIN(size.x - 24, 940), 30); }

/* A finger needs larger ones, and an upright screen has the room for them only in two rows. */
static Rect button_place(const Screen *screen, int id) {
    Rect bar = bar_place(screen->size);
    bool is_upright = screen->size.y > screen->size.x;
    int columns = is_upright ? BUTTON_COUNT / 2 : BUTTON_COUNT, row = id / columns;
    float pitch = (bar.width + 4) / (float)columns;
    float height = is_upright ? 80.0F : screen->devices->in_use == DEVICE_TOUCH ? 58.0F : 42.0F;
    return (Rect){bar.x + pitch * (float)(id % columns), bar.y + bar.height + (height + 4) * (float)row, pitch - 4,
                  height};
}

static void list(const Screen *screen, Menu *menu) {
    const Viewer *self = screen->state;
    for (int id = 0; id < BUTTON_COUNT && shows_controls(screen); id++) {
        menu_add(menu, (MenuItem){.id = id,
                                  .kind = ITEM_KEY,
                                  .place = button_place(screen, id),
                                  .label = id == PAUSE && self->paused ? "Play" : BUTTONS[id].label,
                                  .hint = BUTTONS[id].hint});
    }
}

static int shortcut_of(const Signal *signal) {
    int key = signal->meaning == SDLK_PLUS ? SDLK_EQUALS : signal->meaning;
    for (int id = 0; id < LEAVE; id++) {
        bool is_its = (signal->device == DEVICE_KEYS && key == BUTTONS[id].key) ||
                      (signal->device == DEVICE_PAD && signal->code == BUTTONS[id].pad);
        if (is_its && (signal->kind == SIGNAL_DOWN || (signal->kind == SIGNAL_REPEAT && BUTTONS[id].repeats))) {
            return id;
        }
    }
    return NO_ITEM;
}

static Pick point(Screen *screen, const Signal *signal) {
    Viewer *viewer = screen->state;
    Vec at = vec(signal->at.x * screen->size.x, signal->at.y * screen->size.y);
    Rect bar = bar_place(screen->size);
    if (signal->kind == SIGNAL_DOWN) { viewer->scrubs = screen->menu.count > 0 && rect_holds(bar, at); }
    if (!viewer->scrubs) { return menu_point(&screen->menu, signal->kind, at); }
    viewer->scrubs = signal->kind != SIGNAL_UP;
    viewer->scrub_share = saturate((at.x - bar.x) / bar.width);
    if (!viewer->scrubs) {
        jump(viewer, (Micros)((double)viewer->scrub_share * (double)playback_length(viewer->playback)));
    }
    return (Pick){.id = NO_ITEM};
}

static Next capture(Screen *screen, const Signal *signal) {
    Viewer *self = screen->state;
    if (signal->kind == SIGNAL_FOCUS_LOST) { self->scrubs = false; }
    self->pressed = screen->now;
    Pick pick = {.id = shortcut_of(signal)};
    Navigation navigation = navigation_of(signal, false);
    if (navigation == NAVIGATE_ESCAPE || navigation == NAVIGATE_BACK) { pick.id = LEAVE; }
    if (pick.id == NO_ITEM) {
        pick = signal_is_pointer(signal) ? point(screen, signal) : menu_navigate(&screen->menu, navigation);
    }
    return pick.id == NO_ITEM ? STAY : press(self, (ViewerButton)pick.id);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const Viewer *viewer = screen->state;
    if (screen->menu.count == 0) { return; }
    Rect bar = bar_place(screen->size);
    Micros length = playback_length(viewer->playback);
    float share = viewer->scrubs ? viewer->scrub_share : (float)playback_position(viewer->playback) / (float)length;
    Rect last = button_place(screen, BUTTON_COUNT - 1);
    canvas_rect(canvas, (Rect){bar.x - 16, bar.y - 28, bar.width + 32, last.y + last.height - bar.y + 38},
                color_fade(COLOR_INK, 0.7F));
    Rect track = rect_around(rect_centre(bar), bar.width, 6);
    canvas_rect(canvas, track, COLOR_PANEL_EDGE);
    track.width *= share;
    canvas_rect(canvas, track, COLOR_FOCUS);
    draw_star(canvas, vec(track.x + track.width, rect_centre(bar).y), 13, COLOR_PARRY);

    char text[128];
    const char *flaw = replay_flaw(viewer->replay);
    Tick tick = viewer->scrubs ? ticks_in((Micros)((double)share * (double)length)) : viewer_tick(viewer);
    snprintf(text, sizeof text, "%s / %s    tick %lld    %g×    %s", run_time_format(millis_of(tick)).text,
             run_time_format(millis_of(ticks_in(length))).text, (long long)tick, ldexp(1, viewer->doublings),
             flaw ? flaw : "");
    canvas_text(canvas, text, vec(bar.x, bar.y - 10), (TextStyle){FONT_TEXT, 17, 0, ALIGN_LEFT, COLOR_TEXT, 0});
    if (screen->devices->in_use == DEVICE_KEYS || screen->devices->in_use == DEVICE_MOUSE) {
        canvas_text(canvas, menu_focused(&screen->menu)->hint, vec(bar.x + bar.width, bar.y - 10),
                    (TextStyle){FONT_TEXT, 17, 0, ALIGN_RIGHT, COLOR_TEXT_DIM, bar.width * 0.4F});
    }
}

const ScreenType VIEWER_SCREEN = {.title = "Replay",
                                  .shows_fight = true,
                                  .extends_hud = true,
                                  .list = list,
                                  .capture = capture,
                                  .update = update,
                                  .draw = draw,
                                  .release = release};
