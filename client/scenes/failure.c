/* Why a session ended, and the ways on from there. */
#include "scenes/app.h"

#include "scenes/widgets.h"

enum { TRY_AGAIN, BACK };

static void list(const App *app, Menu *menu) {
    Vec top = vec(app->screen.x / 2, app->screen.y / 2 + 90);
    menu_add(menu, (MenuItem){.id = TRY_AGAIN, .place = button_in_column(top, 0), .label = "Try again"});
    menu_add(menu, (MenuItem){.id = BACK, .place = button_in_column(top, 1), .label = "Back to title"});
}

static void choose(App *app, Pick pick) { (pick.id == TRY_AGAIN ? app_play : app_leave)(app); }

static void draw(const App *app, Canvas *canvas) {
    Vec centre = vec_scale(app->screen, 0.5F);
    draw_veil(canvas, 0.78F);
    draw_heading(canvas, app->plan.online ? "Not connected" : "Cannot play", vec(centre.x, centre.y - 170), 40,
                 COLOR_DODGE, app_scene_age(app));
    TextStyle style = style_body(ALIGN_CENTRE, COLOR_TEXT_DIM);
    style.width_max = 640;
    if (app->plan.online) {
        canvas_text(canvas, invite_format(&app->plan.invite).text, vec(centre.x, centre.y - 92), style);
    }
    style.color = COLOR_TEXT;
    style.size = 22;
    draw_paragraph(canvas, app->failure.text, vec(centre.x, centre.y - 14), style);
}

const Scene FAILURE_SCENE = {.title = "Problem",
                             .menu_delay = 0.4F,
                             .list = list,
                             .choose = choose,
                             .back = app_leave,
                             .back_label = "Back",
                             .draw = draw};
