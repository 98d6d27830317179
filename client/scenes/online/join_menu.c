/* The ways into an online room: hosting, an invite, a recent server, or one found nearby. */
#include "scenes/profile/profile.h"
#include "scenes/ui/notice.h"
#include "scenes/ui/widgets.h"

#include "core/text.h"

#include <stdio.h>

enum { RECENTS_SHOWN = 4, NEARBY_PER_PAGE = 6, LAST_ROOM_WIDTH = 140 };

/* A server's id is its index, and that plus LAST_ROOM for the room last joined there. */
enum { LAST_ROOM = LAN_SERVERS_MAX, HOST = 2 * LAN_SERVERS_MAX, INVITE, NEARBY, ROLE, NAME, TURN_PAGE };

static Rect row_place(const App *app, float top, int row) {
    return page_row(app->screen, top + (float)(row * BUTTON_PITCH));
}

static void draw_surround(const App *app, Canvas *canvas, const char *heading) {
    draw_curtain(canvas);
    draw_heading(canvas, heading, page_at(app->screen, -300), 40, COLOR_ACCENT, app_scene_age(app));
    draw_hint(canvas, menu_focused(&app->menu)->hint, page_at(app->screen, 270));
}

static void list_recents(const App *app, Menu *menu) {
    const AddressBook *book = &app->online.book;
    for (int index = 0; index < MIN(book->server_count, RECENTS_SHOWN); index++) {
        const Invite *invite = &book->servers[index].invite;
        Rect place = page_band(app->screen, (float)(62 + 51 * index), 45);
        Invite server = *invite;
        server.code = (RoomCode){0};
        if (invite->code.text[0]) { place.width -= LAST_ROOM_WIDTH; }
        menu_add(menu,
                 (MenuItem){.id = index,
                            .kind = ITEM_NAME,
                            .place = place,
                            .label = menu_keep(menu, invite_format(&server).text),
                            .value = app->plan.spectates ? "Watch" : "Quick match",
                            .hint = app->plan.spectates ? "Watch an open room there."
                                                        : "Take a free seat in an open room there, or open one."});
        if (!invite->code.text[0]) { continue; }
        menu_add(menu, (MenuItem){.id = LAST_ROOM + index,
                                  .kind = ITEM_KEY,
                                  .place = {place.x + place.width, place.y, LAST_ROOM_WIDTH, place.height},
                                  .label = "Last room",
                                  .hint = "The room that you were last in there, if it is still open."});
    }
}

static void list_ways(const App *app, Menu *menu) {
    const MenuItem ways[] = {
        {.id = HOST,
         .label = "Host a room",
         .value = "Friends come to you",
         .hint = "Runs the server in this game, and opens a UDP port to others."},
        {.id = INVITE,
         .label = "Enter an invite",
         .value = "Or a server's address",
         .hint = "An invite leads to its room, and an address alone to an open one."},
        {.id = NEARBY,
         .label = "Search nearby",
         .value = "Rooms on your network",
         .hint = "Asks your local network who is hosting."},
        {.id = ROLE,
         .label = app->plan.spectates ? "Spectate: on" : "Spectate: off",
         .value = app->plan.spectates ? "You will join to watch" : "You will join to play",
         .hint = "A spectator takes no seat, and can chat."},
    };
    for (int index = 0; index < (int)COUNT_OF(ways); index++) {
        int row = index / 2;
        MenuItem item = ways[index];
        item.kind = ITEM_TILE;
        item.place = rect_column(page_band(app->screen, (float)(row * 84 - 190), 76), index % 2, 2);
        menu_add(menu, item);
    }
    menu_add(menu, (MenuItem){.id = NAME,
                              .place = row_place(app, -36, 0),
                              .label = "Your name",
                              .value = app->plan.name,
                              .hint = "What teammates see."});
    list_recents(app, menu);
    menu_add_back(menu, app->screen);
}

static void search_nearby(App *app) {
    Error error;
    app->online.search_page = 0;
    if (lan_search_open(&app->online.search, app->plan.scope, &error)) {
        app_open(app, &NEARBY_SCENE);
    } else {
        notice_problem(app, &error);
    }
}

static void choose_way(App *app, Pick pick) {
    switch (pick.id) {
    case HOST: online_host(app); break;
    case INVITE: online_ask_for_invite(app, ""); break;
    case NEARBY: search_nearby(app); break;
    case NAME: profile_ask_for_name(app); break;
    case ROLE: app->plan.spectates = !app->plan.spectates; break;
    default: {
        Invite invite = app->online.book.servers[pick.id % LAST_ROOM].invite;
        if (pick.id < LAST_ROOM) { invite.code = (RoomCode){0}; }
        online_join(app, invite);
    }
    }
}

static void draw_ways(const App *app, Canvas *canvas) {
    draw_surround(app, canvas, "Play together");
    canvas_text(canvas, "RECENT SERVERS", page_at(app->screen, 17), style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    if (app->online.book.server_count == 0) {
        canvas_text(canvas, "Servers that you join will be listed here.", page_at(app->screen, 62),
                    style_body(ALIGN_CENTRE, COLOR_TEXT_DIM));
    }
}

const Scene JOIN_MENU_SCENE = {.title = "Together",
                               .list = list_ways,
                               .choose = choose_way,
                               .back = app_close,
                               .back_label = "Back",
                               .draw = draw_ways};

static int page_count(const App *app) { return (MAX(app->online.search.count, 1) - 1) / NEARBY_PER_PAGE + 1; }

static const char *describe(const App *app, const LanServer *server, Menu *menu) {
    char detail[sizeof menu->kept[0]];
    if (server->status.protocol != PROTOCOL_VERSION) {
        snprintf(detail, sizeof detail, "Version %s; yours is " RIPOSTE_VERSION, server->status.version);
    } else {
        snprintf(detail, sizeof detail, "%s    %d playing",
                 page_is_slim(app->screen) ? "" : address_format(server->address).text, server->status.players);
    }
    return menu_keep(menu, detail);
}

static void list_nearby(const App *app, Menu *menu) {
    const LanSearch *search = &app->online.search;
    int first = app->online.search_page % page_count(app) * NEARBY_PER_PAGE;
    for (int index = first; index < MIN(search->count, first + NEARBY_PER_PAGE); index++) {
        menu_add(menu, (MenuItem){.id = index,
                                  .kind = ITEM_NAME,
                                  .place = row_place(app, -150, index - first),
                                  .label = search->servers[index].status.name,
                                  .value = describe(app, &search->servers[index], menu)});
    }
    menu_add_back(menu, app->screen);
    if (page_count(app) == 1) { return; }
    Rect place = rect_column(row_place(app, -150, NEARBY_PER_PAGE), 1, 3);
    menu_add(menu, (MenuItem){.id = TURN_PAGE, .kind = ITEM_KEY, .place = place, .label = "More"});
}

static void choose_nearby(App *app, Pick pick) {
    if (pick.id == TURN_PAGE) {
        app->online.search_page++;
        return;
    }
    Address address = app->online.search.servers[pick.id].address;
    Invite invite = {.port = address.port};
    text_copy(invite.host, sizeof invite.host, ip_format(address.host).text);
    online_join(app, invite);
}

static void draw_nearby(const App *app, Canvas *canvas) {
    const LanSearch *search = &app->online.search;
    float age = app_scene_age(app);
    draw_surround(app, canvas, "Nearby");
    canvas_text(canvas, "SEARCHING YOUR NETWORK", page_at(app->screen, -204),
                style_caption(ALIGN_CENTRE, COLOR_TEXT_DIM));
    if (search->count == 0) {
        float ripple = fmodf(age / 2, 1);
        canvas_ring(canvas, page_at(app->screen, -60), 16 + 80 * ease_out(ripple), 2,
                    color_fade(COLOR_FOCUS, 1 - ripple));
        draw_star(canvas, page_at(app->screen, -60), 16, COLOR_FOCUS);
        draw_prose(canvas,
                   "Nobody has answered yet. A room appears here as soon as someone on your network hosts one. "
                   "If a firewall or a guest network hides it, ask for the invite.",
                   110, 19, color_fade(COLOR_TEXT, progress(age, 1, 1.5F)));
    }
}

const Scene NEARBY_SCENE = {.title = "Nearby",
                            .list = list_nearby,
                            .choose = choose_nearby,
                            .back = app_close,
                            .back_label = "Back",
                            .draw = draw_nearby};
