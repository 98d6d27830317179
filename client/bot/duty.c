#include "bot/duty.h"

#include "bot/footing.h"
#include "sim/field.h"
#include "sim/setting.h"
#include "sim/team.h"

enum {
    OPEN_ENDED_TICKS = 10 * TICKS_PER_SECOND, /* Longer than any look ahead. */
    FINISHER_WAIT_TICKS = 60,
    FINISHER_MARGIN_TICKS = 40, /* Before the stun ends. */
    PLATE_PATIENCE_TICKS = 8 * TICKS_PER_SECOND,
    ROOM_TICKS = 30,
    SETTLE_TICKS = 4, /* It stays a little past the tick that counts. */
};
static const float MARK_SPACING = 4;
static const float HEAP_DISTANCE = 2.2F, ROOM_DISTANCE = 3;
static const float PLATE_NOTICE = 6;

typedef struct {
    const BotSight *sight;
    const Frame *frame;
    int standing; /* A mask of seats. */
    EnemyPoses poses;
    Duty duty;
} DutyChoice;

/* How many of `seats` come before the bot's own. */
static int rank_among(const DutyChoice *choice, int seats) {
    return seat_count(seats & ((1 << choice->frame->seat) - 1));
}
static int side_of_rank(int rank) { return rank % 2 ? 1 : -1; }

/* Of two places, the one that is needed sooner wins. */
static void stand(DutyChoice *choice, Box place, Tick until) {
    Duty *duty = &choice->duty;
    until += SETTLE_TICKS;
    if (until < choice->sight->tick || (duty->stands_until && duty->stands_until <= until)) { return; }
    duty->place = place;
    duty->stands_until = until;
}

/* In steps, so that the duty, and with it the bot's forecast, does not change every tick. */
static Tick for_now(const DutyChoice *choice) {
    return (choice->sight->tick / OPEN_ENDED_TICKS + 2) * OPEN_ENDED_TICKS;
}

/* Well inside the shape, and on footing if it has any. */
static void stand_in(DutyChoice *choice, Box bounds, Tick until) {
    const PlayerState *own = choice->frame->own;
    Box place = {bounds.centre, {bounds.half.x / 2, bounds.half.y}};
    Vec near = vec(place.centre.x, box_nearest_point(place, own->position).y);
    Box footing;
    if (!find_footing(choice->sight, near, player_up(own), choice->sight->tick, &footing) &&
        find_footing_around(choice->sight, near, player_up(own), choice->sight->tick, &footing) &&
        fabsf(footing.centre.x - bounds.centre.x) < bounds.half.x) {
        place = footing;
    }
    stand(choice, place, until);
}

static const EnemyPose *pose_of(const DutyChoice *choice, RecordId life) {
    for (int index = 0; index < choice->poses.count; index++) {
        if (choice->poses.items[index].life == life) { return &choice->poses.items[index]; }
    }
    return NULL;
}

/* Someone who is not counted still weighs on the scales, so the others then begin with the empty side. */
static int first_ring(const DutyChoice *choice, const CheckView *view, int counted) {
    int lean = 0;
    for (int seat = 0; view->check->kind == CHECK_BALANCE && seat < PLAYERS_MAX; seat++) {
        if (!((choice->standing & ~counted) >> seat & 1)) { continue; }
        int ring =
            check_ring_at(view, body_box(choice->frame->avatars[seat].position, choice->frame->content->player.size));
        lean += (ring == 0) - (ring == 1);
    }
    return lean > 0;
}

/* A party that gravity has split cannot swap floor for ceiling. */
static int own_ring(const DutyChoice *choice, const CheckView *view, int counted) {
    int turn = first_ring(choice, view, counted) + rank_among(choice, counted);
    int ring = view->check->kind == CHECK_GATHER ? 0 : turn % view->ring_count;
    if (!field_at(choice->sight->content, &choice->sight->timeline, choice->sight->tick).split) { return ring; }
    float y = choice->frame->own->position.y;
    for (int other = 0; other < view->ring_count; other++) {
        if (fabsf(view->rings[other].bounds.centre.y - y) < fabsf(view->rings[ring].bounds.centre.y - y) / 2 - 1) {
            ring = other;
        }
    }
    return ring;
}

typedef struct {
    Box place;
    Tick tick;
} GoldBlow;

static Box landing_of(const Content *content, const Record *record, const Shot *shot) {
    return shape_circle(shot_position(content, record, shot, (float)shot->ticks), shot->radius).bounds;
}

/* The gold hits and lobs that count toward a check. */
static int list_blows(const Content *content, const CheckView *view, GoldBlow out[ACTION_THREATS_MAX]) {
    const Action *action = view->action;
    int count = 0;
    for (const HitWindow *hit = action->hits; hit < action->hits + action->hit_count; hit++) {
        if (!hit->harm.parryable || hit->role != HIT_PLAIN || hit->last < view->check->first ||
            hit->first > view->check->last) {
            continue;
        }
        out[count++] =
            (GoldBlow){hit_shape(action, view->record, hit, (float)hit->first).bounds, view->record->from + hit->first};
    }
    for (const Shot *shot = action->shots; shot < action->shots + action->shot_count; shot++) {
        Tick lands = view->record->from + shot->tick + shot->ticks;
        if (!shot->harm.parryable || shot->aim != AIM_LOB || lands < view->first) { continue; }
        out[count++] = (GoldBlow){landing_of(content, view->record, shot), lands};
    }
    return count;
}

/* Blows that must each be parried are shared out from left to right. */
static void meet_blows(DutyChoice *choice, const CheckView *view, int rank) {
    GoldBlow blows[ACTION_THREATS_MAX];
    int count = list_blows(choice->sight->content, view, blows);
    int shares = view->check->kind == CHECK_PARRY_EACH ? MIN(count, seat_count(view->standing->check.seats)) : 1;
    for (int index = 0; index < count; index++) {
        int order = 0;
        for (int other = 0; other < count; other++) {
            float lead = blows[index].place.centre.x - blows[other].place.centre.x;
            order += lead > 0 || (lead == 0 && other < index);
        }
        if (order % shares == rank % shares) { stand_in(choice, blows[index].place, blows[index].tick); }
    }
}

static void meet_check(DutyChoice *choice, const CheckView *view) {
    int seats = view->standing->check.seats;
    if (view->standing->check.verdict != VERDICT_OPEN || choice->sight->tick > view->last) { return; }
    if (view->check->kind == CHECK_DAMAGE) {
        choice->duty.enemy = view->record->subject;
        choice->duty.part = view->check->part;
        choice->duty.side = 0;
    } else if (!(seats >> choice->frame->seat & 1)) {
        return;
    } else if (check_is_of_standing(view->check) && view->ring_count > 0) {
        stand_in(choice, view->rings[own_ring(choice, view, seats)].bounds, view->last);
    } else if (view->check->kind == CHECK_PARRY || view->check->kind == CHECK_PARRY_EACH) {
        meet_blows(choice, view, rank_among(choice, seats));
    }
}

/* The marked take the enemy's two sides by turns, clear of those who fight it: so joined marks lie across it. */
static void carry_mark(DutyChoice *choice, const Record *mark) {
    const BotSight *sight = choice->sight;
    const Record *record = action_record_of(&sight->timeline, mark);
    const EnemyPose *pose = record ? pose_of(choice, record->subject) : NULL;
    if (!pose || mark->mark.seat != choice->frame->seat || mark->mark.locked) { return; }
    int marked = 0;
    for (const Record *other = sight->timeline.records; other < sight->timeline.records + sight->timeline.count;
         other++) {
        if (other->kind == RECORD_MARK && other->subject == mark->subject) { marked |= 1 << other->mark.seat; }
    }
    const Action *action = &sight->content->actions[record->enemy.index];
    const PlayerState *own = choice->frame->own;
    int rank = rank_among(choice, marked), pair = rank / 2;
    float middle = record_footing(sight->content, record, (float)action->locking_marks.lock).x;
    float side = marked == 1 << own->seat ? copysignf(1, vec_of(mark->mark.at).x - middle) : (float)side_of_rank(rank);
    if (marked == 1 << own->seat && action->locking_marks.joined) {
        side = -side;
    } /* Its other end is where it began. */
    float gap = pose->enemy->size.x / 2 + MARK_SPACING * (float)(1 + pair);
    Box place;
    if (find_footing_around(sight, vec(middle + side * gap, own->position.y), player_up(own), sight->tick, &place)) {
        stand(choice, place, record->from + action->locking_marks.lock);
    }
}

/* It is the receiver's, or anyone's once the receiver has fallen. */
static void return_rally(DutyChoice *choice, const Record *record) {
    const Action *action = &choice->sight->content->actions[record->enemy.index];
    int receiver = record->enemy.target_seat;
    if (receiver != choice->frame->seat && receiver != NO_SEAT && choice->standing >> receiver & 1) { return; }
    for (const Shot *shot = action->shots; shot < action->shots + action->shot_count; shot++) {
        if (shot->rally.action == NO_ACTION) { continue; }
        stand(choice, landing_of(choice->sight->content, record, shot), record->from + shot->tick + shot->ticks);
    }
}

/* Of three in a heap, the last by seat makes room for a moment, and keeps to the place that it chose. */
static void make_room(DutyChoice *choice, const EnemyPose *boss) {
    const BotSight *sight = choice->sight;
    const PlayerState *own = choice->frame->own;
    if (sight->duty.makes_room && sight->tick < sight->duty.stands_until) {
        choice->duty.place = sight->duty.place;
        choice->duty.stands_until = sight->duty.stands_until;
        choice->duty.makes_room = true;
        return;
    }
    int near = 0;
    for (int seat = 0; seat < own->seat; seat++) {
        near += choice->standing >> seat & 1 &&
                vec_length(vec_sub(choice->frame->avatars[seat].position, own->position)) < HEAP_DISTANCE;
    }
    float away = copysignf(ROOM_DISTANCE * (float)(own->seat - 1), own->position.x - boss->position.x);
    if (near >= 2 && own->grounded &&
        find_footing_around(sight, vec_add(own->position, vec(away, 0)), player_up(own), sight->tick,
                            &choice->duty.place)) {
        choice->duty.stands_until = sight->tick + ROOM_TICKS;
        choice->duty.makes_room = true;
    }
}

static void play_as_team(DutyChoice *choice) {
    const BotSight *sight = choice->sight;
    /* With a teammate on each side, every parry's opening has someone to take it. */
    if (seat_count(choice->standing) > 1) { choice->duty.side = side_of_rank(rank_among(choice, choice->standing)); }
    const EnemyPose *boss = NULL;
    enemy_poses_at(sight->content, &sight->timeline, sight->tick, &choice->poses);
    for (const EnemyPose *pose = choice->poses.items; pose < choice->poses.items + choice->poses.count; pose++) {
        if (pose->enemy->boss) { boss = pose; }
    }
    /* They strike on a count, since each sees the others late. */
    if (boss && boss->stunned && seat_count(choice->standing) > 1) {
        choice->duty.finishes_from =
            MIN(boss->record->from + FINISHER_WAIT_TICKS, boss->record->until - FINISHER_MARGIN_TICKS);
    }
    CheckViews checks;
    checks_at(sight->content, &sight->timeline, sight->tick, &checks);
    for (int index = 0; index < checks.count; index++) { meet_check(choice, &checks.items[index]); }
    for (const Record *record = sight->timeline.records; record < sight->timeline.records + sight->timeline.count;
         record++) {
        if (record->kind == RECORD_MARK) { carry_mark(choice, record); }
        if (record_is_action(record)) { return_rally(choice, record); }
    }
    if (boss && !boss->stunned && !sight->revives && !choice->duty.stands_until && checks.count == 0) {
        make_room(choice, boss);
    }
}

/* A party with a head for each plate shares them out. Any other, or one that has waited in vain, runs to the unlit. */
static void tread_plates(DutyChoice *choice, int group) {
    const BotSight *sight = choice->sight;
    const Level *level = &sight->content->level;
    int plates[LEVEL_PLATES_MAX], count = 0;
    float x = choice->frame->own->position.x, left = INFINITY, right = -INFINITY;
    for (int index = 0; index < level->plate_count; index++) {
        if (level->plates[index].group != group) { continue; }
        plates[count++] = index;
        left = MIN(left, level->plates[index].box.centre.x);
        right = MAX(right, level->plates[index].box.centre.x);
    }
    if (count == 0 || x < left - PLATE_NOTICE || x > right + PLATE_NOTICE ||
        group_at(level, &sight->timeline, group, sight->tick + OPEN_ENDED_TICKS, 0).present ==
            level->groups[group - 1].hidden) {
        return;
    }
    int own = rank_among(choice, choice->standing), tried = 0;
    bool roams = seat_count(choice->standing) < count || sight->tick / PLATE_PATIENCE_TICKS % 3 == 2;
    while (roams && tried < count &&
           timeline_holding(&sight->timeline, RECORD_PLATE, (uint32_t)plates[(own + tried) % count], sight->tick)) {
        tried++;
    }
    Box box = level->plates[plates[(own + tried) % count]].box;
    stand(choice, (Box){box.centre, {box.half.x / 2, box.half.y}}, for_now(choice));
}

Duty duty_choose(const BotSight *sight, const Frame *frame) {
    DutyChoice choice;
    choice.sight = sight;
    choice.frame = frame;
    choice.duty = (Duty){0};
    choice.standing = 1 << frame->seat;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        choice.standing |= avatar_is_standing(&frame->avatars[seat]) << seat;
    }
    if (!sight->selfish) { play_as_team(&choice); }
    const Level *level = &sight->content->level;
    for (int group = 1; group <= level->group_count && level->plate_count > 0; group++) {
        tread_plates(&choice, group);
    }
    const PlayerState *own = frame->own;
    if (ground_is_doomed(sight, own->position, player_up(own), sight->tick) &&
        find_footing_around(sight, own->position, player_up(own), sight->tick, &choice.duty.place)) {
        choice.duty.stands_until = for_now(&choice);
    }
    return choice.duty;
}
