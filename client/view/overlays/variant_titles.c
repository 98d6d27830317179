#include "core/text.h"
#include "view/overlays/overlays.h"
#include "view/paint/label.h"
#include "view/space.h"

/* Over the head, where it gives way to a wind-up's icon. */
void draw_variant_titles(const OverlayContext *overlay, Transform camera) {
    canvas_begin(overlay->canvas, 1);
    const FigureSet *figures = overlay->figures;
    for (const EnemyFigure *enemy = figures->enemies; enemy < figures->enemies + figures->enemy_count; enemy++) {
        if (!enemy->variant.title[0] || enemy->telegraph.harm || enemy->record->kind == RECORD_DEATH) { continue; }
        char title[2 * sizeof enemy->variant.title];
        text_copy_capitals(title, sizeof title, enemy->variant.title);
        Vec at = transform_point(camera, art_point(vec_add(enemy->body.centre, vec(0, enemy->body.half.y))));
        TextStyle style = {FONT_BOLD, 13 * overlay->options.ui_scale, 2, ALIGN_CENTRE, COLOR_INK, 0};
        canvas_text(overlay->canvas, title, vec(at.x + 1, at.y - 21), style);
        style.color = color_hex(enemy->variant.colour);
        canvas_text(overlay->canvas, title, vec(at.x, at.y - 22), style);
    }
}
