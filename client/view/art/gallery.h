/* Pictures from assets/art, each rasterised into the atlas once. One set serves every colour of player and attack. */
#pragma once

#include "content/content.h"
#include "view/paint/canvas.h"

enum { PICTURES_MAX = 256, ART_NAME_SIZE = 64 };

typedef struct {
    char name[ART_NAME_SIZE];
    Sprite base, lit;
    Sprite glow;       /* `lit`, blurred. */
    Sprite silhouette; /* White, and a little fatter than the picture. */
} Picture;

typedef struct {
    Canvas *canvas;
    ContentFolders folders;
    float density; /* Real pixels to a pixel of art, at the closest camera. */
    int count;
    Picture pictures[PICTURES_MAX];
} Gallery;

/* What suits the window's present size. */
float gallery_density_for(const Canvas *canvas);

/* Forgets every picture, and suits those to come to the window's present size. */
void gallery_reset(Gallery *gallery, Canvas *canvas, ContentFolders folders);

/* Lasts until the next reset. A missing file gets a stand-in; a wrong one gives NULL. */
const Picture *gallery_picture(Gallery *gallery, const char *name, Error *error);

/* Where assets/FOLDER/NAME.EXTENSION is; when it is missing, logs that and gives FOLDER/stand_in.EXTENSION. */
Path gallery_find(const Gallery *gallery, const char *folder, const char *name, const char *extension);

/* Base, then the lit group in `lit`, then its glow. The alpha of `lit` fades all three. */
void picture_draw(Canvas *canvas, const Picture *picture, Transform place, Color lit, float glow);
