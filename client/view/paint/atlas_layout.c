#include "view/paint/atlas_layout.h"

enum { SHAPES_HEIGHT = 132 };

AtlasSkyline skyline_of_empty(AtlasArea area, int side) {
    const int edges[ATLAS_AREA_COUNT + 1] = {0, SHAPES_HEIGHT, SHAPES_HEIGHT + side / 5, side};
    AtlasSkyline skyline = {.side = side, .top = edges[area], .bottom = edges[area + 1]};
    for (int column = 0; column < ATLAS_COLUMNS; column++) { skyline.filled_to[column] = skyline.top; }
    return skyline;
}

/* Takes the highest free place. Rows would waste the space under every small part beside a tall one. */
bool skyline_reserve(AtlasSkyline *skyline, int width, int height, PixelBox *place) {
    *place = (PixelBox){0, skyline->bottom, width + 2 * ATLAS_BORDER, height + 2 * ATLAS_BORDER};
    int column_width = skyline->side / ATLAS_COLUMNS, span = (place->width + column_width - 1) / column_width, best = 0;
    for (int first = 0; first + span <= ATLAS_COLUMNS; first++) {
        int y = 0;
        for (int column = first; column < first + span; column++) { y = MAX(y, skyline->filled_to[column]); }
        if (y < place->y) {
            place->y = y;
            best = first;
        }
    }
    if (place->y + place->height > skyline->bottom) { return false; }
    place->x = best * column_width;
    for (int column = best; column < best + span; column++) { skyline->filled_to[column] = place->y + place->height; }
    return true;
}

PixelBox pixels_visible_part(const uint32_t *pixels, int width, int height, int stride) {
    int left = width, right = -1, top = height, bottom = -1;
    for (int y = 0; y < height; y++) {
        const uint32_t *row = pixels + y * stride;
        int first = 0, last = width - 1;
        while (first <= last && row[first] >> 24 == 0) { first++; }
        while (last > first && row[last] >> 24 == 0) { last--; }
        if (first > last) { continue; }
        left = MIN(left, first);
        right = MAX(right, last);
        top = MIN(top, y);
        bottom = y;
    }
    if (right < 0) { return (PixelBox){0}; }
    return (PixelBox){left, top, right - left + 1, bottom - top + 1};
}
