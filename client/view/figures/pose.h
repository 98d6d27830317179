/* From clips to poses, and from a pose to where each bone is. */
#pragma once

#include "view/art/rig.h"

typedef struct {
    Transform bones[BONES_MAX];
} Skeleton;

/* `base`, moved by `share` of the difference from `from` to `to`. Angles turn as written, however far. */
Pose pose_shifted(const Pose *base, const Pose *from, const Pose *to, float share);

static inline Pose pose_between(const Pose *from, const Pose *to, float share) {
    return pose_shifted(from, from, to, share);
}

/* Adds whole turns to the angles of `pose` until each is within half a turn of `other`'s. */
void pose_turn_toward(Pose *pose, const Pose *other);

/* Before its first key and after its last, a clip holds still. */
Pose clip_pose(const Clip *clip, float tick);

/* Bends every limb to its target, so feet stay planted and hands stay on the weapon between keys too. */
Skeleton skeleton_solve(const Rig *rig, const Pose *pose, Transform place);

static inline Vec skeleton_point(const Skeleton *skeleton, BonePoint point) {
    return transform_point(skeleton->bones[point.bone], point.at);
}
