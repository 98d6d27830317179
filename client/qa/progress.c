#include "qa/progress.h"

#include "core/basics.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <stdio.h>

static const Micros INTERVAL = 10 * MICROS_PER_SECOND;

Ticker progress_start(void) { return (Ticker){clock_now()}; }

void progress_tell(Ticker *progress, double share, int64_t runs, int64_t ticks_played, int64_t failures) {
    if (clock_now() - progress->told < INTERVAL) { return; }
    progress->told = clock_now();
    fprintf(stderr, "%3.0f%%: %" PRId64 " runs, %.2f player-hours, %" PRId64 " failures\n", 100 * MIN(share, 1), runs,
            player_hours(ticks_played), failures);
}
