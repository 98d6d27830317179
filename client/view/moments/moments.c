#include "view/moments/moments.h"

#include "sync/ending.h"
#include "sync/feat_cue.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define PLAYER_ROOM 2.0F     /* Units kept in view round a player who can act. */
#define LEAVE_SECONDS 0.45F  /* The camera starts back this long before a moment ends. */
#define HEADROOM_SHARE 0.26F /* Of a boss's height: it rears up. */
#define BAR_ROOM 0.5F
#define BARS_SECONDS 0.3F
enum { RETURN_RATE = 6 };

static const struct {
    float push, rate; /* How far in the camera goes at most, and how fast. */
    bool has_bars;
} STAGINGS[MOMENT_KIND_COUNT] = {
    [MOMENT_ENTRANCE] = {0.26F, 2.6F, true},     [MOMENT_PHASE] = {0.22F, 3, true}, [MOMENT_BREAK] = {0.16F, 5, false},
    [MOMENT_TEAM_FINISHER] = {0.24F, 16, false}, [MOMENT_KILL] = {0.28F, 7, true},  [MOMENT_POSE] = {0.42F, 3.5F, true},
};

static float seconds_of(float ticks) { return ticks / TICKS_PER_SECOND; }

float moment_envelope(const Moment *moment, float rise, float fall) {
    return progress(moment->age, 0, rise) * progress(moment->seconds - moment->age, 0, fall);
}

void moments_restart(Moments *moments) {
    moments->now = (Moment){0};
    moments->phases_staged = 0;
}

static void begin(Moments *moments, MomentKind kind, const EnemyFigure *boss, float seconds) {
    moments->now =
        (Moment){.kind = kind, .seconds = seconds, .boss = boss->enemy, .life = boss->life, .body = boss->body};
}

void moments_react(Moments *moments, const FigureSet *figures, const Frame *frame, const Cue *cue) {
    if (cue->kind == CUE_DEED && frame_is_own(frame, cue->seat) && cue->deed.kind != DEED_APPEAR &&
        cue->deed.kind != DEED_LAND && cue->deed.kind != DEED_ENTER) {
        moments->now.player_has_acted = true;
    }
    const EnemyFigure *boss = figure_set_enemy(figures, cue->life);
    if (!boss) { return; }
    bool is_finisher = cue_is_feat(cue, FEAT_TEAM_FINISHER);
    if (is_finisher) { moments->finisher = (TeamFinisher){cue->seats, boss->body.centre, 0}; }
    if (!boss->enemy->boss || moments->now.kind == MOMENT_KILL) { return; }
    if (is_finisher && moments->now.kind != MOMENT_PHASE) { begin(moments, MOMENT_TEAM_FINISHER, boss, 1.3F); }
    if (cue->kind == CUE_STUN) { begin(moments, MOMENT_BREAK, boss, 1.0F); }
    if (cue->kind == CUE_DEATH) { begin(moments, MOMENT_KILL, boss, seconds_of(KILL_SLOW_TICKS) + LEAVE_SECONDS); }
}

static void stage_opening(Moments *moments, const EnemyFigure *boss, const Frame *frame) {
    int phase = phase_being_opened(boss, frame);
    if (phase < 0) { return; }
    if (moments->boss != boss->enemy) { moments->phases_seen = moments->phases_staged = 0; }
    moments->boss = boss->enemy;
    if (moments->phases_staged >> phase & 1) { return; }
    /* An opening that attacks must be seen whole from its wind-up on. */
    int ticks = boss->action->wind_up > 0 ? boss->action->wind_up - WIND_UP_TICKS_MIN : boss->action->ticks;
    begin(moments, phase == 0 ? MOMENT_ENTRANCE : MOMENT_PHASE, boss, seconds_of((float)ticks - boss->age));
    moments->now.phase = phase;
    moments->now.is_repeat = moments->phases_seen >> phase & 1;
    moments->phases_seen |= 1U << phase;
    moments->phases_staged |= 1U << phase;
}

/* The kill lasts until the pose, which lasts until the results. */
static void stage_victory(Moments *moments, const FigureSet *figures, const Frame *frame) {
    Moment *now = &moments->now;
    float until_pose = seconds_of((float)ending_ticks_until_pose(frame->content) - figures->victory_age);
    if (now->kind == MOMENT_KILL) { now->seconds = now->age + until_pose + LEAVE_SECONDS; }
    if (until_pose <= 0) {
        *now =
            (Moment){.kind = MOMENT_POSE, .age = -until_pose, .seconds = seconds_of(PARTY_POSE_TICKS) + LEAVE_SECONDS};
    }
}

static void follow_fight(Moments *moments, const FigureSet *figures, const Frame *frame) {
    Moment *now = &moments->now;
    for (const EnemyFigure *figure = figures->enemies; figure < figures->enemies + figures->enemy_count; figure++) {
        stage_opening(moments, figure, frame);
        /* A boss that plummets is not followed. */
        if (figure->life == now->life && now->kind != MOMENT_KILL) { now->body = figure->body; }
    }
    if (frame->run == RUN_VICTORY) { stage_victory(moments, figures, frame); }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        now->player_has_acted |= frame_is_own(frame, seat) && fabsf(frame->avatars[seat].velocity.x) > WALKING_SPEED;
    }
    if (now->is_repeat && now->player_has_acted) { now->seconds = MIN(now->seconds, now->age + BARS_SECONDS); }
    if (now->age >= now->seconds) { *now = (Moment){0}; }
}

/* Only a player who stands and watches is ever left out of the picture. */
static Box subject_of(const Moment *moment, const Frame *frame, Box view) {
    bool poses = moment->kind == MOMENT_POSE;
    bool is_watched = frame->run == RUN_VICTORY || (moment->kind == MOMENT_ENTRANCE && !moment->player_has_acted);
    Box subject = {0};
    if (!poses) { subject = box_grown(moment->body, 0.8F); }
    if (!poses && STAGINGS[moment->kind].has_bars) {
        subject.centre.y += HEADROOM_SHARE * moment->body.half.y;
        subject.half.y += HEADROOM_SHARE * moment->body.half.y + BAR_ROOM;
    }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        Box body = body_box(avatar->position, frame->content->player.size);
        bool is_kept = poses ? boxes_overlap(body, view) : frame_is_own(frame, seat) && !is_watched;
        Box room = box_grown(body, PLAYER_ROOM);
        if (avatar_is_present(avatar) && is_kept) { subject = subject.half.x == 0 ? room : box_joined(subject, room); }
    }
    return subject.half.x > 0 ? subject : view;
}

void moments_advance(Moments *moments, const FigureSet *figures, const Frame *frame, const Camera *camera,
                     float seconds) {
    Moment *now = &moments->now;
    now->age += seconds;
    moments->finisher.age += seconds;
    follow_fight(moments, figures, frame);

    bool is_on = now->seconds - now->age > LEAVE_SECONDS;
    Box view = camera_view(camera), subject = is_on ? subject_of(now, frame, view) : view;
    float needed = MAX(subject.half.x / view.half.x, subject.half.y / view.half.y);
    float push = CLAMP(1 - needed, 0, STAGINGS[now->kind].push), rate = is_on ? STAGINGS[now->kind].rate : RETURN_RATE;
    Vec centre = box_nearest_point((Box){view.centre, vec_scale(view.half, push)}, subject.centre);
    Vec pan = vec_scale(vec_sub(centre, view.centre), 1 / camera->height);
    moments->push = chase(moments->push, push, rate, seconds);
    moments->pan = vec_lerp(moments->pan, pan, chase(0, 1, rate, seconds));
    moments->bars = approach(moments->bars, is_on && STAGINGS[now->kind].has_bars ? 1 : 0, seconds / BARS_SECONDS);
}

Camera moments_camera(const Moments *moments, Camera camera, ViewOptions options) {
    float cropped = camera.height * moments->push * options.shake;
    Vec pan = vec_scale(moments->pan, camera.height * options.shake);
    camera.x += pan.x;
    camera.ground += pan.y + cropped * (CAMERA_GROUND_SHARE - 0.5F);
    camera.height -= cropped;
    return camera;
}
