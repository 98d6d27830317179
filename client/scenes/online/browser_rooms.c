#include "scenes/online/browser_rooms.h"

#include "platform/browser.h"
#include "scenes/online/forms.h"
#include "scenes/screens/name_form.h"
#include "scenes/ui/widgets.h"

enum { INVITE, NAME };

typedef struct {
    Profile *profile;
} BrowserRooms;

static bool find_own_server(Invite *server) { return invite_parse(browser_in_use()->server, server, &(Error){0}); }

bool browser_lists_rooms(Invite *server) { return find_own_server(server) && browser_in_use()->server_name[0]; }

static void list(const Screen *screen, Menu *menu) {
    const BrowserRooms *self = screen->state;
    const MenuItem ways[] = {
        {.id = INVITE,
         .label = "Enter an invite",
         .value = "Or a server's address",
         .hint = "An invite to another server leads to that server's page."},
        {.id = NAME, .label = "Your name", .value = self->profile->name, .hint = "What teammates see."},
    };
    for (int index = 0; index < (int)COUNT_OF(ways); index++) {
        MenuItem item = ways[index];
        item.kind = ITEM_TILE;
        item.place = rect_column(page_band(screen->size, -90, 88), index, 2);
        menu_add(menu, item);
    }
    menu_add_back(menu, screen->size);
}

static Next choose(Screen *screen, Pick pick) {
    const BrowserRooms *self = screen->state;
    SessionSetup join = {.kind = SESSION_JOIN, .difficulty = profile_difficulty(self->profile)};
    return next_open(pick.id == NAME ? name_screen(self->profile) : invite_screen(&join, ""));
}

static void draw(const Screen *screen, Canvas *canvas) {
    draw_curtain(canvas);
    draw_heading(canvas, "Play together", page_at(screen->size, -270), 40, COLOR_ACCENT, screen_age(screen));
    canvas_text(canvas, "This page has no rooms. Ask a friend for a link.", page_at(screen->size, -184),
                (TextStyle){FONT_TEXT, 21, 0, ALIGN_CENTRE, COLOR_TEXT, page_width(screen->size)});
    draw_hint(canvas, menu_focused(&screen->menu)->hint, page_at(screen->size, 220));
}

const ScreenType BROWSER_ROOMS_SCREEN = {
    .title = "Together", .list = list, .choose = choose, .back = screen_close, .back_label = "Back", .draw = draw};

Screen *browser_rooms_screen(Profile *profile) {
    BrowserRooms state = {.profile = profile};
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
