/* A stream socket that is a file in a folder, so that only this user can reach it.
 * Both calls enter that folder for a moment, so no other thread may be using a relative path. */
#pragma once

#include "platform/files.h"

/* Replaces a stale one. Returns a listening socket that never blocks, or -1. */
int local_socket_listen(const char *folder, const char *name, Error *error);

/* Sends the request, and reads until the other side closes. False if that is silent for `patience_seconds`. */
bool local_socket_ask(const char *folder, const char *name, const char *request, int patience_seconds, Bytes *answer,
                      Error *error);
