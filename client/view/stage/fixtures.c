#include "view/stage/fixtures.h"

#include "sim/field.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define COLOR_POWER color_hex(0x9FD8FF)
#define GATE_TICKS 16.0F
#define GATE_SEGMENT 60.0F

static void draw_checkpoint(const OverlayContext *overlay, const Zone *zone, bool is_reached) {
    Canvas *canvas = overlay->canvas;
    Vec foot = art_point(vec(zone->box.centre.x, box_bottom(zone->box))), lamp = vec(foot.x, foot.y - 196);
    Color edge = overlay->ground->edge, lit = is_reached ? color_mix(edge, COLOR_WHITE, 0.6F) : color_shade(edge, 0.4F);
    picture_draw(canvas, overlay->art->props.zones[ZONE_CHECKPOINT], transform_at(foot, 0, 1), lit,
                 is_reached ? 0.6F : 0);
    if (!is_reached) { return; }
    canvas_glow(canvas, lamp, vec(120, 120), color_light(edge, 0.35F));
    canvas_sprite(canvas, &overlay->art->effects.star->base, transform_at(lamp, 45, 0.4F), COLOR_WHITE);
    for (int i = 0; i < 3; i++) {
        canvas_arc(canvas, lamp, 48, 120 * (float)i + (float)fmod(overlay->clock * 50, 360), 76, 3, lit);
    }
}

static void draw_exit(const OverlayContext *overlay, const Zone *zone) {
    Canvas *canvas = overlay->canvas;
    Vec foot = art_point(vec(zone->box.centre.x, box_bottom(zone->box)));
    Color edge = overlay->ground->edge, bright = color_mix(edge, COLOR_WHITE, 0.7F);
    canvas_gradient_down(canvas, (Rect){foot.x - 78, foot.y - 290, 156, 290}, color_fade(edge, 0.35F), bright);
    for (int i = 0; i < 3; i++) {
        float share = (float)fmod(overlay->clock * 0.6 + i / 3.0, 1);
        canvas_chevron(canvas, vec(foot.x - 36 + 96 * share, foot.y - 130), vec(1, 0), 34,
                       color_fade(COLOR_WHITE, sine_of_turns(share / 2)));
    }
    picture_draw(canvas, overlay->art->props.zones[ZONE_EXIT], transform_at(foot, 0, 1), bright, 0.6F);
    canvas_glow(canvas, vec(foot.x, foot.y - 110), vec(260, 280), color_light(edge, 0.25F));
}

static bool is_taken_by_all(const Frame *frame, int zone) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (own_state_of(frame, seat) && !index_set_has(&own_state_of(frame, seat)->taken, zone)) { return false; }
    }
    return frame->own != NULL;
}

/* Each screen has its own, who lies under a revive ring until its players have guarded there long enough. */
static void draw_revive_dummy(const OverlayContext *overlay, int zone) {
    const Frame *frame = overlay->frame;
    Canvas *canvas = overlay->canvas;
    float revived = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const PlayerState *player = own_state_of(frame, seat);
        if (player && player->move == MOVE_GUARD && index_set_has(&player->touching, zone)) {
            revived = MAX(revived, saturate((float)player->move_age / (float)frame->content->player.revive.ticks));
        }
    }
    const Picture *picture = overlay->art->props.zones[ZONE_PROMPT];
    Box box = frame->content->level.zones[zone].box;
    Vec foot = art_point(vec(box.centre.x, box_bottom(box))), ring = vec(foot.x, foot.y - 170);
    if (is_taken_by_all(frame, zone)) {
        picture_draw(canvas, picture, transform_at(foot, 0, 1), COLOR_TEAM, 0.6F);
        return;
    }
    float lying = 1 - revived * revived * revived;
    canvas_glow(canvas, foot, vec(box.half.x * ART_PER_UNIT * 1.3F, 14), color_fade(COLOR_TEAM, 0.5F));
    picture_draw(canvas, picture, transform_at(vec_add(foot, vec_scale(vec(-60, -16), lying)), 86 * lying, 1),
                 COLOR_TEAM, revived);
    canvas_disc(canvas, ring, 24, color_fade(COLOR_INK, 0.55F));
    canvas_ring(canvas, ring, 23, 4, color_fade(COLOR_TEAM, 0.3F));
    canvas_chevron(canvas, ring, vec(0, -1), 12, COLOR_TEAM);
    if (revived > 0) { canvas_arc(canvas, ring, 23, -90, 360 * revived, 5, COLOR_TEAM); }
}

static bool is_in_sight(const OverlayContext *overlay, Box box) {
    return boxes_overlap(box_grown(box, 5), overlay->view);
}

void draw_landmarks(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    const Level *level = &frame->content->level;
    int latest = field_at(frame->content, frame->timeline, frame->tick).checkpoint;
    for (int i = 0; i < level->zone_count; i++) {
        const Zone *zone = &level->zones[i];
        if (!is_in_sight(overlay, zone->box)) { continue; }
        if (zone->kind == ZONE_CHECKPOINT) { draw_checkpoint(overlay, zone, zone->index == latest); }
        if (zone->kind == ZONE_EXIT) { draw_exit(overlay, zone); }
        if (zone->kind == ZONE_PROMPT && zone->lesson == LESSON_REVIVE) { draw_revive_dummy(overlay, i); }
    }
}

float gates_shut_share(const Frame *frame, int arena) {
    float share = 0;
    for (int i = 0; i < frame->timeline->count; i++) {
        const Record *record = &frame->timeline->records[i];
        if (record->kind != RECORD_ARENA || record->subject != (uint32_t)arena) { continue; }
        float early = drawn_ticks_until(frame, record->from), late = -drawn_ticks_until(frame, record->until);
        share = MAX(share, progress(MAX(early - 1, late), GATE_TICKS, 0));
    }
    return share;
}

/* A chain of plates that drops from above, just outside the arena. `inward` is 1 or -1. */
static void draw_gate(const OverlayContext *overlay, Rect arena, float inward, float shut) {
    Canvas *canvas = overlay->canvas;
    const GroundStyle *style = overlay->ground;
    Rect view = art_rect(overlay->view);
    float face = inward > 0 ? arena.x : arena.x + arena.width, x = face - inward * 24, floor = arena.y + arena.height;
    if (x < view.x - 200 || x > view.x + view.width + 200) { return; }
    float top = MAX(MIN(arena.y, view.y), view.y - GATE_SEGMENT), tip = lerp(top, floor, ease_in(shut));
    for (int side = -1; side <= 1; side += 2) {
        canvas_line(canvas, vec(x + 17 * (float)side, top), vec(x + 17 * (float)side, floor), 2,
                    color_fade(style->edge, 0.16F));
    }
    if (shut == 0 || tip <= top) { return; }
    Color veil = color_light(style->edge, 0.3F), clear = color_fade(veil, 0);
    canvas_gradient_across(canvas, (Rect){MIN(face, face + inward * 70), top, 70, tip - top}, inward > 0 ? veil : clear,
                           inward > 0 ? clear : veil);
    int hidden = MAX((int)((tip - view.y - view.height) / GATE_SEGMENT) - 2, 0);
    for (int i = hidden; tip - (float)i * GATE_SEGMENT > top; i++) {
        float y = tip - (float)i * GATE_SEGMENT;
        const Vec plate[] = {{x - 24, y - 62}, {x + 24, y - 62}, {x + 24, y - 8}, {x, y + 8}, {x - 24, y - 8}};
        canvas_polygon(canvas, plate, 5, i % 2 ? style->plate : style->deck_far);
        canvas_outline(canvas, plate, 5, 2.5F, style->body);
        canvas_chevron(canvas, vec(x, y - 18), vec(0, 1), 13, color_fade(style->edge, 0.8F));
    }
    canvas_lit_line(canvas, vec(face, top), vec(face, tip), 3, style->edge);
}

void draw_gates(const OverlayContext *overlay) {
    const Level *level = &overlay->frame->content->level;
    for (int i = 0; i < level->arena_count; i++) {
        if (!is_in_sight(overlay, level->arenas[i].box)) { continue; }
        float shut = gates_shut_share(overlay->frame, i);
        draw_gate(overlay, art_rect(level->arenas[i].box), 1, shut);
        draw_gate(overlay, art_rect(level->arenas[i].box), -1, shut);
    }
}

void draw_pickups(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    const Level *level = &frame->content->level;
    const Color colors[] = {color_hex(0xA8FFE0), COLOR_ACCENT, COLOR_POWER};
    for (int i = 0; i < level->zone_count; i++) {
        const Zone *zone = &level->zones[i];
        if (zone->kind < ZONE_HEALTH || zone->kind > ZONE_POWER || !is_in_sight(overlay, zone->box) ||
            is_taken_by_all(frame, i)) {
            continue;
        }
        Color color = colors[zone->kind - ZONE_HEALTH];
        Vec at = vec_add(art_point(zone->box.centre), vec(0, 6 * wave(overlay->clock, 0.5F, (float)i * 0.3F)));
        canvas_glow(overlay->canvas, at, vec(70, 70), color_fade(color, 0.4F));
        picture_draw(overlay->canvas, overlay->art->props.zones[zone->kind], transform_at(at, 0, 1), color, 0.4F);
    }
}

void draw_power_auras(const OverlayContext *overlay) {
    enum { RAYS = 7 };
    const Frame *frame = overlay->frame;
    for (const Avatar *avatar = frame->avatars; avatar < frame->avatars + PLAYERS_MAX; avatar++) {
        if (!avatar_is_present(avatar) || !avatar->powered) { continue; }
        Vec at = art_point(middle_of_player(frame, (int)(avatar - frame->avatars)));
        canvas_glow(overlay->canvas, at, vec(95, 130), color_fade(COLOR_POWER, 0.8F));
        for (int i = 0; i < RAYS; i++) {
            float risen = (float)fmod(overlay->clock * 1.3 + i * 0.618, 1);
            Vec tip = vec(at.x + 17 * ((float)i - (RAYS - 1) / 2.0F), at.y + 20 - 130 * risen);
            Color color = color_fade(color_mix(COLOR_POWER, COLOR_WHITE, 0.5F), sine_of_turns(risen / 2));
            const StrokePoint streak[] = {{tip, 7, color}, {vec(tip.x, tip.y + 55), 2, color_fade(color, 0)}};
            canvas_stroke(overlay->canvas, streak, 2, EDGE_SOFT);
            canvas_chevron(overlay->canvas, tip, vec(0, -1), 13, color);
        }
    }
}
