/* A screen that asks one thing, with two answers. */
#pragma once

#include "scenes/screen.h"

enum { FIRST_ANSWER, SECOND_ANSWER };

void list_answers(const Screen *screen, Menu *menu, float y, const char *first, const char *second);
void draw_question(const Screen *screen, Canvas *canvas, float y, const char *heading, Color color, const char *subject,
                   const char *text);
