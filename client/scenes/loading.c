/* From the first press to the first Frame: finding the server, fetching its content and loading the art. */
#include "scenes/app.h"

#include "scenes/prompts.h"
#include "scenes/widgets.h"

static void list(const App *app, Menu *menu) {
    Vec at = vec(app->screen.x / 2, app->screen.y / 2 + 220);
    if (app->plan.online) { menu_add(menu, (MenuItem){.place = button_in_column(at, 0), .label = "Cancel"}); }
}

static void choose(App *app, Pick pick) {
    (void)pick;
    app_leave(app);
}

static void draw_progress(Canvas *canvas, Vec centre, float share, float age) {
    Rect bar = rect_around(centre, 420, 6);
    canvas_rect(canvas, bar, COLOR_PANEL_EDGE);
    float sweep = ease_both(fabsf(fmodf(age, 2) - 1));
    Rect filled = {bar.x, bar.y, bar.width * share, bar.height};
    if (share <= 0) { filled = (Rect){bar.x + (bar.width - 90) * sweep, bar.y, 90, bar.height}; }
    canvas_gradient_across(canvas, filled, COLOR_FOCUS, COLOR_TEXT);
}

static void draw(const App *app, Canvas *canvas) {
    const ClientStatus *status = session_status(app->session);
    const Content *content = app->plan.online ? status->content : catalog_find(app->catalog, app->plan.level.text);
    Vec centre = vec_scale(app->screen, 0.5F);
    float age = app_scene_age(app);
    draw_veil(canvas, 0.78F);
    draw_heading(canvas, content ? content->level.title : "Joining", vec(centre.x, centre.y - 170), 40, COLOR_ACCENT,
                 age + 0.3F);

    TextStyle style = style_body(ALIGN_CENTRE, COLOR_TEXT_DIM);
    style.width_max = 640;
    bool connecting = app->plan.online && status->state == CLIENT_CONNECTING;
    canvas_text(canvas, connecting ? invite_format(&app->plan.invite).text : "Loading", vec(centre.x, centre.y - 80),
                style);
    float share = app->art_loaded || status->state == CLIENT_PLAYING ? 1 : 0.2F + 0.5F * status->loaded_share;
    draw_progress(canvas, vec(centre.x, centre.y - 46), connecting ? 0 : share, age);

    style.color = COLOR_TEXT;
    canvas_text(canvas, "Parry the gold star as it lands. Dodge the red triangle.", vec(centre.x, centre.y + 30),
                style);
    draw_controls(canvas, &app->settings.bindings, app->devices.in_use, vec(centre.x, centre.y + 110), 1);
}

const Scene LOADING_SCENE = {.title = "Loading",
                             .menu_delay = 0.5F,
                             .list = list,
                             .choose = choose,
                             .back = app_leave,
                             .back_label = "Cancel",
                             .draw = draw};
