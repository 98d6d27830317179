#include "scenes/screens/fighter_select.h"

#include "core/text.h"
#include "scenes/online/lobby_ready.h"
#include "scenes/screens/fighter_card.h"
#include "scenes/ui/widgets.h"

/* A card's id is its fighter's index. */
enum { CARDS_MAX = 4, TURN_PAGE = FIGHTERS_MAX, FIRST_MEMBER };
/* Cards as wide as this each have their line beneath. Narrower ones share one. */
enum { DESCRIBED_WIDTH_MIN = 280, DESCRIPTION_HEIGHT = 92 };

typedef struct {
    View *view;
    const Couch *couch;
    const Catalog *catalog;
    const Session *session;
    int first; /* On the page. */
} FighterSelect;

/* Somebody whose fighter is chosen here. */
typedef struct {
    const char *name;
    int place; /* On the couch. A bot's choice is in the first player's settings. */
    bool is_bot;
    int seat;
    Name *choice;
    int fighter;
} PartyMember;

typedef struct {
    PartyMember items[2 * PLAYERS_MAX];
    int count;
} PartyMembers;

typedef struct {
    Vec heading, line;
    Rect grid, rows;
    int columns, row_columns;
} FightersLayout;

static const Content *content_of(const FighterSelect *self) {
    return self->session ? session_frame(self->session)->content : self->catalog->levels[0];
}

static PartyMembers members_of(const FighterSelect *self) {
    const Kits *kits = content_of(self)->kits;
    Profile *profile = self->couch->profile;
    PartyMembers members = {.count = 0};
    for (int place = 0; place < PLAYERS_MAX; place++) {
        const CouchPlayer *player = couch_at(self->couch, place);
        if (!player->is_present) { continue; }
        const Frame *frame = self->session ? couch_player_frame(player) : NULL;
        Settings *settings = profile_settings_at(profile, place);
        members.items[members.count] = (PartyMember){
            profile_name_at(profile, place), place, false, frame ? frame->seat : members.count, &settings->fighter,
            settings_fighter(settings, kits)};
        members.count++;
    }
    Settings *settings = &profile->settings;
    for (int ally = 0; ally < PLAYERS_MAX - 1 && members.count < PLAYERS_MAX; ally++) {
        int local_seat = ally < settings->values[SETTING_ALLIES] ? members.count : -1;
        int seat = self->session ? session_ally_seat(self->session, ally) : local_seat;
        if (seat < 0) { continue; }
        members.items[members.count++] = (PartyMember){ALLY_NAMES[ally],
                                                       0,
                                                       true,
                                                       seat,
                                                       &settings->ally_fighters[ally],
                                                       settings_ally_fighter(settings, kits, ally)};
    }
    return members;
}

static int count_on_page(const FighterSelect *self) {
    return CLAMP(content_of(self)->kits->fighter_count - self->first, 0, CARDS_MAX);
}

/* From both ends inward. A lone player needs no row. */
static FightersLayout layout_for(Vec size, int members) {
    float squeeze = page_squeeze(size), width = MIN(size.x - 48, 1160), height = MIN(size.y, 1100);
    float top = (size.y - height) / 2, left = (size.x - width) / 2;
    FightersLayout layout = {.heading = {size.x / 2, top + 46 * squeeze},
                             .columns = size.y > size.x ? 2 : CARDS_MAX,
                             .row_columns = page_is_slim(size) ? 1 : 2};
    int rows = members > 1 ? (members + layout.row_columns - 1) / layout.row_columns : 0;
    float rows_height = (float)rows * (BUTTON_HEIGHT + 6) * squeeze, rows_width = MIN(width, 2 * BUTTON_WIDTH);
    layout.rows = (Rect){(size.x - rows_width) / 2, top + height - 66 * squeeze - rows_height, rows_width,
                         BUTTON_HEIGHT * squeeze};
    layout.line = vec(size.x / 2, layout.rows.y - DESCRIPTION_HEIGHT / 2.0F);
    layout.grid =
        (Rect){left, top + 100 * squeeze, width, layout.line.y - DESCRIPTION_HEIGHT / 2.0F - top - 100 * squeeze};
    return layout;
}

static Rect card_place(const FightersLayout *layout, int index) {
    int row = index / layout->columns, rows = CARDS_MAX / layout->columns;
    Rect place = rect_column(layout->grid, index % layout->columns, layout->columns);
    place.height = MIN((place.height + COLUMN_GAP) / (float)rows - COLUMN_GAP, 1.4F * place.width);
    place.y += (layout->grid.height + COLUMN_GAP) / 2 + (place.height + COLUMN_GAP) * ((float)row - (float)rows / 2);
    return place;
}

static void list(const Screen *screen, Menu *menu) {
    const FighterSelect *self = screen->state;
    const Kits *kits = content_of(self)->kits;
    PartyMembers members = members_of(self);
    FightersLayout layout = layout_for(screen->size, members.count);
    for (int index = 0; index < count_on_page(self); index++) {
        const KitLabel *label = &kits->fighters[self->first + index].label;
        menu_add(menu, (MenuItem){self->first + index, ITEM_CARD, card_place(&layout, index), .label = label->title});
    }
    for (int index = 0; index < members.count && members.count > 1; index++) {
        int row = index / layout.row_columns;
        Rect place = rect_column(layout.rows, index % layout.row_columns, layout.row_columns);
        place.y += (float)row * place.height * (BUTTON_HEIGHT + 6) / BUTTON_HEIGHT;
        menu_add(menu, (MenuItem){FIRST_MEMBER + index, ITEM_CHOICE, place, members.items[index].name,
                                  .value = kits->fighters[members.items[index].fighter].label.title});
    }
    menu_add_back(menu, screen->size);
    menu_add_page_turn(menu, TURN_PAGE, rect_around(vec(layout.grid.x + 56, layout.heading.y), 112, 36),
                       self->first / CARDS_MAX, (kits->fighter_count - 1) / CARDS_MAX + 1);
}

static const PartyMember *presser_among(const PartyMembers *members, const Screen *screen) {
    for (const PartyMember *member = members->items; member < members->items + members->count; member++) {
        if (!member->is_bot && member->place == screen->player->place) { return member; }
    }
    return members->items;
}

static void give(FighterSelect *self, const PartyMember *member, int fighter) {
    *member->choice = content_of(self)->kits->fighters[fighter].label.id;
    profile_save_settings_at(self->couch->profile, member->place);
    self->first = fighter / CARDS_MAX * CARDS_MAX;
}

/* A finger cannot hover to read a card, and a party has more to choose. For them a second press confirms. */
static bool needs_confirming(const Screen *screen, const PartyMembers *members) {
    return members->count > 1 || screen->devices->in_use == DEVICE_TOUCH;
}

static Next choose(Screen *screen, Pick pick) {
    FighterSelect *self = screen->state;
    int count = content_of(self)->kits->fighter_count, first = self->first, cards = count_on_page(self);
    PartyMembers members = members_of(self);
    if (pick.id < TURN_PAGE) {
        const PartyMember *presser = presser_among(&members, screen);
        give(self, presser, pick.id);
        return presser->fighter != pick.id && needs_confirming(screen, &members) ? STAY : next_is(NEXT_CLOSE);
    }
    if (pick.id == TURN_PAGE) {
        self->first = first + CARDS_MAX < count ? first + CARDS_MAX : 0;
        screen->menu.focus = 0;
    } else if (pick.id - FIRST_MEMBER < members.count) {
        const PartyMember *member = &members.items[pick.id - FIRST_MEMBER];
        give(self, member, (member->fighter + pick.step + count) % count);
        screen->menu.focus += count_on_page(self) - cards; /* The same row, on whichever page. */
    }
    return STAY;
}

/* The fighter whose line shows: that of the card or the row with the focus. */
static int described_of(const Screen *screen, const PartyMembers *members) {
    int id = menu_focused(&screen->menu)->id;
    if (id >= FIRST_MEMBER && id - FIRST_MEMBER < members->count) { return members->items[id - FIRST_MEMBER].fighter; }
    return id >= 0 && id < TURN_PAGE ? id : presser_among(members, screen)->fighter;
}

static void draw_card(const Screen *screen, int index, const PartyMembers *members) {
    const FighterSelect *self = screen->state;
    const MenuItem *item = &screen->menu.items[index];
    FighterCard card = {content_of(self), item->id, COLOR_ACCENT, screen_age(screen), .glow = screen->menu.glow[index]};
    for (int i = members->count - 1; i >= 0; i--) {
        if (members->items[i].fighter == item->id) { card.color = color_of_player(members->items[i].seat); }
    }
    draw_fighter_card(self->view, card, item->place);
    Vec at = vec(item->place.x + item->place.width - 18, item->place.y + 18);
    for (int i = 0; i < members->count; i++) {
        if (members->items[i].fighter != item->id) { continue; }
        view_draw_marker(self->view, members->items[i].seat, at, 1.1F);
        at.y += 24;
    }
}

static void describe(View *view, const Fighter *fighter, Vec at, float width) {
    Canvas *canvas = view_canvas(view);
    draw_lines(canvas, fighter->label.line, vec(at.x, at.y - 14),
               (TextStyle){FONT_TEXT, width < 400 ? 15 : 18, 0, ALIGN_CENTRE, COLOR_TEXT, width}, 2);
    at = vec_add(at, vec(16, 26));
    TextStyle style = {FONT_BOLD, 14, 2, ALIGN_CENTRE, COLOR_ACCENT, width - 40};
    float taken = draw_capitals_to_fit(canvas, line_of("Skill: %s", fighter->skill_title).text, at, style);
    view_draw_icon(view, fighter->label.icon.text, vec(at.x - taken / 2 - 20, at.y), 26, COLOR_WHITE);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const FighterSelect *self = screen->state;
    PartyMembers members = members_of(self);
    FightersLayout layout = layout_for(screen->size, members.count);
    draw_curtain(canvas);
    if (self->session && session_frame(self->session)->starts_in > 0) {
        draw_start_count(canvas, session_frame(self->session), vec(layout.heading.x, layout.grid.y - 18));
    } else {
        draw_heading(canvas, "Fighters", layout.heading, 34, COLOR_ACCENT, screen_age(screen));
    }
    for (int index = 0; index < count_on_page(self); index++) { draw_card(screen, index, &members); }

    const Kits *kits = content_of(self)->kits;
    if (layout.grid.width / (float)layout.columns < DESCRIBED_WIDTH_MIN || layout.columns < CARDS_MAX) {
        describe(self->view, kits_fighter(kits, described_of(screen, &members)), layout.line, layout.grid.width);
        return;
    }
    for (const MenuItem *card = screen->menu.items; card < screen->menu.items + count_on_page(self); card++) {
        Vec at = vec(rect_centre(card->place).x, card->place.y + card->place.height + DESCRIPTION_HEIGHT / 2.0F);
        describe(self->view, kits_fighter(kits, card->id), at, card->place.width - 8);
    }
}

const ScreenType FIGHTERS_SCREEN = {.title = "Fighters",
                                    .pauses = true,
                                    .list = list,
                                    .choose = choose,
                                    .back = screen_close,
                                    .back_label = "Back",
                                    .draw = draw};

Screen *fighter_select_screen(View *view, const Couch *couch, const Catalog *catalog, const Session *session) {
    FighterSelect state = {view, couch, catalog, session, 0};
    int fighter = members_of(&state).items[0].fighter;
    state.first = fighter / CARDS_MAX * CARDS_MAX;
    Screen *screen = screen_create(&FIGHTERS_SCREEN, &state, sizeof state);
    screen->menu.focus = fighter % CARDS_MAX;
    return screen;
}
