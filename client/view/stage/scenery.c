#include "view/stage/scenery.h"

#include "core/random.h"
#include "view/paint/easing.h"
#include "view/paint/shapes.h"
#include "view/space.h"

#define LAYOUT_MIDDLE 640.0F
#define LAYOUT_GROUND (CAMERA_GROUND_SHARE * CANVAS_HEIGHT)
#define SIDE_OVERHANG 56.0F /* Of a FIT_SIDES layer, when the camera is at its zone's end. */
#define UNZOOMED_HEIGHT 15.0F
#define RISE_MAX 7.0F /* Units. */
#define SINK_MAX 1.5F
#define DRIFT_MAX 330.0F
enum { VIGNETTE_SPOKES = 33, VIGNETTE_RINGS = 4 };

/* How a layer's layout lands on the screen. */
typedef struct {
    float middle, ground, scale;
    float shift; /* Virtual pixels to a unit of the camera's travel. */
} LayerPlacement;

/* Nearly `value` while that is small, and never beyond `limit`. */
static float softly_within(float value, float limit) { return limit * tanhf(value / limit); }

/* What repeats scrolls for ever. The rest, and every layer's climb, slow to a stop, so no stage outruns them. */
static LayerPlacement placing_of(const Canvas *canvas, const SceneryLayer *layer, const Camera *camera) {
    float shift = layer->parallax * CANVAS_HEIGHT / camera->height;
    float rise = layer->fit == FIT_SIDES ? 0 : camera->ground - camera->home.y;
    rise = softly_within(rise, rise > 0 ? RISE_MAX : SINK_MAX);
    float travel = (camera->x - camera->home.x) * shift;
    bool repeats = layer->kind == LAYER_MOTES || (layer->kind == LAYER_ART && layer->fit == FIT_MIRROR);
    if (!repeats) { travel = softly_within(travel, DRIFT_MAX); }
    float closeness = MAX(UNZOOMED_HEIGHT / camera->height - 1, 0);
    return (LayerPlacement){canvas->size.x / 2 - travel, LAYOUT_GROUND + rise * shift,
                            1 + closeness * MIN(layer->parallax, 1) / 2, shift};
}

static Vec placed(LayerPlacement placing, Vec at) {
    return vec(placing.middle + (at.x - LAYOUT_MIDDLE) * placing.scale,
               placing.ground + (at.y - LAYOUT_GROUND) * placing.scale);
}

static void draw_sides(Canvas *canvas, const SceneryLayer *layer, const Camera *camera, LayerPlacement placing,
                       Rect place) {
    SDL_Rect half = {0};
    SDL_QueryTexture(layer->panel.texture, NULL, NULL, &half.w, &half.h);
    half.w /= 2;
    place.width /= 2;
    Box view = camera_view(camera);
    float slack = MAX(camera->zone.half.x - view.half.x, 0), off_centre = view.centre.x - camera->zone.centre.x;
    place.x = -SIDE_OVERHANG - MAX(slack + off_centre, 0) * placing.shift;
    canvas_texture(canvas, layer->panel.texture, &half, place, SDL_FLIP_NONE);
    half.x = half.w;
    place.x = canvas->size.x - place.width + SIDE_OVERHANG + MAX(slack - off_centre, 0) * placing.shift;
    canvas_texture(canvas, layer->panel.texture, &half, place, SDL_FLIP_NONE);
}

/* What hangs from the top of the layout still does when the camera climbs: its first row is stretched up. */
static void draw_copy(Canvas *canvas, const SceneryLayer *layer, Rect place, SDL_RendererFlip flip) {
    if (place.y > 0 && layer->panel.bounds.y <= 0) {
        SDL_Rect row = {.h = 1};
        SDL_QueryTexture(layer->panel.texture, NULL, NULL, &row.w, NULL);
        canvas_texture(canvas, layer->panel.texture, &row, (Rect){place.x, 0, place.width, place.y}, flip);
    }
    canvas_texture(canvas, layer->panel.texture, NULL, place, flip);
}

static void draw_art(Canvas *canvas, const SceneryLayer *layer, const Camera *camera, LayerPlacement placing) {
    Vec corner = placed(placing, vec(layer->panel.bounds.x, layer->panel.bounds.y));
    Rect place = {corner.x, corner.y, layer->panel.bounds.width * placing.scale,
                  layer->panel.bounds.height * placing.scale};
    if (layer->fit == FIT_SIDES) {
        draw_sides(canvas, layer, camera, placing, place);
    } else if (layer->fit == FIT_MIRROR) {
        int last = (int)floorf((canvas->size.x - corner.x) / place.width);
        for (int copy = (int)floorf(-corner.x / place.width); copy <= last; copy++) {
            place.x = corner.x + (float)copy * place.width;
            draw_copy(canvas, layer, place, copy % 2 ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
        }
    } else {
        float width = MAX(layer->panel.bounds.width, canvas->size.x);
        if (layer->fit == FIT_COVER) { place = (Rect){(canvas->size.x - width) / 2, 0, width, canvas->size.y}; }
        draw_copy(canvas, layer, place, SDL_FLIP_NONE);
    }
}

static void draw_fog(Canvas *canvas, const SceneryLayer *layer, LayerPlacement placing) {
    float top = placed(placing, layer->from).y, full = placed(placing, layer->to).y;
    canvas_gradient_down(canvas, (Rect){0, top, canvas->size.x, full - top}, color_fade(layer->color, 0), layer->color);
    canvas_rect(canvas, (Rect){0, full, canvas->size.x, canvas->size.y - full}, layer->color);
}

/* Rays from `from`, as long as `to` is far. */
static void draw_shaft(Canvas *canvas, const SceneryLayer *layer, LayerPlacement placing, int index, double clock) {
    Random random = random_stream(LAYER_SHAFTS, (uint64_t)index);
    float angle = 360 * ((float)index + random_between(&random, 0, 0.7F)) / (float)layer->count;
    Vec way = heading(angle + (float)fmod(clock * 1.2, 360)), centre = placed(placing, layer->from);
    float length = vec_length(vec_sub(layer->to, layer->from)), spread = random_between(&random, 0.1F, 0.3F) * length;
    Color color = color_light(layer->color, 0.7F + 0.3F * wave(clock, 0.13F, angle / 77));
    const StrokePoint ray[] = {{centre, 0, color_fade(color, 0)},
                               {vec_along(centre, way, length / 3), spread / 3, color},
                               {vec_along(centre, way, length), spread, color_fade(color, 0)}};
    canvas_stroke(canvas, ray, 3, EDGE_SOFT);
}

static Vec somewhere_in(const SceneryLayer *layer, Random *random) {
    float x = random_between(random, layer->from.x, layer->to.x);
    return vec(x, random_between(random, layer->from.y, layer->to.y));
}

/* A clump of torn scan lines that fades in, drifts, and comes back elsewhere. */
static void draw_glitch(Canvas *canvas, const SceneryLayer *layer, LayerPlacement placing, int index, double clock) {
    double life = clock * 0.31 + index * 0.618;
    float spent = (float)fmod(life, 1), strength = saturate(4 * spent) * saturate(4 - 4 * spent);
    Random random = random_stream((uint64_t)life, (uint64_t)index);
    Vec at = placed(placing, somewhere_in(layer, &random));
    for (int slice = 0; slice < 5; slice++) {
        Rect line = {at.x + random_between(&random, -45, 45), at.y + (float)slice * 5, 0, 0};
        line.x += spent * random_between(&random, -24, 24);
        line.width = random_between(&random, 10, 60);
        line.height = random_between(&random, 1.5F, 6);
        canvas_rect(canvas, line, color_light(layer->color, strength * random_between(&random, 0.3F, 1)));
    }
}

static void draw_mote(Canvas *canvas, const SceneryLayer *layer, LayerPlacement placing, int index, double clock) {
    double life = clock * 0.14 + index * 0.618;
    float spent = (float)fmod(life, 1);
    Random random = random_stream((uint64_t)life, (uint64_t)index);
    Vec at = placed(placing, somewhere_in(layer, &random));
    float size = random_between(&random, 2.5F, 6);
    at = vec_add(at, vec(14 * wave(clock, 0.2F, (float)index * 0.3F) + spent * 40, -spent * size * 30));
    at.x -= floorf(at.x / canvas->size.x) * canvas->size.x;
    canvas_glow(canvas, at, vec(size, size), color_light(layer->color, sine_of_turns(spent / 2)));
}

void scenery_draw(Canvas *canvas, const Scenery *scenery, const Camera *camera, bool in_front, double clock) {
    canvas_begin(canvas, 1);
    for (const SceneryLayer *layer = scenery->layers; layer < scenery->layers + scenery->layer_count; layer++) {
        if (layer->in_front != in_front) { continue; }
        LayerPlacement placing = placing_of(canvas, layer, camera);
        if (layer->kind == LAYER_ART) { draw_art(canvas, layer, camera, placing); }
        if (layer->kind == LAYER_FOG) { draw_fog(canvas, layer, placing); }
        for (int i = 0; i < layer->count; i++) {
            if (layer->kind == LAYER_SHAFTS) { draw_shaft(canvas, layer, placing, i, clock); }
            if (layer->kind == LAYER_GLITCHES) { draw_glitch(canvas, layer, placing, i, clock); }
            if (layer->kind == LAYER_MOTES) { draw_mote(canvas, layer, placing, i, clock); }
        }
    }
    canvas_flush(canvas);
}

void scenery_draw_vignette(Canvas *canvas, const Scenery *scenery) {
    static const float RADII[VIGNETTE_RINGS] = {0.62F, 0.9F, 1.15F, 1.6F}, DEPTHS[VIGNETTE_RINGS] = {0, 0.2F, 0.6F, 1};
    canvas_begin(canvas, 1);
    Vec half = vec_scale(canvas->size, 0.5F);
    Vertex sheet[VIGNETTE_SPOKES][VIGNETTE_RINGS];
    for (int spoke = 0; spoke < VIGNETTE_SPOKES; spoke++) {
        Vec way = heading(360 * (float)spoke / (VIGNETTE_SPOKES - 1));
        for (int ring = 0; ring < VIGNETTE_RINGS; ring++) {
            Vec at = vec(half.x * (1 + way.x * RADII[ring]), half.y * (1.1F + way.y * RADII[ring]));
            sheet[spoke][ring] = (Vertex){at, color_fade(scenery->vignette, DEPTHS[ring])};
        }
    }
    canvas_sheet(canvas, sheet[0], VIGNETTE_RINGS, VIGNETTE_SPOKES);
}
