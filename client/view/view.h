/* Draws a Frame: stage, fighters, effects and HUD. It only reads the game, and never presents.
 * Each call that draws a fight or a backdrop covers the whole window and leaves the canvas begun at the UI scale, so a
 * scene can draw on top (view/paint/shapes.h, view/paint/label.h), then call canvas_flush and SDL_RenderPresent. */
#pragma once

#include "sync/frame.h"
#include "view/options.h"
#include "view/paint/canvas.h"

typedef struct View View;

/* A browser decodes pictures in the background. So before view_create, request the art (with NULL) and then wait,
 * frame by frame, until it is ready. A level adds its own. Elsewhere the request costs nothing, and the art is always
 * ready. */
void view_request_art(ContentFolders folders, const Content *content);
bool view_art_is_ready(void);

/* The same for a level: call it in each frame until it is true, and only then view_load or view_paint_poster. */
bool view_await_art(View *view, const Content *content);

/* The renderer and the folders' text must outlive the view. NULL on failure. */
View *view_create(SDL_Renderer *renderer, ContentFolders folders, Error *error);
/* The same, but the menus' scenery waits for view_draw_backdrop, so that a level which comes first shows sooner. */
View *view_create_for_level(SDL_Renderer *renderer, ContentFolders folders, Error *error);
void view_destroy(View *view);

Canvas *view_canvas(View *view);

/* Takes effect at the next draw. */
void view_set_options(View *view, ViewOptions options);

/* Takes the art from these at the next view_load or view_sharpen. The packs of those before may go at once. */
void view_set_folders(View *view, ContentFolders folders);

/* Loads the art that `content` names, and starts camera and effects afresh. Call it before drawing that content's
 * frames. Missing art and a wrong picture get a stand-in and a logged warning; a wrong rig, scenery or list of effects
 * is an error. Keeps no pointer. */
bool view_load(View *view, const Content *content, Error *error);

/* The same with every file read anew, for a game that is under way. A wrong picture is an error too, for its artist to
 * see. On failure nothing changes. */
bool view_reload(View *view, const Content *content, Error *error);

/* Rasterises the art anew, once the window has settled at a size that has outgrown it. view_draw does so itself; call
 * this after view_draw_backdrop. `content` is the level whose art is to be kept, or NULL. It replaces the canvas. */
void view_sharpen(View *view, const Content *content);

/* For a renderer whose textures are all lost: call the first before it is destroyed, and the second with the new one.
 * `content` is the level on show, or NULL. After a failure the view can only be destroyed. */
void view_drop_graphics(View *view);
bool view_restore_graphics(View *view, SDL_Renderer *renderer, const Content *content, Error *error);

/* See view/poster.h. Call it between frames. */
SDL_Texture *view_paint_poster(View *view, const Content *content, Error *error);

/* `seconds` is the game time since the last draw or skip: 0 while paused. */
void view_draw(View *view, const Frame *frame, float seconds);

/* Advances the camera, animators and effects as view_draw would, and draws nothing. */
void view_skip(View *view, const Frame *frame, float seconds);

/* The point of the world at the middle of the screen. */
Vec view_centre(const View *view);

/* Where a point of the world is on screen: 0,0 is the top left corner and 1,1 the bottom right. */
Vec view_locate(const View *view, Vec point);

/* For menus: a stage, with a hero and a boss posed in the right half. Needs no view_load. */
void view_draw_backdrop(View *view, float seconds);
void view_draw_backdrop_if_loaded(View *view, float seconds); /* Otherwise a plain dark screen. */

/* Whether that pair is left out, for a menu that would stand over them. */
void view_hide_backdrop_figures(View *view, bool hides);

/* A fighter's head in a seat's colour, about 44 high at scale 1, centred on `at`. */
void view_draw_portrait(View *view, const Fighter *fighter, int seat, Vec at, float scale);
void view_draw_marker(View *view, int seat, Vec at, float scale);

/* One of that content's fighters, showing their moves within `place`. It loads their art if need be, and draws nothing
 * until that has come. `clock` is the seconds for which it has shown. Returns the name of the move, or "". */
const char *view_draw_fighter(View *view, const Content *content, int fighter, Rect place, Color color, float clock);

/* The icon of a boon, a handicap or a skill, by its id: `size` a side, centred on `at`. COLOR_WHITE leaves its colours
 * as they are. It needs no view_load. */
void view_draw_icon(View *view, const char *id, Vec at, float size, Color tint);

/* Call before SDL_RenderPresent. */
bool view_save_png(View *view, const char *path, Error *error);
