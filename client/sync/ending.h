/* How a victory plays out before its results: a slowed kill, the rest of the death, and the party's pose.
 * The view, the sound and the results screen all keep to these times. None of it changes the game. */
#pragma once

#include "content/content.h"
#include "core/tick.h"

enum { KILL_SLOW_TICKS = 60, KILL_SLOWNESS = 5, AFTERMATH_TICKS = 24, PARTY_POSE_TICKS = 100 };

/* From the victory. */
static inline int ending_ticks_until_pose(const Content *content) {
    int dying = 0;
    for (int index = 0; !content->level.has_exit && index < content->enemy_count; index++) {
        const Enemy *enemy = &content->enemies[index];
        if (enemy->boss) { dying = MAX(dying, enemy->death_ticks + KILL_SLOW_TICKS - KILL_SLOW_TICKS / KILL_SLOWNESS); }
    }
    return dying + AFTERMATH_TICKS;
}

static inline int ending_ticks(const Content *content) { return ending_ticks_until_pose(content) + PARTY_POSE_TICKS; }
