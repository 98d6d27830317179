/* What the parts of the rig reader share. */
#pragma once

#include "view/art/art_json.h"
#include "view/art/rig.h"

/* {"bone": NAME, "at": [x, y]} in `object`; either key may be absent. */
BonePoint rig_read_bone_point(const Rig *rig, Json object);

/* "tip" and "hilt" in `object`, or `usual` when it has neither. */
Weapon rig_read_weapon(const Rig *rig, Json object, Weapon usual);

/* The pose that the text names. NULL after an error. */
const Pose *rig_read_pose_name(const Rig *rig, Json object, const char *key);

/* Adds to the file's JSON whatever it takes from the rig that its "like" names. */
void rig_inherit(Json root, const ArtLoader *loader);

/* Reads "clips", "start" and "transitions", once the bones and poses are known. */
void rig_read_clips(Rig *rig, Json root);
void rig_read_looks(Rig *rig, Json root, ArtLoader *loader);
