#include "scenes/couch_overlay.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

static const Micros TAP_MAX = 200 * MICROS_PER_MILLI; /* A press that pauses shows nothing. */

enum { MARGIN = 14, PLATE_HEIGHT = 26, PLATE_GAP = 4, NAME_WIDTH = 150 };

Color couch_color_of(const CouchPlayer *player) {
    const Frame *frame = player->client ? client_frame(player->client) : NULL;
    return color_of_player(frame && !frame->spectating ? frame->seat : player->place);
}

/* Draws one under the other. `share` of it is filled. */
static void draw_plate(Canvas *canvas, float *y, const char *text, float width_max, Color color, float share) {
    TextStyle style = {FONT_TEXT, 15, 0, ALIGN_LEFT, COLOR_TEXT, MIN(width_max, canvas->size.x - 4 * MARGIN)};
    Rect plate = {MARGIN, *y, MIN(canvas_text_width(canvas, text, style), style.width_max) + 24, PLATE_HEIGHT};
    canvas_rect(canvas, plate, color_fade(COLOR_PANEL, 0.86F));
    canvas_rect(canvas, (Rect){plate.x, plate.y, MAX(plate.width * share, 3), plate.height},
                color_fade(color, share > 0 ? 0.5F : 1));
    canvas_text(canvas, text, vec(plate.x + 13, rect_centre(plate).y), style);
    *y += PLATE_HEIGHT + PLATE_GAP;
}

/* A pad that nobody has played with, or else the keyboard; as "Start" or "Enter". NULL for neither, and until the
 * first player has shown which device is theirs. */
static const char *spare_button(const Couch *couch) {
    for (int index = 0; index <= COUCH_KEYBOARD; index++) {
        const CouchDevice *device = &couch->devices[index];
        if (device->is_there && !device->used_at && couch->event_count > 0 && couch_may_join(couch, device)) {
            return index == COUCH_KEYBOARD ? "Enter" : "Start";
        }
    }
    return NULL;
}

void couch_overlay_draw(const Couch *couch, Canvas *canvas, CouchRules rules, Micros now) {
    if (!rules.is_open) { return; }
    float y = rules.is_fighting ? 64 : MARGIN, top = y;
    bool is_shared = couch_size(couch) > 1;
    for (const CouchDevice *device = couch->devices; device < couch->devices + COUCH_DEVICE_COUNT; device++) {
        if (!device->is_held || now - device->held_since < TAP_MAX) { continue; }
        Line text = device->owner ? line_of("\u200E%s: keep holding to leave", couch_name_at(couch, device->owner))
                                  : line_of("Keep holding to join");
        draw_plate(canvas, &y, text.text, INFINITY, COLOR_ACCENT,
                   saturate((float)(now - device->held_since) / JOIN_HOLD));
    }
    int awaiting = couch_awaiting_pad(couch);
    if (is_shared && awaiting >= 0) {
        Line text = line_of("\u200E%s: plug in your pad, and press a button on it", couch_name_at(couch, awaiting));
        draw_plate(canvas, &y, text.text, INFINITY, couch_color_of(couch_at(couch, awaiting)), 0);
    }
    if (rules.is_fighting || y > top) { return; }
    for (int place = 0; is_shared && place < PLAYERS_MAX; place++) {
        const CouchPlayer *player = couch_at(couch, place);
        if (player->is_present) {
            draw_plate(canvas, &y, couch_name_at(couch, place), NAME_WIDTH, couch_color_of(player), 0);
        }
    }
    const char *button = spare_button(couch);
    if (button) { draw_plate(canvas, &y, line_of("Hold %s to join", button).text, INFINITY, COLOR_TEXT_DIM, 0); }
}
