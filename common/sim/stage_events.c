/* What changes the ground under the players: movers that fall, and gravity that flips. */
#include "sim/world_parts.h"

static const float AIM_REACH = 40;
static const float SWING_SLACK = 1.5F; /* A mover may have risen this far since a mark locked on it. */

static bool is_falling_or_targeted(const World *world, int mover) {
    for (const Impact *impact = world->impacts; impact < world->impacts + IMPACTS_MAX; impact++) {
        if (impact->action && impact->mover == mover && impact->tick >= world_present(world)) { return true; }
    }
    return mover_state(&world->content->level, &world->timeline, mover, world_present(world)).state != MOVER_HOME;
}

static RecordId fell(World *world, int mover) {
    Tick present = world_present(world);
    if (mover_trip(&world->timeline, mover, present).state != MOVER_HOME || !world_has_room(world)) { return 0; }
    return world_add_record(world, (Record){.kind = RECORD_FALL,
                                            .subject = (uint32_t)mover,
                                            .from = present,
                                            .until = present + MOVER_TRIP_TICKS})
        .id;
}

void apply_tread(World *world, const Deed *deed) { fell(world, deed->index); }

const Shot *felling_shot(const Action *action) {
    for (int index = 0; index < action->shot_count; index++) {
        if (action->shots[index].fells) { return &action->shots[index]; }
    }
    return NULL;
}

/* In a stage, only the movers of the arena being fought in count. */
static bool is_standing(const World *world, int mover) {
    const Level *level = &world->content->level;
    int arena = world->run.arena;
    return (arena == NO_ARENA || boxes_overlap(level->arenas[arena].box, level->movers[mover].home)) &&
           !is_falling_or_targeted(world, mover);
}

bool has_mover_to_spare(const World *world) {
    int standing = 0;
    for (int mover = 0; mover < world->content->level.mover_count; mover++) { standing += is_standing(world, mover); }
    return standing > 1;
}

void fell_mover_under(World *world, Vec feet, int up) {
    Vec position = vec(feet.x, feet.y + (up > 0 ? SWING_SLACK : -SWING_SLACK - world->content->player.size.y));
    Floor floor = floor_under(world->content, &world->timeline, world_present(world), position, up, AIM_REACH);
    if (floor.mover != NO_MOVER && has_mover_to_spare(world)) { fell(world, floor.mover); }
}

int aim_at_mover(const World *world, const Action *action, Record *record) {
    const Shot *shot = felling_shot(action);
    if (!shot || !has_mover_to_spare(world)) { return NO_MOVER; }
    const Level *level = &world->content->level;
    Vec aim = vec_of(record->enemy.aim);
    int best = NO_MOVER;
    Vec landing = aim;
    for (int mover = 0; mover < level->mover_count; mover++) {
        Box box = mover_place(level, &world->timeline, mover, record->from + shot->tick + shot->ticks, 0);
        Vec spot = vec(box_nearest_point(box, aim).x, box.centre.y + box.half.y);
        float nearest = best == NO_MOVER ? AIM_REACH : vec_length(vec_sub(landing, aim));
        if (!is_standing(world, mover) || vec_length(vec_sub(spot, aim)) >= nearest) { continue; }
        best = mover;
        landing = spot;
    }
    if (best == NO_MOVER) { return best; }
    record->enemy.aim = point_of(landing);
    record->enemy.drop = 0;
    return best;
}

void expect_impact(World *world, const Record *record, int mover) {
    const Action *action = &world->content->actions[record->enemy.index];
    const Shot *shot = felling_shot(action);
    Impact *oldest = world->impacts;
    for (Impact *impact = oldest + 1; impact < world->impacts + IMPACTS_MAX; impact++) {
        if (impact->tick < oldest->tick) { oldest = impact; }
    }
    *oldest = (Impact){.action = record->id,
                       .threat = action->hit_count + (int)(shot - action->shots),
                       .mover = mover,
                       .fired = record->from + shot->tick,
                       .tick = record->from + shot->tick + shot->ticks};
}

void land_impacts(World *world) {
    for (Impact *impact = world->impacts; impact < world->impacts + IMPACTS_MAX; impact++) {
        if (!impact->action || impact->tick != world_present(world)) { continue; }
        const Record *action = timeline_find(&world->timeline, impact->action);
        if (action && action->until > impact->fired) { impact->fall = fell(world, impact->mover); }
    }
}

/* A shot cannot be deflected after it has landed, so any deflection came in time, however late it is heard of. */
void cancel_impact(World *world, HitId shot) {
    for (Impact *impact = world->impacts; impact < world->impacts + IMPACTS_MAX; impact++) {
        if (impact->action != hit_record(shot) || impact->threat != hit_index(shot)) { continue; }
        world_end_record(world, impact->fall);
        *impact = (Impact){0};
    }
}

void order_flip(World *world, Tick tick) {
    tick = MAX(tick, world->gravity_settles);
    world->gravity_settles = tick;
    if (world->flip) {
        world_end_record_at(world, world->flip, tick);
        world->flip = 0;
    } else {
        world->flip = world_add_record(world, (Record){.kind = RECORD_FLIP, .from = tick, .until = TICK_NEVER}).id;
    }
}

void end_stage_events(World *world) {
    for (int index = 0; index < IMPACTS_MAX; index++) { world->impacts[index] = (Impact){0}; }
    if (world->flip) { order_flip(world, world_present(world) + ANNOUNCE_TICKS); }
}
