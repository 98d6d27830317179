#include "sync/teammate.h"

#include "sim/movers.h"
#include "sim/perks.h"
#include "sync/cues.h"

#include <string.h>

/* A buffer of three ticks, and on average half the wait for the next snapshot. */
enum { TICKS_IN_HAND = 3 + SNAPSHOT_INTERVAL / 2, JUMP_TICKS = 30 };
static const double CATCH_UP_MAX = 0.5, EASE_TICKS = 5;
/* The buffer grows when samples come unevenly, or the teammate would stand still between them. */
static const double STEADY_WAIT = 4.1, RESERVE_PER_WAIT = 3, RESERVE_MAX = 8, RESERVE_DECAY = 0.2 / TICKS_PER_SECOND;
static const float SWORD_REACH = 1.5F;

static TeammateSample *sample_at(Teammate *mate, int64_t number) { return &mate->samples[number % SAMPLES_KEPT]; }

/* A player on a moving platform is drawn on it where this screen shows it, not where theirs did. */
static Vec position_of(const PlayerSummary *summary, const Frame *frame) {
    Vec position = vec_scale(vec((float)summary->x, (float)summary->y), 1.0F / POSITION_STEPS);
    if (summary->mover == 0) { return position; }
    return vec_add(position,
                   mover_box(&frame->content->level.movers[summary->mover - 1], frame->tick, frame->behind).centre);
}

void teammate_add_sample(Teammate *mate, Tick snapshot, const PlayerSummary *summary) {
    TeammateSample sample = {snapshot - summary->lag, *summary};
    if (mate->count > 0 && sample.tick <= sample_at(mate, mate->count - 1)->tick) { return; }
    if (mate->count == 0) { mate->drawn = (double)sample.tick; }
    mate->reserve = CLAMP((mate->waited - STEADY_WAIT) * RESERVE_PER_WAIT, mate->reserve, RESERVE_MAX);
    mate->waited = 0;
    *sample_at(mate, mate->count++) = sample;
    mate->passed = MAX(mate->passed, mate->count - SAMPLES_KEPT);
}

void avatar_take_stance(Avatar *avatar, int32_t stance) {
    avatar->move = (Move)(stance & STANCE_MOVE);
    avatar->facing = stance & STANCE_FACES_LEFT ? -1 : 1;
    avatar->grounded = stance & STANCE_GROUNDED;
    avatar->parry_open = stance & STANCE_PARRY_OPEN;
    avatar->shooting = stance & STANCE_SHOOTING;
    avatar->immune = stance & STANCE_IMMUNE;
    avatar->inverted = stance & STANCE_INVERTED;
    avatar->powered = stance & STANCE_POWERED;
    avatar->charged = stance & STANCE_CHARGED;
    avatar->shielded = stance & STANCE_SHIELDED;
}

/* Which enemy a cut met is not sent, so it is taken to be the nearest to the blade. */
static void aim_at_nearest_enemy(const Frame *frame, Deed *deed) {
    EnemyPoses poses;
    enemy_poses_at(frame->content, frame->timeline, frame->tick, &poses);
    Vec blade = deed->at;
    add_roamer_poses(frame->content, frame->timeline, frame->tick, (Box){blade, {SWORD_REACH, SWORD_REACH}}, &poses);
    float nearest = 4 * SWORD_REACH;
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        Vec point = box_nearest_point(enemy_body(pose), blade);
        if (vec_length(vec_sub(point, blade)) >= nearest) { continue; }
        nearest = vec_length(vec_sub(point, blade));
        deed->enemy = pose->life;
        deed->at = point;
    }
}

static void add_shot(Teammate *mate, OwnShot shot) {
    mate->shots[mate->next_shot] = shot;
    mate->next_shot = (mate->next_shot + 1) % OWN_SHOTS_MAX;
}

static void tell_deed(Teammate *mate, const PlayerSummary *summary, DeedKind kind, Frame *frame, int seat) {
    const PlayerRules *rules = &frame->content->player;
    int facing = summary->stance & STANCE_FACES_LEFT ? -1 : 1;
    Box body = body_box(position_of(summary, frame), rules->size);
    Deed deed = {.kind = kind, .at = position_of(summary, frame)};
    if (summary->stance & STANCE_INVERTED) { deed.at.y += rules->size.y; }
    if (DEED_TRAITS[kind].is_outcome) {
        deed.at = vec_add(body.centre, vec_facing(vec(body.half.x, body.half.y / 2), facing));
    }
    if (kind == DEED_STRIKE || kind == DEED_FINISHER) {
        deed.at = vec_add(body.centre, vec_facing(vec(SWORD_REACH, 0), facing));
        aim_at_nearest_enemy(frame, &deed);
    }
    if (kind == DEED_SHOOT) { deed.at = body.centre; }
    Vec velocity = vec_scale(vec((float)summary->shot_x, (float)summary->shot_y), 1.0F / VELOCITY_STEPS);
    if ((kind == DEED_SHOOT || kind == DEED_DEFLECT) && vec_length(velocity) > 0) {
        add_shot(mate, (OwnShot){body.centre, velocity, rules->shot.ticks, kind == DEED_DEFLECT, 0});
    }
    cue_add(frame, (Cue){.kind = CUE_DEED, .at = deed.at, .facing = facing, .seat = seat, .deed = deed});
}

static void tell_perk(Teammate *mate, const PlayerSummary *summary, int index, Frame *frame, int seat) {
    const Content *content = frame->content;
    PlayerState thrower = {.facing = summary->stance & STANCE_FACES_LEFT ? -1 : 1};
    Deed deed = {
        .kind = DEED_PERK, .index = index, .at = body_box(position_of(summary, frame), content->player.size).centre};
    cue_add(frame, (Cue){.kind = CUE_DEED, .at = deed.at, .facing = thrower.facing, .seat = seat, .deed = deed});
    if (content->kits->perks[index].kind != PERK_SHOTS) { return; }
    EnemyPoses poses;
    enemy_poses_at(content, frame->timeline, frame->tick, &poses);
    Vec way = own_shot_aim(&thrower, &content->player, &poses, deed.at);
    for (int number = 0; number < content->kits->perks[index].count; number++) {
        add_shot(mate, perk_shot(content, index, number, deed.at, way));
    }
}

static void tell_perks(Teammate *mate, const PlayerSummary *before, const PlayerSummary *summary, Frame *frame,
                       int seat) {
    /* All zero is a seat that has been emptied. */
    int fresh = summary->last_perks ? (summary->last_perks - before->last_perks) & ((1 << PERK_COUNT_BITS) - 1) : 0;
    for (int back = MIN(fresh, PERKS_TOLD) - 1; back >= 0; back--) {
        int index = summary->last_perks >> (PERK_COUNT_BITS + back * PERK_BITS) & ((1 << PERK_BITS) - 1);
        if (index < frame->content->kits->perk_count) { tell_perk(mate, summary, index, frame, seat); }
    }
}

static void pass_samples(Teammate *mate, Frame *frame, int seat) {
    while (mate->passed + 1 < mate->count && (double)sample_at(mate, mate->passed + 1)->tick <= mate->drawn) {
        const PlayerSummary *before = &sample_at(mate, mate->passed)->summary;
        const PlayerSummary *summary = &sample_at(mate, ++mate->passed)->summary;
        for (int back = MIN((uint16_t)(summary->deed_count - before->deed_count), DEEDS_TOLD) - 1; back >= 0; back--) {
            int kind = summary->last_deeds >> (back * DEED_KIND_BITS) & ((1 << DEED_KIND_BITS) - 1);
            /* A dodge is never sent: those bits are zero because the seat has been emptied. */
            if (kind < DEED_KIND_COUNT && DEED_TRAITS[kind].reaches_teammates) {
                tell_deed(mate, summary, (DeedKind)kind, frame, seat);
            }
        }
        tell_perks(mate, before, summary, frame, seat);
    }
}

static void fly_shots(Teammate *mate, Frame *frame, int seat) {
    Tick ticks = MIN(frame->tick - mate->flown, frame->content->player.shot.ticks);
    mate->flown = frame->tick;
    for (OwnShot *shot = mate->shots; shot < mate->shots + OWN_SHOTS_MAX; shot++) {
        for (Tick tick = 0; tick < ticks && shot->ticks_left > 0; tick++) {
            EnemyPoses poses;
            enemy_poses_at(frame->content, frame->timeline, frame->tick, &poses);
            add_roamer_poses(frame->content, frame->timeline, frame->tick, (Box){shot->position, {1, 1}}, &poses);
            OwnShot before = *shot;
            const EnemyPose *met = own_shot_fly(shot, frame->content, &poses);
            if (!met) { continue; }
            Deed deed = {.kind = DEED_SHOT_STRIKE,
                         .enemy = met->life,
                         .at = box_nearest_point(enemy_body(met), before.position)};
            cue_add(frame, (Cue){.kind = CUE_DEED,
                                 .at = deed.at,
                                 .facing = before.velocity.x < 0 ? -1 : 1,
                                 .seat = seat,
                                 .deed = deed});
        }
    }
}

static void draw(Teammate *mate, const Frame *frame, Avatar *avatar) {
    const TeammateSample *from = sample_at(mate, mate->passed);
    const TeammateSample *to = sample_at(mate, MIN(mate->passed + 1, mate->count - 1));
    float since = (float)MAX(0, mate->drawn - (double)from->tick);
    avatar_take_stance(avatar, from->summary.stance);
    Move next = (Move)(to->summary.stance & STANCE_MOVE);
    bool teleports =
        next != avatar->move && (next == MOVE_TELEPORT || next == MOVE_ABSENT || avatar->move == MOVE_ABSENT);
    if (to != from) {
        Vec way = vec_sub(position_of(&to->summary, frame), position_of(&from->summary, frame));
        avatar->velocity = vec_scale(way, teleports ? 0 : 1 / (float)(to->tick - from->tick));
    }
    avatar->position = vec_add(position_of(&from->summary, frame), vec_scale(avatar->velocity, to != from ? since : 0));
    avatar->move_age = (float)(uint16_t)(from->tick - from->summary.move_began) + since;
    avatar->health = from->summary.health;
    avatar->energy = from->summary.energy;
    avatar->ping_millis = from->summary.ping * PING_STEP_MILLIS;
    memcpy(avatar->shots, mate->shots, sizeof avatar->shots);
}

void teammate_advance(Teammate *mate, double ticks, bool is_live) {
    if (mate->count == 0) { return; }
    double latest = (double)sample_at(mate, mate->count - 1)->tick;
    /* The wait for the second sample is the player's loading time, not the link's. */
    if (is_live && mate->count > 1) { mate->waited += ticks; }
    mate->reserve = MAX(mate->reserve - ticks * RESERVE_DECAY, 0);
    double behind = latest - TICKS_IN_HAND - mate->reserve - (mate->drawn + ticks);
    /* With a larger buffer it can catch up more slowly. */
    double patience = JUMP_TICKS * (1 + mate->reserve / RESERVE_MAX);
    /* Eased, because `behind` jumps at each sample. */
    mate->haste += (CLAMP(behind / patience, -CATCH_UP_MAX, CATCH_UP_MAX) - mate->haste) * MIN(ticks / EASE_TICKS, 1);
    mate->drawn = MIN(mate->drawn + ticks * (1 + mate->haste) + (behind > JUMP_TICKS ? behind : 0), latest);
}

void teammate_show(Teammate *mate, Frame *frame, int seat) {
    if (mate->count == 0) { return; }
    fly_shots(mate, frame, seat);
    pass_samples(mate, frame, seat);
    draw(mate, frame, &frame->avatars[seat]);
}
