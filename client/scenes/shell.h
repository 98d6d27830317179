/* Runs the stack of screens and the session under them: it hands each screen what it needs, and goes where the screen
 * says. Reads no clock and never waits, so a test or a screenshot can run it at any speed. */
#pragma once

#include "scenes/couch.h"
#include "scenes/online/keyring.h"
#include "scenes/profile/campaign.h"
#include "scenes/screen.h"
#include "scenes/window.h"
#include "scenes/workshop/workshop.h"

/* All of these must outlive the shell. */
typedef struct {
    const Window *window;
    Catalog *catalog; /* Hosting adds to its art, and a dropped mod replaces it. */
    const LaunchOptions *options;
    Notice *notice;
    Profile *profile;
    Keyring *keyring;
    CouchPlayer *player; /* The first. */
    Workshop *workshop;
} ShellConfig;

typedef struct Shell Shell;

/* Starts at the title, with its clock at 0. */
Shell *shell_create(const ShellConfig *config);
void shell_destroy(Shell *shell);

/* Goes there as if the top screen had asked. */
void shell_go(Shell *shell, Next next);

/* `at` is when it happened: between the last update and the next. */
void shell_handle(Shell *shell, const SDL_Event *event, Micros at);

/* Runs the session up to `now`, which sends the input, and follows it to the right screen. */
void shell_update(Shell *shell, Micros now);

/* One of these follows each update. Drawing does not present. */
void shell_draw(Shell *shell);
void shell_skip_drawing(Shell *shell);

/* While set, automatic quality is low. */
void shell_set_draws_slowly(Shell *shell, bool slowly);

Screen *shell_screen(const Shell *shell);     /* The top one. */
Session *shell_session(const Shell *shell);   /* NULL outside a room. */
const Frame *shell_frame(const Shell *shell); /* The session's or the replay's, or NULL. */
const Couch *shell_couch(const Shell *shell);
const RunWatch *shell_run(const Shell *shell);
const Error *shell_failure(const Shell *shell); /* Why a session last failed. Empty if none has. */
bool shell_has_quit(const Shell *shell);
