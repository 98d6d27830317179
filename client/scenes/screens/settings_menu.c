#include "scenes/screens/settings_menu.h"

#include "core/text.h"
#include "platform/browser.h"
#include "scenes/screens/name_form.h"
#include "scenes/screens/rebinding.h"
#include "scenes/ui/widgets.h"

enum { PAGE_GAME, PAGE_PICTURE, PAGE_SOUND, PAGE_KEYS, PAGE_PAD, PAGE_COUNT };
enum { FIRST_TAB = REBINDING_IDS, FIRST_SETTING = FIRST_TAB + PAGE_COUNT, NAME = FIRST_SETTING + SETTING_COUNT };

static const char *const PAGE_NAMES[PAGE_COUNT] = {"Game", "Picture", "Sound", "Keys", "Pad"};

static const struct {
    int page;
    SettingId id;
    const char *label, *hint;
} ROWS[] = {
    {PAGE_GAME, SETTING_TOGGLE_GUARD, "Guard",
     "With toggle, one press raises the guard. Another press, or any move, drops it."},
    {PAGE_GAME, SETTING_SOLO_SPEED, "Solo game speed", "Slows the game when you are not online. Best times need 100%."},
    {PAGE_GAME, SETTING_RUMBLE, "Rumble", "How hard a pad shakes."},
    {PAGE_PICTURE, SETTING_FULL_SCREEN, "Full screen", "F11 switches it at any time."},
    {PAGE_PICTURE, SETTING_QUALITY, "Quality", "Automatic drops to low when drawing is slow."},
    {PAGE_PICTURE, SETTING_UI_SCALE, "Interface size",
     "The size of the menus, and of the bars and prompts in a fight."},
    {PAGE_PICTURE, SETTING_HIGH_CONTRAST, "High contrast",
     "Dims the backdrop, so that fighters and attacks stand out."},
    {PAGE_PICTURE, SETTING_SHAKE, "Screen shake", "At 0% the camera never shakes."},
    {PAGE_PICTURE, SETTING_FLASHES, "Flashes", "When off, no hit or burst flashes."},
    {PAGE_SOUND, SETTING_MASTER_VOLUME, "Volume", "All sound."},
    {PAGE_SOUND, SETTING_MUSIC_VOLUME, "Music", "It rises with each phase of a boss."},
    {PAGE_SOUND, SETTING_EFFECTS_VOLUME, "Effects", "Every wind-up has a sound of its own."},
};

typedef struct {
    Profile *profile;
    const CouchPlayer *player;
    Audio *audio;
    int *page;
} SettingsScreen;

static Rect page_place(Vec size) { return page_band(size, 40, 436); }
static bool shows_buttons(const Screen *screen) {
    const SettingsScreen *self = screen->state;
    return *self->page >= PAGE_KEYS;
}
static Device page_device(const Screen *screen) {
    const SettingsScreen *self = screen->state;
    return *self->page == PAGE_PAD ? DEVICE_PAD : DEVICE_KEYS;
}

static int place_for(const SettingsScreen *self, SettingId id) {
    return setting_is_personal(id) ? self->player->place : 0;
}

static Rect tab_place(Vec size, int page) { return rect_key(page_row(size, -222), page, PAGE_COUNT); }

static bool can_work(SettingId id) {
    return id != SETTING_FULL_SCREEN || !browser_in_use() || browser_in_use()->has_full_screen;
}

static void list_rows(const Screen *screen, Menu *menu) {
    const SettingsScreen *self = screen->state;
    Rect place = page_row(screen->size, -152);
    float pitch = BUTTON_PITCH * page_squeeze(screen->size);
    if (*self->page == PAGE_GAME) {
        menu_add(menu, (MenuItem){.id = NAME,
                                  .place = place,
                                  .label = "Name",
                                  .value = profile_name_at(self->profile, self->player->place),
                                  .hint = "What teammates see, from your next room on."});
        place.y += pitch;
    }
    for (size_t row = 0; row < COUNT_OF(ROWS); row++) {
        SettingId id = ROWS[row].id;
        if (ROWS[row].page != *self->page || !can_work(id)) { continue; }
        const SettingRule *rule = &SETTING_RULES[id];
        const Settings *settings = profile_settings_at(self->profile, place_for(self, id));
        menu_add(menu, (MenuItem){.id = FIRST_SETTING + (int)id,
                                  .kind = ITEM_CHOICE,
                                  .place = place,
                                  .label = ROWS[row].label,
                                  .value = menu_keep(menu, settings_text(settings, id).text),
                                  .hint = ROWS[row].hint,
                                  .gauge = (float)(settings->values[id] - rule->min) / (float)(rule->max - rule->min),
                                  .has_gauge = !rule->words});
        place.y += pitch;
    }
}

static void list(const Screen *screen, Menu *menu) {
    const SettingsScreen *self = screen->state;
    Rect page = page_place(screen->size);
    for (int tab = 0; tab < PAGE_COUNT; tab++) {
        menu_add(menu, (MenuItem){.id = FIRST_TAB + tab,
                                  .kind = ITEM_KEY,
                                  .place = tab_place(screen->size, tab),
                                  .label = PAGE_NAMES[tab]});
    }
    menu_add_back(menu, screen->size);
    if (shows_buttons(screen)) {
        rebinding_list(&self->player->settings->bindings, &self->player->devices, menu, page_device(screen), page);
    } else {
        list_rows(screen, menu);
    }
}

static Next choose(Screen *screen, Pick pick) {
    SettingsScreen *self = screen->state;
    if (pick.id == NAME) { return next_open(name_screen_of(self->profile, self->player->place, NULL)); }
    if (pick.id < FIRST_TAB) {
        return rebinding_choose(self->profile, self->player->place, self->audio, page_device(screen), pick);
    }
    if (pick.id < FIRST_SETTING) {
        *self->page = pick.id - FIRST_TAB;
        return STAY;
    }
    SettingId id = (SettingId)(pick.id - FIRST_SETTING);
    settings_step(profile_settings_at(self->profile, place_for(self, id)), id, pick.step);
    profile_save_settings_at(self->profile, place_for(self, id));
    if (id == SETTING_RUMBLE) { couch_player_rumble(self->player, (Rumble){1, 1, 150}); }
    return STAY;
}

static void draw(const Screen *screen, Canvas *canvas) {
    const SettingsScreen *self = screen->state;
    draw_curtain(canvas);
    Line heading = self->player->place ? line_of("Settings: %s", self->player->settings->name) : line_of("Settings");
    draw_heading(canvas, heading.text, page_at(screen->size, -306), 36, COLOR_ACCENT, screen_age(screen));
    draw_tab_mark(canvas, tab_place(screen->size, *self->page));
    if (shows_buttons(screen)) { rebinding_draw(canvas, page_place(screen->size)); }
    const MenuItem *last = &screen->menu.items[screen->menu.count - 1];
    draw_hint(canvas, menu_focused(&screen->menu)->hint,
              vec(screen->size.x / 2, last->place.y + last->place.height +
                                          (page_is_slim(screen->size) ? 36 : 26 * page_squeeze(screen->size))));
}

const ScreenType SETTINGS_SCREEN = {.title = "Settings",
                                    .pauses = true,
                                    .list = list,
                                    .choose = choose,
                                    .back = screen_close,
                                    .back_label = "Back",
                                    .draw = draw};

Screen *settings_screen(Profile *profile, const CouchPlayer *player, Audio *audio, int *page) {
    SettingsScreen state = {.profile = profile, .player = player, .audio = audio};
    state.page = page;
    return screen_create(&SETTINGS_SCREEN, &state, sizeof state);
}
