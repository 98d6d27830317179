#include "qa/frame_json.h"

#include "geometry/solids.h"
#include "sim/field.h"
#include "sim/movers.h"
#include "sim/setting.h"
#include "sim/team.h"

enum { WARNING_TICKS = 30 }; /* The shortest wind-up that an attack may have. */

static const char *const ZONE_NAMES[] = {[ZONE_SPIKES] = "spikes", [ZONE_GRAVITY] = "gravity", [ZONE_EXIT] = "exit"};
static const char *const MOVE_NAMES[MOVE_COUNT] = {
    [MOVE_TELEPORT] = "teleport", [MOVE_FREE] = "free",     [MOVE_DASH] = "dash", [MOVE_GUARD] = "guard",
    [MOVE_PARRY] = "parry",       [MOVE_HURT] = "hurt",     [MOVE_HELD] = "held", [MOVE_SKILL] = "skill",
    [MOVE_ABSENT] = "absent",     [MOVE_DOWNED] = "downed", [MOVE_DIVE] = "dive", [MOVE_FINISHER] = "finisher"};

/* Takes over `object`, and gives it the box's place. */
static json_t *placed(Box box, json_t *object) {
    Vec low = vec_sub(box.centre, box.half);
    json_object_update_new(object, json_pack("{sf sf sf sf}", "x", (double)box.centre.x, "y", (double)low.y, "width",
                                             2 * (double)box.half.x, "height", 2 * (double)box.half.y));
    return object;
}

const char *move_name(Move move) { return MOVE_NAMES[move] ? MOVE_NAMES[move] : "slash"; }

static Box body_of(const Frame *frame, int seat) {
    Vec position = seat == frame->seat ? frame->own->position : frame->avatars[seat].position;
    return body_box(position, frame->content->player.size);
}

static json_t *player_to_json(const Frame *frame, int seat) {
    const Avatar *avatar = &frame->avatars[seat];
    return placed(body_of(frame, seat),
                  json_pack("{si ss ss sf sf si ss sb sb si si}", "seat", seat, "name", avatar->name, "fighter",
                            avatar_fighter(frame->content, avatar)->label.id.text, "vx", (double)avatar->velocity.x,
                            "vy", (double)avatar->velocity.y, "facing", avatar->facing, "move", move_name(avatar->move),
                            "grounded", avatar->grounded, "inverted", avatar->inverted, "health", avatar->health,
                            "energy", avatar->energy));
}

static json_t *teammates_to_json(const Frame *frame) {
    json_t *list = json_array();
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        if (seat == frame->seat || !avatar_is_present(avatar)) { continue; }
        json_array_append_new(list, player_to_json(frame, seat));
    }
    return list;
}

static json_t *boss_to_json(const BossBars *boss) {
    return !boss->enemy ? json_null()
                        : json_pack("{ss sf sf si}", "name", boss->enemy->name.text, "health", (double)boss->health,
                                    "posture", (double)boss->posture, "phase", boss->phase + 1);
}

static json_t *enemies_to_json(const BotSight *sight, Box screen) {
    EnemyPoses poses;
    enemy_poses_at(sight->content, &sight->timeline, sight->tick, &poses);
    add_roamer_poses(sight->content, &sight->timeline, sight->tick, screen, &poses);
    json_t *list = json_array();
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        if (life_is_roamer(pose->life) && !boxes_overlap(screen, enemy_body(pose))) { continue; }
        json_t *enemy =
            json_pack("{sI ss si ss? si sb sb}", "id", (json_int_t)pose->life, "name", pose->enemy->name.text, "facing",
                      pose->facing, "action", pose->action ? pose->action->name.text : NULL, "action_ticks",
                      pose->action ? pose->age : 0, "stunned", pose->stunned, "untouchable", pose->untouchable);
        json_array_append_new(list, placed(enemy_body(pose), enemy));
    }
    return list;
}

/* Each hit once, as it is when first live, with when it would meet a player who kept still. */
static json_t *threats_to_json(const BotSight *sight, Box screen, Box body) {
    json_t *list = json_array();
    HitId listed[THREATS_MAX];
    size_t count = 0;
    for (int ahead = 1; ahead <= WARNING_TICKS; ahead++) {
        Threats threats;
        threats_at(sight->content, &sight->timeline, sight->tick + ahead, screen, &threats);
        for (const Threat *threat = threats.items; threat < threats.items + threats.count; threat++) {
            if (!threat->life) { continue; } /* Spikes are among the zones. */
            size_t index = 0;
            while (index < count && (hit_record(listed[index]) != hit_record(threat->id) ||
                                     hit_index(listed[index]) != hit_index(threat->id))) {
                index++;
            }
            if (index == THREATS_MAX) { continue; }
            if (index == count) {
                listed[count++] = threat->id;
                json_t *hit =
                    json_pack("{sI sb sb si sn}", "enemy", (json_int_t)threat->life, "shot", threat->shot != NULL,
                              "parryable", threat->harm->parryable, "live_in", ahead, "hits_me_in");
                json_array_append_new(list, placed(threat->shape.bounds, hit));
            }
            json_t *hit = json_array_get(list, index);
            if (json_is_null(json_object_get(hit, "hits_me_in")) && shape_overlaps(threat->shape, body)) {
                json_object_set_new(hit, "hits_me_in", json_integer(ahead));
            }
        }
    }
    return list;
}

static json_t *rings_to_json(const BotSight *sight) {
    CheckViews checks;
    checks_at(sight->content, &sight->timeline, sight->tick, &checks);
    json_t *list = json_array();
    for (const CheckView *view = checks.items; view < checks.items + checks.count; view++) {
        for (int ring = 0; ring < view->ring_count && sight->tick <= view->last; ring++) {
            json_t *ring_json = json_pack("{ss sI}", "check", CHECK_NAMES[view->check->kind - CHECK_GATHER], "ends_in",
                                          (json_int_t)(view->last - sight->tick));
            json_array_append_new(list, placed(view->rings[ring].bounds, ring_json));
        }
    }
    return list;
}

static json_t *ground_to_json(const Frame *frame, Box screen) {
    const Level *level = &frame->content->level;
    json_t *list = json_array();
    for (const Solid *solid = level->solids; solid < level->solids + level->solid_count; solid++) {
        Box box = box_around(solid->points, solid->point_count);
        if (!boxes_overlap(screen, box)) { continue; }
        json_t *points = json_array();
        for (const Vec *point = solid->points; point < solid->points + solid->point_count; point++) {
            json_array_append_new(points, json_pack("[ff]", (double)point->x, (double)point->y));
        }
        json_array_append_new(list, placed(box, json_pack("{sb so}", "one_way", solid->one_way, "points", points)));
    }
    for (int mover = 0; mover < level->mover_count; mover++) {
        Box box = mover_place(level, frame->timeline, mover, frame->tick, 0);
        if (boxes_overlap(screen, box) && mover_bears(mover_state(level, frame->timeline, mover, frame->tick))) {
            json_array_append_new(list, placed(box, json_pack("{sb sn}", "one_way", true, "points")));
        }
    }
    return list;
}

static json_t *zones_to_json(const Frame *frame, Box screen) {
    const Level *level = &frame->content->level;
    json_t *list = json_array();
    for (const Zone *zone = level->zones; zone < level->zones + level->zone_count; zone++) {
        Box box;
        const char *kind = ZONE_NAMES[zone->kind];
        if (kind && zone_box_at(level, frame->timeline, zone, frame->tick, &box) && boxes_overlap(screen, box)) {
            json_array_append_new(list, placed(box, json_pack("{ss}", "kind", kind)));
        }
    }
    const LevelArena *arena = arena_at(frame->content, frame->timeline, frame->tick);
    if (arena) { json_array_append_new(list, placed(arena->box, json_pack("{ss}", "kind", "arena"))); }
    return list;
}

json_t *frame_to_json(const Frame *frame, const BotSight *sight) {
    Box screen = sight_screen(frame);
    return json_pack("{sI ss so so so so so so so so}", "tick", (json_int_t)(frame->tick - frame->attempt_began),
                     "level", frame->content->level.id.text, "me", player_to_json(frame, frame->seat), "teammates",
                     teammates_to_json(frame), "boss", boss_to_json(&frame->boss), "enemies",
                     enemies_to_json(sight, screen), "threats",
                     threats_to_json(sight, screen, body_of(frame, frame->seat)), "rings", rings_to_json(sight),
                     "ground", ground_to_json(frame, screen), "zones", zones_to_json(frame, screen));
}
