/* A map's layers, as Tiled shows them when the middle of its window is where the camera's is. */
#pragma once

#include "view/paint/canvas.h"
#include "view/stage/map_art.h"

/* The canvas looks through the camera, which shows `view`. Behind the fighters, this begins with the background. */
void map_draw(Canvas *canvas, const MapArt *art, const LevelDrawing *drawing, Box view, bool in_front,
              int64_t milliseconds);
