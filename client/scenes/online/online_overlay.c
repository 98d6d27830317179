#include "scenes/online/online_overlay.h"

#include "scenes/ui/widgets.h"

#include <stdio.h>

enum { CHAT = 1, PING, WATCH_PREVIOUS, WATCH_NEXT };

void online_overlay_choose(App *app, Pick pick) {
    Client *client = session_client(app->session);
    switch (pick.id) {
    case CHAT: chat_open(app); break;
    case PING: client_ping(client); break;
    default: client_follow_next(client, pick.id == WATCH_NEXT ? 1 : -1);
    }
}

static int button_of(const App *app, const Signal *signal) {
    const Bindings *bindings = &app->settings.bindings;
    const Scene *scene = app->scene;
    bool between_fights = scene == &LOBBY_SCENE || scene == &VICTORY_SCENE || scene == &DEFEAT_SCENE;
    /* In a menu, a button that navigates goes on doing so, whatever it is bound to. */
    if (scene != &GAME_SCENE && !(between_fights && navigation_of(signal, false) == NAVIGATE_NONE)) { return NO_ITEM; }
    if (bindings_presses(bindings, signal, CONTROL_CHAT)) { return CHAT; }
    if (scene != &GAME_SCENE) { return NO_ITEM; }
    if (!app_frame(app)->spectating) { return bindings_presses(bindings, signal, CONTROL_PING) ? PING : NO_ITEM; }
    if (bindings_presses(bindings, signal, CONTROL_LEFT)) { return WATCH_PREVIOUS; }
    return bindings_presses(bindings, signal, CONTROL_RIGHT) ? WATCH_NEXT : NO_ITEM;
}

bool online_overlay_read(App *app, const Signal *signal) {
    int id = app->plan.online && app_frame(app) ? button_of(app, signal) : NO_ITEM;
    if (id != NO_ITEM) { online_overlay_choose(app, (Pick){id, 1}); }
    return id != NO_ITEM;
}

static Rect watching_place(const App *app) { return rect_around(vec(app->screen.x / 2, 128), 340, 40); }

void online_overlay_list(const App *app, Menu *menu) {
    if (!app->plan.online) { return; }
    Rect place = fight_button_place(app->screen, 1);
    menu_add(menu, (MenuItem){.id = CHAT, .kind = ITEM_KEY, .place = place, .label = "Chat"});
    place = fight_button_place(app->screen, 2);
    menu_add(menu, app_frame(app)->spectating
                       ? (MenuItem){.id = WATCH_NEXT, .kind = ITEM_KEY, .place = place, .label = "Next"}
                       : (MenuItem){.id = PING, .kind = ITEM_KEY, .place = place, .label = "Ping"});
}

static void draw_watching(const App *app, Canvas *canvas) {
    const Frame *frame = app_frame(app);
    Rect place = watching_place(app);
    Vec centre = rect_centre(place);
    Color color = color_of_player(frame->seat);
    char text[PLAYER_NAME_SIZE + 16];
    snprintf(text, sizeof text, "Watching %s", frame->avatars[frame->seat].name);
    canvas_panel(canvas, place, color_fade(COLOR_PANEL, 0.86F), color);
    draw_capitals(canvas, text, centre, (TextStyle){FONT_BOLD, 15, 2, ALIGN_CENTRE, color, place.width - 40});
    if (app->devices.in_use == DEVICE_TOUCH) { return; }
    Device device = app->devices.in_use == DEVICE_PAD ? DEVICE_PAD : DEVICE_KEYS;
    ButtonName left = bindings_name(&app->settings.bindings, CONTROL_LEFT, device);
    ButtonName right = bindings_name(&app->settings.bindings, CONTROL_RIGHT, device);
    draw_keycap(canvas, left.text, vec(place.x - 8 - keycap_width(canvas, left.text), centre.y), 1);
    draw_keycap(canvas, right.text, vec(place.x + place.width + 8, centre.y), 1);
}

void online_overlay_draw(const App *app, Canvas *canvas) {
    if (!app->plan.online || !app->scene->shows_fight) { return; }
    if (app->scene != &GAME_SCENE) {
        chat_draw_corner(app, canvas);
        return;
    }
    chat_draw_pings(app, canvas);
    if (app_frame(app)->spectating) { draw_watching(app, canvas); }
    float squeeze = page_squeeze(app->screen);
    /* High up, where it hides no blow. */
    chat_draw_lines(app, canvas, (Rect){28, 156 * squeeze, 440, 125 * squeeze}, true);
}

void online_overlay_return_to_lobby(App *app) {
    const Frame *frame = app_frame(app);
    client_choose_level(session_client(app->session),
                        (LevelChoice){frame->content->level.id, frame->difficulty, false});
}

void online_overlay_leave(App *app) {
    if (app->plan.online && app->plan.hosts) {
        app_open(app, &LEAVING_SCENE);
    } else {
        app_leave(app);
    }
}

const char *online_overlay_leave_label(const App *app) {
    if (!app->plan.online) { return "Quit to title"; }
    return app->plan.hosts ? "Close the room" : "Leave the room";
}
