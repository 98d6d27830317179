#include "sim/perks.h"

static const float FAN_STEP = 0.12F; /* Sideways, for each unit forward. */
enum { LOW_HEALTH_DIVISOR = 3, PERCENT_MAX = 2000 };

const Record *loadout_order_of(const Timeline *timeline, int seat) {
    return timeline_holding(timeline, ORDER_LOADOUT, (uint32_t)seat, TICK_NEVER - 1);
}

Loadout loadout_of_seat(const Timeline *timeline, int seat) {
    const Record *order = loadout_order_of(timeline, seat);
    return order ? order->loadout : (Loadout){0};
}

bool perk_applies(const Perk *perk, const Content *content, const PlayerState *player, bool is_behind) {
    switch (perk->condition) {
    case WHEN_AIRBORNE: return !player->grounded;
    case WHEN_LOW_HEALTH: return player->health * LOW_HEALTH_DIVISOR < content->player.health;
    case WHEN_FULL_ENERGY: return player->energy == content->player.energy;
    case WHEN_BEHIND: return is_behind;
    default: return true;
    }
}

int player_stat(const Content *content, const PlayerState *player, PerkKind stat) {
    int sum = 0;
    PerkWalk walk = perks_of(content->kits, &player->loadout);
    for (const Perk *perk; (perk = perk_next(&walk));) {
        if (perk->kind == stat && perk_applies(perk, content, player, false)) { sum += perk->amount; }
    }
    return sum;
}

int add_percent(int value, int percent) { return (value * (100 + CLAMP(percent, -100, PERCENT_MAX)) + 50) / 100; }

int player_skill_cost(const Content *content, const PlayerState *player) {
    return add_percent(player_rules(content, player)->skill.cost, player_stat(content, player, PERK_SKILL_COST));
}

Shape player_blade(const Content *content, const PlayerState *player, const Swing *swing) {
    if (swing == &player_rules(content, player)->dive.swing) { return swing->shape; }
    float scale = (float)add_percent(100, player_stat(content, player, PERK_REACH)) / 100;
    Shape shape = swing->shape;
    shape.bounds.centre.x *= scale;
    shape.bounds.half.x *= scale;
    if (shape.kind == SHAPE_CIRCLE) { shape.bounds.half.y *= scale; }
    return shape;
}

bool ward_covers(const Content *content, const Record *ward, Vec position) {
    return shape_overlaps(shape_circle(vec_of(ward->aid.at), aid_perk(content, ward)->radius),
                          body_box(position, content->player.size));
}

OwnShot perk_shot(const Content *content, int perk, int number, Vec from, Vec way) {
    const Perk *thrown = &content->kits->perks[perk];
    float aside = FAN_STEP * ((float)number - (float)(thrown->count - 1) / 2);
    Vec turned = vec_direction(vec(way.x - way.y * aside, way.y + way.x * aside), way);
    return (OwnShot){
        .position = from, .velocity = vec_scale(turned, thrown->speed), .ticks_left = thrown->ticks, .perk = perk + 1};
}
