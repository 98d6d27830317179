#include "scenes/workshop/inspector.h"

#include "core/text.h"
#include "scenes/profile/profile.h"
#include "scenes/ui/widgets.h"

#include <stdarg.h>
#include <stdio.h>

enum { HALVINGS_MAX = 3, FOES_LISTED_MAX = 4, PANEL_WIDTH = 330, LINE_PITCH = 18 };

static const char *const MOVE_NAMES[MOVE_COUNT] = {"absent", "teleport", "free",    "dash",    "guard",
                                                   "parry",  "slash 1",  "slash 2", "slash 3", "air slash",
                                                   "dive",   "finisher", "hurt",    "downed"};

static const World *world_of(const App *app) { return app->session ? session_world(app->session) : NULL; }

static void show(App *app, bool shown) {
    app->inspector = (Inspector){.shown = shown};
    profile_apply_settings(app);
}

bool inspector_handle(App *app, const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN || !world_of(app)) { return false; }
    Inspector *inspector = &app->inspector;
    SDL_Scancode key = event->key.keysym.scancode;
    if (key != SDL_SCANCODE_F6 && event->key.repeat) { return false; }
    if (key != SDL_SCANCODE_F1 && !inspector->shown) { return false; }
    switch (key) {
    case SDL_SCANCODE_F1: show(app, !inspector->shown); return true;
    case SDL_SCANCODE_F5: inspector->paused = !inspector->paused; return true;
    case SDL_SCANCODE_F6:
        inspector->paused = true;
        inspector->steps++;
        return true;
    case SDL_SCANCODE_F7: inspector->halvings = (inspector->halvings + 1) % (HALVINGS_MAX + 1); return true;
    default: return false;
    }
}

void inspector_follow(App *app) {
    if (app->inspector.shown && (!app->session || app->plan.online)) { show(app, false); }
    /* A level that starts again must be let load. */
    if (app->scene == &LOADING_SCENE) { app->inspector.paused = false; }
}

typedef struct {
    Canvas *canvas;
    Vec at;
} Pen;

PRINTF_LIKE(3, 4) static void write_line(Pen *pen, Color color, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line line = line_of_list(format, arguments);
    va_end(arguments);
    canvas_text(pen->canvas, line.text, pen->at, (TextStyle){FONT_TEXT, 14, 0, ALIGN_LEFT, color, PANEL_WIDTH});
    pen->at.y += LINE_PITCH;
}

static void begin_block(Pen *pen, int lines) {
    pen->at.y += 14;
    canvas_rect(pen->canvas, (Rect){pen->at.x - 8, pen->at.y - 14, PANEL_WIDTH + 16, (float)(lines * LINE_PITCH + 10)},
                color_fade(COLOR_INK, 0.82F));
}

static void mark_ticks(const Pen *pen, const Action *action, int first, int last, Rect band, Color color) {
    float tick = PANEL_WIDTH / (float)action->ticks, from = (float)MIN(first, action->ticks) * tick;
    float to = (float)MIN(last + 1, action->ticks) * tick;
    canvas_rect(pen->canvas, (Rect){pen->at.x + from, pen->at.y + band.y, MAX(to - from - 1, 2), band.height}, color);
}

/* The action from left to right: its stages, over them its hit windows and shots, and the present tick. */
static void draw_windows(const Pen *pen, const Action *action, int age) {
    const Rect stages = {.y = -5, .height = 12}, harms = {.y = -3, .height = 8}, cursor = {.y = -8, .height = 18};
    for (const Stage *stage = action->stages; stage < action->stages + action->stage_count; stage++) {
        mark_ticks(pen, action, stage->start, stage->start + stage->ticks - 1, stages, COLOR_PANEL_EDGE);
    }
    for (const HitWindow *hit = action->hits; hit < action->hits + action->hit_count; hit++) {
        mark_ticks(pen, action, hit->first, hit->last, harms, hit->harm.parryable ? COLOR_PARRY : COLOR_DODGE);
    }
    for (const Shot *shot = action->shots; shot < action->shots + action->shot_count; shot++) {
        mark_ticks(pen, action, shot->tick, shot->tick, harms, shot->harm.parryable ? COLOR_PARRY : COLOR_DODGE);
    }
    mark_ticks(pen, action, age, age, cursor, COLOR_WHITE);
}

/* Its pose is the one on screen, and the rest is the server's. */
static void draw_foe(Pen *pen, const EnemyState *foe, const EnemyPose *pose) {
    const Enemy *enemy = foe->enemy;
    char target[24] = "no target";
    if (foe->target != NO_SEAT) { snprintf(target, sizeof target, "after P%d", foe->target + 1); }
    begin_block(pen, 4);
    write_line(pen, COLOR_ACCENT, "%s   phase %d/%d   %s   %s", enemy->name.text, foe->phase + 1, enemy->phase_count,
               enemy->form_count ? enemy->forms[foe->form].name.text : "", target);
    write_line(pen, COLOR_TEXT, "health %.0f/%d   posture %.0f/%d", foe->health, enemy->health, foe->posture,
               enemy->posture);
    if (pose->action) {
        write_line(pen, COLOR_TEXT, "%s: %s   tick %d/%d", pose->action->name.text, pose->stage->pose.text, pose->age,
                   pose->action->ticks);
        draw_windows(pen, pose->action, pose->age);
    } else {
        write_line(pen, COLOR_TEXT, "%s   tick %d", pose->stunned ? "stunned" : "free", pose->age);
    }
    pen->at.y += LINE_PITCH;
}

static void draw_foes(Pen *pen, const World *world, const Frame *frame) {
    EnemyPoses poses;
    enemy_poses_at(frame->content, frame->timeline, frame->tick, &poses);
    int listed = 0;
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        for (const EnemyState *foe = world->enemies; foe < world->enemies + world->enemy_count; foe++) {
            if (foe->life == pose->life && foe->awake && listed++ < FOES_LISTED_MAX) { draw_foe(pen, foe, pose); }
        }
    }
}

void inspector_draw(const App *app, Canvas *canvas) {
    const Inspector *inspector = &app->inspector;
    const World *world = world_of(app);
    const Frame *frame = app_frame(app);
    if (!inspector->shown || !world || !frame) { return; }
    const Avatar *own = &frame->avatars[frame->seat];
    Pen pen = {canvas, vec(20, 90)};
    begin_block(&pen, 4);
    write_line(&pen, COLOR_FOCUS, "tick %lld   speed 1/%d   %s", (long long)(frame->tick - frame->attempt_began),
               1 << inspector->halvings, inspector->paused ? "PAUSED" : "");
    write_line(&pen, COLOR_TEXT_DIM, "F5 pause   F6 step   F7 slow   F1 close");
    write_line(&pen, COLOR_TEXT, "you: %s   tick %d   at %.1f, %.1f", MOVE_NAMES[own->move], (int)own->move_age,
               (double)own->position.x, (double)own->position.y);
    write_line(&pen, own->parry_open ? COLOR_PARRY : COLOR_TEXT, "parry window %s%s", own->parry_open ? "open" : "shut",
               own->immune ? "   immune" : "");
    draw_foes(&pen, world, frame);
}
