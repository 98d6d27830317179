/* The menu over a fight. Online, the fight goes on behind it. */
#include "scenes/app.h"

#include "scenes/online/online_overlay.h"
#include "scenes/screens/party.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

enum { RESUME, RESTART, COPY_INVITE, ROOM_KEY, LOBBY, SETTINGS, LEAVE };

enum { ROW_WIDTH = 460 };

static bool offers_lobby(const App *app) { return app->plan.online && frame_leads(app_frame(app)); }

static Rect row_place(const App *app, int row) {
    Rect place = page_button(app->screen, offers_lobby(app) ? -186 : -157, row);
    return rect_around(rect_centre(place), ROW_WIDTH, place.height);
}

static void list(const App *app, Menu *menu) {
    int row = 0;
    menu_add(menu, (MenuItem){.id = RESUME, .place = row_place(app, row++), .label = "Resume"});
    Rect second = row_place(app, row++);
    if (app->plan.online) {
        const char *copy = app_copy_label(app, "Copy invite");
        menu_add(menu, (MenuItem){.id = COPY_INVITE, .place = rect_column(second, 0, 2), .label = copy});
        menu_add(menu, (MenuItem){.id = ROOM_KEY, .place = rect_column(second, 1, 2), .label = "Room key"});
    } else {
        menu_add(menu, (MenuItem){.id = RESTART, .place = second, .label = "Restart"});
    }
    menu_add(menu, (MenuItem){.id = SETTINGS, .place = row_place(app, row++), .label = "Settings"});
    if (offers_lobby(app)) {
        menu_add(menu, (MenuItem){.id = LOBBY, .place = row_place(app, row++), .label = "Back to lobby"});
    }
    menu_add(menu, (MenuItem){.id = LEAVE, .place = row_place(app, row), .label = online_overlay_leave_label(app)});
}

static void resume(App *app) { app_show(app, &GAME_SCENE); }

static void choose(App *app, Pick pick) {
    switch (pick.id) {
    case RESUME: resume(app); break;
    case RESTART: app_play(app); break;
    case COPY_INVITE: online_copy_invite(app); break;
    case ROOM_KEY: app_open(app, &ROOM_KEY_SCENE); break;
    case LOBBY: online_overlay_return_to_lobby(app); break;
    case SETTINGS: app_open(app, &SETTINGS_SCENE); break;
    default: online_overlay_leave(app);
    }
}

static void draw(const App *app, Canvas *canvas) {
    float age = app_scene_age(app), shown = progress(age, 0, 0.15F);
    bool online = app->plan.online;
    draw_veil(canvas, (online ? 0.64F : 0.78F) * shown);
    draw_heading(canvas, online ? "The fight goes on" : "Paused", page_at(app->screen, -276), 40, COLOR_ACCENT, age);
    bool is_slim = page_is_slim(app->screen);
    draw_controls(canvas, &app->settings.bindings, app->devices.in_use, page_at(app->screen, is_slim ? 158 : 136),
                  shown);
    draw_prose(canvas,
               "Parry gold attacks and dodge red ones. Parries break the boss's posture: slash it while it is "
               "stunned. Hold parry to guard, or to revive a teammate.",
               is_slim ? 278 : 226, 17, color_fade(COLOR_TEXT, shown));
}

const Scene PAUSE_SCENE = {.title = "Menu",
                           .shows_fight = true,
                           .pauses = true,
                           .list = list,
                           .choose = choose,
                           .back = resume,
                           .back_label = "Resume",
                           .draw = draw};
