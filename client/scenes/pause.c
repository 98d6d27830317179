/* The menu over a fight. Online, the fight goes on behind it. */
#include "scenes/app.h"

#include "scenes/company.h"
#include "scenes/party.h"
#include "scenes/prompts.h"
#include "scenes/widgets.h"

enum { RESUME, RESTART, COPY_INVITE, LOBBY, SETTINGS, LEAVE };

static void list(const App *app, Menu *menu) {
    Vec top = vec(app->screen.x / 2, app->screen.y / 2 - 140);
    bool online = app->plan.online;
    menu_add(menu, (MenuItem){.id = RESUME, .place = button_in_column(top, 0), .label = "Resume"});
    menu_add(menu, (MenuItem){.id = online ? COPY_INVITE : RESTART,
                              .place = button_in_column(top, 1),
                              .label = online ? app_copy_invite_label(app) : "Restart"});
    menu_add(menu, (MenuItem){.id = SETTINGS, .place = button_in_column(top, 2), .label = "Settings"});
    menu_add(menu, (MenuItem){.id = LEAVE, .place = button_in_column(top, 3), .label = leaving_label(app)});
    if (!online || !frame_leads(app_frame(app))) { return; }
    menu_add(menu, (MenuItem){.id = LOBBY, .label = "Back to lobby"});
    /* A fifth button closes up the column. */
    const int rows[] = {0, 1, 2, 4, 3};
    for (int index = 0; index < menu->count; index++) {
        menu->items[index].place = rect_around(vec(top.x, top.y - 14 + 49 * (float)rows[index]), BUTTON_WIDTH, 42);
    }
}

static void resume(App *app) { app_show(app, &GAME_SCENE); }

static void choose(App *app, Pick pick) {
    switch (pick.id) {
    case RESUME: resume(app); break;
    case RESTART: app_play(app); break;
    case COPY_INVITE: app_copy_invite(app); break;
    case LOBBY: company_return_to_lobby(app); break;
    case SETTINGS: app_open(app, &SETTINGS_SCENE); break;
    default: app_leave(app);
    }
}

static void draw(const App *app, Canvas *canvas) {
    Vec centre = vec_scale(app->screen, 0.5F);
    float age = app_scene_age(app), shown = progress(age, 0, 0.15F);
    bool online = app->plan.online;
    draw_veil(canvas, (online ? 0.6F : 0.78F) * shown);
    draw_heading(canvas, online ? "The fight goes on" : "Paused", vec(centre.x, centre.y - 244), 40, COLOR_ACCENT, age);
    draw_controls(canvas, &app->settings.bindings, app->devices.in_use, vec(centre.x, centre.y + 130), shown);
    TextStyle style = {FONT_TEXT, 17, 0, ALIGN_CENTRE, color_fade(COLOR_TEXT, shown), 640};
    draw_paragraph(canvas,
                   "Parry gold attacks and dodge red ones. Parries break the boss's posture: slash it while it is "
                   "stunned. Hold parry to guard, or to revive a teammate.",
                   vec(centre.x, centre.y + 214), style);
}

const Scene PAUSE_SCENE = {.title = "Menu",
                           .shows_fight = true,
                           .pauses = true,
                           .list = list,
                           .choose = choose,
                           .back = resume,
                           .back_label = "Resume",
                           .draw = draw};
