#include "view/framing.h"

#include "sim/field.h"
#include "view/space.h"

#define WIND_UP_HEIGHT 1.5F /* Of the body: a raised weapon. */
#define WIND_UP_WIDTH 1.5F
#define GATE_MARGIN 1.3F
#define NOTICED_WITHIN 14.0F /* A boss that has not stirred is framed only from this near. */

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

/* The room that a boss needs, counting a leap that it has yet to make. */
static Box room_for(const EnemyFigure *foe, const Content *content) {
    Vec footing = record_footing(content, foe->record, foe->record->kind == RECORD_DEATH ? 0 : foe->age);
    float leap = foe->enemy->hover.height, up = (float)record_up(foe->record);
    for (int i = 0; foe->action && i < foe->action->stage_count; i++) {
        const Stage *stage = &foe->action->stages[i];
        if (foe->age < (float)(stage->start + stage->ticks)) { leap = MAX(leap, stage->arc); }
    }
    Vec size = foe->enemy->size;
    float height = size.y * (foe->omen.harm ? WIND_UP_HEIGHT : 1.2F) + leap;
    return (Box){vec(footing.x, footing.y + up * height / 2), vec(size.x * WIND_UP_WIDTH, height / 2)};
}

/* One's own player; failing that a teammate. */
static const Avatar *avatar_to_follow(const Frame *frame) {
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

CameraSubject framing_of(const Cast *cast, const Frame *frame, float aspect) {
    const Level *level = &frame->content->level;
    const Avatar *avatar = avatar_to_follow(frame);
    const LevelArena *arena = field_at(frame->content, frame->timeline, frame->tick).arena;
    CameraSubject subject = {.player = avatar ? avatar->position : level->starts[0],
                             .facing = avatar ? avatar->facing : 1,
                             .is_grounded = avatar && avatar->grounded,
                             .is_inverted = avatar && avatar->inverted,
                             .home = home_of(level),
                             .aspect = aspect};
    subject.zone = arena ? zone_of_arena(level, arena->box) : zone_around(level, subject.player);
    for (const EnemyFigure *foe = cast->foes; foe < cast->foes + cast->foe_count; foe++) {
        if (!foe->enemy->boss) { continue; }
        bool is_noticed = !foe_is_waiting(foe) || vec_length(vec_sub(foe->position, subject.player)) < NOTICED_WITHIN;
        Box room = room_for(foe, frame->content);
        if (is_noticed && boxes_overlap(room, subject.zone)) {
            subject.has_boss = true;
            subject.boss = room;
        }
    }
    subject.is_travelling = !arena && !subject.has_boss && level->waypoint_count + level->zone_count > 0;
    return subject;
}
