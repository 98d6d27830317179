#include "scenes/screens/grade_card.h"

#include "scenes/ui/widgets.h"

static const float STAR_SECONDS = 0.06F, LETTER_AGE = 0.85F;

static Color color_of_grade(Grade grade) {
    static const uint32_t COLORS[GRADE_COUNT] = {0x9AA0CF, 0x9AA0CF, 0xC9B4FF, 0x7DFF6A, 0x35E6FF, 0xFFC53D};
    return color_hex(COLORS[grade]);
}

void draw_grade_letter(Canvas *canvas, Grade grade, Vec at, float size, float alpha) {
    canvas_text(canvas, GRADE_LETTERS[grade], at,
                (TextStyle){FONT_TITLE, size, 0, ALIGN_CENTRE, color_fade(color_of_grade(grade), alpha), 0});
}

static void draw_seal(Canvas *canvas, Grade grade, Vec at, float radius, float age) {
    float landed = ease_out(progress(age, LETTER_AGE, LETTER_AGE + 0.2F)), shown = progress(age, 0, 0.3F);
    float wave = progress(age, LETTER_AGE, LETTER_AGE + 0.6F);
    Color color = color_mix(COLOR_PANEL_EDGE, color_of_grade(grade), landed);
    Vec corners[4];
    for (int corner = 0; corner < 4; corner++) { corners[corner] = vec_along(at, heading(90 * (float)corner), radius); }
    canvas_glow(canvas, at, vec(2 * radius, 2 * radius), color_light(color, 0.3F * landed));
    canvas_polygon(canvas, corners, 4, color_fade(color_mix(COLOR_PANEL, color, 0.14F), shown));
    canvas_outline(canvas, corners, 4, 3, color_fade(color, shown));
    canvas_ring(canvas, at, radius * (0.8F + ease_out(wave)), 3, color_fade(color, landed * (1 - wave)));
    draw_grade_letter(canvas, grade, at, roundf(radius * 1.05F), landed);
}

static Line figure_of(const Grading *grading, Graded part, int32_t millis) {
    int value = grading->parts[part].value;
    if (part == GRADED_TIME) { return line_of("%s", run_time_format(millis).text); }
    return part == GRADED_PARRIES ? line_of("%d/%d", value, grading->blows) : line_of("%d", value);
}

static void draw_stars(Canvas *canvas, int stars, Vec centre, float radius, float age) {
    for (int star = 0; star < STARS_MAX; star++) {
        Vec at = vec(centre.x + 2.3F * radius * (float)(star - 1), centre.y);
        float came = star < stars ? progress(age - STAR_SECONDS * (float)star, 0, 0.18F) : 0;
        canvas_disc(canvas, at, radius / 3.5F, color_fade(COLOR_TEXT_DIM, 0.5F * saturate(age * 4 + 2)));
        draw_star(canvas, at, radius * (1 + 0.8F * (1 - came)), color_fade(COLOR_PARRY, came));
    }
}

void draw_grade_card(Canvas *canvas, const Grading *grading, int32_t millis, Rect place, float age) {
    static const char *const CAPTIONS[GRADED_COUNT] = {"TIME", "HITS TAKEN", "PARRIED", "TEAM PLAY"};
    float shown = progress(age, 0, 0.3F), radius = place.height * 0.66F, scale = MIN(place.height / 76, 1);
    float y = rect_centre(place).y, left = place.x + 2 * radius + 8;
    float pitch = (place.x + place.width - 14 - left) / (float)grading->part_count;
    canvas_panel(canvas, (Rect){place.x + radius * 0.8F, place.y, place.width - radius * 0.8F, place.height},
                 color_fade(COLOR_PANEL, 0.9F * shown), color_fade(COLOR_PANEL_EDGE, shown));
    draw_seal(canvas, grading->grade, vec(place.x + radius, y), radius, age);
    for (int part = 0; part < grading->part_count; part++) {
        float x = left + pitch * ((float)part + 0.5F);
        TextStyle style = {FONT_BOLD, 12, 2, ALIGN_CENTRE, color_fade(COLOR_TEXT_DIM, shown), pitch - 6};
        draw_capitals_to_fit(canvas, CAPTIONS[part], vec(x, y - 25 * scale), style);
        style = (TextStyle){FONT_BOLD, roundf(24 * scale), 1, ALIGN_CENTRE, color_fade(COLOR_TEXT, shown), pitch - 4};
        draw_capitals_to_fit(canvas, figure_of(grading, (Graded)part, millis).text, vec(x, y - 2 * scale), style);
        draw_stars(canvas, grading->parts[part].stars, vec(x, y + 23 * scale), 10 * scale,
                   age - 0.1F - STAR_SECONDS * (float)(STARS_MAX * part));
    }
}

void draw_grade_advice(Canvas *canvas, const Grading *grading, Vec at, float width, float age) {
    Line advice = grading_advice(grading);
    Color color = color_fade(COLOR_TEXT, progress(age, LETTER_AGE, LETTER_AGE + 0.4F));
    draw_text_to_fit(canvas, advice.text, at, (TextStyle){FONT_TEXT, 18, 0, ALIGN_CENTRE, color, width});
}
