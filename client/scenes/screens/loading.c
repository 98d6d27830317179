#include "scenes/screens/loading.h"

#include "core/text.h"
#include "scenes/online/room_invite.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

/* Loading the art blocks, so it waits until this screen has been seen. */
static const float SHOWN_SECONDS = 0.1F;

typedef struct {
    Session *session;
    View *view;
    ModSet *mods;
    const Bindings *bindings;
    bool art_loaded;
    ContentHash art_is_for;
    PackNames art_is_from;
    bool fetches; /* The server's packs are coming. */
} LoadingScreen;

static void update(Screen *screen) {
    LoadingScreen *self = screen->state;
    const ClientStatus *status = session_status(self->session);
    if (status->state != CLIENT_LOADING || !status->content) { return; }
    Error error;
    /* A game's own server offers what its window has already. */
    bool is_guest = session_setup(self->session)->kind == SESSION_JOIN;
    PackFetch fetch = is_guest ? mod_set_fetch(self->mods, session_client(self->session), &error) : PACKS_SHOWN;
    self->fetches = fetch == PACKS_COMING;
    if (fetch == PACKS_FAILED) { session_fail(self->session, &error); }
    if (fetch != PACKS_SHOWN) { return; }
    /* The leader may choose another level while this one loads, and the server may reload its packs. */
    if (!self->art_loaded || !content_hash_equal(self->art_is_for, status->content->hash) ||
        !pack_names_equal(&self->art_is_from, &status->packs.names)) {
        if (!view_await_art(self->view, status->content) || screen_age(screen) < SHOWN_SECONDS) { return; }
        self->art_is_for = status->content->hash;
        self->art_is_from = status->packs.names;
        self->art_loaded = view_load(self->view, status->content, &error);
        if (!self->art_loaded) {
            session_fail(self->session, &error);
            return;
        }
    }
    client_art_loaded(session_client(self->session));
}

static void list(const Screen *screen, Menu *menu) {
    const LoadingScreen *self = screen->state;
    if (!session_is_online(self->session)) { return; }
    menu_add(menu, (MenuItem){.id = GO_BACK, .place = page_button(screen->size, 240, 0), .label = "Cancel"});
}

static void draw_progress(Canvas *canvas, Vec centre, float share, float age) {
    Rect bar = rect_around(centre, 420, 6);
    canvas_rect(canvas, bar, COLOR_PANEL_EDGE);
    float sweep = ease_both(fabsf(fmodf(age, 2) - 1));
    Rect filled = {bar.x, bar.y, bar.width * share, bar.height};
    if (share <= 0) { filled = (Rect){bar.x + (bar.width - 90) * sweep, bar.y, 90, bar.height}; }
    canvas_gradient_across(canvas, filled, COLOR_FOCUS, COLOR_TEXT);
}

static Line fetching_text(const PackList *packs, float share) {
    double megabytes = 0;
    for (int index = 0; index < packs->names.count; index++) { megabytes += packs->sizes[index] / 1e6; }
    return line_of("Fetching the server's art and sound: %.1f of %.1f MB", (double)share * megabytes, megabytes);
}

static float share_loaded(const LoadingScreen *self) {
    const ClientStatus *status = session_status(self->session);
    if ((session_content(self->session) && self->art_loaded) || status->state == CLIENT_PLAYING) { return 1; }
    bool has_packs = session_setup(self->session)->kind == SESSION_JOIN && status->packs.names.count > 0;
    if (!has_packs) { return 0.2F + 0.5F * status->loaded_share; }
    return 0.02F + 0.03F * status->loaded_share + 0.9F * self->mods->share_fetched;
}

static void draw(const Screen *screen, Canvas *canvas) {
    const LoadingScreen *self = screen->state;
    const ClientStatus *status = session_status(self->session);
    const Content *content = session_content(self->session);
    float age = screen_age(screen);
    draw_curtain(canvas);
    draw_heading(canvas, content ? content->level.title : "Joining", page_at(screen->size, -170), 40, COLOR_ACCENT,
                 age + 0.3F);

    TextStyle style = style_body(ALIGN_CENTRE, COLOR_TEXT_DIM);
    style.width_max = page_width(screen->size);
    bool connecting = session_is_online(self->session) && status->state == CLIENT_CONNECTING;
    Line doing = self->fetches ? fetching_text(&status->packs, self->mods->share_fetched) : line_of("Loading");
    canvas_text(canvas, connecting ? invite_to_read(session_server(self->session)).text : doing.text,
                page_at(screen->size, -80), style);
    draw_progress(canvas, page_at(screen->size, -46), connecting ? 0 : share_loaded(self), age);

    const char *tip = "Parry the gold star as it lands. Dodge the red triangle.";
    draw_prose(canvas, status->state == CLIENT_REJOINING ? status->why.text : tip, 22, 19, COLOR_TEXT);
    prompts_draw_controls(canvas, self->bindings, screen->devices, page_at(screen->size, 126), 1);
}

const ScreenType LOADING_SCREEN = {.title = "Loading",
                                   .menu_delay = 0.5F,
                                   .list = list,
                                   .back = screen_to_title,
                                   .back_label = "Cancel",
                                   .update = update,
                                   .draw = draw};

Screen *loading_screen(Session *session, View *view, ModSet *mods, const Bindings *bindings) {
    LoadingScreen state = {.session = session, .view = view, .mods = mods, .bindings = bindings};
    return screen_create(&LOADING_SCREEN, &state, sizeof state);
}
