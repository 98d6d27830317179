#include "scenes/online/browser_rooms.h"

#include "platform/browser.h"
#include "scenes/online/forms.h"
#include "scenes/screens/name_form.h"
#include "scenes/ui/widgets.h"

/* Those before INVITE need the page's server. */
enum { QUICK_MATCH, PRIVATE_ROOM, WATCH, LAST_ROOM, INVITE, NAME };

typedef struct {
    Profile *profile;
    bool has_server;
    Invite server;
} BrowserRooms;

static bool find_own_server(Invite *server) { return invite_parse(browser_in_use()->server, server, &(Error){0}); }

static RoomCode last_room(const BrowserRooms *self) {
    const KnownServer *known = address_book_find(&self->profile->book, &self->server);
    return known ? known->invite.code : (RoomCode){0};
}

static void list(const Screen *screen, Menu *menu) {
    const BrowserRooms *self = screen->state;
    RoomCode last = last_room(self);
    const MenuItem ways[] = {
        {.id = QUICK_MATCH,
         .label = "Quick match",
         .value = "You may meet strangers",
         .hint = "Take a free seat in an open room, or open one."},
        {.id = PRIVATE_ROOM,
         .label = "Private room",
         .value = "For you and your friends",
         .hint = "Opens a room that only your link gets into."},
        {.id = WATCH, .label = "Watch", .value = "An open room", .hint = "A spectator takes no seat, and can chat."},
        {.id = LAST_ROOM,
         .label = "Last room",
         .value = menu_keep(menu, last.text),
         .hint = "The room that you were last in here."},
        {.id = INVITE,
         .label = "Enter an invite",
         .value = "Or a server's address",
         .hint = "An invite to another server leads to that server's page."},
        {.id = NAME, .label = "Your name", .value = self->profile->name, .hint = "What teammates see."},
    };
    for (int id = self->has_server ? 0 : INVITE; id < (int)COUNT_OF(ways); id++) {
        if (id == LAST_ROOM && !last.text[0]) { continue; }
        int row = menu->count / 2;
        MenuItem item = ways[id];
        item.kind = ITEM_TILE;
        item.place = rect_column(page_band(screen->size, (float)(row * 100 - 90), 88), menu->count % 2, 2);
        menu_add(menu, item);
    }
    menu_add_back(menu, screen->size);
}

static Next choose(Screen *screen, Pick pick) {
    const BrowserRooms *self = screen->state;
    SessionSetup join = {.kind = SESSION_JOIN,
                         .difficulty = profile_difficulty(self->profile),
                         .invite = self->server,
                         .spectates = pick.id == WATCH,
                         .opens_private = pick.id == PRIVATE_ROOM};
    if (pick.id == NAME) { return next_open(name_screen(self->profile)); }
    if (pick.id == INVITE) { return next_open(invite_screen(&join, "")); }
    if (pick.id == LAST_ROOM) { join.invite.code = last_room(self); }
    return next_play(join);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const BrowserRooms *self = screen->state;
    draw_curtain(canvas);
    draw_heading(canvas, "Play together", page_at(screen->size, -270), 40, COLOR_ACCENT, screen_age(screen));
    canvas_text(
        canvas, self->has_server ? browser_in_use()->server_name : "This page has no rooms. Ask a friend for a link.",
        page_at(screen->size, -184), (TextStyle){FONT_TEXT, 21, 0, ALIGN_CENTRE, COLOR_TEXT, page_width(screen->size)});
    draw_hint(canvas, menu_focused(&screen->menu)->hint, page_at(screen->size, 220));
}

const ScreenType BROWSER_ROOMS_SCREEN = {
    .title = "Together", .list = list, .choose = choose, .back = screen_close, .back_label = "Back", .draw = draw};

Screen *browser_rooms_screen(Profile *profile) {
    BrowserRooms state = {.profile = profile};
    state.has_server = find_own_server(&state.server);
    return screen_create(&BROWSER_ROOMS_SCREEN, &state, sizeof state);
}

bool browser_leaves_for(const SessionSetup *setup) {
    Invite own;
    if (!browser_in_use() || setup->kind != SESSION_JOIN) { return false; }
    if (find_own_server(&own) && invites_share_server(&own, &setup->invite)) { return false; }
    Invite other = setup->invite;
    other.scheme = invite_is_secure(&other) ? INVITE_HTTPS : INVITE_HTTP;
    browser_visit(invite_format(&other).text);
    return true;
}

void browser_follow_room(const Session *session) {
    if (!browser_in_use()) { return; }
    BrowserRoom room = {.code = "", .fingerprint = "", .seat = NO_SEAT};
    Fingerprint fingerprint;
    if (session && session_is_online(session) && session_client(session)) {
        const ClientStatus *status = session_status(session);
        const ClientStats *stats = client_stats(session_client(session));
        const Frame *frame = session_frame(session);
        bool spectates = session_setup(session)->spectates;
        fingerprint = fingerprint_of(&status->server_key);
        room = (BrowserRoom){.code = status->code.text,
                             .fingerprint = fingerprint.text,
                             .seat = frame && !spectates ? frame->seat : NO_SEAT,
                             .spectates = spectates,
                             .ticks_played = stats->ticks_played,
                             .ticks_mispredicted = stats->ticks_mispredicted,
                             .ticks_compared = stats->ticks_compared,
                             .ticks_diverged = stats->ticks_diverged};
    }
    browser_note_room(room);
}
