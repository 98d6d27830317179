/* An online room before its first fight. */
#include "scenes/party.h"

#include "scenes/widgets.h"

#include <stdio.h>

enum { START, COPY_INVITE, LEAVE };

static void list(const App *app, Menu *menu) {
    const char *const labels[] = {[START] = "Start", [COPY_INVITE] = app_copy_invite_label(app), [LEAVE] = "Leave"};
    int first = frame_leads(app_frame(app)) ? START : COPY_INVITE;
    Vec row = vec(app->screen.x / 2, app->screen.y / 2 + 220);
    for (int id = first; id <= LEAVE; id++) {
        Rect place = button_in_row(row, PARTY_WIDTH, id - first, LEAVE + 1 - first);
        menu_add(menu, (MenuItem){.id = id, .place = place, .label = labels[id]});
    }
}

static void choose(App *app, Pick pick) {
    switch (pick.id) {
    case START: client_start_run(session_client(app->session)); break;
    case COPY_INVITE: app_copy_invite(app); break;
    default: app_leave(app);
    }
}

static void draw_seat(const App *app, Canvas *canvas, int seat, Vec top) {
    const Frame *frame = app_frame(app);
    const Avatar *avatar = &frame->avatars[seat];
    Rect plate = draw_party_row(app, seat, top, seat, 1);
    if (!avatar->seated) { return; }
    Vec right = vec(plate.x + plate.width - 32, rect_centre(plate).y);
    char ping[24] = "AWAY";
    if (avatar->connected) { snprintf(ping, sizeof ping, "%d ms", avatar->ping_millis); }
    canvas_text(canvas, ping, right, style_caption(ALIGN_RIGHT, COLOR_TEXT_DIM));
    if (seat == frame->leader) {
        canvas_text(canvas, "LEADER", vec(right.x - 120, right.y), style_caption(ALIGN_RIGHT, COLOR_ACCENT));
    }
}

static void draw(const App *app, Canvas *canvas) {
    const Frame *frame = app_frame(app);
    Vec centre = vec_scale(app->screen, 0.5F);
    draw_veil(canvas, 0.78F);
    draw_capitals(canvas, DIFFICULTY_NAMES[frame->difficulty], vec(centre.x, centre.y - 305),
                  style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    draw_heading(canvas, frame->content->level.title, vec(centre.x, centre.y - 260), 40, COLOR_ACCENT,
                 app_scene_age(app));
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { draw_seat(app, canvas, seat, vec(centre.x, centre.y - 150)); }
    canvas_text(canvas, "FRIENDS JOIN WITH", vec(centre.x, centre.y + 108),
                style_caption(ALIGN_CENTRE, COLOR_TEXT_DIM));
    canvas_text(canvas, app_invite(app).text, vec(centre.x, centre.y + 144),
                (TextStyle){FONT_BOLD, 26, 1, ALIGN_CENTRE, COLOR_TEXT, PARTY_WIDTH});
    draw_waiting_for_leader(app, vec(centre.x, centre.y + 276), 1);
}

const Scene LOBBY_SCENE = {
    .title = "Waiting", .list = list, .choose = choose, .back = app_leave, .back_label = "Leave", .draw = draw};
