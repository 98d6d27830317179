/* A server's password comes from a file, so that it is never on a command line. */
#pragma once

#include "protocol/join.h"

/* The file holds one line. No error repeats any of it. */
bool password_file_read(const char *path, char password[PASSWORD_SIZE], Error *error);
