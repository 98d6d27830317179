/* A real riposte-server on loopback with a drill that one slash wins, and real clients that count as people. */
#pragma once

#include "bot/bot.h"
#include "support/drill.h"
#include "support/process.h"
#include "sync/client.h"

enum { GUESTS_MAX = 4 };

typedef struct {
    Path content, data;
    Process server;
    uint16_t port, http_port;
    Catalog no_levels;
    int guest_count;
    Client *guests[GUESTS_MAX];
    Bot *bots[GUESTS_MAX];
    Process tool;          /* The latest `admin`. */
    Bytes page;            /* The latest that was fetched. */
    void (*on_pass)(void); /* Also run while waiting; may be NULL. */
} Venue;

/* `options` and `environment` may be NULL. */
Venue *venue_open(const char *const *options, const char *const *environment);

/* Starts the server again on the same data folder, once it has ended. The guests are gone. */
void venue_reopen(Venue *venue, const char *const *options, const char *const *environment);

/* Fails unless a server that still runs exits 0 on SIGTERM. */
void venue_close(Venue *venue);

/* Joins the room with that code, or for "" makes one whose run starts at once. Returns once it plays or is refused. */
Client *venue_join(Venue *venue, const char *name, Skill skill, const char *code);

/* The same, for any request. Fills in the server and the catalog. */
Client *venue_enter(Venue *venue, ClientConfig config, Skill skill);

/* Lets the guests play for a moment of real time. */
void venue_pass(Venue *venue);

/* Fails after a minute or so. */
#define VENUE_UNTIL(venue, condition)                                                                                  \
    for (int waited = 0; !(condition); venue_pass(venue)) { assert_true(waited++ < 6000); }

/* Runs `riposte-server admin`, checks its exit status, and returns its stdout, or its stderr if it failed. */
const char *venue_admin(Venue *venue, int status, const char *const *words);

/* The whole answer of a server on loopback, with its status line. It lasts until the next call. */
const char *venue_fetch(Venue *venue, uint16_t port, const char *path);

/* The whole answer, or an empty one if nothing listens. */
Bytes http_fetch(uint16_t port, const char *method, const char *path);

bool has_heard(const Client *client, const char *part);
static inline bool is_closed(const Client *client) { return client_status(client)->state == CLIENT_CLOSED; }
