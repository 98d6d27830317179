#include "view/fight.h"

#include "view/easing.h"
#include "view/overlays.h"
#include "view/space.h"

#define SHAKE_UNITS 0.3F
#define WIND_UP_HEIGHT 1.5F /* Of the body: a raised weapon. */
#define WIND_UP_WIDTH 1.5F
#define TEAMMATE_SMEAR 0.6F
#define SHADOW_REACH 6.0F

static Box zone_around(const Level *level, Vec position) {
    for (int i = 0; i < level->camera_zone_count; i++) {
        if (boxes_overlap(level->camera_zones[i], (Box){position, {0.01F, 0.01F}})) { return level->camera_zones[i]; }
    }
    return level->bounds;
}

/* The room that a boss needs, counting a leap that it has yet to make. */
static Box room_for(const EnemyFigure *foe) {
    float ground = vec_of(foe->record->enemy.origin).y, leap = foe->position.y - ground;
    for (int i = 0; foe->action && i < foe->action->stage_count; i++) {
        const Stage *stage = &foe->action->stages[i];
        if (foe->age < (float)(stage->start + stage->ticks)) { leap = MAX(leap, stage->arc); }
    }
    Vec size = foe->enemy->size;
    float height = size.y * (foe->omen.harm ? WIND_UP_HEIGHT : 1.2F) + leap;
    return body_box(vec(foe->position.x, ground), vec(2 * size.x * WIND_UP_WIDTH, height));
}

/* One's own player; failing that a teammate, or the place where players appear. */
static const Avatar *avatar_to_follow(const Frame *frame) {
    for (int i = 0; i < PLAYERS_MAX; i++) {
        const Avatar *avatar = &frame->avatars[(MAX(frame->seat, 0) + i) % PLAYERS_MAX];
        if (avatar_is_present(avatar)) { return avatar; }
    }
    return NULL;
}

static CameraSubject subject_of(const Cast *cast, const Frame *frame, float aspect) {
    const Level *level = &frame->content->level;
    const Avatar *avatar = avatar_to_follow(frame);
    CameraSubject subject = {.player = avatar ? avatar->position : level->starts[0],
                             .facing = avatar ? avatar->facing : 1,
                             .aspect = aspect};
    subject.zone = zone_around(level, subject.player);
    for (const EnemyFigure *foe = cast->foes; foe < cast->foes + cast->foe_count; foe++) {
        if (foe->enemy->boss && boxes_overlap(room_for(foe), subject.zone)) {
            subject.has_boss = true;
            subject.boss = room_for(foe);
        }
    }
    return subject;
}

void fight_advance(Fight *fight, const Art *art, const Frame *frame, float aspect, float seconds) {
    if (!fight->has_begun) { fight->cue_cursor = frame->cue_count; }
    if (!fight->has_begun || frame->attempt != fight->attempt) {
        fight->effects = (Effects){.book = &art->effects};
        fight->hud = (Hud){0};
    }
    fight->has_begun = true;
    fight->attempt = frame->attempt;
    fight->clock += (double)seconds;

    effects_advance(&fight->effects, seconds);
    cast_advance(&fight->cast, art, frame, &fight->effects, seconds);
    for (const Cue *cue = NULL; (cue = frame_next_cue(frame, &fight->cue_cursor)) != NULL;) {
        cast_react(&fight->cast, frame, cue, &fight->effects);
    }
    CameraSubject subject = subject_of(&fight->cast, frame, aspect);
    camera_follow(&fight->camera, &subject, seconds);
    hud_advance(&fight->hud, frame, seconds);
}

static Camera shaken(const Fight *fight, float strength) {
    Camera camera = fight->camera;
    float reach = fight->effects.shake * fight->effects.shake * SHAKE_UNITS * strength;
    camera.x += reach * 0.7F * wave(fight->clock, 11.3F, 0);
    camera.ground += reach * wave(fight->clock, 13.9F, 0.25F);
    return camera;
}

/* On the nearest deck below, and smaller the higher the body is above it. */
static void draw_pool(Canvas *canvas, const Decks *decks, Vec above, float radius, Color color) {
    const Rect *below = NULL;
    for (const Rect *deck = decks->items; deck < decks->items + decks->count; deck++) {
        bool is_under = above.x >= deck->x && above.x <= deck->x + deck->width && deck->y >= above.y - 4;
        if (is_under && (!below || deck->y < below->y)) { below = deck; }
    }
    if (!below) { return; }
    float nearness = 1 - progress(below->y - above.y, 0, SHADOW_REACH * ART_PER_UNIT);
    canvas_glow(canvas, vec(above.x, below->y + 3), vec(radius * (0.5F + nearness / 2), 12 + radius / 25),
                color_fade(color, nearness));
}

static void draw_pools(Canvas *canvas, const Cast *cast, const Decks *decks, const Light *light) {
    for (const EnemyFigure *foe = cast->foes; foe < cast->foes + cast->foe_count; foe++) {
        const Stance *stance = &foe->figure.stance;
        draw_pool(canvas, decks, stance->at, foe->enemy->size.x * ART_PER_UNIT * 1.6F,
                  color_fade(COLOR_INK, stance->opacity));
    }
    for (const Figure *figure = cast->players; figure < cast->players + PLAYERS_MAX; figure++) {
        if (!figure->animator.rig) { continue; }
        draw_pool(canvas, decks, figure->stance.at, 60, color_fade(COLOR_INK, 0.8F));
        draw_pool(canvas, decks, figure->stance.at, 110, color_light(figure->lit, 0.16F));
    }
    Color warmth = color_mix(light->color, COLOR_PARRY_TRAIL, 0.3F);
    draw_pool(canvas, decks, light->at, light->radius * 0.7F, color_light(warmth, light->strength));
}

static void draw_foes(Canvas *canvas, const Cast *cast, const Light *light, bool flashes) {
    for (const EnemyFigure *foe = cast->foes; foe < cast->foes + cast->foe_count; foe++) {
        figure_draw_trails(canvas, &foe->figure, 1);
    }
    canvas_flush(canvas);
    for (const EnemyFigure *foe = cast->foes; foe < cast->foes + cast->foe_count; foe++) {
        figure_draw(canvas, &foe->figure, light, flashes);
    }
}

/* Each has a dark patch behind, and one's own comes last, so that it is never lost in a crowd or a flash. */
static void draw_players(Canvas *canvas, const Cast *cast, const Frame *frame, const Light *light, bool flashes) {
    for (const Figure *figure = cast->players; figure < cast->players + PLAYERS_MAX; figure++) {
        if (!figure->animator.rig) { continue; }
        canvas_glow(canvas, vec_add(figure->stance.at, vec(0, -58)), vec(85, 105), color_fade(COLOR_INK, 0.3F));
        figure_draw_trails(canvas, figure, figure->seat == frame->seat ? 1 : TEAMMATE_SMEAR);
    }
    for (int i = 1; i <= PLAYERS_MAX; i++) {
        const Figure *figure = &cast->players[(MAX(frame->seat, 0) + i) % PLAYERS_MAX];
        if (figure->animator.rig) { figure_draw(canvas, figure, light, flashes); }
        canvas_flush(canvas);
    }
}

void fight_draw(Canvas *canvas, Compositor *compositor, const Fight *fight, const Art *art, const Frame *frame,
                ViewOptions options) {
    Camera camera = shaken(fight, options.shake);
    Setting setting = {art_level_scenery(art), &camera, options, fight->clock};
    Sight sight = {canvas, art, frame, &fight->cast, camera_view(&camera), fight->clock};
    Light light = options.flashes ? effects_light(&fight->effects) : (Light){0};

    compositor_begin(compositor, canvas, &setting);
    Decks decks = ground_draw(canvas, &frame->content->level, &setting.scenery->ground, art_rect(sight.view));
    draw_pools(canvas, &fight->cast, &decks, &light);
    draw_danger_zones(&sight);
    draw_foes(canvas, &fight->cast, &light, options.flashes);
    effects_draw(canvas, &fight->effects, DEPTH_BEHIND_PLAYERS, options.flashes);
    canvas_flush(canvas);
    draw_players(canvas, &fight->cast, frame, &light, options.flashes);
    effects_draw(canvas, &fight->effects, DEPTH_IN_FRONT, options.flashes);
    canvas_flush(canvas);
    draw_player_markers(&sight);
    draw_shots(&sight);
    draw_wind_up_icons(&sight);
    compositor_end(compositor, canvas, &setting, &decks);

    canvas_look_through(canvas, camera_transform(&camera));
    draw_off_screen_arrows(&sight);
    if (options.hitboxes) { draw_hitboxes(&sight); }
    hud_draw(canvas, &fight->hud, art, frame, options.ui_scale);
}
