#include "support/test.h"

#include "view/paint/image.h"
#include "view/svg/svg.h"

#define SVG(inside)                                                                                                    \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:inkscape='urn:x' viewBox='0 0 8 8'>\n" inside "</svg>"

static SvgImages read_sample(const char *name) {
    SvgImages images;
    Error error;
    if (!svg_rasterise(path_format("%s/client/view/svg/%s.svg", TESTS_DIR, name).text, 2, &(SvgCost){0}, &images,
                       &error)) {
        fail_msg("%s", error.text);
    }
    return images;
}

static void assert_alike(const SDL_Surface *a, const SDL_Surface *b) {
    assert_true(b && a->w == b->w && a->h == b->h);
    const uint8_t *one = a->pixels, *other = b->pixels;
    for (int i = 0; i < a->pitch * a->h; i++) { assert_in_range(abs(one[i] - other[i]), 0, 1); }
}

TEST(the_lit_part_is_kept_apart_and_its_edges_are_not_darkened) {
    SvgImages images = read_sample("clean");
    assert_true(images.bounds.x == -20 && images.bounds.y == -30 && images.base->w == 80);
    assert_int_equal(image_row(images.base, 36)[40], image_row(images.base, 12)[40]);
    assert_int_equal(image_row(images.lit, 12)[40], 0);
    assert_int_equal(image_row(images.lit, 36)[40], 0x80FFFFFF);
    assert_int_equal(image_row(images.lit, 36)[27], 0x00FFFFFF);
    svg_release(&images);
}

TEST(a_picture_is_the_same_however_an_editor_saves_it) {
    static const char *const SAMPLES[] = {"inkscape", "illustrator_style", "figma_style", "bare"};
    SvgImages clean = read_sample("clean");
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        SvgImages saved = read_sample(SAMPLES[i]);
        assert_true(fabsf(saved.bounds.x - clean.bounds.x) + fabsf(saved.bounds.y - clean.bounds.y) < 0.02F);
        assert_alike(clean.base, saved.base);
        assert_alike(clean.lit, saved.lit);
        svg_release(&saved);
    }
    svg_release(&clean);
}

TEST(a_wrong_file_is_refused_with_its_cause) {
    static const struct {
        const char *text, *expected;
    } CASES[] = {
        {SVG("<g>\n"), "line 3"},
        {"<svg viewBox='0 0 90000 9'/>", "viewBox"},
        {"<svg width='100%' height='100%'/>", "viewBox"},
        {"<svg width='90000' height='9'/>", "the limit is 1 to 2048"},
        {SVG("<image href='data:image/png;base64,AAAA'/>"), "line 2: the embedded image: is damaged"},
        {"<?xml version='1.0' encoding='UTF-9'?><svg/>", "unknown encoding"},
        {"<?xml version='1.0' encoding='UTF32'?><svg/>", "XML"},
        {"<html/>", "<svg>"},
        {"", "XML"},
    };
    Path folder = scratch_folder();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        SvgImages images;
        scratch_file(&folder, "wrong.svg", CASES[i].text);
        assert_false(svg_rasterise(path_format("%s/wrong.svg", folder.text).text, 1, &(SvgCost){0}, &images, &error));
        assert_contains(error.text, "wrong.svg: ");
        assert_contains(error.text, CASES[i].expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lit_part_is_kept_apart_and_its_edges_are_not_darkened),
        cmocka_unit_test(a_picture_is_the_same_however_an_editor_saves_it),
        cmocka_unit_test(a_wrong_file_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
