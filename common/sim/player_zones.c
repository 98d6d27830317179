/* A player's contact with zones and pickups: on entering, while staying, and on leaving. */
#include "sim/player_step.h"

static bool has_told(const Step *step, DeedKind kind) {
    for (int index = 0; index < step->deeds->count; index++) {
        if (step->deeds->items[index].kind == kind) { return true; }
    }
    return false;
}

static bool obeys(const Step *step, Lesson lesson) {
    const PlayerState *player = step->player;
    switch (lesson) {
    case LESSON_STRAFE: return player->move == MOVE_FREE && fabsf(player->velocity.x) >= step->rules->run.speed;
    case LESSON_JUMP: return has_told(step, DEED_JUMP);
    case LESSON_DROP: return player->drop_through > 0;
    case LESSON_DASH: return player->move == MOVE_DASH;
    case LESSON_GUARD: return player->move == MOVE_GUARD && player->parry_window == 0;
    case LESSON_UNISON:
    case LESSON_PARRY: return player->move == MOVE_PARRY;
    case LESSON_SLASH: return has_told(step, DEED_STRIKE) && player->move != MOVE_DASH;
    case LESSON_DIVE: return player->move == MOVE_DIVE;
    case LESSON_SHOOT: return has_told(step, DEED_SHOOT) || has_told(step, DEED_SKILL);
    case LESSON_FINISHER: return player->move == MOVE_FINISHER;
    case LESSON_REVIVE: return player->move == MOVE_GUARD && player->move_age >= step->rules->revive.ticks;
    case LESSON_FLANK: return has_told(step, DEED_FLANK);
    case LESSON_PLATES: /* The server judges plates, and the sign follows its records. */
    case LESSON_COUNT: break;
    }
    return false;
}

static bool top_up(int32_t *value, int amount, int full) {
    if (*value >= full) { return false; }
    *value = MIN(*value + amount, full);
    return true;
}

/* Returns whether the zone is used up. A pickup that is not needed yet is left where it is. */
static bool stay_in(Step *step, const Zone *zone) {
    PlayerState *player = step->player;
    switch (zone->kind) {
    case ZONE_HEALTH: return top_up(&player->health, zone->amount, step->rules->health);
    case ZONE_ENERGY: return top_up(&player->energy, zone->amount, step->rules->energy);
    case ZONE_POWER: return top_up(&player->power, zone->amount, zone->amount);
    case ZONE_PROMPT: return obeys(step, zone->lesson);
    case ZONE_CHECKPOINT: return true;
    default: return false;
    }
}

/* How long before the tick's end the body first touched the box, in thousandths of a tick. */
static int time_inside(Box body, Vec moved, Box box) {
    Vec gap = vec_sub(body.centre, box.centre);
    float across = (body.half.x + box.half.x - fabsf(gap.x)) / MAX(fabsf(moved.x), 1e-6F);
    float down = (body.half.y + box.half.y - fabsf(gap.y)) / MAX(fabsf(moved.y), 1e-6F);
    return (int)(1000 * MIN(MIN(across, down), 1));
}

void touch_zones(Step *step, Vec from) {
    PlayerState *player = step->player;
    const Level *level = &step->content->level;
    Box body = step_body(step);
    NearWalk near = level_near(level, THINGS_ZONES, body.centre.x, body.half.x);
    near.also = &player->touching;
    for (int index; near_next(&near, &index) && index < level->zone_count;) {
        const Zone *zone = &level->zones[index];
        bool inside = boxes_overlap(body, zone->box) && player->move != MOVE_DOWNED;
        if (inside != index_set_has(&player->touching, index)) {
            index_set_put(&player->touching, index, inside);
            int amount = inside ? time_inside(body, vec_sub(player->position, from), zone->box) : 0;
            deeds_add(step->deeds, (Deed){.kind = inside ? DEED_ENTER : DEED_EXIT,
                                          .index = index,
                                          .amount = amount,
                                          .at = player->position});
        }
        if (!inside || index_set_has(&player->taken, index) || !stay_in(step, zone)) { continue; }
        index_set_put(&player->taken, index, true);
        if (zone->kind >= ZONE_HEALTH && zone->kind <= ZONE_POWER) {
            deeds_add(step->deeds, (Deed){.kind = DEED_PICKUP, .index = index, .at = zone->box.centre});
        }
    }
}
