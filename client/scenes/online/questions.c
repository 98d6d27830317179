#include "scenes/online/questions.h"

#include "core/text.h"
#include "scenes/online/room_invite.h"
#include "scenes/ui/question.h"
#include "scenes/ui/widgets.h"

#include <sodium.h>

enum { KEY_GROUP = 8, KEY_COLUMNS = 4 };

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

typedef struct {
    Keyring *keyring;
    SessionSetup setup;
    PublicKey offered;
} ChangedKeyScreen;

static void list_key(const Screen *screen, Menu *menu) {
    list_answers(screen, menu, 184, "Do not join", "Trust the new key");
}
static Next choose_key(Screen *screen, Pick pick) {
    ChangedKeyScreen *self = screen->state;
    if (pick.id == FIRST_ANSWER) { return next_is(NEXT_TITLE); }
    keyring_trust(self->keyring, &self->setup.invite, self->offered);
    return next_play(self->setup);
}

static void draw_key(const Screen *screen, Canvas *canvas) {
    const ChangedKeyScreen *self = screen->state;
    draw_question(screen, canvas, -260, "A different server", COLOR_DODGE, invite_to_read(self->setup.invite).text,
                  "Its key is not the one it had before. Its host may have set it up anew, or someone may be posing "
                  "as it. Nothing private has been sent. Ask the host whether this is their room key.");
    draw_digits(canvas, "NEW KEY", self->offered);
}

const ScreenType CHANGED_KEY_SCREEN = {.title = "Changed key",
                                       .menu_delay = 0.8F,
                                       .list = list_key,
                                       .choose = choose_key,
                                       .back = screen_to_title,
                                       .back_label = "Back",
                                       .draw = draw_key};

Screen *changed_key_screen(Keyring *keyring, const SessionSetup *setup, PublicKey offered) {
    ChangedKeyScreen state = {keyring, *setup, offered};
    return screen_create(&CHANGED_KEY_SCREEN, &state, sizeof state);
}

typedef struct {
    const Session *session;
    const AddressBook *book;
} RoomQuestion;

static void list_room_key(const Screen *screen, Menu *menu) {
    list_answers(screen, menu, 184, "Back", screen_copy_label(screen, "Copy key"));
}

static Next choose_room_key(Screen *screen, Pick pick) {
    const RoomQuestion *self = screen->state;
    if (pick.id == FIRST_ANSWER) { return next_is(NEXT_CLOSE); }
    screen_copy(screen, digits_of(session_status(self->session)->server_key).text);
    return STAY;
}

static void draw_room_key(const Screen *screen, Canvas *canvas) {
    const RoomQuestion *self = screen->state;
    draw_question(screen, canvas, -260, "Room key", COLOR_ACCENT, room_invite_text(self->session, self->book).text,
                  "The key proves who runs this room, and is no secret. If a friend's game says that it has changed, "
                  "compare the two: they should trust the new key only if every digit matches.");
    draw_digits(canvas, session_hosts(self->session) ? "YOUR KEY" : "THE SERVER'S KEY",
                session_status(self->session)->server_key);
}

const ScreenType ROOM_KEY_SCREEN = {.title = "Room key",
                                    .list = list_room_key,
                                    .choose = choose_room_key,
                                    .back = screen_close,
                                    .back_label = "Back",
                                    .draw = draw_room_key};

Screen *room_key_screen(const Session *session, const AddressBook *book) {
    RoomQuestion state = {session, book};
    return screen_create(&ROOM_KEY_SCREEN, &state, sizeof state);
}

typedef struct {
    Keyring *keyring;
    Invite room;
    Next otherwise;
} LostSeatScreen;

static void list_seat(const Screen *screen, Menu *menu) { list_answers(screen, menu, 80, "Rejoin", "Let the seat go"); }

static Next let_seat_go(Screen *screen) {
    const LostSeatScreen *self = screen->state;
    keyring_let_seat_go(self->keyring);
    return self->otherwise;
}

static Next choose_seat(Screen *screen, Pick pick) {
    const LostSeatScreen *self = screen->state;
    if (pick.id == SECOND_ANSWER) { return let_seat_go(screen); }
    return next_play((SessionSetup){.kind = SESSION_JOIN, .difficulty = DIFFICULTY_NORMAL, .invite = self->room});
}

static void draw_seat(const Screen *screen, Canvas *canvas) {
    const LostSeatScreen *self = screen->state;
    draw_question(screen, canvas, -180, "Back to the fight?", COLOR_ACCENT, invite_format(&self->room).text,
                  "The game stopped while you were in this room. Your seat is kept for two minutes, just as you left "
                  "it. After that you can take any free one.");
}

const ScreenType LOST_SEAT_SCREEN = {.title = "Rejoin",
                                     .list = list_seat,
                                     .choose = choose_seat,
                                     .back = let_seat_go,
                                     .back_label = "Let it go",
                                     .draw = draw_seat};

Screen *lost_seat_screen(Keyring *keyring, Next otherwise) {
    LostSeatScreen state = {keyring, keyring->profile->book.seat.invite, otherwise};
    return screen_create(&LOST_SEAT_SCREEN, &state, sizeof state);
}

typedef struct {
    const Session *session;
    int seat;
    char name[PLAYER_NAME_SIZE];
} KickScreen;

static void list_kick(const Screen *screen, Menu *menu) { list_answers(screen, menu, 80, "Let them stay", "Kick"); }

/* Somebody else may have taken the seat while the question stood. */
static Next choose_kick(Screen *screen, Pick pick) {
    const KickScreen *self = screen->state;
    const Avatar *avatar = &session_frame(self->session)->avatars[self->seat];
    if (pick.id == SECOND_ANSWER && avatar->seated && strcmp(avatar->name, self->name) == 0) {
        client_kick(session_client(self->session), self->seat);
    }
    return next_is(NEXT_CLOSE);
}

static void draw_kick(const Screen *screen, Canvas *canvas) {
    const KickScreen *self = screen->state;
    draw_question(screen, canvas, -180, "Kick?", COLOR_DODGE, self->name,
                  "They lose their seat, and cannot come back to this room under any name.");
}

const ScreenType KICK_SCREEN = {.title = "Kick",
                                .list = list_kick,
                                .choose = choose_kick,
                                .back = screen_close,
                                .back_label = "Back",
                                .draw = draw_kick};

Screen *kick_screen(const Session *session, int seat) {
    KickScreen state = {.session = session, .seat = seat};
    text_copy(state.name, sizeof state.name, session_frame(session)->avatars[seat].name);
    return screen_create(&KICK_SCREEN, &state, sizeof state);
}

static void list_leaving(const Screen *screen, Menu *menu) {
    const RoomQuestion *self = screen->state;
    list_answers(screen, menu, 80, "Stay", leave_label(self->session));
}

static Next choose_leaving(Screen *screen, Pick pick) {
    return pick.id == FIRST_ANSWER ? screen_close(screen) : screen_to_title(screen);
}

static void draw_leaving(const Screen *screen, Canvas *canvas) {
    const RoomQuestion *self = screen->state;
    draw_question(screen, canvas, -180, "Leave?", COLOR_ACCENT, room_invite_text(self->session, self->book).text,
                  session_hosts(self->session)
                      ? "You are the host, so the room closes for everyone in it."
                      : "Your seat goes to whoever comes next, and any bots that you added leave with you.");
}

const ScreenType LEAVING_SCREEN = {.title = "Leave",
                                   .list = list_leaving,
                                   .choose = choose_leaving,
                                   .back = screen_close,
                                   .back_label = "Stay",
                                   .draw = draw_leaving};

Screen *leaving_screen(const Session *session, const AddressBook *book) {
    RoomQuestion state = {session, book};
    return screen_create(&LEAVING_SCREEN, &state, sizeof state);
}

Next leave_session(const Session *session, const AddressBook *book) {
    return session_hosts(session) ? next_open(leaving_screen(session, book)) : next_is(NEXT_TITLE);
}

const char *leave_label(const Session *session) {
    if (!session_is_online(session)) { return "Quit to title"; }
    return session_hosts(session) ? "Close the room" : "Leave the room";
}
