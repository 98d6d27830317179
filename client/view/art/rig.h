/* A character as data, from assets/rigs/NAME.json (docs/rigs.md): bones, poses, clips, and the rules for choosing
 * a clip. Lengths are art pixels, for a figure that faces right with its origin on the floor. */
#pragma once

#include "content/enemy.h"
#include "view/art/art_loader.h"

enum {
    BONES_MAX = 24,
    CLIP_KEYS_MAX = 16,
    CLIP_CUES_MAX = 12,
    RIG_FLAMES_MAX = 6,
    CROWN_BLADES_MAX = 24,
    NO_BONE = -1
};

/* What an animator is told about its character. Files use the same names in lower case. */
typedef enum {
    PARAMETER_WALK,
    PARAMETER_SHOOT,
    PARAMETER_JUMP,
    PARAMETER_RISING,
    PARAMETER_TELEPORT,
    PARAMETER_DASH,
    PARAMETER_GUARD,
    PARAMETER_PARRY,
    PARAMETER_SLASH_1,
    PARAMETER_SLASH_2,
    PARAMETER_SLASH_3,
    PARAMETER_AIR_SLASH,
    PARAMETER_DIVE,
    PARAMETER_FINISHER,
    PARAMETER_HURT,
    PARAMETER_DOWNED,
    PARAMETER_HELD,
    PARAMETER_VICTORY,
    PARAMETER_ACTING,
    PARAMETER_WINDING_UP,
    PARAMETER_STUNNED,
    PARAMETER_DEAD,
    PARAMETER_FINISHED, /* The present clip has reached its end. The animator sets this one. */
    PARAMETER_COUNT
} Parameter;

typedef uint32_t Parameters;
static inline Parameters parameter_if(Parameter parameter, bool is_set) { return (Parameters)is_set << parameter; }

/* A bone's place in its parent. */
typedef struct {
    Vec at;
    float degrees;
    Vec scale;
} Joint;

typedef struct {
    Joint joints[BONES_MAX];
    float heat; /* Of its lights and flames: 0 is out, 1 is normal. */
} Pose;

/* Makes a bone and its parent a limb that reaches for an earlier bone. Both point along their +y. */
typedef struct {
    int target;
    float length; /* From this bone's pivot to the hand or ankle. */
    float bend;   /* 1 puts the joint to the left of a limb that hangs down, as an elbow; -1 is a knee. */
    bool holds;   /* A target out of reach is pulled in. */
} Reach;

typedef struct {
    Name name;
    int parent; /* An earlier bone, or NO_BONE. */
    Vec at;
    const Picture *pictures[PLAYERS_MAX]; /* By seat. NULL for a bone that only marks a place. */
    int z;
    float shade;
    float flutter; /* Degrees, for cloth. */
    bool in_afterimage;
    Reach reach;
} Bone;

typedef struct {
    int bone; /* NO_BONE when the rig has no such thing. */
    Vec at;
} BonePoint;

/* The part that strikes, by the outer and inner edge of its smear. */
typedef struct {
    BonePoint tip, hilt;
} Weapon;

typedef enum {
    PLAY_HOLD,
    PLAY_LOOP,
    PLAY_EFFECT /* Once, on top of whatever else plays, as its difference from its first key. */
} ClipPlayback;

typedef struct {
    float tick;
    const Pose *pose;
    Ease ease; /* Of the way from the key before. */
} ClipKey;

typedef struct {
    float tick;
    Name effect;
    BonePoint point;
    float size;
} ClipCue;

typedef struct {
    Name name;
    ClipPlayback playback;
    ClipKey keys[CLIP_KEYS_MAX];
    ClipCue cues[CLIP_CUES_MAX];
    int key_count, cue_count;
    float ticks;
    float strike; /* The tick on which its blow lands, or 0. */
    Weapon weapon;
    float smear_from, smear_to; /* The ticks between which the weapon leaves a trail. */
    bool afterimages;
    bool is_sharp; /* Never blended into. */
} Clip;

/* A state is a clip. The first transition that matches decides which one plays. */
typedef struct {
    const Clip *from; /* NULL for any. */
    const Clip *to;   /* NULL for the clip that the action's stage names; it does not match when there is none. */
    Parameters required, forbidden;
    float blend_ticks;
    bool is_driven; /* The clip follows the move's own tick, not the time since the transition. */
} Transition;

typedef struct {
    BonePoint point;
    float degrees, length;
} Flame;

/* Pictures in place of the bones' own. A NULL one hides its bone. */
typedef struct {
    uint32_t bones; /* A bit for each that is changed. */
    const Picture *pictures[BONES_MAX];
} ArtSwap;

/* How an enemy looks once that part is broken. */
typedef struct {
    Name part;
    ArtSwap art;
} BrokenLook;

/* How a boss looks in one phase. */
typedef struct {
    char title[64];     /* For its card. */
    float change_share; /* How far into the phase's opening it takes this look. */
    Name effect;        /* Starts then. */
    ArtSwap art;
    Color tint;
    Color aura; /* Of its outline, of the motes that rise from it, and of its crown. */
    Color sky;  /* Laid over the backdrop. */
    int blades; /* In the crown behind its head. */
    float heat; /* Added to its poses'. */
} PhaseLook;

typedef struct {
    Name name;
    float height; /* Of the body it was drawn for; it is scaled to the body it is given. */
    bool outlined;
    float waterline; /* Nothing is drawn this far below its origin, or farther. 0 for no limit. */
    Bone bones[BONES_MAX];
    int draw_order[BONES_MAX];
    int bone_count;
    Weapon weapon; /* For clips that name none. */
    BonePoint scarf, eye;
    Flame flames[RIG_FLAMES_MAX];
    int flame_count;
    PhaseLook looks[ENEMY_PHASES_MAX];
    BrokenLook broken[ENEMY_PARTS_MAX];
    Pose *poses;
    Name *pose_names;
    Clip *clips;
    const Clip *start; /* Of an animator. */
    Transition *transitions;
    int pose_count, clip_count, transition_count;
} Rig;

/* A missing file gets the stand-in rig; a wrong one gives NULL. The rig's pictures belong to the loader. */
Rig *rig_load(ArtLoader *loader, const char *name, Error *error);
void rig_destroy(Rig *rig);

/* NULL when there is none. */
const Clip *rig_clip(const Rig *rig, const char *name);
