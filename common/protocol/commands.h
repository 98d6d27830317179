/* A client's packet during play: every command not yet acknowledged, and the latest snapshot it has. */
#pragma once

#include "protocol/messages.h"

enum { COMMANDS_MAX = 64 };

typedef struct {
    Tick last; /* The tick of the last command. */
    Tick snapshot;
    int count;
    Command commands[COMMANDS_MAX]; /* Oldest first. */
} CommandBatch;

/* `near` is the reader's own tick. */
void wire_commands(Wire *wire, CommandBatch *batch, Tick near);
