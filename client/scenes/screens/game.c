/* The fight. The view draws nearly all of it. */
#include "scenes/app.h"

#include "scenes/online/online_overlay.h"
#include "scenes/screens/lessons.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

static const float REMINDER_SECONDS = 7;

/* A finger has no Escape key. */
static void list(const App *app, Menu *menu) {
    if (app->devices.in_use != DEVICE_TOUCH) { return; }
    menu_add(menu, (MenuItem){.kind = ITEM_KEY, .place = fight_button_place(app->screen, 0), .label = "II"});
    online_overlay_list(app, menu);
}

static void open_menu(App *app) { app_show(app, &PAUSE_SCENE); }

static void choose(App *app, Pick pick) {
    if (pick.id) {
        online_overlay_choose(app, pick);
    } else {
        open_menu(app);
    }
}

static void draw(const App *app, Canvas *canvas) {
    float age = (float)(session_clock_after(app->session, 0) - app->first_fought) / (float)MICROS_PER_SECOND;
    float reminder = progress(age, 0, 0.4F) * progress(age, REMINDER_SECONDS, REMINDER_SECONDS - 1);
    bool plays = !app_frame(app)->spectating;
    if (plays) { draw_lesson(app, canvas); }
    if (plays && reminder > 0 && !app->inspector.shown && !app->plan.autoplay &&
        !level_has_lessons(&app_frame(app)->content->level)) {
        Vec at = vec(app->screen.x / 2, app->screen.y * 0.19F);
        draw_controls(canvas, &app->settings.bindings, app->devices.in_use, at, reminder);
    }
    if (session_status(app->session)->state == CLIENT_REJOINING) {
        Vec centre = vec_scale(app->screen, 0.5F);
        draw_veil(canvas, 0.6F);
        draw_heading(canvas, "Reconnecting", vec(centre.x, centre.y - 40), 40, COLOR_ACCENT, 1);
        canvas_text(canvas, "The connection dropped. Your seat is being kept.", vec(centre.x, centre.y + 40),
                    style_body(ALIGN_CENTRE, COLOR_TEXT));
    }
}

const Scene GAME_SCENE = {.title = "Fight",
                          .shows_fight = true,
                          .takes_controls = true,
                          .list = list,
                          .choose = choose,
                          .back = open_menu,
                          .draw = draw};
