#include "sync/play_state.h"

#include "sim/perks.h"

#include <string.h>

enum { BLEND_TICKS = 6 };

void frame_take_news(Play *play) {
    Frame *frame = &play->frame;
    frame->leader = play->roster.leader;
    frame->starts_in = play->roster.starts_in;
    frame->spectators = play->roster.spectators;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        Avatar *avatar = &frame->avatars[seat];
        if (!play->roster.seats[seat].taken) {
            *avatar = (Avatar){0};
            play->teammates[seat] = (Teammate){0};
        }
        avatar->seated = play->roster.seats[seat].taken;
        avatar->connected = play->roster.seats[seat].connected;
        avatar->ready = play->roster.seats[seat].ready;
        avatar->is_bot = play->roster.seats[seat].is_bot;
        avatar->colour = play->roster.seats[seat].colour;
        memcpy(avatar->name, play->roster.seats[seat].name, sizeof avatar->name);
    }
    frame->run = play->run.state;
    frame->attempt = play->run.attempt;
    frame->attempt_began = play->run.attempt_began;
    frame->result = play->run.result;
}

void frame_take_tick(Play *play) {
    play->frame.tick = play->prediction.tick;
    play->frame.own = prediction_state(&play->prediction, play->prediction.tick);
}

static void draw_own_player(Play *play, double ticks) {
    Frame *frame = &play->frame;
    Prediction *prediction = &play->prediction;
    frame->behind = (float)CLAMP((double)frame->tick + 1 - play->clock.shown, 0, 1);
    const PlayerState *own = frame->own;
    const PlayerState *before = prediction_state(prediction, frame->tick - 1);
    bool teleported = before->move == MOVE_ABSENT || (own->move == MOVE_TELEPORT && own->move_age == 0);
    /* Falls to a twentieth in BLEND_TICKS. */
    if (vec_length(prediction->error) > 0) {
        float kept = expf(-3 * (float)ticks / BLEND_TICKS);
        prediction->error = vec_scale(prediction->error, vec_length(prediction->error) > 1e-3F ? kept : 0);
    }

    Avatar *avatar = &frame->avatars[frame->seat];
    avatar_take_stance(avatar, stance_of(own));
    avatar->position =
        vec_add(vec_lerp(own->position, before->position, teleported ? 0 : frame->behind), prediction->error);
    avatar->velocity = own->velocity;
    avatar->move_age = (float)own->move_age + 1 - frame->behind;
    avatar->health = own->health;
    avatar->energy = own->energy;
    avatar->ping_millis = frame->link.round_trip_millis;
    memcpy(avatar->shots, own->shots, sizeof avatar->shots);
}

static void draw_bars(Play *play) {
    Frame *frame = &play->frame;
    const BarsSummary *bars = &mirror_summary(&play->mirror)->bars;
    frame->boss = (BossBars){bars->boss ? &frame->content->enemies[bars->boss - 1] : NULL,
                             (float)bars->health / HEALTH_STEPS, (float)bars->posture / SHARE_STEPS, bars->phase};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        frame->avatars[seat].revived_share = (float)bars->revived[seat] / SHARE_STEPS;
    }
    const Record *body = frame->own->revive_progress > 0 ? timeline_find(frame->timeline, frame->own->reviving) : NULL;
    if (body && body->kind == RECORD_BODY && record_holds(body, frame->tick)) {
        float *share = &frame->avatars[body->subject].revived_share;
        *share = CLAMP((float)frame->own->revive_progress / (float)body->body.revive_ticks, *share, 1);
    }
}

static void draw_loadout(Frame *frame, int seat) {
    Avatar *avatar = &frame->avatars[seat];
    if (!avatar->seated) { return; }
    avatar->loadout = loadout_of_seat(frame->timeline, seat);
    avatar->shooting &= avatar_fighter(frame->content, avatar)->rules.skill.shoots;
}

void frame_take_moment(Play *play, double ticks, Micros now) {
    Frame *frame = &play->frame;
    frame->link.frozen = MAX(frame->tick, (Tick)play->clock.shown) >= play->mirror.complete + EXTRAPOLATE_TICKS ||
                         frame->tick < play->confirmed;
    frame->link.jitter_millis = (int)(play->clock.jitter * 1000 / TICKS_PER_SECOND);
    frame->link.corrections = (int)play->stats->corrections;
    if (play->link) { link_meter_read(&play->meter, link_traffic(play->link), play->mirror.latest, now, &frame->link); }
    Tick run_ticks = CLAMP(frame->tick - play->run.began, 0, INT32_MAX / 1000 * TICKS_PER_SECOND);
    frame->run_millis = frame->run == RUN_FIGHTING ? millis_of(run_ticks) : frame->result.millis;

    if (!frame->spectating) { draw_own_player(play, ticks); }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        teammate_show(&play->teammates[seat], frame, seat);
        draw_loadout(frame, seat);
    }
    draw_bars(play);
}
