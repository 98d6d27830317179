/* Confidence intervals for the difference between two independent samples, the second less the first. */
#pragma once

typedef struct {
    double low, high;
} Interval;

typedef struct {
    double part, whole;
} SampledShare;

typedef struct {
    double count, mean, deviation;
} SampledMean;

/* `risk` is the chance that the interval misses the true difference. */

/* Newcombe's, from two Wilson intervals. Each `whole` is at least 1. */
Interval difference_of_shares(SampledShare first, SampledShare second, double risk);

/* Welch's. Each `count` is at least 2. */
Interval difference_of_means(SampledMean first, SampledMean second, double risk);
