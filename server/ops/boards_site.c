#include "ops/boards_site.h"

#include "core/text.h"
#include "ops/boards_page.h"
#include "ops/replay_packs.h"
#include "platform/log.h"
#include "platform/thread.h"

#include <stdlib.h>
#include <string.h>

enum { REPLAY_SIZE_MAX = 32 << 20 };

static const Micros FOLLOW_PERIOD = MICROS_PER_SECOND / 4;

struct BoardsSite {
    const Site *files;
    const char *records_dir;
    Micros follows_at; /* The tick thread's, like the next. */
    PackNames packs_followed;
    Mutex *lock;
    PublicView *fresh; /* Under the lock, until the maker takes it, like the next. */
    PackOffer *fresh_packs;
    /* The rest is the maker's. */
    PublicView *view;
    PackOffer *packs;
    Database *database;
    bool knows_boards, is_failing;
    int edition;
    StoredBoard *boards;
    size_t board_count, board_capacity;
};

BoardsSite *boards_site_create(const Site *files, const char *records_dir) {
    BoardsSite *site = allocate(1, sizeof *site);
    *site = (BoardsSite){.files = files, .records_dir = records_dir, .lock = mutex_create()};
    return site;
}

void boards_site_destroy(BoardsSite *site) {
    if (!site) { return; }
    public_view_destroy(site->fresh);
    public_view_destroy(site->view);
    replay_packs_destroy(site->fresh_packs);
    replay_packs_destroy(site->packs);
    database_close(site->database);
    mutex_destroy(site->lock);
    free(site->boards);
    free(site);
}

static PublicView *swap_fresh(BoardsSite *site, PublicView *view) {
    mutex_lock(site->lock);
    PublicView *before = site->fresh;
    site->fresh = view;
    mutex_unlock(site->lock);
    return before;
}

static PackOffer *swap_fresh_packs(BoardsSite *site, PackOffer *packs) {
    mutex_lock(site->lock);
    PackOffer *before = site->fresh_packs;
    site->fresh_packs = packs;
    mutex_unlock(site->lock);
    return before;
}

void boards_site_follow(BoardsSite *site, const Server *server, Micros now) {
    if (!site || now < site->follows_at) { return; }
    site->follows_at = now + FOLLOW_PERIOD;
    public_view_destroy(swap_fresh(site, public_view_create(server)));
    const PackOffer *offer = public_packs(server);
    if (pack_names_equal(&offer->names, &site->packs_followed)) { return; }
    site->packs_followed = offer->names;
    replay_packs_destroy(swap_fresh_packs(site, replay_packs_copy(offer)));
}

static void add_board(void *context, const StoredBoard *board) {
    BoardsSite *site = context;
    if (site->board_count == site->board_capacity) {
        site->board_capacity = 2 * site->board_capacity + 16;
        site->boards = reallocate(site->boards, site->board_capacity, sizeof *board);
    }
    site->boards[site->board_count++] = *board;
}

/* Listing the boards reads every time, so it is done again only after a change. */
static bool know_boards(BoardsSite *site, Error *error) {
    int edition;
    if (!database_edition(site->database, &edition, error)) { return false; }
    if (site->knows_boards && edition == site->edition) { return true; }
    site->edition = edition;
    site->board_count = 0;
    site->knows_boards = times_each_board(site->database, TIMES_PUBLIC, add_board, site, error);
    return site->knows_boards;
}

static MadePage make_replay(const BoardsSource *source, const char *name, Error *error) {
    char *end;
    StoredTime time;
    MadePage page = {.status = HTTP_MISSING, .type = "application/octet-stream"};
    int64_t id = strtoll(name, &end, 10);
    if (strcmp(end, ".riposte") != 0) { return page; }
    if (!times_find(source->database, id, &time, error)) { return (MadePage){.status = HTTP_FAILED}; }
    if (time.id && boards_offer_replay(source, &time)) {
        bool is_read = file_read(boards_replay_path(source, &time).text, REPLAY_SIZE_MAX, &page.body, error);
        page.status = is_read ? HTTP_FINE : HTTP_FAILED;
    }
    return page;
}

static MadePage make_from_records(BoardsSite *site, const char *path, Error *error) {
    static const char REPLAYS[] = "/replays/";
    if (!site->database) {
        site->database = database_open_reader(path_format("%s/" DATABASE_FILE, site->records_dir).text, error);
    }
    if (!site->database) { return (MadePage){.status = HTTP_FAILED}; }
    BoardsSource source = {
        .view = site->view, .files = site->files, .database = site->database, .records_dir = site->records_dir};
    if (strncmp(path, REPLAYS, strlen(REPLAYS)) == 0) { return make_replay(&source, path + strlen(REPLAYS), error); }
    if (!know_boards(site, error)) { return (MadePage){.status = HTTP_FAILED}; }
    source.boards = site->boards;
    source.board_count = site->board_count;
    return boards_page_make(&source, path, error);
}

static MadePage make(void *context, const char *path) {
    BoardsSite *site = context;
    PublicView *fresh = swap_fresh(site, NULL);
    if (fresh) {
        public_view_destroy(site->view);
        site->view = fresh;
    }
    if (!site->view) { return (MadePage){.status = HTTP_FAILED}; } /* The server is still starting. */
    PackOffer *packs = swap_fresh_packs(site, NULL);
    if (packs) {
        replay_packs_destroy(site->packs);
        site->packs = packs;
    }
    if (strncmp(path, REPLAY_PACKS_PATH, strlen(REPLAY_PACKS_PATH)) == 0) {
        return replay_packs_make(site->packs, path + strlen(REPLAY_PACKS_PATH));
    }
    Error error;
    MadePage page = make_from_records(site, path, &error);
    if (page.status == HTTP_FAILED && !site->is_failing) {
        log_line(LOG_ERROR, "cannot show the boards: %s", error.text);
    }
    if (page.status != HTTP_MISSING) { site->is_failing = page.status == HTTP_FAILED; }
    return page;
}

PageMaker boards_site_maker(BoardsSite *site) { return (PageMaker){site, make}; }
