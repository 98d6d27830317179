/* How well one player fought a fight that was won: stars for each of four parts, and a letter for their sum. */
#pragma once

#include "core/text.h"
#include "sync/frame.h"

/* Progress files hold the letters. */
typedef enum { GRADE_NONE, GRADE_D, GRADE_C, GRADE_B, GRADE_A, GRADE_S, GRADE_COUNT } Grade;
extern const char *const GRADE_LETTERS[GRADE_COUNT];

typedef enum { GRADED_TIME, GRADED_HITS, GRADED_PARRIES, GRADED_TEAM, GRADED_COUNT } Graded;

enum { STARS_MAX = 3 };

typedef struct {
    int value;            /* Whole seconds, hits, blows parried or feats. */
    int goals[STARS_MAX]; /* The value that earns each star: at most so many seconds or hits, at least the others. */
    int stars;
} GradePart;

typedef struct {
    Grade grade;
    GradePart parts[GRADED_COUNT];
    int part_count; /* A lone player is not graded on team play. */
    int blows;      /* The gold ones that the player is held to have met. */
} Grading;

/* The time that earns every star: the map's `par`, or else an estimate from its enemies and its length. */
int par_seconds(const Content *content, int party);

Grading grading_of(int par, int32_t millis, const Tally *tally, int party);

/* Of the fight whose victory the Frame shows. */
Grading grading_in(const Frame *frame, int seat);

/* The parts as they would be after the fewest stars more that raise the grade, taken from the weakest parts. */
Grading grading_raised(const Grading *grading);

/* As "For an A: take 2 hits or fewer." */
Line grading_advice(const Grading *grading);

/* As "2:05". */
Name minutes_and_seconds(int seconds);
