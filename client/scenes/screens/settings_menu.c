/* The settings, in pages. Each change takes effect and is saved at once. */
#include "scenes/profile/profile.h"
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

static Rect page_place(Vec screen) { return page_band(screen, 40, 436); }
static bool shows_buttons(const App *app) { return app->settings_page >= PAGE_KEYS; }
static Device page_device(const App *app) { return app->settings_page == PAGE_PAD ? DEVICE_PAD : DEVICE_KEYS; }

static Rect tab_place(Vec screen, int page) { return rect_key(page_row(screen, -222), page, PAGE_COUNT); }

static void list_rows(const App *app, Menu *menu) {
    Rect place = page_row(app->screen, -152);
    float pitch = BUTTON_PITCH * page_squeeze(app->screen);
    if (app->settings_page == PAGE_GAME) {
        menu_add(menu, (MenuItem){.id = NAME,
                                  .place = place,
                                  .label = "Name",
                                  .value = app->plan.name,
                                  .hint = "What teammates see, from your next room on."});
        place.y += pitch;
    }
    for (size_t row = 0; row < COUNT_OF(ROWS); row++) {
        if (ROWS[row].page != app->settings_page) { continue; }
        SettingId id = ROWS[row].id;
        const SettingRule *rule = &SETTING_RULES[id];
        menu_add(menu,
                 (MenuItem){.id = FIRST_SETTING + (int)id,
                            .kind = ITEM_CHOICE,
                            .place = place,
                            .label = ROWS[row].label,
                            .value = menu_keep(menu, settings_text(&app->settings, id).text),
                            .hint = ROWS[row].hint,
                            .gauge = (float)(app->settings.values[id] - rule->min) / (float)(rule->max - rule->min),
                            .has_gauge = !rule->words});
        place.y += pitch;
    }
}

static void list(const App *app, Menu *menu) {
    Rect page = page_place(app->screen);
    for (int tab = 0; tab < PAGE_COUNT; tab++) {
        menu_add(menu, (MenuItem){.id = FIRST_TAB + tab,
                                  .kind = ITEM_KEY,
                                  .place = tab_place(app->screen, tab),
                                  .label = PAGE_NAMES[tab]});
    }
    menu_add_back(menu, app->screen);
    if (shows_buttons(app)) {
        rebinding_list(app, menu, page_device(app), page);
    } else {
        list_rows(app, menu);
    }
}

static void choose(App *app, Pick pick) {
    if (pick.id == NAME) {
        profile_ask_for_name(app);
    } else if (pick.id >= FIRST_SETTING) {
        SettingId id = (SettingId)(pick.id - FIRST_SETTING);
        profile_step_setting(app, id, pick.step);
        if (id == SETTING_RUMBLE) { app_rumble(app, (Rumble){1, 1, 150}); }
    } else if (pick.id >= FIRST_TAB) {
        app->settings_page = pick.id - FIRST_TAB;
    } else {
        rebinding_choose(app, page_device(app), pick);
    }
}

static void draw(const App *app, Canvas *canvas) {
    draw_curtain(canvas);
    draw_heading(canvas, "Settings", page_at(app->screen, -306), 36, COLOR_ACCENT, app_scene_age(app));
    draw_tab_mark(canvas, tab_place(app->screen, app->settings_page));
    if (shows_buttons(app)) { rebinding_draw(canvas, page_place(app->screen)); }
    const MenuItem *last = &app->menu.items[app->menu.count - 1];
    draw_hint(canvas, menu_focused(&app->menu)->hint,
              vec(app->screen.x / 2, last->place.y + last->place.height +
                                         (page_is_slim(app->screen) ? 36 : 26 * page_squeeze(app->screen))));
}

const Scene SETTINGS_SCENE = {.title = "Settings",
                              .pauses = true,
                              .list = list,
                              .choose = choose,
                              .back = app_close,
                              .back_label = "Back",
                              .draw = draw};
