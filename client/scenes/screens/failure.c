/* Why a session ended, and the ways on from there. */
#include "scenes/app.h"

#include "scenes/ui/widgets.h"

enum { TRY_AGAIN, WATCH, CHANGE_INVITE };

static const char *const HEADINGS[DISCONNECT_REASON_COUNT] = {
    [DISCONNECT_LOST] = "Connection lost",
    [DISCONNECT_NO_ANSWER] = "No answer",
    [DISCONNECT_WRONG_VERSION] = "Different version",
    [DISCONNECT_SERVER_FULL] = "Server full",
    [DISCONNECT_SERVER_STOPPING] = "Room closed",
    [DISCONNECT_ROOM_FULL] = "Room full",
    [DISCONNECT_NO_SUCH_ROOM] = "No such room",
    [DISCONNECT_KICKED] = "Kicked",
    [DISCONNECT_BANNED] = "Banned",
};

/* One that names a file needs small print, and the heading and the buttons out of its way. */
static bool is_long(const App *app) { return strlen(app->failure.text) > 130; }

static void offer(const App *app, Menu *menu, int id, const char *label) {
    menu_add(
        menu,
        (MenuItem){.id = id, .place = page_button(app->screen, is_long(app) ? 150 : 80, menu->count), .label = label});
}

static void list(const App *app, Menu *menu) {
    DisconnectReason why = app->reason;
    /* DISCONNECT_LEFT is also a failure on this side, such as a name that has no address. */
    bool may_be_mistyped = why == DISCONNECT_NO_ANSWER || why == DISCONNECT_NO_SUCH_ROOM || why == DISCONNECT_LEFT;
    if (why != DISCONNECT_KICKED && why != DISCONNECT_BANNED) { offer(app, menu, TRY_AGAIN, "Try again"); }
    if (why == DISCONNECT_ROOM_FULL && !app->plan.spectates) { offer(app, menu, WATCH, "Watch instead"); }
    if (may_be_mistyped && app->plan.online && !app->plan.hosts) {
        offer(app, menu, CHANGE_INVITE, "Change the invite");
    }
    offer(app, menu, GO_BACK, "Back to title");
}

static void choose(App *app, Pick pick) {
    if (pick.id == CHANGE_INVITE) {
        online_ask_for_invite(app, invite_format(&app->plan.invite).text);
        return;
    }
    app->plan.spectates |= pick.id == WATCH;
    app_play(app);
}

static const char *heading_of(const App *app) {
    if (!app->plan.online) { return "Cannot play"; }
    return (unsigned)app->reason < DISCONNECT_REASON_COUNT && HEADINGS[app->reason] ? HEADINGS[app->reason]
                                                                                    : "Not connected";
}

static void draw(const App *app, Canvas *canvas) {
    float top = is_long(app) ? -270 : -180;
    draw_curtain(canvas);
    draw_heading(canvas, heading_of(app), page_at(app->screen, top), 40, COLOR_DODGE, app_scene_age(app));
    if (app->plan.online && !app->plan.hosts) {
        canvas_text(canvas, invite_format(&app->plan.invite).text, page_at(app->screen, top + 76),
                    (TextStyle){FONT_TEXT, 19, 0, ALIGN_CENTRE, COLOR_TEXT_DIM, page_width(app->screen)});
    }
    draw_prose(canvas, app->failure.text, -26, is_long(app) ? 16 : 22, COLOR_TEXT);
}

const Scene FAILURE_SCENE = {.title = "Problem",
                             .menu_delay = 0.4F,
                             .list = list,
                             .choose = choose,
                             .back = app_leave,
                             .back_label = "Back",
                             .draw = draw};
