#include "view/art/art_json.h"
#include "view/art/version_1.h"
#include "view/figures/effects.h"

#include <stdlib.h>

enum { EFFECT_KINDS_MAX = 512, LOOKS_MAX = 64, PARTICLES_MAX = 128 };
#define SECONDS_MAX 10.0F

static const char *const SHAPES[PARTICLE_SHAPE_COUNT] = {
    [PARTICLE_GLOW] = "glow", [PARTICLE_SPARK] = "spark", [PARTICLE_RING] = "ring",
    [PARTICLE_STAR] = "star", [PARTICLE_SHARD] = "shard", [PARTICLE_BEAM] = "beam",
};

/* One number, or [low, high]. */
static EmitterRange read_range(Json object, const char *key, float min, float max, float fallback) {
    if (json_holds_list(json_at(object, key))) {
        Vec ends = json_vec(object, key, min, max);
        return (EmitterRange){ends.x, ends.y};
    }
    float value = json_float_or(object, key, min, max, fallback);
    return (EmitterRange){value, value};
}

static Emitter read_emitter(Json json) {
    Emitter emitter = {
        .shape = (ParticleShape)json_choice(json, "shape", SHAPES, COUNT_OF(SHAPES)),
        .count = json_int_or(json, "count", 1, PARTICLES_MAX, 1),
        .life = read_range(json, "life", 0.01F, SECONDS_MAX, 0.3F),
        .delay = read_range(json, "delay", 0, SECONDS_MAX, 0),
        .speed = read_range(json, "speed", -ART_LENGTH_MAX, ART_LENGTH_MAX, 0),
        .angle = read_range(json, "angle", -360, 360, 0),
        .size = read_range(json, "size", 0, ART_LENGTH_MAX, 10),
        .distance = read_range(json, "distance", -ART_LENGTH_MAX, ART_LENGTH_MAX, 0),
        .growth = read_range(json, "growth", 0, 16, 1),
        .offset = json_vec_or(json, "at", -ART_LENGTH_MAX, ART_LENGTH_MAX, vec(0, 0)),
        .scatter = json_vec_or(json, "scatter", 0, ART_LENGTH_MAX, vec(0, 0)),
        .stretch = json_vec_or(json, "stretch", 0, 64, vec(1, 1)),
        .width = json_float_or(json, "width", 0, ART_LENGTH_MAX, 3),
        .gravity = json_float_or(json, "gravity", -ART_LENGTH_MAX, ART_LENGTH_MAX, 0),
        .drag = json_float_or(json, "drag", 0, 64, 0),
        .color = color_fade(json_color(json, "color", "#ffffff"), json_float_or(json, "opacity", 0, 1, 1)),
        .takes_tint = !json_has(json, "color"),
        .is_flash = json_flag_or(json, "flash", false),
        .is_behind = json_flag_or(json, "behind", false),
    };
    emitter.color.is_light = json_flag_or(json, "light", false);
    return emitter;
}

static EffectKind read_kind(Json json) {
    EffectKind kind = {.name = json_member_name(json),
                       .shake = json_float_or(json, "shake", 0, 1, 0),
                       .light_radius = json_float_or(json, "light", 0, ART_LENGTH_MAX, 0)};
    Json emitters = json_list(json, "emitters", 0, EMITTERS_MAX);
    for (; kind.emitter_count < emitters.count; kind.emitter_count++) {
        Emitter emitter = read_emitter(json_item(emitters, kind.emitter_count));
        float lasts = MAX(emitter.delay.low, emitter.delay.high) + MAX(emitter.life.low, emitter.life.high);
        kind.seconds = MAX(kind.seconds, lasts);
        kind.emitters[kind.emitter_count] = emitter;
    }
    return kind;
}

static void read_kinds(EffectSet *set, Json table) {
    for (int i = 0; i < table.count; i++) {
        EffectKind kind = read_kind(json_item(table, i));
        const EffectKind *known = effect_set_kind(set, kind.name.text);
        if (!known && set->kind_count == EFFECT_KINDS_MAX) {
            json_fail(json_item(table, i), "is over the limit of %d effects in all", EFFECT_KINDS_MAX);
            return;
        }
        set->kinds[known ? known - set->kinds : set->kind_count++] = kind;
    }
}

static ShotLook read_look(Json json, ArtLoader *loader) {
    return (ShotLook){.name = json_member_name(json),
                      .picture = json_picture(json, "art", loader),
                      .lit = json_color(json, "lit", NULL),
                      .trail = json_color(json, "trail", NULL),
                      .radius = json_float(json, "radius", 1, ART_LENGTH_MAX),
                      .spin = json_float_or(json, "spin", -10, 10, 0)};
}

const ShotLook *effect_set_find_look(const EffectSet *set, const char *name) {
    for (int i = 0; i < set->look_count; i++) {
        if (strcmp(set->looks[i].name.text, name) == 0) { return &set->looks[i]; }
    }
    return NULL;
}

static int by_key(const void *a, const void *b) { return strcmp(*(const char *const *)a, *(const char *const *)b); }

/* In the order of their names, since a picture's place in the atlas sways how its pixels round, and what else fits. */
static void read_looks(EffectSet *set, Json table, bool keeps_file_order, ArtLoader *loader) {
    const char *keys[LOOKS_MAX];
    for (int i = 0; i < table.count; i++) { keys[i] = json_item(table, i).key; }
    if (!keeps_file_order) { qsort((void *)keys, (size_t)table.count, sizeof *keys, by_key); }
    for (int i = 0; i < table.count; i++) {
        const ShotLook *known = effect_set_find_look(set, keys[i]);
        if (!known && set->look_count == LOOKS_MAX) {
            json_fail(json_at(table, keys[i]), "is over the limit of %d shots in all", LOOKS_MAX);
            return;
        }
        set->looks[known ? known - set->looks : set->look_count++] = read_look(json_at(table, keys[i]), loader);
    }
}

static const ShotLook *read_look_name(const EffectSet *set, Json object, const char *key) {
    const char *name = json_text(object, key);
    const ShotLook *look = effect_set_find_look(set, name);
    if (!look) { json_fail(json_at(object, key), "no shot is called \"%s\"", name); }
    return look;
}

static StandIns read_stand_ins(const EffectSet *set, Json json) {
    const char *name = json_text(json, "effect");
    StandIns stand_ins = {.effect = effect_set_kind(set, name)};
    if (!stand_ins.effect) { json_fail(json_at(json, "effect"), "no effect is called \"%s\"", name); }
    stand_ins.parryable = read_look_name(set, json, "parryable");
    stand_ins.unparryable = read_look_name(set, json, "unparryable");
    return stand_ins;
}

/* A file of version 1 is always whole, and its order gives the stand-ins. */
static void take_old_stand_ins(EffectSet *set, Json kinds, Json looks) {
    set->stand_ins =
        (StandIns){effect_set_kind(set, json_item(kinds, 0).key), effect_set_find_look(set, json_item(looks, 0).key),
                   effect_set_find_look(set, json_item(looks, 1).key)};
}

/* Only the first file must have every key. */
static bool add_file(EffectSet *set, const ContentFile *found, ArtLoader *loader, Error *error) {
    JsonFile file;
    Json root = json_open_content(&file, found, EFFECTS_VERSION, error);
    bool is_old = is_version_1(root) && json_has(root, "star"), is_whole = is_old || set->kind_count == 0;
    Json kinds = json_table(root, "effects", is_whole ? 1 : 0, EFFECT_KINDS_MAX);
    Json looks = json_table(root, "shots", is_whole ? 2 : 0, LOOKS_MAX);
    if (is_whole || json_has(root, "star")) { set->star = json_picture(root, "star", loader); }
    read_kinds(set, kinds);
    read_looks(set, looks, is_old, loader);
    if (!is_old && (is_whole || json_has(root, "stand_ins"))) {
        set->stand_ins = read_stand_ins(set, json_at(root, "stand_ins"));
    }
    if (is_old && json_ok(root)) { take_old_stand_ins(set, kinds, looks); }
    if (!json_close(&file)) { return false; }
    if (is_old && loader->canvas) { warn_of_version_1_effects(&set->stand_ins, found->path.text); }
    return true;
}

/* Layer by layer: its effects.json, and then the files of its effects/. */
bool effect_set_load(EffectSet *set, ArtLoader *loader, Error *error) {
    *set = (EffectSet){.kinds = allocate(EFFECT_KINDS_MAX, sizeof *set->kinds),
                       .looks = allocate(LOOKS_MAX, sizeof *set->looks)};
    ContentFiles more = content_every(loader->folders, "assets/effects", ".json");
    ContentFile main_file = {0};
    bool has_main = content_next(loader->folders, "assets/effects.json", &main_file);
    bool ok = has_main || error_set(error, "%s/assets/effects.json: is missing", loader->folders.built_in);
    for (size_t next = 0; ok && (has_main || next < more.count);) {
        if (has_main && (next == more.count || main_file.layer <= more.items[next].layer)) {
            ok = add_file(set, &main_file, loader, error);
            has_main = content_next(loader->folders, "assets/effects.json", &main_file);
        } else {
            ok = add_file(set, &more.items[next++], loader, error);
        }
    }
    free(more.items);
    if (!ok) { effect_set_release(set); }
    return ok;
}

void effect_set_release(EffectSet *set) {
    free(set->kinds);
    free(set->looks);
    *set = (EffectSet){0};
}

const EffectKind *effect_set_kind(const EffectSet *set, const char *name) {
    for (int i = 0; i < set->kind_count; i++) {
        if (strcmp(set->kinds[i].name.text, name) == 0) { return &set->kinds[i]; }
    }
    return NULL;
}

const ShotLook *effect_set_look(const EffectSet *set, const char *name, const Harm *harm) {
    /* Every shot's look is the orb by default, but the orb says "parry". */
    bool would_mislead = !harm->parryable && strcmp(name, "orb") == 0;
    const ShotLook *look = would_mislead ? NULL : effect_set_find_look(set, name);
    if (look) { return look; }
    return harm->parryable ? set->stand_ins.parryable : set->stand_ins.unparryable;
}
