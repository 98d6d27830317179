#include "scenes/ui/question.h"

#include "scenes/ui/widgets.h"

void list_answers(const Screen *screen, Menu *menu, float y, const char *first, const char *second) {
    menu_add(menu, (MenuItem){.id = FIRST_ANSWER, .place = page_button(screen->size, y, 0), .label = first});
    menu_add(menu, (MenuItem){.id = SECOND_ANSWER, .place = page_button(screen->size, y, 1), .label = second});
}

void draw_question(const Screen *screen, Canvas *canvas, float y, const char *heading, Color color, const char *subject,
                   const char *text) {
    draw_curtain(canvas);
    draw_heading(canvas, heading, page_at(screen->size, y), 40, color, screen_age(screen));
    canvas_text(canvas, subject, page_at(screen->size, y + 76),
                (TextStyle){FONT_TEXT, 19, 0, ALIGN_CENTRE, COLOR_TEXT_DIM, page_width(screen->size)});
    draw_prose(canvas, text, y + 164, 19, COLOR_TEXT);
}
