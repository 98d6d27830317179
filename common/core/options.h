/* Command lines: one table per program drives parsing, checking and --help. */
#pragma once

#include "core/error.h"

enum { OPTIONS_MAX = 48 };

/* Set exactly one of `flag`, `text`, `texts`, `integer`, `number` and `choice`: it receives the value. */
typedef struct {
    const char *name;        /* Without the dashes. */
    const char *placeholder; /* What --help shows for the value; choices list themselves. */
    const char *help;
    bool *flag;
    const char **text;
    const char **texts; /* May be repeated: each value takes the first NULL among `max` places. */
    int64_t *integer;
    double *number;
    double min, max; /* For `integer` and `number`. */
    int *choice;
    const char *const *choices;
    size_t choice_count;
} Option;

typedef struct {
    const char *name;
    const char *usage;    /* Printed above the options. */
    const char *examples; /* Printed below them. */
    const Option *options;
    size_t option_count;
    bool refuses_repeats;           /* Otherwise the last value wins. */
    const char *const *environment; /* NAME=VALUE entries and then NULL, or NULL. They set options that no flag does. */
} Program;

typedef struct {
    char **words;
    int count;
} Operands;

#define VARIABLE_PREFIX "RIPOSTE_"

typedef struct {
    char text[64];
} VariableName;

/* RIPOSTE_MAX_ROOMS for --max-rooms. */
VariableName option_variable(const Option *option);

/* Stores each option and returns the other words, which it moves up in `argv`. Answers --help and --version, and
 * reports wrong usage, by ending the program. */
Operands options_parse(const Program *program, int argc, char **argv);

/* Prints the problem and a pointer to --help, and exits with EXIT_WRONG_USAGE. */
PRINTF_LIKE(2, 3) _Noreturn void options_reject(const Program *program, const char *format, ...);
