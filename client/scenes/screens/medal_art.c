#include "scenes/screens/medal_art.h"

#include "scenes/ui/widgets.h"

enum { EMBLEM_POINTS_MAX = 7, EMBLEM_SHAPES_MAX = 4 };

static const float BANNER_SECONDS = 3;

/* Convex, in tenths of the medal's radius. */
typedef struct {
    int count;
    Vec points[EMBLEM_POINTS_MAX];
} EmblemShape;

static const EmblemShape EMBLEMS[THEME_COUNT][EMBLEM_SHAPES_MAX] = {
    [THEME_CLEARS] = {{4, {{-4, -6}, {-2.6F, -6}, {-2.6F, 6}, {-4, 6}}}, {3, {{-2, -6}, {6, -2.5F}, {-2, 1}}}},
    [THEME_BRUTAL] = {{3, {{-1, -6}, {-2, -1}, {-6, 4}}},
                      {3, {{3, -6}, {1.8F, 1}, {-3, 6}}},
                      {3, {{6, -3}, {5, 2.6F}, {1, 6}}}},
    [THEME_GRADES] = {{4, {{-6, -4}, {0, 2}, {0, 4.5F}, {-4.5F, 4.5F}}},
                      {4, {{6, -4}, {0, 2}, {0, 4.5F}, {4.5F, 4.5F}}},
                      {3, {{0, -6}, {3.6F, 4}, {-3.6F, 4}}}},
    [THEME_PARRIES] = {{4, {{0, -7}, {1.9F, 0}, {0, 7}, {-1.9F, 0}}}, {4, {{-7, 0}, {0, 1.9F}, {7, 0}, {0, -1.9F}}}},
    [THEME_UNHURT] = {{6, {{0, -6}, {5, -4.4F}, {4.4F, 2.4F}, {0, 6.5F}, {-4.4F, 2.4F}, {-5, -4.4F}}}},
    [THEME_TEAM] = {{4, {{-5.5F, -5.5F}, {1, -1}, {5, 5}, {-1, 1}}}, {4, {{5.5F, -5.5F}, {1, 1}, {-5, 5}, {-1, -1}}}},
    [THEME_FIGHTERS] = {{4, {{0, -6.6F}, {2.7F, -3.9F}, {0, -1.2F}, {-2.7F, -3.9F}}},
                        {4, {{0, 6.6F}, {2.7F, 3.9F}, {0, 1.2F}, {-2.7F, 3.9F}}},
                        {4, {{-6.6F, 0}, {-3.9F, 2.7F}, {-1.2F, 0}, {-3.9F, -2.7F}}},
                        {4, {{6.6F, 0}, {3.9F, 2.7F}, {1.2F, 0}, {3.9F, -2.7F}}}},
    [THEME_GAUNTLET] = {{4, {{-5, 1}, {-2.3F, 1}, {-2.3F, 4.6F}, {-5, 4.6F}}},
                        {4, {{-1.4F, -2}, {1.4F, -2}, {1.4F, 4.6F}, {-1.4F, 4.6F}}},
                        {4, {{2.3F, -5}, {5, -5}, {5, 4.6F}, {2.3F, 4.6F}}}},
    [THEME_RANK] = {{4, {{0, -6}, {0, -2.8F}, {-5, 0.6F}, {-5, -2.6F}}},
                    {4, {{0, -6}, {0, -2.8F}, {5, 0.6F}, {5, -2.6F}}},
                    {4, {{0, -1}, {0, 2.2F}, {-5, 5.6F}, {-5, 2.4F}}},
                    {4, {{0, -1}, {0, 2.2F}, {5, 5.6F}, {5, 2.4F}}}},
};

static Color metal_of(int medal) {
    static const uint32_t METALS[MEDAL_METALS] = {0xE0905A, 0xD5DEF5, 0xFFC53D};
    return color_hex(METALS[medal % MEDAL_METALS]);
}

static void draw_shape(Canvas *canvas, const EmblemShape *shape, Vec at, Vec scale, Color color) {
    Vec points[EMBLEM_POINTS_MAX];
    for (int index = 0; index < shape->count; index++) {
        points[index] = vec_add(at, vec(shape->points[index].x * scale.x, shape->points[index].y * scale.y));
    }
    if (shape->count > 0) { canvas_polygon(canvas, points, shape->count, color); }
}

void draw_medal(Canvas *canvas, int medal, bool is_earned, Vec at, float radius, float alpha) {
    static const EmblemShape RIBBON = {4, {{0, 6}, {5, 4}, {9, 13}, {3.6F, 15}}};
    float tenth = radius / 10;
    Color metal = color_fade(is_earned ? metal_of(medal) : color_mix(COLOR_PANEL_EDGE, metal_of(medal), 0.1F), alpha);
    if (is_earned) {
        canvas_glow(canvas, at, vec(1.9F * radius, 1.9F * radius), color_light(metal, 0.14F));
        draw_shape(canvas, &RIBBON, at, vec(-tenth, tenth), color_fade(color_hex(0x7458D4), alpha));
        draw_shape(canvas, &RIBBON, at, vec(tenth, tenth), color_fade(color_hex(0x4A38A0), alpha));
    }
    canvas_disc(canvas, at, radius, is_earned ? metal : color_fade(COLOR_PANEL, alpha));
    canvas_ring(canvas, at, radius * (is_earned ? 0.86F : 0.96F), 1.5F, color_shade(metal, is_earned ? 0.6F : 1));
    for (int shape = 0; shape < EMBLEM_SHAPES_MAX; shape++) {
        draw_shape(canvas, &EMBLEMS[medal / MEDAL_METALS][shape], at, vec(tenth * 0.92F, tenth * 0.92F),
                   color_shade(metal, is_earned ? 0.2F : 1));
    }
}

void draw_new_medals(Canvas *canvas, const Kits *kits, MedalSet fresh, int owned, Rect place, float age) {
    int count = medals_in(fresh);
    if (count == 0 || age <= 0) { return; }
    int turn = (int)(age / BANNER_SECONDS) % count;
    for (int skipped = 0; skipped < turn; skipped++) { fresh &= fresh - 1; }
    int medal = __builtin_ctz(fresh);
    float shown = ease_out(progress(count > 1 ? fmodf(age, BANNER_SECONDS) : age, 0, 0.35F));
    float y = rect_centre(place).y, radius = place.height * 0.36F, left = place.x + 2 * radius + 44;
    Color metal = metal_of(medal);
    canvas_glow(canvas, rect_centre(place), vec(place.width * 0.6F, place.height), color_light(metal, 0.12F * shown));
    canvas_panel(canvas, place, color_fade(color_mix(COLOR_PANEL, metal, 0.08F), 0.94F), metal);
    draw_medal(canvas, medal, true, vec(place.x + radius + 28, y - radius * 0.2F), radius * (1.5F - shown / 2), shown);

    TextStyle style = {FONT_BOLD, 19, 3, ALIGN_LEFT, color_fade(metal, shown), place.x + place.width - left - 22};
    Line title = line_of("New medal: %s", MEDALS[medal].title);
    if (count > 1) { title = line_of("Medal %d of %d: %s", turn + 1, count, MEDALS[medal].title); }
    draw_capitals_to_fit(canvas, title.text, vec(left, y - place.height * 0.19F), style);
    Line prize = unlocked_by(kits, owned - count + turn + 1);
    Line line = prize.text[0] ? line_of("Unlocks %s.", prize.text) : line_of("%s", MEDALS[medal].line);
    style = (TextStyle){FONT_TEXT, 17, 0, ALIGN_LEFT, color_fade(COLOR_TEXT, shown), style.width_max};
    draw_text_to_fit(canvas, line.text, vec(left, y + place.height * 0.2F), style);
}
