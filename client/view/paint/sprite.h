/* What the readers of art files need to know of drawing. They run without a window, in `riposte-server check`. */
#pragma once

#include "view/paint/color.h"
#include "view/paint/transform.h"

typedef struct Canvas Canvas;

/* A sprite of no width draws nothing. */
typedef struct {
    Rect bounds; /* Around its pivot. */
    Rect uv;
} Sprite;
