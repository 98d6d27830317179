/* A line on stderr now and then, during a long job. */
#pragma once

#include "core/tick.h"

typedef struct {
    Micros told;
} ProgressMeter;

ProgressMeter progress_start(void);
void progress_tell(ProgressMeter *progress, double share, int64_t runs, int64_t ticks_played, int64_t failures);

static inline double player_hours(int64_t ticks_played) { return (double)ticks_played / TICKS_PER_SECOND / 3600; }
