/* A server's password comes from a file or a variable, so that it is never on a command line.
 * No error here repeats any of it. */
#pragma once

#include "protocol/join.h"

#define PASSWORD_VARIABLE "RIPOSTE_PASSWORD"

/* The one form in which servers and clients compare a password: see text_tidy. Refuses one that is then empty, too
 * long or not one printable line. `typed` may be `password`. */
bool password_normalise(const char *typed, char password[PASSWORD_SIZE], Error *error);

/* The file holds one line, in UTF-8 or UTF-16. */
bool password_file_read(const char *path, char password[PASSWORD_SIZE], Error *error);

/* The password that a program was given: from `path` unless that is NULL, or else from PASSWORD_VARIABLE.
 * Empty if there is neither. */
bool password_given(const char *path, char password[PASSWORD_SIZE], Error *error);
