#include "ops/variables.h"

#include "content/spelling.h"
#include "core/text.h"
#include "platform/log.h"
#include "protocol/password_file.h"

#include <string.h>

enum { PREFIX_LENGTH = sizeof VARIABLE_PREFIX - 1 };

static Line name_in(const char *entry) { return line_of("%.*s", (int)strcspn(entry, "="), entry); }

/* Tidied, in capitals, and with '_' for '-'. */
static Line usual_form(const char *name) {
    Line usual = {0};
    text_copy_capitals(usual.text, sizeof usual.text, text_tidy(name).text);
    for (char *dash = usual.text; (dash = strchr(dash, '-'));) { *dash = '_'; }
    return usual;
}

/* Whether `name` holds `words`, which begin with '_', and not just as the start of a longer word. */
static bool has_words(const char *name, const char *words) {
    return strstr(line_of("%s_", name).text, line_of("%s_", words).text) != NULL;
}

/* NAME_SERVICE_HOST, NAME_SERVICE_PORT..., NAME_PORT=udp://..., NAME_PORT_7460_UDP..., and from Docker also
 * NAME_ENV_... and NAME_NAME=/container/name. */
static bool is_injected(const char *name, const char *value) {
    const char *last_slash = strrchr(value, '/');
    return has_words(name, "_SERVICE_HOST") || has_words(name, "_SERVICE_PORT") || strstr(name, "_ENV_") ||
           (has_words(name, "_PORT") && (strstr(value, "tcp://") == value || strstr(value, "udp://") == value ||
                                         strstr(value, "sctp://") == value || has_words(name, "_TCP") ||
                                         has_words(name, "_UDP") || has_words(name, "_SCTP"))) ||
           (value[0] == '/' && last_slash != value &&
            strcmp(name, line_of("%s_NAME", usual_form(last_slash + 1).text).text) == 0);
}

Names variables_of_host(const char *const *environment) {
    size_t count = 0;
    while (environment[count]) { count++; }
    Names entries = {.items = allocate(count + 1, sizeof *entries.items)};
    for (const char *const *entry = environment; *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        Line name = usual_form(name_in(*entry).text);
        if (!equals || strncmp(name.text, VARIABLE_PREFIX, PREFIX_LENGTH) != 0 || is_injected(name.text, equals + 1) ||
            strcmp(name.text, "RIPOSTE_PUBLIC_PORT") == 0 || strcmp(name.text, "RIPOSTE_DOMAIN") == 0) {
            continue;
        }
        size_t length = strlen(*entry);
        length -= (*entry)[length - 1] == '\r';
        entries.items[entries.count++] = memcpy(allocate(length + 1, 1), *entry, length);
    }
    return entries;
}

static bool looks_secret(const char *name) {
    return strstr(name, "PASS") || strstr(name, "_PW") || strstr(name, "SECRET");
}

static void check_name(const Program *program, const char *name) {
    if (strcmp(name, PASSWORD_VARIABLE) == 0) { return; }
    Line usual = usual_form(name);
    VariableName meant = {0};
    if (looks_secret(usual.text) || spelling_is_near(usual.text + PREFIX_LENGTH, "PASSWORD")) {
        meant = (VariableName){PASSWORD_VARIABLE};
    }
    for (size_t index = 0; index < program->option_count; index++) {
        VariableName known = option_variable(&program->options[index]);
        if (strcmp(name, known.text) == 0) { return; }
        if (spelling_is_near(usual.text + PREFIX_LENGTH, known.text + PREFIX_LENGTH)) { meant = known; }
    }
    if (meant.text[0]) { options_reject(program, "unknown variable %s; did you mean %s?", name, meant.text); }
    log_line(LOG_WARNING, "unknown variable %s has no effect", name);
}

void variables_check(const Program *program) {
    for (const char *const *entry = program->environment; *entry; entry++) {
        check_name(program, name_in(*entry).text);
    }
}
