/* The RIPOSTE_ variables of the server's environment. */
#pragma once

#include "core/options.h"
#include "platform/files.h"

/* Copies the entries that a host set, without any CR that a file left at their ends, and adds a NULL that is not
 * counted. Leaves out what Kubernetes and Docker add for a neighbour called riposte or riposte-something, and what
 * only compose.yaml reads. Released with names_free. */
Names variables_of_host(const char *const *environment);

/* Of those in the program's environment that are neither an option nor the password, refuses one that looks like a
 * slip or a secret, and logs the rest. Never repeats a value. */
void variables_check(const Program *program);
