/* The ways into an online room: hosting, an invite, a recent server, or one found nearby. */
#include "scenes/notice.h"
#include "scenes/party.h"
#include "scenes/widgets.h"

#include "core/text.h"

#include <stdio.h>

enum { RECENTS_SHOWN = 4, NEARBY_PER_PAGE = 6, LAST_ROOM_WIDTH = 140 };

/* A server's id is its index, and that plus LAST_ROOM for the room last joined there. */
enum { LAST_ROOM = LAN_SERVERS_MAX, HOST = 2 * LAN_SERVERS_MAX, INVITE, NEARBY, ROLE, TURN_PAGE, BACK };

static Vec below_centre(const App *app, float y) { return vec(app->screen.x / 2, app->screen.y / 2 + y); }

static Rect row_place(const App *app, float top, int row) {
    return rect_around(below_centre(app, top + (float)(row * BUTTON_PITCH)), PARTY_WIDTH, BUTTON_HEIGHT);
}

static void list_back(const App *app, Menu *menu) {
    Rect place = back_button_place(app->screen.x / 2 - PARTY_WIDTH / 2.0F, below_centre(app, 312).y);
    menu_add(menu, (MenuItem){.id = BACK, .kind = ITEM_KEY, .place = place, .label = "Back"});
}

static void draw_server(const App *app, Canvas *canvas, int item, const char *name, const char *detail) {
    Rect place = app->menu.items[item].place;
    float glow = app->menu.glow[item], y = rect_centre(place).y;
    canvas_panel(canvas, place, color_mix(color_fade(COLOR_PANEL, 0.84F), COLOR_TEXT, glow),
                 color_mix(COLOR_PANEL_EDGE, COLOR_WHITE, glow));
    draw_edge_bar(canvas, place, color_mix(COLOR_PANEL_EDGE, COLOR_FOCUS, glow));
    float taken =
        canvas_text(canvas, detail, vec(place.x + place.width - 28, y),
                    (TextStyle){FONT_TEXT, 16, 0, ALIGN_RIGHT, color_mix(COLOR_ACCENT, COLOR_INK, glow), 380});
    canvas_text(
        canvas, name, vec(place.x + 32, y),
        (TextStyle){FONT_BOLD, 19, 1, ALIGN_LEFT, color_mix(COLOR_TEXT, COLOR_INK, glow), place.width - taken - 76});
}

static void draw_surround(const App *app, Canvas *canvas, const char *heading) {
    const MenuItem *focused = menu_focused(&app->menu);
    draw_curtain(canvas);
    draw_heading(canvas, heading, below_centre(app, -280), 40, COLOR_ACCENT, app_scene_age(app));
    draw_hint(canvas, focused->hint, below_centre(app, 256));
}

static void list_recents(const App *app, Menu *menu) {
    const AddressBook *book = &app->online.book;
    for (int index = 0; index < MIN(book->server_count, RECENTS_SHOWN); index++) {
        const Invite *invite = &book->servers[index].invite;
        Rect place = row_place(app, 8, index);
        if (invite->code.text[0]) { place.width -= LAST_ROOM_WIDTH; }
        menu_add(menu,
                 (MenuItem){.id = index,
                            .kind = ITEM_CARD,
                            .place = place,
                            .label = invite->host,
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
        {.id = HOST, .label = "Host a room", .hint = "Runs the server in this game, and opens a UDP port to others."},
        {.id = INVITE, .label = "Enter an invite", .hint = "Type or paste an invite, or a server's address."},
        {.id = NEARBY, .label = "Search nearby", .hint = "Asks your local network who is hosting."},
        {.id = ROLE,
         .label = "Join to",
         .value = app->plan.spectates ? "WATCH" : "PLAY",
         .hint = "Play, or watch as a spectator, who takes no seat."},
    };
    for (int index = 0; index < (int)COUNT_OF(ways); index++) {
        int row = index / 2;
        MenuItem item = ways[index];
        item.place = button_in_row(rect_centre(row_place(app, -176, row)), PARTY_WIDTH, index % 2, 2);
        menu_add(menu, item);
    }
    list_recents(app, menu);
    list_back(app, menu);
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
    case INVITE:
        entry_start(&app->entry, "", sizeof(InviteText), false);
        app_open(app, &JOIN_SCENE);
        break;
    case NEARBY: search_nearby(app); break;
    case ROLE: app->plan.spectates = !app->plan.spectates; break;
    case BACK: app_close(app); break;
    default: {
        Invite invite = app->online.book.servers[pick.id % LAST_ROOM].invite;
        if (pick.id < LAST_ROOM) { invite.code = (RoomCode){0}; }
        online_join(app, invite);
    }
    }
}

static void draw_ways(const App *app, Canvas *canvas) {
    draw_surround(app, canvas, "Play together");
    canvas_text(canvas, "RECENT SERVERS", below_centre(app, -44), style_caption(ALIGN_CENTRE, COLOR_ACCENT));
    if (app->online.book.server_count == 0) {
        canvas_text(canvas, "Servers that you join will be listed here.", below_centre(app, 8),
                    style_body(ALIGN_CENTRE, COLOR_TEXT_DIM));
    }
    for (int item = 0; item < app->menu.count; item++) {
        if (app->menu.items[item].kind != ITEM_CARD) { continue; }
        Invite invite = app->online.book.servers[app->menu.items[item].id].invite;
        invite.code = (RoomCode){0};
        draw_server(app, canvas, item, invite_format(&invite).text, app->plan.spectates ? "Watch" : "Quick match");
    }
}

const Scene TOGETHER_SCENE = {.title = "Together",
                              .list = list_ways,
                              .choose = choose_way,
                              .back = app_close,
                              .back_label = "Back",
                              .draw = draw_ways};

static int page_count(const App *app) { return (MAX(app->online.search.count, 1) - 1) / NEARBY_PER_PAGE + 1; }

static void list_nearby(const App *app, Menu *menu) {
    const LanSearch *search = &app->online.search;
    int first = app->online.search_page % page_count(app) * NEARBY_PER_PAGE;
    for (int index = first; index < MIN(search->count, first + NEARBY_PER_PAGE); index++) {
        menu_add(menu, (MenuItem){.id = index,
                                  .kind = ITEM_CARD,
                                  .place = row_place(app, -150, index - first),
                                  .label = search->servers[index].status.name});
    }
    list_back(app, menu);
    if (page_count(app) == 1) { return; }
    Rect place = menu->items[menu->count - 1].place;
    place.x += place.width + 12;
    menu_add(menu, (MenuItem){.id = TURN_PAGE, .kind = ITEM_KEY, .place = place, .label = "More"});
}

static void choose_nearby(App *app, Pick pick) {
    switch (pick.id) {
    case BACK: app_close(app); break;
    case TURN_PAGE: app->online.search_page++; break;
    default: {
        Address address = app->online.search.servers[pick.id].address;
        Invite invite = {.port = address.port};
        text_copy(invite.host, sizeof invite.host, host_format(address.host).text);
        online_join(app, invite);
    }
    }
}

static void draw_nearby(const App *app, Canvas *canvas) {
    const LanSearch *search = &app->online.search;
    float age = app_scene_age(app);
    draw_surround(app, canvas, "Nearby");
    canvas_text(canvas, "SEARCHING YOUR NETWORK", below_centre(app, -204), style_caption(ALIGN_CENTRE, COLOR_TEXT_DIM));
    if (search->count == 0) {
        float ripple = fmodf(age / 2, 1);
        canvas_ring(canvas, below_centre(app, -60), 16 + 80 * ease_out(ripple), 2, color_fade(COLOR_FOCUS, 1 - ripple));
        draw_star(canvas, below_centre(app, -60), 16, COLOR_FOCUS);
        draw_paragraph(
            canvas,
            "Nobody has answered yet. A room appears here as soon as someone on your network hosts one. "
            "If a firewall or a guest network hides it, ask for the invite.",
            below_centre(app, 100),
            (TextStyle){FONT_TEXT, 19, 0, ALIGN_CENTRE, color_fade(COLOR_TEXT, progress(age, 1, 1.5F)), 600});
    }
    for (int item = 0; app->menu.items[item].kind == ITEM_CARD; item++) {
        const LanServer *server = &search->servers[app->menu.items[item].id];
        char detail[128];
        if (server->status.protocol == PROTOCOL_VERSION) {
            snprintf(detail, sizeof detail, "%s    %d playing", address_format(server->address).text,
                     server->status.players);
        } else {
            snprintf(detail, sizeof detail, "Runs version %s; you have " RIPOSTE_VERSION, server->status.version);
        }
        draw_server(app, canvas, item, server->status.name, detail);
    }
}

const Scene NEARBY_SCENE = {.title = "Nearby",
                            .list = list_nearby,
                            .choose = choose_nearby,
                            .back = app_close,
                            .back_label = "Back",
                            .draw = draw_nearby};
