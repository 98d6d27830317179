/* The half of art_loader.h that needs no window. */
#include "content/png_picture.h"
#include "view/art/art_loader.h"

static void note_stand_in(ArtLoader *loader, const char *folder, const char *name, const char *extension) {
    loader->painter->note_missing(
        loader, line_of("assets/%s/%s.%s is missing; drawing a stand-in", folder, name, extension).text);
}

ContentFile art_loader_find(ArtLoader *loader, const char *folder, const char *name) {
    ContentFile file = content_find(loader->folders, path_format("assets/%s/%s.json", folder, name).text);
    if (file.exists) { return file; }
    note_stand_in(loader, folder, name, "json");
    return content_find(loader->folders, path_format("assets/%s/stand_in.json", folder).text);
}

ContentFile art_loader_find_picture(ArtLoader *loader, const char *name) {
    ContentFile file = picture_find(loader->folders, name);
    if (file.exists) { return file; }
    note_stand_in(loader, "art", name, "svg");
    return picture_find(loader->folders, "stand_in");
}

const Picture *art_loader_picture(ArtLoader *loader, const char *name, Error *error) {
    for (int i = 0; i < loader->count; i++) {
        if (strcmp(loader->pictures[i].name, name) == 0) { return &loader->pictures[i]; }
    }
    if (loader->count == PICTURES_MAX) {
        error_set(error, "assets/art/%s.svg: is over the limit of %d pictures for a level's figures and props", name,
                  PICTURES_MAX);
        return NULL;
    }
    if (!loader->painter->picture(loader, name, error)) { return NULL; }
    Picture *picture = &loader->pictures[loader->count++];
    snprintf(picture->name, sizeof picture->name, "%s", name);
    return picture;
}
