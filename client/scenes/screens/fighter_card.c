#include "scenes/screens/fighter_card.h"

#include "scenes/ui/widgets.h"

void draw_fighter_card(View *view, FighterCard card, Rect place) {
    Canvas *canvas = view_canvas(view);
    const Fighter *fighter = kits_fighter(card.content->kits, card.fighter);
    bool is_low = place.height < 2.5F * FIGHTER_PLATE_HEIGHT, is_small = place.width < 150;
    Rect plate = place, stage = place;
    if (!is_low) {
        plate.height = is_small ? 26 : FIGHTER_PLATE_HEIGHT;
        stage.height -= plate.height;
        plate.y += stage.height;
        canvas_gradient_down(canvas, stage, COLOR_PANEL,
                             color_mix(color_hex(0x221C58), color_hex(0x42369C), card.glow));
        const char *move = view_draw_fighter(view, card.content, card.fighter, stage, card.color, card.clock);
        TextStyle style = {FONT_BOLD, 12, 2, ALIGN_LEFT, COLOR_TEXT_DIM, stage.width - 20};
        if (!is_small) {
            draw_capitals_to_fit(canvas, card.corner ? card.corner : move, vec(stage.x + 10, stage.y + 14), style);
        }
    }
    canvas_rect(canvas, plate, color_mix(COLOR_PANEL, COLOR_TEXT, card.glow));
    Color ink = color_mix(COLOR_TEXT, COLOR_INK, card.glow);
    draw_capitals_to_fit(canvas, fighter->label.title, rect_centre(plate),
                         (TextStyle){FONT_BOLD, is_small ? 15 : 19, 3, ALIGN_CENTRE, ink, plate.width - 12});
    draw_frame(canvas, place, 1 + 2 * card.glow, color_mix(COLOR_PANEL_EDGE, COLOR_FOCUS, card.glow));
}
