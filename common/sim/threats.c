#include "sim/threats.h"

#include "sim/enemy_pose.h"
#include "sim/setting.h"

typedef struct {
    const Content *content;
    const Timeline *timeline;
    Tick tick;
    Box area;
    Threats *out;
} Search;

enum { CONTACT_REPEAT_TICKS = 45 };
static const float CONTACT_SHARE = 0.8F; /* Of a roamer's body, so that a graze is forgiven. */

static HitId hit_id(RecordId record, int index, Tick repeat) {
    return (HitId)record << 32 | ((HitId)repeat & 0xFFFFFF) << 8 | (HitId)index;
}

static Vec muzzle_of(const Action *action, const Record *record, const Shot *shot) {
    return action_point(action, record, ANCHOR_SELF, shot->muzzle, (float)shot->tick);
}

Vec shot_position(const Content *content, const Record *record, const Shot *shot, float flight) {
    const Action *action = &content->actions[record->enemy.index];
    int facing = record->enemy.facing;
    Vec muzzle = muzzle_of(action, record, shot);
    if (shot->aim == AIM_LOB) {
        Vec landing = action_anchor(action, record, ANCHOR_TARGET_FLOOR, 0);
        landing.x += shot->spread * (float)facing;
        float share = flight / (float)shot->ticks;
        return vec_add(vec_lerp(muzzle, landing, share),
                       vec(0, shot->arc * 4 * share * (1 - share) * (float)record_target_up(record)));
    }
    Vec way = vec((float)facing, 0);
    if (shot->aim == AIM_TARGET) {
        way = vec_direction(
            vec_sub(action_point(action, record, ANCHOR_TARGET, vec(0, content->player.size.y / 2), 0), muzzle), way);
    }
    way = vec_rotate(way, vec(shot->turn.x, shot->turn.y * (float)(facing * record_up(record))));
    return vec_add(muzzle, vec_scale(way, shot->speed * flight));
}

static void add(Search *search, Threat threat) {
    if (search->out->count < THREATS_MAX) { search->out->items[search->out->count++] = threat; }
}

static void find_hits(Search *search, const Record *record, const Action *action, int age) {
    for (int index = 0; index < action->hit_count && action->hits[index].first <= age; index++) {
        const HitWindow *hit = &action->hits[index];
        if (age > hit->last) { continue; }
        Shape shape = hit_shape(action, record, hit, (float)age);
        if (!shape_overlaps(shape, search->area)) { continue; }
        int repeat = hit->repeat ? (age - hit->first) / hit->repeat : 0;
        Vec source = action_anchor(action, record, hit->anchor, (float)age);
        add(search, (Threat){hit_id(record->id, index, repeat), record, index, NULL, &hit->harm, shape, source,
                             record->subject, &search->content->enemies[action->enemy], hit->role});
    }
}

bool shot_was_deflected(const Timeline *timeline, const Record *action, int index, Tick tick) {
    const Record *end = timeline->records + timeline->count;
    for (const Record *later = action + 1; later < end; later++) {
        if (later->kind == RECORD_SHOT_END && later->subject == action->id && later->shot_end.threat == index &&
            later->from <= tick) {
            return true;
        }
    }
    return false;
}

static void find_shots(Search *search, const Record *record, const Action *action, int age) {
    Tick last_fired = MIN(age, record->until - record->from - 1);
    for (int number = 0; number < action->shot_count && action->shots[number].tick <= last_fired; number++) {
        const Shot *shot = &action->shots[number];
        int flight = age - shot->tick;
        if (flight >= shot->ticks) { continue; }
        Vec position = shot_position(search->content, record, shot, (float)flight);
        Shape shape = shape_circle(position, shot->radius);
        int index = action->hit_count + number;
        if (!shape_overlaps(shape, search->area) || shot_was_deflected(search->timeline, record, index, search->tick)) {
            continue;
        }
        Vec muzzle = muzzle_of(action, record, shot);
        if (shot->aim != AIM_LOB && terrain_ray(search->content->level.terrain, muzzle, position) < 1) { continue; }
        add(search, (Threat){hit_id(record->id, index, 0), record, index, shot, &shot->harm, shape, muzzle,
                             record->subject, &search->content->enemies[action->enemy], HIT_PLAIN});
    }
}

int64_t threats_effort(const Content *content, const Record *record) {
    if (!record_is_action(record)) { return 0; }
    const Action *action = &content->actions[record->enemy.index];
    int64_t effort = 0;
    for (int number = 0; number < action->shot_count; number++) {
        const Shot *shot = &action->shots[number];
        if (shot->aim == AIM_LOB) { continue; }
        effort += terrain_ray_effort(content->level.terrain, muzzle_of(action, record, shot),
                                     shot_position(content, record, shot, (float)shot->ticks));
    }
    return effort;
}

/* Spikes and roamers hurt for as long as they are touched, as a new hit every so often. */
static void find_contacts(Search *search) {
    const Level *level = &search->content->level;
    Tick repeat = search->tick / CONTACT_REPEAT_TICKS;
    NearWalk near = level_near(level, THINGS_SPIKES, search->area.centre.x, search->area.half.x);
    for (int index; near_next(&near, &index);) {
        const Zone *zone = &level->zones[index];
        Box box;
        if (!zone_box_at(level, search->timeline, zone, search->tick, &box) || !boxes_overlap(box, search->area)) {
            continue;
        }
        add(search, (Threat){.id = hit_id(FIRST_SPIKES_ID + (RecordId)index, 0, repeat),
                             .harm = &zone->harm,
                             .shape = shape_box(box),
                             .source = box.centre});
    }
    EnemyPoses roamers;
    roamers.count = 0;
    add_roamer_poses(search->content, search->timeline, search->tick, search->area, &roamers);
    for (const EnemyPose *pose = roamers.items; pose < roamers.items + roamers.count; pose++) {
        Box body = enemy_body(pose);
        body.half = vec_scale(body.half, CONTACT_SHARE);
        if (!boxes_overlap(body, search->area)) { continue; }
        add(search, (Threat){.id = hit_id(pose->life, 0, repeat),
                             .harm = &pose->enemy->contact,
                             .shape = shape_box(body),
                             .source = body.centre,
                             .life = pose->life,
                             .enemy = pose->enemy});
    }
}

void threats_at(const Content *content, const Timeline *timeline, Tick tick, Box area, Threats *out) {
    Search search = {content, timeline, tick, area, out};
    out->count = 0;
    for (int index = timeline->count - 1; index >= 0; index--) {
        const Record *record = &timeline->records[index];
        if (record->kind == RECORD_CLEAR && record->from <= tick) { break; }
        if (!record_is_action(record)) { continue; }
        const Action *action = &content->actions[record->enemy.index];
        Tick age = tick - record->from;
        if (age < action->wind_up || age >= action->reach) { continue; }
        if (tick < record->until) { find_hits(&search, record, action, (int)age); }
        find_shots(&search, record, action, (int)age);
    }
    find_contacts(&search);
}
