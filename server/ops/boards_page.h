/* The HTML of the boards. web/boards.css styles it, and web/boards.js lets a pad work it.
 *
 *   /boards                  who is playing, today's Gauntlet, and the best of each level
 *   /boards/days[/PAGE]      the Gauntlets of earlier days
 *   /boards/older[/PAGE]     times under older rules
 *   /boards/BOARD[/PAGE]     all of one board */
#pragma once

#include "ops/times.h"
#include "server/public_view.h"
#include "web/page_maker.h"
#include "web/site.h"

typedef struct {
    const PublicView *view;
    const Site *files;
    Database *database;
    const char *records_dir;
    const StoredBoard *boards; /* Those with a public time. */
    size_t board_count;
} BoardsSource;

/* Sets `error` for HTTP_FAILED. */
MadePage boards_page_make(const BoardsSource *source, const char *path, Error *error);

/* A replay holds its players' names, so it is offered only where those may be shown, and while its file is there. */
bool boards_offer_replay(const BoardsSource *source, const StoredTime *time);
Path boards_replay_path(const BoardsSource *source, const StoredTime *time);
