#include "sync/show_clock.h"

#include "core/basics.h"

#include <math.h>

enum { HURRY_TICKS = 4, JUMP_TICKS = 15 };
static const double DRIFT_MAX = 0.05;
static const double HURRY_RATE = 1.5;
static const double ARRIVAL_WEIGHT = 1.0 / 16;

static double in_ticks(Micros span) { return (double)span * TICKS_PER_SECOND / MICROS_PER_SECOND; }

ShowClock show_clock_start(Tick arrived, Micros now) {
    return (ShowClock){(double)(arrived - SHOW_DELAY_TICKS), (double)arrived - in_ticks(now), 0, 1, now};
}

void show_clock_note_arrival(ShowClock *clock, Tick arrived, Micros now) {
    double surprise = (double)arrived - in_ticks(now) - clock->offset;
    /* So large a step is a new route or a stalled server, not jitter. */
    bool is_step = fabs(surprise) > JUMP_TICKS;
    clock->offset += surprise * (is_step ? 1 : ARRIVAL_WEIGHT);
    clock->jitter += is_step ? 0 : (fabs(surprise) - clock->jitter) * ARRIVAL_WEIGHT;
}

Tick show_clock_advance(ShowClock *clock, Tick complete, Micros now) {
    double elapsed = in_ticks(now - clock->updated_at);
    double limit = (double)(complete + EXTRAPOLATE_TICKS);
    double goal = in_ticks(now) + clock->offset - SHOW_DELAY_TICKS;
    double before = clock->shown;
    double behind = MIN(goal, limit) - (before + elapsed);
    clock->updated_at = now;
    clock->rate = behind > HURRY_TICKS ? HURRY_RATE : 1 + CLAMP(behind * DRIFT_MAX, -DRIFT_MAX, DRIFT_MAX);
    /* After the route has lengthened, drifting back would leave every record late for seconds. */
    if (before + elapsed - goal > HURRY_TICKS) { clock->rate = 1 / HURRY_RATE; }
    double next = behind > JUMP_TICKS ? goal : before + elapsed * clock->rate;
    if (behind > 0) { next = MIN(next, goal); }
    clock->shown = CLAMP(next, before, MAX(before, limit));
    return (Tick)floor(behind > JUMP_TICKS ? clock->shown - elapsed : before);
}

Tick show_clock_advance_shared(ShowClock *clock, SharedClock *shared, Tick complete, Micros now) {
    if (!shared) { return show_clock_advance(clock, complete, now); }
    double limit = MAX(clock->shown, (double)(complete + EXTRAPOLATE_TICKS));
    /* A server that has restarted counts its ticks anew. */
    bool follows = shared->clock.updated_at >= clock->updated_at && shared->clock.rate > 0 &&
                   fabs(shared->clock.offset - clock->offset) <= JUMP_TICKS;
    if (follows) {
        clock->shown = CLAMP(shared->clock.shown, clock->shown, limit);
        clock->rate = shared->clock.rate;
        clock->updated_at = shared->clock.updated_at;
        if (clock->updated_at == now) { return shared->jumped_to; }
    }
    Tick jumped_to = show_clock_advance(clock, complete, now);
    if (clock->shown < limit) { *shared = (SharedClock){*clock, jumped_to}; }
    return jumped_to;
}

Micros show_clock_due(const ShowClock *clock, Tick tick) {
    return clock->updated_at -
           (Micros)((clock->shown - (double)tick) / clock->rate * MICROS_PER_SECOND / TICKS_PER_SECOND);
}
