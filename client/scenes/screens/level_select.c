#include "scenes/screens/level_select.h"

#include "content/gauntlet_levels.h"
#include "core/text.h"
#include "scenes/profile/campaign.h"
#include "scenes/screens/assist.h"
#include "scenes/screens/fighter_card.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

/* A card's id is its level's index. */
enum { CARDS_PER_PAGE = 12, DIFFICULTY = LEVELS_LISTED_MAX, ALLIES, TURN_PAGE, PRACTISE, FIGHTER };
enum { FIGHTER_WIDTH = 210, SMALL_FIGHTER_WIDTH = 112 };

static const char *const DIFFICULTY_HINTS[DIFFICULTY_COUNT] = {
    [DIFFICULTY_STORY] = "Lighter blows, and more time to parry.",
    [DIFFICULTY_NORMAL] = "The duel as it was meant to be.",
    [DIFFICULTY_BRUTAL] = "Heavier blows, and less time to parry.",
};

typedef struct {
    LevelCards *cards;
    Profile *profile;
    LevelOffer offer;
    LevelEntry entries[LEVELS_LISTED_MAX];
    int selected;
} LevelSelect;

typedef struct {
    Vec heading, hint;
    Rect grid, detail, choices[2];
    Rect fighter; /* Beside the detail, or in a narrow window beside the choices. */
    int columns;
    float card_height;
} LevelsLayout;

/* From both ends inward: the cards take the height that is left. */
static LevelsLayout layout_for(const Screen *screen) {
    const LevelSelect *self = screen->state;
    Vec size = screen->size;
    bool is_slim = page_is_slim(size), stacks = is_slim && self->offer.is_local;
    float squeeze = page_squeeze(size), width = MIN(size.x - 48, 1160), height = MIN(size.y, 1000);
    float top = (size.y - height) / 2, left = (size.x - width) / 2;
    LevelsLayout layout = {.heading = {size.x / 2, top + 46 * squeeze},
                           .hint = {size.x / 2, top + height - 76 * squeeze},
                           .columns = is_slim       ? 3
                                      : width < 900 ? 4
                                                    : 6};

    int count = self->offer.is_local && !stacks ? 2 : 1;
    Rect row = rect_around(vec(size.x / 2, layout.hint.y - 44 * squeeze), MIN(width, (float)(count * BUTTON_WIDTH)),
                           BUTTON_HEIGHT * squeeze);
    bool is_narrow = self->offer.is_local && layout.columns < 6;
    if (is_narrow) { row = (Rect){left, row.y, width - SMALL_FIGHTER_WIDTH - COLUMN_GAP, row.height}; }
    layout.choices[1] = rect_column(row, count - 1, count);
    row.y -= stacks ? BUTTON_PITCH : 0;
    layout.choices[0] = rect_column(row, 0, count);

    float detail_height = (layout.columns == 6 ? 190.0F : 170.0F) * squeeze;
    layout.detail = (Rect){left, row.y - COLUMN_GAP - detail_height, width, detail_height};
    if (is_narrow) {
        layout.fighter = (Rect){row.x + row.width + COLUMN_GAP, row.y, SMALL_FIGHTER_WIDTH,
                                layout.choices[1].y + row.height - row.y};
    } else if (self->offer.is_local) {
        layout.fighter = (Rect){left, layout.detail.y, FIGHTER_WIDTH, detail_height};
        layout.detail.x += FIGHTER_WIDTH + COLUMN_GAP;
        layout.detail.width -= FIGHTER_WIDTH + COLUMN_GAP;
    }
    layout.grid = (Rect){left, top + 104 * squeeze, width, 0};
    layout.grid.height = layout.detail.y - layout.grid.y;
    layout.card_height = layout.grid.height * (float)layout.columns / CARDS_PER_PAGE - COLUMN_GAP;
    return layout;
}

static int first_on_page(const LevelSelect *self) { return self->selected / CARDS_PER_PAGE * CARDS_PER_PAGE; }
static int count_on_page(const LevelSelect *self) {
    return MIN(self->offer.count - first_on_page(self), CARDS_PER_PAGE);
}
static int page_count(const LevelSelect *self) { return (self->offer.count + CARDS_PER_PAGE - 1) / CARDS_PER_PAGE; }

static Rect card_place(const LevelsLayout *layout, int index, int count) {
    int row = index / layout->columns, in_row = MIN(count - row * layout->columns, layout->columns);
    Rect place = rect_column(layout->grid, index % layout->columns, layout->columns);
    place.x += (place.width + COLUMN_GAP) * (float)(layout->columns - in_row) / 2;
    place.y = layout->grid.y + (layout->card_height + COLUMN_GAP) * (float)row;
    place.height = layout->card_height;
    return place;
}

static AssistOffer practice_of(const LevelSelect *self) {
    return (AssistOffer){NULL, self->cards->catalog, self->profile};
}

static void list(const Screen *screen, Menu *menu) {
    const LevelSelect *self = screen->state;
    LevelsLayout layout = layout_for(screen);
    for (int index = 0; index < count_on_page(self); index++) {
        int id = first_on_page(self) + index;
        menu_add(menu,
                 (MenuItem){.id = id,
                            .kind = ITEM_CARD,
                            .place = card_place(&layout, index, count_on_page(self)),
                            .label = self->entries[id].title,
                            .hint = screen->devices->in_use == DEVICE_TOUCH ? "Tap the chosen level again to play it."
                                                                            : NULL});
    }
    if (self->offer.is_local) {
        menu_add(menu, (MenuItem){FIGHTER, ITEM_CARD, layout.fighter, "Fighter",
                                  .hint = "Choose your fighter, and those of your party."});
    }
    int difficulty = self->profile->settings.values[SETTING_DIFFICULTY];
    menu_add(menu, (MenuItem){.id = DIFFICULTY,
                              .kind = ITEM_CHOICE,
                              .place = layout.choices[0],
                              .label = "Difficulty",
                              .value = DIFFICULTY_NAMES[difficulty],
                              .hint = DIFFICULTY_HINTS[difficulty]});
    if (self->offer.is_local) {
        menu_add(menu,
                 (MenuItem){.id = ALLIES,
                            .kind = ITEM_CHOICE,
                            .place = layout.choices[1],
                            .label = "Bot allies",
                            .value = menu_keep(menu, settings_text(&self->profile->settings, SETTING_ALLIES).text),
                            .hint = "A clear with bots counts, but sets no best time."});
    }
    menu_add_back(menu, screen->size);
    if (self->offer.is_local) { assist_add_button(screen, menu, PRACTISE, practice_of(self)); }
    menu_add_page_turn(menu, TURN_PAGE, rect_around(vec(layout.grid.x + 62, layout.heading.y), 124, 36),
                       self->selected / CARDS_PER_PAGE, page_count(self));
}

/* A finger cannot hover, so its first tap only selects. */
static void follow_focus(Screen *screen) {
    LevelSelect *self = screen->state;
    const MenuItem *focused = menu_focused(&screen->menu);
    if (focused->id >= 0 && focused->id < LEVELS_LISTED_MAX && screen->devices->in_use != DEVICE_TOUCH) {
        self->selected = focused->id;
    }
}

static void prepare(Screen *screen) {
    LevelSelect *self = screen->state;
    follow_focus(screen);
    bool worked = level_cards_paint_poster(self->cards, &self->entries[self->selected]);
    for (int index = 0; !worked && index < count_on_page(self); index++) {
        worked = level_cards_paint_poster(self->cards, &self->entries[first_on_page(self) + index]);
    }
}

static Next choose(Screen *screen, Pick pick) {
    LevelSelect *self = screen->state;
    switch (pick.id) {
    case DIFFICULTY: profile_step_setting(self->profile, SETTING_DIFFICULTY, pick.step); break;
    case ALLIES: profile_step_setting(self->profile, SETTING_ALLIES, pick.step); break;
    case FIGHTER: return next_is(NEXT_FIGHTERS);
    case PRACTISE: return next_open(assist_screen(practice_of(self)));
    case TURN_PAGE:
        self->selected = (self->selected / CARDS_PER_PAGE + 1) % page_count(self) * CARDS_PER_PAGE;
        screen->menu.focus = 0;
        break;
    default:
        if (screen->devices->in_use == DEVICE_TOUCH && pick.id != self->selected) {
            self->selected = pick.id;
            break;
        }
        return self->offer.chosen(self->offer.context, self->entries[pick.id].id, profile_difficulty(self->profile));
    }
    return STAY;
}

static void draw(const Screen *screen, Canvas *canvas) {
    const LevelSelect *self = screen->state;
    LevelsLayout layout = layout_for(screen);
    draw_curtain(canvas);
    draw_heading(canvas, "Levels", layout.heading, 34, COLOR_ACCENT, screen_age(screen));
    for (int index = 0; index < count_on_page(self); index++) {
        const MenuItem *item = &screen->menu.items[index];
        float glow = MAX(screen->menu.glow[index], item->id == self->selected ? 0.45F : 0);
        draw_level_card(self->cards, canvas, &self->entries[item->id], item->place, glow);
    }
    draw_level_detail(self->cards, canvas, &self->entries[self->selected], self->offer.is_local, layout.detail);
    if (self->offer.is_local) {
        const Content *content = self->cards->catalog->levels[0];
        FighterCard card = {content,
                            settings_fighter(&self->profile->settings, content->kits),
                            color_of_player(0),
                            screen_age(screen),
                            screen->menu.glow[count_on_page(self)],
                            "Fighter"};
        draw_fighter_card(self->cards->view, card, layout.fighter);
    }
    draw_hint(canvas, menu_focused(&screen->menu)->hint, layout.hint);
}

const ScreenType LEVELS_SCREEN = {.title = "Levels",
                                  .pauses = true,
                                  .list = list,
                                  .choose = choose,
                                  .back = screen_close,
                                  .back_label = "Back",
                                  .prepare = prepare,
                                  .draw = draw};

Screen *level_select_screen(LevelCards *cards, Profile *profile, LevelOffer offer) {
    offer.count = MIN(offer.count, LEVELS_LISTED_MAX);
    LevelSelect state = {.cards = cards, .profile = profile, .offer = offer, .selected = offer.count - 1};
    memcpy(state.entries, offer.entries, (size_t)offer.count * sizeof(LevelEntry));
    while (state.selected > 0 && strcmp(state.entries[state.selected].id.text, offer.current.text) != 0) {
        state.selected--;
    }
    Screen *screen = screen_create(&LEVELS_SCREEN, &state, sizeof state);
    screen->menu.focus = state.selected % CARDS_PER_PAGE;
    return screen;
}

static Next play_solo(void *profile, Name level, Difficulty difficulty) {
    (void)difficulty;
    return strcmp(level.text, GAUNTLET_LEVEL) == 0 ? next_is(NEXT_GAUNTLET) : next_play(campaign_setup(profile, level));
}

Screen *level_select_solo(LevelCards *cards, Profile *profile, Name current) {
    const Catalog *catalog = cards->catalog;
    LevelEntry entries[LEVELS_LISTED_MAX];
    int count = 0;
    for (int index = 0; index < catalog->level_count && count < LEVELS_LISTED_MAX; index++) {
        const Level *level = &catalog->levels[index]->level;
        if (!catalog_lists(catalog, catalog->levels[index])) { continue; }
        entries[count].id = level->id;
        text_copy(entries[count++].title, sizeof entries->title, level->title);
    }
    if (!current.text[0]) { current = campaign_resume_at(catalog, &profile->clears)->level.id; }
    return level_select_screen(cards, profile, (LevelOffer){entries, count, current, true, play_solo, profile});
}

static Next change_level(void *session, Name level, Difficulty difficulty) {
    client_choose_level(session_client(session), (LevelChoice){level, difficulty, false});
    return next_is(NEXT_CLOSE);
}

Screen *level_select_online(LevelCards *cards, Profile *profile, Session *session) {
    const RoomTalk *talk = client_talk(session_client(session));
    Name current = frame_level(session_frame(session));
    return level_select_screen(cards, profile,
                               (LevelOffer){talk->levels, talk->level_count, current, false, change_level, session});
}
