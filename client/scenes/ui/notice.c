#include "scenes/ui/notice.h"

#include "platform/log.h"
#include "scenes/ui/widgets.h"

Error as_sentence(const char *text) {
    Error sentence;
    bool ends = text[0] && strchr(".?!", text[strlen(text) - 1]);
    error_set(&sentence, "%s%s", text, ends ? "" : ".");
    /* A path or an address keeps its spelling. */
    bool starts_with_word = text[strspn(text, "abcdefghijklmnopqrstuvwxyz")] == ' ';
    if (starts_with_word) { sentence.text[0] = (char)SDL_toupper(text[0]); }
    return sentence;
}

void notice_problem(Notice *notice, const Error *problem) {
    log_line(LOG_WARNING, "%s", problem->text);
    bool joins = notice->is_problem && notice->since == notice->now;
    if (!joins) {
        notice->text = line_of("%s", problem->text);
        notice->left_out = 0;
    } else if (strlen(notice->text.text) + strlen(problem->text) < sizeof(Error)) {
        notice->text = line_of("%s %s", as_sentence(notice->text.text).text, problem->text);
    } else {
        notice->left_out++;
    }
    notice->is_problem = true;
    notice->since = notice->now;
    notice->until = notice->now + 15 * MICROS_PER_SECOND;
}

void notice_standing_problem(Notice *notice, const Error *problem) {
    notice->is_problem = false;
    notice_problem(notice, problem);
    notice->until = INT64_MAX;
}

void notice_end_standing(Notice *notice) {
    if (notice->until == INT64_MAX) { notice->until = notice->now; }
}

void notice_news(Notice *notice, const char *text) {
    *notice = (Notice){.now = notice->now, .since = notice->now, .until = notice->now + 2 * MICROS_PER_SECOND};
    notice->text = line_of("%s", text);
}

void notice_news_to_note(Notice *notice, const char *text) {
    notice_news(notice, text);
    notice->until = notice->now + 10 * MICROS_PER_SECOND;
}

void draw_notice_band(Canvas *canvas, const char *text, Color edge, float alpha) {
    TextStyle style = {FONT_TEXT, 16, 0, ALIGN_CENTRE, color_fade(COLOR_TEXT, alpha), canvas->size.x - 100};
    char line[LINE_SIZE];
    float lines = 0;
    for (const char *rest = text; *rest; rest = take_line(canvas, rest, style, line)) { lines++; }
    Rect band = {0, 0, canvas->size.x, 22 + 23 * lines};
    canvas_flush(canvas);
    canvas_rect(canvas, band, color_fade(COLOR_INK, 0.94F * alpha));
    canvas_rect(canvas, (Rect){0, band.height, band.width, 2}, color_fade(edge, alpha));
    draw_paragraph(canvas, text, rect_centre(band), style);
}

void notice_draw(const Notice *notice, Canvas *canvas) {
    if (notice->now >= notice->until) { return; }
    Line text = notice->text;
    if (notice->left_out) {
        text = line_of("%s And %d more, printed in the terminal.", as_sentence(text.text).text, notice->left_out);
    }
    draw_notice_band(canvas, text.text, notice->is_problem ? COLOR_DODGE : COLOR_FOCUS,
                     saturate((float)(notice->until - notice->now) * 3 / (float)MICROS_PER_SECOND));
}
