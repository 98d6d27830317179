/* Linked into the game itself: prints when each frame was presented, and the CPU time spent by then, in seconds,
 * and which quality is in force. */
#include "view/view.h"

#include <stdio.h>
#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void __real_SDL_RenderPresent(SDL_Renderer *renderer), __wrap_SDL_RenderPresent(SDL_Renderer *renderer);
void __real_view_set_options(View *view, ViewOptions options), __wrap_view_set_options(View *view, ViewOptions options);

void __wrap_view_set_options(View *view, ViewOptions options) {
    fprintf(stderr, "quality %s\n", options.quality == QUALITY_LOW ? "low" : "full");
    __real_view_set_options(view, options);
}

void __wrap_SDL_RenderPresent(SDL_Renderer *renderer) {
    __real_SDL_RenderPresent(renderer);
    fprintf(stderr, "presented %.6f %.6f\n", seconds_on(CLOCK_MONOTONIC), seconds_on(CLOCK_PROCESS_CPUTIME_ID));
}
// NOLINTEND(bugprone-reserved-identifier)
