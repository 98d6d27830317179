/* A small picture of a level for menus: its scenery, with the hero facing one of its enemies. */
#pragma once

#include "view/art/art.h"
#include "view/paint/canvas.h"

enum { POSTER_WIDTH = 576, POSTER_HEIGHT = 324 };

/* Loads the level's art coarsely, in place of any that `canvas` holds.
 * The caller destroys the texture. NULL when the art is wrong. */
SDL_Texture *poster_paint(Canvas *canvas, const Art *art, const Content *content, Error *error);
