/* A fighter on a menu: a moving preview over a plate with the name. */
#pragma once

#include "view/view.h"

enum { FIGHTER_PLATE_HEIGHT = 36 };

typedef struct {
    const Content *content; /* Any level's, since all have the same fighters. */
    int fighter;
    Color color;
    float clock;        /* Seconds for which it has shown. */
    float glow;         /* Of the focus, from 0 to 1. */
    const char *corner; /* A caption in its top corner. With NULL, it names the move that shows. */
} FighterCard;

/* One that is too low for a preview shows the name alone. */
void draw_fighter_card(View *view, FighterCard card, Rect place);
