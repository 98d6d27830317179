/* Answers that take the disk to make: the boards and their replays. They are made one at a time on a thread of their
 * own, so that a slow disk holds up neither a tick nor the game's files. */
#pragma once

#include "platform/files.h"
#include "web/http_status.h"

enum { PAGE_PATH_SIZE = 128 };

typedef struct {
    HttpStatus status;
    const char *type;
    Bytes body; /* Only for HTTP_FINE. The receiver frees it. */
} MadePage;

/* All NULL for a server without such pages. */
typedef struct {
    void *context;
    MadePage (*make)(void *context, const char *path);
} PageMaker;

typedef struct PageJob PageJob;

PageJob *page_job_start(PageMaker maker, const char *path);
bool page_job_is_done(const PageJob *job);

/* Waits for it, and releases it. */
MadePage page_job_finish(PageJob *job);
