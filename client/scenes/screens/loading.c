/* From the first press to the first Frame: finding the server, fetching its content and loading the art. */
#include "scenes/app.h"

#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

static void list(const App *app, Menu *menu) {
    if (!app->plan.online) { return; }
    menu_add(menu, (MenuItem){.id = GO_BACK, .place = page_button(app->screen, 240, 0), .label = "Cancel"});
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
    const Content *content = app->plan.online ? status->content : app_find_level(app, app->plan.level.text);
    float age = app_scene_age(app);
    draw_curtain(canvas);
    draw_heading(canvas, content ? content->level.title : "Joining", page_at(app->screen, -170), 40, COLOR_ACCENT,
                 age + 0.3F);

    TextStyle style = style_body(ALIGN_CENTRE, COLOR_TEXT_DIM);
    style.width_max = page_width(app->screen);
    bool connecting = app->plan.online && status->state == CLIENT_CONNECTING;
    canvas_text(canvas, connecting ? invite_format(&app->plan.invite).text : "Loading", page_at(app->screen, -80),
                style);
    float share = app->art_loaded || status->state == CLIENT_PLAYING ? 1 : 0.2F + 0.5F * status->loaded_share;
    draw_progress(canvas, page_at(app->screen, -46), connecting ? 0 : share, age);

    draw_prose(canvas, "Parry the gold star as it lands. Dodge the red triangle.", 22, 19, COLOR_TEXT);
    draw_controls(canvas, &app->settings.bindings, app->devices.in_use, page_at(app->screen, 126), 1);
}

const Scene LOADING_SCENE = {
    .title = "Loading", .menu_delay = 0.5F, .list = list, .back = app_leave, .back_label = "Cancel", .draw = draw};
