/* Programs that a test starts. Each ends with the test program at the latest. */
#pragma once

#include "core/tick.h"
#include "support/test.h"

#include <sys/types.h>

typedef struct {
    pid_t pid; /* 0 once it has ended. */
    Path out_file, err_file;
    Bytes out, err; /* What it has printed, as of the last call here. */
} Process;

/* A NULL-terminated list of words. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SERVER_ON_LOOPBACK "riposte-server", "--bind", "127.0.0.1", "--port", "0"

/* Adds `more`, which may be NULL, to a list whose unused entries are NULL. */
enum { WORDS_MAX = 48 };
void words_append(const char *words[WORDS_MAX], const char *const *more);

/* Starts `words[0]`: one of our programs if the name begins with "riposte", else a tool from PATH.
 * `environment` adds NAME=VALUE entries and may be NULL. The XDG folders are a new scratch folder unless it sets
 * them, no RIPOSTE_ variable is inherited, and a server serves no HTTP unless asked. */
Process process_start(const char *const *words, const char *const *environment);

/* Waits for a whole line that holds `part`, on either stream, and returns the text after `part`, which lasts until
 * the next call. Fails the test, showing the output, if the program ends first or takes a minute. */
const char *process_await(Process *process, const char *part);

/* Waits until the program listens on a "udp" or "tcp" port, and returns that. A TCP port with the number of its UDP
 * port, which is the web game's, does not count. */
uint16_t process_await_listener(Process *process, const char *protocol);

/* Waits until a riposte-server answers a probe at 127.0.0.1, and returns its port. */
uint16_t process_await_server(Process *server);

/* Waits for the end and returns the exit status, or 128 plus the signal. After `seconds` it kills the program and
 * fails the test. */
int process_wait(Process *process, int seconds);

/* Sends the signal, then waits as above. */
int process_stop(Process *process, int signal_number);

/* Starts a program and waits up to five minutes for its end. */
int process_run(Process *process, const char *const *words);

/* These fail the test, showing the output, unless the program ends with `status`; or with 0, on SIGTERM. */
void process_expect(Process *process, int status);
void process_end_well(Process *process); /* Also frees it. */

/* Runs a program, which must end with `status` and have `complaint` in its stderr. */
void assert_exits(const char *const *words, int status, const char *complaint);

bool process_has_ended(const Process *process);

/* Everything so far. It lasts until the next call. */
const char *process_stdout(Process *process);
const char *process_stderr(Process *process);

/* Kills it if it still runs. */
void process_free(Process *process);

/* Starts riposte-server on a free loopback port, with `options` (may be NULL), and waits until it answers. */
Process process_start_server(const char *const *options, uint16_t *port);

/* For a program that must be told its port beforehand. It was free on loopback a moment ago. */
uint16_t unused_udp_port(void);
