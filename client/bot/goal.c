#include "bot/goal.h"

#include "bot/footing.h"
#include "sim/field.h"
#include "sim/team.h"

enum { NEARBY_LEGS = 3 };
static const float WAYPOINT_REACH = 0.6F;
static const float DETOUR_MAX = 10;    /* To an enemy that does not bar the way. */
static const float OFF_ROUTE_COST = 2; /* For each unit. */

static const float POST_GAP = 1;
static const float PART_HEIGHT_MAX = 5;

static bool is_open_to(const BotSight *sight, Half half, const PlayerState *player, Tick tick) {
    return sight->selfish || half == HALF_ANY || half_at(&sight->timeline, half, tick) >> player->seat & 1;
}

static bool choose_enemy(const BotSight *sight, const PlayerState *player, Tick tick, EnemyPose *out) {
    EnemyPoses poses;
    enemy_poses_at(sight->content, &sight->timeline, tick, &poses);
    bool travels = sight->content->level.waypoint_count > 0;
    const LevelArena *arena = travels && poses.count > 0 ? arena_at(sight->content, &sight->timeline, tick) : NULL;
    float best_cost = INFINITY;
    bool found = false;
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        float cost = vec_length(vec_sub(pose->position, player->position));
        bool matters = arena ? boxes_overlap(arena->box, enemy_body(pose))
                             : cost < DETOUR_MAX && pose->record->kind != RECORD_ENEMY;
        if (travels && !matters) { continue; }
        if (pose->untouchable) { cost += 20; }
        if (pose->life == sight->duty.enemy) { cost -= 100; }
        if (!is_open_to(sight, pose->enemy->open_to, player, tick)) { cost += 40; }
        if (!pose->enemy->boss) { cost -= 3; }
        if (pose->stunned && !player_has_finished(player, pose->record->id)) { cost -= pose->enemy->boss ? 20 : 3; }
        if (cost < best_cost) {
            *out = *pose;
            best_cost = cost;
            found = true;
        }
    }
    return found;
}

typedef struct {
    float along, off;
} Projection;

/* Measured to the nearest part of the body, so that a route may be drawn at the feet or through the middle. */
static Projection project(const Content *content, const PlayerState *player, int leg) {
    const Vec *ends = content->level.waypoints + leg;
    Box body = body_box(player->position, content->player.size);
    Vec way = vec_sub(ends[1], ends[0]);
    float length = MAX(vec_length(way), 1e-3F);
    float along = vec_dot(vec_sub(player_feet(player, &content->player), ends[0]), way) / length;
    along = CLAMP(along, 0, length);
    Vec point = vec_lerp(ends[0], ends[1], along / length);
    body.half.x = 0;
    return (Projection){along, vec_length(vec_sub(point, box_nearest_point(body, point)))};
}

int route_leg_near(const Content *content, const PlayerState *player, int first, int last) {
    int best = 0;
    float nearest = INFINITY;
    for (int leg = MAX(first, 0); leg <= MIN(last, content->level.waypoint_count - 2); leg++) {
        float off = project(content, player, leg).off;
        /* At a corner both legs are as near, and the later one leads on. */
        if (off > nearest + WAYPOINT_REACH / 2) { continue; }
        best = leg;
        nearest = MIN(nearest, off);
    }
    return best;
}

static int current_leg(const BotSight *sight, const PlayerState *player) {
    return route_leg_near(sight->content, player, sight->leg - NEARBY_LEGS, sight->leg + NEARBY_LEGS);
}

float route_travelled(const BotSight *sight, const PlayerState *player) {
    const Vec *waypoints = sight->content->level.waypoints;
    float length = project(sight->content, player, sight->leg).along;
    for (int leg = 0; leg < sight->leg; leg++) { length += vec_length(vec_sub(waypoints[leg + 1], waypoints[leg])); }
    return length;
}

/* The part that a check names; or else one that can be broken, or is all that can be struck, within a jump. */
static void aim_at_part(const BotSight *sight, const PlayerState *player, Tick tick, Goal *goal) {
    const EnemyPose *pose = &goal->enemy;
    bool is_named = pose->life == sight->duty.enemy;
    bool is_shut = pose->untouchable || !is_open_to(sight, pose->enemy->open_to, player, tick);
    for (int index = 0; index < pose->enemy->part_count && !sight->selfish && !pose->stunned; index++) {
        const Part *part = &pose->enemy->parts[index];
        Shape shape;
        if (!part_shape(pose, index, &shape) || !is_open_to(sight, part->open_to, player, tick)) { continue; }
        bool is_near = fabsf(shape.bounds.centre.y - player->position.y) - shape.bounds.half.y < PART_HEIGHT_MAX;
        if (is_named ? index != sight->duty.part : !(is_near && (part->health > 0 || is_shut))) { continue; }
        goal->place = shape.bounds;
        goal->enemy.untouchable = false;
        return;
    }
}

/* The place on the bot's own side of a boss, if it is on the other and there is footing. */
static bool find_post(const BotSight *sight, const PlayerState *player, Tick tick, Goal *goal) {
    float side = (float)sight->duty.side;
    if (!goal->enemy.enemy->boss || goal->enemy.stunned || (goal->place.centre.x - player->position.x) * side <= 0) {
        return false;
    }
    float x = goal->place.centre.x + side * (goal->place.half.x + POST_GAP);
    return find_footing(sight, vec(x, player->position.y), player_up(player), tick, &goal->place);
}

/* With no enemy in view, a shut arena is searched from gate to gate. */
static void go_on(const BotSight *sight, const PlayerState *player, Tick tick, Goal *goal) {
    const Level *level = &sight->content->level;
    const LevelArena *arena = arena_at(sight->content, &sight->timeline, tick);
    if (arena) {
        goal->kind = GOAL_PLACE;
        goal->place = (Box){arena->box.centre, {0, arena->box.half.y}};
        goal->place.centre.x += (float)sight->search_way * arena->box.half.x;
    } else if (level->waypoint_count > 0) {
        goal->kind = GOAL_ROUTE;
        goal->place.centre = level->waypoints[current_leg(sight, player) + 1];
    }
}

Goal goal_choose(const BotSight *sight, const PlayerState *player, Tick tick) {
    Goal goal = {GOAL_NONE, .place.centre = player->position};
    if (tick <= sight->duty.stands_until) {
        goal.kind = GOAL_PLACE;
        goal.place = sight->duty.place;
    } else if (sight->revives && !sight->duty.enemy) {
        goal.kind = GOAL_BODY;
        goal.place = body_box(sight->body, sight->content->player.size);
    } else if (choose_enemy(sight, player, tick, &goal.enemy)) {
        goal.place = enemy_body(&goal.enemy);
        aim_at_part(sight, player, tick, &goal);
        goal.kind = find_post(sight, player, tick, &goal) ? GOAL_PLACE : GOAL_ENEMY;
    } else {
        go_on(sight, player, tick, &goal);
    }
    return goal;
}

float goal_distance(const Goal *goal, const BotSight *sight, const PlayerState *player) {
    if (goal->kind != GOAL_ROUTE) {
        Vec centre = body_box(player->position, sight->content->player.size).centre;
        Vec gap = vec_sub(box_nearest_point(goal->place, centre), centre);
        return fabsf(gap.x) + fabsf(gap.y);
    }
    const Level *level = &sight->content->level;
    int leg = current_leg(sight, player);
    Projection projection = project(sight->content, player, leg);
    float left = OFF_ROUTE_COST * projection.off - projection.along;
    for (; leg <= MIN(sight->leg + NEARBY_LEGS, level->waypoint_count - 2); leg++) {
        left += vec_length(vec_sub(level->waypoints[leg + 1], level->waypoints[leg]));
    }
    return left;
}
