#include "view/art/rig_file.h"

#include "view/art/version_1.h"

#include <stdlib.h>

enum { POSES_MAX = 512, Z_MAX = 999 };
#define DEGREES_MAX 1080.0F

static int find_bone(const Rig *rig, const char *name) {
    for (int i = 0; i < rig->bone_count; i++) {
        if (strcmp(rig->bones[i].name.text, name) == 0) { return i; }
    }
    return NO_BONE;
}

static int read_bone_name(const Rig *rig, Json object, const char *key) {
    if (!json_has(object, key)) { return NO_BONE; }
    const char *name = json_text(object, key);
    int bone = find_bone(rig, name);
    if (bone == NO_BONE) { json_fail(json_at(object, key), "no earlier bone is called \"%s\"", name); }
    return bone;
}

BonePoint rig_read_bone_point(const Rig *rig, Json object) {
    return (BonePoint){read_bone_name(rig, object, "bone"),
                       json_vec_or(object, "at", -ART_LENGTH_MAX, ART_LENGTH_MAX, vec(0, 0))};
}

Weapon rig_read_weapon(const Rig *rig, Json object, Weapon usual) {
    if (!json_has(object, "tip") && !json_has(object, "hilt")) { return usual; }
    Weapon weapon = {rig_read_bone_point(rig, json_at(object, "tip")),
                     rig_read_bone_point(rig, json_at(object, "hilt"))};
    if (weapon.tip.bone == NO_BONE || weapon.hilt.bone == NO_BONE) {
        json_fail(object, "a smear needs a bone for both \"tip\" and \"hilt\"");
    }
    return weapon;
}

static void read_pictures(Bone *bone, Json json, ArtLoader *loader) {
    if (!json_has(json, "art") || (!json_holds_list(json_at(json, "art")) && !json_text(json, "art")[0])) { return; }
    bool is_by_seat = json_holds_list(json_at(json, "art"));
    Json names = is_by_seat ? json_list(json, "art", PLAYERS_MAX, PLAYERS_MAX) : json_at(json, "art");
    for (int seat = 0; seat < PLAYERS_MAX && json_ok(json); seat++) {
        bone->pictures[seat] = json_picture(is_by_seat ? json_item(names, seat) : names, NULL, loader);
    }
}

static Reach read_reach(const Rig *rig, const Bone *bone, Json json) {
    static const char *const JOINTS[] = {"elbow", "knee"};
    if (!json.value) { return (Reach){.target = NO_BONE}; }
    Reach reach = {.target = read_bone_name(rig, json, "bone"),
                   .length = json_float(json, "length", 2, ART_LENGTH_MAX),
                   .bend = json_choice(json, "joint", JOINTS, COUNT_OF(JOINTS)) == 0 ? 1 : -1,
                   .holds = json_flag_or(json, "holds", false)};
    if (reach.target == NO_BONE || bone->parent == NO_BONE || bone->at.x != 0 || bone->at.y < 2) {
        json_fail(json, "needs a \"bone\" to reach for, and its own bone must hang from a parent at [0, length]");
    }
    return reach;
}

static void read_bone(Rig *rig, Json json, ArtLoader *loader) {
    Bone bone = {.name = json_member_name(json),
                 .parent = read_bone_name(rig, json, "parent"),
                 .at = json_vec_or(json, "at", -ART_LENGTH_MAX, ART_LENGTH_MAX, vec(0, 0)),
                 .z = json_int_or(json, "z", -Z_MAX, Z_MAX, 0),
                 .shade = json_float_or(json, "shade", 0, 1, 1),
                 .flutter = json_float_or(json, "flutter", 0, 90, 0),
                 .in_afterimage = json_flag_or(json, "afterimage", true)};
    if (find_bone(rig, bone.name.text) != NO_BONE) { json_fail(json, "another bone is called \"%s\"", bone.name.text); }
    bone.reach = read_reach(rig, &bone, json_at(json, "reach"));
    read_pictures(&bone, json, loader);

    int order = rig->bone_count;
    for (; order > 0 && rig->bones[rig->draw_order[order - 1]].z > bone.z; order--) {
        rig->draw_order[order] = rig->draw_order[order - 1];
    }
    rig->draw_order[order] = rig->bone_count;
    rig->bones[rig->bone_count++] = bone;
}

const Pose *rig_read_pose_name(const Rig *rig, Json object, const char *key) {
    const char *name = json_text(object, key);
    for (int i = 0; i < rig->pose_count; i++) {
        if (strcmp(rig->pose_names[i].text, name) == 0) { return &rig->poses[i]; }
    }
    json_fail(json_at(object, key), "no pose is called \"%s\"", name);
    return NULL;
}

/* Degrees alone, [x, y, degrees], or [x, y, degrees, x scale, y scale]. */
static void read_joint(Joint *joint, Json json) {
    if (!json_holds_list(json)) {
        joint->degrees = json_float(json, NULL, -DEGREES_MAX, DEGREES_MAX);
        return;
    }
    Json list = json_list(json, NULL, 3, 5);
    float numbers[] = {0, 0, 0, 1, 1};
    for (int i = 0; i < list.count; i++) {
        numbers[i] = json_float(json_item(list, i), NULL, -ART_LENGTH_MAX, ART_LENGTH_MAX);
    }
    *joint = (Joint){{numbers[0], numbers[1]}, numbers[2], {numbers[3], numbers[4]}};
}

typedef enum { POSE_UNREAD, POSE_BEING_READ, POSE_READ } PoseState;

/* Reads the pose that it is like first, wherever that stands. */
static void read_pose(Rig *rig, Json poses, int index, PoseState *states) {
    if (states[index] != POSE_UNREAD) { return; }
    states[index] = POSE_BEING_READ;
    Json json = json_item(poses, index);
    Pose *pose = &rig->poses[index];
    pose->heat = 1;
    for (int i = 0; i < rig->bone_count; i++) { pose->joints[i] = (Joint){rig->bones[i].at, 0, {1, 1}}; }
    const Pose *like = json_has(json, "like") ? rig_read_pose_name(rig, json, "like") : NULL;
    if (like) {
        int other = (int)(like - rig->poses);
        if (states[other] == POSE_BEING_READ) {
            json_fail(json_at(json, "like"), "\"%s\" leads back to this pose", rig->pose_names[other].text);
        }
        read_pose(rig, poses, other, states);
        *pose = *like;
    }
    pose->heat = json_float_or(json, "heat", 0, 4, pose->heat);
    for (int i = 0; i < rig->bone_count; i++) {
        Json joint = json_at(json, rig->bones[i].name.text);
        if (joint.value) { read_joint(&pose->joints[i], joint); }
    }
    states[index] = POSE_READ;
}

static void read_poses(Rig *rig, Json root) {
    Json poses = json_table(root, "poses", 1, POSES_MAX);
    rig->pose_count = poses.count;
    rig->poses = allocate((size_t)poses.count, sizeof *rig->poses);
    rig->pose_names = allocate((size_t)poses.count, sizeof *rig->pose_names);
    for (int i = 0; i < poses.count; i++) { rig->pose_names[i] = json_member_name(json_item(poses, i)); }
    PoseState states[POSES_MAX] = {POSE_UNREAD};
    for (int i = 0; i < poses.count; i++) { read_pose(rig, poses, i, states); }
}

static void read_attachments(Rig *rig, Json root) {
    rig->weapon = rig_read_weapon(rig, root, (Weapon){.tip.bone = NO_BONE, .hilt.bone = NO_BONE});
    rig->scarf = rig_read_bone_point(rig, json_at(root, "scarf"));
    rig->eye = rig_read_bone_point(rig, json_at(root, "eye"));
    Json flames = json_list(root, "flames", 0, RIG_FLAMES_MAX);
    for (; rig->flame_count < flames.count; rig->flame_count++) {
        Json json = json_item(flames, rig->flame_count);
        Flame flame = {rig_read_bone_point(rig, json), json_float(json, "angle", -360, 360),
                       json_float(json, "length", 1, ART_LENGTH_MAX)};
        if (flame.point.bone == NO_BONE) { json_fail(json, "needs a \"bone\""); }
        rig->flames[rig->flame_count] = flame;
    }
}

Rig *rig_load(ArtLoader *loader, const char *name, Error *error) {
    JsonFile file;
    ContentFile found = art_loader_find(loader, "rigs", name);
    Json root = json_open_content(&file, &found, RIG_VERSION, error);
    rig_inherit(root, loader);
    Rig *rig = allocate(1, sizeof *rig);
    text_copy(rig->name.text, sizeof rig->name.text, name);
    rig->height = json_float(root, "height", 1, ART_LENGTH_MAX);
    rig->outlined = json_flag_or(root, "outlined", false);
    rig->waterline = json_float_or(root, "waterline", 1, ART_LENGTH_MAX, 0);

    bool is_old = is_version_1(root);
    Json bones = is_old ? json_table(root, "bones", 1, BONES_MAX) : json_list(root, "bones", 1, BONES_MAX);
    for (int i = 0; i < bones.count; i++) { read_bone(rig, json_item(bones, i), loader); }
    read_attachments(rig, root);
    rig_read_looks(rig, root, loader);
    read_poses(rig, root);
    rig_read_clips(rig, root);
    if (!json_close(&file)) {
        rig_destroy(rig);
        return NULL;
    }
    if (is_old && loader->canvas) { warn_of_version_1_rig(rig, found.path.text); }
    return rig;
}

void rig_destroy(Rig *rig) {
    if (!rig) { return; }
    free(rig->poses);
    free(rig->pose_names);
    free(rig->clips);
    free(rig->transitions);
    free(rig);
}
