#include "qa/difference.h"

#include <math.h>

enum { HALVINGS = 50, SLICES = 400 };
static const double RIGHT_ANGLE = 1.5707963267948966;
static const double FREEDOM_MAX = 1000; /* From here on Student's distribution is the normal one, to three figures. */

/* With t = sqrt(freedom) * tan(angle), Student's density is a power of the angle's cosine. By Simpson's rule. */
static double weight_between(double from, double to, double freedom) {
    double sum = 0, step = (to - from) / SLICES;
    for (int slice = 0; slice <= SLICES; slice++) {
        double factor = slice == 0 || slice == SLICES ? 1 : slice % 2 ? 4 : 2;
        sum += factor * pow(fabs(cos(from + slice * step)), freedom - 1);
    }
    return sum * step;
}

/* The t that is exceeded, either way, with a chance of `risk`. */
static double critical_value(double risk, double freedom) {
    freedom = fmin(freedom, FREEDOM_MAX);
    double tail = risk * weight_between(0, RIGHT_ANGLE, freedom), low = 0, high = RIGHT_ANGLE;
    for (int halving = 0; halving < HALVINGS; halving++) {
        double middle = (low + high) / 2;
        *(weight_between(middle, RIGHT_ANGLE, freedom) > tail ? &low : &high) = middle;
    }
    return sqrt(freedom) * tan(low);
}

/* How far below and above the share its Wilson interval reaches. */
static Interval wilson_reach(SampledShare sample, double z) {
    double share = sample.part / sample.whole, weight = sample.whole + z * z;
    double centre = (sample.part + z * z / 2) / weight;
    double half = z * sqrt(sample.part * (1 - share) + z * z / 4) / weight;
    return (Interval){share - (centre - half), centre + half - share};
}

Interval difference_of_shares(SampledShare first, SampledShare second, double risk) {
    double z = critical_value(risk, FREEDOM_MAX), difference = second.part / second.whole - first.part / first.whole;
    Interval before = wilson_reach(first, z), after = wilson_reach(second, z);
    return (Interval){difference - hypot(after.low, before.high), difference + hypot(after.high, before.low)};
}

Interval difference_of_means(SampledMean first, SampledMean second, double risk) {
    double before = first.deviation * first.deviation / first.count;
    double after = second.deviation * second.deviation / second.count;
    double variance = before + after, difference = second.mean - first.mean;
    if (variance == 0) { return (Interval){difference, difference}; }
    double freedom = variance * variance / (before * before / (first.count - 1) + after * after / (second.count - 1));
    double half = critical_value(risk, freedom) * sqrt(variance);
    return (Interval){difference - half, difference + half};
}
