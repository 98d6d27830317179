#include "scenes/gauntlet/road.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

static void draw_stop(Canvas *canvas, Vec at, bool is_boss, float radius, Color fill, Color edge) {
    if (!is_boss) {
        canvas_disc(canvas, at, radius * 0.5F, fill);
        canvas_ring(canvas, at, radius * 0.5F, 2, edge);
        return;
    }
    Vec corners[4];
    for (int corner = 0; corner < 4; corner++) { corners[corner] = vec_along(at, heading(90 * (float)corner), radius); }
    canvas_polygon(canvas, corners, 4, fill);
    canvas_outline(canvas, corners, 4, 2, edge);
    draw_star(canvas, at, radius * 0.6F, color_fade(fill.r > 0.5F ? COLOR_INK : edge, edge.a));
}

void draw_road(Canvas *canvas, const GauntletNews *run, Rect place, float age) {
    float shown = progress(age, 0, 0.3F), pitch = place.width / (float)MAX(run->fights, 1), y = rect_centre(place).y;
    float radius = MIN(place.height / 2, pitch * 0.48F), left = place.x + pitch / 2;
    float lit = (float)run->reached * ease_out(progress(age, 0, 0.9F));
    Color gold = color_fade(COLOR_PARRY, shown);
    canvas_line(canvas, vec(left, y), vec(left + place.width - pitch, y), 2, color_fade(COLOR_PANEL_EDGE, shown));
    canvas_line(canvas, vec(left, y), vec(left + pitch * MIN(lit, (float)run->fights - 1), y), 3, gold);
    for (int fight = 0; fight < run->fights; fight++) {
        Vec at = vec(left + pitch * (float)fight, y);
        bool is_won = (float)fight + 0.5F < lit, is_next = fight == run->reached;
        Color edge = !is_next ? COLOR_TEXT_DIM : run->outcome == GAUNTLET_LOST ? COLOR_DODGE : COLOR_FOCUS;
        edge = is_won ? gold : color_fade(edge, shown);
        draw_stop(canvas, at, run->boss_places >> fight & 1, radius, is_won ? gold : color_fade(COLOR_PANEL, shown),
                  edge);
        if (!is_next) { continue; }
        float tip = y - radius - 4 + 2 * sinf(age * 5);
        canvas_glow(canvas, at, vec(3 * radius, 3 * radius), color_light(edge, 0.3F));
        canvas_polygon(canvas, (Vec[]){{at.x - 7, tip - 10}, {at.x + 7, tip - 10}, {at.x, tip}}, 3, edge);
    }
}

void draw_boons_held(View *view, const Kits *kits, const BoonSet *boons, Rect place, float alpha) {
    int left = 0;
    for (int boon = 0; boon < kits->boon_count; boon++) { left += boon_set_has(boons, boon); }
    float pitch = MIN(place.height, (place.width - place.height) / (float)MAX(left - 1, 1));
    for (int boon = 0; boon < kits->boon_count; boon++) {
        if (!boon_set_has(boons, boon)) { continue; }
        Vec at = vec(place.x + place.width - place.height / 2 - pitch * (float)--left, rect_centre(place).y);
        view_draw_icon(view, kits->boons[boon].label.icon.text, at, place.height, color_fade(COLOR_WHITE, alpha));
    }
}

void draw_latecomers_wait(Canvas *canvas, Vec size, const Frame *frame, float age) {
    const GauntletNews *run = &frame->gauntlet;
    if (frame->spectating) { return; }
    int own = 0, late = 0, last = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!frame_is_own(frame, seat)) { continue; }
        own++;
        late += is_latecomer(frame, seat);
        if (is_latecomer(frame, seat)) { last = seat; }
    }
    if (late == 0) { return; }
    /* It is small while others at this screen are fighting. */
    Rect plate = rect_around(vec(size.x / 2, late == own ? 158 : 126), MIN(500, size.x - 200), late == own ? 104 : 36);
    Line text = late == own ? line_of("You join after this fight")
                : late > 1  ? line_of("%d of you join after this fight", late)
                            : line_of("P%d joins after this fight", last + 1);
    canvas_panel(canvas, plate, color_fade(COLOR_PANEL, 0.86F), COLOR_PANEL_EDGE);
    draw_capitals_to_fit(canvas, text.text, vec(size.x / 2, plate.y + 18 + (late == own ? 4.0F : 0.0F)),
                         (TextStyle){FONT_BOLD, 16, 3, ALIGN_CENTRE, color_of_player(last), plate.width - 50});
    if (late < own) { return; }
    draw_road(canvas, run, rect_around(vec(size.x / 2, plate.y + 60), plate.width - 70, 18), age);
    canvas_text(canvas, line_of("Fight %d of %d", run->place + 1, run->fights).text, vec(size.x / 2, plate.y + 87),
                (TextStyle){FONT_TEXT, 16, 0, ALIGN_CENTRE, COLOR_TEXT_DIM, 0});
}
