#include "ops/reloader.h"

#include "ops/motd.h"
#include "ops/sent_art.h"
#include "platform/log.h"
#include "platform/system.h"
#include "protocol/password_file.h"
#include "server/reloading.h"

#include <stdlib.h>

typedef struct {
    Catalog *catalog;
    HostTexts texts;
} FreshSettings;

static void list_add(CatalogList *list, Catalog *catalog) {
    list->items = reallocate(list->items, list->count + 1, sizeof(Catalog *));
    list->items[list->count++] = catalog;
}

static void list_remove(CatalogList *list, const Catalog *catalog) {
    size_t kept = 0;
    for (size_t index = 0; index < list->count; index++) {
        if (list->items[index] != catalog) { list->items[kept++] = list->items[index]; }
    }
    list->count = kept;
}

/* Catalogs share the levels that a reload left unchanged. */
static void release(Reloader *reloader, Catalog *catalog) {
    list_remove(&reloader->owned, catalog);
    int unshared = 0;
    for (int index = 0; index < catalog->level_count; index++) {
        Content *content = catalog->levels[index];
        bool is_shared = false;
        for (size_t other = 0; other < reloader->owned.count; other++) {
            is_shared |= catalog_find(reloader->owned.items[other], content->level.id.text) == content;
        }
        if (!is_shared) { catalog->levels[unshared++] = content; }
    }
    catalog->level_count = unshared;
    catalog_free(catalog);
    free(catalog);
}

static Catalog *read_files(const HostFiles *files, HostTexts *texts, Error *error) {
    Catalog *catalog = allocate(1, sizeof *catalog);
    if ((!files->password_file || password_file_read(files->password_file, texts->password, error)) &&
        (!files->motd_file || motd_read_file(files->motd_file, texts->motd, error)) &&
        catalog_load(catalog, files->folders, error) && sent_art_skip_broken(catalog, error)) {
        content_folders_close(&catalog->folders); /* Players are sent the offer, which holds the packs too. */
        return catalog;
    }
    catalog_free(catalog);
    free(catalog);
    return NULL;
}

static void adopt(Reloader *reloader, Catalog *catalog) {
    list_add(&reloader->owned, catalog);
    for (int index = 0; index < catalog->skipped.count; index++) {
        log_line(LOG_WARNING, "skipped %s", catalog->skipped.items[index].cause.text);
    }
    if (catalog->unsent_art.text[0]) { log_line(LOG_WARNING, "%s", catalog->unsent_art.text); }
}

bool reloader_open(Reloader *reloader, HostFiles files, const HostTexts *texts, RecordsSync *records_sync,
                   Error *error) {
    *reloader = (Reloader){.files = files, .records_sync = records_sync, .texts = *texts};
    Catalog *catalog = read_files(&files, &reloader->texts, error);
    if (!catalog) { return false; }
    adopt(reloader, catalog);
    reloader->served = reloader->texts;
    list_add(&reloader->in_use, catalog);
    return true;
}

void reloader_close(Reloader *reloader) {
    while (reloader->owned.count > 0) { release(reloader, reloader_catalog(reloader)); }
    free(reloader->owned.items);
    free(reloader->in_use.items);
}

/* On the worker. */

static Reply serve_reloaded;

static bool has_no_new_fault(const Catalog *fresh, const Catalog *last, Error *error) {
    for (int index = 0; index < fresh->skipped.count; index++) {
        const Error *cause = &fresh->skipped.items[index].cause;
        bool is_known = false;
        for (int old = 0; old < last->skipped.count; old++) {
            is_known |= strcmp(cause->text, last->skipped.items[old].cause.text) == 0;
        }
        if (!is_known) { return error_set(error, "%s", cause->text); }
    }
    return true;
}

static ReloadCounts share_unchanged(Catalog *fresh, const Catalog *last) {
    ReloadCounts counts = {.levels = fresh->level_count};
    for (Content **content = fresh->levels; content < fresh->levels + fresh->level_count; content++) {
        const Content *old = catalog_find(last, (*content)->level.id.text);
        bool is_same = old && content_hash_equal(old->hash, (*content)->hash);
        counts.added += !old;
        counts.changed += old && !is_same;
        if (is_same) {
            content_destroy(*content);
            *content = (Content *)old;
        }
    }
    counts.removed = last->level_count + counts.added - counts.levels;
    return counts;
}

bool reloader_reload(Reloader *reloader, const char *motd, ReloadCounts *counts, Error *error) {
    const Catalog *last = reloader_catalog(reloader);
    FreshSettings fresh = {.texts = reloader->texts};
    fresh.catalog = read_files(&reloader->files, &fresh.texts, error);
    if (!fresh.catalog || !has_no_new_fault(fresh.catalog, last, error) ||
        (motd && !motd_read_text(motd, fresh.texts.motd, error))) {
        if (fresh.catalog) { release(reloader, fresh.catalog); }
        error_set(error, "not reloaded, so nothing has changed: %s", error->text);
        log_line(LOG_ERROR, "%s", error->text);
        return false;
    }
    *counts = share_unchanged(fresh.catalog, last);
    adopt(reloader, fresh.catalog);
    reloader->texts = fresh.texts;
    RecordsSync *records_sync = reloader->records_sync;
    worker_reply(records_sync->saver->worker, serve_reloaded, reloader, &fresh, sizeof fresh);
    records_sync_change_catalog(records_sync, fresh.catalog);
    log_event("reload", NULL, "reloaded; levels: %d; added: %d; changed: %d; removed: %d", counts->levels,
              counts->added, counts->changed, counts->removed);
    return true;
}

static void reload_for_signal(void *context, void *data) {
    (void)data;
    Reloader *reloader = context;
    reloader->is_asked = false;
    reloader_reload(reloader, NULL, &(ReloadCounts){0}, &(Error){0});
}

static void free_catalog(void *reloader, void *catalog) { release(reloader, *(Catalog **)catalog); }

/* On the tick thread. */

static void serve_reloaded(void *context, void *data, Server *server) {
    Reloader *reloader = context;
    const FreshSettings *fresh = data;
    reloader->served = fresh->texts;
    list_add(&reloader->in_use, fresh->catalog);
    const HostTexts *served = &reloader->served;
    server_reload(server, fresh->catalog, served->password[0] ? served->password : NULL, served->motd);
}

void reloader_update(Reloader *reloader, const Server *server) {
    Worker *worker = reloader->records_sync->saver->worker;
    if (system_take_hang_up() && !atomic_exchange(&reloader->is_asked, true)) {
        worker_post(worker, reload_for_signal, reloader, NULL, 0);
    }
    for (size_t index = reloader->in_use.count - 1; index-- > 0;) {
        Catalog *catalog = reloader->in_use.items[index];
        if (server_uses_catalog(server, catalog)) { continue; }
        list_remove(&reloader->in_use, catalog);
        worker_post(worker, free_catalog, reloader, (const void *)&catalog, sizeof(Catalog *));
    }
}
