/* A party's way through a stage: arenas, checkpoints, slain roamers and the exit. */
#include "sim/world_parts.h"

#include <string.h>

static const float GATHER_DISTANCE = 14;

static void replace_record(World *world, RecordId *current, Record record) {
    world_end_record(world, *current);
    record.from = world_present(world);
    record.until = TICK_NEVER;
    *current = world_add_record(world, record).id;
}

bool arena_is_shut(const World *world, int arena) {
    return arena != NO_ARENA && world->run.arena == arena && world_present(world) >= world->run.arena_shuts;
}

bool is_yet_to_come(const World *world, const Placement *placed) {
    const Run *run = &world->run;
    if (placed->arena == NO_ARENA || run->cleared >> placed->arena & 1) { return false; }
    return placed->wave > (placed->arena == run->arena ? run->wave : 1);
}

static void spawn_wave(World *world, int arena, int wave) {
    const Level *level = &world->content->level;
    for (int index = 0; index < level->placement_count; index++) {
        const Placement *placed = &level->placements[index];
        if (placed->arena == arena && placed->wave == wave) { enemy_spawn(world, placed, 0); }
    }
}

static void shut_arena(World *world, int arena, int finder) {
    Run *run = &world->run;
    if (run->cleared >> arena & 1) { return; }
    credit_note_help(world, finder);
    run->arena = arena;
    run->wave = 1;
    run->arena_shuts = world_present(world) + ANNOUNCE_TICKS;
    world->lock =
        world_add_record(
            world,
            (Record){.kind = RECORD_ARENA, .subject = (uint32_t)arena, .from = run->arena_shuts, .until = TICK_NEVER})
            .id;
}

static bool has_enemies_in(World *world, int arena) {
    FOR_EACH_ENEMY(state, world) {
        if (state->arena == arena) { return true; }
    }
    return false;
}

void follow_arena(World *world) {
    Run *run = &world->run;
    if (!arena_is_shut(world, run->arena) || run->state != RUN_FIGHTING || run->slain || !world_has_room(world)) {
        return;
    }
    while (!has_enemies_in(world, run->arena) && run->wave < WAVES_MAX) { spawn_wave(world, run->arena, ++run->wave); }
    if (has_enemies_in(world, run->arena)) { return; }
    /* Opening is announced too, or a player leaning on the gate would be corrected. */
    world_end_record_at(world, world->lock, world_present(world) + ANNOUNCE_TICKS);
    run->cleared |= 1U << run->arena;
    run->arena = NO_ARENA;
    rally_party(world);
}

static void reach_checkpoint(World *world, int index, int finder) {
    Run *run = &world->run;
    const Checkpoint *checkpoint = &world->content->level.checkpoints[index];
    if (run->saved.visited >> index & 1) { return; }
    credit_note_help(world, finder);
    run->saved = (Progress){index, run->saved.visited | 1U << index, run->cleared};
    replace_record(world, &world->checkpoint, (Record){.kind = RECORD_CHECKPOINT, .subject = (uint32_t)index});
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const PlayerState *player = &world->seats[seat].state;
        bool straggles = vec_length(vec_sub(player->position, checkpoint->starts[seat])) > GATHER_DISTANCE;
        if (seat != finder && world->seats[seat].taken && straggles) {
            order_teleport(world, seat, checkpoint->starts[seat]);
        }
    }
    refill_revives(world);
    rally_party(world);
}

void apply_entry(World *world, int seat, const Deed *deed) {
    const Level *level = &world->content->level;
    const Zone *zone = &level->zones[deed->index];
    Run *run = &world->run;
    Tick tick = world->seats[seat].cursor;
    /* Whoever runs on while gates are closing is about to be brought back. */
    if (run->state != RUN_FIGHTING || tick < run->attempt_began || run->arena != NO_ARENA) { return; }
    bool all_cleared = run->cleared == (uint32_t)((UINT64_C(1) << level->arena_count) - 1);
    if (zone->kind == ZONE_EXIT && all_cleared) { note_exit(world, seat, deed->amount); }
    if (run->exited) { return; }
    if (zone->kind == ZONE_ARENA) { shut_arena(world, zone->index, seat); }
    if (zone->kind == ZONE_CHECKPOINT) { reach_checkpoint(world, zone->index, seat); }
}

void strike_roamer(World *world, int seat, const Deed *deed) {
    int index = roamer_index(deed->enemy);
    const Enemy *enemy = &world->content->enemies[world->content->level.roamers[index].enemy];
    int32_t *damage = &world->roamer_damage[index];
    if (world->seats[seat].cursor < world->run.attempt_began || *damage >= enemy->health) { return; }
    world->run.result.tallies[seat].damage_dealt += deed->amount;
    *damage += deed->amount;
    if (*damage < enemy->health) { return; }

    const Record *before = timeline_find(&world->timeline, world->slain);
    Record slain = before ? *before : (Record){.kind = RECORD_SLAIN};
    slain.values[index / 32] = (int32_t)((uint32_t)slain.values[index / 32] | 1U << index % 32);
    replace_record(world, &world->slain, slain);
    EnemyPose pose = roamer_pose(world->content, index, world_present(world), 0);
    Box body = enemy_body(&pose);
    world_add_record(world, (Record){.kind = RECORD_DEATH,
                                     .subject = pose.life,
                                     .from = world_present(world),
                                     .until = world_present(world) + enemy->death_ticks,
                                     .enemy = {.index = (int32_t)(enemy - world->content->enemies),
                                               .facing = pose.facing,
                                               .origin = point_of(vec(body.centre.x, box_bottom(body))),
                                               .target_seat = NO_SEAT}});
}

void reset_stage(World *world) {
    const Level *level = &world->content->level;
    world_end_record_at(world, world->lock, world->run.attempt_began);
    world_end_record_at(world, world->slain, world->run.attempt_began);
    world->lock = world->slain = 0;
    if (world->run.saved.checkpoint == NO_CHECKPOINT) { world_end_record(world, world->checkpoint); }
    memset(world->roamer_damage, 0, (size_t)level->roamer_count * sizeof(int32_t));
    spawn_wave(world, NO_ARENA, 1);
    for (int arena = 0; arena < level->arena_count; arena++) {
        if (!(world->run.cleared >> arena & 1)) { spawn_wave(world, arena, 1); }
    }
}

Vec start_of_seat(const World *world, int seat) {
    const Level *level = &world->content->level;
    int checkpoint = world->run.saved.checkpoint;
    return checkpoint == NO_CHECKPOINT ? level->starts[seat] : level->checkpoints[checkpoint].starts[seat];
}
