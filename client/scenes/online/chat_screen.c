#include "scenes/online/chat_screen.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

enum { FIELD_HEIGHT = 48, SEND_WIDTH = 100 };

typedef struct {
    Chat *chat;
    const Settings *settings;
    ChatDock dock; /* Zero for none. */
} ChatScreen;

bool chat_is_asked_for_in_menu(const Settings *settings, const Signal *signal) {
    return navigation_of(signal, false) == NAVIGATE_NONE && bindings_presses(&settings->bindings, signal, CONTROL_CHAT);
}

/* With a keyboard at hand it is one line. Otherwise it needs the whole screen for keys. */
static bool is_one_line(const Screen *screen) {
    return screen->devices->in_use == DEVICE_KEYS || screen->devices->in_use == DEVICE_MOUSE;
}

static Vec fit(const Screen *screen, Vec size) {
    const ChatScreen *self = screen->state;
    return is_one_line(screen) && self->dock.state ? self->dock.fit(self->dock.state, size) : size;
}

static Rect line_place(const Screen *screen) {
    const ChatScreen *self = screen->state;
    Vec size = screen->size;
    if (self->dock.state) { return self->dock.line_place(self->dock.state, size); }
    float above_hud = 100 * MAX(settings_share(self->settings, SETTING_UI_SCALE) * page_squeeze(size), 1);
    return rect_around(vec(size.x / 2, size.y - above_hud), page_width(size), FIELD_HEIGHT);
}

static Entry *draft_of(const Screen *screen) {
    const ChatScreen *self = screen->state;
    return &self->chat->draft;
}

static void list(const Screen *screen, Menu *menu) {
    entry_list(draft_of(screen), menu, screen->size, screen->devices->in_use, "Send");
    if (!is_one_line(screen)) { return; }
    Rect line = line_place(screen);
    menu->count = 1;
    menu->items[0].kind = ITEM_KEY;
    menu->items[0].place = (Rect){line.x + line.width - SEND_WIDTH, line.y, SEND_WIDTH, line.height};
}

static Next drop_draft(Screen *screen) {
    *draft_of(screen) = (Entry){0};
    return next_is(NEXT_CLOSE);
}

static Next choose(Screen *screen, Pick pick) {
    const ChatScreen *self = screen->state;
    Entry *draft = draft_of(screen);
    if (!entry_choose(draft, pick)) { return STAY; }
    if (session_status(self->chat->session)->state != CLIENT_PLAYING) {
        error_set(&draft->problem, "Not sent: reconnecting.");
        return STAY;
    }
    /* Those who only watch share the first player's connection. */
    Client *own = screen->player->client;
    client_say(own ? own : session_client(self->chat->session), draft->text);
    return drop_draft(screen);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const ChatScreen *self = screen->state;
    if (!is_one_line(screen)) {
        /* The keys hide the conversation, so what is being answered stands under the text. */
        const ChatLine *said = chat_last_said(self->chat);
        const char *logged = chat_is_logged(self->chat) ? ", and the host logs it" : "";
        Line help =
            said ? line_of("%s: %s", said->name, said->text) : line_of("Everyone in the room will see it%s.", logged);
        entry_draw_page(draft_of(screen), canvas, screen->devices, "Chat", help.text, screen_age(screen));
        return;
    }
    Rect line = line_place(screen);
    if (self->dock.state) {
        self->dock.draw(self->dock.state, screen, canvas);
    } else {
        chat_draw_lines(self->chat, canvas, (Rect){line.x + 20, line.y - 210, line.width - 40, 200}, false);
    }
    line.width -= SEND_WIDTH;
    entry_draw_field(draft_of(screen), canvas, line, screen_age(screen));
}

const ScreenType CHAT_SCREEN = {
    .title = "Chat", .fit = fit, .list = list, .entry = draft_of, .choose = choose, .back = drop_draft, .draw = draw};

Screen *chat_screen(Chat *chat, const Settings *settings, const ChatDock *dock) {
    if (!chat->draft.size) { entry_start(&chat->draft, "", CHAT_TEXT_SIZE, false); }
    ChatScreen state = {chat, settings, dock ? *dock : (ChatDock){0}};
    return screen_create(&CHAT_SCREEN, &state, sizeof state);
}
