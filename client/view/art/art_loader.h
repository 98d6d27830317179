/* Pictures from assets/art, each rasterised into the atlas once. One set serves every colour of player and attack. */
#pragma once

#include "content/content.h"
#include "content/content_files.h"
#include "core/text.h"
#include "view/paint/sprite.h"
#include "view/svg/svg.h"

#include <stdio.h>
#include <string.h>

enum { PICTURES_MAX = 320, ART_NAME_SIZE = 64 };

typedef struct {
    char name[ART_NAME_SIZE];
    Sprite base, lit;
    Sprite glow;       /* `lit`, blurred. */
    Sprite silhouette; /* White, and a little fatter than the picture. */
} Picture;

typedef struct ArtLoader ArtLoader;
struct MapArt;
struct NamedIcon;
struct Panel;

/* What becomes of the pictures that the files name. The game's makes textures of them, and `check` has its own. */
typedef struct {
    bool (*picture)(ArtLoader *loader, const char *name, Error *error); /* Into the loader's next one. */
    /* With its lit group tinted once and for all. A `sharpness` below 1 blurs it. */
    bool (*panel)(struct Panel *panel, ArtLoader *loader, const char *name, Color lit, float sharpness, Error *error);
    bool (*icon)(struct NamedIcon *icon, ArtLoader *loader, const char *name, Error *error);
    void (*map)(struct MapArt *art, ArtLoader *loader, const LevelDrawing *drawing);
    void (*note_missing)(ArtLoader *loader, const char *message); /* Of a name that nothing has. */
} ArtPainter;

struct ArtLoader {
    const ArtPainter *painter;
    Canvas *canvas; /* Without one, pictures are only requested of the SVG renderer, and are left empty. */
    ContentFolders folders;
    float density;   /* Real pixels to a pixel of art, at the closest camera. */
    float sharpness; /* The share of that which pictures in the atlas get. */
    bool is_full;    /* One of them has found no room. */
    bool will_retry; /* With less sharpness, so once it is full no more is drawn or logged. */
    SvgCost spent;
    Error first_fault; /* Why a picture that exists got the stand-in; empty if none did. */
    int count;
    Picture pictures[PICTURES_MAX];
};

/* What suits the window's present size. */
float art_loader_density_for(const Canvas *canvas);

/* Forgets every picture, and suits those to come to the window's present size. */
void art_loader_reset(ArtLoader *loader, Canvas *canvas, ContentFolders folders);

/* Lasts until the next reset. NULL when not even the stand-in can be loaded. */
const Picture *art_loader_picture(ArtLoader *loader, const char *name, Error *error);

/* How a picture's images are kept. They are released after the call, and the error gives only the cause. */
typedef struct {
    bool (*keep)(void *context, SvgImages *images, Error *error);
    void *context;
} PictureUse;

/* Draws assets/art/NAME.svg or NAME.png. One that is missing, wrong or cannot be kept is logged, and gets the stand-in.
 */
bool art_loader_load(ArtLoader *loader, const char *name, float density, PictureUse use, Error *error);

/* assets/FOLDER/NAME.json; when it is missing, logs that and gives FOLDER/stand_in.json. */
ContentFile art_loader_find(ArtLoader *loader, const char *folder, const char *name);

/* The same for a picture of assets/art. */
ContentFile art_loader_find_picture(ArtLoader *loader, const char *name);

/* Base, then the lit group in `lit`, then its glow. The alpha of `lit` fades all three. */
void picture_draw(Canvas *canvas, const Picture *picture, Transform place, Color lit, float glow);
