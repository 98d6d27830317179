#include "view/figures/party_pose.h"

#include "sim/movers.h"
#include "sync/ending.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define POSE_GAP 1.7F
#define STEP_SPEED 5.0F /* Units a second. */
#define SLOW_DRIFT_RATE 1.2F
enum { CATCH_UP_RATE = 12, LINE_UP_TICKS = 36, STAGGER_TICKS = 5 };

/* How far aside the seat steps, to stand clear of the others on the same floor. */
static float step_aside(const Frame *frame, int seat) {
    const Avatar *avatar = &frame->avatars[seat];
    float step = 0;
    for (int other = 0; other < PLAYERS_MAX; other++) {
        Vec apart = vec_sub(avatar->position, frame->avatars[other].position);
        if (other == seat || !avatar_is_present(&frame->avatars[other]) || fabsf(apart.y) > 1) { continue; }
        float way = apart.x > 0 || (apart.x == 0 && seat > other) ? 1 : -1;
        step += way * MAX(POSE_GAP - fabsf(apart.x), 0) / 2;
    }
    int up = avatar->inverted ? -1 : 1;
    Vec place = vec_add(avatar->position, vec(step, 0.1F * (float)up));
    bool has_room = !terrain_blocks_body(frame->content->level.terrain, place) &&
                    floor_under(frame->content, frame->timeline, frame->tick, place, up, 0.2F).found;
    return has_room ? step : 0;
}

void party_pose_direct(FigureSet *figures, const Frame *frame, int seat, FigureStance *stance, float seconds) {
    const Figure *figure = &figures->players[seat];
    if (!figure->animator.has_started) { return; }
    bool is_slowed = figures->pace < 1;
    if (is_slowed) {
        stance->drive = figure->stance.drive;
        stance->drive.age += seconds * figures->pace * TICKS_PER_SECOND;
        stance->facing = figure->stance.facing;
    }
    float until_pose = (float)ending_ticks_until_pose(frame->content) - figures->victory_age;
    bool stands = frame->avatars[seat].move == MOVE_FREE && frame->avatars[seat].grounded;
    float *step = &figures->steps_aside[seat],
          wanted = stands && until_pose < LINE_UP_TICKS ? step_aside(frame, seat) : 0;
    if (fabsf(wanted - *step) > 0.1F) {
        stance->drive.parameters |= 1U << PARAMETER_WALK;
        stance->facing = wanted < *step ? -1 : 1;
    } else if (stands && until_pose < (float)(-STAGGER_TICKS * seat)) {
        stance->drive.parameters |= 1U << PARAMETER_VICTORY;
    }
    *step = approach(*step, wanted, STEP_SPEED * seconds);
    stance->at.x += *step * ART_PER_UNIT;
    stance->at =
        vec_lerp(figure->stance.at, stance->at, chase(0, 1, is_slowed ? SLOW_DRIFT_RATE : CATCH_UP_RATE, seconds));
    stance->opacity = 1;
    stance->dimming = 0;
}
