#include "scenes/loop.h"

#include "core/text.h"
#include "platform/clock.h"
#include "platform/events.h"
#include "platform/frame_loop.h"
#include "platform/log.h"
#include "scenes/frame_watch.h"
#include "scenes/screens/results.h"
#include "scenes/screens/viewer.h"

#include <stdio.h>

static const Micros RESTING_PERIOD = 50 * MICROS_PER_MILLI;
/* A menu that is left alone for so long stops moving, and is drawn only now and then. */
static const Micros REST_AFTER = 20 * MICROS_PER_SECOND, UNFOCUSED_REST_AFTER = 4 * MICROS_PER_SECOND;
static const Micros RESTING_FRAME_PERIOD = 2 * MICROS_PER_SECOND;

struct Loop {
    Shell *shell;
    Window *window;
    LoopConfig config;
    EventQueue events;
    Micros now, last_event, last_drawn; /* On the shell's clock. */
    FrameWatch watch;
    bool draws_slowly, has_lost_graphics;
    Tick steps; /* Above 0 when a screenshot skips ahead, a tick at a time. */
    Error failure;
};

static Viewer *viewer_of(const Loop *loop) { return viewer_in(shell_screen(loop->shell)); }

static bool is_online(const Loop *loop) {
    const Session *session = shell_session(loop->shell);
    return session && session_is_online(session);
}

Loop *loop_create(Shell *shell, Window *window, const LoopConfig *config) {
    Loop *loop = allocate(1, sizeof *loop);
    *loop = (Loop){.shell = shell, .window = window, .config = *config, .events = event_queue_open()};
    if (config->screenshot && !is_online(loop)) { loop->steps = 1; }
    if (config->screenshot && viewer_of(loop)) { viewer_approach(viewer_of(loop), config->at_tick); }
    if (config->screenshot) { error_set(&loop->failure, "stopped before the tick of the screenshot"); }
    return loop;
}

/* A stick at rest still trembles, and SDL tells all that a pad does twice: raw, and as a controller's. */
static bool is_activity(const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERAXISMOTION) { return abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 4; }
    return !event_is_from_pad(event) || event->type >= SDL_CONTROLLERBUTTONDOWN;
}

/* Moves the clock to the time up to which the shell has had every event. */
static void hand_over_events(Loop *loop) {
    EventQueue *events = &loop->events;
    event_queue_collect(events);
    loop->now = events->collected - loop->config.began;
    for (const TimedEvent *timed = events->items; timed < events->items + events->count; timed++) {
        shell_handle(loop->shell, &timed->event, timed->at - loop->config.began);
        loop->has_lost_graphics |= timed->event.type == SDL_RENDER_DEVICE_RESET;
        if (is_activity(&timed->event)) { loop->last_event = loop->now; }
    }
}

static bool renew_graphics(Loop *loop) {
    const Session *session = shell_session(loop->shell);
    const Frame *frame = shell_frame(loop->shell);
    const Content *content = session ? session_content(session) : NULL;
    loop->has_lost_graphics = false;
    return window_renew_graphics(loop->window, frame ? frame->content : content, &loop->failure);
}

static void step_ahead(Loop *loop) {
    loop->now = micros_of(loop->steps++);
    if (SDL_QuitRequested()) { shell_go(loop->shell, next_is(NEXT_QUIT)); }
}

static bool is_hidden(const Loop *loop) {
    return SDL_GetWindowFlags(loop->window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

static bool session_runs(const Loop *loop) {
    return is_online(loop) || (shell_session(loop->shell) && !shell_screen(loop->shell)->type->pauses);
}

/* A fight, the way to one, or a replay. */
static bool shows_action(const Loop *loop) {
    const Frame *frame = shell_frame(loop->shell);
    if (is_hidden(loop)) { return false; }
    if (viewer_of(loop)) { return !viewer_is_paused(viewer_of(loop)); }
    return session_runs(loop) && (!frame || frame->run == RUN_FIGHTING);
}

static bool is_resting(const Loop *loop) {
    if (is_hidden(loop)) { return true; }
    const Screen *top = shell_screen(loop->shell);
    bool has_focus = SDL_GetWindowFlags(loop->window->handle) & SDL_WINDOW_INPUT_FOCUS;
    Micros changed = MAX(MAX(loop->last_event, top->began), top->notice->since);
    return !shows_action(loop) && loop->now - changed > (has_focus ? REST_AFTER : UNFOCUSED_REST_AFTER);
}

static Micros next_frame_due(const Loop *loop) {
    /* Some drivers promise to wait for the display and do not. This is a little quicker than those that do. */
    Micros period = window_refresh_period(loop->window) * 49 / 50;
    if (is_resting(loop)) { period = session_runs(loop) ? micros_of(1) : RESTING_PERIOD; }
    return loop->config.began + loop->now + period;
}

static void present(Loop *loop) {
    const ScreenType *type = shell_screen(loop->shell)->type;
    audio_rest(loop->window->audio, is_hidden(loop) && !is_online(loop));
    window_keep_awake(shows_action(loop));
    event_queue_time_pads(&loop->events, type->takes_controls);
    if (is_hidden(loop) || (is_resting(loop) && loop->now - loop->last_drawn < RESTING_FRAME_PERIOD)) {
        shell_skip_drawing(loop->shell);
        return;
    }
    loop->last_drawn = loop->now;
    Micros began = clock_now();
    shell_draw(loop->shell);
    SDL_RenderPresent(loop->window->renderer);
    /* A screen that prepares its frames is slow for reasons of its own. */
    if (!loop->draws_slowly && !type->prepare &&
        frame_watch_is_slow(&loop->watch, clock_now() - began + frame_loop_display_wait(),
                            window_refresh_period(loop->window))) {
        log_line(LOG_INFO, "drawing is slow here, so the picture is now simpler");
        loop->draws_slowly = true;
        shell_set_draws_slowly(loop->shell, true);
    }
}

static bool shows_tick(const Loop *loop, Tick tick) {
    const Frame *frame = shell_frame(loop->shell);
    const Viewer *viewer = viewer_of(loop);
    if (viewer) { return viewer_is_paused(viewer) || viewer_tick(viewer) >= tick; }
    if (!shell_session(loop->shell)) { return ticks_in(loop->now) >= tick; }
    if (!shell_screen(loop->shell)->type->shows_fight) { return false; }
    if (frame->gauntlet.stage == GAUNTLET_NONE) { return frame->tick - frame->attempt_began >= tick; }
    return ticks_in(session_time_fought(shell_session(loop->shell))) >= tick;
}

static bool prints_gauntlet_result(const GauntletNews *gauntlet) {
    if (gauntlet->stage != GAUNTLET_OVER) { return false; }
    printf("%s in %s, with %d of %d fights won\n", gauntlet->outcome == GAUNTLET_WON ? "Victory" : "Defeat",
           run_time_format(gauntlet->millis).text, gauntlet->reached, gauntlet->fights);
    return true;
}

/* For a run that nobody attends: whether it is over, well or not. */
static bool finishes_job(Loop *loop) {
    const LoopConfig *config = &loop->config;
    const ScreenType *type = shell_screen(loop->shell)->type;
    if (shell_failure(loop->shell)->text[0]) {
        loop->failure = *shell_failure(loop->shell);
        return true;
    }
    if (config->screenshot) {
        if (!shows_tick(loop, config->at_tick)) { return false; }
        shell_draw(loop->shell);
        if (view_save_png(loop->window->view, config->screenshot, &loop->failure)) { loop->failure = (Error){0}; }
        return true;
    }
    const Frame *frame = viewer_of(loop) ? NULL : shell_frame(loop->shell);
    if (frame && frame->gauntlet.stage != GAUNTLET_NONE) { return prints_gauntlet_result(&frame->gauntlet); }
    if (type == &VICTORY_SCREEN || type == &DEFEAT_SCREEN) {
        printf("%s in %s\n", type->title, run_time_format(shell_frame(loop->shell)->result.millis).text);
        return true;
    }
    return viewer_of(loop) && viewer_is_paused(viewer_of(loop));
}

Micros loop_frame(Loop *loop) {
    (loop->steps ? step_ahead : hand_over_events)(loop);
    if (loop->has_lost_graphics && !renew_graphics(loop)) { return FRAME_LOOP_END; }
    shell_update(loop->shell, loop->now);
    if ((loop->config.headless || loop->config.screenshot) && finishes_job(loop)) { return FRAME_LOOP_END; }
    if (loop->config.screenshot) {
        shell_skip_drawing(loop->shell);
    } else {
        present(loop);
    }
    if (shell_has_quit(loop->shell)) { return FRAME_LOOP_END; }
    return loop->steps ? loop->config.began : next_frame_due(loop);
}

bool loop_finish(Loop *loop, Error *error) {
    *error = loop->failure;
    event_queue_close(&loop->events);
    free(loop);
    return !error->text[0];
}
