#include "core/random.h"

uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

Random random_stream(uint64_t seed, uint64_t stream) {
    Random random = {seed};
    random.state = random_bits(&random) ^ stream;
    return (Random){random_bits(&random)};
}

uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)(((random_bits(random) >> 32) * limit) >> 32);
}

float random_between(Random *random, float low, float high) {
    return low + (high - low) * ((float)(random_bits(random) >> 40) / 16777216.0F);
}

bool random_chance(Random *random, float probability) { return random_between(random, 0, 1) < probability; }

/* A sum of twelve uniform draws: near enough to normal, and free of the C library's logarithm. */
float random_normal(Random *random) {
    float sum = -6;
    for (int draw = 0; draw < 12; draw++) { sum += random_between(random, 0, 1); }
    return sum;
}
