#include "view/stage/map_art.h"

#include "content/tile_placing.h"
#include "platform/log.h"
#include "view/art/map_images.h"
#include "view/paint/canvas.h"
#include "view/paint/image.h"

#include <stdlib.h>

/* Each part has a border that repeats its edge, so that filtering reads nothing of its neighbours. */
enum { PAGE_SIDE = SMALL_ATLAS_SIDE, BORDER = 1, PART_SIDE = PAGE_SIDE / 8 - 2 * BORDER };

typedef struct {
    int part;
    const PngImage *image;
    PixelBox tile, from; /* In the image. */
    SDL_Point to;        /* Of its border's corner, in its page. */
} Cutting;

typedef struct {
    MapArt *art;
    ArtLoader *loader;
    Cutting *cuttings;
    int count;
} MapLoad;

static void report(const MapLoad *load, const Error *fault) {
    log_line(LOG_WARNING, "%s; drawing the map without it", fault->text);
    if (!load->loader->first_fault.text[0]) { load->loader->first_fault = *fault; }
}

static int parts_along(int length) { return (length + PART_SIDE - 1) / PART_SIDE; }

static void cut_tile(MapLoad *load, const PngImage *image, PixelBox tile, TileArt *out) {
    *out = (TileArt){vec((float)tile.width, (float)tile.height), load->count,
                     parts_along(tile.width) * parts_along(tile.height)};
    for (int y = 0; y < tile.height; y += PART_SIDE) {
        for (int x = 0; x < tile.width; x += PART_SIDE) {
            PixelBox from = {tile.x + x, tile.y + y, MIN(PART_SIDE, tile.width - x), MIN(PART_SIDE, tile.height - y)};
            load->art->parts[load->count].share =
                (Rect){(float)x / out->size.x, (float)y / out->size.y, (float)from.width / out->size.x,
                       (float)from.height / out->size.y};
            load->cuttings[load->count] = (Cutting){.part = load->count, .image = image, .tile = tile, .from = from};
            load->count++;
        }
    }
}

static int by_height(const void *a, const void *b) {
    const Cutting *first = a, *second = b;
    return first->from.height != second->from.height ? second->from.height - first->from.height
                                                     : first->part - second->part;
}

static void copy_cutting(SDL_Surface *page, const Cutting *cutting) {
    PixelBox from = cutting->from, tile = cutting->tile;
    for (int y = 0; y < from.height + 2 * BORDER; y++) {
        int row = CLAMP(from.y + y - BORDER, tile.y, tile.y + tile.height - 1);
        const uint32_t *source = cutting->image->pixels + (ptrdiff_t)row * cutting->image->width;
        uint32_t *target = image_row(page, cutting->to.y + y) + cutting->to.x;
        for (int x = 0; x < from.width + 2 * BORDER; x++) {
            uint32_t pixel = source[CLAMP(from.x + x - BORDER, tile.x, tile.x + tile.width - 1)];
            target[x] = pixel > IMAGE_RGB ? pixel : 0;
        }
    }
}

/* Lays the cuttings from `first` on in rows, and gives the first that did not fit. */
static int fill_page(MapLoad *load, int first) {
    int end = first, bottom = 0, height = 1;
    for (SDL_Point at = {PAGE_SIDE, 0}; end < load->count; end++) {
        Cutting *cutting = &load->cuttings[end];
        if (at.x + cutting->from.width + 2 * BORDER > PAGE_SIDE) {
            if (bottom + cutting->from.height + 2 * BORDER > PAGE_SIDE) { break; }
            at = (SDL_Point){0, bottom};
            bottom += cutting->from.height + 2 * BORDER;
        }
        cutting->to = at;
        at.x += cutting->from.width + 2 * BORDER;
    }
    while (height < bottom) { height *= 2; } /* So that every uv is exact. */
    SDL_Surface *page = image_create(PAGE_SIDE, height);
    for (const Cutting *cutting = load->cuttings + first; cutting < load->cuttings + end; cutting++) {
        copy_cutting(page, cutting);
        TilePart *part = &load->art->parts[cutting->part];
        part->page = load->art->page_count;
        part->uv = (Rect){(float)(cutting->to.x + BORDER) / PAGE_SIDE, (float)(cutting->to.y + BORDER) / (float)height,
                          (float)cutting->from.width / PAGE_SIDE, (float)cutting->from.height / (float)height};
    }
    image_spread_color(page);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(load->loader->canvas->renderer, page);
    SDL_FreeSurface(page);
    if (texture) { load->art->pages[load->art->page_count++] = texture; }
    return texture ? end : first;
}

static bool pack_tiles(MapLoad *load, const LevelDrawing *drawing, const PngImage *images, Error *error) {
    size_t part_count = 0;
    int64_t pixels = 0;
    for (const DrawnTile *tile = drawing->tiles; tile < drawing->tiles + drawing->tile_count; tile++) {
        PixelBox box = map_tile_in_image(tile, &images[tile->image]);
        part_count += (size_t)(parts_along(box.width) * parts_along(box.height));
        pixels += (int64_t)box.width * box.height;
        if (box.width == 0 && drawing->images[tile->image].shows_solid) { load->art->shows_solids = false; }
    }
    if (!map_tiles_fit(pixels, error)) { return false; }
    load->cuttings = allocate(part_count, sizeof(Cutting));
    load->art->parts = allocate(part_count, sizeof(TilePart));
    for (int index = 0; index < drawing->tile_count; index++) {
        const PngImage *image = &images[drawing->tiles[index].image];
        cut_tile(load, image, map_tile_in_image(&drawing->tiles[index], image), &load->art->tiles[index]);
    }
    qsort(load->cuttings, part_count, sizeof(Cutting), by_height);
    for (int first = 0; first < load->count;) {
        int end = load->art->page_count < MAP_PAGES_MAX ? fill_page(load, first) : first;
        if (end == first) { return error_set(error, "there is no room for the textures of the map's tiles"); }
        first = end;
    }
    return true;
}

static Vec reach_of(const MapArt *art, const LevelDrawing *drawing, const DrawnLayer *layer) {
    Vec reach = {0};
    for (int at = 0; at < layer->cell_count; at++) {
        uint32_t index = layer->cells[at].tile & GID_BITS;
        Vec size = drawing->tiles[index].fills_cell ? drawing->cell : art->tiles[index].size,
            offset = drawing->tiles[index].offset;
        float side = MAX(size.x, size.y); /* It may be turned. */
        reach = vec(MAX(reach.x, side + fabsf(offset.x)), MAX(reach.y, side + fabsf(offset.y)));
    }
    return reach;
}

static void map_art_release(MapArt *art) {
    for (int page = 0; page < art->page_count; page++) { SDL_DestroyTexture(art->pages[page]); }
    free(art->tiles);
    free(art->parts);
    *art = (MapArt){0};
}

void map_art_load(MapArt *art, ArtLoader *loader, const LevelDrawing *drawing) {
    for (int index = 0; !loader->canvas && index < drawing->image_count; index++) {
        ContentFile file = content_find(loader->folders, drawing->images[index].name.text);
        if (file.exists) { content_note_use(&file); }
    }
    if (!loader->canvas || drawing->layer_count == 0) { return; }
    *art = (MapArt){.tiles = allocate((size_t)drawing->tile_count, sizeof(TileArt)),
                    .shows_solids = !drawing->has_bare_tiles,
                    .release = map_art_release};
    MapLoad load = {.art = art, .loader = loader};
    PngImage *images = allocate((size_t)drawing->image_count, sizeof *images);
    int64_t spent = 0;
    Error error;
    for (int index = 0; index < drawing->image_count; index++) {
        if (!map_image_read(loader->folders, &drawing->images[index], &spent, &images[index], &error)) {
            report(&load, &error);
        }
    }
    bool packed = pack_tiles(&load, drawing, images, &error);
    if (!packed) { report(&load, &error); }
    for (int index = 0; index < drawing->layer_count; index++) {
        art->reaches[index] = reach_of(art, drawing, &drawing->layers[index]);
    }
    if (!packed || art->page_count == 0) { map_art_release(art); }
    for (int index = 0; index < drawing->image_count; index++) { free(images[index].pixels); }
    free(images);
    free(load.cuttings);
}
