#include "scenes/online/nearby.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

/* A server's id is its index. */
enum { NEARBY_PER_PAGE = 6, TURN_PAGE = LAN_SERVERS_MAX };

typedef struct {
    LanSearch search;
    SessionSetup setup;
    int page;
} NearbyScreen;

static Rect row_place(const Screen *screen, int row) {
    return page_row(screen->size, (float)(row * BUTTON_PITCH - 150));
}

static int page_count(const Screen *screen) {
    const NearbyScreen *self = screen->state;
    return (MAX(self->search.count, 1) - 1) / NEARBY_PER_PAGE + 1;
}

static const char *describe(const Screen *screen, const LanServer *server, Menu *menu) {
    char detail[sizeof menu->kept[0]];
    if (server->status.protocol != PROTOCOL_VERSION) {
        snprintf(detail, sizeof detail, "Version %s; yours is " RIPOSTE_VERSION, server->status.version);
    } else {
        snprintf(detail, sizeof detail, "%s    %d playing",
                 page_is_slim(screen->size) ? "" : address_format(server->address).text, server->status.players);
    }
    return menu_keep(menu, detail);
}

static void list_nearby(const Screen *screen, Menu *menu) {
    const NearbyScreen *self = screen->state;
    const LanSearch *search = &self->search;
    int first = self->page % page_count(screen) * NEARBY_PER_PAGE;
    for (int index = first; index < MIN(search->count, first + NEARBY_PER_PAGE); index++) {
        menu_add(menu, (MenuItem){.id = index,
                                  .kind = ITEM_NAME,
                                  .place = row_place(screen, index - first),
                                  .label = search->servers[index].status.name,
                                  .value = describe(screen, &search->servers[index], menu)});
    }
    menu_add_back(menu, screen->size);
    if (page_count(screen) == 1) { return; }
    Rect place = rect_column(row_place(screen, NEARBY_PER_PAGE), 1, 3);
    menu_add(menu, (MenuItem){.id = TURN_PAGE, .kind = ITEM_KEY, .place = place, .label = "More"});
}

static Next choose_nearby(Screen *screen, Pick pick) {
    NearbyScreen *self = screen->state;
    if (pick.id == TURN_PAGE) {
        self->page++;
        return STAY;
    }
    Address address = self->search.servers[pick.id].address;
    Invite invite = {.port = address.port};
    text_copy(invite.host, sizeof invite.host, ip_format(address.host).text);
    return next_play(setup_with_invite(self->setup, invite));
}

static void update(Screen *screen) {
    NearbyScreen *self = screen->state;
    lan_search_update(&self->search, screen->now);
}
static void release(Screen *screen) {
    NearbyScreen *self = screen->state;
    lan_search_close(&self->search);
}

static void draw_nearby(const Screen *screen, Canvas *canvas) {
    const NearbyScreen *self = screen->state;
    const LanSearch *search = &self->search;
    float age = screen_age(screen);
    draw_curtain(canvas);
    draw_heading(canvas, "Nearby", page_at(screen->size, -300), 40, COLOR_ACCENT, screen_age(screen));
    canvas_text(canvas, "SEARCHING YOUR NETWORK", page_at(screen->size, -204),
                style_caption(ALIGN_CENTRE, COLOR_TEXT_DIM));
    if (search->count == 0) {
        float ripple = fmodf(age / 2, 1);
        canvas_ring(canvas, page_at(screen->size, -60), 16 + 80 * ease_out(ripple), 2,
                    color_fade(COLOR_FOCUS, 1 - ripple));
        draw_star(canvas, page_at(screen->size, -60), 16, COLOR_FOCUS);
        draw_prose(canvas,
                   "Nobody has answered yet. A room appears here as soon as someone on your network hosts one. "
                   "If a firewall or a guest network hides it, ask for the invite.",
                   110, 19, color_fade(COLOR_TEXT, progress(age, 1, 1.5F)));
    }
}

const ScreenType NEARBY_SCREEN = {.title = "Nearby",
                                  .list = list_nearby,
                                  .choose = choose_nearby,
                                  .back = screen_close,
                                  .back_label = "Back",
                                  .update = update,
                                  .draw = draw_nearby,
                                  .release = release};

Screen *nearby_screen(const LanSearch *search, const SessionSetup *setup) {
    NearbyScreen state = {.search = *search, .setup = *setup};
    return screen_create(&NEARBY_SCREEN, &state, sizeof state);
}
