#include "scenes/workshop/inspector.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

#include <stdarg.h>
#include <stdio.h>

enum { HALVINGS_MAX = 3, ENEMIES_LISTED_MAX = 4, PANEL_WIDTH = 330, LINE_PITCH = 18 };

static const char *const MOVE_NAMES[] = {"absent",  "teleport", "free",        "dash",       "guard",   "parry",
                                         "slash 1", "slash 2",  "slash 3",     "air slash",  "dive",    "finisher",
                                         "hurt",    "downed",   "held",        "skill",      "counter", "charged",
                                         "slash 4", "slash 5",  "air slash 2", "air slash 3"};
_Static_assert(COUNT_OF(MOVE_NAMES) == MOVE_COUNT, "each move needs a name");

bool inspector_press(Inspector *inspector, SDL_Keycode key, bool repeats) {
    if (key != SDLK_F6 && repeats) { return false; }
    if (key != SDLK_F1 && !inspector->shown) { return false; }
    switch (key) {
    case SDLK_F1: *inspector = (Inspector){.shown = !inspector->shown}; return true;
    case SDLK_F5: inspector->paused = !inspector->paused; return true;
    case SDLK_F6:
        inspector->paused = true;
        inspector->steps++;
        return true;
    case SDLK_F7: inspector->halvings = (inspector->halvings + 1) % (HALVINGS_MAX + 1); return true;
    default: return false;
    }
}

Micros inspector_take_steps(Inspector *inspector) {
    /* A microsecond over, or rounding would now and then lose a step. */
    Micros span = inspector->steps ? micros_of(inspector->steps) + 1 : 0;
    inspector->steps = 0;
    return span;
}

typedef struct {
    Canvas *canvas;
    Vec at;
} InspectorLines;

PRINTF_LIKE(3, 4) static void write_line(InspectorLines *lines, Color color, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line line = line_of_list(format, arguments);
    va_end(arguments);
    canvas_text(lines->canvas, line.text, lines->at, (TextStyle){FONT_TEXT, 14, 0, ALIGN_LEFT, color, PANEL_WIDTH});
    lines->at.y += LINE_PITCH;
}

static void begin_block(InspectorLines *lines, int count) {
    lines->at.y += 14;
    canvas_rect(lines->canvas,
                (Rect){lines->at.x - 8, lines->at.y - 14, PANEL_WIDTH + 16, (float)(count * LINE_PITCH + 10)},
                color_fade(COLOR_INK, 0.82F));
}

static void mark_ticks(const InspectorLines *lines, const Action *action, int first, int last, Rect band, Color color) {
    float tick = PANEL_WIDTH / (float)action->ticks, from = (float)MIN(first, action->ticks) * tick;
    float to = (float)MIN(last + 1, action->ticks) * tick;
    canvas_rect(lines->canvas, (Rect){lines->at.x + from, lines->at.y + band.y, MAX(to - from - 1, 2), band.height},
                color);
}

/* The action from left to right: its stages, over them its hit windows and shots, and the present tick. */
static void draw_windows(const InspectorLines *lines, const Action *action, int age) {
    const Rect stages = {.y = -5, .height = 12}, harms = {.y = -3, .height = 8}, cursor = {.y = -8, .height = 18};
    for (const Stage *stage = action->stages; stage < action->stages + action->stage_count; stage++) {
        mark_ticks(lines, action, stage->start, stage->start + stage->ticks - 1, stages, COLOR_PANEL_EDGE);
    }
    for (const HitWindow *hit = action->hits; hit < action->hits + action->hit_count; hit++) {
        mark_ticks(lines, action, hit->first, hit->last, harms, hit->harm.parryable ? COLOR_PARRY : COLOR_DODGE);
    }
    for (const Shot *shot = action->shots; shot < action->shots + action->shot_count; shot++) {
        mark_ticks(lines, action, shot->tick, shot->tick, harms, shot->harm.parryable ? COLOR_PARRY : COLOR_DODGE);
    }
    mark_ticks(lines, action, age, age, cursor, COLOR_WHITE);
}

/* Its pose is the one on screen, and the rest is the server's. */
static void draw_enemy(InspectorLines *lines, const EnemyState *state, const EnemyPose *pose) {
    const Enemy *enemy = state->enemy;
    char target[24] = "no target";
    if (state->target != NO_SEAT) { snprintf(target, sizeof target, "after P%d", state->target + 1); }
    begin_block(lines, 4);
    write_line(lines, COLOR_ACCENT, "%s   phase %d/%d   %s   %s", enemy->name.text, state->phase + 1,
               enemy->phase_count, enemy->form_count ? enemy->forms[state->form].name.text : "", target);
    write_line(lines, COLOR_TEXT, "health %.0f/%d   posture %.0f/%d", state->health, enemy->health, state->posture,
               enemy->posture);
    if (pose->action) {
        write_line(lines, COLOR_TEXT, "%s: %s   tick %d/%d", pose->action->name.text, pose->stage->pose.text, pose->age,
                   pose->action->ticks);
        draw_windows(lines, pose->action, pose->age);
    } else {
        write_line(lines, COLOR_TEXT, "%s   tick %d", pose->stunned ? "stunned" : "free", pose->age);
    }
    lines->at.y += LINE_PITCH;
}

static void draw_enemies(InspectorLines *lines, const World *world, const Frame *frame) {
    EnemyPoses poses;
    enemy_poses_at(frame->content, frame->timeline, frame->tick, &poses);
    int listed = 0;
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        for (const EnemyState *state = world->enemies; state < world->enemies + world->enemy_count; state++) {
            if (state->life == pose->life && state->awake && listed++ < ENEMIES_LISTED_MAX) {
                draw_enemy(lines, state, pose);
            }
        }
    }
}

void inspector_draw(const Inspector *inspector, const World *world, const Frame *frame, Canvas *canvas) {
    const Avatar *own = &frame->avatars[frame->seat];
    InspectorLines lines = {canvas, vec(20, 90)};
    begin_block(&lines, 4);
    write_line(&lines, COLOR_FOCUS, "tick %lld   speed 1/%d   %s", (long long)(frame->tick - frame->attempt_began),
               1 << inspector->halvings, inspector->paused ? "PAUSED" : "");
    write_line(&lines, COLOR_TEXT_DIM, "F5 pause   F6 step   F7 slow   F1 close");
    write_line(&lines, COLOR_TEXT, "you: %s   tick %d   at %.1f, %.1f", MOVE_NAMES[own->move], (int)own->move_age,
               (double)own->position.x, (double)own->position.y);
    write_line(&lines, own->parry_open ? COLOR_PARRY : COLOR_TEXT, "parry window %s%s",
               own->parry_open ? "open" : "shut", own->immune ? "   immune" : "");
    draw_enemies(&lines, world, frame);
}
