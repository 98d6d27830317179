#include "qa/progress.h"

#include "core/basics.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <stdio.h>

static const Micros INTERVAL = 10 * MICROS_PER_SECOND;

ProgressMeter progress_start(void) { return (ProgressMeter){clock_now()}; }

void progress_tell(ProgressMeter *progress, double share, int64_t runs, int64_t ticks_played, int64_t failures) {
    if (clock_now() - progress->told < INTERVAL) { return; }
    progress->told = clock_now();
    fprintf(stderr, "%3.0f%%: %" PRId64 " runs, %.2f player-hours, %" PRId64 " failures\n", 100 * MIN(share, 1), runs,
            player_hours(ticks_played), failures);
}
