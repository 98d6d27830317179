/* One allowance (core/allowance.h) for each origin. */
#pragma once

#include "core/allowance.h"
#include "core/tick.h"
#include "link/origin.h"

enum { ALLOWANCES_REMEMBERED = 1024 };

/* Zero is an empty one. When it is full, the origin that has used least is forgotten. */
typedef struct {
    int count;
    struct {
        Origin origin;
        Micros paid_until;
    } entries[ALLOWANCES_REMEMBERED];
} OriginAllowances;

/* Valid until the next call. */
Micros *origin_allowance(OriginAllowances *table, Origin origin, Micros now);
