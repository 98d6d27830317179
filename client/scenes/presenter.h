/* What is seen and heard behind the screens: the fight or the backdrop, its sound, and the settings of both. */
#pragma once

#include "scenes/profile/settings.h"
#include "scenes/window.h"

/* Starts zeroed but for the window. */
typedef struct {
    const Window *window;
    bool draws_slowly;   /* So automatic quality is low. */
    Micros time_unshown; /* The fight's, since the last frame. */
    struct {
        int values[SETTING_COUNT];
        bool draws_slowly, hitboxes;
    } applied;
} Presenter;

/* Puts the settings into effect. Costs nothing while they stay the same. */
void presenter_apply(Presenter *presenter, const Settings *settings, bool hitboxes);

/* One of these three for each frame. To skip a fight moves its camera and effects on without drawing. */
void presenter_draw_fight(Presenter *presenter, const Frame *frame);
void presenter_skip_fight(Presenter *presenter, const Frame *frame);
void presenter_draw_backdrop(Presenter *presenter, bool with_figures, float seconds);
void presenter_draw_wait(Presenter *presenter, float seconds); /* A backdrop that loads nothing. */

/* Ends each frame, drawn or not. `fight` is NULL in the menus. */
void presenter_finish_frame(Presenter *presenter, const Frame *fight, bool paused);
