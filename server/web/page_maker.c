#include "web/page_maker.h"

#include "core/text.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

struct PageJob {
    PageMaker maker;
    char path[PAGE_PATH_SIZE];
    Thread *thread; /* NULL if the system had none to give. */
    MadePage page;
    atomic_bool is_done;
};

static void make(void *context) {
    PageJob *job = context;
    job->page = job->maker.make(job->maker.context, job->path);
    job->is_done = true;
}

PageJob *page_job_start(PageMaker maker, const char *path) {
    PageJob *job = allocate(1, sizeof *job);
    job->maker = maker;
    job->page.status = HTTP_FAILED;
    text_copy(job->path, sizeof job->path, path);
    job->thread = thread_try_start(make, job);
    return job;
}

bool page_job_is_done(const PageJob *job) { return !job->thread || job->is_done; }

MadePage page_job_finish(PageJob *job) {
    if (job->thread) { thread_join(job->thread); }
    MadePage page = job->page;
    free(job);
    return page;
}
