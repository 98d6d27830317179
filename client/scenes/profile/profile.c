#include "scenes/profile/profile.h"

#include "core/text.h"
#include "scenes/ui/notice.h"

void profile_load(App *app, const Store *store, void *value) {
    Error error;
    if (app->keeps_files && !store_load(store, value, &error)) { notice_problem(app, &error); }
}

void profile_save(App *app, const Store *store, const void *value) {
    Error error;
    if (app->keeps_files && !store_save(store, value, &error)) {
        error_set(&error, "Not saved: %s", error.text);
        notice_problem(app, &error);
    }
}

void profile_refresh(App *app, const Store *store, void *value) {
    if (app->keeps_files) { store_load(store, value, &(Error){0}); }
}

void profile_ask_for_name(App *app) {
    entry_start(&app->entry, app->plan.name, PLAYER_NAME_SIZE, false);
    app_open(app, &NAME_SCENE);
}

void profile_open(App *app) {
    app->keeps_files = true;
    app->plan.replays = recent_replays_sink();
    profile_load(app, &SETTINGS_STORE, &app->settings);
    profile_load(app, &CLEARS_STORE, &app->clears);
    profile_load(app, &ADDRESS_BOOK_STORE, &app->online.book);
    if (app->settings.name[0]) { text_copy(app->plan.name, sizeof app->plan.name, app->settings.name); }
    profile_apply_settings(app);
}

void profile_apply_settings(App *app) {
    const Settings *settings = &app->settings;
    const int *values = settings->values;
    int picture = values[SETTING_QUALITY];
    bool is_low = picture == PICTURE_LOW || (picture == PICTURE_AUTOMATIC && app->draws_slowly);
    view_set_options(app->view, (ViewOptions){.quality = is_low ? QUALITY_LOW : QUALITY_FULL,
                                              .shake = settings_share(settings, SETTING_SHAKE),
                                              .flashes = values[SETTING_FLASHES],
                                              .high_contrast = values[SETTING_HIGH_CONTRAST],
                                              .ui_scale = settings_share(settings, SETTING_UI_SCALE),
                                              .hitboxes = app->inspector.shown || app->viewer.hitboxes});
    controller_set_toggle_guard(app->controller, values[SETTING_TOGGLE_GUARD]);
    audio_set_volumes(app->audio, (Volumes){.master = settings_share(settings, SETTING_MASTER_VOLUME),
                                            .music = settings_share(settings, SETTING_MUSIC_VOLUME),
                                            .effects = settings_share(settings, SETTING_EFFECTS_VOLUME)});
    SDL_SetWindowFullscreen(app->window, values[SETTING_FULL_SCREEN] ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void profile_step_setting(App *app, SettingId id, int way) {
    settings_step(&app->settings, id, way);
    profile_apply_settings(app);
    profile_save(app, &SETTINGS_STORE, &app->settings);
}
