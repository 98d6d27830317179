/* The tick thread's loop: ticks while anyone is connected, sleeps otherwise, drains, and disconnects everyone. */
#pragma once

#include "ops/admin.h"
#include "ops/agones.h"
#include "ops/boards_site.h"
#include "web/web_server.h"

typedef struct {
    Server *server;
    Link *link;
    WebServer *web;     /* NULL for none. */
    BoardsSite *boards; /* May be NULL. */
    RunSaver *saver;
    Worker *http_worker;
    Monitor *monitor;
    Admin *admin;
    Agones *agones; /* NULL outside Agones. */
    const char *name;
    int rooms_max;
    int drain_seconds; /* After the first signal. */
} TickLoop;

/* Returns after a signal or an ordered drain, once everyone has been sent away. */
void tick_loop_run(const TickLoop *loop);
