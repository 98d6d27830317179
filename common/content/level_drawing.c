#include "content/level_drawing.h"

#include <stdlib.h>

int drawn_cell_from(const DrawnLayer *layer, int column, int row) {
    int low = 0;
    for (int high = layer->cell_count; low < high;) {
        int middle = (low + high) / 2;
        DrawnCell cell = layer->cells[middle];
        if (cell.row < row || (cell.row == row && cell.column < column)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int drawn_tile_at(const LevelDrawing *drawing, int tile, int64_t milliseconds) {
    int count = drawing->tiles[tile].frame_count;
    if (count == 0) { return tile; }
    const TileFrame *frame = &drawing->frames[drawing->tiles[tile].first_frame];
    int64_t time = MAX(milliseconds, 0) % MAX(frame[count - 1].until, 1);
    for (const TileFrame *last = frame + count - 1; frame < last && frame->until <= time;) { frame++; }
    return frame->tile;
}

static int by_depth(const void *a, const void *b) {
    const TileStamp *first = a;
    const TileStamp *second = b;
    if (first->depth == second->depth) { return first->order - second->order; }
    return first->depth < second->depth ? -1 : 1;
}

void level_drawing_sort_stamps(LevelDrawing *drawing) {
    for (int index = 0; index < drawing->layer_count; index++) {
        DrawnLayer *layer = &drawing->layers[index];
        if (layer->sorts_stamps) { qsort(layer->stamps, (size_t)layer->stamp_count, sizeof(TileStamp), by_depth); }
    }
}

void level_drawing_free(LevelDrawing *drawing) {
    for (int index = 0; index < drawing->layer_count; index++) {
        free(drawing->layers[index].cells);
        free(drawing->layers[index].stamps);
    }
    free(drawing->layers);
    free(drawing->images);
    free(drawing->tiles);
    free(drawing->frames);
    free(drawing->bare_solids);
}
