#include "ops/boards_page.h"

#include "core/text.h"
#include "platform/clock.h"
#include "protocol/gauntlet_score.h"

#include <event2/buffer.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

enum { TIMES_IN_BRIEF = 3, DAILY_TIMES_IN_BRIEF = 10, TIMES_PER_PAGE = 100, BOARDS_PER_PAGE = 48 };
enum { SECONDS_PER_DAY = 24 * 60 * 60 };

typedef enum { SECTION_TODAY, SECTION_LEVELS, SECTION_DAYS, SECTION_OLDER, SECTION_COUNT } BoardsSection;

typedef struct {
    const StoredBoard *stored;
    const char *title;
    BoardsSection section;
    int64_t order; /* Of its card within the section, lowest first. */
} PlacedBoard;

typedef struct {
    const BoardsSource *source;
    struct evbuffer *out;
    PlacedBoard *boards;              /* Section by section. */
    size_t starts[SECTION_COUNT + 1]; /* Of each section among them. */
    int place;                        /* Of the last time printed. */
    bool has_failed;
    Error *error;
} BoardsPage;

static bool shows_names(const BoardsSource *source, const StoredTime *time) {
    return time->is_public && !time->had_password && !source->view->has_password;
}

Path boards_replay_path(const BoardsSource *source, const StoredTime *time) {
    return path_format("%s/" REPLAY_FOLDER "/%s", source->records_dir, time->replay.text);
}

bool boards_offer_replay(const BoardsSource *source, const StoredTime *time) {
    return shows_names(source, time) && path_status(boards_replay_path(source, time).text).kind == PATH_FILE;
}

/* Sorting the boards. */

static PlacedBoard place_board(const PublicView *view, const StoredBoard *stored) {
    const BestTime *key = &stored->newest.best;
    PlacedBoard board = {stored, stored->newest.level.text, SECTION_OLDER, -stored->newest.id};
    for (int index = 0; index < view->level_count; index++) {
        const PublicLevel *level = &view->levels[index];
        if (strcmp(level->entry.id.text, stored->newest.level.text) == 0) { board.title = level->entry.title; }
        if (!content_hash_equal(level->board, key->content)) { continue; }
        if (key->day == 0) { return (PlacedBoard){stored, level->entry.title, SECTION_LEVELS, index}; }
        return (PlacedBoard){stored, level->entry.title, key->day == view->today ? SECTION_TODAY : SECTION_DAYS,
                             -(int64_t)key->day};
    }
    return board;
}

static int compare_boards(const void *first, const void *second) {
    const PlacedBoard *a = first, *b = second;
    const BestTime *x = &a->stored->newest.best, *y = &b->stored->newest.best;
    if (a->section != b->section) { return (int)a->section - (int)b->section; }
    if (a->order != b->order) { return a->order < b->order ? -1 : 1; }
    return x->difficulty != y->difficulty ? (int)y->difficulty - (int)x->difficulty : y->party - x->party;
}

static void sort_boards(BoardsPage *page) {
    const BoardsSource *source = page->source;
    page->boards = allocate(source->board_count + 1, sizeof(PlacedBoard));
    for (size_t index = 0; index < source->board_count; index++) {
        page->boards[index] = place_board(source->view, &source->boards[index]);
        for (size_t later = page->boards[index].section + 1; later <= SECTION_COUNT; later++) { page->starts[later]++; }
    }
    qsort(page->boards, source->board_count, sizeof(PlacedBoard), compare_boards);
}

static size_t count_in(const BoardsPage *page, BoardsSection section) {
    return page->starts[section + 1] - page->starts[section];
}

/* As in its page's path. */
static Line name_of(const PlacedBoard *board) {
    const BestTime *key = &board->stored->newest.best;
    char digits[17];
    sodium_bin2hex(digits, sizeof digits, key->content.bytes, sizeof digits / 2);
    return line_of("%s-%s-%d-%d", digits, DIFFICULTY_NAMES[key->difficulty], key->party, key->day);
}

/* Printing. Whatever a player, a modder or a host wrote goes through print_text. */

#define PRINT(page, ...) evbuffer_add_printf((page)->out, __VA_ARGS__)

static void print_text(BoardsPage *page, const char *before, const char *text, const char *after) {
    PRINT(page, "%s", before);
    for (const char *at = text; *at; at++) {
        if (strchr("<>&\"'", *at)) {
            PRINT(page, "&#%d;", *at);
        } else {
            evbuffer_add(page->out, at, 1);
        }
    }
    PRINT(page, "%s", after);
}

/* Isolated, so that one written from right to left does not reorder its neighbours. */
static void print_names(BoardsPage *page, const char (*names)[PLAYER_NAME_SIZE], int count) {
    for (int index = 0; index < count; index++) {
        print_text(page, index ? ", <bdi>" : "<bdi>", names[index], "</bdi>");
    }
}

static void print_time(void *context, const StoredTime *time) {
    BoardsPage *page = context;
    const BoardEntry *entry = &time->best.entry;
    page->place++;
    PRINT(page, "<tr%s><td class=place>%d<td class=time>%s", page->place == 1 ? " class=first" : "", page->place,
          run_time_format(entry->millis).text);
    if (entry->reached > 0) { PRINT(page, "<small>%s</small>", gauntlet_score_text(entry->reached).text); }
    PRINT(page, "<td class=names>");
    if (shows_names(page->source, time)) { print_names(page, entry->names, time->best.party); }
    print_text(page, "<small>", line_of("%.10s", time->set_at).text, "</small><td>");
    if (boards_offer_replay(page->source, time)) {
        PRINT(page, "<a href=\"/?replay=%" PRId64 "\">Watch</a>", time->id);
    }
    PRINT(page, "\n");
}

static void print_board(BoardsPage *page, const PlacedBoard *board, int first, int count, bool links) {
    static const char *const PARTIES[PLAYERS_MAX] = {"solo", "two players", "three players", "four players"};
    const BestTime *key = &board->stored->newest.best;
    PRINT(page, "<h4>%s, %s", DIFFICULTY_NAMES[key->difficulty], PARTIES[key->party - 1]);
    if (links && board->stored->count > count) {
        PRINT(page, " <a href=\"/boards/%s\">All %d</a>", name_of(board).text, board->stored->count);
    }
    PRINT(page, "</h4><table>\n");
    page->place = first;
    page->has_failed = page->has_failed || !times_each_on_board(page->source->database, TIMES_PUBLIC, key, first, count,
                                                                print_time, page, page->error);
    PRINT(page, "</table>\n");
}

static void open_card(BoardsPage *page, const PlacedBoard *board) {
    int32_t day = board->stored->newest.best.day;
    print_text(page, day ? "<article class=daily><h3>" : "<article><h3>", board->title, "");
    if (day) { PRINT(page, ", %.10s", date_format((int64_t)day * SECONDS_PER_DAY, DATE_ISO).text); }
    PRINT(page, "</h3>\n");
}

/* One card for each level or day. */
static void print_cards(BoardsPage *page, const PlacedBoard *boards, size_t count, int times_each) {
    PRINT(page, "<div class=cards>");
    for (size_t index = 0; index < count; index++) {
        if (index == 0 || boards[index].order != boards[index - 1].order) { open_card(page, &boards[index]); }
        print_board(page, &boards[index], 0, times_each, true);
        if (index + 1 == count || boards[index].order != boards[index + 1].order) { PRINT(page, "</article>\n"); }
    }
    PRINT(page, "</div>\n");
}

static void print_rooms(BoardsPage *page) {
    const PublicView *view = page->source->view;
    PRINT(page, "<h2>Playing now</h2>\n<div class=\"cards rooms\">");
    for (const PublicRoom *room = view->rooms; room < view->rooms + view->room_count; room++) {
        print_text(page, "<article><h3>", room->listing.title, "</h3><p class=names>");
        print_names(page, room->names, room->name_count);
        PRINT(page, "<p>%d of %d seats, on %s", room->listing.seats_taken, PLAYERS_MAX,
              DIFFICULTY_NAMES[room->listing.difficulty]);
        print_text(page, "<p>", room->listing.progress, "</article>\n");
    }
    PRINT(page, "</div>\n");
    if (view->room_count == 0) { PRINT(page, "<p>Nobody is in an open room.\n"); }
    if (view->private_rooms > 0) { PRINT(page, "<p>Private rooms: %d.\n", view->private_rooms); }
}

static void print_section(BoardsPage *page, BoardsSection section, const char *heading, int times_each) {
    PRINT(page, "<h2>%s</h2>\n", heading);
    print_cards(page, page->boards + page->starts[section], count_in(page, section), times_each);
    if (count_in(page, section) == 0) { PRINT(page, "<p>No time has been set yet.\n"); }
}

static void print_front(BoardsPage *page) {
    print_rooms(page);
    print_section(page, SECTION_TODAY, "Today's Gauntlet", DAILY_TIMES_IN_BRIEF);
    print_section(page, SECTION_LEVELS, "Best times", TIMES_IN_BRIEF);
    PRINT(page, "<p>A time from a private room is shown only if the room's leader publishes it.\n");
}

static void print_turns(BoardsPage *page, const char *name, size_t number, bool has_more) {
    PRINT(page, "<nav>");
    if (number > 1) { PRINT(page, "<a href=\"/boards/%s/%zu\">Previous</a>", name, number - 1); }
    if (has_more) { PRINT(page, "<a href=\"/boards/%s/%zu\">Next</a>", name, number + 1); }
    PRINT(page, "</nav>\n");
}

/* These two return false if there is no such page. */

static bool print_archive(BoardsPage *page, BoardsSection section, const char *name, size_t number) {
    size_t first = (number - 1) * BOARDS_PER_PAGE, count = count_in(page, section);
    if (first >= count) { return false; }
    PRINT(page, "%s\n",
          section == SECTION_DAYS
              ? "<h2>Earlier days</h2>"
              : "<h2>Older rules</h2><p>The level, its enemies or the rules have changed since these times were set.");
    print_cards(page, page->boards + page->starts[section] + first, MIN(count - first, BOARDS_PER_PAGE),
                TIMES_IN_BRIEF);
    print_turns(page, name, number, count - first > BOARDS_PER_PAGE);
    return true;
}

static bool print_whole_board(BoardsPage *page, const char *name, size_t number) {
    size_t first = (number - 1) * TIMES_PER_PAGE;
    for (const PlacedBoard *board = page->boards; board < page->boards + page->source->board_count; board++) {
        size_t count = (size_t)board->stored->count;
        if (first >= count || strcmp(name_of(board).text, name) != 0) { continue; }
        PRINT(page, "<h2>%s</h2>\n", board->section == SECTION_OLDER ? "Older rules" : "Best times");
        open_card(page, board);
        print_board(page, board, (int)first, TIMES_PER_PAGE, false);
        PRINT(page, "</article>\n");
        print_turns(page, name, number, count - first > TIMES_PER_PAGE);
        return true;
    }
    return false;
}

static void print_head(BoardsPage *page, bool is_front) {
    const PublicView *view = page->source->view;
    const char *style = site_name_of(page->source->files, "boards"), *icon = site_name_of(page->source->files, "icon");
    const char *script = site_name_of(page->source->files, "boards-pad");
    PRINT(page, "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=theme-color content=\"#07061a\">\n"
                "<meta name=viewport content=\"width=device-width, initial-scale=1, viewport-fit=cover\">\n");
    print_text(page, "<title>Boards - ", view->name, "</title>\n");
    if (style) { print_text(page, "<link rel=stylesheet href=\"/", style, "\">\n"); }
    if (icon) { print_text(page, "<link rel=icon href=\"/", icon, "\">\n"); }
    if (script) { print_text(page, "<script type=module src=\"/", script, "\"></script>\n"); }
    print_text(page, "<header><h1>", view->name, "</h1><div class=rule></div>\n");
    if (is_front && view->message[0]) { print_text(page, "<p>", view->message, "\n"); }
    if (view->has_password) { PRINT(page, "<p>This server has a password, so names and replays are not shown.\n"); }
    PRINT(page, "<nav><a class=main href=\"/\">Play</a>");
    if (!is_front) { PRINT(page, " <a href=\"/boards\">Boards</a>"); }
    if (count_in(page, SECTION_DAYS) > 0) { PRINT(page, " <a href=\"/boards/days\">Earlier days</a>"); }
    if (count_in(page, SECTION_OLDER) > 0) { PRINT(page, " <a href=\"/boards/older\">Older rules</a>"); }
    PRINT(page, "</nav></header>\n<main>\n");
}

/* `rest` is what follows "/boards/". */
static bool print_page(BoardsPage *page, const char *rest) {
    size_t length = strcspn(rest, "/");
    Line name = line_of("%.*s", (int)length, rest);
    int64_t number = 1;
    if (rest[length] && rest[length + 1] && !text_to_integer(rest + length + 1, &number)) { return false; }
    if (number < 1 || number > INT32_MAX / TIMES_PER_PAGE) { return false; }
    print_head(page, !rest[0]);
    if (!rest[0]) {
        print_front(page);
        return true;
    }
    if (strcmp(name.text, "days") == 0) { return print_archive(page, SECTION_DAYS, name.text, (size_t)number); }
    if (strcmp(name.text, "older") == 0) { return print_archive(page, SECTION_OLDER, name.text, (size_t)number); }
    return print_whole_board(page, name.text, (size_t)number);
}

MadePage boards_page_make(const BoardsSource *source, const char *path, Error *error) {
    static const char ROOT[] = "/boards";
    MadePage made = {.status = HTTP_MISSING, .type = "text/html; charset=utf-8"};
    if (strncmp(path, ROOT, strlen(ROOT)) != 0) { return made; }
    const char *rest = path + strlen(ROOT);
    BoardsPage page = {.source = source, .out = evbuffer_new(), .error = error};
    sort_boards(&page);
    if (print_page(&page, rest + (*rest == '/'))) { made.status = page.has_failed ? HTTP_FAILED : HTTP_FINE; }
    if (made.status == HTTP_FINE) {
        PRINT(&page, "</main>\n");
        made.body.size = evbuffer_get_length(page.out);
        made.body.data = allocate(made.body.size, 1);
        evbuffer_remove(page.out, made.body.data, made.body.size);
    }
    evbuffer_free(page.out);
    free(page.boards);
    return made;
}
