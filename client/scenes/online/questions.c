/* What online play puts to the player: a server's key, a seat lost in a crash, a kick, and leaving a room. */
#include "core/text.h"
#include "scenes/online/online_overlay.h"
#include "scenes/ui/widgets.h"

#include <sodium.h>

enum { FIRST, SECOND };

enum { KEY_GROUP = 8, KEY_COLUMNS = 4 };

static void list_answers(const App *app, Menu *menu, float y, const char *first, const char *second) {
    menu_add(menu, (MenuItem){.id = FIRST, .place = page_button(app->screen, y, 0), .label = first});
    menu_add(menu, (MenuItem){.id = SECOND, .place = page_button(app->screen, y, 1), .label = second});
}

static void draw_question(const App *app, Canvas *canvas, float y, const char *heading, Color color,
                          const char *subject, const char *text) {
    draw_curtain(canvas);
    draw_heading(canvas, heading, page_at(app->screen, y), 40, color, app_scene_age(app));
    canvas_text(canvas, subject, page_at(app->screen, y + 76),
                (TextStyle){FONT_TEXT, 19, 0, ALIGN_CENTRE, COLOR_TEXT_DIM, page_width(app->screen)});
    draw_prose(canvas, text, y + 164, 19, COLOR_TEXT);
}

typedef struct {
    char text[2 * sizeof(PublicKey) + 1];
} KeyDigits;

static KeyDigits digits_of(PublicKey key) {
    KeyDigits digits;
    sodium_bin2hex(digits.text, sizeof digits.text, key.bytes, sizeof key.bytes);
    return digits;
}

/* In groups, to be read aloud. */
static void draw_digits(Canvas *canvas, const char *caption, PublicKey key) {
    Vec centre = page_at(canvas->size, 64);
    KeyDigits digits = digits_of(key);
    canvas_panel(canvas, rect_around(centre, 500, 104), color_fade(COLOR_PANEL, 0.9F), COLOR_PANEL_EDGE);
    canvas_text(canvas, caption, vec(centre.x, centre.y - 32), style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    for (int group = 0; group < 2 * KEY_COLUMNS; group++) {
        char text[KEY_GROUP + 1];
        text_copy(text, sizeof text, digits.text + group * KEY_GROUP);
        Vec at = vec(centre.x + 110 * ((float)(group % KEY_COLUMNS) - 1.5F),
                     centre.y + (group < KEY_COLUMNS ? 0.0F : 28.0F));
        canvas_text(canvas, text, at, (TextStyle){FONT_TEXT, 19, 1, ALIGN_CENTRE, COLOR_TEXT, 0});
    }
}

static void list_key(const App *app, Menu *menu) { list_answers(app, menu, 184, "Do not join", "Trust the new key"); }
static void choose_key(App *app, Pick pick) { (pick.id == FIRST ? app_leave : online_trust_offered_key)(app); }

static void draw_key(const App *app, Canvas *canvas) {
    draw_question(
        app, canvas, -260, "A different server", COLOR_DODGE, invite_format(&app->plan.invite).text,
        "Its key is not the one it had before. Its host may have set it up anew, or someone may be posing "
        "as it. Your password and your seat's token have not been sent. Ask the host whether this is their room key.");
    draw_digits(canvas, "NEW KEY", app->online.offered_key);
}

const Scene KEY_SCENE = {.title = "Changed key",
                         .menu_delay = 0.8F,
                         .list = list_key,
                         .choose = choose_key,
                         .back = app_leave,
                         .back_label = "Back",
                         .draw = draw_key};

static void list_room_key(const App *app, Menu *menu) {
    list_answers(app, menu, 184, "Back", app_copy_label(app, "Copy key"));
}

static void choose_room_key(App *app, Pick pick) {
    if (pick.id == FIRST) {
        app_close(app);
    } else {
        app_copy(app, digits_of(session_status(app->session)->server_key).text);
    }
}

static void draw_room_key(const App *app, Canvas *canvas) {
    draw_question(app, canvas, -260, "Room key", COLOR_ACCENT, app_invite(app).text,
                  "The key proves who runs this room, and is no secret. If a friend's game says that it has changed, "
                  "compare the two: they should trust the new key only if every digit matches.");
    draw_digits(canvas, app->plan.hosts ? "YOUR KEY" : "THE SERVER'S KEY", session_status(app->session)->server_key);
}

const Scene ROOM_KEY_SCENE = {.title = "Room key",
                              .list = list_room_key,
                              .choose = choose_room_key,
                              .back = app_close,
                              .back_label = "Back",
                              .draw = draw_room_key};

static void list_seat(const App *app, Menu *menu) { list_answers(app, menu, 80, "Rejoin", "Let the seat go"); }

/* A server named on the command line is then joined as usual. */
static void let_seat_go(App *app) {
    online_let_seat_go(app);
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
    draw_question(app, canvas, -180, "Back to the fight?", COLOR_ACCENT,
                  invite_format(&app->online.book.seat.invite).text,
                  "The game stopped while you were in this room. Your seat is kept for two minutes, just as you left "
                  "it. After that you can take any free one.");
}

const Scene SEAT_SCENE = {.title = "Rejoin",
                          .list = list_seat,
                          .choose = choose_seat,
                          .back = let_seat_go,
                          .back_label = "Let it go",
                          .draw = draw_seat};

static void list_kick(const App *app, Menu *menu) { list_answers(app, menu, 80, "Let them stay", "Kick"); }

/* Somebody else may have taken the seat while the question stood. */
static void choose_kick(App *app, Pick pick) {
    const Online *online = &app->online;
    const Avatar *avatar = &app_frame(app)->avatars[online->kicked_seat];
    if (pick.id == SECOND && avatar->seated && strcmp(avatar->name, online->kicked_name) == 0) {
        client_kick(session_client(app->session), online->kicked_seat);
    }
    app_close(app);
}

static void draw_kick(const App *app, Canvas *canvas) {
    draw_question(app, canvas, -180, "Kick?", COLOR_DODGE, app->online.kicked_name,
                  "They lose their seat, and cannot come back to this room by that name.");
}

const Scene KICK_SCENE = {.title = "Kick",
                          .list = list_kick,
                          .choose = choose_kick,
                          .back = app_close,
                          .back_label = "Back",
                          .draw = draw_kick};

static void list_leaving(const App *app, Menu *menu) {
    list_answers(app, menu, 80, "Stay", online_overlay_leave_label(app));
}

static void choose_leaving(App *app, Pick pick) { (pick.id == FIRST ? app_close : app_leave)(app); }

static void draw_leaving(const App *app, Canvas *canvas) {
    draw_question(app, canvas, -180, "Leave?", COLOR_ACCENT, app_invite(app).text,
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
