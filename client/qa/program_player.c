#include "qa/program_player.h"

#include "core/text.h"
#include "platform/child_process.h"
#include "platform/clock.h"
#include "platform/system.h"
#include "qa/frame_json.h"

#include <stdlib.h>
#include <string.h>

enum { ANSWER_SIZE_MAX = 4096, ANSWER_SECONDS = 10, QUOTED_BYTES = 60 };
static const Micros EXIT_PATIENCE = MICROS_PER_SECOND;

typedef struct {
    const char *name;
    Command bits;
} NamedButton;

static const NamedButton HOLDS[] = {{"left", HOLD_LEFT},   {"right", HOLD_RIGHT}, {"down", HOLD_DOWN},
                                    {"guard", HOLD_GUARD}, {"jump", HOLD_JUMP},   {0}};
static const NamedButton PRESSES[] = {
    {"slash", PRESS_SLASH},         {"guard", PRESS_GUARD},           {"jump", PRESS_JUMP}, {"shoot", PRESS_SHOOT},
    {"dash-left", PRESS_DASH_LEFT}, {"dash-right", PRESS_DASH_RIGHT}, {"dash", PRESS_DASH}, {0}};

struct ProgramPlayer {
    ChildProcess *child; /* NULL once it has failed. */
    bool lockstep;
    Error failure;
    char *question; /* The line that awaits its answer, or NULL. */
    size_t question_size, sent;
    Micros deadline;
    char answer[ANSWER_SIZE_MAX];
    size_t answer_size;
    Command held, pressed;
    BotSight sight;
};

static bool read_buttons(const json_t *list, const char *key, const NamedButton *buttons, Command *out, Error *error) {
    if (!json_is_array(list)) { return error_set(error, "\"%s\" is not a list", key); }
    for (size_t index = 0; index < json_array_size(list); index++) {
        const char *name = json_string_value(json_array_get(list, index));
        const NamedButton *button = buttons;
        while (button->name && (!name || strcmp(name, button->name) != 0)) { button++; }
        *out |= button->bits;
        if (button->name) { continue; }
        Line names = {""};
        for (button = buttons; button->name; button++) {
            names = line_of("%s%s%s", names.text, button > buttons ? ", " : "", button->name);
        }
        return error_set(error, "\"%s\" takes only %s", key, names.text);
    }
    return true;
}

bool program_answer_parse(const char *line, size_t size, Command *held, Command *pressed, Error *error) {
    size_t mark = text_mark_size(line, size);
    json_t *answer = json_loadb(line + mark, size - mark, JSON_REJECT_DUPLICATES, NULL);
    bool ok = json_is_object(answer) ||
              error_set(error, "it is not one JSON object, such as {\"hold\": [\"left\"], \"press\": [\"slash\"]}");
    *held = *pressed = 0;
    const char *key;
    const json_t *list;
    json_object_foreach(answer, key, list) {
        ok = ok && (strcmp(key, "hold") == 0    ? read_buttons(list, key, HOLDS, held, error)
                    : strcmp(key, "press") == 0 ? read_buttons(list, key, PRESSES, pressed, error)
                                                : error_set(error, "its keys can only be \"hold\" and \"press\""));
    }
    json_decref(answer);
    return ok;
}

/* Always false. */
static bool fail(ProgramPlayer *player, const char *what) {
    error_set(&player->failure, "the controller %s", what);
    if (player->child) { child_stop(player->child, 0); }
    player->child = NULL;
    return false;
}

static bool fail_for_its_end(ProgramPlayer *player) {
    int status = child_stop(player->child, clock_now() + EXIT_PATIENCE);
    player->child = NULL;
    return fail(player, status == CHILD_KILLED ? "closed its input or output before the run was over"
                                               : line_of("ended with status %d before the run was over", status).text);
}

static bool take_answer(ProgramPlayer *player, size_t size) {
    Error why;
    bool ok = program_answer_parse(player->answer, size, &player->held, &player->pressed, &why);
    if (ok && size + 1 < player->answer_size) { return fail(player, "gave more than one line in answer to one"); }
    free(player->question);
    player->question = NULL;
    player->answer_size = 0;
    char quoted[QUOTED_BYTES];
    text_copy_bytes(quoted, sizeof quoted, player->answer, size);
    return ok || fail(player, line_of("answered '%s', but %s", quoted, why.text).text);
}

/* Sends and receives what it can without waiting. True while the answer is still to come. */
static bool exchange(ProgramPlayer *player) {
    bool writes = player->sent < player->question_size;
    int sent =
        writes ? child_write(player->child, player->question + player->sent, player->question_size - player->sent) : 0;
    player->sent += (size_t)MAX(sent, 0);
    /* What it said before it ended explains more than its end does. */
    int got =
        player->sent < player->question_size && sent != CHILD_CLOSED
            ? 0
            : child_read(player->child, player->answer + player->answer_size, ANSWER_SIZE_MAX - player->answer_size);
    player->answer_size += (size_t)MAX(got, 0);
    const char *end = memchr(player->answer, '\n', player->answer_size);
    if (end) { return take_answer(player, (size_t)(end - player->answer)), false; }
    if (sent == CHILD_CLOSED || got == CHILD_CLOSED) { return fail_for_its_end(player); }
    if (player->answer_size == ANSWER_SIZE_MAX) {
        return fail(player, line_of("answered with a line of over %d bytes", ANSWER_SIZE_MAX - 1).text);
    }
    return clock_now() < player->deadline ||
           fail(player, line_of(player->sent < player->question_size
                                    ? "did not read its input for %d s"
                                    : "gave no answer in %d s; it must end each with a newline, and flush its output",
                                ANSWER_SECONDS)
                            .text);
}

static void ask(ProgramPlayer *player, const Frame *frame) {
    sight_update(&player->sight, frame, 0);
    json_t *view = frame_to_json(frame, &player->sight);
    player->question = json_dumps(view, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(7));
    json_decref(view);
    player->question_size = strlen(player->question) + 1;
    player->question[player->question_size - 1] = '\n';
    player->sent = 0;
    player->deadline = clock_now() + ANSWER_SECONDS * MICROS_PER_SECOND;
}

static Command program_command(void *context, const Frame *frame, Micros due) {
    (void)due;
    ProgramPlayer *player = context;
    if (player->child && player->question) { exchange(player); }
    if (!player->child || frame->run != RUN_FIGHTING || frame->own->move == MOVE_ABSENT) { return 0; }
    if (!player->question) {
        Command pressed = player->pressed;
        ask(player, frame);
        while (exchange(player) && player->lockstep && !system_stop_requests()) {
            child_wait(player->child, player->sent < player->question_size, player->deadline);
        }
        player->pressed |= pressed;
    }
    Command command = player->held | player->pressed;
    player->pressed = 0;
    return command;
}

ProgramPlayer *program_player_start(const char *command, bool lockstep) {
    ProgramPlayer *player = allocate(1, sizeof *player);
    Error error;
    player->lockstep = lockstep;
    player->child = child_start(command, &error);
    if (!player->child) { fail(player, line_of("cannot be started: %s", error.text).text); }
    return player;
}

void program_player_stop(ProgramPlayer *player) {
    if (!player) { return; }
    if (player->child) { child_stop(player->child, clock_now() + EXIT_PATIENCE); }
    free(player->question);
    free(player);
}

Controls program_player_controls(ProgramPlayer *player) {
    return (Controls){.command = program_command, .context = player};
}

const char *program_player_failure(const ProgramPlayer *player) {
    return player && !player->child ? player->failure.text : NULL;
}
