#include "content/swing_reader.h"

Swing read_pose(Json json, const char *clip) {
    Swing swing = {.ticks = read_ticks(json, "ticks", 1)};
    swing.first = json_int(json, "first", 0, swing.ticks - 1);
    swing.last = json_int(json, "last", swing.first, swing.ticks - 1);
    swing.clip = read_name(json, "clip", clip);
    return swing;
}

Swing read_swing(Json json, CutFormat format, const char *clip) {
    Swing swing = read_pose(json, clip);
    swing.shape = read_shape(json);
    swing.damage = read_points(json, "damage");
    swing.posture = json_int_or(json, "posture", 0, POINTS_MAX, 0);
    swing.lunge = per_tick(json_float_or(json, "lunge", 0, SPEED_MAX, 0));
    swing.pace = json_float_or(json, "pace", 0, 1, 0);
    swing.lift = per_tick(json_float_or(json, "lift", 0, LIFT_MAX, 0));
    swing.rest = json_int_or(json, "rest", 0, MOVE_TICKS_MAX, format.has_rests ? swing.ticks - swing.first : 0);
    return swing;
}

/* Returns its length. */
static int read_chain(Json root, const char *key, CutFormat format, const char *const *clips, int limit, Swing *chain) {
    Json list = json_list(root, key, 1, limit);
    for (int index = 0; index < list.count && index < limit; index++) {
        chain[index] = read_swing(json_item(list, index), format, clips[index]);
    }
    return list.count;
}

static bool reads(Json root, CutFormat format, const char *key) { return !format.inherits || json_has(root, key); }

void read_cuts(Json root, CutFormat format, PlayerRules *rules) {
    static const char *const CLIPS[SLASHES_MAX] = {"slash_1", "slash_2", "slash_3", "slash_4", "slash_5"};
    static const char *const AIR_CLIPS[AIR_SLASHES_MAX] = {"air_slash", "air_slash_2", "air_slash_3"};
    if (reads(root, format, "slashes")) {
        rules->slash_count = read_chain(root, "slashes", format, CLIPS, SLASHES_MAX, rules->slashes);
    }
    if (reads(root, format, "chain_ticks")) { rules->chain_ticks = read_ticks(root, "chain_ticks", 0); }
    if (json_has(root, "air_slashes")) {
        if (json_has(root, "air_slash")) { json_fail(root, "has both \"air_slash\" and \"air_slashes\"; keep one"); }
        rules->air_slash_count =
            read_chain(root, "air_slashes", format, AIR_CLIPS, AIR_SLASHES_MAX, rules->air_slashes);
    } else if (reads(root, format, "air_slash")) {
        rules->air_slashes[0] = read_swing(json_at(root, "air_slash"), format, AIR_CLIPS[0]);
        rules->air_slash_count = 1;
    }
    if (json_has(root, "charged")) { rules->charged = read_swing(json_at(root, "charged"), format, "charged"); }
    if (reads(root, format, "dive")) {
        Json dive = json_at(root, "dive");
        rules->dive.swing = read_swing(json_at(dive, "swing"), format, "dive");
        rules->dive.speed = read_speed(dive, "speed");
        rules->dive.bounce = read_speed(dive, "bounce");
    }
    if (reads(root, format, "finisher")) {
        rules->finisher.swing = read_swing(json_at(json_at(root, "finisher"), "swing"), format, "finisher");
    }
}
