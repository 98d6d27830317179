/* The hits that a player deals: sword, dash, bursts and own shots. */
#include "sim/player_step.h"
#include "sim/team.h"

#include <string.h>

bool has_slain(const PlayerState *player, RecordId life, const Enemy *enemy) {
    for (int index = 0; index < WOUNDS_MAX; index++) {
        if (player->wounds[index].enemy == life) { return player->wounds[index].damage >= enemy->health; }
    }
    return false;
}

/* A tougher enemy's wound starts below 0, by the health that it has beyond its file's. */
static int first_wound(const Step *step, const EnemyPose *pose) {
    const Record *life = timeline_find(step->timeline, pose->life);
    int health = pose->enemy->health;
    return life ? health - (health * (100 + life->enemy.toughness) + 99) / 100 : 0;
}

static void note_wound(Step *step, const EnemyPose *pose, int damage) {
    PlayerState *player = step->player;
    RecordId life = pose->life;
    int index = 0;
    while (index < WOUNDS_MAX - 1 && player->wounds[index].enemy != life) { index++; }
    int earlier = player->wounds[index].enemy == life ? player->wounds[index].damage : first_wound(step, pose);
    memmove(player->wounds + 1, player->wounds, (size_t)index * sizeof(Wound));
    player->wounds[0] = (Wound){life, earlier + damage};
}

static bool can_be_hit(const PlayerState *player, const EnemyPose *pose) {
    return !pose->untouchable && !has_slain(player, pose->life, pose->enemy);
}

static bool meets(const EnemyPose *pose, Shape shape) {
    return (!pose->untouchable && shape_overlaps(shape, enemy_body(pose))) || part_touched(pose, shape) != NO_PART;
}

static void tell_flank(Step *step, const EnemyPose *pose, Vec at) {
    const Record *opening = opening_for(step->timeline, pose, step->player->seat, step->player->position.x, step->tick);
    if (opening) {
        deeds_add(step->deeds, (Deed){.kind = DEED_FLANK, .enemy = pose->life, .record = opening->id, .at = at});
    }
}

typedef struct {
    DeedKind kind;
    int damage, extra_percent, posture;
} Strike;

static Strike strike_of_cut(const Step *step, const Swing *swing, const EnemyPose *pose) {
    const PlayerState *player = step->player;
    /* Bouncing on an enemy is safe enough that any bonus would make it the best way to fight. */
    if (player->move == MOVE_DIVE) { return (Strike){DEED_STRIKE, swing->damage, 0, swing->posture}; }
    Strike cut = {DEED_STRIKE, swing->damage, player->charge_percent, swing->posture + player->charge_posture};
    bool is_behind = (player->position.x - pose->position.x) * (float)pose->facing < 0;
    PerkWalk walk = perks_of(step->content->kits, &player->loadout);
    for (const Perk *perk; (perk = perk_next(&walk));) {
        if (perk->kind == PERK_CUT_DAMAGE && perk_applies(perk, step->content, player, is_behind)) {
            cut.extra_percent += perk->amount;
        }
    }
    return cut;
}

static Strike strike_of_shot(const Step *step, int damage) {
    return (Strike){DEED_SHOT_STRIKE, damage, player_stat(step->content, step->player, PERK_SHOT_DAMAGE), 0};
}

static void strike(Step *step, const EnemyPose *pose, Strike dealt, Shape blade, Vec from) {
    DeedKind kind = dealt.kind;
    int part = kind == DEED_FINISHER ? NO_PART : part_touched(pose, blade);
    Shape body = shape_box(enemy_body(pose));
    if (part != NO_PART) { part_shape(pose, part, &body); }
    Vec at = box_nearest_point(body.bounds, from);
    Half open_to = part == NO_PART ? pose->enemy->open_to : pose->enemy->parts[part].open_to;
    if (!pose->stunned && !(half_at(step->timeline, open_to, step->tick) >> step->player->seat & 1)) {
        deeds_add(step->deeds, (Deed){.kind = DEED_GLANCE, .enemy = pose->life, .index = part + 1, .at = at});
        return;
    }
    int marked = step->has_aid && kind != DEED_FINISHER ? mark_percent(step, pose->life) : 0;
    int damage = add_percent(dealt.damage, dealt.extra_percent + marked) * (step->player->power > 0 ? 2 : 1);
    if (!pose->enemy->boss && !pose->enemy->bound) { note_wound(step, pose, damage); }
    deeds_add(step->deeds, (Deed){.kind = kind,
                                  .enemy = pose->life,
                                  .record = kind == DEED_FINISHER ? step->player->finished[0] : 0,
                                  .amount = damage,
                                  .posture = dealt.posture,
                                  .index = part + 1,
                                  .at = at});
    if (kind == DEED_STRIKE) { tell_flank(step, pose, at); }
}

static Shape blade_of(const Step *step, const Swing *swing) {
    Shape shape = player_blade(step->content, step->player, swing);
    shape.bounds.centre.y *= (float)player_up(step->player);
    return shape_placed(shape, player_feet(step->player, step->rules), step->player->facing);
}

bool player_has_finished(const PlayerState *player, RecordId stun) {
    for (int index = 0; index < FINISHED_MAX; index++) {
        if (player->finished[index] == stun) { return true; }
    }
    return false;
}

const EnemyPose *find_finisher_target(Step *step) {
    const PlayerState *player = step->player;
    const EnemyPoses *poses = step_enemies(step);
    Shape reach = blade_of(step, &step->rules->finisher.swing);
    for (const EnemyPose *pose = poses->items; pose < poses->items + poses->count; pose++) {
        bool open = pose->stunned && can_be_hit(step->player, pose) && shape_overlaps(reach, enemy_body(pose));
        if (open && !player_has_finished(player, pose->record->id)) { return pose; }
    }
    return NULL;
}

const EnemyPose *find_mark_target(Step *step, float range) {
    const EnemyPoses *poses = step_enemies(step);
    Vec own = step_body(step).centre;
    const EnemyPose *best = NULL;
    float least = 0;
    for (const EnemyPose *pose = poses->items; pose < poses->items + poses->count; pose++) {
        float distance = vec_length(vec_sub(box_nearest_point(enemy_body(pose), own), own));
        float rank = distance - (pose->enemy->boss ? range : 0);
        if (distance > range || has_slain(step->player, pose->life, pose->enemy) || (best && rank >= least)) {
            continue;
        }
        best = pose;
        least = rank;
    }
    return best;
}

/* True the first time that this move meets the enemy. */
static bool mark_struck(PlayerState *player, RecordId life) {
    for (int index = 0; index < STRUCK_MAX && player->struck[index] != life; index++) {
        if (player->struck[index] == 0) {
            player->struck[index] = life;
            return true;
        }
    }
    return false;
}

/* A NULL `swing` is the dash. */
static bool cut_through(Step *step, Shape shape, const Swing *swing) {
    const EnemyPoses *poses = step_enemies(step);
    bool landed = false;
    for (const EnemyPose *pose = poses->items; pose < poses->items + poses->count; pose++) {
        if (meets(pose, shape) && !has_slain(step->player, pose->life, pose->enemy) &&
            mark_struck(step->player, pose->life)) {
            Strike cut =
                swing ? strike_of_cut(step, swing, pose) : (Strike){DEED_STRIKE, step->rules->dash.damage, 0, 0};
            strike(step, pose, cut, shape, shape.bounds.centre);
            landed = true;
        }
    }
    return landed;
}

static const EnemyPose *find_enemy(Step *step, RecordId life) {
    const EnemyPoses *poses = step_enemies(step);
    for (int index = 0; index < poses->count; index++) {
        if (poses->items[index].life == life) { return &poses->items[index]; }
    }
    return NULL;
}

static void land_finisher(Step *step, const Swing *swing, Shape shape) {
    const EnemyPose *pose = find_enemy(step, step->player->finishing);
    if (!pose || !can_be_hit(step->player, pose) || !mark_struck(step->player, pose->life)) { return; }
    strike(step, pose, (Strike){DEED_FINISHER, swing->damage, 0, 0}, shape, shape.bounds.centre);
    fire_perks(step, TRIGGER_FINISHER);
}

static void bounce(Step *step, const Swing *dive) {
    fire_perks(step, TRIGGER_DIVE);
    begin_move(step, MOVE_FREE);
    step->player->cut_rest = dive->rest;
    lift_player(step->player, step->rules->dive.bounce);
}

/* Once for each move, however many it strikes. */
static void follow_landed_cut(Step *step, const Swing *swing) {
    PlayerState *player = step->player;
    player->charged = player->charge_percent = player->charge_posture = 0;
    fire_perks(step, TRIGGER_CUT);
    if (swing == &step->rules->slashes[step->rules->slash_count - 1]) { fire_perks(step, TRIGGER_CHAIN_END); }
    if (move_is_air_slash((Move)player->move)) { fire_perks(step, TRIGGER_AIR_CUT); }
}

static void swing_sword(Step *step) {
    PlayerState *player = step->player;
    if (player->move == MOVE_DASH) { cut_through(step, shape_box(step_body(step)), NULL); }
    const Swing *swing = swing_of(step->rules, (Move)player->move);
    if (!swing || player->move_age < swing->first || player->move_age > swing->last) { return; }
    if (player->move == MOVE_SKILL) {
        if (player->move_age == swing->first) { use_skill(step); }
        return;
    }
    if (player->move_age == swing->first && player->move != MOVE_DIVE) { player->cut_rest = swing->rest; }
    Shape shape = blade_of(step, swing);
    bool has_landed = player->struck[0] != 0;
    if (player->move == MOVE_FINISHER) {
        land_finisher(step, swing, shape);
    } else if (cut_through(step, shape, swing) && !has_landed) {
        (player->move == MOVE_DIVE ? bounce : follow_landed_cut)(step, swing);
    }
}

static bool has_struck(const PlayerState *player, RecordId life) {
    bool found = false;
    for (int index = 0; index < STRUCK_MAX; index++) { found |= player->struck[index] == life; }
    return found;
}

/* It spares what the move has already cut, or the quickest move would be the strongest. */
void deal_burst(Step *step, const Perk *perk) {
    Shape shape = shape_circle(step_body(step).centre, perk->radius);
    const EnemyPoses *poses = step_enemies(step);
    for (const EnemyPose *pose = poses->items; pose < poses->items + poses->count; pose++) {
        if (meets(pose, shape) && !has_slain(step->player, pose->life, pose->enemy) &&
            !has_struck(step->player, pose->life)) {
            strike(step, pose, strike_of_shot(step, perk->amount), shape, shape.bounds.centre);
        }
    }
}

static void launch(Step *step, OwnShot launched) {
    OwnShot *slot = step->player->shots;
    for (OwnShot *shot = slot + 1; shot < step->player->shots + OWN_SHOTS_MAX; shot++) {
        if (shot->ticks_left < slot->ticks_left) { slot = shot; }
    }
    *slot = launched;
}

Vec own_shot_aim(const PlayerState *player, const PlayerRules *rules, const EnemyPoses *poses, Vec muzzle) {
    Vec ahead = vec((float)player->facing, 0);
    Vec way = ahead;
    float nearest = rules->shot.speed * (float)rules->shot.ticks;
    for (const EnemyPose *pose = poses->items; pose < poses->items + poses->count; pose++) {
        Box core = enemy_body(pose);
        core.half = vec(0, core.half.y / 2);
        Vec gap = vec_sub(box_nearest_point(core, muzzle), muzzle);
        if (gap.x * ahead.x > 0 && vec_length(gap) < nearest && can_be_hit(player, pose)) {
            nearest = vec_length(gap);
            way = vec_direction(gap, ahead);
        }
    }
    return way;
}

void fire_shot(Step *step) {
    Vec muzzle = step_body(step).centre;
    Vec way = own_shot_aim(step->player, step->rules, step_enemies(step), muzzle);
    launch(step, (OwnShot){muzzle, vec_scale(way, step->rules->shot.speed), step->rules->shot.ticks, false, 0});
    deeds_add(step->deeds, (Deed){.kind = DEED_SHOOT, .at = muzzle});
}

static bool is_inside_enemy(Step *step, Vec point) {
    const EnemyPoses *poses = step_enemies(step);
    for (const EnemyPose *pose = poses->items; pose < poses->items + poses->count; pose++) {
        if (meets(pose, shape_circle(point, step->rules->shot.radius))) { return true; }
    }
    return false;
}

void throw_shots(Step *step, int perk) {
    Vec muzzle = step_body(step).centre;
    /* One that hangs still is a trap, and not a free hit for whoever stands in an enemy. */
    if (step->content->kits->perks[perk].speed == 0 && is_inside_enemy(step, muzzle)) { return; }
    Vec way = own_shot_aim(step->player, step->rules, step_enemies(step), muzzle);
    for (int number = 0; number < step->content->kits->perks[perk].count; number++) {
        launch(step, perk_shot(step->content, perk, number, muzzle, way));
    }
}

void deflect_shot(Step *step, const Threat *threat) {
    const EnemyPose *owner = find_enemy(step, threat->life);
    Vec from = step_body(step).centre;
    Vec way = vec_sub(owner ? enemy_body(owner).centre : threat->source, from);
    way = vec_direction(way, vec((float)step->player->facing, 0));
    launch(step, (OwnShot){from, vec_scale(way, step->rules->deflection.speed), step->rules->shot.ticks, true, 0});
}

const EnemyPose *own_shot_fly(OwnShot *shot, const Content *content, const EnemyPoses *poses) {
    Vec from = shot->position;
    shot->position = vec_add(from, shot->velocity);
    Shape shape = shape_circle(shot->position, content->player.shot.radius);
    const EnemyPose *met = NULL;
    for (const EnemyPose *pose = poses->items; !met && pose < poses->items + poses->count; pose++) {
        if (meets(pose, shape)) { met = pose; }
    }
    if (met || terrain_ray(content->level.terrain, from, shot->position) < 1) { shot->ticks_left = 1; }
    if (--shot->ticks_left == 0) { *shot = (OwnShot){0}; }
    return met;
}

void deal_hits(Step *step) {
    swing_sword(step);
    for (OwnShot *shot = step->player->shots; shot < step->player->shots + OWN_SHOTS_MAX; shot++) {
        if (shot->ticks_left == 0) { continue; }
        OwnShot before = *shot;
        const EnemyPose *met = own_shot_fly(shot, step->content, step_enemies(step));
        int damage = before.perk        ? step->content->kits->perks[before.perk - 1].amount
                     : before.deflected ? step->rules->deflection.damage
                                        : step->rules->shot.damage;
        if (!met || has_slain(step->player, met->life, met->enemy)) { continue; }
        Shape shape = shape_circle(vec_add(before.position, before.velocity), step->content->player.shot.radius);
        strike(step, met, strike_of_shot(step, damage), shape, before.position);
    }
}
