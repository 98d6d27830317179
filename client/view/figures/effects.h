/* Sparks, rings, smoke and shake, from assets/effects.json (docs/scenery.md). Every particle is a formula of its
 * burst's seed and age, so nothing is simulated and the frame rate changes nothing. Lengths are art pixels. */
#pragma once

#include "view/art/art_loader.h"
#include "view/options.h"

enum { EMITTERS_MAX = 12, EFFECTS_PLAYING_MAX = 128 };

/* Leaves room, under the limit of three flashes a second, for whatever else moves. */
#define FLASH_GAP_SECONDS 0.4F

/* A teammate's deeds shake the screen only this much of what one's own do. */
#define TEAMMATE_SHAKE 0.35F

typedef enum {
    PARTICLE_GLOW,
    PARTICLE_SPARK, /* A streak along its motion. */
    PARTICLE_RING,
    PARTICLE_STAR,
    PARTICLE_SHARD,
    PARTICLE_BEAM, /* A tapered ray from where it starts, along its angle. */
    PARTICLE_SHAPE_COUNT
} ParticleShape;

/* Each particle draws its own value between the two. */
typedef struct {
    float low, high;
} EmitterRange;

typedef struct {
    ParticleShape shape;
    int count;
    EmitterRange life, delay; /* Seconds. */
    EmitterRange speed, angle, size;
    EmitterRange distance; /* From the centre, along its angle, at birth. */
    EmitterRange growth;   /* Its size is multiplied by the first at birth and the second at death. */
    Vec offset, scatter, stretch;
    float width, gravity, drag;
    Color color;
    bool takes_tint;
    bool is_flash;  /* Left out when flashes are off, or came too lately. */
    bool is_behind; /* Drawn before the players. */
} Emitter;

typedef struct {
    Name name;
    Emitter emitters[EMITTERS_MAX];
    int emitter_count;
    float seconds;
    float shake;
    float light_radius;
} EffectKind;

typedef struct {
    Name name;
    const Picture *picture;
    Color lit, trail;
    float radius; /* Of the shot it was drawn for. */
    float spin;   /* Turns a second; 0 points it along its flight. */
} ShotLook;

/* What is drawn in place of an effect or a look that the set lacks. */
typedef struct {
    const EffectKind *effect;
    const ShotLook *parryable, *unparryable;
} StandIns;

typedef struct {
    EffectKind *kinds;
    ShotLook *looks;
    int kind_count, look_count;
    StandIns stand_ins;
    const Picture *star;
} EffectSet;

bool effect_set_load(EffectSet *set, ArtLoader *loader, Error *error);
void effect_set_release(EffectSet *set);

/* NULL when there is none. */
const EffectKind *effect_set_kind(const EffectSet *set, const char *name);
const ShotLook *effect_set_find_look(const EffectSet *set, const char *name);

/* For an enemy's shot: a stand-in when there is none. */
const ShotLook *effect_set_look(const EffectSet *set, const char *name, const Harm *harm);

typedef struct {
    Vec at;
    int facing;
    float size; /* Multiplies the kind's lengths and speeds. */
    Color tint;
    bool is_inverted;
    bool is_muted; /* A teammate's: four at full strength would pile up into a flash. */
} Burst;

typedef struct {
    const EffectKind *kind;
    Burst burst;
    float age;
    uint64_t seed;
    bool may_flash;
} PlayingEffect;

typedef struct {
    const EffectSet *set;
    PlayingEffect playing[EFFECTS_PLAYING_MAX]; /* Oldest first. */
    int count;
    uint64_t started;
    float flash_wait;
    float shake; /* 0 to 1. */
} Effects;

/* The brightest burst, which tints what is near it. */
typedef struct {
    Vec at;
    Color color;
    float radius, strength;
} Light;

typedef enum { DEPTH_BEHIND_PLAYERS, DEPTH_IN_FRONT } Depth;

/* When too many play, the oldest gives way. */
void effects_start(Effects *effects, const char *name, Burst burst);
void effects_advance(Effects *effects, float seconds);
Light effects_light(const Effects *effects);
void effects_draw(Canvas *canvas, const Effects *effects, Depth depth, ViewOptions options);
