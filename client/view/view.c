#include "view/view.h"

#include "platform/log.h"
#include "platform/svg_renderer.h"
#include "view/backdrop.h"
#include "view/fight.h"
#include "view/fighter_preview.h"
#include "view/paint/easing.h"
#include "view/paint/image.h"
#include "view/poster.h"

#include <stdlib.h>

/* After a stall, cosmetics resume instead of jumping. */
#define STEP_SECONDS_MAX 0.25F
/* Art is rasterised anew once the window has been this much larger than it suits, for so many frames. */
#define OUTGROWN_BY 1.15F
enum { SETTLING_FRAMES = 15 };

struct View {
    Canvas *canvas;
    Canvas *poster_canvas; /* For posters, since a level's art may fill the other's atlas. Made when first needed. */
    ContentFolders folders;
    ViewOptions options;
    Art *art;
    bool starts_with_level; /* Until a menu is first drawn. */
    bool art_has_level;
    bool art_is_stale;      /* It came from other folders. */
    ContentHash art_is_for; /* Once all of that level's has loaded. */
    ContentHash last_requested;
    Compositor compositor;
    Backdrop backdrop;
    FightView fight;
    FighterPreview previews[FIGHTERS_MAX];
    bool has_requested_fighters, has_tried_fighters; /* For previews, in the present art. */
    float density_seen;
    int frames_at_density;
};

static void destroy_art(Art *art) {
    if (art) { art_release(art); }
    free(art);
}

/* On failure the old rigs and scenery stay, so that the menus can still show the error. */
static bool reload_art(View *view, float sharpness, Error *error) {
    Art *art = allocate(1, sizeof *art);
    art->defers_menu_scenery = view->starts_with_level;
    art_loader_reset(&art->loader, view->canvas, view->folders);
    art->loader.sharpness = sharpness;
    if (!art_read(art, error)) {
        destroy_art(art);
        return false;
    }
    destroy_art(view->art);
    view->art = art;
    view->art_has_level = view->art_is_stale = false;
    memset(&view->backdrop, 0, sizeof view->backdrop);
    memset(view->previews, 0, sizeof view->previews);
    view->has_requested_fighters = view->has_tried_fighters = false;
    return true;
}

/* Loads the art without a canvas, so that what is requested is just what will be drawn. */
void view_request_art(ContentFolders folders, const Content *content) {
    if (!svg_renderer_needs_requests()) { return; }
    Error error;
    Art *art = allocate(1, sizeof *art);
    art_loader_reset(&art->loader, NULL, folders);
    if (content) {
        art_load_level(art, content, &error);
    } else {
        svg_request(path_format("%s/assets/art/stand_in.svg", folders.built_in).text, &(SvgCost){0});
        art_read(art, &error);
    }
    destroy_art(art);
}

bool view_art_is_ready(void) { return svg_renderer_is_ready(); }

bool view_await_art(View *view, const Content *content) {
    if (!content_hash_equal(view->last_requested, content->hash)) {
        view->last_requested = content->hash;
        view_request_art(view->folders, content);
    }
    return view_art_is_ready();
}

static View *create(SDL_Renderer *renderer, ContentFolders folders, bool starts_with_level, Error *error) {
    View *view = allocate(1, sizeof *view);
    view->starts_with_level = starts_with_level;
    view->folders = folders;
    view->options = VIEW_OPTIONS_DEFAULT;
    view->canvas = canvas_create(renderer, error);
    if (view->canvas && reload_art(view, 1, error)) { return view; }
    view_destroy(view);
    return NULL;
}

View *view_create(SDL_Renderer *renderer, ContentFolders folders, Error *error) {
    return create(renderer, folders, false, error);
}

View *view_create_for_level(SDL_Renderer *renderer, ContentFolders folders, Error *error) {
    return create(renderer, folders, true, error);
}

static void release(View *view) {
    compositor_release(&view->compositor);
    destroy_art(view->art);
    canvas_destroy(view->poster_canvas);
    canvas_destroy(view->canvas);
}

void view_destroy(View *view) {
    if (view) { release(view); }
    free(view);
}

Vec view_centre(const View *view) { return camera_view(&view->fight.camera).centre; }

Canvas *view_canvas(View *view) { return view->canvas; }

void view_set_options(View *view, ViewOptions options) {
    options.shake = saturate(options.shake);
    options.ui_scale = CLAMP(options.ui_scale, 0.5F, 2);
    view->options = options;
}

void view_set_folders(View *view, ContentFolders folders) {
    view->folders = view->art->loader.folders = folders;
    view->art_is_stale = true;
    view->art_is_for = view->last_requested = (ContentHash){0};
    view_request_art(folders, NULL);
}

/* The built-in levels nearly fill the atlas, and mods add to every level. */
static bool load_level_to_fit(View *view, const Content *content, Error *error) {
    for (;;) {
        ArtLoader *loader = &view->art->loader;
        view->art_has_level = true;
        loader->will_retry = loader->sharpness > SHARPNESS_MIN;
        bool is_loaded = art_load_level(view->art, content, error), retries = loader->is_full && loader->will_retry;
        loader->will_retry = false;
        if (!is_loaded || !retries) { return is_loaded; }
        if (!reload_art(view, MAX(0.7F * loader->sharpness, SHARPNESS_MIN), error)) { return false; }
    }
}

bool view_load(View *view, const Content *content, Error *error) {
    memset(&view->fight, 0, sizeof view->fight);
    compositor_release(&view->compositor);
    canvas_begin(view->canvas, view->options.ui_scale);
    bool suits_window = view->art->loader.density == art_loader_density_for(view->canvas);
    if (suits_window && content_hash_equal(view->art_is_for, content->hash)) { return true; }
    view->art_is_for = (ContentHash){0};
    if ((view->art_has_level || view->art_is_stale || !suits_window) && !reload_art(view, 1, error)) { return false; }
    if (!load_level_to_fit(view, content, error)) { return false; }
    view->art_is_for = content->hash;
    return true;
}

/* Loading overwrites the atlas, so it is tried in a view of its own. */
static bool replace_art(View *view, SDL_Renderer *renderer, const Content *content, bool takes_stand_ins,
                        Error *error) {
    View *trial = view_create(renderer, view->folders, error);
    if (trial) { trial->options = view->options; }
    bool ok = trial && (!content || view_load(trial, content, error));
    if (ok && !takes_stand_ins && trial->art->loader.first_fault.text[0]) {
        ok = error_set(error, "%s", trial->art->loader.first_fault.text);
    }
    if (ok) {
        trial->fight.cue_cursor = view->fight.cue_cursor;
        trial->fight.camera = view->fight.camera;
        release(view);
        *view = *trial;
        free(trial);
    } else {
        view_destroy(trial);
    }
    return ok;
}

bool view_reload(View *view, const Content *content, Error *error) {
    return replace_art(view, view->canvas->renderer, content, false, error);
}

void view_drop_graphics(View *view) {
    release(view);
    view->art = NULL;
    view->canvas = view->poster_canvas = NULL;
}

bool view_restore_graphics(View *view, SDL_Renderer *renderer, const Content *content, Error *error) {
    bool had_level = content && content_hash_equal(view->art_is_for, content->hash);
    return replace_art(view, renderer, had_level ? content : NULL, true, error);
}

SDL_Texture *view_paint_poster(View *view, const Content *content, Error *error) {
    if (!view->poster_canvas) { view->poster_canvas = canvas_create(view->canvas->renderer, error); }
    return view->poster_canvas ? poster_paint(view->poster_canvas, view->art, content, error) : NULL;
}

void view_skip(View *view, const Frame *frame, float seconds) {
    canvas_begin(view->canvas, view->options.ui_scale);
    Viewport viewport = {view->canvas->size.x / view->canvas->size.y, view->options.ui_scale};
    fight_advance(&view->fight, view->art, frame, viewport, CLAMP(seconds, 0, STEP_SECONDS_MAX));
}

static void hand_over_canvas(View *view) {
    canvas_flush(view->canvas);
    canvas_begin(view->canvas, view->options.ui_scale);
}

/* True once for each enlargement, so art that fails to load is not tried again on every frame. */
static bool has_outgrown_art(View *view) {
    float density = art_loader_density_for(view->canvas);
    if (density != view->density_seen) { view->frames_at_density = 0; }
    view->density_seen = density;
    view->frames_at_density = MIN(view->frames_at_density + 1, SETTLING_FRAMES + 1);
    return view->frames_at_density == SETTLING_FRAMES && density > view->art->loader.density * OUTGROWN_BY;
}

void view_sharpen(View *view, const Content *content) {
    Error error;
    bool renews = view->art_is_stale && view_art_is_ready();
    view->art_is_stale &= !renews; /* Tried only once. */
    if ((has_outgrown_art(view) || renews) && !replace_art(view, view->canvas->renderer, content, true, &error)) {
        log_line(LOG_WARNING, "%s", error.text);
    }
}

void view_draw(View *view, const Frame *frame, float seconds) {
    view_skip(view, frame, seconds);
    /* Neither the level's scenery nor the menus' could be loaded. */
    if (!art_level_scenery(view->art)) {
        view_draw_backdrop(view, seconds);
        return;
    }
    fight_draw(view->canvas, &view->compositor, &view->fight, view->art, frame, view->options);
    hand_over_canvas(view);
    view_sharpen(view, frame->content);
}

Vec view_locate(const View *view, Vec point) {
    Box seen = camera_view(&view->fight.camera);
    Vec offset = vec_sub(point, seen.centre);
    return vec(0.5F + offset.x / (2 * seen.half.x), 0.5F - offset.y / (2 * seen.half.y));
}

void view_draw_backdrop_if_loaded(View *view, float seconds) {
    if (view->art->menu_scenery) {
        backdrop_draw(view->canvas, &view->compositor, &view->backdrop, view->art, view->options,
                      CLAMP(seconds, 0, STEP_SECONDS_MAX));
    } else {
        canvas_begin(view->canvas, 1);
        canvas_rect(view->canvas, (Rect){0, 0, view->canvas->size.x, view->canvas->size.y}, COLOR_INK);
    }
    hand_over_canvas(view);
}

void view_draw_backdrop(View *view, float seconds) {
    Error error;
    view->starts_with_level = false;
    if (view->art->defers_menu_scenery && !art_load_menu_scenery(view->art, &error)) {
        log_line(LOG_WARNING, "%s", error.text);
    }
    view_draw_backdrop_if_loaded(view, seconds);
}

void view_hide_backdrop_figures(View *view, bool hides) { view->backdrop.hides_figures = hides; }

void view_draw_portrait(View *view, const Fighter *fighter, int seat, Vec at, float scale) {
    hud_draw_portrait(view->canvas, art_fighter_rig(view->art, fighter), CLAMP(seat, 0, PLAYERS_MAX - 1), at, scale,
                      color_of_player(seat));
}

void view_draw_marker(View *view, int seat, Vec at, float scale) {
    picture_draw(view->canvas, view->art->icons.marks[CLAMP(seat, 0, PLAYERS_MAX - 1)], transform_at(at, 0, scale),
                 color_of_player(seat), 0.3F);
}

/* A rig that is wrong is logged once, and its fighter is shown as the default one. */
static bool await_fighters(View *view, const Content *content) {
    if (view->has_tried_fighters) { return true; }
    if (!view->has_requested_fighters) { view_request_art(view->folders, content); }
    view->has_requested_fighters = true;
    if (!view_art_is_ready()) { return false; }
    Error error;
    view->has_tried_fighters = true;
    if (!art_load_fighters(view->art, content->kits, &error)) { log_line(LOG_WARNING, "%s", error.text); }
    return true;
}

const char *view_draw_fighter(View *view, const Content *content, int fighter, Rect place, Color color, float clock) {
    if (!await_fighters(view, content)) { return ""; }
    PreviewRequest request = {content->kits, fighter, place, color, clock};
    return fighter_preview_draw(&view->previews[fighter], view->canvas, view->art, request, view->options);
}

void view_draw_icon(View *view, const char *id, Vec at, float size, Color tint) {
    icon_draw(view->canvas, &view->art->named_icons, id, at, size, tint);
}

bool view_save_png(View *view, const char *path, Error *error) {
    canvas_flush(view->canvas);
    return image_save_screen(view->canvas->renderer, path, error);
}
