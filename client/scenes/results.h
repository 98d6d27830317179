/* The end of an attempt. */
#pragma once

#include <stdint.h>

typedef struct {
    char text[24];
} RunTime;

/* As "1:07.250". */
RunTime run_time_format(int32_t millis);
