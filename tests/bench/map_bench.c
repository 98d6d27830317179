/* Times the loading and drawing of a map's layers, in processor time, or saves all of it as tmxrasterizer would.
 *     map-bench MAP
 *     map-bench MAP OUT.png [MILLISECONDS] */
#include "platform/clock.h"
#include "view/paint/image.h"
#include "view/space.h"
#include "view/stage/map_draw.h"

#include <stdlib.h>

enum { FRAMES = 200 };

static double millis_since(Micros start) { return (double)(clock_thread_time() - start) / 1000; }

static void draw(Canvas *canvas, const MapArt *art, const Level *level, Box view, int64_t milliseconds) {
    Rect seen = art_rect(view);
    Vec zoom = vec(canvas->size.x / seen.width, canvas->size.y / seen.height);
    canvas_look_through(canvas, transform_stretched(vec(-seen.x * zoom.x, -seen.y * zoom.y), 0, zoom));
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 255);
    SDL_RenderClear(canvas->renderer);
    map_draw(canvas, art, &level->drawing, view, false, milliseconds);
    map_draw(canvas, art, &level->drawing, view, true, milliseconds);
}

static void time_frames(Canvas *canvas, const MapArt *art, const Level *level) {
    Micros own = 0, start = clock_thread_time();
    canvas->draw_calls = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        Vec middle = vec_scale(level->bounds.half, 2 * ((float)frame + 0.5F) / FRAMES);
        Micros before = clock_thread_time();
        draw(canvas, art, level, (Box){middle, {11 * 16.0F / 9, 11}}, (int64_t)frame * 16);
        own += clock_thread_time() - before;
        SDL_RenderPresent(canvas->renderer);
    }
    printf("a frame: %.1f draw calls, %.2f ms to issue, %.2f ms with presenting\n", (double)canvas->draw_calls / FRAMES,
           (double)own / 1000 / FRAMES, millis_since(start) / FRAMES);
}

int main(int count, char **words) {
    Error error = {"usage: map-bench MAP [OUT.png [MILLISECONDS]]"};
    ContentFolders folders = {.built_in = TESTS_DIR "/..", .adopted = words[1], .adopted_as = "levels"};
    Micros start = clock_thread_time();
    Content *content = count > 1 ? content_load(folders, words[1], &error) : NULL;
    if (!content) { return fprintf(stderr, "%s\n", error.text) > 0; }
    const Level *level = &content->level;
    printf("the level: %.1f ms\n", millis_since(start));

    Vec size = vec(2 * level->bounds.half.x * level->drawing.cell.x, 2 * level->bounds.half.y * level->drawing.cell.y);
    if (count == 2) { size = vec(1280, 720); }
    SDL_Window *window = SDL_CreateWindow("", 0, 0, (int)size.x, (int)size.y, 0);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    if (!renderer) { return fprintf(stderr, "%s\n", SDL_GetError()) > 0; }
    Canvas *canvas = canvas_create(renderer, &error);
    if (!canvas) { return fprintf(stderr, "%s\n", error.text) > 0; }
    static ArtLoader loader;
    static MapArt art;
    art_loader_reset(&loader, canvas, folders);
    start = clock_thread_time();
    map_art_load(&art, &loader, &level->drawing);
    printf("its pictures: %.1f ms, %d textures\n", millis_since(start), art.page_count);
    if (count == 2) {
        time_frames(canvas, &art, level);
        return 0;
    }
    draw(canvas, &art, level, level->bounds, count > 3 ? strtol(words[3], NULL, 10) : 0);
    return !image_save_screen(renderer, words[2], &error);
}
