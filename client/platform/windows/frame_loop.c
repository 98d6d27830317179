/* While the player drags the window or holds its menu open, Windows stays in a loop of its own within SDL_PumpEvents.
 * So events are pumped here, between frames, and a timer runs the frames that fall due meanwhile. */
#include "platform/frame_loop.h"

#include "platform/clock.h"
#include "platform/windows/win32.h"

#include <SDL.h>
#include <stdlib.h>

static FrameLoop running;
static Micros due;
static bool is_in_frame;

static void run_frame(void) {
    is_in_frame = true;
    due = running.frame(running.context);
    is_in_frame = false;
}

static void CALLBACK run_frame_while_held(HWND window, UINT message, UINT_PTR timer, DWORD time) {
    (void)window, (void)message, (void)timer, (void)time;
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    GetGUIThreadInfo(GetCurrentThreadId(), &thread);
    if (!(thread.flags & (GUI_INMOVESIZE | GUI_INMENUMODE)) || is_in_frame) { return; }
    if (due != FRAME_LOOP_END && clock_now() >= due - USER_TIMER_MINIMUM * MICROS_PER_MILLI) { run_frame(); }
}

int frame_loop_run(FrameLoop loop) {
    running = loop;
    for (due = 0; due != FRAME_LOOP_END;) {
        clock_sleep_until(due);
        UINT_PTR timer = SetTimer(NULL, 0, USER_TIMER_MINIMUM, run_frame_while_held);
        SDL_PumpEvents();
        KillTimer(NULL, timer);
        if (due != FRAME_LOOP_END) { run_frame(); }
    }
    return loop.finish ? loop.finish(loop.context) : EXIT_SUCCESS;
}

Micros frame_loop_display_wait(void) { return 0; }
