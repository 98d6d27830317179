#include "view/fight.h"

#include "view/framing.h"
#include "view/moments/moment_draw.h"
#include "view/overlays/kit_signs.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"
#include "view/stage/fixtures.h"
#include "view/stage/props_draw.h"

#define SHAKE_UNITS 0.22F
#define CLOSE_UP_SHAKE 0.15F
#define CLOSE_UP_PUSH 0.03F
#define FIGURE_REACH 6.0F /* Units beyond its body. */
#define TEAMMATE_TRAILS 0.4F
#define CALM_TRAILS 0.35F
#define VEIL_SECONDS 0.4F
#define SHADOW_REACH 6.0F

static void follow_sky(FightView *fight, float seconds) {
    Color wanted = color_fade(fight->sky, 0);
    for (int i = 0; i < fight->figures.enemy_count; i++) {
        Color sky = fight->figures.enemies[i].figure.look->sky;
        if (sky.a > wanted.a) { wanted = sky; }
    }
    fight->sky = color_mix(fight->sky, wanted, chase(0, 1, 2, seconds));
}

static void follow_scenery(FightView *fight, const Frame *frame, bool cuts, float seconds) {
    const Name *wanted = scenery_at(frame->content, frame->timeline, frame->tick);
    if (cuts || fight->veil == 1) { fight->scenery = *wanted; }
    fight->veil = approach(fight->veil, strcmp(wanted->text, fight->scenery.text) == 0 ? 0 : 1, seconds / VEIL_SECONDS);
}

void fight_advance(FightView *fight, const Art *art, const Frame *frame, Viewport viewport, float seconds) {
    follow_scenery(fight, frame, !fight->has_begun, seconds);
    if (!fight->has_begun) { fight->cue_cursor = frame->cue_count; }
    if (!fight->has_begun || frame->attempt != fight->attempt) {
        fight->effects = (Effects){.set = &art->effects};
        fight->hud = (Hud){0};
        fight->figures.pace = 1;
        moments_restart(&fight->moments);
    }
    fight->has_begun = true;
    fight->attempt = frame->attempt;
    fight->clock += (double)seconds;

    callouts_advance(&fight->callouts, seconds);
    effects_advance(&fight->effects, seconds * fight->figures.pace);
    figure_set_advance(&fight->figures, art, frame, box_grown(camera_view(&fight->camera), FIGURE_REACH),
                       &fight->effects, seconds);
    for (const Cue *cue = NULL; (cue = frame_next_cue(frame, &fight->cue_cursor)) != NULL;) {
        figure_set_react(&fight->figures, frame, cue, &fight->effects);
        moments_react(&fight->moments, &fight->figures, frame, cue);
        hud_react(&fight->hud, frame, cue);
        callouts_react(&fight->callouts, frame, cue);
    }
    CameraSubject subject = framing_of(&fight->figures, frame, viewport.aspect);
    subject.bars_share = hud_bars_share(viewport);
    camera_follow(&fight->camera, &subject, seconds);
    moments_advance(&fight->moments, &fight->figures, frame, &fight->camera, seconds);
    follow_sky(fight, seconds);
    hud_advance(&fight->hud, frame, seconds);
    fight->hud.withdrawn = ease_both(fight->moments.bars);
}

static Camera shaken(const FightView *fight, ViewOptions options) {
    Camera camera = moments_camera(&fight->moments, fight->camera, options);
    /* A slowed kill keeps its shake five times as long, and bright things that shake for so long would flicker. */
    float reach = fight->effects.shake * fight->effects.shake * SHAKE_UNITS * sqrtf(fight->figures.pace);
    /* So would the crowd of blades and sparks that the camera closes in on. */
    reach *= lerp(1, CLOSE_UP_SHAKE, progress(fight->moments.push, 0, CLOSE_UP_PUSH));
    camera.x += reach * 0.7F * tremble(options, fight->clock, 7.1F, 0);
    camera.ground += reach * tremble(options, fight->clock, 8.9F, 0.25F);
    return camera;
}

/* On the nearest deck below, and smaller the higher the body is above it. */
static void draw_floor_glow(Canvas *canvas, const Decks *decks, Vec above, float radius, Color color) {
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

static void draw_floor_glows(Canvas *canvas, const FigureSet *figures, const Decks *decks, const Light *light) {
    for (const EnemyFigure *enemy_figure = figures->enemies; enemy_figure < figures->enemies + figures->enemy_count;
         enemy_figure++) {
        const FigureStance *stance = &enemy_figure->figure.stance;
        draw_floor_glow(canvas, decks, stance->at, enemy_figure->enemy->size.x * ART_PER_UNIT * 1.6F,
                        color_fade(COLOR_INK, stance->opacity));
    }
    for (const Figure *figure = figures->players; figure < figures->players + PLAYERS_MAX; figure++) {
        if (!figure->animator.rig) { continue; }
        draw_floor_glow(canvas, decks, figure->stance.at, 60, color_fade(COLOR_INK, 0.8F));
        draw_floor_glow(canvas, decks, figure->stance.at, 110, color_light(figure->lit, 0.16F));
    }
    Color warmth = color_mix(light->color, COLOR_PARRY_TRAIL, 0.3F);
    draw_floor_glow(canvas, decks, light->at, light->radius * 0.7F, color_light(warmth, light->strength));
}

static float trails_of(ViewOptions options) { return options.flashes ? 1 : CALM_TRAILS; }

static void draw_enemies(Canvas *canvas, const FigureSet *figures, Box view, const Light *light, ViewOptions options) {
    for (const EnemyFigure *enemy_figure = figures->enemies; enemy_figure < figures->enemies + figures->enemy_count;
         enemy_figure++) {
        figure_draw_trails(canvas, &enemy_figure->figure, trails_of(options));
    }
    canvas_flush(canvas);
    for (const EnemyFigure *enemy_figure = figures->enemies; enemy_figure < figures->enemies + figures->enemy_count;
         enemy_figure++) {
        if (boxes_overlap(box_grown(enemy_figure->body, FIGURE_REACH), view)) {
            figure_draw(canvas, &enemy_figure->figure, light, options);
        }
    }
}

/* Each has a dark patch behind, and one's own comes last, so that it is never lost in a crowd or a flash. */
static void draw_players(Canvas *canvas, const FigureSet *figures, const Light *light, ViewOptions options) {
    for (const Figure *figure = figures->players; figure < figures->players + PLAYERS_MAX; figure++) {
        if (!figure->animator.rig) { continue; }
        canvas_glow(canvas, vec_add(figure->stance.at, vec(0, figure->stance.is_inverted ? 58 : -58)), vec(85, 105),
                    color_fade(COLOR_INK, 0.3F));
        figure_draw_trails(canvas, figure, trails_of(options) * (figure->stance.is_own ? 1 : TEAMMATE_TRAILS));
    }
    for (int own = 0; own <= 1; own++) {
        for (const Figure *figure = figures->players; figure < figures->players + PLAYERS_MAX; figure++) {
            if (!figure->animator.rig || figure->stance.is_own != own) { continue; }
            figure_draw(canvas, figure, light, options);
            canvas_flush(canvas);
        }
    }
}

void fight_draw(Canvas *canvas, Compositor *compositor, const FightView *fight, const Art *art, const Frame *frame,
                ViewOptions options) {
    Camera camera = shaken(fight, options);
    CompositorInput input = {art_scenery(art, &fight->scenery),
                             &camera,
                             options,
                             fight->clock,
                             props_have_map(&art->props),
                             color_mix(fight->sky, COLOR_INK, fight->veil)};
    OverlayContext overlay = {
        canvas, art, frame, &fight->figures, camera_view(&camera), fight->clock, options, &input.scenery->ground};
    Light light = options.flashes ? effects_light(&fight->effects) : (Light){0};

    compositor_begin(compositor, canvas, &input);
    const Level *level = &frame->content->level;
    props_draw_decorations(canvas, &art->props, frame, overlay.view, false);
    draw_gravity_zones(&overlay);
    canvas_flush(canvas);
    Level ground = props_bare_ground(&art->props, level);
    Decks decks =
        ground_draw(canvas, &ground, &input.scenery->ground, art_rect(overlay.view), gravity_can_turn(frame->content));
    canvas_flush(canvas); /* Keeps the ground, which is large, in a batch without sprites. */
    draw_landmarks(&overlay);
    draw_darkness(&overlay, &light);
    draw_gates(&overlay);
    draw_hazards(&overlay);
    draw_movers(&overlay);
    draw_plates(&overlay);
    draw_pickups(&overlay);
    draw_flip_warning(&overlay);
    draw_moment_backing(&overlay, &fight->moments);
    draw_floor_glows(canvas, &fight->figures, &decks, &light);
    draw_danger_zones(&overlay);
    draw_enemies(canvas, &fight->figures, overlay.view, &light, options);
    draw_check_rings(&overlay);
    draw_hit_looks(&overlay);
    draw_marks(&overlay);
    draw_weak_points(&overlay);
    draw_moment_cuts(&overlay, &fight->moments);
    draw_wards_and_marks(&overlay);
    draw_power_auras(&overlay);
    effects_draw(canvas, &fight->effects, DEPTH_BEHIND_PLAYERS, options);
    canvas_flush(canvas);
    draw_players(canvas, &fight->figures, &light, options);
    draw_fighter_signs(&overlay);
    effects_draw(canvas, &fight->effects, DEPTH_IN_FRONT, options);
    canvas_flush(canvas);
    props_draw_decorations(canvas, &art->props, frame, overlay.view, true);
    draw_holds(&overlay);
    draw_check_pips(&overlay);
    draw_shots(&overlay);
    draw_wind_up_icons(&overlay);
    draw_stun_rings(&overlay);
    if (frame->run != RUN_VICTORY) { draw_player_markers(&overlay); }
    compositor_end(compositor, canvas, &input, &decks);

    canvas_look_through(canvas, camera_transform(&camera));
    if (fight->moments.bars == 0) { draw_off_screen_arrows(&overlay); }
    if (options.hitboxes) { draw_hitboxes(&overlay); }
    draw_variant_titles(&overlay, camera_transform(&camera));
    callouts_draw(&overlay, &fight->callouts, camera_transform(&camera));
    draw_moment_card(&overlay, &fight->moments);
    hud_draw(canvas, &fight->hud, art, frame, options.ui_scale);
}
