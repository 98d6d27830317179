/* How runs ended, with a row for each level, skill and fighter. */
#pragma once

#include "qa/output_buffer.h"
#include "sim/run.h"

#include <jansson.h>

/* Of some measurements: enough for their mean and their standard deviation. */
typedef struct {
    double count, sum, squares;
} Spread;

void spread_add(Spread *spread, double value);
void spread_merge(Spread *spread, Spread more);
double spread_mean(Spread spread);

/* Sets NAME_mean and NAME_deviation, which are null without the one or two measurements that they need. */
void spread_to_json(Spread spread, const char *name, json_t *object);

typedef struct {
    char level[2 * sizeof(Name)];
    const char *skill;              /* Lasts as long as the program. */
    int skill_rank;                 /* From the weakest. */
    char fighter[4 * sizeof(Name)]; /* Those of a mixed party are joined by '+'. */
    int64_t victories, defeats, stalls;
    Spread seconds, damage; /* Of the runs that were won or lost. */
} ResultRow;

/* Starts zeroed. Each level's rows stand together, from the weakest skill. `rows` is released with free(). */
typedef struct {
    ResultRow *rows;
    size_t count;
} Results;

/* Adds to the row of the same level, skill and fighter, or as a new one. */
void results_add(Results *results, const ResultRow *more);

static inline int64_t row_runs(const ResultRow *row) { return row->victories + row->defeats + row->stalls; }

typedef struct {
    char text[8 * sizeof(Name)];
} RowName;

/* As "cinder/expert/blade". */
RowName row_name(const ResultRow *row);

/* A new object, with a member for each row's name. */
json_t *results_to_json(const Results *results);

/* Nothing, unless there are several rows. */
void results_print(const Results *results, OutputBuffer *out);
