/* /boards and /replays: who is playing, the public times, and their replays. */
#pragma once

#include "server/server.h"
#include "web/page_maker.h"
#include "web/site.h"

typedef struct BoardsSite BoardsSite;

/* `files` gives the style sheet and the icon. It and `records_dir` must outlive the result. */
BoardsSite *boards_site_create(const Site *files, const char *records_dir);

/* Once its maker is no longer in use. Takes NULL. */
void boards_site_destroy(BoardsSite *site);

PageMaker boards_site_maker(BoardsSite *site);

/* Call on the tick thread after each update. Four times a second it copies what the pages show of the present.
 * Takes NULL. */
void boards_site_follow(BoardsSite *site, const Server *server, Micros now);
