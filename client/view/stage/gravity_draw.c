#include "sim/field.h"
#include "view/paint/easing.h"
#include "view/space.h"
#include "view/stage/fixtures.h"

#define ARROW_PITCH 150.0F
#define FLIP_WARNING_TICKS 80.0F

/* Columns of arrows that have drifted `drift` of their pitch. `down` is 1 for down the screen, or -1. */
static void draw_arrows(Canvas *canvas, Rect area, Rect view, float down, float drift, float size, Color color) {
    float left = MAX(area.x + size, view.x - size), right = MIN(area.x + area.width - size, view.x + view.width + size);
    float top = MAX(area.y, view.y - ARROW_PITCH), bottom = MIN(area.y + area.height, view.y + view.height + size);
    for (int column = (int)ceilf(left / ARROW_PITCH); (float)column * ARROW_PITCH < right; column++) {
        for (int row = (int)floorf(top / ARROW_PITCH) - 2; (float)(row - 1) * ARROW_PITCH < bottom; row++) {
            float y = ((float)row + down * drift + (column % 2 ? 0.5F : 0)) * ARROW_PITCH;
            float inside = progress(MIN(y - area.y, area.y + area.height - y), 10, 70);
            if (inside == 0) { continue; }
            for (int i = 0; i < 2; i++) {
                canvas_chevron(canvas, vec((float)column * ARROW_PITCH, y - down * size * 0.7F * (float)i),
                               vec(0, down), size, color_fade(color, inside / (float)(i + 1)));
            }
        }
    }
}

/* Outside any gravity zone. */
static bool is_turned_over(const Field *field, int seat) {
    return field->flipped != (field->split >> MAX(seat, 0) & 1);
}

/* Streaks that run the way a swinging gravity carries the players. */
static void draw_pull(const OverlayContext *overlay, float pull, Color color) {
    enum { STREAKS = 22 };
    Rect view = art_rect(overlay->view);
    float strength = progress(fabsf(pull), 0, 0.05F), way = copysignf(1, pull);
    for (int i = 0; i < STREAKS && strength > 0; i++) {
        float run = (float)fmod(overlay->clock * 0.8 + i * 0.618, 1);
        Vec tip = vec(view.x + view.width * fmodf((float)i * 0.383F, 1) + way * 260 * (run - 0.5F),
                      view.y + view.height * ((float)i + 0.5F) / STREAKS);
        Color faded = color_fade(color, strength * sine_of_turns(run / 2));
        canvas_stroke(overlay->canvas,
                      (StrokePoint[]){{tip, 3, faded}, {{tip.x - way * 130 * strength, tip.y}, 0, faded}}, 2,
                      EDGE_CRISP);
        canvas_chevron(overlay->canvas, tip, vec(way, 0), 12, faded);
    }
}

void draw_gravity_zones(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    const Level *level = &frame->content->level;
    Field field = field_at(frame->content, frame->timeline, frame->tick);
    Color edge = overlay->ground->edge, strong = color_fade(edge, 0.2F), weak = color_fade(edge, 0.03F);
    float drift = (float)fmod(overlay->clock * 0.7, 1);
    for (int i = 0; i < level->zone_count; i++) {
        Box box;
        if (level->zones[i].kind != ZONE_GRAVITY ||
            !zone_box_at(level, frame->timeline, &level->zones[i], frame->tick, &box) ||
            !boxes_overlap(box, overlay->view)) {
            continue;
        }
        Rect area = art_rect(box);
        canvas_gradient_down(overlay->canvas, area, field.flipped ? weak : strong, field.flipped ? strong : weak);
        canvas_frame(overlay->canvas, area, 2.5F, color_fade(edge, 0.6F));
        draw_arrows(overlay->canvas, area, art_rect(overlay->view), field.flipped ? 1 : -1, drift, 16,
                    color_fade(edge, 0.55F));
    }
    draw_pull(overlay, field.pull, color_fade(color_mix(edge, COLOR_WHITE, 0.4F), 0.6F));
    if (is_turned_over(&field, frame->seat)) {
        Rect all = art_rect(box_grown(overlay->view, 2));
        draw_arrows(overlay->canvas, all, all, -1, drift, 10, color_fade(edge, 0.14F));
    }
}

/* A split or a swing has no record for each turn, so the ticks ahead are tried. */
static float ticks_until_set_flip(const Frame *frame) {
    Field now = field_at(frame->content, frame->timeline, frame->tick);
    for (Tick tick = frame->tick + 1; tick <= frame->tick + (Tick)FLIP_WARNING_TICKS; tick++) {
        Field then = field_at(frame->content, frame->timeline, tick);
        if (is_turned_over(&then, frame->seat) != is_turned_over(&now, frame->seat)) {
            return drawn_ticks_until(frame, tick);
        }
    }
    return INFINITY;
}

float ticks_until_flip(const Frame *frame) {
    float soonest = INFINITY;
    for (int i = 0; i < frame->timeline->count; i++) {
        const Record *record = &frame->timeline->records[i];
        if (record->kind == RECORD_SETTING && record->subject == SETTING_GRAVITY) {
            return ticks_until_set_flip(frame);
        }
        Tick turn = record->from > frame->tick ? record->from : record->until;
        if (record->kind == RECORD_FLIP && record->from < record->until && turn > frame->tick && turn != TICK_NEVER) {
            soonest = MIN(soonest, drawn_ticks_until(frame, turn));
        }
    }
    return soonest;
}

/* Arrows gather speed toward the new floor, which lights up, and a dial beside one's own player counts down. */
void draw_flip_warning(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    float nearness = progress(ticks_until_flip(frame), FLIP_WARNING_TICKS, 0), shown = saturate(nearness * 6);
    if (nearness == 0) { return; }
    Canvas *canvas = overlay->canvas;
    Field field = field_at(frame->content, frame->timeline, frame->tick);
    float down = is_turned_over(&field, frame->seat) ? 1 : -1;
    Color color = color_mix(overlay->ground->edge, COLOR_WHITE, 0.5F);
    Color wash = color_fade(color, (overlay->options.flashes ? 0.4F : 0.1F) * nearness), clear = color_fade(wash, 0);
    Rect view = art_rect(overlay->view),
         half = {view.x, view.y + (down > 0 ? view.height / 2 : 0), view.width, view.height / 2};
    canvas_flush(canvas);
    canvas_gradient_down(canvas, half, down > 0 ? clear : wash, down > 0 ? wash : clear);
    canvas_flush(canvas);
    draw_arrows(canvas, view, view, down, fmodf(3 * nearness * nearness, 1), 24, color_fade(color, 0.45F * shown));

    const Avatar *avatar = &frame->avatars[MAX(frame->seat, 0)];
    if (!avatar_is_present(avatar)) { return; }
    float scale = overlay_icon_scale(overlay);
    Vec at = overlay_clear_of_markers(overlay, art_point(avatar_overhead(avatar, &frame->content->player, 1.7F)),
                                      vec(28 * scale, 28 * scale));
    canvas_disc(canvas, at, 26 * scale, color_fade(COLOR_INK, 0.75F * shown));
    canvas_arc(canvas, at, 26 * scale, -90, 360 * nearness, 4 * scale, color_fade(color, shown));
    for (int i = 0; i < 2; i++) {
        canvas_chevron(canvas, vec(at.x, at.y + down * 12 * scale * (float)i - down * 2), vec(0, down), 12 * scale,
                       color_fade(COLOR_WHITE, shown));
    }
}
