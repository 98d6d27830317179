#include "view/overlays/kit_signs.h"

#include "sim/perks.h"
#include "sync/perk_names.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define FADE_TICKS 20.0F
enum { WARD_STUDS = 12 };

void draw_ward(Canvas *canvas, Vec at, float radius, AidAge age, Color color) {
    color = color_fade(color, progress(age.spent, 1, 0.94F));
    canvas_arc(canvas, at, radius, -90 - 180 * age.formed, 360 * age.formed, 2.5F, color_fade(color, 0.8F));
    if (age.formed < 1) { return; }
    canvas_disc(canvas, at, radius, color_fade(color, 0.07F));
    canvas_ring(canvas, at, radius - 9, 16, color_fade(color, 0.13F));
    canvas_arc(canvas, at, radius + 7, -90 - 60 * (1 - age.spent), 120 * (1 - age.spent), 5, color);
    for (int i = 0; i < WARD_STUDS; i++) {
        float degrees = 360 * (float)i / WARD_STUDS + 90 * age.spent;
        Transform place = transform_at(vec_along(at, heading(degrees), radius - 14), degrees, 1);
        const Vec stud[] = {transform_point(place, vec(10, 0)), transform_point(place, vec(3, 6)),
                            transform_point(place, vec(-14, 0)), transform_point(place, vec(3, -6))};
        canvas_polygon(canvas, stud, 4, color_fade(color, 0.75F));
    }
}

void draw_enemy_mark(Canvas *canvas, Vec at, float radius, AidAge age, Color color) {
    color = color_fade(color, saturate(age.formed * 3) * progress(age.spent, 1, 0.94F));
    float closing = 1 - ease_out(age.formed);
    Vec outer[4], inner[4];
    for (int i = 0; i < 4; i++) {
        Vec way = heading(90 * ((float)i + closing));
        outer[i] = vec_along(at, way, radius * (1 + 1.5F * closing));
        inner[i] = vec_along(at, way, radius * 0.55F * (1 - 0.7F * age.spent));
    }
    canvas_polygon(canvas, outer, 4, color_fade(COLOR_INK, 0.45F * color.a * (1 - closing)));
    canvas_outline(canvas, outer, 4, 9, color_fade(COLOR_INK, 0.7F * color.a));
    canvas_outline(canvas, outer, 4, 4.5F, color);
    canvas_polygon(canvas, inner, 4, color_mix(color, color_fade(COLOR_WHITE, color.a), 0.6F));
    canvas_glow(canvas, at, vec(radius * 2, radius * 2), color_light(color, 0.25F));
}

void draw_wards_and_marks(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    const Record *end = frame->timeline->records + frame->timeline->count;
    for (const Record *aid = frame->timeline->records; aid < end && frame->run != RUN_VICTORY; aid++) {
        if (aid->kind != RECORD_AID || frame->tick >= aid->until || aid->until <= aid->from) { continue; }
        const Perk *perk = aid_perk(frame->content, aid);
        AidAge age = {progress(drawn_ticks_until(frame, aid->from), ANNOUNCE_TICKS, 0),
                      saturate(drawn_age(frame, aid) / (float)MAX(perk->ticks, 1))};
        Color color = color_of_player(aid->aid.seat);
        const EnemyFigure *marked = perk->kind == PERK_MARK ? figure_set_enemy(overlay->figures, aid->subject) : NULL;
        if (perk->kind == PERK_WARD) {
            draw_ward(overlay->canvas, art_point(vec_of(aid->aid.at)), perk->radius * ART_PER_UNIT, age, color);
        } else if (marked) {
            draw_enemy_mark(overlay->canvas, art_point(marked->body.centre),
                            CLAMP(marked->body.half.y * 16, 22, 40) + 3 * (float)aid->aid.seat, age, color);
        }
    }
}

void draw_own_shot(Canvas *canvas, const EffectSet *set, const OwnShot *shot, const ShotLook *look, Color color) {
    Vec at = art_point(shot->position), way = vec_direction(art_point(shot->velocity), vec(1, 0));
    float size = shot->deflected ? 1.5F : shot->perk ? 0.65F : 1;
    canvas_glow(canvas, at, vec(36 * size, 36 * size), color_light(color, 0.4F));
    if (look) {
        float degrees = degrees_of(way) - (float)shot->ticks_left * look->spin * 360 / TICKS_PER_SECOND;
        picture_draw(canvas, look->picture, transform_at(at, degrees, 1),
                     color_fade(color, saturate((float)shot->ticks_left / FADE_TICKS)), 0.3F);
        return;
    }
    const StrokePoint tail[] = {{vec_along(at, way, 20 * size), 0, color},
                                {at, 15 * size, color},
                                {vec_along(at, way, -80 * size), 2, color_fade(color, 0)}};
    canvas_stroke(canvas, tail, 3, EDGE_CRISP);
    Transform core = transform_stretched(at, degrees_of(way), vec(0.5F * size, 0.3F * size));
    canvas_sprite(canvas, &set->star->base, core, COLOR_WHITE);
    if (shot->deflected) { canvas_ring(canvas, at, 20, 2.5F, color); }
}

static const ShotLook *look_of_shot(const OverlayContext *overlay, const Avatar *avatar, const OwnShot *shot) {
    const EffectSet *set = &overlay->art->effects;
    const Content *content = overlay->frame->content;
    if (shot->deflected) { return NULL; }
    if (!shot->perk) {
        return effect_set_find_look(set, line_of("%s/shot", avatar_fighter(content, avatar)->rig.text).text);
    }
    const Perk *perk = &content->kits->perks[shot->perk - 1];
    const ShotLook *own = effect_set_find_look(set, perk_names(content->kits, perk).own.text);
    return own || perk->speed > 0 ? own : effect_set_find_look(set, "perk.blade");
}

static Vec middle_of(const Figure *figure) {
    float half = figure->animator.rig->height * figure->scale / 2;
    return vec_add(figure->stance.at, vec(0, figure->stance.is_inverted ? half : -half));
}

void draw_counter_stance(Canvas *canvas, const Figure *figure, const Avatar *avatar, const PlayerRules *rules) {
    float left = progress(avatar->move_age, (float)rules->skill.pose.last + 1, (float)rules->skill.pose.first);
    if (avatar->move != MOVE_SKILL || rules->skill.counter.ticks == 0 || left <= 0) { return; }
    float sweep = 40 + 140 * left;
    for (int side = 0; side < 2; side++) {
        float from = 180 * (float)side - sweep / 2;
        canvas_arc(canvas, middle_of(figure), 92, from, sweep, 12, color_fade(figure->lit, 0.3F));
        canvas_arc(canvas, middle_of(figure), 96, from, sweep, 3, color_mix(figure->lit, COLOR_WHITE, 0.6F));
    }
}

/* The weapon burns, and stars run up it. */
static void draw_charge(const OverlayContext *overlay, const Figure *figure) {
    Weapon weapon = figure->animator.rig->weapon;
    bool is_armed = weapon.tip.bone != NO_BONE;
    Vec tip = is_armed ? skeleton_point(&figure->skeleton, weapon.tip) : middle_of(figure);
    Vec hilt = is_armed ? skeleton_point(&figure->skeleton, weapon.hilt) : figure->stance.at;
    Color glow = color_light(figure->lit, 0.7F);
    const StrokePoint fire[] = {{vec_lerp(tip, hilt, 1.6F), 8, glow}, {hilt, 46, glow}, {tip, 30, glow}};
    canvas_stroke(overlay->canvas, fire, 3, EDGE_SOFT);
    for (int i = 0; i < 2; i++) {
        float along = (float)fmod(overlay->clock * 1.2 + i * 0.5, 1);
        canvas_sprite(overlay->canvas, &overlay->art->effects.star->base,
                      transform_at(vec_lerp(hilt, tip, along), 90 * along, 0.4F * sine_of_turns(along / 2)),
                      COLOR_WHITE);
    }
}

static void draw_shield(const OverlayContext *overlay, const Figure *figure) {
    Vec corners[6];
    for (int i = 0; i < 6; i++) {
        corners[i] = vec_along(middle_of(figure), heading(60 * (float)i + (float)fmod(overlay->clock * 20, 60)), 78);
    }
    canvas_polygon(overlay->canvas, corners, 6, color_fade(figure->lit, 0.08F));
    canvas_outline(overlay->canvas, corners, 6, 2, color_fade(color_mix(figure->lit, COLOR_WHITE, 0.5F), 0.7F));
}

void draw_fighter_signs(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        const Figure *figure = &overlay->figures->players[seat];
        if (!figure->animator.rig) { continue; }
        for (int i = 0; i < OWN_SHOTS_MAX; i++) {
            OwnShot shot = avatar->shots[i];
            if (shot.ticks_left <= 0) { continue; }
            shot.position = vec_along(shot.position, shot.velocity, -frame->behind);
            draw_own_shot(overlay->canvas, &overlay->art->effects, &shot, look_of_shot(overlay, avatar, &shot),
                          figure->lit);
        }
        if (avatar->move == MOVE_DOWNED || frame->run == RUN_VICTORY) { continue; }
        draw_counter_stance(overlay->canvas, figure, avatar, &avatar_fighter(frame->content, avatar)->rules);
        if (avatar->charged) { draw_charge(overlay, figure); }
        if (avatar->shielded) { draw_shield(overlay, figure); }
    }
}
