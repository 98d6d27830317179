#include "view/stage/map_draw.h"

#include "content/tile_placing.h"
#include "view/paint/shapes.h"
#include "view/space.h"

/* A frame stops drawing the map at these, which only tiles that are heaped on each other reach. */
enum { TILES_TRIED_MAX = 1 << 17, SCREENS_FILLED_MAX = 64, PART_PIXELS_MAX = 1 << 14 };

typedef struct {
    Canvas *canvas;
    const MapArt *art;
    const LevelDrawing *drawing;
    int64_t milliseconds;
    cpTransform to_output; /* From the pixels of the layer that is being drawn. */
    cpBB seen;             /* In those. */
    MapColor tint;
    int page; /* Of what is in the canvas's batch. */
    int tiles_left;
    double pixels_left;
} MapPainter;

static cpVect precise(Vec point) { return cpv((double)point.x, (double)point.y); }

static bool has_budget(const MapPainter *painter) { return painter->tiles_left > 0 && painter->pixels_left > 0; }

static void flush(MapPainter *painter) { canvas_flush_from(painter->canvas, painter->art->pages[painter->page]); }

static void draw_part(MapPainter *painter, const TilePart *part, cpTransform square, Color tint) {
    /* Upright tiles keep to whole pixels, so that no seam opens between them. */
    bool is_upright = (square.b == 0 && square.c == 0) || (square.a == 0 && square.d == 0);
    Vec corners[4];
    cpBB box = cpBBNew(HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL);
    for (int corner = 0; corner < 4; corner++) {
        Vec share = vec(part->share.x + (float)(corner & 1) * part->share.width,
                        part->share.y + (float)(corner >> 1) * part->share.height);
        cpVect at = cpTransformPoint(square, precise(share));
        if (is_upright) { at = cpv(floor(at.x + 0.501), floor(at.y + 0.501)); }
        box = cpBBExpand(box, at);
        corners[corner] = vec((float)at.x, (float)at.y);
    }
    cpVect output = precise(painter->canvas->output);
    cpBB shown = cpBBNew(fmax(box.l, 0), fmax(box.b, 0), fmin(box.r, output.x), fmin(box.t, output.y));
    bool is_shown = shown.l < shown.r && shown.b < shown.t;
    if (!is_shown || !(box.r - box.l <= PART_PIXELS_MAX && box.t - box.b <= PART_PIXELS_MAX)) { return; }
    painter->pixels_left -= cpBBArea(shown);
    if (part->page != painter->page || !canvas_has_room_for_quad(painter->canvas)) { flush(painter); }
    painter->page = part->page;
    canvas_quad(painter->canvas, corners, part->uv, tint);
}

/* `square` is from the tile's unit square to the layer's pixels. */
static void draw_tile(MapPainter *painter, int tile, cpTransform square, float opacity) {
    const TileArt *shown = &painter->art->tiles[drawn_tile_at(painter->drawing, tile, painter->milliseconds)];
    cpTransform to_output = cpTransformMult(painter->to_output, square);
    Color tint = {painter->tint.r, painter->tint.g, painter->tint.b, painter->tint.a * opacity, false};
    painter->tiles_left -= MAX(shown->part_count, 1);
    for (int part = 0; part < shown->part_count && tint.a > 0; part++) {
        draw_part(painter, &painter->art->parts[shown->first_part + part], to_output, tint);
    }
}

static void draw_cell(MapPainter *painter, DrawnCell cell) {
    int index = (int)(cell.tile & GID_BITS);
    const DrawnTile *tile = &painter->drawing->tiles[index];
    cpVect own = precise(painter->art->tiles[index].size), unit = precise(painter->drawing->cell);
    if (own.x == 0) {
        painter->tiles_left--;
        return;
    }
    cpTransform square =
        tile_square_in_cell(cpv(cell.column * unit.x, (cell.row + 1) * unit.y), tile->fills_cell ? unit : own, own,
                            precise(tile->offset), tile->keeps_aspect, cell.tile);
    draw_tile(painter, index, cpTransformMult(square, tile_flipped(cpTransformIdentity, cell.tile)), 1);
}

static int cell_at(double pixel, float side) { return (int)CLAMP(floor(pixel / (double)side), INT16_MIN, INT16_MAX); }

static void draw_cells(MapPainter *painter, const DrawnLayer *layer, Vec reach) {
    const LevelDrawing *drawing = painter->drawing;
    cpBB seen = painter->seen;
    int left = cell_at(seen.l - (double)reach.x, drawing->cell.x),
        right = cell_at(seen.r + (double)reach.x, drawing->cell.x);
    int top = MAX(cell_at(seen.b - (double)reach.y, drawing->cell.y), layer->cells[0].row);
    int bottom = MIN(cell_at(seen.t + (double)reach.y, drawing->cell.y), layer->cells[layer->cell_count - 1].row);
    for (int step = 0; step <= bottom - top && has_budget(painter); step++, painter->tiles_left--) {
        int row = drawing->draws_upward ? bottom - step : top + step;
        int first = drawn_cell_from(layer, left, row), count = drawn_cell_from(layer, right + 1, row) - first;
        for (int at = 0; at < count && has_budget(painter); at++) {
            draw_cell(painter, layer->cells[first + (drawing->draws_leftward ? count - 1 - at : at)]);
        }
    }
}

static void draw_stamps(MapPainter *painter, const DrawnLayer *layer) {
    for (int index = 0; index < layer->stamp_count && has_budget(painter); index++) {
        const TileStamp *stamp = &layer->stamps[index];
        cpVect x = precise(stamp->x_axis), y = precise(stamp->y_axis), origin = precise(stamp->origin);
        draw_tile(painter, stamp->tile, cpTransformNew(x.x, x.y, y.x, y.y, origin.x, origin.y), stamp->opacity);
    }
}

static void draw_backdrop(MapPainter *painter, const DrawnLayer *layer) {
    cpVect size = precise(painter->art->tiles[layer->backdrop].size);
    if (size.x == 0) { return; }
    cpBB seen = painter->seen;
    cpVect first = cpv(layer->repeats_x ? floor(seen.l / size.x) : 0, layer->repeats_y ? floor(seen.b / size.y) : 0);
    int columns = layer->repeats_x ? (int)((seen.r - seen.l) / size.x) + 2 : 1;
    int rows = layer->repeats_y ? (int)((seen.t - seen.b) / size.y) + 2 : 1;
    for (int row = 0; row < rows && has_budget(painter); row++) {
        for (int column = 0; column < columns && has_budget(painter); column++) {
            draw_tile(painter, layer->backdrop,
                      cpTransformNew(size.x, 0, 0, size.y, (first.x + column) * size.x, (first.y + row) * size.y), 1);
        }
    }
}

static void look_at_layer(MapPainter *painter, const LayerLook *look, Box view) {
    const LevelDrawing *drawing = painter->drawing;
    cpVect unit = precise(drawing->cell), origin = precise(drawing->origin), parallax = precise(look->parallax);
    cpVect middle = cpv(((double)view.centre.x - origin.x) * unit.x, (origin.y - (double)view.centre.y) * unit.y);
    cpVect travel = cpvsub(middle, precise(drawing->parallax_origin));
    cpVect shift = cpvadd(precise(look->offset), cpv(travel.x * (1 - parallax.x), travel.y * (1 - parallax.y)));
    painter->seen =
        cpBBNewForExtents(cpvsub(middle, shift), (double)view.half.x * unit.x, (double)view.half.y * unit.y);
    cpVect output = precise(painter->canvas->output);
    cpVect zoom = cpv(output.x / (painter->seen.r - painter->seen.l), output.y / (painter->seen.t - painter->seen.b));
    painter->to_output = cpTransformNew(zoom.x, 0, 0, zoom.y, -painter->seen.l * zoom.x, -painter->seen.b * zoom.y);
    painter->tint = look->tint;
}

/* The camera looks a little past the map's bottom, where the sky would show under a painted floor. */
static void darken_under_floor(Canvas *canvas, const LevelDrawing *drawing, const DrawnLayer *layer, Box view) {
    Vec corner = vec(drawing->origin.x + layer->look.offset.x / drawing->cell.x,
                     drawing->origin.y - layer->look.offset.y / drawing->cell.y);
    int row = cell_at(ceil((double)corner.y) - 1, 1);
    int end = drawn_cell_from(layer, cell_at((double)(view.centre.x + view.half.x - corner.x), 1) + 1, row);
    int first = drawn_cell_from(layer, cell_at((double)(view.centre.x - view.half.x - corner.x), 1), row);
    for (int last = first; last < end; last++) {
        if (last + 1 < end && layer->cells[last + 1].column == layer->cells[last].column + 1) { continue; }
        float left = corner.x + (float)layer->cells[first].column,
              right = corner.x + (float)layer->cells[last].column + 1;
        float depth = -box_bottom(view);
        canvas_rect(canvas, art_rect((Box){{(left + right) / 2, -depth}, {(right - left) / 2, depth}}), COLOR_INK);
        first = last + 1;
    }
}

void map_draw(Canvas *canvas, const MapArt *art, const LevelDrawing *drawing, Box view, bool in_front,
              int64_t milliseconds) {
    MapColor sky = drawing->background;
    if (art->page_count == 0) { return; }
    if (!in_front && sky.a > 0) {
        canvas_rect(canvas, art_rect(box_grown(view, 1)), (Color){sky.r, sky.g, sky.b, sky.a, false});
    }
    for (int index = 0; !in_front && box_bottom(view) < 0 && index < drawing->layer_count; index++) {
        if (!has_parallax(&drawing->layers[index].look)) {
            darken_under_floor(canvas, drawing, &drawing->layers[index], view);
        }
    }
    canvas_flush(canvas);
    /* Enlarged pixels stay square, as in Tiled. */
    bool is_enlarged = canvas->output.y >= 2 * view.half.y * drawing->cell.y;
    for (int page = 0; page < art->page_count; page++) {
        SDL_SetTextureScaleMode(art->pages[page], is_enlarged ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    }
    MapPainter painter = {.canvas = canvas,
                          .art = art,
                          .drawing = drawing,
                          .milliseconds = milliseconds,
                          .tiles_left = TILES_TRIED_MAX,
                          .pixels_left = SCREENS_FILLED_MAX * (double)(canvas->output.x * canvas->output.y)};
    for (const DrawnLayer *layer = drawing->layers; layer < drawing->layers + drawing->layer_count; layer++) {
        if (layer->look.in_front != in_front) { continue; }
        look_at_layer(&painter, &layer->look, view);
        if (layer->cell_count > 0) { draw_cells(&painter, layer, art->reaches[layer - drawing->layers]); }
        if (layer->has_backdrop) { draw_backdrop(&painter, layer); }
        draw_stamps(&painter, layer);
    }
    flush(&painter);
}
