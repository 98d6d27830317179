/* What `riposte` was asked to do. */
#pragma once

#include "content/kit_lists.h"
#include "scenes/loop.h"

typedef struct {
    WindowConfig window; /* But for the built-in folder. */
    LoopConfig loop;     /* But for `began`. */
    LaunchOptions options;
    bool plays;         /* At once, as `setup` says. */
    SessionSetup setup; /* For solo play, its level is still to be found from `level`. */
    bool packs;         /* The last of the window's overlays, and opens no window. */
    FighterList fighters;
    /* Each of these may be NULL. */
    const char *level, *replay, *output, *name, *password_file;
    const char *bad_link;  /* Whoever clicked a link sees no terminal, so a bad one is shown in the window. */
    const char *handicaps; /* Their ids, or NULL. */
} CommandLine;

/* Ends the program for --help, --version and wrong usage. */
CommandLine command_line_read(int argc, char **argv);
