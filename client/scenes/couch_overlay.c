#include "scenes/couch_overlay.h"

#include "core/text.h"
#include "platform/browser.h"
#include "scenes/ui/widgets.h"

static const Micros TAP_MAX = 200 * MICROS_PER_MILLI; /* A press that pauses shows nothing. */

enum { PADDING = 11, PLATE_HEIGHT = 22, PLATE_GAP = 4, NAME_WIDTH = 100, BELOW_BARS = 84 };

Color couch_color_of(const CouchPlayer *player) {
    const Frame *frame = couch_player_frame(player);
    return color_of_player(frame && !frame->spectating ? frame->seat : player->place);
}

/* Draws from `at` rightward, and moves it on. `share` of the plate is filled. */
static void draw_plate(Canvas *canvas, Vec *at, const char *text, float width_max, Color color, float share) {
    TextStyle style = {FONT_TEXT, 15, 0, ALIGN_LEFT, COLOR_TEXT, MIN(width_max, canvas->size.x - at->x - 2 * PADDING)};
    if (style.width_max < PADDING) { return; }
    Rect plate = {at->x, at->y, MIN(canvas_text_width(canvas, text, style), style.width_max) + 2 * PADDING,
                  PLATE_HEIGHT};
    canvas_rect(canvas, plate, color_fade(COLOR_PANEL, 0.86F));
    canvas_rect(canvas, (Rect){plate.x, plate.y, MAX(plate.width * share, 3), plate.height},
                color_fade(color, share > 0 ? 0.5F : 1));
    canvas_text(canvas, text, vec(plate.x + PADDING, rect_centre(plate).y), style);
    at->x += plate.width + PLATE_GAP;
}

/* A pad that nobody has played with, or else the keyboard; as "Start" or "Enter". NULL for neither, and until the
 * first player has shown which device is theirs. */
static const char *spare_button(const Couch *couch) {
    bool is_phone = browser_in_use() && browser_in_use()->is_phone; /* It is taken to have no keyboard. */
    for (int index = 0; index < COUCH_KEYBOARD + !is_phone; index++) {
        const CouchDevice *device = &couch->devices[index];
        if (device->is_there && !device->used_at && couch->event_count > 0 && couch_may_join(couch, device)) {
            return index == COUCH_KEYBOARD ? "Enter" : "Start";
        }
    }
    return NULL;
}

void couch_overlay_draw(const Couch *couch, Canvas *canvas, CouchRules rules, Micros now) {
    if (!rules.is_open) { return; }
    Vec at = vec(PLATE_GAP, rules.is_fighting ? BELOW_BARS : 2);
    bool is_shared = couch_size(couch) > 1;
    for (const CouchDevice *device = couch->devices; device < couch->devices + COUCH_DEVICE_COUNT; device++) {
        if (!device->is_held || now - device->held_since < TAP_MAX) { continue; }
        Line text = device->owner ? line_of("\u200E%s: keep holding to leave", couch_name_at(couch, device->owner))
                                  : line_of("Keep holding to join");
        draw_plate(canvas, &at, text.text, INFINITY, COLOR_ACCENT,
                   saturate((float)(now - device->held_since) / JOIN_HOLD));
    }
    int awaiting = couch_awaiting_pad(couch);
    if (is_shared && awaiting >= 0) {
        Line text = line_of("\u200E%s: plug in your pad, and press a button on it", couch_name_at(couch, awaiting));
        draw_plate(canvas, &at, text.text, INFINITY, couch_color_of(couch_at(couch, awaiting)), 0);
    }
    if (rules.is_fighting || at.x > PLATE_GAP) { return; }
    /* A room shows its party itself. */
    for (int place = 0; is_shared && !couch->first->client && place < PLAYERS_MAX; place++) {
        const CouchPlayer *player = couch_at(couch, place);
        if (player->is_present) {
            draw_plate(canvas, &at, couch_name_at(couch, place), NAME_WIDTH, couch_color_of(player), 0);
        }
    }
    const char *button = spare_button(couch);
    if (button) { draw_plate(canvas, &at, line_of("Hold %s to join", button).text, INFINITY, COLOR_TEXT_DIM, 0); }
}
