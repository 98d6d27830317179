/* What a frame costs at 1280 by 720, on each screen and in each boss's fight. Prints rows for docs/measurements.md. */
#include "client/scenes/couch.h"
#include "client/scenes/tour.h"

#include <stdlib.h>

enum { SAMPLES = 60, SETTLE_FRAMES = 15, FIGHT_STRIDE = 100, SHORT_STRIDE = 10 };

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

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Without SDL it gives this thread's time, the game's tick included; with it, the time until the pixels are there. */
static double frame_millis(void) {
    Micros began = clock_now(), spent = clock_thread_time();
    update_to(game->now + micros_of(1));
    draw();
    if (skips_sdl) { return (double)(clock_thread_time() - spent) / MICROS_PER_MILLI; }
    uint32_t pixel;
    SDL_RenderReadPixels(window.renderer, &(SDL_Rect){0, 0, 1, 1}, 0, &pixel, sizeof pixel);
    return (double)(clock_now() - began) / MICROS_PER_MILLI;
}

static void serve_others(void) {
    if (keeps_real_time) { clock_sleep_until(clock_now() + micros_of(1)); }
    if (server) { server_update(server, game->now); }
    update_friends();
}

/* Prints one row's figures for one quality. `stride` ticks pass before each sample. */
static void measure(bool low, int stride) {
    shell_set_draws_slowly(game->shell, low);
    skips_sdl = !low;
    double millis[SAMPLES];
    int calls = 0;
    for (int sample = -SETTLE_FRAMES; sample < SAMPLES; sample++) {
        if (sample >= 0) { run(stride); }
        view_canvas(window.view)->draw_calls = 0;
        millis[MAX(sample, 0)] = frame_millis();
        if (sample >= 0) { calls = MAX(calls, view_canvas(window.view)->draw_calls); }
        serve_others();
    }
    skips_sdl = false;
    qsort(millis, SAMPLES, sizeof(double), ascending);
    if (!low) { printf(" | %d", calls); }
    printf(low ? " | %.0f, %.0f |\n" : " | %.2f, %.2f", millis[SAMPLES / 2], millis[SAMPLES - 1]);
}

static void measure_screen(const char *name) {
    const ScreenType *screen = top()->type;
    /* Posters are painted with SDL's help, one a frame. */
    for (int poster = 0; screen->prepare && poster < game->catalog->level_count; poster++) { screen->prepare(top()); }
    printf("| %s", name);
    measure(false, 0);
    measure(true, 0);
    assert_ptr_equal(top()->type, screen);
}

static void start_with_allies(const char *level) {
    game->setup.allies = 3;
    name_set(&game->setup.level, level);
    play();
    run(8 * TICKS_PER_SECOND);
}

static bool is_in_last_phase_of_run(void) {
    const Frame *frame = own_frame();
    return frame && frame->gauntlet.place == frame->gauntlet.fights - 1 && frame->boss.enemy &&
           frame->boss.phase == frame->boss.enemy->phase_count - 1;
}

static void start_with_boons(const char *level) {
    game->setup.difficulty = DIFFICULTY_STORY;
    start_with_allies(level);
    while (!is_in_last_phase_of_run()) {
        assert_true(!own_frame() || own_frame()->run != RUN_DEFEAT);
        run(1);
    }
}

static void start_on_couch(const char *level) {
    game->setup.difficulty = DIFFICULTY_STORY;
    start_together(PLAYERS_MAX, level);
}

static void measure_fight(const char *name, const char *level, void (*start)(const char *level), int stride) {
    printf("| %s", name);
    for (int low = 0; low <= 1; low++) {
        set_up(NULL);
        profile_rename_at(game->profile, 0, "Vane");
        game->options.autoplay = true;
        start(level);
        measure(low, stride);
        leave_couch(NULL);
    }
}

int main(void) {
    open_window_sized("offscreen", 1280, 720);
    set_up(NULL);
    tour(DEVICE_PAD, measure_screen); /* A pad's screens have the most on them. */
    part_ways(NULL);
    const char *const levels[] = {"forgemaster", "cinder", "undertow", "fulcrum", "janus", "stage-3"};
    for (size_t index = 0; index < COUNT_OF(levels); index++) {
        const char *level = levels[index];
        measure_fight(catalog_find(&catalog, level)->level.title, level, start_with_allies, FIGHT_STRIDE);
    }
    measure_fight("Four with boons, in a Gauntlet's last phase", GAUNTLET_LEVEL, start_with_boons, SHORT_STRIDE);
    measure_fight("Four on a couch", "undertow", start_on_couch, SHORT_STRIDE);
    return close_window(NULL);
}
