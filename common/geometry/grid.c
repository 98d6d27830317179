#include "geometry/grid.h"

#include <stdlib.h>

enum { CELL_SIZE_MIN = 4, CELLS_MAX = 1 << 19, ENTRIES_MAX = 1 << 20 };

/* The finest grid that stays within the limits on memory. Its outer cells go on for ever, so it spans only the
 * boxes' centres: the walls at a level's sides are far taller than the level. */
static Grid sized_for(const cpBB *boxes, int count) {
    cpBB all = cpBBNewForExtents(count ? cpBBCenter(boxes[0]) : cpvzero, 0, 0);
    for (int index = 1; index < count; index++) { all = cpBBExpand(all, cpBBCenter(boxes[index])); }
    for (int size = CELL_SIZE_MIN;; size *= 2) {
        Grid grid = {.origin = cpv(all.l, all.b),
                     .cells_per_unit = 1.0 / size,
                     .columns = (int)((all.r - all.l) / size) + 1,
                     .rows = (int)((all.t - all.b) / size) + 1};
        int64_t entries = 0;
        for (int index = 0; index < count; index++) {
            GridWalk span = grid_walk(&grid, boxes[index]);
            entries += (int64_t)(span.right - span.left + 1) * (span.top - span.row + 1);
        }
        if ((int64_t)grid.columns * grid.rows <= CELLS_MAX && entries <= MAX(ENTRIES_MAX, count)) { return grid; }
    }
}

/* Counts each cell's entries; or, once there is room for them, files them from each cell's end back to its start. */
static void enter_boxes(Grid *grid, const cpBB *boxes, int count) {
    for (int index = count - 1; index >= 0; index--) {
        GridWalk span = grid_walk(grid, boxes[index]);
        for (int row = span.row; row <= span.top; row++) {
            for (int column = span.left; column <= span.right; column++) {
                int *start = &grid->starts[row * grid->columns + column];
                if (grid->entries) {
                    grid->entries[--*start] = index;
                } else {
                    ++*start;
                }
            }
        }
    }
}

Grid grid_create(const cpBB *boxes, int count) {
    Grid grid = sized_for(boxes, count);
    int cells = grid.columns * grid.rows;
    grid.starts = allocate((size_t)cells + 1, sizeof(int));
    enter_boxes(&grid, boxes, count);
    for (int cell = 1; cell <= cells; cell++) { grid.starts[cell] += grid.starts[cell - 1]; }
    grid.entries = allocate((size_t)grid.starts[cells], sizeof(int));
    enter_boxes(&grid, boxes, count);
    return grid;
}

int grid_walk_length(GridWalk walk) {
    int length = 0;
    for (int row = walk.row; row <= walk.top; row++) {
        int first = row * walk.grid->columns;
        length += 1 + walk.grid->starts[first + walk.right + 1] - walk.grid->starts[first + walk.left];
    }
    return length;
}

void grid_free(Grid *grid) {
    free(grid->starts);
    free(grid->entries);
}
