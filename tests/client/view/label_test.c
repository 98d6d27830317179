#include "art_fixture.h"

#include "core/random.h"
#include "view/paint/label.h"

#include <utf8proc.h>

static const TextStyle PLAIN = {.font = FONT_BOLD, .size = 24, .color = {1, 1, 1, 1, false}};

static uint64_t written(const char *text, TextStyle style) {
    screen_fill(fixture.screen, 0);
    canvas_text(fixture.canvas, text, vec(320, 100), style);
    canvas_flush(fixture.canvas);
    return screen_hash(fixture.screen);
}

static int ink_between(int left, int right) {
    return screen_count(fixture.screen, &(SDL_Rect){left, 80, right - left, 40}, COLOR_WHITE, 0.6F);
}

TEST(text_lies_where_its_alignment_and_measured_width_say) {
    for (Align align = ALIGN_LEFT; align <= ALIGN_RIGHT; align++) {
        TextStyle style = PLAIN;
        style.align = align;
        style.tracking = 5;
        int width = (int)canvas_text_width(fixture.canvas, "HIGH %s", style), left = 320 - width * (int)align / 2;
        written("HIGH %s", style);
        assert_true(ink_between(left, left + 6) > 0 && ink_between(left + width - 6, left + width) > 0);
        assert_int_equal(ink_between(0, left - 1) + ink_between(left + width + 1, 640), 0);
    }
}

TEST(long_text_is_cut_to_its_limit) {
    TextStyle style = PLAIN;
    style.width_max = 90;
    written("A name far too long for its place", style);
    assert_true(ink_between(380, 410) > 0);
    assert_int_equal(ink_between(411, 640), 0);
}

TEST(other_scripts_get_their_own_letters) {
    /* Letters that no font has would all be the same box. */
    static const char *const PAIRS[][2] = {{"Ж", "Щ"}, {"ש", "ל"}, {"ع", "ك"}, {"क", "ल"}, {"ก", "ฮ"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        assert_true(written(PAIRS[i][0], PLAIN) != written(PAIRS[i][1], PLAIN));
    }
}

TEST(arabic_letters_join) {
    assert_true(canvas_text_width(fixture.canvas, "ببب", PLAIN) < 2.2F * canvas_text_width(fixture.canvas, "ب", PLAIN));
}

TEST(bytes_that_are_not_text_draw_as_the_replacement_character) {
    assert_true(written("a\xff", PLAIN) == written("a\uFFFD", PLAIN));
}

TEST(text_is_the_same_after_its_letters_were_crowded_out) {
    uint64_t before = written("Riposte", PLAIN);
    const AtlasSkyline *letters = &fixture.canvas->atlas.areas[ATLAS_LETTERS];
    int emptyings = 0;
    for (int size = 120; size < 160; size++) {
        int filled_to = letters->filled_to[0];
        canvas_text_width(fixture.canvas, "ABCDEFGH", (TextStyle){.font = FONT_TITLE, .size = (float)size});
        emptyings += letters->filled_to[0] < filled_to;
    }
    assert_true(emptyings > 0);
    assert_true(written("Riposte", PLAIN) == before);
}

/* The same picture as `parts`, each written alone, from left to right. */
static void assert_reads(const char *text, const char *const *parts) {
    screen_fill(fixture.screen, 0);
    for (Vec at = {320, 100}; *parts; parts++) { at.x += canvas_text(fixture.canvas, *parts, at, PLAIN); }
    canvas_flush(fixture.canvas);
    uint64_t expected = screen_hash(fixture.screen);
    assert_true(written(text, PLAIN) == expected);
}

TEST(a_right_to_left_phrase_runs_leftward_and_its_numbers_and_neighbours_do_not) {
    assert_reads("a \u05E9-\u05DC 12.5 b", (const char *[]){"a ", "12.5", " ", "\u05DC", "-", "\u05E9", " b", NULL});
}

TEST(a_right_to_left_line_ends_on_the_left_and_its_brackets_are_mirrored) {
    assert_reads("\u05E9 (\u05DC]!", (const char *[]){"!", "[", "\u05DC", ")", " ", "\u05E9", NULL});
    assert_reads("\u0639 (ok)", (const char *[]){"(ok) ", "\u0639", NULL});
}

TEST(direction_marks_are_obeyed_and_not_drawn) {
    assert_reads("\u200E\u05E9 left", (const char *[]){"\u05E9", " left", NULL});
}

TEST(one_long_word_is_cut_within_itself_and_not_dropped) {
    static const char *const WORDS[] = {"สวัสดีครับผู้เล่นทั้งหมด", "अन्तर्राष्ट्रीयकरणवादी", "فسيكفيكهمواستسقيناكموها"};
    TextStyle style = PLAIN;
    style.width_max = 120;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        assert_in_range(canvas_text(fixture.canvas, WORDS[i], vec(0, 0), style), 80, 120);
    }
    canvas_flush(fixture.canvas);
}

TEST(an_emoji_is_one_letter_in_its_own_colours) {
    TextStyle blue = PLAIN;
    blue.color = color_hex(0x0000FF);
    written("😀", blue);
    assert_true(screen_count(fixture.screen, NULL, color_hex(0xFFD030), 0.2F) > 100);
    float one = canvas_text_width(fixture.canvas, "😀", PLAIN);
    assert_in_range(one, 24, 36);
    assert_true(canvas_text_width(fixture.canvas, "👨\u200D👩\u200D👧👍🏽🇯🇵", PLAIN) == 3 * one);
}

TEST(any_characters_stay_within_the_limit) {
    static const int32_t BLOCKS[] = {0x20, 0x300, 0x5D0, 0x620, 0x920, 0xE00, 0x2000, 0x2050, 0xFE00, 0x1F3E0};
    Random random = random_stream(1, 1);
    TextStyle style = PLAIN;
    style.width_max = 200;
    for (int trial = 0; trial < 60; trial++) {
        uint8_t text[4 * (LINE_CHARACTERS_MAX + 8)] = {0}, *end = text;
        for (int i = trial == 0 ? LINE_CHARACTERS_MAX + 4 : trial; i > 0; i--) {
            int32_t block = BLOCKS[random_below(&random, COUNT_OF(BLOCKS))];
            end += utf8proc_encode_char(block + (int32_t)random_below(&random, 48), end);
        }
        assert_in_range(canvas_text(fixture.canvas, (const char *)text, vec(0, 0), style), 0, 200);
    }
    canvas_flush(fixture.canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_lies_where_its_alignment_and_measured_width_say),
        cmocka_unit_test(long_text_is_cut_to_its_limit),
        cmocka_unit_test(other_scripts_get_their_own_letters),
        cmocka_unit_test(arabic_letters_join),
        cmocka_unit_test(bytes_that_are_not_text_draw_as_the_replacement_character),
        cmocka_unit_test(text_is_the_same_after_its_letters_were_crowded_out),
        cmocka_unit_test(a_right_to_left_phrase_runs_leftward_and_its_numbers_and_neighbours_do_not),
        cmocka_unit_test(a_right_to_left_line_ends_on_the_left_and_its_brackets_are_mirrored),
        cmocka_unit_test(direction_marks_are_obeyed_and_not_drawn),
        cmocka_unit_test(one_long_word_is_cut_within_itself_and_not_dropped),
        cmocka_unit_test(an_emoji_is_one_letter_in_its_own_colours),
        cmocka_unit_test(any_characters_stay_within_the_limit),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
