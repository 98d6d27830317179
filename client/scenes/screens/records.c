#include "scenes/screens/records.h"

#include "content/gauntlet_levels.h"
#include "scenes/profile/medals.h"
#include "scenes/screens/grade_card.h"
#include "scenes/screens/level_times.h"
#include "scenes/screens/medal_art.h"
#include "scenes/ui/widgets.h"
#include "view/paint/scarf_colours.h"

#include <string.h>

typedef enum { TAB_TIMES, TAB_MEDALS, TAB_UNLOCKS, TAB_COUNT } RecordsTab;

/* A tab's id is its number. */
enum {
    TURN_PAGE = TAB_COUNT,
    FIRST_MEDAL,
    FIRST_COLOUR = FIRST_MEDAL + MEDAL_COUNT,
    FIRST_BOON = FIRST_COLOUR + SCARF_COLOUR_COUNT,
    FIRST_LEVEL = FIRST_BOON + BOONS_MAX
};

enum { LEVELS_A_PAGE = 12, BOON_COLUMNS = 7, BOONS_A_PAGE = 2 * BOON_COLUMNS, LEVELS_MAX = 512 };

typedef struct {
    const Catalog *catalog;
    const Kits *kits;
    Profile *profile;
    View *view;
    RecordsTab tab;
    int page;
    Name levels[LEVELS_MAX]; /* Those on offer, and then those that were cleared and are gone. */
    int level_count;
    int boons[BOONS_MAX]; /* Those that begin locked. */
    int boon_count;
} RecordsScreen;

static Rect tab_place(Vec size, int tab) { return rect_key(page_band(size, -222, 42), tab, TAB_COUNT); }

static int page_count(const RecordsScreen *self) {
    if (self->tab == TAB_TIMES) { return (self->level_count + LEVELS_A_PAGE - 1) / LEVELS_A_PAGE; }
    return self->tab == TAB_UNLOCKS ? (self->boon_count + BOONS_A_PAGE - 1) / BOONS_A_PAGE : 1;
}

static const char *title_of(const RecordsScreen *self, const Name *level) {
    const Content *content = catalog_find(self->catalog, level->text);
    return content ? content->level.title : level->text;
}

static void add_card(Menu *menu, int id, Rect place, const char *label) {
    menu_add(menu, (MenuItem){.id = id, .kind = ITEM_CARD, .place = place, .label = label});
}

static void list(const Screen *screen, Menu *menu) {
    static const char *const TABS[TAB_COUNT] = {"Times", "Medals", "Unlocks"};
    const RecordsScreen *self = screen->state;
    Vec size = screen->size;
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        menu_add(menu, (MenuItem){.id = tab, .kind = ITEM_KEY, .place = tab_place(size, tab), .label = TABS[tab]});
    }
    menu_add_page_turn(menu, TURN_PAGE, rect_column(page_band(size, 274, 38), 1, 3), self->page, page_count(self));
    for (int at = 0, level = self->page * LEVELS_A_PAGE;
         self->tab == TAB_TIMES && at < LEVELS_A_PAGE && level < self->level_count; at++, level++) {
        int row = at % (LEVELS_A_PAGE / 2);
        Rect place = rect_column(page_band(size, -152 + 66 * (float)row, 58), at / (LEVELS_A_PAGE / 2), 2);
        add_card(menu, FIRST_LEVEL + level, place, title_of(self, &self->levels[level]));
    }
    for (int medal = 0; self->tab == TAB_MEDALS && medal < MEDAL_COUNT; medal++) {
        Rect row = page_band(size, -132 + 94 * (float)(medal % MEDAL_METALS), 90);
        add_card(menu, FIRST_MEDAL + medal, rect_key(row, medal / MEDAL_METALS, THEME_COUNT), MEDALS[medal].title);
    }
    for (int colour = 0; self->tab == TAB_UNLOCKS && colour < SCARF_COLOUR_COUNT; colour++) {
        add_card(menu, FIRST_COLOUR + colour, rect_key(page_band(size, -112, 84), colour, SCARF_COLOUR_COUNT),
                 SCARF_COLOUR_NAMES[colour]);
    }
    for (int at = 0, index = self->page * BOONS_A_PAGE;
         self->tab == TAB_UNLOCKS && at < BOONS_A_PAGE && index < self->boon_count; at++, index++) {
        int row = at / BOON_COLUMNS;
        add_card(menu, FIRST_BOON + self->boons[index],
                 rect_key(page_band(size, 14 + 78 * (float)row, 74), at % BOON_COLUMNS, BOON_COLUMNS),
                 self->kits->boons[self->boons[index]].label.title);
    }
    menu_add_back(menu, size);
}

static Next choose(Screen *screen, Pick pick) {
    RecordsScreen *self = screen->state;
    int colour = pick.id - FIRST_COLOUR, place = screen->player->place;
    if (pick.id >= FIRST_LEVEL) {
        const Name *level = &self->levels[pick.id - FIRST_LEVEL];
        return next_open(level_times_screen(&self->profile->clears, *level, catalog_find(self->catalog, level->text)));
    }
    if (pick.id < TAB_COUNT) {
        self->tab = (RecordsTab)pick.id;
        self->page = 0;
    } else if (pick.id == TURN_PAGE) {
        self->page = (self->page + 1) % page_count(self);
    } else if (colour >= 0 && colour < SCARF_COLOUR_COUNT &&
               medals_for_colour(colour) <= medal_count(&self->profile->clears)) {
        profile_settings_at(self->profile, place)->values[SETTING_COLOUR] = colour;
        profile_save_settings_at(self->profile, place);
    }
    return STAY;
}

static void draw_level(const RecordsScreen *self, Canvas *canvas, const MenuItem *item) {
    const Clears *clears = &self->profile->clears;
    const char *id = self->levels[item->id - FIRST_LEVEL].text;
    const Content *content = catalog_find(self->catalog, id);
    int32_t best = UNTIMED, earlier = UNTIMED;
    Grade grade = GRADE_NONE;
    for (const Clear *clear = clears->items; clear < clears->items + clears->count; clear++) {
        if (strcmp(clear->level.text, id) != 0) { continue; }
        int32_t *time = clear_is_current(clear, content) ? &best : &earlier;
        if (clear->millis != UNTIMED && (*time == UNTIMED || clear->millis < *time)) { *time = clear->millis; }
        grade = MAX(grade, clear->grade);
    }
    int hardest = clears_hardest(clears, id);
    Line line = best != UNTIMED      ? line_of("%s", run_time_format(best).text)
                : earlier != UNTIMED ? line_of("%s, earlier rules", run_time_format(earlier).text)
                                     : line_of("%s", hardest >= 0 ? "Cleared" : "Not cleared");
    if (strcmp(id, GAUNTLET_LEVEL) == 0) { line = gauntlet_record(clears); }
    Rect place = item->place;
    float y = rect_centre(place).y, right = place.x + place.width;
    TextStyle style = {FONT_BOLD, 16, 1, ALIGN_LEFT, hardest >= 0 ? COLOR_TEXT : COLOR_TEXT_DIM, place.width - 66};
    draw_text_to_fit(canvas, item->label, vec(place.x + 12, y - 10), style);
    style = (TextStyle){FONT_TEXT, 16, 0, ALIGN_LEFT, best != UNTIMED ? COLOR_PARRY : COLOR_TEXT_DIM, style.width_max};
    draw_text_to_fit(canvas, line.text, vec(place.x + 12, y + 11), style);
    draw_grade_letter(canvas, grade, vec(right - 28, y - 7), 26, 1);
    for (int star = 0; star <= hardest; star++) {
        draw_star(canvas, vec(right - 28 + 14 * ((float)star - (float)hardest / 2), y + (grade ? 14.0F : 0.0F)), 6.5F,
                  COLOR_PARRY);
    }
}

static void draw_scarf(Canvas *canvas, Rect place, Color from, Color to, float age) {
    enum { LINKS = 12 };
    StrokePoint cloth[LINKS + 1];
    for (int link = 0; link <= LINKS; link++) {
        float along = (float)link / LINKS;
        Vec at = {rect_centre(place).x + sinf(along * 6 - age * 4) * 9 * along,
                  place.y + 8 + along * (place.height - 28)};
        cloth[link] =
            (StrokePoint){at, (8 + 24 * along) * (1 - along * along), color_mix(from, to, saturate(along * 3))};
    }
    canvas_stroke(canvas, cloth, COUNT_OF(cloth), EDGE_CRISP);
}

static int cost_of(const RecordsScreen *self, int id) {
    return id < FIRST_BOON ? medals_for_colour(id - FIRST_COLOUR) : medals_for_boon(self->kits, id - FIRST_BOON);
}

static bool is_worn(const Screen *screen, int id) {
    return id == FIRST_COLOUR + screen->player->settings->values[SETTING_COLOUR];
}

static void draw_unlock(const Screen *screen, Canvas *canvas, const MenuItem *item, int medals) {
    const RecordsScreen *self = screen->state;
    int cost = cost_of(self, item->id), seat = screen->player->place;
    float light = cost <= medals ? 1 : 0.38F;
    Rect place = item->place;
    Vec centre = rect_centre(place), foot = {centre.x, place.y + place.height - 10};
    if (item->id < FIRST_BOON) {
        draw_scarf(canvas, place, color_shade(color_of_player(seat), light),
                   color_shade(scarf_colour(item->id - FIRST_COLOUR, seat), light), screen_age(screen));
    } else {
        view_draw_icon(self->view, self->kits->boons[item->id - FIRST_BOON].label.icon.text,
                       vec(centre.x, centre.y - (cost > medals ? 8.0F : 0.0F)),
                       place.height * (cost > medals ? 0.62F : 0.8F), color_shade(COLOR_WHITE, light));
    }
    TextStyle style = {FONT_BOLD, 12, 0, ALIGN_CENTRE, cost > medals ? COLOR_TEXT_DIM : COLOR_PARRY, 0};
    if (cost > medals) { canvas_text(canvas, line_of("%d/%d", medals, cost).text, foot, style); }
    if (cost <= medals && is_worn(screen, item->id)) { canvas_text(canvas, "WORN", foot, style); }
}

static void draw_detail(Canvas *canvas, const char *title, Color color, const char *line, float y) {
    draw_capitals_to_fit(canvas, title, page_at(canvas->size, y),
                         (TextStyle){FONT_BOLD, 20, 3, ALIGN_CENTRE, color, page_width(canvas->size)});
    draw_prose(canvas, line, y + 44, 18, COLOR_TEXT);
}

static void draw_focused(const Screen *screen, Canvas *canvas, int medals) {
    const RecordsScreen *self = screen->state;
    const MenuItem *item = menu_focused(&screen->menu);
    if (item->kind != ITEM_CARD || self->tab == TAB_TIMES) {
        draw_prose(canvas,
                   self->tab == TAB_TIMES ? "Choose a level to see all of its times."
                                          : next_unlock(self->kits, medals).text,
                   self->tab == TAB_TIMES ? 232 : 184, 18, COLOR_TEXT_DIM);
    } else if (self->tab == TAB_MEDALS) {
        const Medal *medal = &MEDALS[item->id - FIRST_MEDAL];
        int done = MIN(medal->measure(&self->profile->clears), medal->goal);
        Color color = done == medal->goal ? COLOR_PARRY : COLOR_ACCENT;
        draw_detail(canvas, line_of("%s  /  %d of %d", medal->title, done, medal->goal).text, color, medal->line, 140);
        Rect bar = rect_around(page_at(screen->size, 226), 320, 5);
        canvas_rect(canvas, bar, COLOR_PANEL_EDGE);
        bar.width *= (float)done / (float)medal->goal;
        canvas_rect(canvas, bar, color);
    } else {
        int cost = cost_of(self, item->id);
        Line title = line_of(cost > medals ? "%s  /  needs %d medal%s" : "%s", item->label, cost, cost > 1 ? "s" : "");
        draw_detail(canvas, title.text, cost > medals ? COLOR_ACCENT : COLOR_PARRY,
                    item->id < FIRST_BOON ? "For your scarf and your blade's trail. Teammates see it too."
                                          : self->kits->boons[item->id - FIRST_BOON].label.line,
                    166);
    }
}

static void draw(const Screen *screen, Canvas *canvas) {
    const RecordsScreen *self = screen->state;
    MedalSet earned = medals_earned(&self->profile->clears);
    int medals = medals_in(earned);
    Vec size = screen->size;
    draw_curtain(canvas);
    draw_capitals(canvas, line_of("%d of %d medals", medals, MEDAL_COUNT).text, page_at(size, -336),
                  style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    draw_heading(canvas, "Records", page_at(size, -300), 34, COLOR_ACCENT, screen_age(screen));
    draw_tab_mark(canvas, tab_place(size, (int)self->tab));
    if (self->tab == TAB_UNLOCKS) {
        TextStyle style = style_caption(ALIGN_LEFT, COLOR_TEXT_DIM);
        float left = page_row(size, 0).x;
        canvas_text(canvas, "COLOURS", vec(left, page_at(size, -172).y), style);
        canvas_text(canvas, "BOONS FOR THE GAUNTLET", vec(left, page_at(size, -41).y), style);
    }
    for (int index = 0; index < screen->menu.count; index++) {
        const MenuItem *item = &screen->menu.items[index];
        float glow = screen->menu.glow[index];
        if (item->kind != ITEM_CARD) { continue; }
        canvas_rect(canvas, item->place, color_fade(color_mix(color_hex(0x120E2C), color_hex(0x262252), glow), 0.9F));
        Color edge = is_worn(screen, item->id) ? COLOR_PARRY : color_fade(COLOR_PANEL_EDGE, 0.6F);
        draw_frame(canvas, item->place, 1 + 2 * glow, color_mix(edge, COLOR_FOCUS, glow));
        if (self->tab == TAB_TIMES) { draw_level(self, canvas, item); }
        if (self->tab == TAB_UNLOCKS) { draw_unlock(screen, canvas, item, medals); }
        if (self->tab != TAB_MEDALS) { continue; }
        float radius = MIN(item->place.width * 0.4F, item->place.height * 0.32F);
        draw_medal(canvas, item->id - FIRST_MEDAL, earned >> (item->id - FIRST_MEDAL) & 1,
                   vec_sub(rect_centre(item->place), vec(0, radius / 4)), radius, 1);
    }
    draw_focused(screen, canvas, medals);
}

const ScreenType RECORDS_SCREEN = {
    .title = "Records", .list = list, .choose = choose, .back = screen_close, .back_label = "Back", .draw = draw};

static void add_level(RecordsScreen *self, Name level) {
    for (int index = 0; index < self->level_count; index++) {
        if (strcmp(self->levels[index].text, level.text) == 0) { return; }
    }
    if (self->level_count < LEVELS_MAX) { self->levels[self->level_count++] = level; }
}

Screen *records_screen(const Catalog *catalog, Profile *profile, View *view) {
    RecordsScreen state = {.catalog = catalog, .kits = catalog->levels[0]->kits, .profile = profile, .view = view};
    profile_refresh(profile, PROFILE_CLEARS);
    for (int index = 0; index < catalog->level_count; index++) {
        if (catalog_lists(catalog, catalog->levels[index])) { add_level(&state, catalog->levels[index]->level.id); }
    }
    for (int index = 0; index < profile->clears.count; index++) {
        add_level(&state, profile->clears.items[index].level);
    }
    for (int boon = 0; boon < state.kits->boon_count; boon++) {
        if (state.kits->boons[boon].starts_locked) { state.boons[state.boon_count++] = boon; }
    }
    return screen_create(&RECORDS_SCREEN, &state, sizeof state);
}
