/* Actions done away from their enemy's body: at other players, where a shot ends, and as a rally goes round. */
#include "sim/world_parts.h"

#include <string.h>

/* The first of `seats` after `seat`, going round; `seat` itself if it is the only one, and NO_SEAT for none. */
static int next_seat(int seats, int seat) {
    for (int step = 1; step <= PLAYERS_MAX; step++) {
        int next = (seat + step) % PLAYERS_MAX;
        if (seats >> next & 1) { return next; }
    }
    return NO_SEAT;
}

int seats_meant(const World *world, const EnemyState *state, Who who) {
    int all = targets_among(world, HALF_ANY);
    int target = can_be_targeted(world, state->target) ? 1 << state->target : 0;
    int other = next_seat(all, state->target);
    switch (who) {
    case WHO_TARGET: return target;
    case WHO_OTHERS: return all & ~target;
    case WHO_TWO: return target | (other == NO_SEAT ? 0 : 1 << other);
    case WHO_FIRST_HALF: return targets_among(world, HALF_FIRST);
    case WHO_SECOND_HALF: return targets_among(world, HALF_SECOND);
    case WHO_ALL: break;
    }
    return all;
}

void start_remotes(World *world, const EnemyState *state) {
    const Action *action = world_action(world, &state->latest);
    for (int index = 0; index < action->remote_count; index++) {
        const Remote *remote = &action->remotes[index];
        int seats =
            state->latest.from + remote->tick == world_present(world) ? seats_meant(world, state, remote->who) : 0;
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            if (!(seats >> seat & 1) || !world_has_room(world)) { continue; }
            world_add_record(world, enemy_remote(world, state, remote->action, enemy_feet(world, state), seat));
        }
    }
}

/* At the end of its flight, or just short of the wall that it met. */
static Vec shot_end(const World *world, const Record *action, const Shot *shot) {
    Vec from = shot_position(world->content, action, shot, 0);
    Vec to = shot_position(world->content, action, shot, (float)shot->ticks);
    float share = shot->aim == AIM_LOB ? 1 : terrain_ray(world->content->level.terrain, from, to);
    if (share >= 1) { return to; }
    return vec_lerp(from, to, MAX(0, share - shot->radius / vec_length(vec_sub(to, from))));
}

static bool is_in_level(const World *world, Vec at) {
    return boxes_overlap(world->content->level.bounds, (Box){at, {1, 1}});
}

static void start_next_legs_of(World *world, const Record *record) {
    const Action *action = world_action(world, record);
    Tick present = world_present(world);
    for (int index = 0; index < action->shot_count; index++) {
        const Shot *shot = &action->shots[index];
        Tick fired = record->from + shot->tick;
        if (shot->then == NO_ACTION || fired + shot->ticks != present || fired >= record->until ||
            shot_was_deflected(&world->timeline, record, action->hit_count + index, present)) {
            continue;
        }
        const EnemyState *state = find_living(world, record->subject, record->from);
        Vec at = shot_end(world, record, shot);
        if (!state || !world_has_room(world) || !is_in_level(world, at)) { continue; }
        int seat = next_seat(targets_among(world, state->enemy->hunts), record->enemy.target_seat);
        if (seat != NO_SEAT) { world_add_record(world, enemy_remote(world, state, shot->then, at, seat)); }
    }
}

void start_next_legs(World *world) {
    for (int index = world->timeline.count - 1; index >= 0 && world->timeline.records[index].kind != RECORD_CLEAR;
         index--) {
        if (record_is_action(&world->timeline.records[index])) {
            start_next_legs_of(world, &world->timeline.records[index]);
        }
    }
}

/* A deflection may be heard of only after the flight has ended. */
void end_next_leg(World *world, const Record *action, const Shot *shot) {
    if (shot->then == NO_ACTION) { return; }
    Point at = point_of(shot_end(world, action, shot));
    for (const Record *leg = action + 1; leg < world->timeline.records + world->timeline.count; leg++) {
        if (leg->kind == RECORD_REMOTE && leg->enemy.index == shot->then &&
            leg->from == action->from + shot->tick + shot->ticks && leg->enemy.origin.x == at.x &&
            leg->enemy.origin.y == at.y) {
            world_end_record(world, leg->id);
        }
    }
}

void pass_rally(World *world, EnemyState *state, int seat, const Deed *deed, const Rally *rally) {
    RallyState *rallies = world->run.team.rallies;
    int passes = 1;
    for (int index = 0; index < RALLIES_MAX; index++) {
        if (rallies[index].flight == deed->record) { passes += rallies[index].passes; }
    }
    int heads = heads_of(world) | 1 << seat;
    Tick tick = world->seats[seat].cursor;
    if (passes >= rally->passes[size_index(heads)]) {
        tell_feat(world, FEAT_RALLY_HOME, state->life, 1 << seat, deed->at, passes);
        earn_feat(world, heads);
        fill_posture(world, state, rally->posture * passes);
        wound_enemy(world, state, rally->damage * passes, tick);
        return;
    }
    if (!world_has_room(world)) { return; }
    int receiver = next_seat(heads, seat);
    Vec origin = receiver == seat
                     ? vec_add(enemy_feet(world, state), vec(0, state->enemy->size.y / 2))
                     : vec_add(deed->at, vec(0, rally->rise * (float)player_up(&world->seats[seat].state)));
    Record fall = enemy_remote(world, state, rally->action, origin, receiver);
    Tick wait = MAX(0, tick + VERDICT_TICKS - fall.from);
    fall.from += wait;
    fall.until += wait;
    fall.enemy.extra_damage = MIN(fall.enemy.extra_damage + rally->gain * passes, 100 * PARTY_DAMAGE_MAX);
    tell_feat(world, FEAT_RALLY_PASS, state->life, 1 << seat, deed->at, passes);
    memmove(rallies + 1, rallies, (RALLIES_MAX - 1) * sizeof *rallies);
    rallies[0] = (RallyState){world_add_record(world, fall).id, passes};
}
