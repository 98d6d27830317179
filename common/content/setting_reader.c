#include "content/setting_reader.h"

#include <string.h>

static const char *const GRAVITIES[] = {
    [GRAVITY_NORMAL] = "normal", [GRAVITY_SPLIT] = "split", [GRAVITY_SWING] = "swing"};

static void read_group_change(Loader *loader, Json json, SettingChange *change) {
    change->group = note_group(loader, read_name(json, "group", NULL).text);
    if (change->group == 0) { json_fail(json, "takes the level over the limit of %d groups", LEVEL_GROUPS_MAX); }
    if (json_has(json, "present")) {
        change->presence = json_flag_or(json, "present", false) ? PRESENCE_ADDED : PRESENCE_REMOVED;
    }
    change->moves = json_has(json, "move");
    change->offset = json_vec_or(json, "move", -DISTANCE_MAX, DISTANCE_MAX, vec(0, 0));
    if (!change->moves && change->presence == PRESENCE_KEPT) { json_fail(json, "needs \"present\" or \"move\""); }
}

void read_setting_change(Loader *loader, Json json, int tick, SettingChanges *changes) {
    SettingChange change = {.tick = tick, .ticks = json_int_or(json, "ticks", 1, TICKS_MAX, TICKS_PER_SECOND)};
    if (json_has(json, "group")) {
        read_group_change(loader, json, &change);
    } else if (json_has(json, "scenery")) {
        change.kind = SETTING_SCENERY;
        change.scenery = read_name(json, "scenery", NULL);
    } else if (json_has(json, "light")) {
        change.kind = SETTING_LIGHT;
        change.light = json_float(json, "light", 0, 1);
    } else if (json_has(json, "gravity")) {
        change.kind = SETTING_GRAVITY;
        change.gravity = (GravityKind)json_choice(json, "gravity", GRAVITIES, COUNT_OF(GRAVITIES));
    } else {
        json_fail(json, "needs \"group\", \"scenery\", \"light\" or \"gravity\"");
    }
    if (change.gravity == GRAVITY_SWING) {
        change.ticks = json_int(json, "ticks", 2 * TICKS_PER_SECOND, TICKS_MAX);
        change.pull = per_tick(json_float_or(json, "pull", -24, 24, 0));
        change.flips = json_flag_or(json, "flips", false);
    }
    Content *content = loader->content;
    if (changes->count++ == 0) { changes->first = content->change_count; }
    content->changes = reallocate(content->changes, (size_t)content->change_count + 1, sizeof change);
    content->changes[content->change_count++] = change;
}
