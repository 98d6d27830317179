#include "view/view.h"

#include "view/image.h"
#include "view/shapes.h"

#include <stdlib.h>

struct View {
    Canvas *canvas;
    ViewOptions options;
};

View *view_create(SDL_Renderer *renderer, ContentFolders folders, Error *error) {
    (void)folders;
    Canvas *canvas = canvas_create(renderer, error);
    if (!canvas) { return NULL; }
    View *view = allocate(1, sizeof *view);
    *view = (View){canvas, VIEW_OPTIONS_DEFAULT};
    return view;
}

void view_destroy(View *view) {
    if (view) { canvas_destroy(view->canvas); }
    free(view);
}

Canvas *view_canvas(View *view) { return view->canvas; }
void view_set_options(View *view, ViewOptions options) { view->options = options; }
bool view_load(View *view, const Content *content, Error *error) { return view && content && error; }
void view_skip(View *view, const Frame *frame, float seconds) { (void)view, (void)frame, (void)seconds; }

void view_draw(View *view, const Frame *frame, float seconds) {
    (void)frame;
    view_draw_backdrop(view, seconds);
}

void view_draw_backdrop(View *view, float seconds) {
    (void)seconds;
    Canvas *canvas = view->canvas;
    canvas_begin(canvas, view->options.ui_scale);
    canvas_gradient_down(canvas, (Rect){0, 0, canvas->size.x, canvas->size.y}, COLOR_INK, color_hex(0x3A3AA0));
}

void view_draw_portrait(View *view, int seat, Vec at, float scale) {
    canvas_disc(view->canvas, at, 16 * scale, color_of_player(seat));
}

bool view_save_png(View *view, const char *path, Error *error) {
    canvas_flush(view->canvas);
    return image_save_screen(view->canvas->renderer, path, error);
}
