#include "scenes/online/room_list_screen.h"

#include "core/text.h"
#include "platform/browser.h"
#include "scenes/online/forms.h"
#include "scenes/screens/name_form.h"
#include "scenes/ui/widgets.h"

#include <ctype.h>

/* A room's two buttons add its row to JOIN and WATCH. */
enum { JOIN = 0, WATCH = ROOMS_PER_PAGE, QUICK = 2 * ROOMS_PER_PAGE, PRIVATE, MORE, LAST_ROOM, INVITE, NAME, BOARDS };
enum { ROWS_TOP = -86, ROW_PITCH = 62, ROW_HEIGHT = 56, WATCH_WIDTH = 104 };

static const Micros REFRESH_PERIOD = MICROS_PER_SECOND;

typedef struct {
    Session *session;
    Profile *profile;
    int page;
    Micros asks_at;
    RoomList shown;
} RoomListScreen;

bool room_list_is_ready(const Session *session) {
    return session_setup(session)->browses && session_client(session) &&
           client_talk(session_client(session))->has_room_list;
}

static const RoomTalk *talk_of(const RoomListScreen *self) { return client_talk(session_client(self->session)); }

static RoomCode last_room(const RoomListScreen *self) {
    const KnownServer *known = address_book_find(&self->profile->book, &session_setup(self->session)->invite);
    return known ? known->invite.code : (RoomCode){0};
}

static Rect row_place(Vec size, int row) { return page_band(size, (float)(ROWS_TOP + ROW_PITCH * row), ROW_HEIGHT); }
static bool is_full(const ListedRoom *room) { return room->seats_taken == PLAYERS_MAX; }

static void list_rooms(const Screen *screen, Menu *menu) {
    const RoomListScreen *self = screen->state;
    for (int row = 0; row < self->shown.count; row++) {
        Rect place = row_place(screen->size, row);
        place.width -= WATCH_WIDTH;
        menu_add(menu, (MenuItem){.id = JOIN + row,
                                  .kind = ITEM_CARD,
                                  .place = place,
                                  .label = self->shown.rooms[row].title,
                                  .hint = is_full(&self->shown.rooms[row]) ? "This room is full, but you can watch."
                                                                           : "Take a free seat in this room."});
        menu_add(menu, (MenuItem){.id = WATCH + row,
                                  .kind = ITEM_KEY,
                                  .place = {place.x + place.width, place.y, WATCH_WIDTH, place.height},
                                  .label = "Watch",
                                  .hint = "A spectator takes no seat, and can chat."});
    }
}

static void list_extras(const Screen *screen, Menu *menu) {
    const RoomListScreen *self = screen->state;
    const struct {
        bool shows;
        MenuItem item;
    } extras[] = {
        {self->shown.room_count > ROOMS_PER_PAGE, {.id = MORE, .label = "More", .hint = "The next page of rooms."}},
        {last_room(self).text[0] != '\0',
         {.id = LAST_ROOM, .label = "Last room", .hint = "The room that you were last in here."}},
        {true, {.id = INVITE, .label = "Invite", .hint = "Enter the invite to a friend's room."}},
        {true, {.id = NAME, .label = "Your name", .hint = self->profile->name}},
        {talk_of(self)->about.has_page,
         {.id = BOARDS,
          .label = "Boards",
          .hint = browser_in_use() ? "This server's best times, with their replays."
                                   : "Copies the link to this server's best times and their replays."}},
    };
    int count = 0, column = 0;
    for (size_t index = 0; index < COUNT_OF(extras); index++) { count += extras[index].shows; }
    for (size_t index = 0; index < COUNT_OF(extras); index++) {
        if (!extras[index].shows) { continue; }
        MenuItem item = extras[index].item;
        item.kind = ITEM_KEY;
        item.place = rect_key(page_row(screen->size, ROWS_TOP + ROW_PITCH * ROOMS_PER_PAGE + 2), column++, count);
        if (item.id == BOARDS) { item.label = screen_copy_label(screen, item.label); }
        menu_add(menu, item);
    }
}

static void list(const Screen *screen, Menu *menu) {
    Rect band = page_band(screen->size, -180, 66);
    menu_add(menu, (MenuItem){.id = QUICK,
                              .kind = ITEM_TILE,
                              .place = rect_column(band, 0, 2),
                              .label = "Quick match",
                              .value = "You may meet strangers",
                              .hint = "Take a free seat in an open room, or open one."});
    menu_add(menu, (MenuItem){.id = PRIVATE,
                              .kind = ITEM_TILE,
                              .place = rect_column(band, 1, 2),
                              .label = "Private room",
                              .value = "For you and your friends",
                              .hint = "Opens a room that only your invite gets into."});
    list_extras(screen, menu);
    menu_add_back(menu, screen->size);
    list_rooms(screen, menu);
}

static void show_boards(Screen *screen) {
    const RoomListScreen *self = screen->state;
    Invite site = invite_to_share(&session_setup(self->session)->invite, &talk_of(self)->about);
    site = invite_server(&site);
    if (browser_in_use()) {
        browser_visit("boards");
    } else {
        screen_copy(screen, line_of("%s/boards", invite_format(&site).text).text);
    }
}

static Next choose(Screen *screen, Pick pick) {
    RoomListScreen *self = screen->state;
    SessionSetup setup = *session_setup(self->session);
    if (pick.id == INVITE) { return next_open(invite_screen(&setup, "")); }
    setup.browses = false;
    switch (pick.id) {
    case QUICK: break;
    case PRIVATE: setup.opens_private = true; break;
    case LAST_ROOM: setup.invite.code = last_room(self); break;
    case NAME: return next_open(name_screen(self->profile));
    case BOARDS: show_boards(screen); return STAY;
    case MORE:
        self->page = (self->shown.page + 1) % MIN(room_list_page_count(self->shown.room_count), ROOM_PAGES_MAX);
        self->asks_at = 0;
        return STAY;
    default:
        setup.listed_room = self->shown.rooms[pick.id % ROOMS_PER_PAGE].id;
        setup.spectates = pick.id >= WATCH || is_full(&self->shown.rooms[pick.id]);
    }
    return next_play(setup);
}

/* The focus stays with its room when others come and go. */
static void take_list(Screen *screen, const RoomList *fresh) {
    RoomListScreen *self = screen->state;
    const MenuItem *focused = menu_focused(&screen->menu);
    int id = focused ? focused->id : NO_ITEM;
    if (id >= JOIN && id < QUICK) {
        int32_t room = self->shown.rooms[id % ROOMS_PER_PAGE].id;
        int button = id - id % ROOMS_PER_PAGE;
        id = QUICK;
        for (int row = 0; row < fresh->count; row++) {
            if (fresh->rooms[row].id == room) { id = button + row; }
        }
    }
    self->shown = *fresh;
    screen->menu.count = 0;
    list(screen, &screen->menu);
    for (int index = 0; index < screen->menu.count; index++) {
        if (screen->menu.items[index].id == id) { screen->menu.focus = index; }
    }
}

static void update(Screen *screen) {
    RoomListScreen *self = screen->state;
    if (!screen->menu.pressed) { take_list(screen, &talk_of(self)->room_list); } /* Nothing moves under a finger. */
    if (screen->now < self->asks_at) { return; }
    self->asks_at = screen->now + REFRESH_PERIOD;
    client_ask_for_rooms(session_client(self->session), self->page);
}

static void draw_room(Canvas *canvas, const ListedRoom *room, Rect place, float glow) {
    Color text = color_mix(COLOR_TEXT, COLOR_INK, glow), detail = color_mix(COLOR_ACCENT, COLOR_INK, glow);
    canvas_panel(canvas, place, color_mix(color_fade(COLOR_PANEL, 0.84F), COLOR_TEXT, glow),
                 color_mix(COLOR_PANEL_EDGE, COLOR_WHITE, glow));
    draw_edge_bar(canvas, place, color_mix(COLOR_PANEL_EDGE, COLOR_FOCUS, glow));
    float left = place.x + 32, right = place.x + place.width - 26, width = right - left;
    float upper = rect_centre(place).y - 10, lower = upper + 21;
    const char *difficulty = DIFFICULTY_NAMES[room->difficulty];
    Line seats = line_of("%d of %d  %s", room->seats_taken, PLAYERS_MAX, is_full(room) ? "FULL" : "JOIN");
    Line about = line_of("%c%s, led by \u200E%s", toupper(difficulty[0]), difficulty + 1, room->leader);
    draw_text_to_fit(canvas, room->title, vec(left, upper),
                     (TextStyle){FONT_BOLD, 19, 1, ALIGN_LEFT, text, width - 130});
    draw_text_to_fit(canvas, seats.text, vec(right, upper),
                     (TextStyle){FONT_BOLD, 17, 1, ALIGN_RIGHT, is_full(room) ? detail : text, 122});
    draw_text_to_fit(canvas, about.text, vec(left - 4, lower),
                     (TextStyle){FONT_TEXT, 16, 0, ALIGN_LEFT, detail, width * 0.54F});
    draw_text_to_fit(canvas, room->progress, vec(right - 4, lower),
                     (TextStyle){FONT_TEXT, 16, 0, ALIGN_RIGHT, detail, width * 0.43F});
}

static Line count_rooms(const RoomList *list) {
    Line pages = line_of("  /  PAGE %d OF %d", list->page + 1, room_list_page_count(list->room_count));
    return line_of("%d OPEN %s  /  %d PLAYING%s", list->room_count, list->room_count == 1 ? "ROOM" : "ROOMS",
                   list->players, list->room_count > ROOMS_PER_PAGE ? pages.text : "");
}

static void draw(const Screen *screen, Canvas *canvas) {
    const RoomListScreen *self = screen->state;
    const char *message = talk_of(self)->about.motd;
    Vec size = screen->size;
    draw_curtain(canvas);
    draw_heading(canvas, self->shown.server_name, page_at(size, message[0] ? -322 : -300), 34, COLOR_ACCENT,
                 screen_age(screen));
    draw_lines(canvas, message, page_at(size, -247),
               (TextStyle){FONT_TEXT, 16, 0, ALIGN_CENTRE, COLOR_TEXT, MIN(size.x - 40, 860)}, 2);
    TextStyle caption = style_caption(ALIGN_CENTRE, COLOR_ACCENT);
    caption.width_max = page_width(size);
    draw_text_to_fit(canvas, count_rooms(&self->shown).text, page_at(size, -129), caption);
    if (self->shown.count == 0) {
        draw_prose(canvas, "Nobody has an open room here now. Quick match opens one.", 20, 19, COLOR_TEXT_DIM);
    }
    for (int index = 0; index < screen->menu.count; index++) {
        const MenuItem *item = &screen->menu.items[index];
        if (item->kind != ITEM_CARD) { continue; }
        draw_room(canvas, &self->shown.rooms[item->id - JOIN], item->place, screen->menu.glow[index]);
    }
    draw_hint(canvas, menu_focused(&screen->menu)->hint, page_at(size, 276));
}

const ScreenType ROOM_LIST_SCREEN = {.title = "Rooms",
                                     .list = list,
                                     .choose = choose,
                                     .back = screen_to_title,
                                     .back_label = "Back",
                                     .update = update,
                                     .draw = draw};

Screen *room_list_screen(Session *session, Profile *profile) {
    RoomListScreen state = {.session = session, .profile = profile};
    state.shown = talk_of(&state)->room_list;
    return screen_create(&ROOM_LIST_SCREEN, &state, sizeof state);
}
