#include "view/figures/pose.h"

#include "view/paint/easing.h"

Pose pose_shifted(const Pose *base, const Pose *from, const Pose *to, float share) {
    Pose pose = {.heat = base->heat + (to->heat - from->heat) * share};
    for (int i = 0; i < BONES_MAX; i++) {
        const Joint *start = &base->joints[i], *a = &from->joints[i], *b = &to->joints[i];
        pose.joints[i] = (Joint){vec_along(start->at, vec_sub(b->at, a->at), share),
                                 start->degrees + (b->degrees - a->degrees) * share,
                                 vec_along(start->scale, vec_sub(b->scale, a->scale), share)};
    }
    return pose;
}

void pose_turn_toward(Pose *pose, const Pose *other) {
    for (int i = 0; i < BONES_MAX; i++) {
        float *degrees = &pose->joints[i].degrees;
        *degrees += 360 * roundf((other->joints[i].degrees - *degrees) / 360);
    }
}

static float eased(Ease ease, float share) {
    switch (ease) {
    case EASE_IN: return share * share;
    case EASE_OUT: return ease_out(share);
    case EASE_BOTH: return ease_both(share);
    case EASE_LINEAR: break;
    }
    return share;
}

Pose clip_pose(const Clip *clip, float tick) {
    for (const ClipKey *next = clip->keys + 1; next < clip->keys + clip->key_count; next++) {
        const ClipKey *last = next - 1;
        if (tick < next->tick) {
            return pose_between(last->pose, next->pose, eased(next->ease, progress(tick, last->tick, next->tick)));
        }
    }
    return *clip->keys[clip->key_count - 1].pose;
}

static Transform hanging(Vec from, Vec down) { return (Transform){{down.y, -down.x}, down, from}; }

static void bend_limb(const Bone *lower, Transform *bones, int lower_index) {
    Reach reach = lower->reach;
    Vec root = bones[lower->parent].origin, span = vec_sub(bones[reach.target].origin, root);
    float upper = vec_length(lower->at);
    float distance = CLAMP(vec_length(span), fabsf(upper - reach.length) + 1, upper + reach.length);
    Vec way = vec_direction(span, vec(0, 1)), end = vec_along(root, way, distance);
    float along = (distance * distance + upper * upper - reach.length * reach.length) / (2 * distance);
    float aside = sqrtf(MAX(upper * upper - along * along, 0)) * reach.bend;
    Vec joint = vec_along(vec_along(root, way, along), vec(-way.y, way.x), aside);
    bones[lower->parent] = hanging(root, vec_direction(vec_sub(joint, root), way));
    bones[lower_index] = hanging(joint, vec_direction(vec_sub(end, joint), way));
    if (reach.holds) { bones[reach.target].origin = end; }
}

Skeleton skeleton_solve(const Rig *rig, const Pose *pose, Transform place) {
    Skeleton skeleton = {0};
    Transform *bones = skeleton.bones;
    for (int i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        const Joint *joint = &pose->joints[i];
        bones[i] = transform_stretched(joint->at, joint->degrees, joint->scale);
        if (bone->parent != NO_BONE) { bones[i] = transform_within(bones[bone->parent], bones[i]); }
        if (bone->reach.target != NO_BONE) { bend_limb(bone, bones, i); }
    }
    for (int i = 0; i < rig->bone_count; i++) { bones[i] = transform_within(place, bones[i]); }
    return skeleton;
}
