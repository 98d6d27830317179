#include "scenes/gauntlet/run_setup.h"

#include "scenes/online/lobby_panels.h"
#include "scenes/profile/campaign.h"
#include "scenes/profile/gauntlet_save.h"
#include "scenes/screens/party.h"
#include "scenes/screens/text_form.h"
#include "scenes/ui/widgets.h"

#include <inttypes.h>

/* A handicap's id is its bit. */
enum { START = HANDICAPS_MAX, CONTINUE, RANDOM, DAILY, SEED, DIFFICULTY, ALLIES, FIGHTER };

enum { SEED_DIGITS_MAX = 10, TITLED_COLUMNS_MAX = 5 };

typedef struct {
    const Session *room; /* NULL for a solo run. */
    Profile *profile;
    View *view;
    const Kits *kits; /* For a solo run, like the next two. */
    HandicapCards cards;
    SavedGauntlet saved;
    GauntletSetup setup, sent;
    bool is_warned; /* That a new run replaces the saved one. */
} RunSetupScreen;

typedef struct {
    TextForm form;
    GauntletSetup *setup; /* Of the screen beneath. */
} SeedForm;

static Next take_seed(Screen *screen, Pick pick) {
    SeedForm *self = screen->state;
    Entry *entry = &self->form.entry;
    int64_t seed = 0;
    if (!entry_choose(entry, pick)) { return STAY; }
    if (!text_to_integer(entry->text, &seed) || seed < 0) {
        error_set(&entry->problem, "A seed is a whole number, such as 482913.");
        return STAY;
    }
    self->setup->seed = (uint64_t)seed;
    self->setup->has_seed = true;
    self->setup->is_daily = false;
    return next_is(NEXT_CLOSE);
}

const ScreenType SEED_SCREEN = {.title = "Seed",
                                .pauses = true,
                                .list = text_form_list,
                                .entry = text_form_entry,
                                .choose = take_seed,
                                .back = screen_close,
                                .draw = text_form_draw};

static Screen *seed_screen(GauntletSetup *setup) {
    SeedForm state = {{.heading = "Seed", .help = "Every run shows its seed as it ends.", .submit_label = "Use"},
                      setup};
    entry_start(&state.form.entry, setup->has_seed ? line_of("%" PRIu64, setup->seed).text : "", SEED_DIGITS_MAX + 1,
                false);
    return screen_create(&SEED_SCREEN, &state, sizeof state);
}

GauntletSetup setup_with_locks(GauntletSetup setup, const Kits *kits, const Profile *profile) {
    setup.locked = boons_locked(kits, medal_count(&profile->clears));
    return setup;
}

void run_setup_tell_locks(const Session *session, const Profile *profile, bool *has_told) {
    const Frame *frame = session_frame(session);
    bool leads = frame->gauntlet.stage == GAUNTLET_SETUP && frame_leads(frame);
    if (leads && !*has_told) {
        client_set_up_gauntlet(session_client(session),
                               setup_with_locks(frame->gauntlet.setup, frame->content->kits, profile));
    }
    *has_told = leads;
}

Line run_title(const GauntletNews *run) {
    const char *name = run->setup.is_daily ? "Daily Gauntlet" : "The Gauntlet";
    return run->rank ? line_of("%s +%d", name, run->rank) : line_of("%s", name);
}

static bool may_change(const RunSetupScreen *self) { return !self->room || session_may_start(self->room); }

static const HandicapCards *cards_of(const RunSetupScreen *self) {
    return self->room ? session_frame(self->room)->handicaps : &self->cards;
}

static int seed_button_of(const GauntletSetup *setup) {
    return setup->is_daily ? DAILY : setup->has_seed ? SEED : RANDOM;
}

static Rect seed_place(Vec size, int id) { return rect_key(page_band(size, -212, 42), id - RANDOM, SEED - RANDOM + 1); }

static int columns_of(const HandicapCards *cards) { return MAX((cards->count + 1) / 2, 1); }

static Rect handicap_place(Vec size, const HandicapCards *cards, int index) {
    int columns = columns_of(cards), row = index / columns;
    return rect_key(page_band(size, -96 + 92 * (float)row, 86), index % columns, columns);
}

static void list_solo(const Screen *screen, Menu *menu) {
    const RunSetupScreen *self = screen->state;
    const Settings *settings = &self->profile->settings;
    Rect last = page_row(screen->size, 254);
    if (self->saved.exists) {
        menu_add(menu, (MenuItem){.id = CONTINUE,
                                  .place = rect_column(last, 0, 2),
                                  .label = "Continue",
                                  .value = menu_keep(
                                      menu, line_of("%d of %d", self->saved.reached + 1, self->saved.fights).text),
                                  .hint = "Go on with your saved run, as it was set up."});
    }
    menu_add(menu, (MenuItem){.id = START,
                              .place = self->saved.exists ? rect_column(last, 1, 2) : last,
                              .label = self->is_warned ? "Replace it" : "New run",
                              .hint = self->is_warned
                                          ? "A new run replaces your saved one. Choose again to go ahead."
                                          : "One life, and a boon after each fight. You can quit, and go on later."});
    bool is_slim = page_is_slim(screen->size);
    Rect upper = page_row(screen->size, 138), lower = page_row(screen->size, 196);
    menu_add(menu, (MenuItem){.id = DIFFICULTY,
                              .kind = ITEM_CHOICE,
                              .place = upper,
                              .label = "Difficulty",
                              .value = menu_keep(menu, settings_text(settings, SETTING_DIFFICULTY).text)});
    const char *fighter = self->kits->fighters[settings_fighter(settings, self->kits)].label.title;
    menu_add(menu, (MenuItem){.id = FIGHTER,
                              .place = rect_column(lower, 0, 2),
                              .label = "Fighter",
                              .value = is_slim ? NULL : fighter,
                              .hint = "Choose your fighter, and those of your party."});
    menu_add(menu, (MenuItem){.id = ALLIES,
                              .kind = ITEM_CHOICE,
                              .place = rect_column(lower, 1, 2),
                              .label = "Bots",
                              .value = menu_keep(menu, settings_text(settings, SETTING_ALLIES).text),
                              .hint = "Allies, who pick boons of their own."});
}

static void list(const Screen *screen, Menu *menu) {
    const RunSetupScreen *self = screen->state;
    const HandicapCards *cards = cards_of(self);
    if (!self->room) { list_solo(screen, menu); }
    Line seed = self->setup.has_seed ? line_of("Seed %" PRIu64, self->setup.seed) : line_of("Type a seed");
    const MenuItem seeds[] = {
        {.id = RANDOM, .label = "Random", .hint = "A new order of fights, and new boons on offer."},
        {.id = DAILY,
         .label = "Daily",
         .hint = self->room ? "The same run for everyone today, with every boon and a board of its own."
                            : "The same run for everyone today, with every boon. On a server it has a board."},
        {.id = SEED, .hint = "Play a run again, or a friend's."},
    };
    for (const MenuItem *button = seeds; button < seeds + COUNT_OF(seeds); button++) {
        MenuItem item = *button;
        item.kind = ITEM_KEY;
        item.place = seed_place(screen->size, item.id);
        if (item.id == SEED) { item.label = menu_keep(menu, seed.text); }
        menu_add(menu, item);
    }
    for (int index = 0; index < cards->count; index++) {
        menu_add(menu, (MenuItem){.id = index,
                                  .kind = ITEM_CARD,
                                  .place = handicap_place(screen->size, cards, index),
                                  .label = cards->cards[index].title,
                                  .hint = cards->cards[index].line});
    }
    menu_add_back(menu, screen->size);
}

static bool choices_differ(const GauntletSetup *a, const GauntletSetup *b) {
    return seed_button_of(a) != seed_button_of(b) || a->seed != b->seed || a->handicaps != b->handicaps;
}

static void update(Screen *screen) {
    RunSetupScreen *self = screen->state;
    const MenuItem *focused = menu_focused(&screen->menu);
    self->is_warned &= focused && focused->id == START;
    if (!self->room || session_status(self->room)->state != CLIENT_PLAYING) { return; }
    const Frame *frame = session_frame(self->room);
    Client *client = session_client(self->room);
    if (!may_change(self)) { self->setup = self->sent = frame->gauntlet.setup; }
    if (choices_differ(&self->setup, &self->sent)) {
        client_set_up_gauntlet(client, setup_with_locks(self->setup, frame->content->kits, self->profile));
        self->sent = self->setup;
    }
}

static Next start(RunSetupScreen *self) {
    if (self->saved.exists && !self->is_warned) {
        self->is_warned = true;
        return STAY;
    }
    SessionSetup setup = campaign_setup(self->profile, (Name){GAUNTLET_LEVEL});
    setup.gauntlet = setup_with_locks(self->setup, self->kits, self->profile);
    return next_play(setup);
}

static Next choose(Screen *screen, Pick pick) {
    RunSetupScreen *self = screen->state;
    if (!may_change(self)) {
        notice_news(screen->notice, "The leader chooses these.");
        return STAY;
    }
    switch (pick.id) {
    case START: return start(self);
    case CONTINUE: return next_play(gauntlet_save_setup(&self->saved));
    case FIGHTER: return next_is(NEXT_FIGHTERS);
    case SEED: return next_open(seed_screen(&self->setup));
    case RANDOM:
    case DAILY: self->setup = (GauntletSetup){.is_daily = pick.id == DAILY, .handicaps = self->setup.handicaps}; break;
    case DIFFICULTY: profile_step_setting(self->profile, SETTING_DIFFICULTY, pick.step); break;
    case ALLIES: profile_step_setting(self->profile, SETTING_ALLIES, pick.step); break;
    default: self->setup.handicaps ^= 1U << pick.id;
    }
    return STAY;
}

static void draw_handicap(const Screen *screen, Canvas *canvas, int index) {
    const RunSetupScreen *self = screen->state;
    const MenuItem *item = &screen->menu.items[index];
    const HandicapCard *card = &cards_of(self)->cards[item->id];
    bool is_on = self->setup.handicaps >> item->id & 1, has_title = columns_of(cards_of(self)) <= TITLED_COLUMNS_MAX;
    Rect place = item->place;
    Vec centre = rect_centre(place);
    float glow = screen->menu.glow[index];
    canvas_gradient_down(canvas, place, color_fade(color_hex(is_on ? 0x5A1230 : 0x151130), 0.92F),
                         color_fade(COLOR_PANEL, 0.92F));
    draw_frame(canvas, place, 1 + 2 * glow, color_mix(is_on ? COLOR_DODGE : COLOR_PANEL_EDGE, COLOR_FOCUS, glow));
    view_draw_icon(self->view, card->icon.text, vec(centre.x, centre.y - (has_title ? 10.0F : 0.0F)),
                   place.height * 0.58F, color_shade(COLOR_WHITE, is_on ? 1 : 0.5F + 0.2F * glow));
    canvas_text(canvas, line_of("+%d", card->rank).text, vec(place.x + place.width - 6, place.y + 12),
                (TextStyle){FONT_BOLD, 13, 0, ALIGN_RIGHT, is_on ? COLOR_PARRY : COLOR_TEXT_DIM, 0});
    TextStyle title = {FONT_BOLD, 14, 0, ALIGN_CENTRE, is_on ? COLOR_TEXT : COLOR_TEXT_DIM, place.width - 6};
    if (has_title) { draw_text_to_fit(canvas, card->title, vec(centre.x, place.y + place.height - 12), title); }
}

static void draw(const Screen *screen, Canvas *canvas) {
    const RunSetupScreen *self = screen->state;
    Vec size = screen->size;
    draw_curtain(canvas);
    draw_capitals(canvas, gauntlet_record(&self->profile->clears).text, page_at(size, -334),
                  style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    draw_heading(canvas, "The Gauntlet", page_at(size, -294), 38, COLOR_PARRY, screen_age(screen));
    draw_tab_mark(canvas, seed_place(size, seed_button_of(&self->setup)));
    int rank = 0;
    for (int index = 0; index < screen->menu.count; index++) {
        int id = screen->menu.items[index].id;
        if (screen->menu.items[index].kind != ITEM_CARD) { continue; }
        draw_handicap(screen, canvas, index);
        rank += self->setup.handicaps >> id & 1 ? cards_of(self)->cards[id].rank : 0;
    }
    Rect band = page_band(size, -158, 0);
    canvas_text(canvas, "HANDICAPS", vec(band.x, band.y), style_caption(ALIGN_LEFT, COLOR_TEXT_DIM));
    canvas_text(canvas, line_of("RANK %d", rank).text, vec(band.x + band.width, band.y),
                (TextStyle){FONT_BOLD, 19, 3, ALIGN_RIGHT, rank ? COLOR_PARRY : COLOR_TEXT_DIM, 0});
    draw_hint(canvas, menu_focused(&screen->menu)->hint, page_at(size, 76));
    if (self->room) {
        /* The lobby beneath keeps it up to date. */
        const Board *board = &client_talk(session_client(self->room))->board;
        lobby_draw_board(session_frame(self->room), board, &board->choice, canvas, page_band(size, 202, 186));
    }
}

const ScreenType RUN_SETUP_SCREEN = {.title = "The Gauntlet",
                                     .pauses = true,
                                     .list = list,
                                     .choose = choose,
                                     .back = screen_close,
                                     .back_label = "Back",
                                     .update = update,
                                     .draw = draw};

Screen *run_setup_screen(const Session *session, const Catalog *catalog, Profile *profile, View *view) {
    const Frame *frame = session ? session_frame(session) : NULL;
    RunSetupScreen state = {.room = frame && session_is_online(session) ? session : NULL,
                            .profile = profile,
                            .view = view,
                            .kits = catalog->levels[0]->kits,
                            .cards.count = catalog->gauntlet.handicap_count};
    if (frame) { state.setup = state.sent = frame->gauntlet.setup; }
    if (!state.room) { state.saved = gauntlet_save_load(profile, false); }
    for (int index = 0; index < state.cards.count; index++) {
        state.cards.cards[index] = catalog->gauntlet.handicaps[index].card;
    }
    return screen_create(&RUN_SETUP_SCREEN, &state, sizeof state);
}
