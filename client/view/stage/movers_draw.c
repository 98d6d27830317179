#include "sim/movers.h"
#include "view/paint/easing.h"
#include "view/space.h"
#include "view/stage/fixtures.h"
#include "view/stage/ground.h"

#define WARNING_TICKS 90.0F
#define HULL_DEPTH 34.0F

static bool is_deflected(const Frame *frame, const Record *action, int threat) {
    for (int i = 0; i < frame->timeline->count; i++) {
        const Record *record = &frame->timeline->records[i];
        if (record->kind == RECORD_SHOT_END && record->subject == action->id && record->shot_end.threat == threat) {
            return true;
        }
    }
    return false;
}

float ticks_until_felled(const Frame *frame, int mover) {
    float soonest = INFINITY;
    for (int i = 0; i < frame->timeline->count; i++) {
        const Record *record = &frame->timeline->records[i];
        if (!record_is_action(record) || record->from > frame->tick) { continue; }
        const Action *action = &frame->content->actions[record->enemy.index];
        for (int index = 0; index < action->shot_count; index++) {
            const Shot *shot = &action->shots[index];
            Tick fired = record->from + shot->tick, lands = fired + shot->ticks;
            if (!shot->fells || fired >= record->until || lands < frame->tick) { continue; }
            Box box = box_grown(mover_place(&frame->content->level, frame->timeline, mover, lands, 0), 0.05F);
            if (boxes_overlap(box, (Box){.centre = vec_of(record->enemy.aim)}) &&
                !is_deflected(frame, record, action->hit_count + index)) {
                soonest = MIN(soonest, drawn_ticks_until(frame, lands));
            }
        }
    }
    return soonest;
}

static void draw_track(Canvas *canvas, const Mover *mover, const GroundStyle *style) {
    if (vec_length(mover->swing) < 1.5F) { return; }
    const Vec ends[] = {art_point(vec_sub(mover->home.centre, mover->swing)),
                        art_point(vec_add(mover->home.centre, mover->swing))};
    canvas_line(canvas, ends[0], ends[1], 7, color_fade(style->body, 0.6F));
    canvas_line(canvas, ends[0], ends[1], 1.5F, color_fade(style->edge, 0.4F));
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        canvas_disc(canvas, ends[i], 10, style->body);
        canvas_ring(canvas, ends[i], 6, 2, color_fade(style->edge, 0.6F));
    }
}

/* A platform that does not crumble is a hull on two jets. Its top lies along the x axis. */
static void draw_hull(Canvas *canvas, float half, const GroundStyle *style, float thrust) {
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * half * 0.45F;
        const StrokePoint jet[] = {{{x, HULL_DEPTH}, 30, style->edge},
                                   {{x, HULL_DEPTH + 64 * thrust}, 4, color_fade(style->edge, 0)}};
        canvas_stroke(canvas, jet, 2, EDGE_SOFT);
        const Vec nozzle[] = {{x - 17, 20}, {x + 17, 20}, {x + 11, HULL_DEPTH + 8}, {x - 11, HULL_DEPTH + 8}};
        canvas_polygon(canvas, nozzle, 4, style->body);
    }
    const Vec hull[] = {{-half, 0}, {half, 0}, {half, 10}, {half * 0.72F, HULL_DEPTH}, {-half * 0.72F, HULL_DEPTH},
                        {-half, 10}};
    canvas_polygon(canvas, hull, 6, style->body);
    canvas_gradient_down(canvas, (Rect){-half, 0, 2 * half, 11}, style->deck_far, style->deck_near);
    canvas_outline(canvas, hull, 6, 1.6F, color_fade(style->edge, 0.5F));
    canvas_lit_line(canvas, vec(-half * 0.22F, 22), vec(half * 0.22F, 22), 3, style->edge);
    canvas_lit_line(canvas, vec(-half, 0), vec(half, 0), 3.5F, style->edge);
}

/* One that crumbles is a row of loose shards, which part as it goes. */
static void draw_shards(Canvas *canvas, float half, const GroundStyle *style, float parted) {
    int count = MAX(ornaments_along(half, 22), 2);
    float width = 2 * half / (float)count;
    for (int i = 0; i < count; i++) {
        float left = width * (float)i - half + 3, right = left + width - 6, y = parted * (float)(i * 7 % 5);
        const Vec shard[] = {{left, y},
                             {right, y},
                             {right - 3, y + 18},
                             {left + width * 0.4F, y + 34 + (float)(i * 5 % 3) * 12},
                             {left, y + 14}};
        canvas_polygon(canvas, shard, 5, i % 2 ? style->plate : style->deck_far);
        canvas_outline(canvas, shard, 5, 1.5F, color_fade(style->edge, 0.5F));
        canvas_lit_line(canvas, shard[0], shard[1], 3, style->edge);
    }
}

/* Arrows under it point the way that it is about to go. Between them, a star says that a parry can still save it. */
static void draw_fall_warning(const OverlayContext *overlay, float half, float strength, const Harm *harm) {
    Canvas *canvas = overlay->canvas;
    Color color = edge_of_harm(harm);
    draw_harm_icon(overlay, harm, vec(0, 62), 0.6F, strength);
    canvas_lit_line(canvas, vec(-half, 0), vec(half, 0), 5, color_fade(color, strength));
    float slid = (float)fmod(overlay->clock * 2, 1);
    for (int i = -1; i <= 1; i += 2) {
        canvas_chevron(canvas, vec((float)i * half * 0.7F, 52 + 26 * slid), vec(0, 1), 18,
                       color_fade(color, strength * (1 - slid * slid)));
    }
}

static void draw_mover(const OverlayContext *overlay, int index) {
    const Frame *frame = overlay->frame;
    const Level *level = &frame->content->level;
    const Mover *mover = &level->movers[index];
    MoverTrip trip = mover_state(level, frame->timeline, index, frame->tick);
    GroupState group = group_at(level, frame->timeline, mover->group, frame->tick, frame->behind);
    bool is_gone = !group.present && group.toggles == TICK_NEVER;
    if (is_gone && trip.state == MOVER_WAITING) { return; }
    Rect home = art_rect(mover_place(level, frame->timeline, index, frame->tick, frame->behind));
    float going = group.present ? progress(drawn_ticks_until(frame, group.toggles), SETTING_WARNING_TICKS, 0) : 0;
    float half = home.width / 2, drop = mover_drop(trip, frame->behind);
    float shake = trip.state == MOVER_SHAKING ? 0.3F + (float)trip.age / MOVER_SHAKE_TICKS : going * 1.3F;
    const GroundStyle *style = overlay->ground;
    if (!mover_bears(trip) && !is_gone) {
        canvas_dashes(overlay->canvas, vec(home.x, home.y), vec(home.x + home.width, home.y), 2,
                      color_fade(style->edge, 0.3F));
    }
    Vec at =
        vec(home.x + half + 4 * shake * tremble(overlay->options, overlay->clock, 17, 0), home.y + drop * ART_PER_UNIT);
    float tilt = trip.state == MOVER_FALLING ? drop * (index % 2 ? 3.0F : -3.0F)
                                             : shake * tremble(overlay->options, overlay->clock, 11, 0);
    GroundStyle worn = *style;
    if (!mover_bears(trip)) { worn.edge = color_shade(style->edge, 0.45F); }

    Transform before = canvas_warp(overlay->canvas, transform_at(at, tilt, 1));
    if (mover->crumbles) {
        draw_shards(overlay->canvas, half, &worn, trip.state == MOVER_FALLING ? 2 + drop * 3 : shake * 1.5F);
    } else {
        draw_hull(overlay->canvas, half, &worn,
                  trip.state == MOVER_FALLING ? 0 : 1 + 0.15F * flicker(overlay->options, overlay->clock, 6, 0));
    }
    if (shake > 0) {
        draw_fall_warning(overlay, half, saturate(shake), &(Harm){.parryable = false});
    } else if (trip.state == MOVER_HOME) {
        float threat = progress(ticks_until_felled(frame, index), 2 * WARNING_TICKS, WARNING_TICKS / 2);
        if (threat > 0) { draw_fall_warning(overlay, half, threat, &(Harm){.parryable = true}); }
    }
    canvas_unwarp(overlay->canvas, before);
}

void draw_movers(const OverlayContext *overlay) {
    const Level *level = &overlay->frame->content->level;
    for (int i = 0; i < level->mover_count; i++) {
        const Mover *mover = &level->movers[i];
        Box range = box_grown(mover->home, vec_length(mover->swing) + 2);
        range.half.y += mover_drop((MoverTrip){MOVER_WAITING, 0}, 0);
        if (!mover->group && !boxes_overlap(range, overlay->view)) { continue; }
        if (!mover->group) { draw_track(overlay->canvas, mover, overlay->ground); }
        draw_mover(overlay, i);
    }
}
