#include "scenes/online/join_menu.h"

#include "scenes/online/audience_menu.h"
#include "scenes/online/forms.h"
#include "scenes/online/nearby.h"
#include "scenes/screens/name_form.h"
#include "scenes/ui/widgets.h"

enum { RECENTS_SHOWN = 4, LAST_ROOM_WIDTH = 140 };

/* A server's id is its index, and that plus LAST_ROOM for the room last joined there. */
enum { LAST_ROOM = RECENTS_SHOWN, HOST = 2 * RECENTS_SHOWN, INVITE, NEARBY, ROLE, PRIVACY, NAME };

typedef struct {
    Profile *profile;
    const LaunchOptions *options;
    JoinSwitches *switches;
} JoinMenu;

static void list_recents(const Screen *screen, Menu *menu) {
    const JoinMenu *self = screen->state;
    const AddressBook *book = &self->profile->book;
    MenuItem way = {.value = "Rooms", .hint = "See who is playing there, and join, watch or open a room."};
    if (self->switches->spectates) { way = (MenuItem){.value = "Watch", .hint = "Watch an open room there."}; }
    if (self->switches->opens_private) {
        way = (MenuItem){.value = "New private room", .hint = "Open a room of your own there."};
    }
    for (int index = 0; index < MIN(book->server_count, RECENTS_SHOWN); index++) {
        const Invite *invite = &book->servers[index].invite;
        Rect place = page_band(screen->size, (float)(62 + 51 * index), 45);
        Invite server = *invite;
        server.code = (RoomCode){0};
        if (invite->code.text[0]) { place.width -= LAST_ROOM_WIDTH; }
        menu_add(menu, (MenuItem){.id = index,
                                  .kind = ITEM_NAME,
                                  .place = place,
                                  .label = menu_keep(menu, invite_format(&server).text),
                                  .value = way.value,
                                  .hint = way.hint});
        if (!invite->code.text[0]) { continue; }
        menu_add(menu, (MenuItem){.id = LAST_ROOM + index,
                                  .kind = ITEM_KEY,
                                  .place = {place.x + place.width, place.y, LAST_ROOM_WIDTH, place.height},
                                  .label = "Last room",
                                  .hint = "The room that you were last in there."});
    }
}

static void list_ways(const Screen *screen, Menu *menu) {
    const JoinMenu *self = screen->state;
    const MenuItem ways[] = {
        {.id = HOST,
         .label = "Host a room",
         .value = "Friends come to you",
         .hint = "Runs the server in this game, for your network or for friends anywhere."},
        {.id = INVITE,
         .label = "Enter an invite",
         .value = "Or a server's address",
         .hint = "An invite leads to its room, and an address alone to that server's rooms."},
        {.id = NEARBY,
         .label = "Search nearby",
         .value = "Rooms on your network",
         .hint = "Asks your local network who is hosting."},
        {.id = ROLE,
         .label = self->switches->spectates ? "Spectate: on" : "Spectate: off",
         .value = self->switches->spectates ? "You will join to watch" : "You will join to play",
         .hint = "A spectator takes no seat, and can chat."},
        {.id = PRIVACY,
         .label = self->switches->opens_private ? "Private: on" : "Private: off",
         .value = self->switches->opens_private ? "You will open your own room" : "You may meet strangers",
         .hint = "On a server, opens a room that only your invite gets into."},
        {.id = NAME, .label = "Your name", .value = self->profile->name, .hint = "What teammates see."},
    };
    for (int index = 0; index < (int)COUNT_OF(ways); index++) {
        int row = index / 2;
        MenuItem item = ways[index];
        item.kind = ITEM_TILE;
        item.place = rect_column(page_band(screen->size, (float)(row * 76 - 200), 70), index % 2, 2);
        menu_add(menu, item);
    }
    list_recents(screen, menu);
    menu_add_back(menu, screen->size);
}

static Next search_nearby(Screen *screen, const SessionSetup *join) {
    const JoinMenu *self = screen->state;
    Error error;
    LanSearch search = {0};
    if (lan_search_open(&search, self->options->scope, &error)) { return next_open(nearby_screen(&search, join)); }
    notice_problem(screen->notice, &error);
    return STAY;
}

static Next choose_way(Screen *screen, Pick pick) {
    JoinMenu *self = screen->state;
    JoinSwitches *switches = self->switches;
    bool has_difficulty = self->options->has_difficulty;
    Difficulty difficulty = has_difficulty ? self->options->difficulty : profile_difficulty(self->profile);
    SessionSetup join = {.kind = SESSION_JOIN,
                         .difficulty = difficulty,
                         .spectates = switches->spectates,
                         .opens_private = switches->opens_private,
                         .browses = !switches->spectates && !switches->opens_private,
                         .needs_difficulty = has_difficulty};
    switch (pick.id) {
    case HOST: return next_open(audience_menu_screen(difficulty));
    case INVITE: return next_open(invite_screen(&join, ""));
    case NEARBY: return search_nearby(screen, &join);
    case NAME: return next_open(name_screen(self->profile));
    case ROLE: *switches = (JoinSwitches){.spectates = !switches->spectates}; return STAY;
    case PRIVACY: *switches = (JoinSwitches){.opens_private = !switches->opens_private}; return STAY;
    default: break;
    }
    Invite invite = self->profile->book.servers[pick.id % LAST_ROOM].invite;
    if (pick.id < LAST_ROOM) { invite.code = (RoomCode){0}; }
    return next_play(setup_with_invite(join, invite));
}

static void draw_ways(const Screen *screen, Canvas *canvas) {
    const JoinMenu *self = screen->state;
    draw_curtain(canvas);
    draw_heading(canvas, "Play together", page_at(screen->size, -300), 40, COLOR_ACCENT, screen_age(screen));
    draw_hint(canvas, menu_focused(&screen->menu)->hint, page_at(screen->size, 270));
    canvas_text(canvas, "RECENT SERVERS", page_at(screen->size, 17), style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    if (self->profile->book.server_count == 0) {
        canvas_text(canvas, "Servers that you join will be listed here.", page_at(screen->size, 62),
                    style_body(ALIGN_CENTRE, COLOR_TEXT_DIM));
    }
}

const ScreenType JOIN_MENU_SCREEN = {.title = "Together",
                                     .list = list_ways,
                                     .choose = choose_way,
                                     .back = screen_close,
                                     .back_label = "Back",
                                     .draw = draw_ways};

Screen *join_menu_screen(Profile *profile, const LaunchOptions *options, JoinSwitches *switches) {
    JoinMenu state = {profile, options, switches};
    return screen_create(&JOIN_MENU_SCREEN, &state, sizeof state);
}
