#include "scenes/online/lobby.h"

#include "core/text.h"
#include "scenes/gauntlet/run_setup.h"
#include "scenes/online/chat_screen.h"
#include "scenes/online/forms.h"
#include "scenes/online/hosted_room.h"
#include "scenes/online/lobby_panels.h"
#include "scenes/online/lobby_ready.h"
#include "scenes/online/mute_menu.h"
#include "scenes/online/questions.h"
#include "scenes/online/room_invite.h"
#include "scenes/profile/campaign.h"
#include "scenes/screens/assist.h"
#include "scenes/screens/fighter_card.h"
#include "scenes/screens/name_form.h"
#include "scenes/screens/party.h"
#include "scenes/ui/widgets.h"

/* A kick's id is its seat. */
enum {
    START = PLAYERS_MAX,
    READY,
    FIGHTER,
    LEVELS,
    SET_UP,
    CHAT,
    LEAVE,
    COPY_INVITE,
    ROOM_KEY,
    PUBLIC_ADDRESS,
    USE_SERVER,
    ACCESS,
    ADD_BOT,
    RENAME,
    ASSIST,
    MUTE,
    FIRST_TAB
};

enum { FIGHTER_WIDTH = 176 };
static const Vec WIDE = {1200, 720}, TALL = {720, 1250};

static const char *const TABS[LOBBY_PANEL_COUNT] = {"Party", "Invite", "Messages", "Times"};

typedef struct {
    Session *session;
    Chat *chat;
    Profile *profile;
    View *view;
    LobbyPanel *tab;
    BoardChoice board; /* Asked for. */
    int32_t board_day; /* Of the daily Gauntlet at the time. */
    bool has_told_locks;
    StartCall call;
} LobbyScreen;

/* The panels stand side by side in a wide window, and one above the other in a tall one. With an enlarged interface
 * they share one place, under tabs. */
typedef struct {
    Vec heading, footing;
    Rect tabs; /* Empty when every panel shows. */
    Rect panels[LOBBY_PANEL_COUNT];
    Rect buttons;
    Rect fighter; /* Empty where there is no room for the card, and it is a button. */
} LobbyLayout;

static bool has_tabs(const LobbyScreen *self) { return settings_share(&self->profile->settings, SETTING_UI_SCALE) > 1; }
static bool shows(const LobbyScreen *self, LobbyPanel panel) { return !has_tabs(self) || *self->tab == panel; }

static Vec fit_lobby(const void *state, Vec size) {
    return has_tabs(state) ? size : vec_scale(size, MIN(growth_to_hold(size, WIDE), growth_to_hold(size, TALL)));
}

static Vec fit(const Screen *screen, Vec size) { return fit_lobby(screen->state, size); }

static LobbyLayout layout_of(const LobbyScreen *self, Vec size) {
    bool plays = !session_frame(self->session)->spectating;
    if (has_tabs(self)) {
        Rect panel = page_band(size, 12, 354);
        Rect beside = {panel.x - FIGHTER_WIDTH - COLUMN_GAP, panel.y, FIGHTER_WIDTH, panel.height};
        return (LobbyLayout){.fighter = plays && beside.x > 24 ? beside : (Rect){0},
                             .heading = page_at(size, -288),
                             .footing = page_at(size, 278),
                             .tabs = page_band(size, -208, 42),
                             .panels = {panel, panel, panel, panel},
                             .buttons = page_row(size, 226)};
    }
    bool is_wide = growth_to_hold(size, WIDE) <= growth_to_hold(size, TALL);
    Vec corner = vec_scale(vec_sub(size, is_wide ? WIDE : TALL), 0.5F);
    Rect party = {corner.x + 30, corner.y + 135, PAGE_WIDTH, 240};
    Rect invite =
        is_wide ? (Rect){corner.x + 714, party.y, 456, 284} : (Rect){party.x, corner.y + 692, party.width, 254};
    float aside = plays ? FIGHTER_WIDTH + COLUMN_GAP : 0;
    return (LobbyLayout){.heading = vec(size.x / 2, corner.y + 72),
                         .footing = vec_add(corner, vec(360, 660)),
                         .panels = {[LOBBY_PARTY] = party,
                                    [LOBBY_INVITE] = invite,
                                    [LOBBY_CHAT] = {party.x + aside, corner.y + 387, party.width - aside, 189},
                                    [LOBBY_BOARD] = {invite.x, invite.y + invite.height + 12, invite.width, 205}},
                         .buttons = {party.x, corner.y + 588, party.width, BUTTON_HEIGHT},
                         .fighter = {party.x, corner.y + 387, MAX(aside - COLUMN_GAP, 0), 189}};
}

/* Asks the server for what the lobby shows. */
static void update(Screen *screen) {
    LobbyScreen *self = screen->state;
    BoardChoice *asked = &self->board;
    start_call_follow(&self->call, self->session, screen->now);
    if (session_status(self->session)->state != CLIENT_PLAYING) {
        *asked = (BoardChoice){0};
        return;
    }
    const Frame *frame = session_frame(self->session);
    Client *client = session_client(self->session);
    client_ask_for_levels(client);
    BoardChoice wanted = {frame->content->level.id, frame->difficulty, MAX(frame_party_size(frame), 1)};
    if (!board_choices_equal(&wanted, asked) || self->board_day != frame->gauntlet.day) {
        client_ask_for_board(client, wanted);
    }
    *asked = wanted;
    self->board_day = frame->gauntlet.day;
    run_setup_tell_locks(self->session, self->profile, &self->has_told_locks);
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
        if (!avatar->seated || frame_is_own(frame, seat)) { continue; }
        menu_add(menu, (MenuItem){.id = seat,
                                  .kind = ITEM_KEY,
                                  .place = seat_button_place(layout, seat),
                                  .label = avatar->is_bot ? "Remove" : "Kick"});
    }
}

static void list_invite(const Screen *screen, Rect panel, Menu *menu) {
    const LobbyScreen *self = screen->state;
    MenuItem buttons[] = {
        {.id = COPY_INVITE, .label = screen_copy_label(screen, "Copy invite")},
        {.id = ROOM_KEY, .label = "Room key", .hint = "For a friend whose game says that the key has changed."},
        {.id = PUBLIC_ADDRESS, .label = "Public address", .hint = "Puts your router's or VPN's address in the invite."},
    };
    int count = 2;
    if (session_hosts(self->session)) {
        HostedLinks links = hosted_room_links(self->session, &self->profile->book);
        MenuItem server = {.id = USE_SERVER,
                           .label = "Use a server",
                           .hint = "Closes this room, and opens one on a dedicated server."};
        if (links.wants_server) { buttons[links.link.host[0] ? 2 : 0] = server; }
        if (!links.is_routers) { count = 3; }
    }
    Rect row = {panel.x + 14, panel.y + 88, panel.width - 28, 44};
    Rect pair = {row.x, row.y, count == 3 ? row.width * 0.61F : row.width, row.height};
    const Rect places[] = {rect_key(pair, 0, 2),
                           rect_key(pair, 1, 2),
                           {row.x + pair.width + 4, row.y, row.width - pair.width - 4, row.height}};
    for (int index = 0; index < count; index++) {
        MenuItem item = buttons[index];
        item.kind = ITEM_KEY;
        item.place = places[index];
        menu_add(menu, item);
    }
    if (!frame_leads(session_frame(self->session))) { return; }
    MenuItem access =
        room_access_item(self->session, ACCESS, (Rect){panel.x + panel.width - 164, panel.y + 8, 150, 32});
    access.kind = ITEM_KEY;
    menu_add(menu, access);
}

/* The first of the row: Start, or for those who cannot start, Ready. */
static MenuItem main_button(const LobbyScreen *self) {
    if (self->call.ends_at) { return (MenuItem){.id = START, .label = "Wait"}; }
    if (session_may_start(self->session)) {
        return (MenuItem){.id = START, .label = "Start", .hint = "Friends can still drop in during the fight."};
    }
    if (lobby_is_ready(session_frame(self->session))) { return (MenuItem){.id = READY, .label = "Unready"}; }
    return (MenuItem){.id = READY, .label = "Ready", .hint = "Tells the leader that you have chosen your fighter."};
}

static void list_buttons(const LobbyScreen *self, const LobbyLayout *layout, Menu *menu) {
    bool plays = !session_frame(self->session)->spectating, has_card = layout->fighter.width > 0;
    MenuItem fighter = {FIGHTER, ITEM_CARD, layout->fighter, "Fighter", .hint = "Choose your fighter."};
    MenuItem keys[5];
    int count = 0;
    if (plays && !has_card) { keys[count++] = fighter; }
    if (session_may_start(self->session)) {
        keys[count++] = (MenuItem){.id = LEVELS, .label = "Level", .hint = "Choose the level and the difficulty."};
    }
    if (session_frame(self->session)->gauntlet.stage == GAUNTLET_SETUP) {
        keys[count++] = (MenuItem){.id = SET_UP, .label = "Setup", .hint = "The run's seed and handicaps."};
    }
    keys[count++] = (MenuItem){.id = CHAT, .label = "Chat"};
    keys[count++] = (MenuItem){.id = LEAVE, .label = "Leave"};
    Rect row = layout->buttons;
    if (plays) {
        MenuItem first = main_button(self);
        first.place = (Rect){row.x, row.y, MAX(row.width * 0.28F, 146), row.height};
        menu_add(menu, first);
        row.x += first.place.width + 4;
        row.width -= first.place.width + 4;
    }
    for (int index = 0; index < count; index++) {
        keys[index].kind = ITEM_KEY;
        keys[index].place = rect_key(row, index, count);
        menu_add(menu, keys[index]);
    }
    if (has_card) { menu_add(menu, fighter); }
}

static void list(const Screen *screen, Menu *menu) {
    const LobbyScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    LobbyLayout layout = layout_of(self, screen->size);
    list_buttons(self, &layout, menu);
    for (int tab = 0; has_tabs(self) && tab < LOBBY_PANEL_COUNT; tab++) {
        Rect place = rect_key(layout.tabs, tab, LOBBY_PANEL_COUNT);
        menu_add(menu, (MenuItem){.id = FIRST_TAB + tab, .kind = ITEM_KEY, .place = place, .label = TABS[tab]});
    }
    if (shows(self, LOBBY_INVITE)) { list_invite(screen, layout.panels[LOBBY_INVITE], menu); }
    if (shows(self, LOBBY_PARTY) && frame_leads(frame)) { list_seats(frame, &layout, menu); }
    const Frame *own = couch_player_frame(screen->player);
    if (shows(self, LOBBY_PARTY) && own && !own->spectating) {
        Rect place = seat_button_place(&layout, own->seat);
        menu_add(menu, (MenuItem){.id = RENAME, .kind = ITEM_KEY, .place = place, .label = "Rename"});
    }
    if (shows(self, LOBBY_CHAT) && mute_menu_is_offered(self->chat)) {
        Rect panel = layout.panels[LOBBY_CHAT], place = {panel.x + panel.width - 104, panel.y + 8, 90, 32};
        menu_add(menu, (MenuItem){.id = MUTE, .kind = ITEM_KEY, .place = place, .label = "Mute"});
    }
    assist_add_button(screen, menu, ASSIST, (AssistOffer){self->session, NULL, self->profile});
}

static void draw_footing(const LobbyScreen *self, const Screen *screen, Canvas *canvas, Vec at) {
    const MenuItem *focused = menu_focused(&screen->menu);
    if (session_frame(self->session)->starts_in > 0) {
        draw_start_count(canvas, session_frame(self->session), at);
    } else if (focused && focused->hint && session_status(self->session)->state != CLIENT_REJOINING) {
        draw_hint(canvas, focused->hint, at);
    } else {
        draw_waiting(canvas, screen->size, self->session, at, 1);
    }
}

/* Of whoever pressed last. */
static void draw_own_fighter(const LobbyScreen *self, const Screen *screen, Rect place) {
    const Frame *own = couch_player_frame(screen->player), *frame = session_frame(self->session);
    const MenuItem *focused = screen->type == &LOBBY_SCREEN ? menu_focused(&screen->menu) : NULL;
    FighterCard card = {frame->content,
                        settings_fighter(screen->player->settings, frame->content->kits),
                        color_of_player(own ? own->seat : frame->seat),
                        screen_age(screen),
                        focused && focused->id == FIGHTER ? screen->menu.glow[focused - screen->menu.items] : 0,
                        "Your fighter"};
    draw_fighter_card(self->view, card, place);
}

/* `screen` is the lobby's own, or the chat line's. */
static void draw_lobby(const void *state, const Screen *screen, Canvas *canvas) {
    const LobbyScreen *self = state;
    bool is_on_top = screen->type == &LOBBY_SCREEN;
    const Frame *frame = session_frame(self->session);
    LobbyLayout layout = layout_of(self, screen->size);
    draw_curtain(canvas);
    Line caption = line_of("%s  /  %s", DIFFICULTY_NAMES[frame->difficulty], room_access_caption(self->session));
    if (frame->spectators) {
        caption =
            line_of("%s  /  %d watching%s", caption.text, frame->spectators, frame->spectating ? ", you included" : "");
    }
    TextStyle style = style_caption(ALIGN_CENTRE, COLOR_ACCENT);
    style.width_max = screen->size.x - 24;
    draw_capitals_to_fit(canvas, caption.text, vec_sub(layout.heading, vec(0, 42 * page_squeeze(screen->size))), style);
    Line title = frame->gauntlet.stage ? run_title(&frame->gauntlet) : line_of("%s", frame->content->level.title);
    draw_heading(canvas, title.text, layout.heading, 36, COLOR_ACCENT, is_on_top ? screen_age(screen) : 1);
    if (shows(self, LOBBY_PARTY)) { lobby_draw_party(self->view, screen->size, frame, layout.panels[LOBBY_PARTY]); }
    if (layout.fighter.width > 0) { draw_own_fighter(self, screen, layout.fighter); }
    if (shows(self, LOBBY_INVITE)) {
        lobby_draw_invite(self->session, &self->profile->book, canvas, layout.panels[LOBBY_INVITE]);
    }
    if (shows(self, LOBBY_BOARD)) {
        lobby_draw_board(frame, &client_talk(session_client(self->session))->board, &self->board, canvas,
                         layout.panels[LOBBY_BOARD]);
    }
    if (shows(self, LOBBY_CHAT)) {
        lobby_draw_chat(self->chat, &screen->player->settings->bindings, screen->devices, canvas,
                        layout.panels[LOBBY_CHAT]);
    } else {
        chat_draw_corner(self->chat, canvas, screen->size);
    }
    if (has_tabs(self) && is_on_top) {
        draw_tab_mark(canvas, rect_key(layout.tabs, (int)*self->tab, LOBBY_PANEL_COUNT));
    }
    draw_footing(self, screen, canvas, layout.footing);
}

static void draw(const Screen *screen, Canvas *canvas) { draw_lobby(screen->state, screen, canvas); }

static Rect chat_line_place(const void *state, Vec size) { return layout_of(state, size).buttons; }

static Next open_chat(Screen *screen) {
    const LobbyScreen *self = screen->state;
    *self->tab = LOBBY_CHAT;
    return next_open(
        chat_screen(self->chat, &self->profile->settings, &(ChatDock){self, fit_lobby, chat_line_place, draw_lobby}));
}

static Next offer_levels(Screen *screen) {
    const LobbyScreen *self = screen->state;
    if (client_talk(session_client(self->session))->level_count > 0) { return next_is(NEXT_LEVELS); }
    notice_news(screen->notice, "The server's list of levels has not come yet.");
    return STAY;
}

static Next ask_before_leaving(Screen *screen) {
    const LobbyScreen *self = screen->state;
    return next_open(leaving_screen(self->session, &self->profile->book));
}

/* With the server that was last joined filled in. */
static Next offer_server(const LobbyScreen *self) {
    const AddressBook *book = &self->profile->book;
    Invite last = book->server_count ? invite_server(&book->servers[0].invite) : (Invite){0};
    SessionSetup setup = {
        .kind = SESSION_JOIN, .difficulty = session_frame(self->session)->difficulty, .opens_private = true};
    return next_open(invite_screen(&setup, last.host[0] ? invite_format(&last).text : ""));
}

static void add_bot(Screen *screen) {
    const LobbyScreen *self = screen->state;
    Error error;
    if (!session_add_ally(self->session, &error)) { notice_problem(screen->notice, &error); }
    /* The last seat's button is about to go, and the focus must not fall on a kick. */
    if (frame_party_size(session_frame(self->session)) == PLAYERS_MAX - 1) { screen->menu.focus = 0; }
}

/* A kick cannot be taken back, and the button may have moved under the press as somebody joined. */
static Next remove_from(Screen *screen, int seat) {
    const LobbyScreen *self = screen->state;
    screen->menu.focus = 0;
    if (!session_frame(self->session)->avatars[seat].is_bot) { return next_open(kick_screen(self->session, seat)); }
    client_kick(session_client(self->session), seat);
    return STAY;
}

static int shortcut(const Screen *screen, const Signal *signal) {
    return chat_is_asked_for_in_menu(screen->player->settings, signal) ? CHAT : NO_ITEM;
}

static Next choose(Screen *screen, Pick pick) {
    LobbyScreen *self = screen->state;
    if (pick.id < PLAYERS_MAX) { return remove_from(screen, pick.id); }
    switch (pick.id) {
    case FIGHTER: return next_is(NEXT_FIGHTERS);
    case SET_UP: return next_is(NEXT_GAUNTLET);
    case LEVELS: return offer_levels(screen);
    case RENAME: return next_open(name_screen_of(self->profile, screen->player->place, screen->player->client));
    case MUTE: return next_open(mute_menu_screen(self->chat));
    case ASSIST: return next_open(assist_screen((AssistOffer){self->session, NULL, self->profile}));
    case CHAT: return open_chat(screen);
    case LEAVE: return leave_session(self->session, &self->profile->book);
    case ROOM_KEY: return next_open(room_key_screen(self->session, &self->profile->book));
    case PUBLIC_ADDRESS: return next_open(public_address_screen(self->profile));
    case USE_SERVER: return offer_server(self);
    case START: start_call_switch(&self->call, self->session, screen->now); break;
    case READY:
        client_set_readiness(session_client(self->session),
                             (Readiness){.ready = !lobby_is_ready(session_frame(self->session))});
        break;
    case COPY_INVITE: room_invite_copy(screen, self->session, &self->profile->book); break;
    case ACCESS: room_access_switch(self->session); break;
    case ADD_BOT: add_bot(screen); break;
    default: *self->tab = (LobbyPanel)(pick.id - FIRST_TAB);
    }
    return STAY;
}

const ScreenType LOBBY_SCREEN = {.title = "Lobby",
                                 .fit = fit,
                                 .list = list,
                                 .choose = choose,
                                 .back = ask_before_leaving,
                                 .back_label = "Leave",
                                 .shortcut = shortcut,
                                 .update = update,
                                 .draw = draw};

Screen *lobby_screen(Session *session, Chat *chat, Profile *profile, View *view, LobbyPanel *tab) {
    LobbyScreen state = {.session = session, .chat = chat, .profile = profile, .view = view};
    state.tab = tab;
    return screen_create(&LOBBY_SCREEN, &state, sizeof state);
}
