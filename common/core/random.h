/* Seeded random streams (SplitMix64). Equal seeds give equal draws everywhere. Not for secrets. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* Streams of one seed are unrelated to each other. */
Random random_stream(uint64_t seed, uint64_t stream);

uint64_t random_bits(Random *random);
uint32_t random_below(Random *random, uint32_t limit); /* 0 to limit - 1; 0 when limit is 0. */
float random_between(Random *random, float low, float high);
bool random_chance(Random *random, float probability);
float random_normal(Random *random); /* Mean 0, standard deviation 1. */
