/* The broad phase: square cells that each list the boxes touching them, so a query's cost follows what is near it. */
#pragma once

#include "core/basics.h"

#include <chipmunk/chipmunk.h>

typedef struct {
    cpVect origin;
    double cells_per_unit;
    int columns, rows;
    int *starts; /* Where each cell's entries begin, row by row. */
    int *entries;
} Grid;

typedef struct {
    const Grid *grid;
    int left, right, row, top;
    int at, end;
} GridWalk;

Grid grid_create(const cpBB *boxes, int count);
void grid_free(Grid *grid);

static inline int grid_cell(double cells, int count) { return cells > 0 ? (int)MIN(cells, count - 1) : 0; }

static inline GridWalk grid_walk(const Grid *grid, cpBB area) {
    return (GridWalk){.grid = grid,
                      .left = grid_cell((area.l - grid->origin.x) * grid->cells_per_unit, grid->columns),
                      .right = grid_cell((area.r - grid->origin.x) * grid->cells_per_unit, grid->columns),
                      .row = grid_cell((area.b - grid->origin.y) * grid->cells_per_unit, grid->rows),
                      .top = grid_cell((area.t - grid->origin.y) * grid->cells_per_unit, grid->rows)};
}

/* How many rows and entries a walk that has not begun will pass. */
int grid_walk_length(GridWalk walk);

/* The index of the next box that may touch the area, or -1. A box can come more than once. */
static inline int grid_next(GridWalk *walk) {
    while (walk->at >= walk->end) {
        if (walk->row > walk->top) { return -1; }
        const int *starts = &walk->grid->starts[walk->row++ * walk->grid->columns];
        walk->at = starts[walk->left];
        walk->end = starts[walk->right + 1];
    }
    return walk->grid->entries[walk->at++];
}
