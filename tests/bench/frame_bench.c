/* What a frame costs at 1280 by 720, on each screen and in each boss's fight. Prints rows for docs/performance.md. */
#include "core/clock.h"
#include "scenes/app.h"
#include "scenes/profile.h"
#include "scenes/window.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SAMPLES = 60, SETTLE_FRAMES = 15, FIGHT_STRIDE = 100, MENU_STRIDE = 2 };

static bool skips_sdl;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names
#define WRAP(name, parameters, arguments)                                                                              \
    int __real_##name parameters, __wrap_##name parameters;                                                            \
    int __wrap_##name parameters { return skips_sdl ? 0 : __real_##name arguments; }
WRAP(SDL_RenderGeometry, (SDL_Renderer * r, SDL_Texture *t, const SDL_Vertex *v, int n, const int *i, int m),
     (r, t, v, n, i, m))
WRAP(SDL_RenderCopy, (SDL_Renderer * r, SDL_Texture *t, const SDL_Rect *from, const SDL_Rect *to), (r, t, from, to))
WRAP(SDL_RenderCopyExF,
     (SDL_Renderer * r, SDL_Texture *t, const SDL_Rect *from, const SDL_FRect *to, double angle,
      const SDL_FPoint *pivot, SDL_RendererFlip flip),
     (r, t, from, to, angle, pivot, flip))
WRAP(SDL_RenderClear, (SDL_Renderer * r), (r))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static Window window;

static double thread_millis(void) {
    struct timespec spent;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    return (double)spent.tv_sec * 1e3 + (double)spent.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void pass(App *app, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        app_update(app, app->now + micros_of(1));
        app_skip_drawing(app);
    }
}

/* Without SDL it gives this thread's time, the game's tick included; with it, the time until the pixels are there. */
static double frame_millis(App *app) {
    Micros began = clock_now();
    double spent = thread_millis();
    app_update(app, app->now + micros_of(1));
    app_draw(app);
    if (skips_sdl) { return thread_millis() - spent; }
    uint32_t pixel;
    SDL_RenderReadPixels(window.renderer, &(SDL_Rect){0, 0, 1, 1}, 0, &pixel, sizeof pixel);
    return (double)(clock_now() - began) / MICROS_PER_MILLI;
}

static void measure(const Catalog *catalog, const char *label, const char *level, const Scene *scene) {
    printf("| %s", label);
    for (int low = 0; low <= 1; low++) {
        Plan plan = {.name = "Vane", .allies = 3, .difficulty = DIFFICULTY_NORMAL, .seed = 1, .autoplay = true};
        name_set(&plan.level, level ? level : "forgemaster");
        App *app = app_create(window.handle, window.view, window.audio, catalog, &plan);
        app->draws_slowly = low;
        profile_apply_settings(app);
        if (level) { app_play(app); }
        pass(app, 5 * TICKS_PER_SECOND);
        while (scene == &VICTORY_SCENE && app->scene != scene) { pass(app, 1); }
        if (scene && app->scene != scene) { app_open(app, scene); }
        pass(app, 3 * TICKS_PER_SECOND);
        skips_sdl = !low;
        for (int frame = 0; frame < SETTLE_FRAMES; frame++) { frame_millis(app); }

        double millis[SAMPLES];
        int calls = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            pass(app, scene ? MENU_STRIDE : FIGHT_STRIDE);
            view_canvas(window.view)->draw_calls = 0;
            millis[sample] = frame_millis(app);
            calls = MAX(calls, view_canvas(window.view)->draw_calls);
        }
        skips_sdl = false;
        qsort(millis, SAMPLES, sizeof(double), ascending);
        if (!low) { printf(" | %d", calls); }
        printf(low ? " | %.0f, %.0f |\n" : " | %.2f, %.2f", millis[SAMPLES / 2], millis[SAMPLES - 1]);
        app_destroy(app);
    }
}

int main(void) {
    Path built_in = path_of_built_in_content();
    WindowConfig config = {1280, 720, true, {built_in.text, NULL}};
    Catalog catalog;
    Error error;
    if (!catalog_load(&catalog, config.folders, &error) || !window_open(&window, &config, &error)) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_JOB_FAILED;
    }
    const Scene *const menus[] = {&TITLE_SCENE, &LEVELS_SCENE, &SETTINGS_SCENE, &TOGETHER_SCENE, &CREDITS_SCENE};
    for (size_t index = 0; index < COUNT_OF(menus); index++) {
        measure(&catalog, index ? menus[index]->title : "Title", NULL, menus[index]);
    }
    measure(&catalog, "Paused", "forgemaster", &PAUSE_SCENE);
    measure(&catalog, "Victory", "forgemaster", &VICTORY_SCENE);
    const char *const levels[] = {"forgemaster", "cinder", "undertow", "fulcrum", "janus", "stage-3"};
    for (size_t index = 0; index < COUNT_OF(levels); index++) { measure(&catalog, levels[index], levels[index], NULL); }
    window_close(&window);
    catalog_free(&catalog);
    return EXIT_SUCCESS;
}
