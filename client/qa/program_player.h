/* `--controller`: another program holds a player's controls. It reads a line of JSON, and answers with one. */
#pragma once

#include "core/error.h"
#include "sync/frame.h"

typedef struct ProgramPlayer ProgramPlayer;

/* With `lockstep` every tick waits for its answer. Without it none does: the buttons stay held until the next answer,
 * and ticks that pass meanwhile are not shown. Never NULL: a program that cannot start has failed. */
ProgramPlayer *program_player_start(const char *command, bool lockstep);

/* Ends the program. Takes NULL. */
void program_player_stop(ProgramPlayer *player);

Controls program_player_controls(ProgramPlayer *player);

/* Why it no longer plays; NULL while it does, or if `player` is NULL. */
const char *program_player_failure(const ProgramPlayer *player);

/* Reads one answer, without its line's end. */
bool program_answer_parse(const char *line, size_t size, Command *held, Command *pressed, Error *error);
