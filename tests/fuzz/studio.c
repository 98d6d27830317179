#include "fuzz/studio.h"

#include "audio/audio.h"
#include "fuzz/fuzz.h"
#include "view/paint/image.h"
#include "view/svg/svg.h"
#include "view/view.h"

#include <string.h>

enum { SCREEN_WIDTH = 64, SCREEN_HEIGHT = 36 };

static struct {
    View *view;
    Audio *audio;
    ContentHash shown;
    bool has_game, has_art, is_showing;
} studio;

static SDL_Renderer *renderer(void) {
    static SDL_Renderer *made;
    if (!made) { made = SDL_CreateSoftwareRenderer(image_create(SCREEN_WIDTH, SCREEN_HEIGHT)); }
    require(made, SDL_GetError());
    return made;
}

Canvas *studio_canvas(void) {
    static Canvas *canvas;
    Error error;
    if (!canvas) { canvas = canvas_create(renderer(), &error); }
    require(canvas, error.text);
    return canvas;
}

void studio_begin(void) {
    Error error;
    if (!studio.view) { studio.view = view_create(renderer(), fuzz_folders(NULL), &error); }
    require(studio.view, error.text);
    if (!studio.audio) { studio.audio = audio_open_offline(fuzz_folders(NULL)); }
    audio_follow(studio.audio, NULL, vec(0, 0));
    studio.has_game = false;
}

void studio_visit(const PackSet *packs) {
    ContentFolders folders = fuzz_folders(NULL);
    folders.visiting = packs;
    view_set_folders(studio.view, folders);
    audio_set_folders(studio.audio, folders);
}

static void load(const Content *content) {
    Error error;
    studio.has_game = true;
    studio.shown = content->hash;
    studio.has_art = view_load(studio.view, content, &error);
    require_of_seed(studio.has_art, &error);
    audio_choose_music(studio.audio, content->level.music.text);
}

static void follow(const Frame *frame, bool draws) {
    const float seconds = 4.0F / TICKS_PER_SECOND;
    (draws ? view_draw : view_skip)(studio.view, frame, seconds);
    audio_follow(studio.audio, frame, view_centre(studio.view));
    if (!draws) { return; }
    SDL_RenderFlush(renderer());
    Stereo block[BLOCK_SAMPLES];
    audio_render(studio.audio, block, BLOCK_SAMPLES);
}

void studio_show(const Frame *frame, bool draws) {
    if (!frame) { return; }
    studio.is_showing = true;
    if (!studio.has_game || memcmp(&studio.shown, &frame->content->hash, sizeof studio.shown) != 0) {
        load(frame->content);
    }
    if (studio.has_art) { follow(frame, draws); }
    studio.is_showing = false;
}

static void require_asset(const char *path) {
    if (!studio.is_showing) { return; }
    Path assets = path_format("%s/assets/", fuzz_folders(NULL).built_in);
    require(strncmp(path, assets.text, strlen(assets.text)) == 0 && !strstr(path + strlen(assets.text), "../"),
            "a level's names lead only to files under assets/");
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and the sanitizer choose these names.
/* Fontconfig keeps offsets in place of pointers, so what it holds looks lost. */
const char *__lsan_default_suppressions(void) { return "leak:libfontconfig"; }

bool __real_file_read(const char *path, size_t size_max, Bytes *out, Error *error);

bool __wrap_file_read(const char *path, size_t size_max, Bytes *out, Error *error) {
    require_asset(path);
    return __real_file_read(path, size_max, out, error);
}

bool __wrap_svg_rasterise(const char *path, float density, SvgCost *spent, SvgImages *out, Error *error) {
    (void)density, (void)spent, (void)error;
    require_asset(path);
    *out = (SvgImages){.bounds = {-8, -8, 16, 16}, .base = image_create(2, 2)};
    SDL_FillRect(out->base, NULL, UINT32_MAX);
    return true;
}
// NOLINTEND(bugprone-reserved-identifier)
