#include "scenes/screens/party.h"

#include "scenes/ui/widgets.h"

#include <stdio.h>

void draw_party_row(View *view, Vec size, const Frame *frame, int seat, Rect plate, float spared, float alpha) {
    Canvas *canvas = view_canvas(view);
    const Avatar *avatar = &frame->avatars[seat];
    Color color = color_fade(avatar->seated ? color_of_player(seat) : COLOR_PANEL_EDGE, alpha);
    Color edge = frame_is_own(frame, seat) && !frame->spectating ? color : color_fade(COLOR_PANEL_EDGE, alpha);
    float y = rect_centre(plate).y;
    canvas_panel(canvas, plate, color_fade(COLOR_PANEL, (avatar->seated ? 0.9F : 0.8F) * alpha), edge);
    canvas_panel(canvas, (Rect){plate.x, plate.y, 84, plate.height}, color_fade(color, 0.16F), color_fade(color, 0));
    draw_edge_bar(canvas, plate, color);

    TextStyle style = {FONT_BOLD, 17, 2, ALIGN_LEFT, color, 0};
    float x = plate.x + 94;
    if (!page_is_slim(size)) {
        char number[16];
        snprintf(number, sizeof number, "P%d", seat + 1);
        canvas_text(canvas, number, vec(x + 4, y), style);
        x += 42;
    }
    style.color = color_fade(COLOR_TEXT, avatar->seated ? alpha : 0.35F * alpha);
    style.width_max = plate.x + plate.width - spared - x;
    bool names_fighter = avatar->seated && frame->run == RUN_WAITING; /* After a fight, that line is the caller's. */
    draw_capitals_to_fit(canvas, avatar->seated ? avatar->name : "Open seat", vec(x, names_fighter ? y - 8 : y), style);
    if (names_fighter) {
        TextStyle small = {FONT_TEXT, 14, 0, ALIGN_LEFT, color_fade(COLOR_TEXT_DIM, alpha), style.width_max};
        const char *title = avatar_fighter(frame->content, avatar)->label.title;
        draw_text_to_fit(canvas, title, vec(x, y + 11), small);
    }
    if (avatar->seated) {
        view_draw_portrait(view, avatar_fighter(frame->content, avatar), seat, vec(plate.x + 46, y),
                           alpha * plate.height / PARTY_ROW_HEIGHT);
    }
}

void draw_waiting(Canvas *canvas, Vec size, const Session *session, Vec at, float alpha) {
    const Frame *frame = session_frame(session);
    if (session_status(session)->state == CLIENT_REJOINING) {
        draw_hint(canvas, session_status(session)->why.text, at);
        return;
    }
    if (session_may_start(session) || frame->leader < 0 || frame->leader >= PLAYERS_MAX) { return; }
    char text[PLAYER_NAME_SIZE + 32];
    snprintf(text, sizeof text, "Waiting for %s to start", frame->avatars[frame->leader].name);
    TextStyle style = style_body(ALIGN_CENTRE, color_fade(COLOR_ACCENT, alpha));
    style.width_max = page_width(size);
    canvas_text(canvas, text, at, style);
}
