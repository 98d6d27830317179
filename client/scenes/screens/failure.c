#include "scenes/screens/failure.h"

#include "scenes/online/forms.h"
#include "scenes/online/room_invite.h"
#include "scenes/profile/gauntlet_save.h"
#include "scenes/ui/corner_button.h"
#include "scenes/ui/widgets.h"

enum { TRY_AGAIN, WATCH, CHANGE_INVITE, REPORT };

static const char *const HEADINGS[DISCONNECT_REASON_COUNT] = {
    [DISCONNECT_LOST] = "Connection lost",
    [DISCONNECT_NO_ANSWER] = "No answer",
    [DISCONNECT_WRONG_VERSION] = "Different version",
    [DISCONNECT_SERVER_FULL] = "Server full",
    [DISCONNECT_SERVER_STOPPING] = "Room closed",
    [DISCONNECT_HOST_LEFT] = "Room closed",
    [DISCONNECT_ROOM_FULL] = "Room full",
    [DISCONNECT_NO_SUCH_ROOM] = "No such room",
    [DISCONNECT_KICKED] = "Kicked",
    [DISCONNECT_BANNED] = "Banned",
    [DISCONNECT_GAME_HAS_OLD_RULES] = "Update your game",
    [DISCONNECT_SERVER_HAS_OLD_RULES] = "Older server",
    [DISCONNECT_WRONG_KEY] = "A different server",
};

typedef struct {
    SessionSetup setup;
    DisconnectReason reason;
    Error why;
} FailureScreen;

/* One that names a file needs small print, and the heading and the buttons out of its way. */
static bool is_long(const Screen *screen) {
    const FailureScreen *self = screen->state;
    return strlen(self->why.text) > 130;
}

static void offer(const Screen *screen, Menu *menu, int id, const char *label) {
    menu_add(menu, (MenuItem){.id = id,
                              .place = page_button(screen->size, is_long(screen) ? 150 : 80, menu->count),
                              .label = label});
}

static void list(const Screen *screen, Menu *menu) {
    const FailureScreen *self = screen->state;
    DisconnectReason why = self->reason;
    /* DISCONNECT_LEFT is also a failure on this side, such as a name that has no address. */
    bool may_be_mistyped = why == DISCONNECT_NO_ANSWER || why == DISCONNECT_NO_SUCH_ROOM ||
                           why == DISCONNECT_WRONG_KEY || why == DISCONNECT_LEFT;
    /* A Gauntlet begun again would replace what this one has saved. */
    if (why != DISCONNECT_KICKED && why != DISCONNECT_BANNED && !setup_begins_solo_gauntlet(&self->setup)) {
        offer(screen, menu, TRY_AGAIN, "Try again");
    }
    if (why == DISCONNECT_ROOM_FULL && !self->setup.spectates) { offer(screen, menu, WATCH, "Watch instead"); }
    if (may_be_mistyped && self->setup.kind == SESSION_JOIN) {
        offer(screen, menu, CHANGE_INVITE, "Change the invite");
    }
    offer(screen, menu, GO_BACK, "Back to title");
    menu_add_report(menu, screen->size, REPORT);
}

static Next choose(Screen *screen, Pick pick) {
    FailureScreen *self = screen->state;
    if (pick.id == REPORT) { return next_is(NEXT_REPORT); }
    if (pick.id == CHANGE_INVITE) {
        return next_open(invite_screen(&self->setup, invite_format(&self->setup.invite).text));
    }
    SessionSetup again = self->setup;
    if (pick.id == WATCH) {
        again.spectates = true;
        again.opens_private = false;
    }
    return next_play(again);
}

static const char *heading_of(const Screen *screen) {
    const FailureScreen *self = screen->state;
    if (self->setup.kind == SESSION_SOLO) { return "Cannot play"; }
    return (unsigned)self->reason < DISCONNECT_REASON_COUNT && HEADINGS[self->reason] ? HEADINGS[self->reason]
                                                                                      : "Not connected";
}

static void draw(const Screen *screen, Canvas *canvas) {
    const FailureScreen *self = screen->state;
    float top = is_long(screen) ? -270 : -180;
    draw_curtain(canvas);
    draw_heading(canvas, heading_of(screen), page_at(screen->size, top), 40, COLOR_DODGE, screen_age(screen));
    if (self->setup.kind == SESSION_JOIN) {
        canvas_text(canvas, invite_to_read(self->setup.invite).text, page_at(screen->size, top + 76),
                    (TextStyle){FONT_TEXT, 19, 0, ALIGN_CENTRE, COLOR_TEXT_DIM, page_width(screen->size)});
    }
    draw_prose(canvas, self->why.text, -26, is_long(screen) ? 16 : 22, COLOR_TEXT);
}

const ScreenType FAILURE_SCREEN = {.title = "Problem",
                                   .menu_delay = 0.4F,
                                   .list = list,
                                   .choose = choose,
                                   .back = screen_to_title,
                                   .back_label = "Back",
                                   .draw = draw};

Screen *failure_screen(const SessionSetup *setup, DisconnectReason reason, const Error *why) {
    FailureScreen state = {*setup, reason, as_sentence(why->text)};
    return screen_create(&FAILURE_SCREEN, &state, sizeof state);
}
