/* Compiled ahead of each portable test: the few things of POSIX that tests use to make their input. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define M_PI 3.14159265358979323846
#define setenv(name, value, replaces) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")

char *stpcpy(char *to, const char *from);

/* One at a time, and the text is there only after fclose. */
FILE *open_memstream(char **text, size_t *size);
int close_any_stream(FILE *stream);
#define fclose close_any_stream
