/* An online room between runs. */
#include "scenes/online/lobby.h"

#include "core/text.h"
#include "scenes/online/online_overlay.h"
#include "scenes/ui/notice.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

/* A kick's id is its seat. */
enum { START = PLAYERS_MAX, LEVELS, CHAT, LEAVE, COPY_INVITE, ROOM_KEY, PUBLIC_ADDRESS, ADD_BOT, FIRST_TAB };

static const Vec WIDE = {1200, 720}, TALL = {720, 1250};

static const char *const TABS[LOBBY_PANEL_COUNT] = {"Party", "Invite", "Messages", "Times"};

static bool has_tabs(const App *app) { return settings_share(&app->settings, SETTING_UI_SCALE) > 1; }
static bool shows(const App *app, LobbyPanel panel) { return !has_tabs(app) || app->online.lobby_tab == panel; }

static Vec fit(const App *app, Vec screen) {
    return has_tabs(app) ? screen : vec_scale(screen, MIN(growth_to_hold(screen, WIDE), growth_to_hold(screen, TALL)));
}

LobbyLayout lobby_layout(const App *app) {
    Vec screen = app->screen;
    if (has_tabs(app)) {
        Rect panel = page_band(screen, 12, 354);
        return (LobbyLayout){.heading = page_at(screen, -288),
                             .footing = page_at(screen, 278),
                             .tabs = page_band(screen, -208, 42),
                             .panels = {panel, panel, panel, panel},
                             .buttons = page_row(screen, 226)};
    }
    bool is_wide = growth_to_hold(screen, WIDE) <= growth_to_hold(screen, TALL);
    Vec corner = vec_scale(vec_sub(screen, is_wide ? WIDE : TALL), 0.5F);
    Rect party = {corner.x + 30, corner.y + 135, PAGE_WIDTH, 240};
    Rect invite =
        is_wide ? (Rect){corner.x + 714, party.y, 456, 284} : (Rect){party.x, corner.y + 692, party.width, 254};
    return (LobbyLayout){.heading = vec(screen.x / 2, corner.y + 72),
                         .footing = vec_add(corner, vec(360, 660)),
                         .panels = {[LOBBY_PARTY] = party,
                                    [LOBBY_INVITE] = invite,
                                    [LOBBY_CHAT] = {party.x, corner.y + 387, party.width, 189},
                                    [LOBBY_BOARD] = {invite.x, invite.y + invite.height + 12, invite.width, 205}},
                         .buttons = {party.x, corner.y + 588, party.width, BUTTON_HEIGHT}};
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
    Rect plate = lobby_seat_place(layout->panels[LOBBY_PARTY], seat);
    return rect_around(vec(plate.x + plate.width - 72, rect_centre(plate).y), 104, 38);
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
                                  .label = avatar->is_bot ? "Remove" : "Kick"});
    }
}

static void list_invite(const App *app, Rect panel, Menu *menu) {
    const MenuItem buttons[] = {
        {.id = COPY_INVITE, .label = app_copy_label(app, "Copy invite")},
        {.id = ROOM_KEY, .label = "Room key", .hint = "For a friend whose game says that the key has changed."},
        {.id = PUBLIC_ADDRESS, .label = "Public address", .hint = "Puts your router's or VPN's address in the invite."},
    };
    Rect row = {panel.x + 14, panel.y + 88, panel.width - 28, 44};
    Rect pair = {row.x, row.y, app->plan.hosts ? row.width * 0.61F : row.width, row.height};
    const Rect places[] = {rect_key(pair, 0, 2),
                           rect_key(pair, 1, 2),
                           {row.x + pair.width + 4, row.y, row.width - pair.width - 4, row.height}};
    for (int index = 0; index < (app->plan.hosts ? 3 : 2); index++) {
        MenuItem item = buttons[index];
        item.kind = ITEM_KEY;
        item.place = places[index];
        menu_add(menu, item);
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
    LobbyLayout layout = lobby_layout(app);
    int first = frame_leads(frame) ? 0 : CHAT - START, end = (int)COUNT_OF(buttons);
    for (int index = first; index < end; index++) {
        MenuItem item = buttons[index];
        item.place = rect_column(layout.buttons, index - first, end - first);
        menu_add(menu, item);
    }
    for (int tab = 0; has_tabs(app) && tab < LOBBY_PANEL_COUNT; tab++) {
        Rect place = rect_key(layout.tabs, tab, LOBBY_PANEL_COUNT);
        menu_add(menu, (MenuItem){.id = FIRST_TAB + tab, .kind = ITEM_KEY, .place = place, .label = TABS[tab]});
    }
    if (shows(app, LOBBY_INVITE)) { list_invite(app, layout.panels[LOBBY_INVITE], menu); }
    if (shows(app, LOBBY_PARTY) && frame_leads(frame)) { list_seats(frame, &layout, menu); }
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

/* A kick cannot be taken back, and the button may have moved under the press as somebody joined. */
static void remove_from(App *app, int seat) {
    const Avatar *avatar = &app_frame(app)->avatars[seat];
    app->menu.focus = 0;
    if (avatar->is_bot) {
        client_kick(session_client(app->session), seat);
        return;
    }
    app->online.kicked_seat = seat;
    text_copy(app->online.kicked_name, sizeof app->online.kicked_name, avatar->name);
    app_open(app, &KICK_SCENE);
}

static void choose(App *app, Pick pick) {
    if (pick.id >= FIRST_TAB) {
        app->online.lobby_tab = (LobbyPanel)(pick.id - FIRST_TAB);
        return;
    }
    Error error;
    switch (pick.id) {
    case START: client_start_run(session_client(app->session)); break;
    case LEVELS: offer_levels(app); break;
    case CHAT: chat_open(app); break;
    case LEAVE: online_overlay_leave(app); break;
    case COPY_INVITE: online_copy_invite(app); break;
    case ROOM_KEY: app_open(app, &ROOM_KEY_SCENE); break;
    case PUBLIC_ADDRESS:
        entry_start(&app->entry, app->online.book.public_address.text, sizeof(InviteText), false);
        app_open(app, &PUBLIC_ADDRESS_SCENE);
        break;
    case ADD_BOT:
        if (!session_add_ally(app->session, &error)) { notice_problem(app, &error); }
        /* The last seat's button is about to go, and the focus must not fall on a kick. */
        if (frame_party_size(app_frame(app)) == PLAYERS_MAX - 1) { app->menu.focus = 0; }
        break;
    default: remove_from(app, pick.id);
    }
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
    LobbyLayout layout = lobby_layout(app);
    draw_curtain(canvas);
    char caption[96];
    int length = snprintf(caption, sizeof caption, "%s", DIFFICULTY_NAMES[frame->difficulty]);
    if (frame->spectators) {
        snprintf(caption + length, sizeof caption - (size_t)length, "  /  %d watching%s", frame->spectators,
                 frame->spectating ? ", you included" : "");
    }
    draw_capitals(canvas, caption, vec_sub(layout.heading, vec(0, 42 * page_squeeze(app->screen))),
                  style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    draw_heading(canvas, frame->content->level.title, layout.heading, 36, COLOR_ACCENT,
                 app->scene == &LOBBY_SCENE ? app_scene_age(app) : 1);
    if (shows(app, LOBBY_PARTY)) { lobby_draw_party(app, canvas, layout.panels[LOBBY_PARTY]); }
    if (shows(app, LOBBY_INVITE)) { lobby_draw_invite(app, canvas, layout.panels[LOBBY_INVITE]); }
    if (shows(app, LOBBY_BOARD)) { lobby_draw_board(app, canvas, layout.panels[LOBBY_BOARD]); }
    if (shows(app, LOBBY_CHAT)) {
        lobby_draw_chat(app, canvas, layout.panels[LOBBY_CHAT]);
    } else {
        chat_draw_corner(app, canvas);
    }
    if (has_tabs(app) && app->scene == &LOBBY_SCENE) {
        draw_tab_mark(canvas, rect_key(layout.tabs, (int)app->online.lobby_tab, LOBBY_PANEL_COUNT));
    }
    draw_footing(app, canvas, layout.footing);
}

const Scene LOBBY_SCENE = {.title = "Lobby",
                           .fit = fit,
                           .list = list,
                           .choose = choose,
                           .back = ask_before_leaving,
                           .back_label = "Leave",
                           .draw = draw};
