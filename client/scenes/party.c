#include "scenes/party.h"

#include "scenes/widgets.h"

#include <stdio.h>

Rect draw_party_row(const App *app, int seat, Vec top, int row, float alpha) {
    Canvas *canvas = view_canvas(app->view);
    const Frame *frame = app_frame(app);
    const Avatar *avatar = &frame->avatars[seat];
    Rect plate = rect_around(vec(top.x, top.y + (float)(row * PARTY_ROW_PITCH)), PARTY_WIDTH, 54);
    Color color = color_fade(avatar->seated ? color_of_player(seat) : COLOR_PANEL_EDGE, alpha);
    Color edge = seat == frame->seat && !frame->spectating ? color : color_fade(COLOR_PANEL_EDGE, alpha);
    float y = rect_centre(plate).y;
    canvas_panel(canvas, plate, color_fade(COLOR_PANEL, (avatar->seated ? 0.9F : 0.5F) * alpha), edge);
    canvas_panel(canvas, (Rect){plate.x, plate.y, 84, plate.height}, color_fade(color, 0.16F), color_fade(color, 0));
    draw_edge_bar(canvas, plate, color);

    char number[16];
    snprintf(number, sizeof number, "P%d", seat + 1);
    TextStyle style = {FONT_BOLD, 17, 2, ALIGN_LEFT, color, 170};
    canvas_text(canvas, number, vec(plate.x + 98, y), style);
    style.color = color_fade(COLOR_TEXT, avatar->seated ? alpha : 0.35F * alpha);
    draw_capitals(canvas, avatar->seated ? avatar->name : "Open seat", vec(plate.x + 136, y), style);
    if (avatar->seated) { view_draw_portrait(app->view, seat, vec(plate.x + 46, y), alpha); }
    return plate;
}

void draw_waiting_for_leader(const App *app, Vec at, float alpha) {
    const Frame *frame = app_frame(app);
    if (frame_leads(frame) || frame->leader < 0 || frame->leader >= PLAYERS_MAX) { return; }
    char text[PLAYER_NAME_SIZE + 32];
    snprintf(text, sizeof text, "Waiting for %s to start", frame->avatars[frame->leader].name);
    TextStyle style = style_body(ALIGN_CENTRE, color_fade(COLOR_ACCENT, alpha));
    style.width_max = PARTY_WIDTH;
    canvas_text(view_canvas(app->view), text, at, style);
}
