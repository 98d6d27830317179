#include "view/compositor.h"

#include "view/paint/shapes.h"
#include "view/space.h"

#define REFLECTION_STRENGTH 0.42F
#define REFLECTED_HEIGHT 110.0F
#define HIGH_CONTRAST_DIM 0.62F
#define CALM_DIM 0.5F
#define BAKED_PIXELS_PER_UNIT 9.0F
enum { REFLECTION_SLICES = 12, BLOOM_STRENGTH = 72, BLOOM_FIRST_SHRINK = 4 };

void compositor_release(Compositor *compositor) {
    if (compositor->world) { SDL_DestroyTexture(compositor->world); }
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        if (compositor->bloom[i]) { SDL_DestroyTexture(compositor->bloom[i]); }
    }
    *compositor = (Compositor){0};
}

static SDL_Texture *create_target(const Canvas *canvas, int shrink) {
    SDL_Texture *texture =
        SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                          MAX((int)canvas->output.x / shrink, 1), MAX((int)canvas->output.y / shrink, 1));
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

static void fit_to_screen(Compositor *compositor, const Canvas *canvas) {
    if (compositor->size.x == canvas->output.x && compositor->size.y == canvas->output.y) { return; }
    compositor_release(compositor);
    compositor->size = canvas->output;
    compositor->world = create_target(canvas, 1);
    for (int i = 0; i < BLOOM_LEVELS; i++) { compositor->bloom[i] = create_target(canvas, BLOOM_FIRST_SHRINK << i); }
}

static void copy_whole(Canvas *canvas, SDL_Texture *from, SDL_Texture *to, SDL_BlendMode mode, SDL_ScaleMode filter) {
    SDL_SetRenderTarget(canvas->renderer, to);
    SDL_SetTextureBlendMode(from, mode);
    SDL_SetTextureScaleMode(from, filter);
    SDL_RenderCopy(canvas->renderer, from, NULL, NULL);
    canvas->draw_calls++;
}

/* A dark body that crosses a bright backdrop is a flash too. */
static float dimming_of(ViewOptions options) {
    if (options.high_contrast) { return HIGH_CONTRAST_DIM; }
    return options.flashes ? 0 : CALM_DIM;
}

static void draw_backdrop(Compositor *compositor, Canvas *canvas, const CompositorInput *input, const Camera *camera) {
    SDL_SetRenderTarget(canvas->renderer, compositor->world);
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 255);
    SDL_RenderClear(canvas->renderer);
    scenery_draw(canvas, input->scenery, camera, false, input->clock);
    scenery_draw_vignette(canvas, input->scenery);
    float dimming = dimming_of(input->options);
    if (dimming > 0) {
        canvas_rect(canvas, (Rect){0, 0, canvas->size.x, canvas->size.y}, color_fade(COLOR_INK, dimming));
    }
}

static void bake(Compositor *compositor, Canvas *canvas, const CompositorInput *input) {
    CameraSubject middle = {.aspect = input->camera->aspect, .zone = {.half = {1, 2}}};
    Camera camera = {0};
    camera_follow(&camera, &middle, 0);
    draw_backdrop(compositor, canvas, input, &camera);
    scenery_draw(canvas, input->scenery, &camera, true, input->clock);
    compositor->baked = input->scenery;
    compositor->baked_dimming = dimming_of(input->options);
}

/* It wraps round, and moves by whole pixels, so it costs no more than a picture that stands still. */
static void scroll_baked(const Compositor *compositor, Canvas *canvas, const Camera *camera, Color sky) {
    int width = (int)canvas->output.x, height = (int)canvas->output.y;
    int travel = (int)((camera->x - camera->home.x) * BAKED_PIXELS_PER_UNIT / canvas->pixel);
    SDL_SetRenderTarget(canvas->renderer, NULL);
    SDL_SetTextureBlendMode(compositor->world, SDL_BLENDMODE_NONE);
    SDL_SetTextureScaleMode(compositor->world, SDL_ScaleModeNearest);
    /* Skies are dark, so a tint comes close to one, and saves a pass over the whole screen. */
    Color tint = color_mix(COLOR_WHITE, sky, sky.a);
    SDL_SetTextureColorMod(compositor->world, (uint8_t)(255 * tint.r), (uint8_t)(255 * tint.g),
                           (uint8_t)(255 * tint.b));
    for (int x = -((travel % width + width) % width); x < width; x += width) {
        SDL_Rect place = {x, 0, width, height};
        SDL_RenderCopy(canvas->renderer, compositor->world, NULL, &place);
        canvas->draw_calls++;
    }
    SDL_SetTextureColorMod(compositor->world, 255, 255, 255);
}

void compositor_begin(Compositor *compositor, Canvas *canvas, const CompositorInput *input) {
    canvas_flush(canvas);
    canvas_begin(canvas, 1);
    fit_to_screen(compositor, canvas);
    if (input->options.quality == QUALITY_FULL) {
        compositor->baked = NULL;
        draw_backdrop(compositor, canvas, input, input->camera);
    } else {
        if (compositor->baked != input->scenery || compositor->baked_dimming != dimming_of(input->options)) {
            bake(compositor, canvas, input);
        }
        scroll_baked(compositor, canvas, input->camera, input->sky);
    }
    canvas_look_through(canvas, camera_transform(input->camera));
    if (input->options.quality == QUALITY_FULL && input->sky.a > 0.01F) {
        canvas_rect(canvas, art_rect(box_grown(camera_view(input->camera), 1)), input->sky);
    }
}

static SDL_Vertex reflection_vertex(const Canvas *canvas, Vec at, Vec source, float strength) {
    Vec to = transform_point(canvas->to_output, at), from = transform_point(canvas->to_output, source);
    float x = CLAMP(to.x, 0, canvas->output.x);
    SDL_FPoint uv = {CLAMP((x + from.x - to.x) / canvas->output.x, 0, 1), CLAMP(from.y / canvas->output.y, 0, 1)};
    return (SDL_Vertex){{x, to.y}, {255, 255, 255, (uint8_t)(255 * strength)}, uv};
}

/* A flipped strip of the world, squashed onto each deck in slices that ripple. */
static void draw_reflections(Compositor *compositor, Canvas *canvas, const Decks *decks, double clock) {
    static const Vec CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    SDL_Vertex vertices[(size_t)DECKS_MAX * REFLECTION_SLICES * COUNT_OF(CORNERS)];
    int count = 0;
    for (const Rect *deck = decks->items; deck < decks->items + decks->count; deck++) {
        for (int slice = 0; slice < REFLECTION_SLICES; slice++) {
            float ripple = wave(clock, 0.4F, (float)slice * 0.41F) * (float)slice * 0.5F;
            for (const Vec *corner = CORNERS; corner < CORNERS + COUNT_OF(CORNERS); corner++) {
                float depth = ((float)slice + corner->y) / REFLECTION_SLICES, x = deck->x + corner->x * deck->width;
                vertices[count++] = reflection_vertex(canvas, vec(x, deck->y + depth * (deck->height - 2)),
                                                      vec(x + ripple, deck->y - depth * REFLECTED_HEIGHT),
                                                      REFLECTION_STRENGTH * (1 - depth * 0.9F));
            }
        }
    }
    if (count == 0) { return; }
    SDL_SetTextureBlendMode(compositor->world, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(canvas->renderer, compositor->world, vertices, count, NULL, 0);
    canvas->draw_calls++;
}

/* Cubing a small copy keeps only what is bright; shrinking it and growing it again blurs it. */
static void prepare_bloom(Compositor *compositor, Canvas *canvas) {
    SDL_Texture **levels = compositor->bloom;
    copy_whole(canvas, compositor->world, levels[0], SDL_BLENDMODE_NONE, SDL_ScaleModeLinear);
    copy_whole(canvas, compositor->world, levels[0], SDL_BLENDMODE_MOD, SDL_ScaleModeLinear);
    copy_whole(canvas, compositor->world, levels[0], SDL_BLENDMODE_MOD, SDL_ScaleModeLinear);
    SDL_SetTextureAlphaMod(levels[0], 255);
    for (int i = 1; i < BLOOM_LEVELS; i++) {
        copy_whole(canvas, levels[i - 1], levels[i], SDL_BLENDMODE_NONE, SDL_ScaleModeLinear);
    }
    for (int i = BLOOM_LEVELS - 1; i > 0; i--) {
        copy_whole(canvas, levels[i], levels[i - 1], SDL_BLENDMODE_NONE, SDL_ScaleModeLinear);
    }
    SDL_SetTextureAlphaMod(levels[0], BLOOM_STRENGTH);
}

void compositor_end(Compositor *compositor, Canvas *canvas, const CompositorInput *input, const Decks *decks) {
    canvas_flush(canvas);
    if (input->options.quality != QUALITY_FULL) { return; }
    bool blooms = input->options.flashes && !input->keeps_colors;
    if (blooms) { prepare_bloom(compositor, canvas); }
    copy_whole(canvas, compositor->world, NULL, SDL_BLENDMODE_NONE, SDL_ScaleModeNearest);
    draw_reflections(compositor, canvas, decks, input->clock);
    if (blooms) { copy_whole(canvas, compositor->bloom[0], NULL, SDL_BLENDMODE_ADD, SDL_ScaleModeLinear); }
    scenery_draw(canvas, input->scenery, input->camera, true, input->clock);
}
