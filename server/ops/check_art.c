#include "ops/check_art.h"

#include "audio/music.h"
#include "content/plain_svg.h"
#include "view/art/art.h"
#include "view/art/map_images.h"
#include "view/art/picture_cost.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    FileName name;
    SvgCost cost;
    Vec drawn_size, lit_size; /* In art pixels, without clear margins. */
} MeasuredPicture;

struct ArtCheck {
    Art art; /* First, like its loader, so that a painter can find the rest. */
    ContentFolders folders;
    CheckReport *report;
    const Content *content;    /* Whose art is being checked, or NULL. */
    bool has_built_in_art;     /* A server may be installed without it. */
    MeasuredPicture *measured; /* Levels share most of theirs. */
    size_t measured_count;
    AtlasSkyline atlas; /* The smaller of the game's two, which is full first. */
    Bank bank;
};

static_assert(offsetof(ArtCheck, art.loader) == 0, "a loader is also its check");
static ArtCheck *check_of(ArtLoader *loader) { return (ArtCheck *)loader; }

static void check_plain_on_windows(ArtCheck *check, const char *path, const char *document) {
    if (!document) { return; }
    PlainSvg plain = plain_svg_of(document, 1, 1);
    if (plain.left_out[0]) {
        report_warning(check->report,
                       line_of("%s: Windows draws it without %s, until `riposte pack` on Linux makes it a PNG", path,
                               plain.left_out)
                           .text);
    }
    free(plain.text);
}

static bool measure_svg(ArtCheck *check, const char *path, MeasuredPicture *out, Error *error) {
    SvgDocuments documents;
    bool ok = svg_documents_read(path, &out->cost, &documents, error);
    out->drawn_size = documents.drawn_size;
    out->lit_size = documents.lit_size;
    if (ok) {
        check_plain_on_windows(check, path, documents.base);
        check_plain_on_windows(check, path, documents.lit);
    }
    if (ok && documents.linking_line > 0) {
        ok = error_set(error, "%s: line %d: %s", path, documents.linking_line, SVG_LINK_RULE);
    }
    svg_documents_release(&documents);
    return ok;
}

static bool measure_drawn_part(const ContentFile *file, Bytes bytes, Vec page, Vec *size, Error *error) {
    PngImage image;
    if (!bytes.data) { return true; }
    if (!png_decode(bytes, &image, error)) { return error_set(error, "%s: %s", file->path.text, error->text); }
    PixelBox box = pixels_visible_part(image.pixels, image.width, image.height, image.width);
    *size = vec((float)box.width * MIN(page.x / (float)image.width, 1 / SHARPNESS_MIN),
                (float)box.height * MIN(page.y / (float)image.height, 1 / SHARPNESS_MIN));
    free(image.pixels);
    return true;
}

static bool measure_png(const ArtCheck *check, const ContentFile *file, MeasuredPicture *out, Error *error) {
    PngPicture picture;
    bool ok = png_picture_read(check->folders, file, &picture, error) &&
              measure_drawn_part(file, picture.base, picture.size, &out->drawn_size, error) &&
              measure_drawn_part(file, picture.lit, picture.size, &out->lit_size, error);
    if (ok) { out->cost = png_picture_cost(&picture); }
    png_picture_release(&picture);
    return ok;
}

static MeasuredPicture measure_once(ArtCheck *check, const ContentFile *file) {
    for (size_t at = 0; at < check->measured_count; at++) {
        if (strcmp(check->measured[at].name.text, file->name.text) == 0) { return check->measured[at]; }
    }
    MeasuredPicture measured = {.name = file->name};
    Error error;
    content_note_use(file);
    if (!(picture_is_svg(file) ? measure_svg(check, file->path.text, &measured, &error)
                               : measure_png(check, file, &measured, &error))) {
        report_fault(check->report, error.text);
    }
    check->measured = reallocate(check->measured, check->measured_count + 1, sizeof *check->measured);
    return check->measured[check->measured_count++] = measured;
}

static bool is_built_in_picture(const char *name) {
    static const char *const NAMES[] = {
#include "built_in_pictures.inc"
    };
    return text_find(name, NAMES, COUNT_OF(NAMES)) >= 0;
}

static MeasuredPicture measure(ArtLoader *loader, const char *name) {
    ArtCheck *check = check_of(loader);
    ContentFile file = !check->has_built_in_art && is_built_in_picture(name) ? picture_find(check->folders, name)
                                                                             : art_loader_find_picture(loader, name);
    MeasuredPicture measured = file.exists ? measure_once(check, &file) : (MeasuredPicture){0};
    Error error;
    if (!svg_spend(&loader->spent, measured.cost, &error)) {
        report_fault(check->report, line_of("%s: %s", file.path.text, error.text).text);
    }
    return measured;
}

static bool finds_room(ArtCheck *check, Vec size, int margin) {
    return size.x <= 0 || size.y <= 0 ||
           skyline_reserve(&check->atlas, (int)ceilf(size.x) + 2 * margin, (int)ceilf(size.y) + 2 * margin,
                           &(PixelBox){0});
}

/* These three are always true, so that the readers go on to the other pictures. */

static bool measure_sprites(ArtLoader *loader, const char *name, Error *error) {
    (void)error;
    ArtCheck *check = check_of(loader);
    MeasuredPicture measured = measure(loader, name);
    Vec drawn = vec_scale(measured.drawn_size, SHARPNESS_MIN), lit = vec_scale(measured.lit_size, SHARPNESS_MIN);
    if (!finds_room(check, drawn, 0) || !finds_room(check, lit, 0) ||
        !finds_room(check, vec_scale(measured.lit_size, GLOW_DENSITY), GLOW_RADIUS) ||
        !finds_room(check, vec(MAX(drawn.x, lit.x), MAX(drawn.y, lit.y)), SILHOUETTE_RADIUS)) {
        report_fault(check->report,
                     line_of("%s: no room is left for it in the texture that holds a level's figures and props; make "
                             "it or others smaller",
                             picture_find(check->folders, name).path.text)
                         .text);
    }
    return true;
}

static bool measure_panel(Panel *panel, ArtLoader *loader, const char *name, Color lit, float sharpness, Error *error) {
    (void)panel, (void)lit, (void)sharpness, (void)error;
    measure(loader, name);
    return true;
}

static bool measure_icon(NamedIcon *icon, ArtLoader *loader, const char *name, Error *error) {
    (void)icon, (void)error;
    measure(loader, name);
    finds_room(check_of(loader), vec(SMALL_ICON_SIDE, SMALL_ICON_SIDE), 0);
    return true;
}

static void measure_map(MapArt *art, ArtLoader *loader, const LevelDrawing *drawing) {
    (void)art;
    CheckReport *report = check_of(loader)->report;
    int64_t spent = 0;
    int64_t tile_pixels = 0;
    Error error;
    for (int index = 0; index < drawing->image_count; index++) {
        const DrawnImage *drawn = &drawing->images[index];
        PngImage image;
        if (!map_image_read(loader->folders, drawn, &spent, &image, &error)) {
            bool exists = content_find(loader->folders, drawn->name.text).exists;
            (exists ? report_fault : report_missing)(report, error.text);
            continue;
        }
        for (const DrawnTile *tile = drawing->tiles; tile < drawing->tiles + drawing->tile_count; tile++) {
            if (tile->image != index) { continue; }
            PixelBox box = map_tile_in_image(tile, &image);
            tile_pixels += (int64_t)box.width * box.height;
            if (box.width == 0) {
                report_missing(
                    report,
                    line_of("%s: is too small for the tiles that the map takes from it", drawn->name.text).text);
            }
        }
        free(image.pixels);
    }
    if (!map_tiles_fit(tile_pixels, &error)) { report_fault(report, error.text); }
}

/* An enemy that names no rig, and has none of its own name, is a sketch and no mistake. */
static bool is_of_a_sketch(const Content *content, const char *message) {
    for (int index = 0; content && index < content->enemy_count; index++) {
        const Enemy *enemy = &content->enemies[index];
        Line rig = line_of("assets/rigs/%s.json is missing", enemy->name.text);
        if (strcmp(enemy->rig.text, enemy->name.text) == 0 && strstr(message, rig.text)) { return true; }
    }
    return false;
}

static void note_missing(ArtLoader *loader, const char *message) {
    ArtCheck *check = check_of(loader);
    (is_of_a_sketch(check->content, message) ? report_warning : report_missing)(check->report, message);
}

static ArtLoader *start_afresh(ArtCheck *check, const Content *content) {
    static const ArtPainter MEASURER = {measure_sprites, measure_panel, measure_icon, measure_map, note_missing};
    art_release(&check->art);
    check->content = content;
    check->atlas = skyline_of_empty(ATLAS_ART, SMALL_ATLAS_SIDE);
    check->art.loader.painter = &MEASURER;
    check->art.loader.folders = check->folders;
    return &check->art.loader;
}

ArtCheck *art_check_create(ContentFolders folders, CheckReport *report) {
    ArtCheck *check = allocate(1, sizeof *check);
    check->folders = folders;
    check->report = report;
    check->has_built_in_art = picture_find((ContentFolders){.built_in = folders.built_in}, "stand_in").exists;
    return check;
}

void art_check_destroy(ArtCheck *check) {
    art_release(&check->art);
    bank_free(&check->bank);
    free(check->measured);
    free(check);
}

static const Bank *bank_of(ArtCheck *check) {
    Error error;
    if (check->bank.count == 0 && !bank_load(&check->bank, check->folders, &error)) {
        report_fault(check->report, error.text);
    }
    return &check->bank;
}

/* Gives the name of its boss theme. */
static Name check_piece(ArtCheck *check, const char *name) {
    ContentFile file = content_find(check->folders, path_format("assets/music/%s.json", name).text);
    if (!file.exists) {
        report_missing(check->report, line_of("assets/music/%s.json is missing", name).text);
        return (Name){0};
    }
    Error error;
    MusicPiece *piece = piece_load(&file, bank_of(check), &error);
    Name theme = piece ? piece->boss_theme : (Name){0};
    if (!piece) { report_fault(check->report, error.text); }
    piece_destroy(piece);
    return theme;
}

void check_music(ArtCheck *check, const char *name) {
    Name theme = check_piece(check, name);
    if (theme.text[0]) { check_piece(check, theme.text); }
}

void check_sounds(ArtCheck *check, const ContentFile *file) {
    Bank own = {0};
    Error error;
    if (!bank_add_file(&own, file, &error)) { report_fault(check->report, error.text); }
    bank_free(&own);
    bank_of(check);
}

void check_level_art(ArtCheck *check, const Content *content) {
    Error error;
    start_afresh(check, content);
    if (!art_read(&check->art, &error) || (content && !art_load_level(&check->art, content, &error))) {
        report_fault(check->report, error.text);
    }
    if (content && content->level.music.text[0]) { check_music(check, content->level.music.text); }
}

void check_rig(ArtCheck *check, const char *name) {
    Error error;
    Rig *rig = rig_load(start_afresh(check, NULL), name, &error);
    if (!rig) { report_fault(check->report, error.text); }
    rig_destroy(rig);
}

void check_scenery(ArtCheck *check, const char *name) {
    Error error;
    Scenery *scenery = scenery_load(start_afresh(check, NULL), name, &error);
    if (!scenery) { report_fault(check->report, error.text); }
    scenery_destroy(scenery);
}

void check_picture(ArtCheck *check, const char *name) { measure(start_afresh(check, NULL), name); }

void check_map_image(ArtCheck *check, const FileName *name) {
    PngImage image;
    Error error;
    if (!map_image_read(check->folders, &(DrawnImage){.name = *name}, &(int64_t){0}, &image, &error)) {
        report_fault(check->report, error.text);
    }
    free(image.pixels);
}
