/* The camera of one screen. It knows nothing of drawing, and moves the same at any frame rate. */
#pragma once

#include "core/basics.h"
#include "view/paint/transform.h"

#define CAMERA_HEIGHT_MIN 12.0F
#define CAMERA_HEIGHT_MAX 22.0F
#define CAMERA_GROUP_HEIGHT_MAX 30.0F      /* For several players, unless a narrow window needs more. */
#define CAMERA_ZONE_GROUND 2.0F            /* The ground line's least height above a zone's bottom. */
#define CAMERA_GROUND_SHARE (604.0F / 720) /* How far down the screen its ground line is; the HUD sits below. */

/* What it should show, in units. */
typedef struct {
    Vec player;     /* Of several, the one furthest along. */
    bool has_group; /* Several play at this screen. */
    Box group;      /* Around the feet of them all. */
    int facing;
    bool is_grounded, is_inverted;
    bool is_travelling; /* Between fights, when the way ahead and below matters most. */
    float drop;         /* How far a traveller's next landing is beyond their feet, the way they fall. */
    Vec home;           /* The ground from which the backdrop looks as it was drawn. */
    bool has_boss;
    Box boss;         /* With the room that its attack needs. */
    bool has_ceiling; /* That the fight is fought on too. */
    float ceiling;
    float bars_share; /* Of the screen, from its top, that the boss's bars cover. */
    Box zone;
    float aspect;
} CameraSubject;

typedef struct {
    bool is_placed; /* Clear it to cut to the subject. */
    float x, ground, height;
    float lead; /* The look-ahead. */
    Vec focus;  /* The middle of the dead zone. */
    Box zone;   /* Slides to the subject's. */
    Vec home;
    float aspect;
} Camera;

void camera_follow(Camera *camera, const CameraSubject *subject, float seconds);

/* The part of the world on screen. */
Box camera_view(const Camera *camera);

/* From art pixels to the canvas's virtual pixels. */
Transform camera_transform(const Camera *camera);
