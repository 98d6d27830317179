#include "view/figures/figure.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define BACKLIGHT color_hex(0xD8CCFF)
#define LIGHTS_OUT color_hex(0x1E1C38)
#define WHITENED_HEIGHT 120.0F
#define DIMMED_SHADE 0.42F
enum { FLAME_POINTS = 7, AURA_MOTES = 18 };

static Transform shifted(Transform place, Vec by) {
    place.origin = vec_add(place.origin, by);
    return place;
}

static const Picture *picture_of(const Figure *figure, int bone) {
    for (int i = 0; figure->stance.broken >> i; i++) {
        const ArtSwap *swap = &figure->animator.rig->broken[i].art;
        if (figure->stance.broken >> i & swap->bones >> bone & 1) { return swap->pictures[bone]; }
    }
    if (figure->look->art.bones >> bone & 1) { return figure->look->art.pictures[bone]; }
    return figure->animator.rig->bones[bone].pictures[figure->seat];
}

static float heat_of(const Figure *figure) {
    float heat = MAX(figure->animator.pose.heat, 0);
    return heat + figure->look->heat * saturate(heat);
}

static void hide_under_water(Canvas *canvas, const Figure *figure) {
    const Rig *rig = figure->animator.rig;
    if (rig->waterline > 0) { canvas_hide_below(canvas, figure->stance.at.y + rig->waterline * figure->scale); }
}

void figure_draw_trails(Canvas *canvas, const Figure *figure, float strength) {
    const Rig *rig = figure->animator.rig;
    /* Those of a large body overlap, and would add up to a solid cloud. */
    float density = (rig->outlined ? 0.45F : 0.14F) * strength;
    for (const Afterimage *image = figure->afterimages; image < figure->afterimages + AFTERIMAGES_MAX; image++) {
        Color color = color_fade(color_shade(figure->lit, 0.85F), density * image->seconds_left / AFTERIMAGE_SECONDS);
        for (int i = 0; i < rig->bone_count && image->seconds_left > 0; i++) {
            if (picture_of(figure, i) && rig->bones[i].in_afterimage) {
                canvas_sprite(canvas, &picture_of(figure, i)->silhouette, image->skeleton.bones[i], color);
            }
        }
    }
    Color outer = figure->smear_color, deep = {outer.r, outer.g * outer.g * 0.8F, outer.b * outer.b, 1, false};
    hide_under_water(canvas, figure);
    smear_draw(canvas, &figure->smear, color_fade(outer, strength), color_fade(rig->outlined ? outer : deep, strength));
    if (rig->waterline > 0) { canvas_show_all(canvas); }
}

static void draw_flame(Canvas *canvas, const Figure *figure, int index, ViewOptions options) {
    const Flame *flame = &figure->animator.rig->flames[index];
    float offset = (float)index * 0.37F, size = 1.3F * sqrtf(MAX(heat_of(figure) - 0.8F, 0));
    if (size <= 0) { return; }
    Transform bone = figure->skeleton.bones[flame->point.bone];
    Vec root = transform_point(bone, flame->point.at);
    Vec way = vec_sub(transform_point(bone, vec_add(flame->point.at, heading(flame->degrees))), root);
    float length = flame->length * size * (1 + 0.14F * flicker(options, figure->clock, 7.3F, offset));
    const Color colors[] = {color_light(COLOR_PARRY_TRAIL, 0.35F), color_mix(COLOR_PARRY_TRAIL, figure->lit, 0.25F),
                            color_hex(0xFFE9A8)};
    static const Vec SCALES[] = {{1.5F, 1.2F}, {0.62F, 1}, {0.3F, 0.55F}};
    for (size_t pass = 0; pass < COUNT_OF(colors); pass++) {
        StrokePoint tongue[FLAME_POINTS];
        for (int i = 0; i < FLAME_POINTS; i++) {
            float along = (float)i / (FLAME_POINTS - 1), reach = along * length * SCALES[pass].y;
            Vec at = vec_along(root, way, reach);
            at = vec_add(at, vec(wave(figure->clock, 3.1F, offset - along) * reach * 0.06F, -reach * along * 0.25F));
            float width = flame->length * figure->scale * SCALES[pass].x * (1 - along * along) * saturate(size + 0.4F);
            tongue[i] = (StrokePoint){at, width, color_fade(colors[pass], (1 - along * 0.7F) * figure->stance.opacity)};
        }
        canvas_stroke(canvas, tongue, FLAME_POINTS, EDGE_SOFT);
    }
}

/* A pale edge from the backlight, which turns toward a nearby burst and takes its colour. */
static void draw_rim(Canvas *canvas, const Picture *picture, Transform place, const Light *light, float opacity) {
    Vec to_light = vec_sub(light->at, place.origin);
    float warmth = saturate(1.8F * light->strength * (1 - vec_length(to_light) / MAX(light->radius, 1)));
    Vec offset = vec_lerp(vec(0.8F, -0.8F), vec_scale(vec_direction(to_light, vec(0, -1)), 1.8F), warmth);
    Color color = color_mix(color_fade(BACKLIGHT, 0.55F), light->color, warmth);
    canvas_sprite(canvas, &picture->silhouette, shifted(place, offset), color_fade(color, opacity));
}

static void draw_outline(Canvas *canvas, const Figure *figure, Color color, float width) {
    static const Vec OFFSETS[] = {{-0.8F, 0.6F}, {0.8F, 0.6F}, {0, -0.9F}};

    for (int i = 0; i < figure->animator.rig->bone_count; i++) {
        for (size_t side = 0; side < COUNT_OF(OFFSETS) && picture_of(figure, i); side++) {
            Transform place = shifted(figure->skeleton.bones[i], vec_scale(OFFSETS[side], width));
            canvas_sprite(canvas, &picture_of(figure, i)->silhouette, place, color);
        }
    }
}

static void draw_eye(Canvas *canvas, const Figure *figure, Color lit) {
    Vec at = skeleton_point(&figure->skeleton, figure->animator.rig->eye);
    float glare = saturate(heat_of(figure) - 0.9F), size = figure->animator.rig->height * figure->scale;
    canvas_glow(canvas, at, vec(size * 0.1F, size * 0.1F), color_light(lit, 0.45F * glare));
    canvas_glow(canvas, at, vec(size * 0.3F, size * 0.012F), color_light(color_mix(lit, COLOR_WHITE, 0.5F), glare));
}

/* A wheel of dark blades behind the head, which opens as the look is taken. */
static void draw_crown(Canvas *canvas, const Figure *figure, Vec centre, float height, Color edge) {
    float radius = height * 0.25F, opened = ease_out(progress(figure->look_age, 0, 0.5F));
    Color ink = color_fade(COLOR_INK, edge.a);
    canvas_ring(canvas, centre, radius * opened, 9, ink);
    canvas_ring(canvas, centre, radius * opened, 3, edge);
    for (int i = 0; i < figure->look->blades; i++) {
        float degrees = 360 * (float)i / (float)figure->look->blades + (float)fmod(figure->clock * 9, 360);
        Transform place = transform_at(centre, degrees, radius * opened);
        const Vec blade[] = {transform_point(place, vec(0.9F, 0)), transform_point(place, vec(1.2F, 0.14F)),
                             transform_point(place, vec(i % 2 ? 1.7F : 2.05F, 0)),
                             transform_point(place, vec(1.2F, -0.14F))};
        canvas_polygon(canvas, blade, 4, ink);
        canvas_outline(canvas, blade, 4, 2.5F, edge);
    }
}

static void draw_aura(Canvas *canvas, const Figure *figure, bool is_plain) {
    const Rig *rig = figure->animator.rig;
    float height = rig->height * figure->scale, up = figure->stance.is_inverted ? 1 : -1;
    Color color = color_fade(figure->look->aura, ease_in(figure->stance.opacity));
    Vec feet = figure->stance.at;
    Vec head = rig->eye.bone == NO_BONE ? vec(feet.x, feet.y + up * height * 0.8F)
                                        : skeleton_point(&figure->skeleton, rig->eye);
    if (figure->look->blades > 0) { draw_crown(canvas, figure, head, height, color); }
    for (int i = 0; i < AURA_MOTES; i++) {
        float risen = (float)fmod(figure->clock * 0.7 + i * 0.618, 1);
        Vec root = figure->skeleton.bones[i % rig->bone_count].origin;
        Vec tip = vec(root.x + height * 0.22F * sine_of_turns((float)i * 0.37F), root.y + up * height * 0.5F * risen);
        Color faded = color_fade(color, sine_of_turns(risen / 2));
        const StrokePoint mote[] = {
            {tip, 0, faded}, {{tip.x, tip.y - up * 10}, 6, faded}, {{tip.x, tip.y - up * 44}, 0, faded}};
        canvas_stroke(canvas, mote, 3, EDGE_CRISP);
    }
    if (!is_plain) { draw_outline(canvas, figure, color_shade(color, 0.85F), 3); }
}

void figure_draw(Canvas *canvas, const Figure *figure, const Light *light, ViewOptions options) {
    const Rig *rig = figure->animator.rig;
    float opacity = figure->stance.opacity, heat = heat_of(figure);
    float flash = options.flashes ? 1 - progress(figure->since_flash, 0, FIGURE_FLASH_SECONDS) : 0;
    /* A boss is struck all the time: whitened as much as a small body, it would hide its own wind-up,
     * and flash over a harmful area. */
    float smallness = MIN(WHITENED_HEIGHT / (rig->height * figure->scale), 0.8F);
    float whitening = flash * opacity * smallness * smallness;
    bool is_stunned = figure->stance.drive.parameters & parameter_if(PARAMETER_STUNNED, true);
    /* A large body has no rim or halos where each pass over it is slow, or where their sweep would be a flash,
     * as it is when the body reels from a stun and the camera closes in. */
    bool is_plain = (options.quality == QUALITY_LOW || !options.flashes || is_stunned) && !rig->outlined;
    float brightness = lerp(1, DIMMED_SHADE, figure->stance.dimming);
    Color lit = color_shade(color_fade(color_mix(LIGHTS_OUT, figure->lit, saturate(heat)), opacity),
                            rig->outlined ? brightness : 1);
    Color body = color_shade(color_fade(figure->look->tint, opacity), brightness);

    hide_under_water(canvas, figure);
    if (figure->look->aura.a > 0) { draw_aura(canvas, figure, is_plain); }
    for (int i = 0; i < rig->flame_count; i++) { draw_flame(canvas, figure, i, options); }
    if (rig->scarf.bone != NO_BONE) {
        float worn = figure->stance.worn.a * saturate(heat) * (1 - figure->stance.dimming);
        scarf_draw(canvas, &figure->scarf, skeleton_point(&figure->skeleton, rig->scarf), lit,
                   color_mix(lit, color_fade(figure->stance.worn, opacity), worn));
    }
    if (figure->stance.outline.a > 0) {
        draw_outline(canvas, figure, color_fade(figure->stance.outline, ease_in(opacity)), 4);
    }
    if (figure->stance.is_own) { draw_outline(canvas, figure, color_fade(figure->lit, opacity), 3.2F); }
    if (rig->outlined) { draw_outline(canvas, figure, color_fade(COLOR_INK, ease_in(opacity)), 1); }
    if (flash > 0 && !is_plain) {
        draw_outline(canvas, figure, color_fade(COLOR_WHITE, flash * opacity * smallness), 2.5F);
    }
    for (int order = 0; order < rig->bone_count; order++) {
        int i = rig->draw_order[order];
        const Picture *picture = picture_of(figure, i);
        if (!picture) { continue; }
        Transform place = figure->skeleton.bones[i];
        float shade = rig->bones[i].shade;
        if (!rig->outlined && !is_plain) { draw_rim(canvas, picture, place, light, ease_in(opacity) * shade); }
        canvas_sprite(canvas, &picture->base, place, color_shade(body, shade));
        canvas_sprite(canvas, &picture->lit, place, color_shade(lit, shade));
        canvas_sprite(canvas, &picture->silhouette, place, color_fade(COLOR_WHITE, whitening));
        if (is_plain) { continue; }
        float glow = (rig->outlined ? 0.22F : 0.36F) * MIN(heat, 1.9F) * shade * shade;
        canvas_sprite(canvas, &picture->glow, place, color_light(lit, glow));
    }
    if (rig->eye.bone != NO_BONE) { draw_eye(canvas, figure, lit); }
    if (rig->waterline > 0) { canvas_show_all(canvas); }
}
