#include "input/pad_poller.h"

#include "core/basics.h"
#include "platform/clock.h"

#include <SDL.h>

struct PadPoller {
    SDL_Thread *thread;
    SDL_mutex *turn; /* The caller holds it to keep the thread at rest. */
    bool works, stopping;
};

static int poll_pads(void *context) {
    PadPoller *poller = context;
    for (bool stopping = false; !stopping;) {
        SDL_LockMutex(poller->turn);
        stopping = poller->stopping;
        SDL_GameControllerUpdate();
        SDL_UnlockMutex(poller->turn);
        clock_sleep_until(clock_now() + PAD_POLL_PERIOD);
    }
    return 0;
}

PadPoller *pad_poller_start(void) {
    PadPoller *poller = allocate(1, sizeof *poller);
    poller->turn = SDL_CreateMutex();
    SDL_LockMutex(poller->turn);
    poller->thread = SDL_CreateThread(poll_pads, "poll pads", poller);
    return poller;
}

void pad_poller_stop(PadPoller *poller) {
    pad_poller_rest(poller);
    poller->stopping = true;
    SDL_UnlockMutex(poller->turn);
    SDL_WaitThread(poller->thread, NULL);
    SDL_DestroyMutex(poller->turn);
    free(poller);
}

void pad_poller_work(PadPoller *poller) {
    if (poller->works || SDL_NumJoysticks() == 0) { return; }
    poller->works = true;
    SDL_UnlockMutex(poller->turn);
}

void pad_poller_rest(PadPoller *poller) {
    if (poller->works) { SDL_LockMutex(poller->turn); }
    poller->works = false;
}
