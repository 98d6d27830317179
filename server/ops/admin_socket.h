/* The Unix socket in the data folder, which only the server's user can open. It speaks HTTP: a POST of
 * "COMMAND ARGUMENT" gets 200 and the result, 400 for wrong usage, or 500 and why it failed.
 * A second and a third line may give a duration and a reason. */
#pragma once

#include "core/error.h"

#define ADMIN_SOCKET_FILE "admin.sock"
#define RELOAD_MOTD "--motd=" /* Begins the argument of a reload that gives a new message. */

/* NULL where none was given. */
typedef struct {
    const char *duration, *reason; /* Of a ban or a mute. */
    const char *motd;              /* Of a reload. */
} AdminTerms;

/* Replaces a stale one. Returns the socket, or -1. Call it before the disk's worker starts. */
int admin_socket_listen(const char *data_dir, Error *error);

/* Sends the words to a running server, prints the answer, and returns the exit status. */
int admin_socket_ask(const char *data_dir, char *const *words, int count, AdminTerms terms);
