/* A line across the top of any scene, for trouble that does not stop the game. */
#pragma once

#include "scenes/app.h"

/* An error's text with a capital and a full stop. */
Error as_sentence(const char *text);

/* Also logs it. Problems of one moment show together. */
void notice_problem(App *app, const Error *problem);

/* The same, alone, and in a session it stays until the next notice. */
void notice_standing_problem(App *app, const Error *problem);

/* Good news, which is brief and replaces any problem. */
void notice_news(App *app, const char *text);

void notice_draw(const App *app, Canvas *canvas);
