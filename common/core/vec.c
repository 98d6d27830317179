#include "core/vec.h"

float sine_of_turns(float turns) {
    float phase = turns - floorf(turns + 0.5F);
    if (fabsf(phase) > 0.25F) { phase = copysignf(0.5F, phase) - phase; }
    float angle = phase * 6.2831853F;
    float square = angle * angle;
    return angle *
           (1 + square * (-1.0F / 6 + square * (1.0F / 120 + square * (-1.0F / 5040 + square * (1.0F / 362880)))));
}

Vec vec_of_degrees(float degrees) {
    static const Vec QUARTERS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    float quarters = floorf(degrees / 90 + 0.5F);
    float sine = sine_of_turns((degrees - quarters * 90) / 360);
    return vec_rotate(vec(sqrtf(1 - sine * sine), sine), QUARTERS[(int)fmodf(quarters, 4) & 3]);
}
