/* The game's own loop in a real window, on displays of 4 to 240 Hz. Keys, the mouse and a pad are worked in real time
 * while the loop is held up in drawing, and each press must act once, on the tick in which it was made.
 * A press is known to lie between two readings of the clock, so a busy machine widens the check and never fails it. */
#include "client/scenes/walk.h"

#include "platform/frame_loop.h"
#include "scenes/loop.h"
#include "support/display.h"

#define Window XWindow
#define Screen XScreen
#define Font XFont
#include <SDL_syswm.h>
#include <X11/extensions/XTest.h>
#undef Window
#undef Screen
#undef Font

enum {
    ROUNDS = 6,
    KEYCODE_J = 44,
    PRESSES_MAX = 256,
    ANY_PRESS = PRESS_SLASH | PRESS_GUARD | PRESS_DASH | PRESS_SHOOT
};

/* Not a whole number of ticks, so that the presses fall on every part of one. */
static const Micros STEP_PERIOD = 41 * MICROS_PER_MILLI, SETTLING = 200 * MICROS_PER_MILLI;
static const Micros STAMP_ERROR = 1500; /* A stamp counts whole milliseconds, perhaps of a coarse clock. */

typedef struct {
    Command command;
    Micros earliest, latest; /* On the game's clock. */
} Press;

typedef struct {
    Press items[PRESSES_MAX];
    int count;
} Presses;

static Display *display;
static SDL_Joystick *pad;
static Controller *controller;
static struct {
    Micros period, began, next_step, last_due;
    int steps;
    Presses made, acted;
} trial;

static void note(Presses *presses, Press press) {
    assert_true(presses->count < PRESSES_MAX);
    presses->items[presses->count++] = press;
}

static Command note_command(void *context, const Frame *frame, Micros due) {
    (void)context, (void)frame;
    Command command = controller_command(controller, due);
    if (command & ANY_PRESS) { note(&trial.acted, (Press){command & ANY_PRESS, trial.last_due, due}); }
    trial.last_due = due;
    return command;
}

static Command tap_key(void) {
    XTestFakeKeyEvent(display, KEYCODE_J, True, 0);
    XTestFakeKeyEvent(display, KEYCODE_J, False, 0);
    return PRESS_SLASH;
}

static Command begin_stroke(void) {
    XTestFakeMotionEvent(display, 0, 100, 120, 0);
    XTestFakeButtonEvent(display, Button1, True, 0);
    return PRESS_GUARD;
}

static Command swipe(void) {
    XTestFakeMotionEvent(display, 0, 160, 120, 0);
    return PRESS_DASH_RIGHT;
}

static Command end_stroke(void) {
    XTestFakeButtonEvent(display, Button1, False, 0);
    return 0;
}

/* The loop's thread is here, so only another can poll the pad. */
static void set_pad(Uint8 down) {
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, down);
    for (Micros deadline = clock_now() + 60 * MICROS_PER_SECOND;
         SDL_JoystickGetButton(pad, SDL_CONTROLLER_BUTTON_Y) != down;) {
        assert_true(clock_now() < deadline);
        clock_sleep_until(clock_now() + 100);
    }
    /* Waits for the rest of that poll. */
    SDL_LockJoysticks();
    SDL_UnlockJoysticks();
}

static Command push_pad(void) {
    set_pad(1);
    return PRESS_SHOOT;
}

static Command release_pad(void) {
    set_pad(0);
    return 0;
}

static Command (*const STEPS[])(void) = {tap_key, begin_stroke, swipe, push_pad, end_stroke, release_pad};
enum { STEP_COUNT = ROUNDS * COUNT_OF(STEPS) };

static Micros game_clock(void) { return session_clock_after(own_session(), clock_now() - trial.began - game->now); }

static void take_step(void) {
    Press press = {.earliest = game_clock()};
    press.command = STEPS[(size_t)trial.steps++ % COUNT_OF(STEPS)]();
    XSync(display, False);
    press.latest = game_clock();
    if (press.command) { note(&trial.made, press); }
    trial.next_step = clock_now() + STEP_PERIOD;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
Controls __wrap_controller_controls(Controller *wrapped) {
    controller = wrapped;
    return (Controls){note_command, NULL};
}

Micros __wrap_window_refresh_period(const Window *wrapped) {
    (void)wrapped;
    return trial.period;
}

/* Holds the loop up until the next refresh, as a display does. */
void __wrap_shell_draw(Shell *wrapped) {
    shell_skip_drawing(wrapped);
    game->now = top()->now;
    Micros refresh = trial.began + game->now + trial.period;
    /* A frame that has become a stall has no game time left to tell presses apart. */
    while (trial.steps < STEP_COUNT && trial.next_step < refresh) {
        clock_sleep_until(trial.next_step);
        if (game_clock() + STEP_PERIOD / 2 > session_clock_after(own_session(), TICK_NEVER)) { break; }
        take_step();
    }
    clock_sleep_until(refresh);
    if (trial.steps == STEP_COUNT && trial.last_due > trial.made.items[trial.made.count - 1].latest + SETTLING) {
        go(next_is(NEXT_QUIT));
    }
}
// NOLINTEND(bugprone-reserved-identifier)

static Micros run_frame(void *loop) { return loop_frame(loop); }

static void play_at(int hertz) {
    game->setup.level = (Name){"tutorial"};
    memset(&trial, 0, sizeof trial);
    renew_shell(&window);
    play();
    while (!is_at(&FIGHT_SCREEN)) { run(1); }
    trial.period = MICROS_PER_SECOND / hertz;
    trial.began = clock_now() - game->now;
    trial.next_step = clock_now() + SETTLING + trial.period;
    Loop *loop = loop_create(game->shell, &window, &(LoopConfig){.began = trial.began});
    frame_loop_run((FrameLoop){loop, run_frame});
    assert_true(loop_finish(loop, &(Error){0}));
}

TEST(every_press_acts_once_on_its_own_tick_at_any_frame_rate) {
    static const int RATES[] = {4, 30, 60, 144, 240};
    pad = plug_pad();
    for (size_t rate = 0; rate < COUNT_OF(RATES); rate++) {
        play_at(RATES[rate]);
        assert_int_equal(trial.acted.count, trial.made.count);
        Micros worst = 0, doubt = 0;
        for (int index = 0; index < trial.made.count; index++) {
            Press made = trial.made.items[index], tick = trial.acted.items[index];
            assert_int_equal(tick.command, made.command);
            worst = MAX(worst, MAX(made.earliest - tick.latest, tick.earliest - made.latest));
            doubt += (made.latest - made.earliest) / trial.made.count;
        }
        print_message("%3d Hz: %d presses, each timed to %d us on average; at worst %d us outside its tick\n",
                      RATES[rate], trial.made.count, (int)doubt, (int)worst);
        assert_in_range(worst, 0, STAMP_ERROR);
    }
    pull_pad(pad);
}

static int open_real_window(void **state) {
    (void)state;
    display_start("320x240");
    /* Graphics drivers leak as they unload. */
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    open_window_on("x11");
    SDL_RenderSetVSync(window.renderer, 0);
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    assert_true(SDL_GetWindowWMInfo(window.handle, &info));
    display = info.info.x11.display;
    return 0;
}

static int close_real_window(void **state) {
    close_window(state);
    display_stop();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {WALK(every_press_acts_once_on_its_own_tick_at_any_frame_rate)};
    return cmocka_run_group_tests(tests, open_real_window, close_real_window);
}
