#include "scenes/gauntlet/boon_pick.h"

#include "scenes/gauntlet/road.h"
#include "scenes/online/chat_screen.h"
#include "scenes/profile/campaign.h"
#include "scenes/screens/grade_card.h"
#include "scenes/ui/widgets.h"

/* A card's id is its player's place times BOON_OFFER_MAX, plus its slot. */
enum { CARDS_MAX = PLAYERS_MAX * BOON_OFFER_MAX, MENU = CARDS_MAX, CHAT, PREVIOUS, NEXT };

/* The count ends this long before the server's, so that the card in focus reaches it in time. */
enum { SENDING_TICKS = TICKS_PER_SECOND, HURRY_SECONDS = 5 };

static const Vec COUCH_PAGE = {1060, 720};

typedef struct {
    const Session *session;
    Chat *chat;
    const Couch *couch;
    View *view;
    Audio *audio;
    /* By place on the couch, where each moves a focus of their own. */
    int focus[PLAYERS_MAX];
    bool has_sent[PLAYERS_MAX];
} BoonPickScreen;

/* NO_SEAT for an empty place, and for one who only watches. */
static int seat_at(const BoonPickScreen *self, int place) {
    const Frame *frame = couch_player_frame(couch_at(self->couch, place));
    return frame && !frame->spectating ? frame->seat : NO_SEAT;
}

static const GauntletSeat *offer_at(const BoonPickScreen *self, int place) {
    static const GauntletSeat NONE = {.picked = NOT_PICKED};
    int seat = seat_at(self, place);
    return seat == NO_SEAT ? &NONE : &session_frame(self->session)->gauntlet.seats[seat];
}

static bool is_choosing(const BoonPickScreen *self, int place) {
    const GauntletSeat *offer = offer_at(self, place);
    return offer->offer_count > 0 && offer->picked == NOT_PICKED && !self->has_sent[place];
}

/* Of the places before that one. */
static int players_before(const BoonPickScreen *self, int end) {
    int count = 0;
    for (int place = 0; place < end; place++) { count += seat_at(self, place) != NO_SEAT; }
    return count;
}

static bool is_shared(const BoonPickScreen *self) { return players_before(self, PLAYERS_MAX) > 1; }

static Tick ticks_left(const Frame *frame) { return MAX(frame->gauntlet.pick_ends - SENDING_TICKS - frame->tick, 0); }

static Vec fit(const Screen *screen, Vec size) {
    return is_shared(screen->state) ? vec_scale(size, growth_to_hold(size, COUCH_PAGE)) : size;
}

/* An upright phone has height to spare, so the page is stretched. */
static float stretch_of(const Screen *screen) {
    return page_is_slim(screen->size) ? CLAMP((screen->size.y - 160) / PAGE_SIDE, 1, 1.4F) : 1;
}

static Rect band_at(const Screen *screen, float y, float height) {
    return page_band(screen->size, y * stretch_of(screen), height);
}

static Rect wide_band(const Screen *screen, float y, float height) {
    Rect band = band_at(screen, y, height);
    return rect_around(rect_centre(band), MIN(screen->size.x - 40, is_shared(screen->state) ? 1020 : 860), band.height);
}

static Rect couch_row(const Screen *screen, int place) {
    float count = (float)players_before(screen->state, PLAYERS_MAX), pitch = MIN(388 / count, 150);
    return wide_band(screen, 8 + pitch * ((float)players_before(screen->state, place) - (count - 1) / 2), pitch - 10);
}

static Rect card_place(const Screen *screen, int place, int slot) {
    int count = offer_at(screen->state, place)->offer_count;
    float from_middle = (float)slot - (float)(count - 1) / 2;
    if (page_is_slim(screen->size)) { return band_at(screen, 68 + 98 * from_middle, 90 * stretch_of(screen)); }
    Rect row = wide_band(screen, 66, 244);
    if (is_shared(screen->state)) {
        row = couch_row(screen, place);
        row = (Rect){row.x + 104, row.y, row.width - 104, row.height};
    }
    Rect card = rect_column(row, BOON_OFFER_MAX / 2, BOON_OFFER_MAX);
    card.x += (card.width + COLUMN_GAP) * from_middle;
    return card;
}

static void list(const Screen *screen, Menu *menu) {
    const BoonPickScreen *self = screen->state;
    const Kits *kits = session_frame(self->session)->content->kits;
    for (int place = 0; place < PLAYERS_MAX; place++) {
        const GauntletSeat *offer = offer_at(self, place);
        for (int slot = 0; slot < offer->offer_count; slot++) {
            menu_add(menu, (MenuItem){.id = place * BOON_OFFER_MAX + slot,
                                      .kind = ITEM_CARD,
                                      .place = card_place(screen, place, slot),
                                      .label = kits->boons[offer->offer[slot]].label.title});
        }
    }
    if (screen->devices->in_use != DEVICE_TOUCH) { return; }
    Rect corner = page_footer(screen->size);
    corner.width = 110;
    menu_add(menu, (MenuItem){.id = MENU, .kind = ITEM_KEY, .place = corner, .label = "Menu"});
    corner.x += corner.width + COLUMN_GAP;
    if (session_is_online(self->session)) {
        menu_add(menu, (MenuItem){.id = CHAT, .kind = ITEM_KEY, .place = corner, .label = "Chat"});
    }
}

static void take_focused(BoonPickScreen *self, int place) {
    self->has_sent[place] = true;
    client_pick_boon(couch_at(self->couch, place)->client, self->focus[place]);
}

static void update(Screen *screen) {
    BoonPickScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    if (frame->tick < frame->gauntlet.pick_opens) { screen->began = screen->now; }
    const MenuItem *hovered = menu_focused(&screen->menu);
    if (screen->devices->in_use == DEVICE_MOUSE && hovered && hovered->id < CARDS_MAX &&
        is_choosing(self, hovered->id / BOON_OFFER_MAX)) {
        self->focus[hovered->id / BOON_OFFER_MAX] = hovered->id % BOON_OFFER_MAX;
    }
    for (int place = 0; place < PLAYERS_MAX; place++) {
        /* A pick may have been lost with the connection. */
        if (session_status(self->session)->state != CLIENT_PLAYING) { self->has_sent[place] = false; }
        if (is_choosing(self, place) && ticks_left(frame) == 0) { take_focused(self, place); }
    }
}

static int shortcut(const Screen *screen, const Signal *signal) {
    const BoonPickScreen *self = screen->state;
    int place = screen->player->place;
    if (session_is_online(self->session) && chat_is_asked_for_in_menu(screen->player->settings, signal)) {
        return CHAT;
    }
    if (screen_age(screen) < screen->type->menu_delay) { return NO_ITEM; }
    switch (navigation_of(signal, false)) {
    case NAVIGATE_UP:
    case NAVIGATE_LEFT: return PREVIOUS;
    case NAVIGATE_DOWN:
    case NAVIGATE_RIGHT: return NEXT;
    case NAVIGATE_CONFIRM: return place * BOON_OFFER_MAX + self->focus[place];
    default: return NO_ITEM;
    }
}

static Next open_menu(Screen *screen) {
    (void)screen;
    return next_is(NEXT_PAUSE);
}

static Next choose(Screen *screen, Pick pick) {
    BoonPickScreen *self = screen->state;
    if (pick.id == MENU) { return open_menu(screen); }
    if (pick.id == CHAT) { return next_open(chat_screen(self->chat, self->couch->first->settings, NULL)); }
    bool takes = pick.id < CARDS_MAX;
    int place = takes ? pick.id / BOON_OFFER_MAX : screen->player->place, count = offer_at(self, place)->offer_count;
    if (!is_choosing(self, place)) { return STAY; }
    int *focus = &self->focus[place];
    *focus = takes ? pick.id % BOON_OFFER_MAX : (*focus + (pick.id == NEXT ? 1 : count - 1)) % count;
    for (int index = 0; index < screen->menu.count; index++) {
        if (screen->menu.items[index].id == place * BOON_OFFER_MAX + *focus) { screen->menu.focus = index; }
    }
    /* The stack sounds what a pointer chooses, but not a shortcut. */
    bool is_shortcut = screen->devices->in_use == DEVICE_KEYS || screen->devices->in_use == DEVICE_PAD;
    if (is_shortcut) { audio_play(self->audio, takes ? "accept" : "move"); }
    if (takes) { take_focused(self, place); }
    return STAY;
}

/* `glow` is 1 in focus. The icon stands over the words in a tall card, and beside them in a low one. */
static void draw_card(View *view, const Boon *boon, Rect place, Color color, float glow, float alpha) {
    Canvas *canvas = view_canvas(view);
    Vec centre = rect_centre(place);
    bool is_tall = place.height > 0.7F * place.width;
    canvas_glow(canvas, centre, vec(place.width * 0.8F, place.height * 0.8F), color_light(color, 0.14F * glow * alpha));
    canvas_gradient_down(canvas, place, color_fade(color_mix(color_hex(0x1B1640), color, 0.2F * glow), 0.96F * alpha),
                         color_fade(COLOR_PANEL, 0.96F * alpha));
    draw_frame(canvas, place, 1 + 2 * glow, color_fade(color_mix(COLOR_PANEL_EDGE, color, glow), alpha));
    float size = is_tall ? place.height * 0.36F : MIN(place.height * 0.7F, place.width * 0.2F);
    Vec icon = is_tall ? vec(centre.x, place.y + place.height * 0.25F) : vec(place.x + 10 + size / 2, centre.y);
    view_draw_icon(view, boon->label.icon.text, icon, size * (1 + 0.08F * glow), color_fade(COLOR_WHITE, alpha));

    float x = is_tall ? centre.x : place.x + size + 20, width = place.width - (is_tall ? 28 : size + 28);
    Align align = is_tall ? ALIGN_CENTRE : ALIGN_LEFT;
    draw_capitals_to_fit(canvas, boon->label.title, vec(x, is_tall ? place.y + place.height * 0.53F : centre.y - 28),
                         (TextStyle){FONT_BOLD, is_tall ? 21 : 16, 2, align,
                                     color_fade(color_mix(COLOR_TEXT, color, glow), alpha), width});
    float text_size = width > 300 || (is_tall && place.height > 220 && width > 220) ? 18.0F : is_tall ? 16.0F : 14.0F;
    draw_lines(canvas, boon->label.line, vec(x, is_tall ? place.y + place.height * 0.77F : centre.y + 12),
               (TextStyle){FONT_TEXT, text_size, 0, align, color_fade(COLOR_TEXT, alpha), width}, is_tall ? 4 : 3);
}

static void draw_offer(const Screen *screen, int place, float age) {
    const BoonPickScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    const GauntletSeat *offer = offer_at(self, place);
    int focus = offer->picked == NOT_PICKED ? self->focus[place] : offer->picked;
    for (int slot = 0; slot < offer->offer_count; slot++) {
        float shown = ease_out(progress(age - 0.08F * (float)slot, 0.15F, 0.5F));
        bool is_taken = !is_choosing(self, place) && slot == focus;
        Rect card = card_place(screen, place, slot);
        card.y += 24 * (1 - shown);
        draw_card(self->view, &frame->content->kits->boons[offer->offer[slot]], card,
                  is_taken ? COLOR_PARRY : color_of_player(seat_at(self, place)), slot == focus ? 1 : 0,
                  is_choosing(self, place) || is_taken ? shown : 0.3F * shown);
    }
}

static bool was_graded(const Frame *frame, int seat) {
    return seat != NO_SEAT && frame->run == RUN_VICTORY && credit_includes(frame->result.credit, seat);
}

static void draw_couch_tag(const Screen *screen, Canvas *canvas, int place, float shown) {
    const BoonPickScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    int seat = seat_at(self, place);
    Rect row = couch_row(screen, place);
    float y = rect_centre(row).y;
    canvas_rect(canvas, (Rect){row.x, row.y, 4, row.height}, color_fade(color_of_player(seat), shown));
    view_draw_portrait(self->view, avatar_fighter(frame->content, &frame->avatars[seat]), seat, vec(row.x + 34, y),
                       shown);
    if (was_graded(frame, seat)) {
        draw_grade_letter(canvas, grading_in(frame, seat).grade, vec(row.x + 80, y), 32, shown);
    }
}

/* Their health for the next fight, their boons, and the one that they have just picked. */
static void draw_member(View *view, const Frame *frame, int seat, Rect plate, float shown) {
    Canvas *canvas = view_canvas(view);
    const GauntletSeat *member = &frame->gauntlet.seats[seat];
    const Kits *kits = frame->content->kits;
    Color color = color_fade(color_of_player(seat), shown);
    canvas_rect(canvas, plate, color_fade(COLOR_PANEL, 0.9F * shown));
    Rect health = {plate.x, plate.y, plate.width, 4};
    canvas_rect(canvas, health, color_fade(COLOR_PANEL_EDGE, shown));
    health.width *= saturate(1 - (float)member->wounds / (float)frame->content->player.health);
    canvas_rect(canvas, health, color);
    bool is_low = plate.width > 300;
    TextStyle style = {FONT_BOLD, 13, 1, ALIGN_LEFT, color, is_low ? 150 : plate.width - 16};
    draw_capitals_to_fit(canvas, frame->avatars[seat].name, vec(plate.x + 8, plate.y + 16), style);
    const char *pick = gauntlet_awaits_pick(&frame->gauntlet, seat) ? "Choosing…"
                       : member->picked == NOT_PICKED               ? "Ready"
                                                      : kits->boons[member->offer[member->picked]].label.title;
    style = (TextStyle){FONT_TEXT,
                        15,
                        0,
                        ALIGN_LEFT,
                        color_fade(member->picked == NOT_PICKED ? COLOR_TEXT_DIM : COLOR_PARRY, shown),
                        style.width_max};
    draw_text_to_fit(canvas, pick, vec(plate.x + 8, plate.y + 33), style);
    Rect boons = is_low ? (Rect){plate.x + 160, plate.y + 9, plate.width - 168, plate.height - 14}
                        : (Rect){plate.x + 6, plate.y + 43, plate.width - 12, plate.height - 46};
    draw_boons_held(view, kits, &member->boons, boons, shown);
}

static void draw_party(const Screen *screen, float shown) {
    const BoonPickScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    int count = frame_party_size(frame);
    Rect row = wide_band(screen, page_is_slim(screen->size) ? 264 : 246, 0);
    row = rect_around(rect_centre(row), row.width, rect_column(row, 0, MAX(count, 1)).width > 300 ? 48 : 68);
    for (int seat = 0, column = 0; seat < PLAYERS_MAX; seat++) {
        if (frame->avatars[seat].seated) {
            draw_member(self->view, frame, seat, rect_column(row, column++, count), shown);
        }
    }
}

static void draw_countdown(const Screen *screen, Canvas *canvas, Rect band, float shown) {
    const BoonPickScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    const GauntletNews *run = &frame->gauntlet;
    bool chooses = false, is_awaited = false;
    for (int index = 0; index < PLAYERS_MAX; index++) {
        chooses |= is_choosing(self, index);
        is_awaited |= !frame_is_own(frame, index) && gauntlet_awaits_pick(run, index);
    }
    int seconds = (int)((ticks_left(frame) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    Color color = color_fade(chooses && seconds <= HURRY_SECONDS ? COLOR_DODGE : COLOR_ACCENT, shown);
    const char *heading = session_status(self->session)->state == CLIENT_REJOINING ? "RECONNECTING"
                          : chooses                                                ? "CHOOSE A BOON"
                          : is_awaited                                             ? "WAITING FOR THE PARTY"
                                                                                   : "ON TO THE NEXT FIGHT";
    TextStyle style = {FONT_TITLE, 22, 5, ALIGN_LEFT, color_fade(COLOR_TEXT, shown), 0};
    canvas_text(canvas, heading, vec(band.x, band.y - 4), style);
    if (!chooses && !is_awaited) { return; }
    canvas_text(canvas, line_of("%d", seconds).text, vec(band.x + band.width, band.y - 4),
                (TextStyle){FONT_BOLD, 24, 1, ALIGN_RIGHT, color, 0});
    Rect bar = {band.x, band.y + 14, band.width, 3};
    canvas_rect(canvas, bar, color_fade(COLOR_PANEL_EDGE, shown));
    bar.width *= saturate((float)ticks_left(frame) / (float)MAX(run->pick_ends - SENDING_TICKS - run->pick_opens, 1));
    canvas_rect(canvas, bar, color);
}

static void draw_pick(const Screen *screen, Canvas *canvas, float age) {
    const BoonPickScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    const GauntletNews *run = &frame->gauntlet;
    float shown = progress(age, 0, 0.35F);
    draw_veil(canvas, 0.86F * shown);
    draw_road(canvas, run, band_at(screen, -308, 26), age);
    Line next =
        line_of("Next: %s  /  %s %d of %d", run->next_title,
                run->boss_places >> run->reached & 1 ? "a boss, fight" : "fight", run->reached + 1, run->fights);
    TextStyle style = style_caption(ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown));
    style.width_max = page_width(screen->size);
    draw_capitals_to_fit(canvas, next.text, rect_centre(band_at(screen, -274, 0)), style);
    if (!is_shared(self) && was_graded(frame, seat_at(self, 0))) {
        Grading grading = grading_in(frame, seat_at(self, 0));
        draw_grade_card(canvas, &grading, frame->result.millis, band_at(screen, -208, 76), age);
        draw_grade_advice(canvas, &grading, rect_centre(band_at(screen, -148, 0)), page_width(screen->size), age);
    } else if (!is_shared(self)) {
        draw_heading(canvas, "The Gauntlet", rect_centre(band_at(screen, -206, 0)), 38, COLOR_PARRY, age);
    }
    float countdown_y = is_shared(self) ? -216.0F : page_is_slim(screen->size) ? -104.0F : -88.0F;
    draw_countdown(screen, canvas, wide_band(screen, countdown_y, 0), shown);
    for (int place = 0; place < PLAYERS_MAX; place++) {
        if (is_shared(self) && seat_at(self, place) != NO_SEAT) { draw_couch_tag(screen, canvas, place, shown); }
        draw_offer(screen, place, age);
    }
    draw_party(screen, shown);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const BoonPickScreen *self = screen->state;
    if (screen_age(screen) > 0) { draw_pick(screen, canvas, screen_age(screen)); }
    if (session_is_online(self->session)) { chat_draw_corner(self->chat, canvas, screen->size); }
}

const ScreenType BOON_PICK_SCREEN = {.title = "Boons",
                                     .shows_fight = true,
                                     .menu_delay = 0.7F,
                                     .back_label = "Menu",
                                     .fit = fit,
                                     .list = list,
                                     .choose = choose,
                                     .back = open_menu,
                                     .shortcut = shortcut,
                                     .update = update,
                                     .draw = draw};

Screen *boon_pick_screen(const Session *session, Chat *chat, const Couch *couch, View *view, Audio *audio) {
    BoonPickScreen state = {.session = session, .chat = chat, .couch = couch, .view = view, .audio = audio};
    return screen_create(&BOON_PICK_SCREEN, &state, sizeof state);
}
