#include "scenes/screens/fight.h"

#include "core/text.h"
#include "scenes/couch_overlay.h"
#include "scenes/gauntlet/road.h"
#include "scenes/online/chat_screen.h"
#include "scenes/screens/lessons.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

static const float REMINDER_SECONDS = 7;

enum { MENU, CHAT, PING, WATCH_PREVIOUS, WATCH_NEXT };

typedef struct {
    const Session *session;
    Chat *chat;
    const Couch *couch;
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
    const Bindings *bindings = &screen->player->settings->bindings;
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
    case CHAT: return next_open(chat_screen(self->chat, self->couch->first->settings, NULL));
    case PING: client_ping(screen->player->client ? screen->player->client : client); break;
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
    const Bindings *bindings = &self->couch->first->settings->bindings;
    ButtonName left = bindings_label(bindings, screen->devices, CONTROL_LEFT, device);
    ButtonName right = bindings_label(bindings, screen->devices, CONTROL_RIGHT, device);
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

/* A sign for each player, but one for those who would be shown the same. */
static void draw_lessons(const Screen *screen, Canvas *canvas) {
    const FightScreen *self = screen->state;
    int lessons[PLAYERS_MAX];
    for (int place = 0; place < PLAYERS_MAX; place++) {
        const CouchPlayer *player = couch_at(self->couch, place);
        const Frame *frame = couch_player_frame(player);
        const Zone *zone = frame ? lesson_to_show(frame) : NULL;
        lessons[place] = zone ? (int)(zone - frame->content->level.zones) : -1;
        int row = 0;
        for (int other = 0; zone && other < place; other++) {
            if (lessons[other] != lessons[place]) { continue; }
            if (couch_players_press_alike(player, couch_at(self->couch, other))) { lessons[place] = -1; }
            row++;
        }
        if (lessons[place] < 0) { continue; }
        draw_lesson(canvas, screen->size, frame, self->view, &player->settings->bindings, &player->devices, row);
    }
}

/* In seconds: since the first fight began, or since they joined if that was later. */
static float time_played(const Screen *screen, const CouchPlayer *player) {
    const FightScreen *self = screen->state;
    Micros fought = session_time_fought(self->session);
    return (float)(player->place ? MIN(fought, screen->now - player->joined_at) : fought) / (float)MICROS_PER_SECOND;
}

/* The controls of those who have just begun. Where they differ, each card has an equal part of the time. */
static void draw_reminder(const Screen *screen, Canvas *canvas) {
    const FightScreen *self = screen->state;
    const CouchPlayer *due[PLAYERS_MAX];
    int count = 0;
    float age = REMINDER_SECONDS;
    for (int place = 0; place < PLAYERS_MAX; place++) {
        const CouchPlayer *player = couch_at(self->couch, place);
        if (!player->is_present || time_played(screen, player) >= REMINDER_SECONDS) { continue; }
        age = MIN(age, time_played(screen, player));
        bool is_new = true;
        for (int index = 0; index < count; index++) { is_new &= !couch_players_press_alike(player, due[index]); }
        if (is_new) { due[count++] = player; }
    }
    if (count == 0) { return; }
    const CouchPlayer *player = due[MIN((int)(age / REMINDER_SECONDS * (float)count), count - 1)];
    float alpha = progress(age, 0, 0.4F) * progress(age, REMINDER_SECONDS, REMINDER_SECONDS - 1);
    if (alpha <= 0) { return; }
    Vec at = vec(screen->size.x / 2, screen->size.y * 0.19F);
    prompts_draw_controls(canvas, &player->settings->bindings, &player->devices, at, alpha);
    if (count == 1 && player->place == 0) { return; }
    TextStyle style = style_caption(ALIGN_CENTRE, color_fade(couch_color_of(player), alpha));
    style.width_max = page_width(screen->size);
    draw_capitals(canvas, couch_name_at(self->couch, player->place),
                  vec(at.x, at.y + (page_is_slim(screen->size) ? 86.0F : 50.0F)), style);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const FightScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    if (!frame->spectating) { draw_lessons(screen, canvas); }
    if (!frame->spectating && !self->inspector->shown && !session_autoplays(self->session) &&
        !level_has_lessons(&frame->content->level) && !is_latecomer(frame, frame->seat)) {
        draw_reminder(screen, canvas);
    }
    draw_latecomers_wait(canvas, screen->size, frame, screen_age(screen));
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

Screen *fight_screen(const Session *session, Chat *chat, const Couch *couch, const View *view,
                     const Inspector *inspector) {
    FightScreen state = {session, chat, couch, view, inspector};
    return screen_create(&FIGHT_SCREEN, &state, sizeof state);
}
