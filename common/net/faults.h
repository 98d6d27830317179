/* What a bad network does to datagrams. */
#pragma once

#include "core/tick.h"

typedef struct {
    Micros round_trip; /* Half is added each way. */
    Micros jitter;     /* Plus or minus, each way, so datagrams overtake each other. */
    float loss;        /* A share, each way. */
    float duplicates;  /* A share, each way. */
    Micros outage;     /* A blackout of this length, both ways, every 10 s. */
} Faults;
