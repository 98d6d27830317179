#include "view/figures/figure_set.h"

#include "sim/setting.h"
#include "sync/ending.h"
#include "view/figures/party_pose.h"
#include "view/paint/easing.h"
#include "view/paint/scarf_colours.h"
#include "view/space.h"

#define COLOR_STUNNED color_hex(0x6A6AA0)
#define LOOK_DELAY_MAX 0.5F /* For a phase with no opening. */
enum { TELEGRAPH_LINGER_TICKS = 10, DEATH_FADE_TICKS = 12 };

static float dimming_of(const Frame *frame, int seat) {
    float dimming = 0;
    for (int own = 0; own < PLAYERS_MAX && !frame_is_own(frame, seat); own++) {
        if (!frame_is_own(frame, own) || !avatar_is_present(&frame->avatars[own])) { continue; }
        Vec apart = vec_sub(frame->avatars[seat].position, frame->avatars[own].position);
        dimming = MAX(dimming, progress(vec_length(vec(apart.x, apart.y / 1.5F)), 1.7F, 0.9F));
    }
    return dimming;
}

static FigureStance stance_of_avatar(const Frame *frame, int seat) {
    const Avatar *avatar = &frame->avatars[seat];
    const PlayerRules *rules = &avatar_fighter(frame->content, avatar)->rules;
    bool is_faded = !avatar->connected || (avatar->immune && avatar->move == MOVE_FREE);
    return (FigureStance){.drive = fighter_drive(avatar, rules),
                          .at = art_point(avatar_point(avatar, rules, 0)),
                          .is_inverted = avatar->inverted,
                          .velocity = vec_scale(art_point(avatar->velocity), TICKS_PER_SECOND),
                          .facing = avatar->facing < 0 ? -1 : 1,
                          .lit = color_of_player(seat),
                          .worn = scarf_colour(avatar->colour, seat),
                          .is_own = frame_is_own(frame, seat),
                          .is_muted = !frame_is_own(frame, seat),
                          .dimming = dimming_of(frame, seat),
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

static Color lit_of_enemy(const EnemyFigure *enemy_figure) {
    /* Its gold would call on everyone, and a squeeze is only for the player who is held. */
    if (enemy_figure->telegraph.hit && enemy_figure->telegraph.hit->role == HIT_SQUEEZE) { return COLOR_ACCENT; }
    if (enemy_figure->record->kind == RECORD_STUN) { return COLOR_STUNNED; }
    if (enemy_figure->record->kind == RECORD_DEATH) { return COLOR_WHITE; }
    const Harm *harm =
        life_is_roamer(enemy_figure->life) ? &enemy_figure->enemy->contact : enemy_figure->telegraph.harm;
    if (!harm && enemy_figure->action) {
        harm = action_telegraph(enemy_figure->action, enemy_figure->age - TELEGRAPH_LINGER_TICKS).harm;
    }
    return color_of_harm(harm);
}

static FigureStance stance_of_enemy(const EnemyFigure *enemy_figure) {
    RecordKind kind = enemy_figure->record->kind;
    FigureStance stance = {.drive = {.age = enemy_figure->age},
                           .at = art_point(enemy_figure->position),
                           .facing = enemy_figure->facing,
                           .is_inverted = record_up(enemy_figure->record) < 0,
                           .lean = life_is_roamer(enemy_figure->life) ? 90 - degrees_of(enemy_figure->normal) : 0,
                           .lit = lit_of_enemy(enemy_figure),
                           .opacity = 1};
    if (enemy_figure->variant.title[0]) { stance.outline = color_hex(enemy_figure->variant.colour); }
    stance.drive.parameters =
        parameter_if(PARAMETER_ACTING, enemy_figure->action != NULL) |
        parameter_if(PARAMETER_WINDING_UP, enemy_figure->telegraph.harm && enemy_figure->telegraph.ticks_left > 0) |
        parameter_if(PARAMETER_STUNNED, kind == RECORD_STUN) | parameter_if(PARAMETER_DEAD, kind == RECORD_DEATH);
    if (enemy_figure->action) {
        const Stage *stage = action_stage_at(enemy_figure->action, (int)enemy_figure->age);
        stance.drive.stage = stage->pose.text;
        stance.drive.age = enemy_figure->age - (float)stage->start;
        stance.drive.length = (float)stage->ticks;
    } else if (kind == RECORD_STUN) {
        stance.drive.length = (float)enemy_figure->enemy->stun_ticks;
    } else if (kind == RECORD_DEATH) {
        stance.drive.length = (float)enemy_figure->enemy->death_ticks;
        stance.opacity = progress(stance.drive.length - enemy_figure->age, 0, DEATH_FADE_TICKS);
    }
    return stance;
}

const EnemyFigure *figure_set_enemy(const FigureSet *figures, RecordId life) {
    for (int i = 0; i < figures->enemy_count; i++) {
        if (figures->enemies[i].life == life) { return &figures->enemies[i]; }
    }
    return NULL;
}

/* NULL when the stage is full, or its rig was never loaded. */
static EnemyFigure *enemy_for(FigureSet *figures, const Art *art, RecordId life, const Enemy *enemy) {
    const EnemyFigure *known = figure_set_enemy(figures, life);
    if (known) { return &figures->enemies[known - figures->enemies]; }
    const Rig *rig = art_rig(art, enemy->rig.text);
    if (!rig || figures->enemy_count == LIVING_ENEMIES_MAX) { return NULL; }
    figures->enemies[figures->enemy_count] =
        (EnemyFigure){.life = life, .enemy = enemy, .figure = figure_create(rig, enemy->size.y, 0)};
    return &figures->enemies[figures->enemy_count++];
}

static void place_enemy(EnemyFigure *enemy_figure, const EnemyPose *pose) {
    enemy_figure->position = pose->position;
    enemy_figure->normal = pose->normal;
    enemy_figure->body = enemy_body(pose);
    enemy_figure->facing = pose->facing < 0 ? -1 : 1;
}

static float slowed_death_age(float age) { return age - MIN(age, KILL_SLOW_TICKS) * (1 - 1.0F / KILL_SLOWNESS); }

static void see_enemy(EnemyFigure *enemy_figure, const Frame *frame, const Record *record, const Action *action) {
    if (!enemy_figure) { return; }
    enemy_figure->is_seen = true;
    enemy_figure->record = record;
    enemy_figure->action = action;
    const Record *life = timeline_find(frame->timeline, enemy_figure->life);
    if (life && life->kind == RECORD_ENEMY && life->enemy.variant > 0 && life->enemy.variant <= VARIANTS_MAX) {
        enemy_figure->variant = frame->gauntlet.variants[life->enemy.variant - 1];
    }
    enemy_figure->pose = (EnemyPose){0};
    float age = drawn_age(frame, record);
    if (record->kind == RECORD_DEATH && enemy_figure->enemy->boss) {
        enemy_figure->death = *record;
        age = slowed_death_age(age);
    }
    enemy_figure->age = action ? MIN(age, (float)action->ticks) : age;
    place_enemy(enemy_figure, &(EnemyPose){.enemy = enemy_figure->enemy,
                                           .position = record_position(frame->content, record, age),
                                           .normal = {0, (float)record_up(record)},
                                           .facing = record->enemy.facing});
    bool marks = action && action->marks;
    if (enemy_figure->is_marking && !marks) { enemy_figure->marked_action = record->id; }
    enemy_figure->is_marking = marks;
    enemy_figure->telegraph = action ? action_telegraph(action, enemy_figure->age) : (Telegraph){0};
}

static void find_enemies(FigureSet *figures, const Art *art, const Frame *frame) {
    EnemyPoses poses;
    enemy_poses_at(frame->content, frame->timeline, frame->tick, &poses);
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        EnemyFigure *enemy_figure = enemy_for(figures, art, pose->life, pose->enemy);
        see_enemy(enemy_figure, frame, pose->record, pose->action);
        if (enemy_figure) { enemy_figure->pose = *pose; }
    }
    const Timeline *timeline = frame->timeline;
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (record->kind == RECORD_DEATH && record_holds(record, frame->tick)) {
            see_enemy(enemy_for(figures, art, record->subject, &frame->content->enemies[record->enemy.index]), frame,
                      record, NULL);
        }
    }
}

Vec enemy_part_place(const EnemyFigure *enemy_figure, int part) {
    Shape shape;
    if (part == NO_PART || !enemy_figure->pose.enemy || !part_shape(&enemy_figure->pose, part, &shape)) {
        return enemy_figure->body.centre;
    }
    return vec_add(shape.bounds.centre, vec_sub(enemy_figure->position, enemy_figure->pose.position));
}

/* A check of parries that names no rings is drawn with one where each of its hits lands. */
static void add_rings_for_hits(CheckView *view) {
    CheckKind kind = view->check->kind;
    int wanted = view->ring_count > 0 ? 0 : kind == CHECK_PARRY_EACH ? CHECK_RINGS_MAX : kind == CHECK_PARRY;
    for (int i = 0; i < view->action->hit_count && view->ring_count < wanted; i++) {
        const HitWindow *hit = &view->action->hits[i];
        Shape shape = hit_shape(view->action, view->record, hit, (float)hit->first);
        bool counts = hit->harm.parryable && hit->last >= view->check->first && hit->first <= view->check->last;
        if (counts && check_ring_at(view, (Box){.centre = shape.bounds.centre}) < 0) {
            view->rings[view->ring_count++] = shape;
        }
    }
}

static void find_attacks(FigureSet *figures, const Frame *frame) {
    figures->attack_count = 0;
    const Timeline *timeline = frame->timeline;
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (!record_is_action(record) || !record_holds(record, frame->tick) || figures->attack_count == ATTACKS_MAX) {
            continue;
        }
        const Action *action = &frame->content->actions[record->enemy.index];
        float age = MIN(drawn_age(frame, record), (float)action->ticks);
        figures->attacks[figures->attack_count++] = (Attack){record, action, age, action_telegraph(action, age)};
        if (age >= (float)action->locking_marks.lock) { continue; }
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            figures->marks_last_at[seat] = avatar_point(&frame->avatars[seat], &frame->content->player, 0);
        }
    }
    checks_at(frame->content, timeline, frame->tick, &figures->checks);
    for (int i = 0; i < figures->checks.count; i++) { add_rings_for_hits(&figures->checks.items[i]); }
}

/* A bit for each of the rig's `broken` that applies. */
static unsigned broken_art_of(const EnemyFigure *enemy_figure) {
    const Rig *rig = enemy_figure->figure.animator.rig;
    if (!enemy_figure->pose.enemy) { return enemy_figure->figure.stance.broken; }
    unsigned broken = 0;
    for (int part = 0; part < enemy_figure->enemy->part_count; part++) {
        for (int i = 0; i < ENEMY_PARTS_MAX && part_health(&enemy_figure->pose, part) <= 0; i++) {
            broken |= (unsigned)(strcmp(rig->broken[i].part.text, enemy_figure->enemy->parts[part].name.text) == 0)
                      << i;
        }
    }
    return broken;
}

/* Also sets the pace. */
static void keep_dying_bosses(FigureSet *figures, const Frame *frame) {
    figures->pace = 1;
    for (EnemyFigure *boss = figures->enemies; boss < figures->enemies + figures->enemy_count; boss++) {
        if (boss->death.kind != RECORD_DEATH || frame->tick < boss->death.from) { continue; }
        float age = drawn_age(frame, &boss->death);
        if (age < KILL_SLOW_TICKS) { figures->pace = 1.0F / KILL_SLOWNESS; }
        bool is_of_this_attempt = boss->death.from >= frame->attempt_began;
        if (!boss->is_seen && is_of_this_attempt && slowed_death_age(age) < (float)boss->enemy->death_ticks) {
            see_enemy(boss, frame, &boss->death, NULL);
        }
    }
}

int phase_being_opened(const EnemyFigure *enemy_figure, const Frame *frame) {
    const Enemy *enemy = enemy_figure->enemy;
    if (!enemy_figure->action || enemy != frame->boss.enemy) { return -1; }
    for (int phase = MAX(frame->boss.phase, 0); phase < enemy->phase_count; phase++) {
        if (enemy->phases[phase].opening == enemy_figure->record->enemy.index) { return phase; }
    }
    return -1;
}

/* A boss takes a phase's look partway through that phase's opening, or at once when it is first seen. */
static void follow_phase(EnemyFigure *boss, const Frame *frame, Effects *effects, float seconds) {
    if (boss->enemy != frame->boss.enemy) { return; }
    Figure *figure = &boss->figure;
    const PhaseLook *looks = figure->animator.rig->looks;
    int opened = phase_being_opened(boss, frame), wanted = CLAMP(frame->boss.phase, 0, ENEMY_PHASES_MAX - 1);
    if (opened > 0) { wanted = opened - (boss->age < looks[opened].change_share * (float)boss->action->ticks); }
    boss->look_delay = wanted == boss->look ? 0 : boss->look_delay + seconds;
    bool is_new = !figure->animator.has_started;
    if (wanted == boss->look || !(is_new || opened > 0 || boss->look_delay > LOOK_DELAY_MAX)) { return; }
    if (!is_new && wanted > boss->look) {
        Burst burst = {art_point(boss->body.centre), boss->facing, boss->enemy->size.y / 6, COLOR_ACCENT, false, false};
        effects_start(effects, looks[wanted].effect.text, burst);
        figure->look_age = 0;
    }
    boss->look = wanted;
    figure->look = &looks[wanted];
}

static void find_roamers(FigureSet *figures, const Art *art, const Frame *frame, Box area) {
    EnemyPoses poses;
    poses.count = 0;
    add_roamer_poses(frame->content, frame->timeline, frame->tick, area, &poses);
    for (const EnemyPose *known = poses.items; known < poses.items + poses.count; known++) {
        EnemyPose pose = roamer_pose(frame->content, roamer_index(known->life), frame->tick, frame->behind);
        EnemyFigure *enemy_figure = enemy_for(figures, art, pose.life, pose.enemy);
        if (!enemy_figure) { continue; }
        enemy_figure->is_seen = true;
        enemy_figure->record = pose.record;
        place_enemy(enemy_figure, &pose);
    }
}

void figure_set_advance(FigureSet *figures, const Art *art, const Frame *frame, Box area, Effects *effects,
                        float seconds) {
    find_enemies(figures, art, frame);
    keep_dying_bosses(figures, frame);
    find_roamers(figures, art, frame, area);
    find_attacks(figures, frame);
    float darkness = saturate(1 - light_at(frame->content, frame->timeline, frame->tick));
    bool is_won = frame->run == RUN_VICTORY;
    if (!is_won) { memset(figures->steps_aside, 0, sizeof figures->steps_aside); }
    figures->victory_age = is_won ? figures->victory_age + seconds * TICKS_PER_SECOND : 0;
    const PlayerRules *rules = &frame->content->player;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        Figure *figure = &figures->players[seat];
        if (!avatar_is_present(&frame->avatars[seat])) {
            figure->animator.rig = NULL;
            continue;
        }
        const Rig *rig = art_fighter_rig(art, avatar_fighter(frame->content, &frame->avatars[seat]));
        if (figure->animator.rig != rig) { *figure = figure_create(rig, rules->size.y, seat); }
        FigureStance stance = stance_of_avatar(frame, seat);
        if (is_won) { party_pose_direct(figures, frame, seat, &stance, seconds); }
        figure_advance(figure, &stance, effects, is_won ? seconds * figures->pace : seconds);
    }

    int kept = 0;
    for (int i = 0; i < figures->enemy_count; i++) {
        if (!figures->enemies[i].is_seen) { continue; }
        EnemyFigure *enemy_figure = &figures->enemies[kept];
        if (kept++ != i) { *enemy_figure = figures->enemies[i]; }
        enemy_figure->is_seen = false;
        bool is_dying = enemy_figure->death.kind == RECORD_DEATH && frame->tick >= enemy_figure->death.from;
        if (is_dying) { enemy_figure->record = &enemy_figure->death; }
        follow_phase(enemy_figure, frame, effects, seconds);
        FigureStance stance = stance_of_enemy(enemy_figure);
        stance.broken = broken_art_of(enemy_figure);
        stance.dimming = darkness;
        figure_advance(&enemy_figure->figure, &stance, effects, is_dying ? seconds * figures->pace : seconds);
    }
    figures->enemy_count = kept;
}
