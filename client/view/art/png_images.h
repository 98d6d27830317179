/* PNG files as images to draw, within the same limits on a level's pictures as SVG. */
#pragma once

#include "content/content_files.h"
#include "view/svg/svg.h"

/* As svg_rasterise, for a picture of content/png_picture.h. It is made smaller to suit `density`, but never larger. */
bool png_images_load(ContentFolders folders, const ContentFile *file, float density, SvgCost *spent, SvgImages *out,
                     Error *error);
