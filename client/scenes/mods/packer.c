#include "scenes/mods/packer.h"

#include "audio/music.h"
#include "content/png_picture.h"
#include "platform/log.h"
#include "view/art/art.h"
#include "view/paint/image.h"

#include <stdlib.h>

/* The most that any window asks for. */
#define PACKED_DENSITY 2.0F

typedef struct {
    ContentFolders folders;
    ContentWatch watch;
    int only;         /* The overlay to pack, or NO_OVERLAY for every loose file that is not built in. */
    PackPart reading; /* What is being loaded. A map may name any file as its picture. */
    ContentFiles used;
    Names missing; /* A line for each name that nothing has. */
} Packer;

bool is_svg_art(const char *name) { return strncmp(name, "assets/art/", 11) == 0 && path_has_extension(name, ".svg"); }

static void note_use(void *context, const ContentFile *file) {
    Packer *packer = context;
    ContentFiles *used = &packer->used;
    bool is_wanted = packer->only == NO_OVERLAY ? file->root_length > 0 : file->overlay == packer->only;
    if (!is_wanted || !(pack_part_holds(packer->reading, file->name.text) || is_svg_art(file->name.text))) { return; }
    for (size_t index = 0; index < used->count; index++) {
        if (strcmp(used->items[index].path.text, file->path.text) == 0) { return; }
    }
    used->items = reallocate(used->items, used->count + 1, sizeof *file);
    used->items[used->count++] = *file;
}

static void packer_start(Packer *packer, ContentFolders folders, int only) {
    *packer = (Packer){.folders = folders, .watch = {note_use, packer}, .only = only};
    packer->folders.watch = &packer->watch;
}

static void packer_release(Packer *packer) {
    free(packer->used.items);
    names_free(&packer->missing);
}

static Names *missing_from(ContentFolders folders) { return &((Packer *)folders.watch->context)->missing; }

static void note_missing(ArtLoader *loader, const char *message) { names_add(missing_from(loader->folders), message); }

static bool load_music(ContentFolders folders, const char *name, const Bank *bank, bool with_theme, Error *error) {
    ContentFile file = content_find(folders, path_format("assets/music/%s.json", name).text);
    if (!file.exists) {
        if (name[0]) { names_add(missing_from(folders), line_of("assets/music/%s.json is missing", name).text); }
        return true;
    }
    MusicPiece *piece = piece_load(&file, bank, error);
    bool ok = piece && (!with_theme || load_music(folders, piece->boss_theme.text, bank, false, error));
    piece_destroy(piece);
    return ok;
}

static bool load_art_and_music(ContentFolders folders, const Content *content, const Bank *bank, Error *error) {
    Art *art = allocate(1, sizeof *art);
    art_loader_reset(&art->loader, NULL, folders);
    ArtPainter painter = *art->loader.painter;
    painter.note_missing = note_missing;
    art->loader.painter = &painter;
    bool ok = art_read(art, error) && art_load_level(art, content, error);
    art_release(art);
    free(art);
    return ok && load_music(folders, content->level.music.text, bank, true, error) &&
           load_music(folders, "tutorial", bank, true, error) && load_music(folders, "title", bank, true, error);
}

/* A file that did not load may be anything, so none that was read along with it is kept. */
static bool note_art(Packer *packer, const Catalog *catalog, Error *error) {
    packer->reading = PACK_ART;
    Bank bank = {0};
    size_t sound = packer->used.count;
    bool all_load = bank_load(&bank, packer->folders, error);
    if (!all_load) { packer->used.count = sound; }
    for (int index = 0; index < catalog->level_count; index++) {
        Error cause;
        sound = packer->used.count;
        if (load_art_and_music(packer->folders, catalog->levels[index], &bank, &cause)) { continue; }
        packer->used.count = sound;
        if (all_load) { *error = cause; }
        all_load = false;
    }
    bank_free(&bank);
    return all_load;
}

static Bytes encode(const SDL_Surface *image) {
    return image ? png_encode((PngImage){image->w, image->h, image->pixels}) : (Bytes){0};
}

static bool pack_svg(const ContentFile *file, Pack *pack, Error *error) {
    SvgImages images;
    if (!svg_rasterise(file->path.text, PACKED_DENSITY, &(SvgCost){0}, &images, error)) { return false; }
    PngPicture picture = {.size = {images.bounds.width, images.bounds.height},
                          .pivot = {-images.bounds.x, -images.bounds.y},
                          .base = encode(images.base),
                          .lit = encode(images.lit)};
    svg_release(&images);
    bool ok = MAX(picture.base.size, picture.lit.size) <= PNG_SIZE_MAX ||
              error_set(error, "%s: as PNG it is over the limit of %d MiB", file->path.text, PNG_SIZE_MAX >> 20);
    ok = ok && png_picture_pack(&picture, file->name.text, pack, error);
    png_picture_release(&picture);
    return ok;
}

/* Reading a picture notes the files that go with it. */
static bool note_companions(Packer *packer, const ContentFile *file, Error *error) {
    if (strncmp(file->name.text, "assets/art/", 11) != 0) { return true; }
    size_t before = packer->used.count;
    PngPicture picture;
    bool ok = png_picture_read(packer->folders, file, &picture, error) || packer->used.count == before;
    png_picture_release(&picture);
    if (!ok) { packer->used.count = before; }
    return ok;
}

static bool pack_png(Packer *packer, const ContentFile *file, Pack *pack, Error *error) {
    Bytes bytes;
    PngImage image;
    if (!content_read(file, PNG_SIZE_MAX, &bytes, error)) { return false; }
    bool ok = png_decode(bytes, &image, error) || error_set(error, "%s: %s", file->path.text, error->text);
    ok = ok && note_companions(packer, file, error) && pack_add(pack, file->name.text, png_without_notes(bytes), error);
    free(image.pixels);
    free(bytes.data);
    return ok;
}

static bool pack_file(Packer *packer, ContentFile file, Pack *pack, Error *error) {
    if (!content_stays_inside(&file, error)) { return false; }
    /* That may be the host's home, and a map from a stranger can name any picture in it. */
    if (content_is_above_map(&file)) {
        return error_set(error, "%s: is outside the map's folder, and no content folder holds it", file.path.text);
    }
    if (is_svg_art(file.name.text)) { return pack_svg(&file, pack, error); }
    if (path_has_extension_in_any_case(file.name.text, ".png")) { return pack_png(packer, &file, pack, error); }
    Bytes bytes;
    return content_read(&file, PACK_SIZE_MAX, &bytes, error) && pack_add(pack, file.name.text, bytes, error);
}

/* Fails on a file that was read and then skipped, or that keeps a level from loading. Others draw a warning. */
static bool check_skipped(const Packer *packer, const SkippedFiles *skipped, Error *error) {
    for (const SkippedFile *file = skipped->items; file < skipped->items + skipped->count; file++) {
        bool matters = file->level.text[0];
        for (size_t index = 0; index < packer->used.count; index++) {
            matters |= strstr(file->cause.text, packer->used.items[index].path.text) != NULL;
        }
        if (matters) { return error_set(error, "%s", file->cause.text); }
        log_line(LOG_WARNING, "%s", file->cause.text);
    }
    return true;
}

Pack *packer_pack_last(ContentFolders folders, Error *error) {
    int last = 0;
    while (folders.overlays[last + 1]) { last++; }
    Packer packer;
    packer_start(&packer, folders, last);
    Catalog catalog;
    Pack *pack = pack_create(folders.overlays[last]);
    bool ok = catalog_load(&catalog, packer.folders, error) && check_skipped(&packer, &catalog.skipped, error);
    packer.folders = catalog.folders;
    ok = ok && note_art(&packer, &catalog, error);
    for (size_t index = 0; ok && index < packer.used.count; index++) {
        ok = pack_file(&packer, packer.used.items[index], pack, error);
    }
    ok = ok && (pack->count > 0 || error_set(error, "%s: holds nothing that the game uses", pack->label));
    for (size_t index = 0; ok && index < packer.missing.count; index++) {
        log_line(LOG_WARNING, "%s", packer.missing.items[index]);
    }
    catalog_free(&catalog);
    packer_release(&packer);
    if (!ok) { pack_destroy(pack); }
    return ok ? pack : NULL;
}

static bool has_loose_folder(ContentFolders folders) {
    bool has = folders.adopted != NULL;
    for (const char **overlay = folders.overlays; *overlay; overlay++) {
        has |= path_status(*overlay).kind == PATH_FOLDER;
    }
    return has;
}

bool packer_offer_art(Catalog *catalog, ContentFolders folders, Error *error) {
    if (!has_loose_folder(folders)) { return true; }
    Packer packer;
    packer_start(&packer, folders, NO_OVERLAY);
    Error cause;
    if (!note_art(&packer, catalog, &cause)) { log_line(LOG_WARNING, "%s; guests will lack that art", cause.text); }
    Pack *made[OVERLAYS_MAX] = {0};
    for (size_t index = 0; index < packer.used.count; index++) {
        ContentFile file = packer.used.items[index];
        int place = file.overlay == NO_OVERLAY ? OVERLAYS_MAX - 1 : file.overlay;
        if (!made[place]) {
            made[place] = pack_create(path_format("%.*s", (int)file.root_length, file.path.text).text);
        }
        if (!pack_file(&packer, file, made[place], &cause)) {
            log_line(LOG_WARNING, "%s; guests will lack it", cause.text);
        }
    }
    bool ok = catalog_offer_art(catalog, made, error);
    for (int place = 0; place < OVERLAYS_MAX; place++) { pack_destroy(made[place]); }
    packer_release(&packer);
    return ok;
}
