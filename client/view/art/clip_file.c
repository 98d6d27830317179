#include "view/art/rig_file.h"

#include "core/text.h"
#include "view/art/version_1.h"

enum { CLIPS_MAX = 256, TRANSITIONS_MAX = 128 };
#define CLIP_TICKS_MAX 3600.0F

static const char STAGE_CLIP[] = "@stage";
static const char *const PLAYBACKS[] = {[PLAY_HOLD] = "hold", [PLAY_LOOP] = "loop", [PLAY_EFFECT] = "effect"};
static const char *const EASES[] = {
    [EASE_LINEAR] = "linear", [EASE_IN] = "in", [EASE_OUT] = "out", [EASE_BOTH] = "both"};
static const char *const PARAMETERS[PARAMETER_COUNT] = {
    [PARAMETER_WALK] = "walk",       [PARAMETER_SHOOT] = "shoot",       [PARAMETER_JUMP] = "jump",
    [PARAMETER_RISING] = "rising",   [PARAMETER_TELEPORT] = "teleport", [PARAMETER_DASH] = "dash",
    [PARAMETER_GUARD] = "guard",     [PARAMETER_PARRY] = "parry",       [PARAMETER_SLASH_1] = "slash_1",
    [PARAMETER_SLASH_2] = "slash_2", [PARAMETER_SLASH_3] = "slash_3",   [PARAMETER_AIR_SLASH] = "air_slash",
    [PARAMETER_DIVE] = "dive",       [PARAMETER_FINISHER] = "finisher", [PARAMETER_HURT] = "hurt",
    [PARAMETER_DOWNED] = "downed",   [PARAMETER_ACTING] = "acting",     [PARAMETER_WINDING_UP] = "winding_up",
    [PARAMETER_STUNNED] = "stunned", [PARAMETER_DEAD] = "dead",         [PARAMETER_FINISHED] = "finished",
    [PARAMETER_HELD] = "held",       [PARAMETER_VICTORY] = "victory",
};

const Clip *rig_clip(const Rig *rig, const char *name) {
    for (const Clip *clip = rig->clips; clip < rig->clips + rig->clip_count; clip++) {
        if (strcmp(clip->name.text, name) == 0) { return clip; }
    }
    return NULL;
}

/* [tick, pose] or [tick, pose, ease]. */
static void read_key(const Rig *rig, Clip *clip, Json item) {
    Json json = json_list(item, NULL, 2, 3);
    if (json.count == 0) { return; }
    ClipKey key = {json_float(json_item(json, 0), NULL, 0, CLIP_TICKS_MAX),
                   rig_read_pose_name(rig, json_item(json, 1), NULL), EASE_BOTH};
    if (json.count == 3) { key.ease = (Ease)json_choice(json_item(json, 2), NULL, EASES, COUNT_OF(EASES)); }
    if (clip->key_count > 0 && key.tick <= clip->ticks) { json_fail(item, "must come later than the key before it"); }
    clip->keys[clip->key_count++] = key;
    clip->ticks = key.tick;
}

static void read_cue(const Rig *rig, Clip *clip, Json json) {
    ClipCue *cue = &clip->cues[clip->cue_count++];
    cue->tick = json_float(json, "tick", 0, clip->ticks);
    cue->point = rig_read_bone_point(rig, json);
    cue->size = json_float_or(json, "size", 0.01F, 64, 1);
    json_copy_text(json, "name", cue->effect.text, sizeof cue->effect.text, NULL);
}

static void read_clip(const Rig *rig, Clip *clip, Json json) {
    clip->name = json_member_name(json);
    clip->playback = (ClipPlayback)json_choice_or(json, "play", PLAYBACKS, COUNT_OF(PLAYBACKS), PLAY_HOLD);
    clip->afterimages = json_flag_or(json, "afterimages", false);
    clip->is_sharp = json_flag_or(json, "sharp", false);
    Json keys = json_list(json, "keys", 1, CLIP_KEYS_MAX);
    for (int i = 0; i < keys.count; i++) { read_key(rig, clip, json_item(keys, i)); }
    if (clip->playback == PLAY_LOOP && clip->ticks < 1) { json_fail(keys, "a loop must last at least one tick"); }
    clip->strike = json_float_or(json, "strike", 0, clip->ticks, 0);
    clip->weapon = rig_read_weapon(rig, json, rig->weapon);
    Vec smear = json_vec_or(json, "smear", 0, CLIP_TICKS_MAX, vec(0, 0));
    clip->smear_from = smear.x;
    clip->smear_to = smear.y;
    Json cues = json_list(json, "effects", 0, CLIP_CUES_MAX);
    for (int i = 0; i < cues.count; i++) { read_cue(rig, clip, json_item(cues, i)); }
}

static const Clip *read_clip_name(const Rig *rig, Json object, const char *key) {
    const char *name = json_text(object, key);
    const Clip *clip = rig_clip(rig, name);
    if (!clip) { json_fail(json_at(object, key), "no clip is called \"%s\"", name); }
    return clip;
}

static Transition read_transition(const Rig *rig, Json json) {
    Transition transition = {.blend_ticks = json_float_or(json, "blend", 0, 120, 4),
                             .is_driven = json_flag_or(json, "driven", false)};
    if (json_has(json, "from")) { transition.from = read_clip_name(rig, json, "from"); }
    if (strcmp(json_text(json, "to"), STAGE_CLIP) != 0) { transition.to = read_clip_name(rig, json, "to"); }
    Json conditions = json_list(json, "when", 0, PARAMETER_COUNT);
    for (int i = 0; i < conditions.count; i++) {
        const char *text = json_text(json_item(conditions, i), NULL);
        bool is_negated = text[0] == '!';
        int parameter = text_find(text + is_negated, PARAMETERS, PARAMETER_COUNT);
        if (parameter < 0) {
            json_fail(json_item(conditions, i), "no parameter is called \"%s\"", text + is_negated);
            break;
        }
        *(is_negated ? &transition.forbidden : &transition.required) |= parameter_if((Parameter)parameter, true);
    }
    return transition;
}

void rig_read_clips(Rig *rig, Json root) {
    Json clips = json_table(root, "clips", 1, CLIPS_MAX);
    rig->clips = allocate((size_t)clips.count, sizeof *rig->clips);
    for (; rig->clip_count < clips.count; rig->clip_count++) {
        read_clip(rig, &rig->clips[rig->clip_count], json_item(clips, rig->clip_count));
    }
    rig->start = is_version_1(root) ? rig->clips : read_clip_name(rig, root, "start");
    Json transitions = json_list(root, "transitions", 0, TRANSITIONS_MAX);
    rig->transitions = allocate((size_t)transitions.count, sizeof *rig->transitions);
    for (; rig->transition_count < transitions.count; rig->transition_count++) {
        rig->transitions[rig->transition_count] = read_transition(rig, json_item(transitions, rig->transition_count));
    }
}
