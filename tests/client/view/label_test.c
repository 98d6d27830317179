#include "screen.h"

#include "view/label.h"

static const TextStyle PLAIN = {.font = FONT_BOLD, .size = 24, .color = {1, 1, 1, 1, false}};
static Studio *studio;

static int open_studio(void **state __attribute__((unused))) {
    studio = studio_open(NULL);
    return 0;
}

static int close_studio(void **state __attribute__((unused))) {
    studio_close(studio);
    return 0;
}

static uint64_t written(const char *text, TextStyle style) {
    screen_fill(studio->screen, 0);
    canvas_text(studio->canvas, text, vec(320, 100), style);
    canvas_flush(studio->canvas);
    return screen_hash(studio->screen);
}

static int ink_between(int left, int right) {
    return screen_count(studio->screen, &(SDL_Rect){left, 80, right - left, 40}, COLOR_WHITE, 0.6F);
}

TEST(text_lies_where_its_alignment_and_measured_width_say) {
    for (Align align = ALIGN_LEFT; align <= ALIGN_RIGHT; align++) {
        TextStyle style = PLAIN;
        style.align = align;
        style.tracking = 5;
        int width = (int)canvas_text_width(studio->canvas, "HIGH %s", style), left = 320 - width * (int)align / 2;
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
    assert_true(canvas_text_width(studio->canvas, "ببب", PLAIN) < 2.2F * canvas_text_width(studio->canvas, "ب", PLAIN));
}

TEST(bytes_that_are_not_text_draw_as_the_replacement_character) {
    assert_true(written("a\xff", PLAIN) == written("a\uFFFD", PLAIN));
}

TEST(text_is_the_same_after_its_letters_were_crowded_out) {
    uint64_t before = written("Riposte", PLAIN);
    for (int size = 120; size < 160; size++) {
        canvas_text_width(studio->canvas, "ABCDEFGH", (TextStyle){.font = FONT_TITLE, .size = (float)size});
    }
    assert_true(written("Riposte", PLAIN) == before);
}

TEST(a_right_to_left_phrase_runs_leftward_and_its_numbers_and_neighbours_do_not) {
    static const char *const LEFT_TO_RIGHT[] = {"a", " ", "1", "2", " ", "\u05DC", "-", "\u05E9", " ", "b"};
    screen_fill(studio->screen, 0);
    Vec at = {320, 100};
    for (size_t i = 0; i < COUNT_OF(LEFT_TO_RIGHT); i++) {
        at.x += canvas_text(studio->canvas, LEFT_TO_RIGHT[i], at, PLAIN);
    }
    canvas_flush(studio->canvas);
    uint64_t expected = screen_hash(studio->screen);
    assert_true(written("a \u05E9-\u05DC 12 b", PLAIN) == expected);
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
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
