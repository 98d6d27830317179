/* An online room between runs. */
#include "scenes/lobby.h"

#include "scenes/notice.h"
#include "scenes/widgets.h"

#include <stdio.h>

/* A kick's id is its seat. */
enum { START = PLAYERS_MAX, LEVELS, CHAT, LEAVE, COPY_INVITE, PUBLIC_ADDRESS, ADD_BOT };

static const Vec WIDE = {1200, 720}, TALL = {720, 1250};

static float shrinking_for(Vec needed, Vec screen) { return MAX(MAX(needed.x / screen.x, needed.y / screen.y), 1); }

static Vec fit(const App *app, Vec screen) {
    (void)app;
    return vec_scale(screen, MIN(shrinking_for(WIDE, screen), shrinking_for(TALL, screen)));
}

LobbyLayout lobby_layout(Vec screen) {
    bool is_wide = shrinking_for(WIDE, screen) <= shrinking_for(TALL, screen);
    Vec corner = vec_scale(vec_sub(screen, is_wide ? WIDE : TALL), 0.5F);
    Rect invite = is_wide ? (Rect){corner.x + 714, corner.y + 135, 456, 284}
                          : (Rect){corner.x + 30, corner.y + 692, PARTY_WIDTH, 284};
    return (LobbyLayout){.heading = vec(screen.x / 2, corner.y + 72),
                         .first_seat = vec_add(corner, vec(360, 162)),
                         .buttons = vec_add(corner, vec(360, 612)),
                         .chat = {corner.x + 30, corner.y + 387, PARTY_WIDTH, 189},
                         .invite = invite,
                         .board = {invite.x, invite.y + invite.height + 12, invite.width, 205}};
}

void lobby_follow(App *app) {
    BoardChoice *asked = &app->online.board;
    if (app_base_scene(app) != &LOBBY_SCENE || session_status(app->session)->state != CLIENT_PLAYING) {
        *asked = (BoardChoice){0};
        return;
    }
    const Frame *frame = app_frame(app);
    Client *client = session_client(app->session);
    client_ask_for_levels(client);
    BoardChoice wanted = {frame->content->level.id, frame->difficulty, MAX(frame_party_size(frame), 1)};
    if (!board_choices_equal(&wanted, asked)) { client_ask_for_board(client, wanted); }
    *asked = wanted;
}

static Rect seat_button_place(const LobbyLayout *layout, int seat) {
    return rect_around(vec_add(layout->first_seat, vec(PARTY_WIDTH / 2.0F - 72, (float)(seat * PARTY_ROW_PITCH))), 104,
                       36);
}

/* Adding comes first, so that the focus stays on it as the seats fill. */
static void list_seats(const Frame *frame, const LobbyLayout *layout, Menu *menu) {
    int open = 0;
    while (open < PLAYERS_MAX && frame->avatars[open].seated) { open++; }
    if (open < PLAYERS_MAX) {
        menu_add(menu, (MenuItem){.id = ADD_BOT,
                                  .kind = ITEM_KEY,
                                  .place = seat_button_place(layout, open),
                                  .label = "Add bot",
                                  .hint = "A run with bots sets no best time."});
    }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        if (!avatar->seated || seat == frame->seat) { continue; }
        menu_add(menu, (MenuItem){.id = seat,
                                  .kind = ITEM_KEY,
                                  .place = seat_button_place(layout, seat),
                                  .label = avatar->is_bot ? "Remove" : "Kick",
                                  .hint = avatar->is_bot ? NULL : "They cannot come back to this room by that name."});
    }
}

static void list(const App *app, Menu *menu) {
    const MenuItem buttons[] = {
        {.id = START, .label = "Start", .hint = "Friends can still drop in during the fight."},
        {.id = LEVELS, .label = "Level", .hint = "Choose the level and the difficulty."},
        {.id = CHAT, .label = "Chat"},
        {.id = LEAVE, .label = "Leave"},
    };
    const Frame *frame = app_frame(app);
    LobbyLayout layout = lobby_layout(app->screen);
    int first = frame_leads(frame) ? 0 : CHAT - START, end = (int)COUNT_OF(buttons);
    for (int index = first; index < end; index++) {
        MenuItem item = buttons[index];
        item.place = button_in_row(layout.buttons, PARTY_WIDTH, index - first, end - first);
        menu_add(menu, item);
    }
    Vec row = vec(rect_centre(layout.invite).x, layout.invite.y + 112);
    for (int index = 0, count = app->plan.hosts ? 2 : 1; index < count; index++) {
        menu_add(menu, (MenuItem){.id = COPY_INVITE + index,
                                  .kind = ITEM_KEY,
                                  .place = button_in_row(row, layout.invite.width - 40, index, count),
                                  .label = index ? "Public address" : app_copy_invite_label(app)});
    }
    if (frame_leads(frame)) { list_seats(frame, &layout, menu); }
}

static void change_level(App *app, Name level, Difficulty difficulty) {
    client_choose_level(session_client(app->session), (LevelChoice){level, difficulty, false});
}

static void offer_levels(App *app) {
    const RoomTalk *talk = client_talk(session_client(app->session));
    if (talk->level_count == 0) {
        notice_news(app, "The server's list of levels has not come yet.");
        return;
    }
    level_select_open(
        app, (LevelOffer){talk->levels, talk->level_count, app_frame(app)->content->level.id, false, change_level});
}

static void ask_before_leaving(App *app) { app_open(app, &LEAVING_SCENE); }

static void choose(App *app, Pick pick) {
    Error error;
    switch (pick.id) {
    case START: client_start_run(session_client(app->session)); break;
    case LEVELS: offer_levels(app); break;
    case CHAT: chat_open(app); break;
    case LEAVE: (app->plan.hosts ? ask_before_leaving : app_leave)(app); break;
    case COPY_INVITE: app_copy_invite(app); break;
    case PUBLIC_ADDRESS:
        entry_start(&app->entry, app->online.book.public_address.text, sizeof(InviteText), false);
        app_open(app, &PUBLIC_ADDRESS_SCENE);
        break;
    case ADD_BOT:
        if (!session_add_ally(app->session, &error)) { notice_problem(app, &error); }
        /* The last seat's button is about to go, and the focus must not fall on a kick. */
        if (frame_party_size(app_frame(app)) == PLAYERS_MAX - 1) { app->menu.focus = 0; }
        break;
    default: client_kick(session_client(app->session), pick.id); app->menu.focus = 0;
    }
}

static void draw_seat(const App *app, Canvas *canvas, int seat, Vec top) {
    const Frame *frame = app_frame(app);
    const Avatar *avatar = &frame->avatars[seat];
    Rect plate = draw_party_row(app, seat, top, seat, 1);
    if (!avatar->seated) { return; }
    Vec right = vec(plate.x + plate.width - (frame_leads(frame) ? 144.0F : 32.0F), rect_centre(plate).y);
    char ping[24] = "AWAY";
    if (avatar->connected) { snprintf(ping, sizeof ping, "%d ms", avatar->ping_millis); }
    canvas_text(canvas, ping, right, style_caption(ALIGN_RIGHT, COLOR_TEXT_DIM));
    if (seat == frame->leader || avatar->is_bot) {
        canvas_text(canvas, seat == frame->leader ? "LEADER" : "BOT", vec(right.x - 96, right.y),
                    style_caption(ALIGN_RIGHT, COLOR_ACCENT));
    }
}

static void draw_chat(const App *app, Canvas *canvas, Rect place) {
    lobby_draw_panel(canvas, place, "Chat");
    TextStyle style = {FONT_TEXT, 15, 0, ALIGN_RIGHT, COLOR_TEXT_DIM, 0};
    Device device = app->devices.in_use == DEVICE_PAD ? DEVICE_PAD : DEVICE_KEYS;
    const Bindings *bindings = &app->settings.bindings;
    char keys[128];
    snprintf(keys, sizeof keys, "%s to talk. In a fight, %s pings where you stand.",
             bindings_name(bindings, CONTROL_CHAT, device).text, bindings_name(bindings, CONTROL_PING, device).text);
    if (app->devices.in_use != DEVICE_TOUCH) {
        canvas_text(canvas, keys, vec(place.x + place.width - 20, place.y + 24), style);
    }
    chat_draw_lines(app, canvas, (Rect){place.x + 20, place.y + 48, place.width - 40, place.height - 60}, false);
}

static void draw_footing(const App *app, Canvas *canvas, Vec at) {
    const MenuItem *focused = menu_focused(&app->menu);
    if (session_status(app->session)->state == CLIENT_REJOINING) {
        draw_hint(canvas, "The connection dropped. Reconnecting; your seat is being kept.", at);
    } else if (focused && focused->hint) {
        draw_hint(canvas, focused->hint, at);
    } else {
        draw_waiting_for_leader(app, at, 1);
    }
}

static void draw(const App *app, Canvas *canvas) {
    const Frame *frame = app_frame(app);
    LobbyLayout layout = lobby_layout(app->screen);
    draw_curtain(canvas);
    char caption[96];
    int length = snprintf(caption, sizeof caption, "%s", DIFFICULTY_NAMES[frame->difficulty]);
    if (frame->spectators) {
        snprintf(caption + length, sizeof caption - (size_t)length, "  /  %d watching%s", frame->spectators,
                 frame->spectating ? ", you included" : "");
    }
    draw_capitals(canvas, caption, vec_sub(layout.heading, vec(0, 40)), style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    draw_heading(canvas, frame->content->level.title, layout.heading, 36, COLOR_ACCENT,
                 app->scene == &LOBBY_SCENE ? app_scene_age(app) : 1);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { draw_seat(app, canvas, seat, layout.first_seat); }
    draw_chat(app, canvas, layout.chat);
    lobby_draw_invite(app, canvas, layout.invite);
    lobby_draw_board(app, canvas, layout.board);
    draw_footing(app, canvas, vec_add(layout.buttons, vec(0, 48)));
}

const Scene LOBBY_SCENE = {.title = "Lobby",
                           .fit = fit,
                           .list = list,
                           .choose = choose,
                           .back = ask_before_leaving,
                           .back_label = "Leave",
                           .draw = draw};
