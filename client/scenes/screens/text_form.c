#include "scenes/screens/text_form.h"

void text_form_list(const Screen *screen, Menu *menu) {
    const TextForm *form = screen->state;
    entry_list(&form->entry, menu, screen->size, screen->devices->in_use, form->submit_label);
}

Entry *text_form_entry(const Screen *screen) {
    TextForm *form = screen->state;
    return &form->entry;
}

void text_form_draw(const Screen *screen, Canvas *canvas) {
    const TextForm *form = screen->state;
    entry_draw_page(&form->entry, canvas, screen->devices, form->heading, form->help, screen_age(screen));
}
