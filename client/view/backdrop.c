#include "view/backdrop.h"

#include "view/space.h"

#define PAIR_FROM_RIGHT 5.6F /* Units from the screen's right side. */
#define DRIFT 0.5F

static void advance_extra(Figure *figure, const BackdropFigure *posed, Effects *effects, float seconds) {
    if (!figure->animator.rig) { *figure = figure_create(posed->rig, posed->rig->height / ART_PER_UNIT, 0); }
    figure->scale = posed->scale;
    FigureStance stance = {.drive = {.parameters = parameter_if(PARAMETER_ACTING, true), .stage = posed->clip.text},
                           .at = art_point(posed->at),
                           .facing = posed->facing,
                           .lit = posed->lit,
                           .opacity = 1};
    figure_advance(figure, &stance, effects, seconds);
}

static void draw_pair(Canvas *canvas, Backdrop *backdrop, const Art *art, ViewOptions options) {
    options.quality = QUALITY_FULL; /* Menus are cheap enough to draw halos at any quality. */
    Light light = {.at = backdrop->hero.stance.at, .color = art->hero.lit, .radius = 420, .strength = 0.7F};
    canvas_glow(canvas, backdrop->boss.stance.at, vec(300, 24), COLOR_INK);
    canvas_glow(canvas, backdrop->hero.stance.at, vec(130, 16), color_light(art->hero.lit, 0.25F));
    figure_draw(canvas, &backdrop->boss, &light, options);
    effects_draw(canvas, &backdrop->effects, DEPTH_BEHIND_PLAYERS, (ViewOptions){.quality = QUALITY_FULL});
    canvas_flush(canvas);
    figure_draw(canvas, &backdrop->hero, &light, options);
    effects_draw(canvas, &backdrop->effects, DEPTH_IN_FRONT, (ViewOptions){.quality = QUALITY_FULL});
}

void backdrop_draw(Canvas *canvas, Compositor *compositor, Backdrop *backdrop, const Art *art, ViewOptions options,
                   float seconds) {
    backdrop->clock += (double)seconds;
    backdrop->effects.set = &art->effects;
    effects_advance(&backdrop->effects, seconds);
    advance_extra(&backdrop->boss, &art->boss, &backdrop->effects, seconds);
    advance_extra(&backdrop->hero, &art->hero, &backdrop->effects, seconds);

    canvas_begin(canvas, 1);
    Camera camera = {.height = CAMERA_HEIGHT_MIN, .aspect = canvas->size.x / canvas->size.y};
    float half_width = camera.height * camera.aspect / 2;
    camera.zone = (Box){vec(-MAX(half_width - PAIR_FROM_RIGHT, 0), 0), vec(half_width + DRIFT, 2)};
    camera.home = camera.zone.centre;
    camera.x = camera.zone.centre.x + DRIFT * wave(backdrop->clock, 0.04F, 0);

    CompositorInput input = {art->menu_scenery, &camera, options, .clock = backdrop->clock};

    compositor_begin(compositor, canvas, &input);
    Decks decks = ground_draw_floor(canvas, &input.scenery->ground, art_rect(camera_view(&camera)));
    if (!backdrop->hides_figures) { draw_pair(canvas, backdrop, art, options); }
    compositor_end(compositor, canvas, &input, &decks);
}
