#include "core/vec.h"

float sine_of_turns(float turns) {
    float phase = turns - floorf(turns + 0.5F);
    if (fabsf(phase) > 0.25F) { phase = copysignf(0.5F, phase) - phase; }
    float angle = phase * 6.2831853F;
    float square = angle * angle;
    return angle * (1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72))));
}

Vec vec_of_degrees(float degrees) { return vec(sine_of_turns(degrees / 360 + 0.25F), sine_of_turns(degrees / 360)); }
