#include "view/poster.h"

#include "view/figures/figure.h"
#include "view/paint/shapes.h"
#include "view/space.h"
#include "view/stage/ground.h"

#include <stdlib.h>

#define ENEMY_HEIGHT_MIN 2.6F /* Units. A minion is enlarged, to read at this size. */
#define ENEMY_HEIGHT_MAX 6.0F

static bool outranks(const Enemy *enemy, const Enemy *other) {
    return enemy->health != other->health ? enemy->health > other->health
                                          : strcmp(enemy->name.text, other->name.text) < 0;
}

/* A duel shows its boss. A stage hides its boss, and shows the largest of the rest. */
static const Enemy *enemy_to_show(const Content *content) {
    const Enemy *shown = NULL;
    for (const Enemy *enemy = content->enemies; enemy < content->enemies + content->enemy_count; enemy++) {
        if (enemy->boss == level_is_duel(&content->level) && (!shown || outranks(enemy, shown))) { shown = enemy; }
    }
    return shown;
}

static void draw_figure(Canvas *canvas, const Art *art, const Rig *rig, float height, FigureStance stance) {
    struct {
        Figure figure;
        Effects effects;
    } *posed = allocate(1, sizeof *posed);
    posed->figure = figure_create(rig, height, 0);
    posed->effects.set = &art->effects;
    stance.opacity = 1;
    figure_advance(&posed->figure, &stance, &posed->effects, 0);
    canvas_glow(canvas, stance.at, vec(height * 40, 20), COLOR_INK);
    figure_draw(canvas, &posed->figure, &(Light){0}, VIEW_OPTIONS_DEFAULT);
    canvas_flush(canvas);
    free(posed);
}

static void draw_poster(Canvas *canvas, const Art *art, const Scenery *scenery, const Rig *hero, const Rig *enemy,
                        float enemy_height) {
    canvas_begin(canvas, 1);
    Camera camera = {.height = CAMERA_HEIGHT_MIN, .aspect = canvas->size.x / canvas->size.y};
    camera.zone = (Box){.half = {camera.height * camera.aspect / 2, 2}};
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 255);
    SDL_RenderClear(canvas->renderer);
    scenery_draw(canvas, scenery, &camera, false, 0);
    canvas_look_through(canvas, camera_transform(&camera));
    ground_draw_floor(canvas, &scenery->ground, art_rect(camera_view(&camera)));
    if (enemy) {
        draw_figure(canvas, art, enemy, enemy_height,
                    (FigureStance){.at = art_point(vec(3.4F, 0)), .facing = -1, .lit = COLOR_PARRY});
    }
    draw_figure(
        canvas, art, hero, 3,
        (FigureStance){.drive = {.parameters = parameter_if(PARAMETER_ACTING, true), .stage = art->hero.clip.text},
                       .at = art_point(vec(-4.4F, 0)),
                       .facing = 1,
                       .lit = art->hero.lit});
}

SDL_Texture *poster_paint(Canvas *canvas, const Art *art, const Content *content, Error *error) {
    ArtLoader *loader = allocate(1, sizeof *loader);
    art_loader_reset(loader, canvas, art->loader.folders);
    loader->density = (float)POSTER_HEIGHT / CANVAS_HEIGHT;

    const Enemy *enemy = enemy_to_show(content);
    Scenery *scenery = scenery_load(loader, scenery_name_of(&content->level), error);
    Rig *hero = scenery ? rig_load(loader, "player", error) : NULL;
    Rig *rig = hero && enemy ? rig_load(loader, enemy->rig.text, error) : NULL;
    SDL_Texture *poster = NULL;
    if (hero && (rig || !enemy)) {
        poster = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, POSTER_WIDTH,
                                   POSTER_HEIGHT);
        SDL_SetTextureScaleMode(poster, SDL_ScaleModeLinear);
        SDL_SetRenderTarget(canvas->renderer, poster);
        draw_poster(canvas, art, scenery, hero, rig,
                    rig ? CLAMP(enemy->size.y * 1.4F, ENEMY_HEIGHT_MIN, ENEMY_HEIGHT_MAX) : 0);
        SDL_SetRenderTarget(canvas->renderer, NULL);
    }
    if (rig) { rig_destroy(rig); }
    if (hero) { rig_destroy(hero); }
    scenery_destroy(scenery);
    free(loader);
    return poster;
}
