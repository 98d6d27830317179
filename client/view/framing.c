#include "view/framing.h"

#include "sim/field.h"
#include "sim/movers.h"
#include "sim/stragglers.h"
#include "view/space.h"

#define WIND_UP_HEIGHT 1.5F /* Of the body: a raised weapon. */
#define WIND_UP_WIDTH 1.5F
#define GATE_MARGIN 1.3F
#define NOTICED_WITHIN 14.0F /* A boss that has not yet acted is framed only from this near. */
#define SIGHT_AHEAD 11.0F
#define SIGHT_ABOVE 4.5F
#define JUMP_HEIGHT 4.0F
#define DROP_MAX 14.0F
#define GROUP_SLACK 18.0F /* A straggler is brought along only once the player in front is on firm ground. */
#define STRIDE 2.0F
enum { STRIDES_IN_A_JUMP = 3 };

/* Where zones overlap, the smallest counts. */
static Box zone_around(const Level *level, Vec position) {
    const Box *best = NULL;
    for (int i = 0; i < level->camera_zone_count; i++) {
        const Box *zone = &level->camera_zones[i];
        if (boxes_overlap(*zone, (Box){position, {0.01F, 0.01F}}) &&
            (!best || zone->half.x * zone->half.y < best->half.x * best->half.y)) {
            best = zone;
        }
    }
    return best ? *best : level->bounds;
}

/* From gate to gate. A camera zone over its middle gives the heights; otherwise the arena does. */
static Box zone_of_arena(const Level *level, Box arena) {
    Box zone = zone_around(level, arena.centre);
    if (zone.half.x >= level->bounds.half.x) { zone = box_grown(arena, CAMERA_ZONE_GROUND); }
    zone.centre.x = arena.centre.x;
    zone.half.x = arena.half.x + GATE_MARGIN;
    return zone;
}

/* To the highest floor that a jump could reach; 0 when that is no lower than the feet, or there is none. */
static float drop_ahead(const Frame *frame, const Avatar *avatar) {
    int up = avatar->inverted ? -1 : 1;
    float drop = INFINITY;
    for (int stride = avatar->grounded ? 1 : 0; stride <= STRIDES_IN_A_JUMP; stride++) {
        Vec offset = vec(STRIDE * (float)(stride * avatar->facing), avatar->grounded ? JUMP_HEIGHT * (float)up : 0);
        Vec from = vec_add(avatar->position, offset);
        if (terrain_blocks_body(frame->content->level.terrain, from)) { continue; }
        Floor floor = floor_under(frame->content, frame->timeline, frame->tick, from, up, DROP_MAX);
        if (floor.found) { drop = MIN(drop, (avatar->position.y - floor.y) * (float)up); }
    }
    return isinf(drop) ? 0 : MAX(drop, 0);
}

static Box box_holding(Box box, Vec point) { return box_joined(box, (Box){.centre = point}); }

/* Widens it to take in as much of the level as lies between those corners. */
static Box zone_showing(const Level *level, Box zone, Vec low, Vec high) {
    return box_holding(box_holding(zone, box_nearest_point(level->bounds, low)),
                       box_nearest_point(level->bounds, high));
}

/* A zone is widened where it would hide the way ahead, so the slide to the next begins before the player is there. */
static Box zone_with_the_way_on(const Level *level, const CameraSubject *subject) {
    Vec at = subject->player;
    float landing = at.y + (subject->is_inverted ? subject->drop : -subject->drop);
    return zone_showing(level, subject->zone, vec(at.x - SIGHT_AHEAD, MIN(at.y, landing) - CAMERA_ZONE_GROUND),
                        vec(at.x + SIGHT_AHEAD, MAX(at.y, landing) + SIGHT_ABOVE));
}

/* The room that a boss needs, counting a leap that it has yet to make. */
static Box room_for(const EnemyFigure *enemy_figure, const Content *content) {
    Vec footing = record_footing(content, enemy_figure->record,
                                 enemy_figure->record->kind == RECORD_DEATH ? 0 : enemy_figure->age);
    float leap = enemy_figure->enemy->hover.height, up = (float)record_up(enemy_figure->record);
    for (int i = 0; enemy_figure->action && i < enemy_figure->action->stage_count; i++) {
        const Stage *stage = &enemy_figure->action->stages[i];
        if (enemy_figure->age < (float)(stage->start + stage->ticks)) { leap = MAX(leap, stage->arc); }
    }
    Vec size = enemy_figure->enemy->size;
    float height = size.y * (enemy_figure->telegraph.harm ? WIND_UP_HEIGHT : 1.2F) + leap;
    return (Box){vec(footing.x, footing.y + up * height / 2), vec(size.x * WIND_UP_WIDTH, height / 2)};
}

static bool plays_here(const Frame *frame, int seat) {
    return frame_is_own(frame, seat) && avatar_is_present(&frame->avatars[seat]);
}

/* Of those who share the screen, the one to whom the others would be brought. */
static const Avatar *foremost_here(const Frame *frame) {
    const Level *level = &frame->content->level;
    const Avatar *foremost = NULL;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        if (!plays_here(frame, seat)) { continue; }
        if (!foremost || ((avatar->health > 0) == (foremost->health > 0)
                              ? way_left_from(level, avatar->position) < way_left_from(level, foremost->position)
                              : avatar->health > 0)) {
            foremost = avatar;
        }
    }
    return foremost;
}

/* Leaves out a straggler who is too far behind to be shown. */
static void frame_group(const Frame *frame, CameraSubject *subject, bool is_shut_in) {
    Box reach = {subject->player, {SHARED_SPAN_X + GROUP_SLACK, SHARED_SPAN_Y + GROUP_SLACK}};
    if (is_shut_in) { reach = box_grown(subject->zone, 1); }
    subject->group = (Box){subject->player, {0, 0}};
    int count = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        if (!plays_here(frame, seat) || !boxes_overlap((Box){avatar->position, {0, 0}}, reach)) { continue; }
        count++;
        subject->group = box_holding(subject->group, avatar->position);
        subject->is_inverted &= avatar->inverted;
    }
    subject->has_group = count > 1;
    if (!subject->has_group || is_shut_in) { return; }
    Box seen = box_grown(subject->group, SIGHT_ABOVE);
    subject->zone = zone_showing(&frame->content->level, subject->zone, vec_sub(seen.centre, seen.half),
                                 vec_add(seen.centre, seen.half));
}

/* One's own player; failing that a teammate. */
static const Avatar *avatar_to_follow(const Frame *frame) {
    const Avatar *own = foremost_here(frame);
    if (own) { return own; }
    for (int i = 0; i < PLAYERS_MAX; i++) {
        const Avatar *avatar = &frame->avatars[(MAX(frame->seat, 0) + i) % PLAYERS_MAX];
        if (avatar_is_present(avatar)) { return avatar; }
    }
    return NULL;
}

/* The backdrop is composed for the place where the level ends. */
static Vec home_of(const Level *level) {
    Vec home = vec(level->bounds.centre.x, level->starts[0].y);
    for (int i = 0; i < level->arena_count; i++) {
        const LevelArena *arena = &level->arenas[i];
        if (i == 0 || arena->box.centre.x > home.x) { home = vec(arena->box.centre.x, arena->starts[0].y); }
    }
    return home;
}

bool gravity_can_turn(const Content *content) {
    bool can = false;
    for (int i = 0; i < content->action_count; i++) { can |= content->actions[i].flip > 0; }
    for (int i = 0; i < content->level.zone_count; i++) { can |= content->level.zones[i].kind == ZONE_GRAVITY; }
    return can;
}

/* The ceiling over a player who may be made to stand on it. */
static void find_ceiling(const Content *content, CameraSubject *subject) {
    Vec from = body_box(subject->player, content->player.size).centre;
    Vec to = vec(from.x, subject->zone.centre.y + subject->zone.half.y);
    float share = terrain_ray(content->level.terrain, from, to);
    subject->has_ceiling = share < 1;
    subject->ceiling = lerp(from.y, to.y, share);
}

CameraSubject framing_of(const FigureSet *figures, const Frame *frame, float aspect) {
    const Level *level = &frame->content->level;
    const Avatar *avatar = avatar_to_follow(frame);
    const LevelArena *arena = arena_at(frame->content, frame->timeline, frame->tick);
    CameraSubject subject = {.player = avatar ? avatar->position : level->starts[0],
                             .facing = avatar ? avatar->facing : 1,
                             .is_grounded = avatar && avatar->grounded,
                             .is_inverted = avatar && avatar->inverted,
                             .home = home_of(level),
                             .aspect = aspect};
    subject.zone = arena ? zone_of_arena(level, arena->box) : zone_around(level, subject.player);
    for (const EnemyFigure *enemy_figure = figures->enemies; enemy_figure < figures->enemies + figures->enemy_count;
         enemy_figure++) {
        if (!enemy_figure->enemy->boss) { continue; }
        bool is_noticed = !enemy_is_waiting(enemy_figure) ||
                          vec_length(vec_sub(enemy_figure->position, subject.player)) < NOTICED_WITHIN;
        Box room = room_for(enemy_figure, frame->content);
        if (is_noticed && boxes_overlap(room, subject.zone)) {
            subject.has_boss = true;
            subject.boss = room;
        }
    }
    if (subject.has_boss && gravity_can_turn(frame->content)) { find_ceiling(frame->content, &subject); }
    subject.is_travelling = !arena && !subject.has_boss && level->waypoint_count + level->zone_count > 0;
    if (avatar && subject.is_travelling) {
        subject.drop = drop_ahead(frame, avatar);
        subject.zone = zone_with_the_way_on(level, &subject);
    }
    frame_group(frame, &subject, arena || level_is_duel(level));
    return subject;
}
