#include "core/options.h"

#include "core/text.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_HELP = 'h', CODE_VERSION = 256, CODE_FIRST_OPTION };

typedef struct {
    char text[128];
} Label;

void options_reject(const Program *program, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line problem = line_of_list(format, arguments);
    va_end(arguments);

    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", program->name, problem.text, program->name);
    exit(EXIT_WRONG_USAGE);
}

static Label value_label(const Option *option) {
    Label label = {0};
    if (option->placeholder) { text_copy(label.text, sizeof label.text, option->placeholder); }
    for (size_t index = 0; index < option->choice_count; index++) {
        size_t used = strlen(label.text);
        snprintf(label.text + used, sizeof label.text - used, "%s%s", index ? "|" : "", option->choices[index]);
    }
    return label;
}

static void print_help(const Program *program) {
    enum { COLUMN = 26 };
    printf("%s\nOptions:\n", program->usage);
    for (size_t index = 0; index < program->option_count; index++) {
        const Option *option = &program->options[index];
        int width = printf("  --%s %s", option->name, value_label(option).text);
        if (width >= COLUMN) { putchar('\n'); }
        printf("%*s%s\n", width >= COLUMN ? COLUMN : COLUMN - width, "", option->help);
    }
    printf("%-*sshow this text\n%-*sshow the version\n", COLUMN, "  --help", COLUMN, "  --version");
    printf("\nExamples:\n%s", program->examples);
}

static void store_number(const Program *program, const Option *option, const char *source, const char *value) {
    char *end;
    errno = 0;
    int64_t whole = option->integer ? strtoll(value, &end, 10) : 0;
    double number = option->integer ? (double)whole : strtod(value, &end);
    if (end == value || *end || errno || !(number >= option->min && number <= option->max)) {
        options_reject(program, "%s takes a %snumber from %.15g to %.15g, not '%s'", source,
                       option->integer ? "whole " : "", option->min, option->max, value);
    }
    if (option->integer) {
        *option->integer = whole;
    } else {
        *option->number = number;
    }
}

/* `source` is the flag or variable that gave the value, for the error. */
static void store(const Program *program, const Option *option, const char *source, const char *value) {
    if (option->flag) {
        *option->flag = strcmp(value, "0") != 0;
    } else if (option->text) {
        *option->text = value;
    } else if (option->texts) {
        int count = 0;
        while (count < option->max && option->texts[count]) { count++; }
        if (count >= option->max) { options_reject(program, "%s can be given at most %d times", source, count); }
        option->texts[count] = value;
    } else if (option->choice) {
        *option->choice = text_find(value, option->choices, option->choice_count);
        if (*option->choice < 0) {
            options_reject(program, "%s takes %s, not '%s'", source, value_label(option).text, value);
        }
    } else {
        store_number(program, option, source, value);
    }
}

static void store_from_environment(const Program *program, const Option *option) {
    Label variable;
    snprintf(variable.text, sizeof variable.text, "RIPOSTE_%s", option->name);
    for (char *letter = variable.text; *letter; letter++) { *letter = (char)(*letter == '-' ? '_' : toupper(*letter)); }
    const char *value = getenv(variable.text);
    if (value && *value) { store(program, option, variable.text, value); }
}

Operands options_parse(const Program *program, int argc, char **argv) {
    assert(program->option_count <= OPTIONS_MAX);
    struct option table[OPTIONS_MAX + 3] = {{"help", no_argument, NULL, CODE_HELP},
                                            {"version", no_argument, NULL, CODE_VERSION}};
    for (size_t index = 0; index < program->option_count; index++) {
        const Option *option = &program->options[index];
        table[index + 2] = (struct option){option->name, option->flag ? no_argument : required_argument, NULL,
                                           CODE_FIRST_OPTION + (int)index};
    }

    bool given[OPTIONS_MAX] = {0};
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == CODE_HELP) { print_help(program); }
        if (code == CODE_VERSION) { printf("%s %s\n", program->name, RIPOSTE_VERSION); }
        if (code == CODE_HELP || code == CODE_VERSION) { exit(EXIT_SUCCESS); }
        if (code == ':') { options_reject(program, "%s needs a value", argv[optind - 1]); }
        if (code == '?' && optopt > 0 && optopt < CODE_VERSION) {
            options_reject(program, "unknown option '-%c'", optopt);
        }
        if (code == '?') { options_reject(program, "unknown option '%s'", argv[optind - 1]); }
        const Option *option = &program->options[code - CODE_FIRST_OPTION];
        Label flag;
        snprintf(flag.text, sizeof flag.text, "--%s", option->name);
        store(program, option, flag.text, optarg ? optarg : "1");
        given[code - CODE_FIRST_OPTION] = true;
    }
    for (size_t index = 0; program->reads_environment && index < program->option_count; index++) {
        if (!given[index]) { store_from_environment(program, &program->options[index]); }
    }
    return (Operands){argv + optind, argc - optind};
}
