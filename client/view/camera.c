#include "view/camera.h"

#include "view/paint/canvas.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define RESTING_HEIGHT 12.6F
#define NARROWEST_VIEW 16.0F
#define LOOK_AHEAD 1.6F
#define DEAD_ZONE 1.1F
#define PLAYER_MARGIN 3.0F
#define PLAYER_HEADROOM 3.4F
#define TRAVELLING_HEIGHT 15.0F
#define FOOTROOM 2.2F /* Shown below the player's feet between fights. */
#define DROP_SHOWN_MAX 6.5F
#define GROUP_SIGHT_AHEAD 7.0F
#define GROUP_WIDTH_MAX 56.0F
#define CEILING_MARKS 0.7F                      /* The depth of its deck, and of the warnings on that. */
#define SKY_SHARE (CAMERA_GROUND_SHARE - 0.08F) /* Between the ground line and the boss's bars. */

enum { PULL_BACK_RATE = 5, PAN_RATE = 6, CLIMB_RATE = 5, FALL_RATE = 10, LEAD_RATE = 2, ZONE_RATE = 4 };
#define CLOSE_IN_RATE 0.9F

static float lowest_ground(const Camera *camera) { return box_bottom(camera->zone) + CAMERA_ZONE_GROUND; }

/* For one player, a point. */
static Box feet_of(const CameraSubject *subject) {
    return subject->has_group ? subject->group : (Box){subject->player, {0, 0}};
}

static float highest_feet(const CameraSubject *subject) { return feet_of(subject).centre.y + feet_of(subject).half.y; }

/* From the left of the players and the boss to their right. */
static Box breadth_of(const CameraSubject *subject) {
    Box feet = feet_of(subject);
    float left = feet.centre.x - feet.half.x - PLAYER_MARGIN, right = feet.centre.x + feet.half.x + PLAYER_MARGIN;
    if (subject->has_boss) {
        left = MIN(left, subject->boss.centre.x - subject->boss.half.x);
        right = MAX(right, subject->boss.centre.x + subject->boss.half.x);
    }
    return (Box){vec((left + right) / 2, 0), vec((right - left) / 2, 0)};
}

/* One player needs no more than the usual limit. Several must all be seen, whatever the window's shape. */
static float height_for_group(const CameraSubject *subject) {
    float width = 2 * (breadth_of(subject).half.x + DEAD_ZONE) + (subject->is_travelling ? GROUP_SIGHT_AHEAD : 0);
    float tall = (2 * subject->group.half.y + PLAYER_HEADROOM + (subject->is_travelling ? FOOTROOM : 0)) / SKY_SHARE;
    return MAX(MIN(tall, CAMERA_GROUP_HEIGHT_MAX),
               MIN(width, MIN(2 * subject->zone.half.x, GROUP_WIDTH_MAX)) / subject->aspect);
}

static float wanted_height(const Camera *camera, const CameraSubject *subject) {
    float width = NARROWEST_VIEW, height = subject->is_travelling ? TRAVELLING_HEIGHT : RESTING_HEIGHT;
    if (subject->has_boss) {
        float apart = fabsf(subject->boss.centre.x - subject->player.x);
        width = MAX(width, apart + subject->boss.half.x + PLAYER_MARGIN + DEAD_ZONE);
        float top = MAX(subject->boss.centre.y + subject->boss.half.y, highest_feet(subject) + PLAYER_HEADROOM);
        float bottom = MAX(MIN(camera->ground, box_bottom(subject->boss)), lowest_ground(camera));
        height = MAX(height, (top - bottom) / SKY_SHARE);
    }
    if (subject->has_ceiling) {
        float span = subject->ceiling + CEILING_MARKS - lowest_ground(camera);
        height = MAX(height, span / (CAMERA_GROUND_SHARE - subject->bars_share));
    }
    height = MAX(height, MIN(width, 2 * subject->zone.half.x) / subject->aspect);
    height = CLAMP(height, CAMERA_HEIGHT_MIN, CAMERA_HEIGHT_MAX);
    return subject->has_group ? MAX(height, height_for_group(subject)) : height;
}

static float wanted_x(const Camera *camera, const CameraSubject *subject) {
    if (subject->has_boss) { return breadth_of(subject).centre.x + camera->lead / 4; }
    Box feet = feet_of(subject);
    /* Whoever is in front must see where they are going. */
    float front = subject->is_travelling
                      ? CLAMP(subject->player.x - feet.centre.x, -GROUP_SIGHT_AHEAD / 2, GROUP_SIGHT_AHEAD / 2)
                      : 0;
    return feet.centre.x + front + camera->lead;
}

static float within(float value, float centre, float reach) { return approach(centre, value, MAX(reach, 0)); }

static Vec chase_point(Vec from, Vec goal, float rate, float seconds) {
    return vec(chase(from.x, goal.x, rate, seconds), chase(from.y, goal.y, rate, seconds));
}

/* In the air the ground line stays where it was, until the player or their landing nears the screen's edge. */
static float wanted_ground(const Camera *camera, const CameraSubject *subject) {
    float sky = camera->height * SKY_SHARE, feet = subject->player.y;
    float lowest = highest_feet(subject) + PLAYER_HEADROOM - sky;
    float highest = box_bottom(feet_of(subject)) - (subject->is_travelling ? FOOTROOM : 0);
    float drop = MIN(subject->drop, DROP_SHOWN_MAX);
    if (subject->is_inverted) { lowest = MIN(lowest + drop, highest); }
    if (!subject->is_inverted) { highest = MAX(MIN(highest, feet - drop), lowest); }
    if (subject->has_boss) { highest = MAX(MIN(highest, box_bottom(subject->boss)), lowest); }
    if (!subject->is_grounded) { return CLAMP(camera->focus.y, lowest, highest); }
    return subject->is_inverted ? MIN(lowest + FOOTROOM / 2, highest) : highest;
}

/* Brings a far side of the old zone up to the screen's edge when the new one lies within it, so that a slide takes
 * as long from a long zone as from a short one. */
static void trim_zone(Camera *camera, Box goal) {
    float reach = camera->height * camera->aspect / 2;
    float left = MAX(camera->zone.centre.x - camera->zone.half.x, MIN(goal.centre.x - goal.half.x, camera->x - reach));
    float right = MIN(camera->zone.centre.x + camera->zone.half.x, MAX(goal.centre.x + goal.half.x, camera->x + reach));
    camera->zone.centre.x = (left + right) / 2;
    camera->zone.half.x = (right - left) / 2;
}

void camera_follow(Camera *camera, const CameraSubject *subject, float seconds) {
    bool cuts = !camera->is_placed;
    if (cuts) {
        seconds = 1e3F;
        *camera = (Camera){.is_placed = true, .ground = subject->player.y, .focus = subject->player};
    }
    camera->aspect = subject->aspect;
    camera->home = subject->home;
    if (!cuts) { trim_zone(camera, subject->zone); }
    camera->zone.centre = chase_point(camera->zone.centre, subject->zone.centre, ZONE_RATE, seconds);
    camera->zone.half = chase_point(camera->zone.half, subject->zone.half, ZONE_RATE, seconds);
    camera->lead = chase(camera->lead, LOOK_AHEAD * (float)subject->facing, LEAD_RATE, seconds);

    float height = wanted_height(camera, subject);
    camera->height = chase(camera->height, height, height > camera->height ? PULL_BACK_RATE : CLOSE_IN_RATE, seconds);

    float half_width = camera->height * camera->aspect / 2;
    camera->focus.x = within(camera->focus.x, wanted_x(camera, subject), cuts ? 0 : DEAD_ZONE);
    Box feet = feet_of(subject);
    float x = within(camera->focus.x, feet.centre.x, half_width - feet.half.x - PLAYER_MARGIN);
    x = within(x, camera->zone.centre.x, camera->zone.half.x - half_width);
    x = within(chase(camera->x, x, PAN_RATE, seconds), subject->player.x, half_width - 1);
    camera->x = within(x, camera->zone.centre.x, camera->zone.half.x - half_width);

    float highest = camera->zone.centre.y + camera->zone.half.y - camera->height * CAMERA_GROUND_SHARE;
    camera->focus.y = wanted_ground(camera, subject);
    float rate = !subject->is_grounded && subject->drop > DROP_SHOWN_MAX ? FALL_RATE : CLIMB_RATE;
    float ground = chase(camera->ground, MAX(MIN(camera->focus.y, highest), lowest_ground(camera)), rate, seconds);
    /* A fall, either way, is faster than the pan. */
    ground = MAX(ground, MIN(subject->player.y + PLAYER_HEADROOM - camera->height * CAMERA_GROUND_SHARE, highest));
    camera->ground = MIN(ground, MAX(subject->player.y + 0.5F, lowest_ground(camera)));
}

Box camera_view(const Camera *camera) {
    return (Box){vec(camera->x, camera->ground + camera->height * (CAMERA_GROUND_SHARE - 0.5F)),
                 vec(camera->height * camera->aspect / 2, camera->height / 2)};
}

Transform camera_transform(const Camera *camera) {
    Rect view = art_rect(camera_view(camera));
    float zoom = CANVAS_HEIGHT / view.height;
    return transform_at(vec(-view.x * zoom, -view.y * zoom), 0, zoom);
}
