/* What online play puts to the player: a server's changed key, a seat lost in a crash, and leaving a lobby. */
#include "scenes/party.h"
#include "scenes/widgets.h"

#include <sodium.h>

enum { FIRST, SECOND };

static void list_answers(const App *app, Menu *menu, const char *first, const char *second) {
    Vec top = vec(app->screen.x / 2, app->screen.y / 2 + 130);
    menu_add(menu, (MenuItem){.id = FIRST, .place = button_in_column(top, 0), .label = first});
    menu_add(menu, (MenuItem){.id = SECOND, .place = button_in_column(top, 1), .label = second});
}

static void draw_question(const App *app, Canvas *canvas, const char *heading, Color color, const char *subject,
                          const char *text) {
    Vec centre = vec_scale(app->screen, 0.5F);
    draw_curtain(canvas);
    draw_heading(canvas, heading, vec(centre.x, centre.y - 210), 40, color, app_scene_age(app));
    canvas_text(canvas, subject, vec(centre.x, centre.y - 132),
                (TextStyle){FONT_TEXT, 19, 0, ALIGN_CENTRE, COLOR_TEXT_DIM, 640});
    draw_paragraph(canvas, text, vec(centre.x, centre.y - 50),
                   (TextStyle){FONT_TEXT, 20, 0, ALIGN_CENTRE, COLOR_TEXT, 640});
}

static void list_key(const App *app, Menu *menu) { list_answers(app, menu, "Do not join", "Trust the new key"); }
static void choose_key(App *app, Pick pick) { (pick.id == FIRST ? app_leave : online_trust_offered_key)(app); }

static void draw_key(const App *app, Canvas *canvas) {
    draw_question(app, canvas, "A different server", COLOR_DODGE, invite_format(&app->plan.invite).text,
                  "Its key is not the one it had before. Its host may have set it up anew, or someone may be posing "
                  "as it. Your password and your seat's token have not been sent. If in doubt, ask the host.");
    char digits[2 * sizeof(PublicKey) + 1];
    sodium_bin2hex(digits, sizeof digits, app->online.offered_key.bytes, sizeof(PublicKey));
    Vec at = vec(app->screen.x / 2, app->screen.y / 2 + 40);
    canvas_text(canvas, "NEW KEY", at, style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    canvas_text(canvas, digits, vec(at.x, at.y + 26), (TextStyle){FONT_TEXT, 16, 0, ALIGN_CENTRE, COLOR_TEXT_DIM, 0});
}

const Scene KEY_SCENE = {.title = "Changed key",
                         .menu_delay = 0.8F,
                         .list = list_key,
                         .choose = choose_key,
                         .back = app_leave,
                         .back_label = "Back",
                         .draw = draw_key};

static void list_seat(const App *app, Menu *menu) { list_answers(app, menu, "Rejoin", "Let the seat go"); }

/* A server named on the command line is then joined as usual. */
static void let_seat_go(App *app) {
    online_forget_seat(app);
    (app->plan.online ? app_play : app_leave)(app);
}

static void choose_seat(App *app, Pick pick) {
    if (pick.id == FIRST) {
        online_join(app, app->online.book.seat.invite);
    } else {
        let_seat_go(app);
    }
}

static void draw_seat(const App *app, Canvas *canvas) {
    draw_question(app, canvas, "Back to the fight?", COLOR_ACCENT, invite_format(&app->online.book.seat.invite).text,
                  "The game stopped while you were in this room. Your seat is kept for two minutes, just as you left "
                  "it. After that you can take any free one.");
}

const Scene SEAT_SCENE = {.title = "Rejoin",
                          .list = list_seat,
                          .choose = choose_seat,
                          .back = let_seat_go,
                          .back_label = "Let it go",
                          .draw = draw_seat};

static void list_leaving(const App *app, Menu *menu) {
    list_answers(app, menu, "Stay", app->plan.hosts ? "Close the room" : "Leave the room");
}

static void choose_leaving(App *app, Pick pick) { (pick.id == FIRST ? app_close : app_leave)(app); }

static void draw_leaving(const App *app, Canvas *canvas) {
    draw_question(app, canvas, "Leave?", COLOR_ACCENT, app_invite(app).text,
                  app->plan.hosts
                      ? "You are the host, so the room closes for everyone in it."
                      : "Your seat goes to whoever comes next, and any bots that you added leave with you.");
}

const Scene LEAVING_SCENE = {.title = "Leave",
                             .list = list_leaving,
                             .choose = choose_leaving,
                             .back = app_close,
                             .back_label = "Stay",
                             .draw = draw_leaving};
