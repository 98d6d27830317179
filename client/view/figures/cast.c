#include "view/figures/cast.h"

#include "view/paint/easing.h"
#include "view/space.h"

#define COLOR_STUNNED color_hex(0x6A6AA0)
#define WALKING_SPEED 0.03F /* Units a tick. */
#define HEAT_PER_PHASE 0.6F
enum { TELEGRAPH_LINGER_TICKS = 10, DEATH_FADE_TICKS = 12 };

static Parameters parameters_of_move(Move move) {
    static const Parameters BY_MOVE[MOVE_COUNT] = {
        [MOVE_TELEPORT] = 1U << PARAMETER_TELEPORT, [MOVE_DASH] = 1U << PARAMETER_DASH,
        [MOVE_GUARD] = 1U << PARAMETER_GUARD,       [MOVE_PARRY] = 1U << PARAMETER_PARRY,
        [MOVE_SLASH_1] = 1U << PARAMETER_SLASH_1,   [MOVE_SLASH_2] = 1U << PARAMETER_SLASH_2,
        [MOVE_SLASH_3] = 1U << PARAMETER_SLASH_3,   [MOVE_AIR_SLASH] = 1U << PARAMETER_AIR_SLASH,
        [MOVE_DIVE] = 1U << PARAMETER_DIVE,         [MOVE_FINISHER] = 1U << PARAMETER_FINISHER,
        [MOVE_HURT] = 1U << PARAMETER_HURT,         [MOVE_DOWNED] = 1U << PARAMETER_DOWNED,
    };
    return BY_MOVE[move];
}

/* 0 for a move of no set length. */
static int ticks_of_move(const PlayerRules *rules, Move move) {
    const Swing *swing = swing_of(rules, move);
    if (swing) { return swing->ticks; }
    if (move == MOVE_DASH) { return rules->dash.ticks; }
    return move == MOVE_HURT ? rules->hurt.ticks : 0;
}

static Stance stance_of_avatar(const Avatar *avatar, const PlayerRules *rules, int seat) {
    Parameters parameters =
        parameters_of_move(avatar->move) | parameter_if(PARAMETER_WALK, fabsf(avatar->velocity.x) > WALKING_SPEED) |
        parameter_if(PARAMETER_SHOOT, avatar->shooting) | parameter_if(PARAMETER_JUMP, !avatar->grounded) |
        parameter_if(PARAMETER_RISING, (avatar->inverted ? -avatar->velocity.y : avatar->velocity.y) > 0);
    bool is_faded = !avatar->connected || (avatar->immune && avatar->move == MOVE_FREE);
    return (Stance){.drive = {parameters, NULL, MAX(avatar->move_age, 0), (float)ticks_of_move(rules, avatar->move)},
                    .at = art_point(avatar_point(avatar, rules, 0)),
                    .is_inverted = avatar->inverted,
                    .velocity = vec_scale(art_point(avatar->velocity), TICKS_PER_SECOND),
                    .facing = avatar->facing < 0 ? -1 : 1,
                    .lit = color_of_player(seat),
                    .opacity = is_faded ? 0.72F : 1};
}

static void consider_blow(Telegraph *telegraph, float *latest_past, Telegraph blow, float ticks_after_start) {
    if (blow.ticks_left < 0) { *latest_past = MAX(*latest_past, blow.ticks_left); }
    bool is_over = -blow.ticks_left > ticks_after_start;
    if (!is_over && (!telegraph->harm || blow.ticks_left < telegraph->ticks_left)) { *telegraph = blow; }
}

Telegraph action_telegraph(const Action *action, float age) {
    Telegraph telegraph = {0};
    float latest_past = -age;
    for (const HitWindow *hit = action->hits; hit < action->hits + action->hit_count; hit++) {
        Telegraph blow = {.harm = &hit->harm, .hit = hit, .ticks_left = (float)hit->first - age};
        consider_blow(&telegraph, &latest_past, blow, (float)(hit->last - hit->first + 1));
    }
    for (const Shot *shot = action->shots; shot < action->shots + action->shot_count; shot++) {
        consider_blow(&telegraph, &latest_past, (Telegraph){.harm = &shot->harm, .ticks_left = (float)shot->tick - age},
                      0);
    }
    telegraph.ticks_warned = telegraph.hit ? -latest_past : age;
    return telegraph;
}

static Color lit_of_foe(const EnemyFigure *foe) {
    if (foe->record->kind == RECORD_STUN) { return COLOR_STUNNED; }
    if (foe->record->kind == RECORD_DEATH) { return COLOR_WHITE; }
    const Harm *harm = life_is_roamer(foe->life) ? &foe->enemy->contact : foe->telegraph.harm;
    if (!harm && foe->action) { harm = action_telegraph(foe->action, foe->age - TELEGRAPH_LINGER_TICKS).harm; }
    return color_of_harm(harm);
}

static Stance stance_of_foe(const EnemyFigure *foe, const Frame *frame) {
    RecordKind kind = foe->record->kind;
    Stance stance = {.drive = {.age = foe->age},
                     .at = art_point(foe->position),
                     .facing = foe->facing,
                     .is_inverted = record_up(foe->record) < 0,
                     .lean = life_is_roamer(foe->life) ? 90 - degrees_of(foe->normal) : 0,
                     .lit = lit_of_foe(foe),
                     .opacity = 1,
                     .extra_heat = foe->enemy->boss && foe->action ? HEAT_PER_PHASE * (float)frame->boss.phase : 0};
    stance.drive.parameters = parameter_if(PARAMETER_ACTING, foe->action != NULL) |
                              parameter_if(PARAMETER_WINDING_UP, foe->telegraph.harm && foe->telegraph.ticks_left > 0) |
                              parameter_if(PARAMETER_STUNNED, kind == RECORD_STUN) |
                              parameter_if(PARAMETER_DEAD, kind == RECORD_DEATH);
    if (foe->action) {
        const Stage *stage = action_stage_at(foe->action, (int)foe->age);
        stance.drive.stage = stage->pose.text;
        stance.drive.age = foe->age - (float)stage->start;
        stance.drive.length = (float)stage->ticks;
    } else if (kind == RECORD_STUN) {
        stance.drive.length = (float)foe->enemy->stun_ticks;
    } else if (kind == RECORD_DEATH) {
        stance.drive.length = (float)foe->enemy->death_ticks;
        stance.opacity = progress(stance.drive.length - foe->age, 0, DEATH_FADE_TICKS);
    }
    return stance;
}

/* NULL when the stage is full, or its rig was never loaded. */
static EnemyFigure *enemy_for(Cast *cast, const Art *art, RecordId life, const Enemy *enemy) {
    for (EnemyFigure *foe = cast->enemies; foe < cast->enemies + cast->enemy_count; foe++) {
        if (foe->life == life) { return foe; }
    }
    const Rig *rig = art_rig(art, enemy->rig.text);
    if (!rig || cast->enemy_count == LIVING_ENEMIES_MAX) { return NULL; }
    cast->enemies[cast->enemy_count] =
        (EnemyFigure){.life = life, .enemy = enemy, .figure = figure_create(rig, enemy->size.y, 0)};
    return &cast->enemies[cast->enemy_count++];
}

static void place_foe(EnemyFigure *foe, const EnemyPose *pose) {
    foe->position = pose->position;
    foe->normal = pose->normal;
    foe->body = enemy_body(pose);
    foe->facing = pose->facing < 0 ? -1 : 1;
}

static void see_foe(EnemyFigure *foe, const Frame *frame, const Record *record, const Action *action) {
    if (!foe) { return; }
    foe->is_seen = true;
    foe->record = record;
    foe->action = action;
    foe->age = action ? MIN(drawn_age(frame, record), (float)action->ticks) : drawn_age(frame, record);
    place_foe(foe, &(EnemyPose){.enemy = foe->enemy,
                                .position = record_position(frame->content, record, drawn_age(frame, record)),
                                .normal = {0, (float)record_up(record)},
                                .facing = record->enemy.facing});
    bool marks = action && action->marks;
    if (foe->is_marking && !marks) { foe->marked_action = record->id; }
    foe->is_marking = marks;
    foe->telegraph = action ? action_telegraph(action, foe->age) : (Telegraph){0};
}

static void find_foes(Cast *cast, const Art *art, const Frame *frame) {
    EnemyPoses poses;
    enemy_poses_at(frame->content, frame->timeline, frame->tick, &poses);
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        see_foe(enemy_for(cast, art, pose->life, pose->enemy), frame, pose->record, pose->action);
    }
    const Timeline *timeline = frame->timeline;
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (record->kind == RECORD_DEATH && record_holds(record, frame->tick)) {
            see_foe(enemy_for(cast, art, record->subject, &frame->content->enemies[record->enemy.index]), frame, record,
                    NULL);
        }
    }
}

static void find_roamers(Cast *cast, const Art *art, const Frame *frame, Box area) {
    EnemyPoses poses;
    poses.count = 0;
    add_roamer_poses(frame->content, frame->timeline, frame->tick, area, &poses);
    for (const EnemyPose *known = poses.items; known < poses.items + poses.count; known++) {
        EnemyPose pose = roamer_pose(frame->content, roamer_index(known->life), frame->tick, frame->behind);
        EnemyFigure *foe = enemy_for(cast, art, pose.life, pose.enemy);
        if (!foe) { continue; }
        foe->is_seen = true;
        foe->record = pose.record;
        place_foe(foe, &pose);
    }
}

void cast_advance(Cast *cast, const Art *art, const Frame *frame, Box area, Effects *effects, float seconds) {
    const PlayerRules *rules = &frame->content->player;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        Figure *figure = &cast->players[seat];
        if (!avatar_is_present(&frame->avatars[seat])) {
            figure->animator.rig = NULL;
            continue;
        }
        if (!figure->animator.rig) { *figure = figure_create(art->player, rules->size.y, seat); }
        Stance stance = stance_of_avatar(&frame->avatars[seat], rules, seat);
        figure_advance(figure, &stance, effects, seconds);
    }

    find_foes(cast, art, frame);
    find_roamers(cast, art, frame, area);
    int kept = 0;
    for (int i = 0; i < cast->enemy_count; i++) {
        if (!cast->enemies[i].is_seen) { continue; }
        EnemyFigure *foe = &cast->enemies[kept];
        if (kept++ != i) { *foe = cast->enemies[i]; }
        foe->is_seen = false;
        Stance stance = stance_of_foe(foe, frame);
        figure_advance(&foe->figure, &stance, effects, seconds);
    }
    cast->enemy_count = kept;
}
