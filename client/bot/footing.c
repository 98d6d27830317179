#include "bot/footing.h"

#include "sim/field.h"
#include "sim/movers.h"
#include "sim/setting.h"

enum { DOOM_TICKS = 2 * TICKS_PER_SECOND, SEARCH_UNITS = 20 };
static const float STEP_DOWN = 0.6F;
static const float DROP_MAX = 24;
static const float FOOTING_RANGE = 3.5F; /* Above and below. */

/* Only those that lie `way` of `from_x` count, or all when `way` is 0. */
static bool touches_spikes(const BotSight *sight, Vec position, Tick tick, float from_x, float way) {
    const Content *content = sight->content;
    NearWalk near = level_near(&content->level, THINGS_SPIKES, position.x, content->player.size.x);
    for (int index; near_next(&near, &index);) {
        Box box;
        if (zone_box_at(&content->level, &sight->timeline, &content->level.zones[index], tick, &box) &&
            (way == 0 || (box.centre.x - from_x) * way > 0) &&
            boxes_overlap(box, body_box(position, content->player.size))) {
            return true;
        }
    }
    return false;
}

static bool a_group_changes(const Timeline *timeline, Tick after, Tick by) {
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (record->kind == RECORD_GROUP &&
            ((record->from > after && record->from <= by) || (record->until > after && record->until <= by))) {
            return true;
        }
    }
    return false;
}

bool ground_is_doomed(const BotSight *sight, Vec position, int up, Tick tick) {
    const Content *content = sight->content;
    if (content->level.group_count == 0) { return false; }
    if (touches_spikes(sight, position, tick + DOOM_TICKS, 0, 0)) { return true; }
    if (!a_group_changes(&sight->timeline, tick, tick + DOOM_TICKS)) { return false; }
    Floor floor = floor_under(content, &sight->timeline, tick, position, up, STEP_DOWN);
    return floor.found && floor.mover != NO_MOVER &&
           !group_at(&content->level, &sight->timeline, content->level.movers[floor.mover].group, tick + DOOM_TICKS, 0)
                .present;
}

bool can_walk(const BotSight *sight, const PlayerState *player, Tick tick, float distance) {
    const Content *content = sight->content;
    int up = player_up(player);
    Sweep sweep = {player->position, {distance, 0}, up, player->grounded && player->mover == 0, false};
    SweepResult swept = terrain_sweep(content->level.terrain, &sweep);
    if (swept.hit_wall) { return !player->grounded; }
    Vec landing = swept.position;
    if (!swept.grounded) {
        Floor floor =
            floor_under(content, &sight->timeline, tick, landing, up, player->grounded ? STEP_DOWN : DROP_MAX);
        if (!floor.found) { return false; }
        landing.y = floor.y;
    }
    /* Whoever is falling onto spikes must go on toward their nearer end. */
    bool is_safe = !touches_spikes(sight, landing, tick, player->position.x, distance) &&
                   ((!player->grounded && touches_spikes(sight, landing, tick, 0, 0)) ||
                    !ground_is_doomed(sight, landing, up, tick));
    return is_safe || ground_is_doomed(sight, player->position, up, tick);
}

bool find_footing(const BotSight *sight, Vec near, int up, Tick tick, Box *out) {
    const Content *content = sight->content;
    Vec from = vec(near.x, near.y + FOOTING_RANGE * (float)up);
    const LevelArena *arena = arena_at(content, &sight->timeline, tick);
    Box room = arena ? arena->box : content->level.bounds;
    if (fabsf(from.x - room.centre.x) > room.half.x - content->player.size.x ||
        terrain_blocks_body(content->level.terrain, from)) {
        return false;
    }
    /* The lower floor first, or a bot would climb onto every ledge over its place. */
    for (int high = 0; high <= 1; high++) {
        Vec start = high ? from : vec(near.x, near.y + STEP_DOWN * (float)up);
        if (!high && terrain_blocks_body(content->level.terrain, start)) { continue; }
        Floor floor = floor_under(content, &sight->timeline, tick, start, up, FOOTING_RANGE + STEP_DOWN);
        Vec place = vec(near.x, floor.y);
        if (!floor.found || touches_spikes(sight, place, tick, 0, 0) || ground_is_doomed(sight, place, up, tick)) {
            continue;
        }
        *out = body_box(place, vec(0, content->player.size.y));
        return true;
    }
    return false;
}

bool find_footing_around(const BotSight *sight, Vec near, int up, Tick tick, Box *out) {
    for (int step = 0; step <= 2 * SEARCH_UNITS; step++) {
        int units = step % 2 ? (step + 1) / 2 : -step / 2;
        float x = roundf(near.x) + (float)units;
        /* A unit further, so that it does not stop on the very edge. */
        if (find_footing(sight, vec(x, near.y), up, tick, out)) {
            find_footing(sight, vec(x + (float)CLAMP(units, -1, 1), near.y), up, tick, out);
            return true;
        }
    }
    return false;
}
