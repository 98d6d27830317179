/* Linked into the game itself: prints when each frame was presented, and the CPU time spent by then, in seconds.
 * It also shows the log's line on a drop in quality. */
#include "platform/log.h"

#include <SDL.h>
#include <stdio.h>
#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void __real_SDL_RenderPresent(SDL_Renderer *renderer), __wrap_SDL_RenderPresent(SDL_Renderer *renderer);

void __wrap_SDL_RenderPresent(SDL_Renderer *renderer) {
    log_configure(LOG_INFO, LOG_TEXT);
    __real_SDL_RenderPresent(renderer);
    fprintf(stderr, "presented %.6f %.6f\n", seconds_on(CLOCK_MONOTONIC), seconds_on(CLOCK_PROCESS_CPUTIME_ID));
}
// NOLINTEND(bugprone-reserved-identifier)
