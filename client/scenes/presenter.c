#include "scenes/presenter.h"

static bool is_applied(const Presenter *presenter, const Settings *settings, bool hitboxes) {
    return memcmp(presenter->applied.values, settings->values, sizeof settings->values) == 0 &&
           presenter->applied.draws_slowly == presenter->draws_slowly && presenter->applied.hitboxes == hitboxes;
}

void presenter_apply(Presenter *presenter, const Settings *settings, bool hitboxes) {
    if (is_applied(presenter, settings, hitboxes)) { return; }
    const Window *window = presenter->window;
    const int *values = settings->values;
    memcpy(presenter->applied.values, values, sizeof settings->values);
    presenter->applied.draws_slowly = presenter->draws_slowly;
    presenter->applied.hitboxes = hitboxes;

    int picture = values[SETTING_QUALITY];
    bool is_low = picture == PICTURE_LOW || (picture == PICTURE_AUTOMATIC && presenter->draws_slowly);
    view_set_options(window->view, (ViewOptions){.quality = is_low ? QUALITY_LOW : QUALITY_FULL,
                                                 .shake = settings_share(settings, SETTING_SHAKE),
                                                 .flashes = values[SETTING_FLASHES],
                                                 .high_contrast = values[SETTING_HIGH_CONTRAST],
                                                 .ui_scale = settings_share(settings, SETTING_UI_SCALE),
                                                 .hitboxes = hitboxes});
    audio_set_volumes(window->audio, (Volumes){.master = settings_share(settings, SETTING_MASTER_VOLUME),
                                               .music = settings_share(settings, SETTING_MUSIC_VOLUME),
                                               .effects = settings_share(settings, SETTING_EFFECTS_VOLUME)});
    SDL_SetWindowFullscreen(window->handle, values[SETTING_FULL_SCREEN] ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static float seconds_unshown(const Presenter *presenter) {
    return (float)presenter->time_unshown / (float)MICROS_PER_SECOND;
}

void presenter_draw_fight(Presenter *presenter, const Frame *frame) {
    view_draw(presenter->window->view, frame, seconds_unshown(presenter));
}

void presenter_skip_fight(Presenter *presenter, const Frame *frame) {
    view_skip(presenter->window->view, frame, seconds_unshown(presenter));
}

void presenter_draw_backdrop(Presenter *presenter, bool with_figures, float seconds) {
    view_hide_backdrop_figures(presenter->window->view, !with_figures);
    view_draw_backdrop(presenter->window->view, seconds);
}

void presenter_draw_wait(Presenter *presenter, float seconds) {
    view_hide_backdrop_figures(presenter->window->view, true);
    view_draw_backdrop_if_loaded(presenter->window->view, seconds);
}

void presenter_finish_frame(Presenter *presenter, const Frame *fight, bool paused) {
    const Window *window = presenter->window;
    audio_choose_music(window->audio, fight ? fight->content->level.music.text : "title");
    audio_pause(window->audio, paused);
    audio_follow(window->audio, fight, view_centre(window->view));
    presenter->time_unshown = 0;
}
