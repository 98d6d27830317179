#include "scenes/screens/level_cards.h"

#include "core/text.h"
#include "platform/log.h"
#include "scenes/profile/campaign.h"
#include "scenes/ui/widgets.h"
#include "view/poster.h"

#include <stdio.h>

static const char *const PARTIES[PLAYERS_MAX] = {"SOLO", "TWO", "THREE", "FOUR"};

/* -1 for a level that only a server has. */
static int place_in_catalog(const LevelCards *cards, const LevelEntry *entry) {
    int place = MIN(cards->catalog->level_count, LEVELS_LISTED_MAX) - 1;
    while (place >= 0 && strcmp(cards->catalog->levels[place]->level.id.text, entry->id.text) != 0) { place--; }
    return place;
}

bool level_cards_paint_poster(LevelCards *cards, const LevelEntry *entry) {
    int place = place_in_catalog(cards, entry);
    if (place < 0 || cards->painted[place]) { return false; }
    if (!view_await_art(cards->view, cards->catalog->levels[place])) { return true; }
    Error error = {0};
    cards->painted[place] = true;
    cards->posters[place] = view_paint_poster(cards->view, cards->catalog->levels[place], &error);
    if (error.text[0]) { log_line(LOG_WARNING, "%s", error.text); }
    return true;
}

void level_cards_drop_posters(LevelCards *cards) {
    for (int index = 0; index < LEVELS_LISTED_MAX; index++) {
        if (cards->posters[index]) { SDL_DestroyTexture(cards->posters[index]); }
        cards->posters[index] = NULL;
        cards->painted[index] = false;
    }
}

/* Cropped to fill the place, keeping the ground in view. */
static void draw_poster(const LevelCards *cards, Canvas *canvas, const LevelEntry *entry, Rect place) {
    int at = place_in_catalog(cards, entry);
    if (at < 0 || !cards->posters[at]) {
        canvas_gradient_down(canvas, place, color_hex(0x2A2260), COLOR_PANEL);
        draw_star(canvas, rect_centre(place), place.height / 5, COLOR_PANEL_EDGE);
        return;
    }
    float zoom = MAX(place.width / POSTER_WIDTH, place.height / POSTER_HEIGHT);
    SDL_Rect part = {.w = (int)(place.width / zoom), .h = (int)(place.height / zoom)};
    part.x = (POSTER_WIDTH - part.w) / 2;
    part.y = (POSTER_HEIGHT - part.h) * 2 / 3;
    canvas_texture(canvas, cards->posters[at], &part, place, SDL_FLIP_NONE);
}

/* One star for each difficulty up to the hardest cleared, ending at `right`. The rest are dots. */
static void draw_medals(Canvas *canvas, int hardest, Vec right, float radius) {
    for (int difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        Vec at = vec(right.x - radius * (1 + 2.1F * (float)(DIFFICULTY_COUNT - 1 - difficulty)), right.y);
        if (difficulty <= hardest) {
            draw_star(canvas, at, radius, COLOR_PARRY);
        } else {
            canvas_disc(canvas, at, radius / 3, color_fade(COLOR_TEXT_DIM, 0.6F));
        }
    }
}

void draw_level_card(const LevelCards *cards, Canvas *canvas, const LevelEntry *entry, Rect place, float glow) {
    Rect plate = {place.x, place.y + place.height - 42, place.width, 42}, picture = place;
    picture.height -= plate.height;
    draw_poster(cards, canvas, entry, picture);
    canvas_rect(canvas, picture, color_fade(COLOR_INK, 0.22F * (1 - glow)));
    canvas_rect(canvas, plate, color_mix(COLOR_PANEL, color_hex(0x262252), glow));
    draw_capitals(canvas, campaign_caption(cards->catalog, entry->id.text).text, vec(plate.x + 9, plate.y + 12),
                  (TextStyle){FONT_BOLD, 11, 2, ALIGN_LEFT, color_mix(COLOR_TEXT_DIM, COLOR_FOCUS, glow), 0});
    TextStyle title = {FONT_BOLD, 14, 0, ALIGN_LEFT, COLOR_TEXT, plate.width - 14};
    draw_text_to_fit(canvas, entry->title, vec(plate.x + 9, plate.y + 29), title);
    draw_medals(canvas, clears_hardest(&cards->profile->clears, entry->id.text),
                vec(plate.x + plate.width - 6, plate.y + 12), 7);
    draw_frame(canvas, place, 1 + 2 * glow, color_mix(COLOR_PANEL_EDGE, COLOR_FOCUS, glow));
}

static void draw_times(const LevelCards *cards, Canvas *canvas, const LevelEntry *entry, const Content *content,
                       Rect table) {
    float column = table.width / (PLAYERS_MAX + 1), row = table.height / (DIFFICULTY_COUNT + 1);
    TextStyle caption = {FONT_BOLD, 12, 2, ALIGN_LEFT, COLOR_TEXT_DIM, 0};
    canvas_text(canvas, "BEST TIMES", vec(table.x + 10, table.y + row / 2), caption);
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        bool is_chosen = difficulty == profile_difficulty(cards->profile);
        Rect band = {table.x, table.y + row * (float)(difficulty + 1), table.width, row - 2};
        float y = rect_centre(band).y;
        canvas_rect(canvas, band, color_fade(COLOR_PANEL_EDGE, is_chosen ? 0.7F : 0.2F));
        draw_capitals(canvas, DIFFICULTY_NAMES[difficulty], vec(table.x + 10, y),
                      (TextStyle){FONT_BOLD, 14, 2, ALIGN_LEFT, is_chosen ? COLOR_FOCUS : COLOR_TEXT_DIM, 0});
        for (int party = 1; party <= PLAYERS_MAX; party++) {
            float x = table.x + column * ((float)party + 0.5F);
            int32_t best = clears_best(&cards->profile->clears, entry->id.text, content ? &content->board : NULL,
                                       difficulty, party);
            canvas_text(canvas, best == UNTIMED ? "–" : run_time_format(best).text, vec(x, y),
                        (TextStyle){FONT_BOLD, 17, 1, ALIGN_CENTRE, best == UNTIMED ? COLOR_TEXT_DIM : COLOR_TEXT, 0});
            caption.align = ALIGN_CENTRE;
            if (difficulty == 0) { canvas_text(canvas, PARTIES[party - 1], vec(x, table.y + row / 2), caption); }
        }
    }
}

/* It keeps no times, as no two runs are alike. */
static void describe_gauntlet(const LevelCards *cards, Canvas *canvas, Rect place) {
    TextStyle style = {FONT_TEXT, 19, 0, ALIGN_LEFT, COLOR_TEXT, place.width - 16};
    draw_paragraph(canvas, "Arenas and bosses in a drawn order, with a boon to pick after each fight.",
                   vec(place.x + 8, place.y + place.height * 0.35F), style);
    draw_capitals(canvas, gauntlet_record(&cards->profile->clears).text,
                  vec(place.x + 8, place.y + place.height * 0.8F), style_caption(ALIGN_LEFT, COLOR_ACCENT));
}

void draw_level_detail(const LevelCards *cards, Canvas *canvas, const LevelEntry *entry, bool is_local, Rect place) {
    canvas_rect(canvas, place, color_fade(COLOR_PANEL, 0.9F));
    Rect picture = place;
    picture.width = CLAMP(place.width - 620, 0, place.height * POSTER_WIDTH / POSTER_HEIGHT);
    if (picture.width < place.height) { picture.width = 0; }
    if (picture.width > 0) { draw_poster(cards, canvas, entry, picture); }
    draw_frame(canvas, place, 1, COLOR_PANEL_EDGE);

    Rect text = {place.x + picture.width + 20, place.y + place.height / 6, place.width - picture.width - 40,
                 place.height * 5 / 6 - 10};
    int hardest = clears_hardest(&cards->profile->clears, entry->id.text);
    char status[48] = "Not cleared";
    if (hardest >= 0) { snprintf(status, sizeof status, "Cleared on %s", DIFFICULTY_NAMES[hardest]); }
    float taken =
        draw_capitals(canvas, status, vec(text.x + text.width, text.y),
                      (TextStyle){FONT_BOLD, 13, 2, ALIGN_RIGHT, hardest < 0 ? COLOR_TEXT_DIM : COLOR_PARRY, 0});
    draw_capitals_to_fit(canvas, entry->title, vec(text.x + 8, text.y),
                         (TextStyle){FONT_TITLE, 26, 3, ALIGN_LEFT, COLOR_TEXT, text.width - taken - 20});
    Rect below = {text.x, text.y + 20, text.width, text.height - 20};
    if (strcmp(entry->id.text, GAUNTLET_LEVEL) == 0) {
        describe_gauntlet(cards, canvas, below);
        return;
    }
    const Content *edited = catalog_find(cards->edited, entry->id.text);
    const Content *content = edited ? edited : catalog_find(cards->catalog, entry->id.text);
    draw_times(cards, canvas, entry, is_local ? content : NULL, below);
}
