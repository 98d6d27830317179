/* Reads a rig's "like": what the file leaves out is filled in from the rig that it names, before anything is read. */
#include "view/art/rig_file.h"

#include "view/art/version_1.h"

#include <jansson.h>

enum { LIKE_DEPTH_MAX = 4 };

static json_t *bone_called(const json_t *bones, const json_t *name) {
    for (size_t i = 0; i < json_array_size(bones); i++) {
        if (json_equal(json_object_get(json_array_get(bones, i), "name"), name)) { return json_array_get(bones, i); }
    }
    return NULL;
}

/* The base's come first, since a parent must. */
static json_t *merged_bones(json_t *own, json_t *base) {
    json_t *bones = json_deep_copy(base);
    for (size_t i = 0; i < json_array_size(own); i++) {
        json_t *bone = json_array_get(own, i), *known = bone_called(base, json_object_get(bone, "name"));
        if (known) {
            json_object_update(bone_called(bones, json_object_get(bone, "name")), bone);
        } else {
            json_array_append(bones, bone);
        }
    }
    return bones;
}

static void fill_in(json_t *own, json_t *base) {
    json_t *bones = json_object_get(own, "bones"), *poses = json_object_get(own, "poses");
    if (json_is_array(bones)) {
        json_object_set_new(own, "bones", merged_bones(bones, json_object_get(base, "bones")));
    }
    json_t *base_poses = json_object_get(base, "poses");
    for (void *at = json_object_iter(poses); at; at = json_object_iter_next(poses, at)) {
        json_t *pose = json_object_iter_value(at);
        if (json_object_get(pose, "like")) { continue; }
        json_object_update_missing(pose, json_object_get(base_poses, json_object_iter_key(at)));
    }
    json_object_update_missing(poses, base_poses);
    json_object_update_missing(json_object_get(own, "clips"), json_object_get(base, "clips"));
    json_object_update_missing(own, base);
}

static void inherit(Json root, const ArtLoader *loader, int depth) {
    if (!json_has(root, "like")) { return; }
    Json like = json_at(root, "like");
    Name name;
    if (!name_set(&name, json_text(like, NULL))) { json_fail(like, NAME_RULE); }
    if (depth == LIKE_DEPTH_MAX) { json_fail(like, "leads through more than %d rigs, or round in a circle", depth); }
    if (!json_ok(root)) { return; }

    JsonFile file;
    Error cause;
    ContentFile found = content_find(loader->folders, path_format("assets/rigs/%s.json", name.text).text);
    Json base = json_open_content(&file, &found, RIG_VERSION, &cause);
    if (is_version_1(base)) { json_fail(base, "must be of version 2 for another rig to be like it"); }
    inherit(base, loader, depth + 1);
    if (json_ok(base)) {
        fill_in(root.value, base.value);
    } else {
        json_fail(like, "%s", cause.text);
    }
    json_close(&file); /* Its keys are checked as this rig's. */
}

void rig_inherit(Json root, const ArtLoader *loader) { inherit(root, loader, 0); }
