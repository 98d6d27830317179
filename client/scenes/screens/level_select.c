#include "scenes/screens/level_select.h"

#include "core/text.h"
#include "scenes/profile/profile.h"
#include "scenes/screens/level_cards.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

/* A card's id is its level's index. */
enum { PAGE_SIZE = 12, DIFFICULTY = LEVELS_LISTED_MAX, ALLIES, TURN_PAGE };

static const char *const DIFFICULTY_HINTS[DIFFICULTY_COUNT] = {
    [DIFFICULTY_STORY] = "Lighter blows, and more time to parry.",
    [DIFFICULTY_NORMAL] = "The duel as it was meant to be.",
    [DIFFICULTY_BRUTAL] = "Heavier blows, and less time to parry.",
};

typedef struct {
    Vec heading, hint;
    Rect grid, detail, choices[2];
    int columns;
    float card_height;
} Layout;

/* From both ends inward: the cards take the height that is left. */
static Layout layout_for(const App *app) {
    Vec screen = app->screen;
    bool is_slim = page_is_slim(screen), stacks = is_slim && app->levels.offer.offers_allies;
    float squeeze = page_squeeze(screen), width = MIN(screen.x - 48, 1160), height = MIN(screen.y, 1000);
    float top = (screen.y - height) / 2, left = (screen.x - width) / 2;
    Layout layout = {.heading = {screen.x / 2, top + 46 * squeeze},
                     .hint = {screen.x / 2, top + height - 76 * squeeze},
                     .columns = is_slim       ? 3
                                : width < 900 ? 4
                                              : 6};

    int count = app->levels.offer.offers_allies && !stacks ? 2 : 1;
    Rect row = rect_around(vec(screen.x / 2, layout.hint.y - 44 * squeeze), MIN(width, (float)(count * BUTTON_WIDTH)),
                           BUTTON_HEIGHT * squeeze);
    layout.choices[1] = rect_column(row, count - 1, count);
    row.y -= stacks ? BUTTON_PITCH : 0;
    layout.choices[0] = rect_column(row, 0, count);

    float detail_height = (layout.columns == 6 ? 190.0F : 170.0F) * squeeze;
    layout.detail = (Rect){left, row.y - COLUMN_GAP - detail_height, width, detail_height};
    layout.grid = (Rect){left, top + 104 * squeeze, width, 0};
    layout.grid.height = layout.detail.y - layout.grid.y;
    layout.card_height = layout.grid.height * (float)layout.columns / PAGE_SIZE - COLUMN_GAP;
    return layout;
}

static int first_on_page(const LevelSelect *select) { return select->selected / PAGE_SIZE * PAGE_SIZE; }
static int count_on_page(const LevelSelect *select) {
    return MIN(select->offer.count - first_on_page(select), PAGE_SIZE);
}
static int page_count(const LevelSelect *select) { return (select->offer.count + PAGE_SIZE - 1) / PAGE_SIZE; }

static Rect card_place(const Layout *layout, int index, int count) {
    int row = index / layout->columns, in_row = MIN(count - row * layout->columns, layout->columns);
    Rect place = rect_column(layout->grid, index % layout->columns, layout->columns);
    place.x += (place.width + COLUMN_GAP) * (float)(layout->columns - in_row) / 2;
    place.y = layout->grid.y + (layout->card_height + COLUMN_GAP) * (float)row;
    place.height = layout->card_height;
    return place;
}

static void list(const App *app, Menu *menu) {
    const LevelSelect *select = &app->levels;
    Layout layout = layout_for(app);
    for (int index = 0; index < count_on_page(select); index++) {
        int id = first_on_page(select) + index;
        menu_add(menu, (MenuItem){.id = id,
                                  .kind = ITEM_CARD,
                                  .place = card_place(&layout, index, count_on_page(select)),
                                  .label = select->entries[id].title,
                                  .hint = app->devices.in_use == DEVICE_TOUCH ? "Tap the chosen level again to play it."
                                                                              : NULL});
    }
    int difficulty = app->settings.values[SETTING_DIFFICULTY];
    menu_add(menu, (MenuItem){.id = DIFFICULTY,
                              .kind = ITEM_CHOICE,
                              .place = layout.choices[0],
                              .label = "Difficulty",
                              .value = DIFFICULTY_NAMES[difficulty],
                              .hint = DIFFICULTY_HINTS[difficulty]});
    if (select->offer.offers_allies) {
        menu_add(menu, (MenuItem){.id = ALLIES,
                                  .kind = ITEM_CHOICE,
                                  .place = layout.choices[1],
                                  .label = "Bot allies",
                                  .value = menu_keep(menu, settings_text(&app->settings, SETTING_ALLIES).text),
                                  .hint = "A clear with bots counts, but sets no best time."});
    }
    menu_add_back(menu, app->screen);
    if (page_count(select) > 1) {
        char label[32];
        snprintf(label, sizeof label, "Page %d/%d", select->selected / PAGE_SIZE + 1, page_count(select));
        Rect place = rect_around(vec(layout.grid.x + layout.grid.width - 62, layout.heading.y), 124, 36);
        menu_add(menu, (MenuItem){.id = TURN_PAGE, .kind = ITEM_KEY, .place = place, .label = menu_keep(menu, label)});
    }
}

/* A finger cannot hover, so its first tap only selects. */
static void follow_focus(App *app) {
    const MenuItem *focused = menu_focused(&app->menu);
    if (focused->kind == ITEM_CARD && app->devices.in_use != DEVICE_TOUCH) { app->levels.selected = focused->id; }
}

static void prepare(App *app) {
    LevelSelect *select = &app->levels;
    follow_focus(app);
    bool worked = level_paint_poster(app, &select->entries[select->selected]);
    for (int index = 0; !worked && index < count_on_page(select); index++) {
        worked = level_paint_poster(app, &select->entries[first_on_page(select) + index]);
    }
}

static void choose(App *app, Pick pick) {
    LevelSelect *select = &app->levels;
    switch (pick.id) {
    case DIFFICULTY: profile_step_setting(app, SETTING_DIFFICULTY, pick.step); break;
    case ALLIES: profile_step_setting(app, SETTING_ALLIES, pick.step); break;
    case TURN_PAGE:
        select->selected = (select->selected / PAGE_SIZE + 1) % page_count(select) * PAGE_SIZE;
        app->menu.focus = 0;
        break;
    default:
        if (app->devices.in_use == DEVICE_TOUCH && pick.id != select->selected) {
            select->selected = pick.id;
            break;
        }
        app_close(app);
        select->offer.chosen(app, select->entries[pick.id].id, (Difficulty)app->settings.values[SETTING_DIFFICULTY]);
    }
}

static void draw(const App *app, Canvas *canvas) {
    const LevelSelect *select = &app->levels;
    Layout layout = layout_for(app);
    draw_curtain(canvas);
    draw_heading(canvas, "Levels", layout.heading, 34, COLOR_ACCENT, app_scene_age(app));
    for (int index = 0; index < count_on_page(select); index++) {
        const MenuItem *item = &app->menu.items[index];
        float glow = MAX(app->menu.glow[index], item->id == select->selected ? 0.45F : 0);
        draw_level_card(app, canvas, &select->entries[item->id], item->place, glow);
    }
    draw_level_detail(app, canvas, &select->entries[select->selected], layout.detail);
    draw_hint(canvas, menu_focused(&app->menu)->hint, layout.hint);
}

const Scene LEVELS_SCENE = {.title = "Levels",
                            .pauses = true,
                            .list = list,
                            .choose = choose,
                            .back = app_close,
                            .back_label = "Back",
                            .prepare = prepare,
                            .draw = draw};

void level_select_open(App *app, LevelOffer offer) {
    LevelSelect *select = &app->levels;
    offer.count = MIN(offer.count, LEVELS_LISTED_MAX);
    memmove(select->entries, offer.entries, (size_t)offer.count * sizeof(LevelEntry));
    offer.entries = select->entries;
    select->offer = offer;
    select->selected = offer.count - 1;
    while (select->selected > 0 && strcmp(select->entries[select->selected].id.text, offer.current.text) != 0) {
        select->selected--;
    }
    app_open(app, &LEVELS_SCENE);
    app->menu.focus = select->selected % PAGE_SIZE;
}

static void play_locally(App *app, Name level, Difficulty difficulty) {
    (void)difficulty;
    campaign_play(app, level);
}

void level_select_open_local(App *app, Name current) {
    LevelEntry *entries = app->levels.entries;
    int count = MIN(app->catalog->level_count, LEVELS_LISTED_MAX);
    for (int index = 0; index < count; index++) {
        const Level *level = &app->catalog->levels[index]->level;
        entries[index].id = level->id;
        text_copy(entries[index].title, sizeof entries[index].title, level->title);
    }
    level_select_open(app, (LevelOffer){entries, count, current, true, play_locally});
}

void level_select_drop_posters(LevelSelect *select) {
    for (int index = 0; index < LEVELS_LISTED_MAX; index++) {
        if (select->posters[index]) { SDL_DestroyTexture(select->posters[index]); }
        select->posters[index] = NULL;
        select->painted[index] = false;
    }
}
