/* Fixes everything about an enemy's action or stun, where it goes and what it aims at, and records it. */
#include "sim/field.h"
#include "sim/world_parts.h"

static const float KNEE_HEIGHT = 0.5F;
static const float LEDGE_STEP = 0.25F;
static const float SEARCH_DEPTH = 256;

/* Where an enemy stands, and which way up. */
typedef struct {
    Vec at;
    int up;
} Stance;

static float ray_length(const World *world, Vec from, Vec by) {
    return terrain_ray(world->content->level.terrain, from, vec_add(from, by)) * vec_length(by);
}

static bool has_floor(const World *world, Vec at, int up) {
    return ray_length(world, vec(at.x, at.y + KNEE_HEIGHT * (float)up), vec(0, -2 * KNEE_HEIGHT * (float)up)) <
           2 * KNEE_HEIGHT;
}

static int gravity_up(const World *world) {
    return field_at(world->content, &world->timeline, world_present(world)).flipped ? -1 : 1;
}

/* Its body stays where it is when it turns over, so its feet move to the other end. */
static Stance enemy_stance(const World *world, const EnemyState *state, bool acting) {
    const Record *latest = &state->latest;
    Stance stance = {
        record_footing(world->content, latest, (float)MIN(world_present(world) - latest->from, ACTION_REACH_MAX)),
        record_up(latest)};
    int wanted = !state->enemy->contrary ? 1 : acting ? -gravity_up(world) : gravity_up(world);
    if (wanted != stance.up) { stance.at.y += state->enemy->size.y * (float)stance.up; }
    stance.up = wanted;
    return stance;
}

Vec enemy_feet(const World *world, const EnemyState *state) { return enemy_stance(world, state, true).at; }

static float floor_height(const World *world, const EnemyState *state, Stance stance) {
    float half = state->enemy->size.y / 2 * (float)stance.up;
    float depth = ray_length(world, vec(stance.at.x, stance.at.y + half), vec(0, -SEARCH_DEPTH * (float)stance.up));
    if (depth >= SEARCH_DEPTH) { return state->home.y; }
    return floorf((stance.at.y + half - depth * (float)stance.up) * 64 + 0.5F) / 64;
}

float enemy_altitude(const World *world, const EnemyState *state) {
    Stance stance = enemy_stance(world, state, true);
    return (stance.at.y - floor_height(world, state, stance)) * (float)stance.up;
}

/* How much of a level `distance` a body of that width can go before a wall, a gate or a ledge. */
static float clear_distance(const World *world, const EnemyState *state, Stance stance, float distance, float width) {
    float way = copysignf(1, distance);
    Vec knee = vec(stance.at.x, stance.at.y + KNEE_HEIGHT * (float)stance.up);
    float clear = ray_length(world, knee, vec(distance + way * width / 2, 0)) - width / 2;
    if (state->arena != NO_ARENA) {
        Box box = world->content->level.arenas[state->arena].box;
        clear = MIN(clear, (box.centre.x - knee.x) * way + box.half.x - width / 2);
    }
    if (clear > 0 && has_floor(world, stance.at, stance.up)) {
        int steps = 1;
        while ((float)steps * LEDGE_STEP < clear + width / 2 &&
               has_floor(world, vec(knee.x + way * (float)steps * LEDGE_STEP, stance.at.y), stance.up)) {
            steps++;
        }
        clear = MIN(clear, (float)steps * LEDGE_STEP - width / 2);
    }
    return way * MAX(0, clear);
}

static float travel_across(const World *world, const EnemyState *state, Stance stance, Travel travel, Vec aim,
                           int facing) {
    float ahead = fabsf(aim.x - stance.at.x);
    float forward = 0;
    switch (travel.kind) {
    case TRAVEL_FORWARD: forward = travel.distance; break;
    case TRAVEL_BACK: forward = -travel.distance; break;
    case TRAVEL_TO_TARGET: forward = MAX(0, ahead - travel.gap); break;
    case TRAVEL_TO_RANGE: forward = ahead - travel.gap; break;
    case TRAVEL_HOME: forward = (state->home.x - stance.at.x) * (float)facing; break;
    case TRAVEL_NONE: return 0;
    }
    float wanted = CLAMP(forward, -travel.distance, travel.distance) * (float)facing;
    float clear = clear_distance(world, state, stance, wanted, state->enemy->size.x);
    if (travel.kind != TRAVEL_TO_RANGE) { return clear; }
    float beyond = clear_distance(world, state, stance, MIN(ahead + travel.gap, travel.distance) * (float)facing,
                                  state->enemy->size.x);
    float near_miss = fabsf(fabsf(aim.x - stance.at.x - clear) - travel.gap);
    float far_miss = fabsf(fabsf(aim.x - stance.at.x - beyond) - travel.gap);
    return far_miss + LEDGE_STEP < near_miss ? beyond : clear;
}

/* `stance` is already at the end of the travel across. */
static float travel_up(const World *world, const EnemyState *state, Stance stance, Travel travel, Vec aim) {
    if (travel.height == HEIGHT_OWN && travel.climb == 0) { return 0; }
    float floor = floor_height(world, state, stance);
    const float bases[] = {
        [HEIGHT_OWN] = stance.at.y, [HEIGHT_TARGET] = aim.y, [HEIGHT_FLOOR] = floor, [HEIGHT_HOME] = state->home.y};
    float up = (float)stance.up;
    float height = bases[travel.height] + travel.climb * up;
    if (travel.height != HEIGHT_FLOOR) {
        height = state->home.y + CLAMP(height - state->home.y, state->enemy->band.low, state->enemy->band.high);
    }
    float half = state->enemy->size.y / 2;
    Vec centre = vec(stance.at.x, stance.at.y + half * up);
    float way = height < stance.at.y ? -1 : 1;
    float room = ray_length(world, centre, vec(0, way * (fabsf(height - stance.at.y) + half + KNEE_HEIGHT))) - half;
    return way * MIN(fabsf(height - stance.at.y), MAX(0, room + 1.0F / 256));
}

/* The target's feet, and the floor under them; with no target, a step ahead. */
static void take_aim(const World *world, int seat_index, Stance stance, Record *record) {
    record->enemy.target_seat = seat_index;
    if (seat_index == NO_SEAT) {
        record->enemy.aim = point_of(vec(stance.at.x + (float)record->enemy.facing, stance.at.y));
        return;
    }
    const Seat *seat = &world->seats[seat_index];
    const PlayerState *target = &seat->state;
    Floor floor =
        floor_under(world->content, &world->timeline, seat->cursor, target->position, player_up(target), SEARCH_DEPTH);
    record->enemy.aim = point_of(player_feet(target, &world->content->player));
    record->enemy.drop = floor.found ? (int32_t)((target->position.y - floor.y) * 256) : 0;
    record->enemy.inversions |= target->inverted ? TARGET_INVERTED : 0;
    if (record->enemy.aim.x != record->enemy.origin.x) {
        record->enemy.facing = record->enemy.aim.x < record->enemy.origin.x ? -1 : 1;
    }
}

/* For an action that is laid out by the room, and not by where anyone stands. */
static void aim_at_home(const World *world, const EnemyState *state, Record *record) {
    record->enemy.aim = point_of(state->home);
    record->enemy.drop = (int32_t)((state->home.y - floor_height(world, state, (Stance){state->home, 1})) * 256);
    record->enemy.inversions &= ~TARGET_INVERTED;
}

/* `action` is NULL for a stun or a death. */
static Record begin_record(const World *world, const EnemyState *state, RecordKind kind, const Action *action,
                           int ticks, Travel travel) {
    Stance stance = enemy_stance(world, state, kind == RECORD_ACTION);
    Record record = {.kind = kind,
                     .subject = state->life,
                     .from = world_present(world),
                     .until = world_present(world) + ticks,
                     .enemy = {.index = (int32_t)(state->enemy - world->content->enemies),
                               .facing = state->latest.enemy.facing,
                               .origin = point_of(stance.at),
                               .inversions = stance.up < 0 ? SELF_INVERTED : 0}};
    take_aim(world, state->target, stance, &record);
    if (action && action->target == TARGET_HOME) { aim_at_home(world, state, &record); }
    if (action && action->faces) { record.enemy.facing = action->faces; }
    Vec aim = vec_of(record.enemy.aim);
    float across = travel_across(world, state, stance, travel, aim, record.enemy.facing);
    stance.at.x += across;
    record.enemy.travel = (int32_t)(across * 256);
    record.enemy.climb = (int32_t)(travel_up(world, state, stance, travel, aim) * 256);
    if (kind != RECORD_ACTION) {
        record.enemy.facing = state->latest.enemy.facing;
        record.enemy.target_seat = NO_SEAT;
    }
    return record;
}

static int32_t extra_damage(const World *world, const EnemyState *state) {
    int32_t for_party = (int32_t)(100 * state->enemy->party_damage[party_size(world) - 1] - 99.5F);
    return MIN(percent_more_of_both(for_party, strength_of(world, state->variant).damage), 100 * PARTY_DAMAGE_MAX);
}

/* A larger party leaves an enemy less time to recover and to rest. */
static int length_of(const World *world, const EnemyState *state, int index, bool chained) {
    const Action *action = &world->content->actions[index];
    bool rests = index == state->enemy->phases[state->phase].rest && action->wind_up == 0 &&
                 action->check.kind == CHECK_NONE && action->locking_marks.lock == 0;
    int kept = rests && !chained ? 0 : action->chained_ticks;
    float share = chained ? 0 : rest_share_of(world, state);
    return kept + (int)ceilf((float)(action->ticks - kept) * share);
}

Record enemy_remote(const World *world, const EnemyState *state, int index, Vec origin, int seat) {
    const Action *action = &world->content->actions[index];
    Record record = {.kind = RECORD_REMOTE,
                     .subject = state->life,
                     .from = world_present(world),
                     .until = world_present(world) + action->ticks,
                     .enemy = {.index = index,
                               .facing = state->latest.enemy.facing,
                               .origin = point_of(origin),
                               .extra_damage = extra_damage(world, state)}};
    take_aim(world, seat, (Stance){origin, 1}, &record);
    if (action->faces) { record.enemy.facing = action->faces; }
    return record;
}

void enemy_start_action(World *world, EnemyState *state, int index, Travel travel, bool chained) {
    const Action *action = &world->content->actions[index];
    Record record = begin_record(world, state, RECORD_ACTION, action, length_of(world, state, index, chained), travel);
    record.enemy.index = index;
    if (action->wind_up > 0) { record.enemy.extra_damage = extra_damage(world, state); }
    int mover = aim_at_mover(world, action, &record);
    state->latest = world_add_record(world, record);
    state->free_at = record.until;
    if (mover != NO_MOVER) { expect_impact(world, &state->latest, mover); }
    if (action->flip > 0) { order_flip(world, record.from + action->flip); }
    if (action->mends != NO_PART) { mend_part(world, state, action->mends); }
    marks_place(world, state);
    check_open(world, state);
    if (action->wind_up == 0 && action->locking_marks.lock == 0 && action->remote_count == 0) { return; }
    state->attack_ended = record.until;
    if (state->target != NO_SEAT) { state->attacked[state->target] = record.from; }
}

void enemy_interrupt(World *world, EnemyState *state) {
    if (state->latest.kind != RECORD_ENEMY) { world_end_record(world, state->latest.id); }
    state->free_at = world_present(world);
    state->attack_ended = MIN(state->attack_ended, state->free_at);
    state->choice = NULL;
    state->next_action = NO_ACTION;
    state->check = (CheckState){0};
    world_end_records_of(world, RECORD_CHECK, state->latest.id);
    world_end_records_of(world, RECORD_MARK, state->latest.id);
}

void enemy_halt(World *world, EnemyState *state, RecordKind kind, int ticks) {
    if (state->target != NO_SEAT && !world->seats[state->target].taken) { state->target = NO_SEAT; }
    Record record =
        begin_record(world, state, kind, NULL, ticks, kind == RECORD_STUN ? state->enemy->stun_travel : (Travel){0});
    if (kind == RECORD_DEATH && state->enemy->death_drop > 0) {
        Travel plummet = {.height = HEIGHT_FLOOR};
        Stance stance = enemy_stance(world, state, false);
        bool has_ground = ray_length(world, stance.at, vec(0, -state->enemy->death_drop * (float)stance.up)) <
                          state->enemy->death_drop;
        record.enemy.climb = (int32_t)(256 * (has_ground ? travel_up(world, state, stance, plummet, stance.at)
                                                         : -state->enemy->death_drop * (float)stance.up));
    }
    enemy_interrupt(world, state);
    state->latest = world_add_record(world, record);
    state->free_at = record.until;
}

void enemy_call_minions(World *world, const EnemyState *state) {
    const Action *action = &world->content->actions[state->latest.enemy.index];
    for (int index = 0; index < action->summon_count; index++) {
        const Summon *summon = &action->summons[index];
        if (state->latest.from + summon->tick != world_present(world)) { continue; }
        Stance stance = enemy_stance(world, state, true);
        Vec offset = vec_facing(summon->offset, state->latest.enemy.facing);
        offset.x = clear_distance(world, state, stance, offset.x, world->content->enemies[summon->enemy].size.x);
        offset.y *= (float)stance.up;
        Placement placement = {summon->enemy, vec_add(stance.at, offset), offset.x < 0 ? 1 : -1, state->arena, 1};
        enemy_spawn(world, &placement, state->life);
    }
}
