/* A room without its light: a veil over the stage, thinned round whatever still shines. */
#include "sim/setting.h"
#include "view/paint/easing.h"
#include "view/space.h"
#include "view/stage/fixtures.h"

#define DARKEST 0.9F
enum { VEIL_COLUMNS = 41, VEIL_ROWS = 24, LAMPS_MAX = 32 };

typedef struct {
    Light items[LAMPS_MAX];
    int count;
} Lamps;

static void add_lamp(Lamps *lamps, Vec world, float radius, float strength) {
    if (lamps->count < LAMPS_MAX) {
        lamps->items[lamps->count++] = (Light){art_point(world), .radius = radius * ART_PER_UNIT, .strength = strength};
    }
}

void draw_darkness(const OverlayContext *overlay, const Light *burst) {
    const Frame *frame = overlay->frame;
    float darkness = DARKEST * saturate(1 - light_at(frame->content, frame->timeline, frame->tick));
    /* A slight darkness is not worth a pass over the whole screen with no GPU. */
    if (darkness <= (overlay->options.quality == QUALITY_LOW ? 0.2F : 0)) { return; }
    Lamps lamps = {{*burst}, 1};
    lamps.items[0].radius *= 1.4F;
    for (const Avatar *avatar = frame->avatars; avatar < frame->avatars + PLAYERS_MAX; avatar++) {
        if (avatar_is_present(avatar)) { add_lamp(&lamps, vec_add(avatar->position, vec(0, 1)), 3, 0.45F); }
    }
    Threats threats;
    threats_at(frame->content, frame->timeline, frame->tick, overlay->view, &threats);
    for (const Threat *threat = threats.items; threat < threats.items + threats.count; threat++) {
        if (threat->shot) {
            add_lamp(&lamps, threat->shape.bounds.centre, 4.5F, overlay->options.flashes ? 0.8F : 0.3F);
        }
    }
    Canvas *canvas = overlay->canvas;
    Rect view = art_rect(overlay->view);
    Vertex veil[VEIL_ROWS][VEIL_COLUMNS];
    for (int row = 0; row < VEIL_ROWS; row++) {
        for (int column = 0; column < VEIL_COLUMNS; column++) {
            Vec share = vec((float)column / (VEIL_COLUMNS - 1), (float)row / (VEIL_ROWS - 1));
            Vec at = vec(view.x + view.width * share.x, view.y + view.height * share.y);
            float dark = darkness;
            for (const Light *lamp = lamps.items; lamp < lamps.items + lamps.count; lamp++) {
                dark *= 1 - lamp->strength *
                                ease_both(progress(vec_length(vec_sub(at, lamp->at)), MAX(lamp->radius, 1), 0));
            }
            veil[row][column] = (Vertex){{roundf(canvas->output.x * share.x), roundf(canvas->output.y * share.y)},
                                         color_fade(COLOR_INK, dark)};
        }
    }
    /* In whole pixels, or a renderer with no GPU leaves gaps between the cells. */
    Transform before = canvas->to_output;
    canvas->to_output = transform_at(vec(0, 0), 0, 1);
    canvas_flush(canvas);
    canvas_sheet(canvas, veil[0], VEIL_COLUMNS, VEIL_ROWS);
    canvas_flush(canvas);
    canvas_unwarp(canvas, before);
}
