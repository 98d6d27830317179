#include "scenes/screens/level_times.h"

#include "scenes/screens/grade_card.h"
#include "scenes/ui/widgets.h"

#include <string.h>

enum { TURN_PAGE, ROWS_A_PAGE = 7, ROW_PITCH = 58 };

/* One difficulty, of one version of the level. */
typedef struct {
    const Clear *by_party[PLAYERS_MAX];
    const Clear *first; /* Of an earlier version. */
    Difficulty difficulty;
    bool is_current;
} TimesRow;

typedef struct {
    char title[64];
    TimesRow *rows; /* Today's, and then the earlier ones, latest first. */
    int count, page;
} LevelTimesScreen;

static int page_count(const LevelTimesScreen *self) { return (self->count + ROWS_A_PAGE - 1) / ROWS_A_PAGE; }

static void list(const Screen *screen, Menu *menu) {
    const LevelTimesScreen *self = screen->state;
    menu_add_page_turn(menu, TURN_PAGE, rect_column(page_band(screen->size, 274, 38), 1, 3), self->page,
                       page_count(self));
    menu_add_back(menu, screen->size);
}

static Next turn_page(Screen *screen, Pick pick) {
    LevelTimesScreen *self = screen->state;
    (void)pick;
    self->page = (self->page + 1) % page_count(self);
    return STAY;
}

static float column_x(Rect row, int party) { return row.x + row.width * (0.125F + 0.195F * (float)party); }

static void draw_row(Canvas *canvas, const TimesRow *row, Rect place) {
    float y = rect_centre(place).y;
    canvas_rect(canvas, place, color_fade(COLOR_PANEL_EDGE, row->is_current ? 0.45F : 0.18F));
    draw_capitals(canvas, DIFFICULTY_NAMES[row->difficulty], vec(place.x + 10, row->is_current ? y : y - 9),
                  (TextStyle){FONT_BOLD, 15, 2, ALIGN_LEFT, row->is_current ? COLOR_FOCUS : COLOR_TEXT_DIM, 0});
    if (!row->is_current) {
        canvas_text(canvas, "earlier rules", vec(place.x + 10, y + 10),
                    (TextStyle){FONT_TEXT, 14, 0, ALIGN_LEFT, COLOR_TEXT_DIM, 0});
    }
    for (int party = 1; party <= PLAYERS_MAX; party++) {
        const Clear *clear = row->by_party[party - 1];
        bool is_timed = clear && clear->millis != UNTIMED, is_graded = clear && clear->grade != GRADE_NONE;
        RunTime time = {"–"};
        if (clear) { time = is_timed ? run_time_format(clear->millis) : (RunTime){"cleared"}; }
        TextStyle style = {FONT_BOLD, 17, 1, ALIGN_CENTRE, is_timed ? COLOR_TEXT : COLOR_TEXT_DIM, place.width * 0.19F};
        draw_text_to_fit(canvas, time.text, vec(column_x(place, party), is_graded ? y - 9 : y), style);
        if (is_graded) { draw_grade_letter(canvas, clear->grade, vec(column_x(place, party), y + 11), 18, 1); }
    }
}

static void draw(const Screen *screen, Canvas *canvas) {
    static const char *const PARTIES[PLAYERS_MAX] = {"SOLO", "TWO", "THREE", "FOUR"};
    const LevelTimesScreen *self = screen->state;
    draw_curtain(canvas);
    draw_heading(canvas, self->title, page_at(screen->size, -290), 34, COLOR_ACCENT, screen_age(screen));
    Rect head = page_band(screen->size, -212, 0);
    for (int party = 1; party <= PLAYERS_MAX; party++) {
        canvas_text(canvas, PARTIES[party - 1], vec(column_x(head, party), head.y),
                    style_caption(ALIGN_CENTRE, COLOR_TEXT_DIM));
    }
    for (int at = 0, row = self->page * ROWS_A_PAGE; at < ROWS_A_PAGE && row < self->count; at++, row++) {
        draw_row(canvas, &self->rows[row], page_band(screen->size, (float)(at * ROW_PITCH - 164), ROW_PITCH - 4));
    }
}

static void release(Screen *screen) {
    LevelTimesScreen *self = screen->state;
    free(self->rows);
}

const ScreenType LEVEL_TIMES_SCREEN = {.title = "Times",
                                       .list = list,
                                       .choose = turn_page,
                                       .back = screen_close,
                                       .back_label = "Back",
                                       .draw = draw,
                                       .release = release};

static TimesRow *row_for(LevelTimesScreen *self, const Clear *clear, const Content *content) {
    if (clear_is_current(clear, content)) { return &self->rows[clear->difficulty]; }
    for (TimesRow *row = self->rows; row < self->rows + self->count; row++) {
        if (!row->is_current && row->difficulty == clear->difficulty &&
            content_hash_equal(row->first->content, clear->content)) {
            return row;
        }
    }
    self->rows[self->count] = (TimesRow){.first = clear, .difficulty = clear->difficulty};
    return &self->rows[self->count++];
}

Screen *level_times_screen(const Clears *clears, Name level, const Content *content) {
    LevelTimesScreen state = {.rows = allocate((size_t)clears->count + DIFFICULTY_COUNT, sizeof(TimesRow))};
    text_copy(state.title, sizeof state.title, content ? content->level.title : level.text);
    for (; content && state.count < DIFFICULTY_COUNT; state.count++) {
        state.rows[state.count] = (TimesRow){.difficulty = (Difficulty)state.count, .is_current = true};
    }
    for (int index = clears->count - 1; index >= 0; index--) {
        const Clear *clear = &clears->items[index];
        if (strcmp(clear->level.text, level.text) == 0) {
            row_for(&state, clear, content)->by_party[clear->party - 1] = clear;
        }
    }
    return screen_create(&LEVEL_TIMES_SCREEN, &state, sizeof state);
}
