#include "view/figures/effects.h"

#include "core/random.h"
#include "view/paint/easing.h"
#include "view/paint/shapes.h"

#define SHAKE_LOST_PER_SECOND 2.2F
#define LIGHT_SECONDS 0.4F
#define SUBDUED 0.22F
#define CALM 0.07F /* With flashes off. Even thin particles, by the hundred, must stay under a flash. */
#define MUTED 0.4F
#define STAR_RADIUS 62.0F
enum { RING_POINTS = 49 };

static bool has_flash(const EffectKind *kind) {
    for (int i = 0; i < kind->emitter_count; i++) {
        if (kind->emitters[i].is_flash) { return true; }
    }
    return kind->light_radius > 0;
}

void effects_start(Effects *effects, const char *name, Burst burst) {
    const EffectKind *kind = effect_set_kind(effects->set, name);
    if (!kind) { kind = effects->set->stand_ins.effect; }
    if (effects->count == EFFECTS_PLAYING_MAX) {
        memmove(effects->playing, effects->playing + 1, (size_t)--effects->count * sizeof *effects->playing);
    }
    bool may_flash = effects->flash_wait <= 0 && has_flash(kind) && !burst.is_muted;
    if (may_flash) { effects->flash_wait = FLASH_GAP_SECONDS; }
    if (burst.size <= 0) { burst.size = 1; }
    effects->playing[effects->count++] = (PlayingEffect){kind, burst, 0, effects->started++, may_flash};
    effects->shake = MAX(effects->shake, burst.is_muted ? kind->shake * TEAMMATE_SHAKE : kind->shake);
}

void effects_advance(Effects *effects, float seconds) {
    effects->flash_wait = MAX(effects->flash_wait - seconds, 0);
    effects->shake = MAX(effects->shake - seconds * SHAKE_LOST_PER_SECOND, 0);
    int kept = 0;
    for (PlayingEffect *effect = effects->playing; effect < effects->playing + effects->count; effect++) {
        effect->age += seconds;
        if (effect->age < effect->kind->seconds) { effects->playing[kept++] = *effect; }
    }
    effects->count = kept;
}

Light effects_light(const Effects *effects) {
    Light light = {0};
    for (const PlayingEffect *effect = effects->playing; effect < effects->playing + effects->count; effect++) {
        float strength = 1 - progress(effect->age, 0, LIGHT_SECONDS);
        if (effect->may_flash && effect->kind->light_radius > 0 && strength > light.strength) {
            light = (Light){effect->burst.at, effect->burst.tint, effect->kind->light_radius, strength};
        }
    }
    return light;
}

typedef struct {
    Vec at, velocity, way;
    float size, width;
    float spent; /* The share of its life. */
    float turn;
    Color color;
} Particle;

static float draw_from(Random *random, EmitterRange range) { return random_between(random, range.low, range.high); }

/* False when it is not yet born, or dead. */
static bool particle_at(const Emitter *emitter, const PlayingEffect *effect, Random random, Particle *out) {
    const Burst *burst = &effect->burst;
    float age = effect->age - draw_from(&random, emitter->delay), life = draw_from(&random, emitter->life);
    if (age < 0 || age >= life) { return false; }
    Vec way = vec_facing(heading(draw_from(&random, emitter->angle)), burst->facing);
    float speed = draw_from(&random, emitter->speed) * burst->size, slowed = expf(-emitter->drag * age);
    float flown = speed * (emitter->drag > 0 ? (1 - slowed) / emitter->drag : age);
    Vec start = vec_facing(emitter->offset, burst->facing);
    start.x += emitter->scatter.x * random_between(&random, -1, 1);
    start.y += emitter->scatter.y * random_between(&random, -1, 1);
    start = vec_along(start, way, draw_from(&random, emitter->distance));

    out->spent = age / life;
    out->way = way;
    out->at = vec_along(vec_along(burst->at, start, burst->size), way, flown);
    out->at.y += emitter->gravity * age * age / 2;
    out->velocity = vec_add(vec_scale(way, speed * slowed), vec(0, emitter->gravity * age));
    out->size = draw_from(&random, emitter->size) * burst->size *
                lerp(emitter->growth.low, emitter->growth.high, ease_out(out->spent));
    out->width = emitter->width * (1 - out->spent);
    out->turn = random_between(&random, 0, 360) + age * 500;
    Color color = emitter->color;
    if (emitter->takes_tint) { color = (Color){burst->tint.r, burst->tint.g, burst->tint.b, color.a, color.is_light}; }
    out->color = color_fade(color, 1 - out->spent * out->spent);
    return true;
}

static void draw_needle(Canvas *canvas, Vec from, Vec to, float widest_at, const Particle *particle, Edge edge) {
    const StrokePoint points[] = {{from, 0, particle->color},
                                  {vec_lerp(from, to, widest_at), particle->width, particle->color},
                                  {to, 0, particle->color}};
    canvas_stroke(canvas, points, 3, edge);
}

static void draw_ring(Canvas *canvas, const Particle *particle, Vec radii) {
    StrokePoint points[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        Vec way = heading(360 * (float)i / (RING_POINTS - 1));
        points[i] = (StrokePoint){vec_add(particle->at, vec(way.x * radii.x, way.y * radii.y)), particle->width,
                                  particle->color};
    }
    canvas_stroke(canvas, points, RING_POINTS, particle->color.is_light ? EDGE_SOFT : EDGE_CRISP);
}

static void draw_particle(Canvas *canvas, const EffectSet *set, const Emitter *emitter, const Particle *particle) {
    Vec at = particle->at, radii = vec_scale(emitter->stretch, particle->size);
    switch (emitter->shape) {
    case PARTICLE_GLOW: canvas_glow(canvas, at, radii, color_fade(particle->color, 1 - particle->spent)); break;
    case PARTICLE_SPARK: {
        Vec tail = vec_along(at, vec_direction(particle->velocity, particle->way), -particle->size);
        draw_needle(canvas, tail, at, 0.75F, particle, EDGE_CRISP);
        break;
    }
    case PARTICLE_RING: draw_ring(canvas, particle, radii); break;
    case PARTICLE_STAR: {
        Transform place = transform_stretched(at, degrees_of(particle->way), vec_scale(radii, 1 / STAR_RADIUS));
        canvas_sprite(canvas, &set->star->base, place, particle->color);
        break;
    }
    case PARTICLE_SHARD: {
        Transform place = transform_at(at, particle->turn, particle->size);
        const Vec corners[] = {transform_point(place, vec(1, 0)), transform_point(place, vec(-0.6F, 0.5F)),
                               transform_point(place, vec(-0.4F, -0.5F))};
        canvas_polygon(canvas, corners, 3, particle->color);
        break;
    }
    case PARTICLE_BEAM: {
        Edge edge = particle->color.is_light ? EDGE_SOFT : EDGE_CRISP;
        draw_needle(canvas, at, vec_along(at, particle->way, particle->size), 0.08F, particle, edge);
        break;
    }
    case PARTICLE_SHAPE_COUNT: break;
    }
}

/* Broad particles pile up into a flash of their own. Thin ones stay clear, so that an effect keeps its shape. */
static float strength_of(const PlayingEffect *effect, const Emitter *emitter, ViewOptions options) {
    if (options.quality == QUALITY_LOW && emitter->is_flash && emitter->shape == PARTICLE_GLOW) { return 0; }
    bool flashes = options.flashes;
    bool is_subdued = !flashes || (!effect->may_flash && has_flash(effect->kind));
    if (is_subdued && emitter->is_flash) { return 0; }
    float broad = !flashes ? CALM : is_subdued ? SUBDUED : effect->burst.is_muted ? MUTED : 1;
    bool is_broad = emitter->shape == PARTICLE_STAR || emitter->shape == PARTICLE_GLOW || emitter->color.is_light;
    return is_broad ? broad : sqrtf(broad);
}

void effects_draw(Canvas *canvas, const Effects *effects, Depth depth, ViewOptions options) {
    for (const PlayingEffect *effect = effects->playing; effect < effects->playing + effects->count; effect++) {
        Transform before =
            canvas_warp(canvas, transform_upright(effect->burst.at.y, effect->burst.is_inverted ? -1 : 1));
        for (int index = 0; index < effect->kind->emitter_count; index++) {
            const Emitter *emitter = &effect->kind->emitters[index];
            if (emitter->is_behind != (depth == DEPTH_BEHIND_PLAYERS)) { continue; }
            float strength = strength_of(effect, emitter, options);
            for (int i = 0; i < emitter->count && strength > 0; i++) {
                Random random = random_stream(effect->seed, (uint64_t)i * EMITTERS_MAX + (uint64_t)index);
                Particle particle;
                if (particle_at(emitter, effect, random, &particle)) {
                    particle.color = color_fade(particle.color, strength);
                    draw_particle(canvas, effects->set, emitter, &particle);
                }
            }
        }
        canvas_unwarp(canvas, before);
    }
}
