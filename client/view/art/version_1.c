#include "view/art/version_1.h"

#include "core/text.h"
#include "platform/log.h"

#include <jansson.h>
#include <limits.h>

bool is_version_1(Json root) { return json_int(root, "version", 1, INT_MAX) == 1; }

static void warn_once(const char *path, Line changes) {
    static json_t *warned;
    if (!warned) { warned = json_object(); }
    if (json_object_get(warned, path)) { return; }
    json_object_set_new_nocheck(warned, path, json_true());
    log_line(LOG_WARNING, "%s depends on the order of its keys, which a formatter may change; set \"version\": 2, %s",
             path, changes.text);
}

/* A parent must come first, and of two pictures at one z the later is on top. */
static bool bone_order_matters(const Rig *rig) {
    for (const Bone *bone = rig->bones; bone < rig->bones + rig->bone_count; bone++) {
        if (bone->parent != NO_BONE) { return true; }
        for (const Bone *other = rig->bones; other < bone; other++) {
            if (bone->z == other->z && bone->pictures[0] && other->pictures[0]) { return true; }
        }
    }
    return false;
}

/* Not when the first frame always picks a clip, and without asking which one plays. */
static bool start_matters(const Rig *rig) {
    for (const Transition *rule = rig->transitions; rule < rig->transitions + rig->transition_count; rule++) {
        Parameters asked = rule->required | rule->forbidden;
        if (rule->from || (asked & parameter_if(PARAMETER_FINISHED, true))) { break; }
        if (rule->to && !asked) { return false; }
    }
    return rig->clip_count > 1;
}

void warn_of_version_1_rig(const Rig *rig, const char *path) {
    if (!bone_order_matters(rig) && !start_matters(rig)) { return; }
    warn_once(path, line_of("add \"start\": \"%s\", and list the bones in their present order as "
                            "\"bones\": [{\"name\": \"%s\", ...}, ...]",
                            rig->start->name.text, rig->bones[0].name.text));
}

void warn_of_version_1_effects(const StandIns *stand_ins, const char *path) {
    warn_once(path,
              line_of("and add \"stand_ins\": {\"effect\": \"%s\", \"parryable\": \"%s\", \"unparryable\": \"%s\"}",
                      stand_ins->effect->name.text, stand_ins->parryable->name.text,
                      stand_ins->unparryable->name.text));
}
