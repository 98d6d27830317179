/* The game behind the window: the present scene, the session and the player's input.
 * Reads no clock, so a test or a screenshot can run it at any speed. */
#pragma once

#include "audio/audio.h"
#include "input/controller.h"
#include "scenes/online/online.h"
#include "scenes/profile/campaign.h"
#include "scenes/profile/clears.h"
#include "scenes/profile/settings.h"
#include "scenes/scene.h"
#include "scenes/screens/level_select.h"
#include "scenes/screens/rebinding.h"
#include "scenes/screens/viewer.h"
#include "scenes/session.h"
#include "scenes/ui/entry.h"
#include "scenes/workshop/inspector.h"
#include "scenes/workshop/reload.h"
#include "view/overlays/net_graph.h"
#include "view/view.h"

typedef struct {
    Error text;
    bool is_problem;
    Micros since, until;
} Notice;

enum { COVERED_MAX = 4 };

/* A scene that another has opened over. */
typedef struct {
    const Scene *scene;
    int focus;
    Micros began;
} Covered;

struct App {
    SDL_Window *window;
    View *view;
    Audio *audio;
    const Catalog *catalog;

    Settings settings;
    Clears clears;
    bool keeps_files;  /* See scenes/profile/profile.h. */
    bool draws_slowly; /* So automatic quality is low. */

    Devices devices;
    Controller *controller;

    SessionSetup plan;
    Session *session; /* NULL outside a room. */
    bool art_loaded;  /* For the session's present load. */
    ContentHash art_is_for;
    Error failure; /* Why the last session ended, as a sentence. */
    DisconnectReason reason;

    Online online;
    RunWatch run;
    Reload reload;
    Inspector inspector;
    Viewer viewer;
    uint64_t rumble_cursor;

    const Scene *scene;
    Covered covered[COVERED_MAX]; /* Lowest first. */
    int covered_count;
    LevelSelect levels;
    int settings_page;
    Rebinding rebinding;
    Menu menu;
    Entry entry;
    Notice notice;
    NetGraph net_graph;
    Vec screen; /* The size that scenes lay themselves out in. */
    bool quit;

    Micros now, scene_began, last_shown;
    Micros game_time_unshown;
    Micros copied_until;
    Micros first_fought; /* On the session's clock: when its first fight appeared, or 0. */
};

/* Starts at the title, with its clock at 0. The first four must outlive it. */
App *app_create(SDL_Window *window, View *view, Audio *audio, const Catalog *catalog, const SessionSetup *plan);
void app_destroy(App *app);

/* `at` is when it happened: between the last update and the next. */
void app_handle(App *app, const SDL_Event *event, Micros at);

/* Runs the session up to `now`, which sends the input, and follows it to the right scene. */
void app_update(App *app, Micros now);

/* One of these follows each update. Drawing does not present. */
void app_draw(App *app);
void app_skip_drawing(App *app);

void app_show(App *app, const Scene *scene);

/* Opens a scene over the present one, until app_close or the next app_show. The lowest is the base: it decides
 * whether the fight is drawn, and it is what the session's state is compared with. */
void app_open(App *app, const Scene *scene);
void app_close(App *app);
static inline const Scene *app_base_scene(const App *app) {
    return app->covered_count ? app->covered[0].scene : app->scene;
}

/* The level as it would be played here: the catalog's, or a version that has been saved since. */
const Content *app_find_level(const App *app, const char *id);

/* 1 but on the embedded server, where the settings and the inspector may slow it. */
float app_game_speed(const App *app);

/* At the strength of the settings. */
void app_rumble(App *app, Rumble rumble);

/* Starts a session by `app->plan`. */
void app_play(App *app);

/* Gives up the seat, and returns to the title. */
void app_leave(App *app);

/* Never NULL in the lobby, nor in a scene that shows the fight. */
const Frame *app_frame(const App *app);

/* Seconds since the scene appeared. */
float app_scene_age(const App *app);

/* Puts the text on the clipboard. For a moment afterwards, a button's `label` is replaced by one that says so. */
void app_copy(App *app, const char *text);
const char *app_copy_label(const App *app, const char *label);

/* The invite to the room, when online. */
InviteText app_invite(const App *app);
