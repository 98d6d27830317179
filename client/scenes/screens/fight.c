#include "scenes/screens/fight.h"

#include "core/text.h"
#include "scenes/online/chat_screen.h"
#include "scenes/screens/lessons.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

static const float REMINDER_SECONDS = 7;

enum { MENU, CHAT, PING, WATCH_PREVIOUS, WATCH_NEXT };

typedef struct {
    const Session *session;
    Chat *chat;
    const Settings *settings;
    const View *view;
    const Inspector *inspector;
} FightScreen;

static void add_button(const Screen *screen, Menu *menu, int id, const char *label) {
    menu_add(
        menu,
        (MenuItem){.id = id, .kind = ITEM_KEY, .place = fight_button_place(screen->size, menu->count), .label = label});
}

/* A finger has no Escape key, nor any other. */
static void list(const Screen *screen, Menu *menu) {
    const FightScreen *self = screen->state;
    if (screen->devices->in_use != DEVICE_TOUCH) { return; }
    add_button(screen, menu, MENU, "II");
    if (!session_is_online(self->session)) { return; }
    bool watches = session_frame(self->session)->spectating;
    add_button(screen, menu, CHAT, "Chat");
    add_button(screen, menu, watches ? WATCH_NEXT : PING, watches ? "Next" : "Ping");
}

static int shortcut(const Screen *screen, const Signal *signal) {
    const FightScreen *self = screen->state;
    const Bindings *bindings = &self->settings->bindings;
    if (!session_is_online(self->session)) { return NO_ITEM; }
    if (bindings_presses(bindings, signal, CONTROL_CHAT)) { return CHAT; }
    if (!session_frame(self->session)->spectating) {
        return bindings_presses(bindings, signal, CONTROL_PING) ? PING : NO_ITEM;
    }
    if (bindings_presses(bindings, signal, CONTROL_LEFT)) { return WATCH_PREVIOUS; }
    return bindings_presses(bindings, signal, CONTROL_RIGHT) ? WATCH_NEXT : NO_ITEM;
}

static Next open_menu(Screen *screen) {
    (void)screen;
    return next_is(NEXT_PAUSE);
}

static Next choose(Screen *screen, Pick pick) {
    const FightScreen *self = screen->state;
    Client *client = session_client(self->session);
    switch (pick.id) {
    case MENU: return open_menu(screen);
    case CHAT: return next_open(chat_screen(self->chat, self->settings, NULL));
    case PING: client_ping(client); break;
    default: client_follow_next(client, pick.id == WATCH_NEXT ? 1 : -1);
    }
    return STAY;
}

static void draw_watching(const Screen *screen, Canvas *canvas) {
    const FightScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    Rect place = rect_around(vec(screen->size.x / 2, 128), 340, 40);
    Vec centre = rect_centre(place);
    Color color = color_of_player(frame->seat);
    canvas_panel(canvas, place, color_fade(COLOR_PANEL, 0.86F), color);
    draw_capitals(canvas, line_of("Watching %s", frame->avatars[frame->seat].name).text, centre,
                  (TextStyle){FONT_BOLD, 15, 2, ALIGN_CENTRE, color, place.width - 40});
    if (screen->devices->in_use == DEVICE_TOUCH) { return; }
    Device device = screen->devices->in_use == DEVICE_PAD ? DEVICE_PAD : DEVICE_KEYS;
    ButtonName left = bindings_label(&self->settings->bindings, screen->devices, CONTROL_LEFT, device);
    ButtonName right = bindings_label(&self->settings->bindings, screen->devices, CONTROL_RIGHT, device);
    draw_keycap(canvas, left.text, vec(place.x - 8 - keycap_width(canvas, left.text), centre.y), 1);
    draw_keycap(canvas, right.text, vec(place.x + place.width + 8, centre.y), 1);
}

static void draw_room(const Screen *screen, Canvas *canvas) {
    const FightScreen *self = screen->state;
    chat_draw_pings(self->chat, self->view, canvas);
    if (session_frame(self->session)->spectating) { draw_watching(screen, canvas); }
    float squeeze = page_squeeze(screen->size);
    /* High up, where it hides no blow. */
    chat_draw_lines(self->chat, canvas, (Rect){28, 156 * squeeze, 440, 125 * squeeze}, true);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const FightScreen *self = screen->state;
    float age = (float)session_time_fought(self->session) / (float)MICROS_PER_SECOND;
    float reminder = progress(age, 0, 0.4F) * progress(age, REMINDER_SECONDS, REMINDER_SECONDS - 1);
    bool plays = !session_frame(self->session)->spectating;
    if (plays) {
        draw_lesson(canvas, screen->size, session_frame(self->session), self->view, &self->settings->bindings,
                    screen->devices);
    }
    if (plays && reminder > 0 && !self->inspector->shown && !session_autoplays(self->session) &&
        !level_has_lessons(&session_frame(self->session)->content->level)) {
        Vec at = vec(screen->size.x / 2, screen->size.y * 0.19F);
        prompts_draw_controls(canvas, &self->settings->bindings, screen->devices, at, reminder);
    }
    if (session_status(self->session)->state == CLIENT_REJOINING) {
        Vec centre = vec_scale(screen->size, 0.5F);
        draw_veil(canvas, 0.6F);
        draw_heading(canvas, "Reconnecting", vec(centre.x, centre.y - 40), 40, COLOR_ACCENT, 1);
        draw_prose(canvas, session_status(self->session)->why.text, 50, 19, COLOR_TEXT);
        draw_prose(canvas, "To stop waiting, leave from the menu.", 110, 17, COLOR_TEXT_DIM);
    }
    if (session_is_online(self->session)) { draw_room(screen, canvas); }
}

const ScreenType FIGHT_SCREEN = {.title = "Fight",
                                 .shows_fight = true,
                                 .takes_controls = true,
                                 .list = list,
                                 .choose = choose,
                                 .back = open_menu,
                                 .shortcut = shortcut,
                                 .draw = draw};

Screen *fight_screen(const Session *session, Chat *chat, const Settings *settings, const View *view,
                     const Inspector *inspector) {
    FightScreen state = {session, chat, settings, view, inspector};
    return screen_create(&FIGHT_SCREEN, &state, sizeof state);
}
