/* What every screen that asks for one line of text has in common. */
#pragma once

#include "scenes/screen.h"

/* The first member of such a screen's state. */
typedef struct {
    Entry entry;
    const char *heading, *help, *submit_label;
} TextForm;

/* For its ScreenType. */
void text_form_list(const Screen *screen, Menu *menu);
Entry *text_form_entry(const Screen *screen);
void text_form_draw(const Screen *screen, Canvas *canvas);
