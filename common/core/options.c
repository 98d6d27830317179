#include "core/options.h"

#include "core/text.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    bool valid = option->integer ? text_to_integer(value, option->integer) : text_to_number(value, option->number);
    double number = option->integer ? (double)*option->integer : *option->number;
    if (valid && number >= option->min && number <= option->max) { return; }
    options_reject(program, "%s takes a %snumber from %.15g to %.15g, not '%s'%s", source,
                   option->integer ? "whole " : "", option->min, option->max, value,
                   strchr(value, ',') ? "; write it without a comma" : "");
}

/* -1 for none. */
static int find_choice(const char *value, const char *const *choices, size_t count) {
    Line meant = text_tidy(value);
    for (size_t index = 0; index < count; index++) {
        if (text_equals_ignoring_case(meant.text, choices[index])) { return (int)index; }
    }
    return -1;
}

static void store_flag(const Program *program, const Option *option, const char *source, const char *value) {
    static const char *const NO_THEN_YES[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    int answer = find_choice(value, NO_THEN_YES, COUNT_OF(NO_THEN_YES));
    if (answer < 0) { options_reject(program, "%s takes true or false, not '%s'", source, value); }
    *option->flag = answer % 2;
}

/* `source` is the flag or variable that gave the value, for the error. */
static void store(const Program *program, const Option *option, const char *source, const char *value) {
    if (option->flag) {
        store_flag(program, option, source, value);
    } else if (option->text) {
        *option->text = value;
    } else if (option->texts) {
        int count = 0;
        while (count < option->max && option->texts[count]) { count++; }
        if (count >= option->max) { options_reject(program, "%s can be given at most %d times", source, count); }
        option->texts[count] = value;
    } else if (option->choice) {
        *option->choice = find_choice(value, option->choices, option->choice_count);
        if (*option->choice < 0) {
            options_reject(program, "%s takes %s, not '%s'", source, value_label(option).text, value);
        }
    } else {
        store_number(program, option, source, value);
    }
}

VariableName option_variable(const Option *option) {
    VariableName name;
    snprintf(name.text, sizeof name.text, VARIABLE_PREFIX "%s", option->name);
    for (char *letter = name.text; *letter; letter++) { *letter = (char)(*letter == '-' ? '_' : toupper(*letter)); }
    return name;
}

/* An empty variable counts as unset. */
static void store_from_environment(const Program *program, const Option *option) {
    VariableName name = option_variable(option);
    size_t length = strlen(name.text);
    for (const char *const *entry = program->environment; entry && *entry; entry++) {
        if (strncmp(*entry, name.text, length) == 0 && (*entry)[length] == '=' && (*entry)[length + 1]) {
            store(program, option, name.text, *entry + length + 1);
        }
    }
}

/* Only a whole name will do: were --password short for --password-file, an error would repeat the password. */
static const Option *find_option(const Program *program, const char *flag) {
    if (strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0) {
        print_help(program);
        exit(EXIT_SUCCESS);
    }
    if (strcmp(flag, "--version") == 0) {
        printf("%s %s\n", program->name, RIPOSTE_VERSION);
        exit(EXIT_SUCCESS);
    }
    const Option *longer = NULL;
    for (size_t index = 0; flag[1] == '-' && index < program->option_count; index++) {
        const Option *option = &program->options[index];
        if (strcmp(option->name, flag + 2) == 0) { return option; }
        if (!longer && strstr(option->name, flag + 2) == option->name) { longer = option; }
    }
    if (longer) { options_reject(program, "unknown option '%s'; did you mean --%s?", flag, longer->name); }
    options_reject(program, "unknown option '%s'", flag);
}

Operands options_parse(const Program *program, int argc, char **argv) {
    assert(program->option_count <= OPTIONS_MAX);
    bool given[OPTIONS_MAX] = {0};
    Operands operands = {argv + 1, 0};
    bool options_ended = false;
    for (int at = 1; at < argc; at++) {
        char *word = argv[at];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            operands.words[operands.count++] = word;
            continue;
        }
        options_ended = strcmp(word, "--") == 0;
        if (options_ended) { continue; }
        size_t length = strcspn(word, "=");
        Line flag = line_of("%.*s", (int)length, word);
        const Option *option = find_option(program, flag.text);
        if (!word[length] && !option->flag && at + 1 == argc) { options_reject(program, "%s needs a value", word); }
        if (program->refuses_repeats && given[option - program->options] && !option->flag && !option->texts) {
            options_reject(program, "%s is given twice", flag.text);
        }
        store(program, option, flag.text, word[length] ? word + length + 1 : option->flag ? "true" : argv[++at]);
        given[option - program->options] = true;
    }
    for (size_t index = 0; index < program->option_count; index++) {
        if (!given[index]) { store_from_environment(program, &program->options[index]); }
    }
    return operands;
}
