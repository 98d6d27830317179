/* The jaws round a player whom an enemy holds. */
#include "sim/team.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

/* Two toothed jaws round a player. `gape` is 0 when they are shut. */
static void draw_jaws(Canvas *canvas, Vec at, float gape, float shown) {
    Color edge = color_fade(COLOR_DODGE_EDGE, shown), red = color_fade(COLOR_DODGE, shown);
    for (int side = -1; side <= 1; side += 2) {
        Vec centre = vec(at.x + (float)side * (gape * 60 - 14), at.y);
        float middle = side > 0 ? 0 : 180;
        canvas_arc(canvas, centre, 70, middle - 55, 110, 11, edge);
        canvas_arc(canvas, centre, 70, middle - 54, 108, 7, red);
        for (int tooth = -1; tooth <= 1; tooth++) {
            float degrees = middle + 42 * (float)tooth;
            const Vec corners[] = {vec_along(centre, heading(degrees - 10), 67),
                                   vec_along(centre, heading(degrees), 42),
                                   vec_along(centre, heading(degrees + 10), 67)};
            canvas_polygon(canvas, corners, 3, red);
            canvas_outline(canvas, corners, 3, 1.5F, edge);
        }
    }
}

static void draw_hold(const OverlayContext *overlay, const EnemyFigure *enemy) {
    const Frame *frame = overlay->frame;
    const Telegraph *telegraph = &enemy->telegraph;
    int seat = enemy->record->enemy.target_seat;
    if (!seat_is_present(frame, seat)) { return; }
    Vec at = art_point(middle_of_player(frame, seat));
    if (frame->avatars[seat].move != MOVE_HELD) {
        if (!telegraph->hit || telegraph->hit->role != HIT_GRAB) { return; }
        draw_jaws(overlay->canvas, at, progress(telegraph->ticks_left, 0, 50), progress(enemy->age, 0, 8));
        return;
    }
    draw_jaws(overlay->canvas, at, 0, 1);
    if (enemy->action->check.kind == CHECK_DAMAGE) {
        draw_tether(overlay, at, art_point(enemy_part_place(enemy, enemy->action->check.part)), COLOR_TEAM);
    }
    const PlayerState *own = own_state_of(frame, seat);
    if (!own || frame->spectating) { return; }
    Pips pips = {PIP_PARRY, enemy->action->hold.parries, .filled = own->hold_parries, .shown = 1};
    draw_pips(overlay, pips, vec(at.x, at.y + 96));
}

void draw_holds(const OverlayContext *overlay) {
    const FigureSet *figures = overlay->figures;
    for (const EnemyFigure *enemy = figures->enemies; enemy < figures->enemies + figures->enemy_count; enemy++) {
        if (enemy->action && enemy->action->hold.until > 0) { draw_hold(overlay, enemy); }
    }
}
