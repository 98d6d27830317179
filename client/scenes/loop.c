#include "scenes/loop.h"

#include "core/text.h"
#include "input/inbox.h"
#include "input/pad_poller.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "scenes/frame_watch.h"
#include "scenes/profile/profile.h"

#include <stdio.h>

static const Micros RESTING_PERIOD = 50 * MICROS_PER_MILLI;
/* A menu that is left alone for so long stops moving, and is drawn only now and then. */
static const Micros PATIENCE = 20 * MICROS_PER_SECOND, UNFOCUSED_PATIENCE = 4 * MICROS_PER_SECOND;
static const Micros RESTING_FRAME_PERIOD = 2 * MICROS_PER_SECOND;

typedef struct {
    App *app;
    const Window *window;
    Inbox inbox;
    PadPoller *pads;
    Micros began;                  /* When the app's clock read 0. */
    Micros last_event, last_drawn; /* On the app's clock. */
    FrameWatch watch;
} Loop;

/* A stick at rest still trembles, and SDL tells all that a pad does twice: raw, and as a controller's. */
static bool stirs(const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERAXISMOTION) { return abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 4; }
    return !event_is_from_pad(event) || event->type >= SDL_CONTROLLERBUTTONDOWN;
}

/* Returns the time on the app's clock up to which it has had every event. */
static Micros hand_over_events(Loop *loop) {
    Inbox *inbox = &loop->inbox;
    inbox_collect(inbox);
    Micros now = inbox->collected - loop->began;
    for (int index = 0; index < inbox->count; index++) {
        const Arrival *arrival = &inbox->items[index];
        app_handle(loop->app, &arrival->event, arrival->at - loop->began);
        if (stirs(&arrival->event)) { loop->last_event = now; }
    }
    return now;
}

static bool is_hidden(const Loop *loop) {
    return SDL_GetWindowFlags(loop->window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

static bool game_runs(const App *app) { return app->session && (app->plan.online || !app->scene->pauses); }

static bool is_resting(const Loop *loop) {
    const App *app = loop->app;
    const Frame *frame = app_frame(app);
    if (is_hidden(loop)) { return true; }
    if (viewer_is_playing(&app->viewer)) { return false; }
    if (game_runs(app) && (!frame || frame->run == RUN_FIGHTING)) { return false; }
    bool has_focus = SDL_GetWindowFlags(loop->window->handle) & SDL_WINDOW_INPUT_FOCUS;
    Micros stirred = MAX(MAX(loop->last_event, app->scene_began), app->notice.since);
    return app->now - stirred > (has_focus ? PATIENCE : UNFOCUSED_PATIENCE);
}

/* Some drivers promise to wait for the display and do not. This is a little quicker than those that do. */
static Micros wait_for_next_frame(Loop *loop) {
    bool rests = is_resting(loop);
    Micros period = window_refresh_period(loop->window) * 49 / 50;
    if (rests) { period = game_runs(loop->app) ? micros_of(1) : RESTING_PERIOD; }
    Micros due = loop->app->now + period, now;
    while ((now = hand_over_events(loop)) < due) {
        clock_sleep_until(loop->began + (rests ? due : MIN(due, now + PAD_POLL_PERIOD)));
    }
    return now;
}

static void present(Loop *loop) {
    audio_rest(loop->app->audio, is_hidden(loop) && !loop->app->plan.online);
    if (is_hidden(loop) || (is_resting(loop) && loop->app->now - loop->last_drawn < RESTING_FRAME_PERIOD)) {
        app_skip_drawing(loop->app);
        return;
    }
    loop->last_drawn = loop->app->now;
    Micros began = clock_now();
    if (loop->app->scene->takes_controls) { pad_poller_work(loop->pads); }
    app_draw(loop->app);
    SDL_RenderPresent(loop->window->renderer);
    pad_poller_rest(loop->pads);
    /* A scene that prepares its frames is slow for reasons of its own. */
    if (!loop->app->draws_slowly && !loop->app->scene->prepare &&
        frame_watch_is_slow(&loop->watch, clock_now() - began, window_refresh_period(loop->window))) {
        log_line(LOG_INFO, "drawing is slow here, so the picture is now simpler");
        loop->app->draws_slowly = true;
        profile_apply_settings(loop->app);
    }
}

static bool shows_tick(const App *app, Tick tick) {
    const Frame *frame = app_frame(app);
    const Viewer *viewer = &app->viewer;
    if (viewer->playback) { return viewer->paused || viewer_tick(viewer) >= tick; }
    if (!app->session) { return ticks_in(app->now) >= tick; }
    return app->scene->shows_fight && frame->tick - frame->attempt_began >= tick;
}

static bool run_frames(Loop *loop, const LoopConfig *config, Error *error) {
    App *app = loop->app;
    bool fast_forwards = config->screenshot && !app->plan.online;
    if (fast_forwards && app->viewer.playback) { viewer_approach(app, config->at_tick); }
    for (Tick step = 1; !app->quit; step++) {
        if (fast_forwards) {
            app->quit = SDL_QuitRequested();
            app_update(app, micros_of(step));
        } else {
            app_update(app, wait_for_next_frame(loop));
        }

        if (app->failure.text[0] && (config->headless || config->screenshot)) {
            return error_set(error, "%s", app->failure.text);
        }
        if (config->screenshot && shows_tick(app, config->at_tick)) {
            app_draw(app);
            return view_save_png(app->view, config->screenshot, error);
        }
        if (config->headless && !config->screenshot && (app->scene == &VICTORY_SCENE || app->scene == &DEFEAT_SCENE)) {
            printf("%s in %s\n", app->scene->title, run_time_format(app_frame(app)->result.millis).text);
            return true;
        }
        if (config->headless && app->viewer.paused) { return true; }

        if (config->screenshot) {
            app_skip_drawing(app);
        } else {
            present(loop);
        }
    }
    return !config->screenshot || error_set(error, "stopped before the tick of the screenshot");
}

bool loop_run(App *app, const Window *window, const LoopConfig *config, Error *error) {
    Loop loop = {
        .app = app, .window = window, .inbox = inbox_open(), .pads = pad_poller_start(), .began = config->began};
    bool done = run_frames(&loop, config, error);
    pad_poller_stop(loop.pads);
    inbox_close(&loop.inbox);
    return done;
}
