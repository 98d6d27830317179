/* Small files that would take gigabytes or minutes are refused before any of them is drawn. */
#include "svg_file.h"

#include "view/svg/embedded.h"

#define LARGE "<svg viewBox='0 0 2048 2048'>"
#define WHOLE(attributes) "<rect width='2048' height='2048' " attributes "/>"

/* `middle` is repeated, as a format of its number and the one before. */
typedef struct {
    const char *start, *middle;
    int count;
    const char *end, *expected;
} Repetition;

static char *text_of(Repetition file) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fputs(file.start, out);
    for (int i = 1; i <= file.count; i++) { fprintf(out, file.middle, i, i - 1, i - 1); }
    fputs(file.end, out);
    fclose(out);
    return text;
}

static void assert_refused(Repetition file) {
    char *text = text_of(file);
    SvgImages images;
    Error error;
    if (rasterise_bytes(text, strlen(text), &(SvgCost){0}, &images, &error)) { fail_msg("drawn: %.200s", text); }
    assert_contains(error.text, "subject.svg");
    assert_contains(error.text, file.expected);
    free(text);
}

TEST(a_file_that_multiplies_is_refused_with_its_limit) {
    static const Repetition CASES[] = {
        {LARGE, "<!-- padding -->", 300000, "</svg>", "4194304"},
        {"<!DOCTYPE svg [<!ENTITY e0 'aaaaaaaa'>", "<!ENTITY e%d '&e%d;&e%d;'>", 40, "]><svg id='&e40;'/>",
         "4194304 bytes"},
        {"<!DOCTYPE svg [<!ENTITY e0 'aaaaaaaa'>", "<!ENTITY e%d '&e%d;&e%d;'>", 40, "]><svg>&e40;</svg>",
         "4194304 bytes"},
        {"<!DOCTYPE svg [<!ENTITY e0 'a'>", "<!ENTITY e%d '&e%d;'>", 90000, "]><svg>&e90000;</svg>", "4096 entities"},
        {"<svg ", "a%d='' ", 200, "/>", "128 attributes"},
        {LARGE, "<g>", 90000, "", "128 levels"},
        {LARGE, "<g/>", 90000, "</svg>", "50000 elements"},
        {LARGE "<g id='g0'/>", "<g id='g%d'><use href='#g%d'/><use href='#g%d'/></g>", 40, "</svg>", "50000 elements"},
        {LARGE "<defs>", "<use id='g%d' href='#g%d'/>", 9000, "</defs><use href='#g9000'/></svg>", "128 levels"},
        {LARGE "<marker id='m'><g/></marker><path marker-mid='url(#m)' d='M0 0", "h0", 90000, "'/></svg>",
         "50000 elements"},
        {LARGE "<path stroke='red' stroke-dasharray='.0001' d='M0 0h2000'/>", "", 0, "</svg>", "500000 segments"},
        {LARGE, "<style>.c%d{fill:red}</style>", 9000, "</svg>", "style rules"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) { assert_refused(CASES[i]); }
}

TEST(a_file_that_needs_too_much_memory_or_time_is_refused_with_its_limit) {
    static const Repetition CASES[] = {
        {LARGE "<defs>" WHOLE("id='g0'"), "<use id='g%d' href='#g%d' opacity='.9'/>", 30,
         "</defs><use href='#g30'/></svg>", "pixels held"},
        {LARGE "<style>g>.a,.b{ opacity : .9 }</style><defs>", "<use class='x b' id='g%d' href='#g%d'/>", 30,
         "</defs><use href='#g30'/></svg>", "pixels held"},
        {LARGE "<filter id='f'>", "<feFlood result='r%d'/>", 30, "</filter>" WHOLE("filter='url(#f)'") "</svg>",
         "pixels held"},
        {LARGE "<pattern id='p' width='15' height='15'><g/></pattern>", "", 0, WHOLE("fill='url(#p)'") "</svg>",
         "pixels held"},
        {LARGE "<filter id='f'><feMorphology radius='500'/></filter>", "", 0, WHOLE("filter='url(#f)'") "</svg>",
         "steps of drawing"},
        {LARGE "<filter id='f'><feTurbulence numOctaves='999'/></filter>", "", 0,
         WHOLE("style='filter:url(#f)'") "</svg>", "steps of drawing"},
        {LARGE "<rect width='9' height='9' filter='", "blur(9px) ", 50, "'/></svg>", "steps of drawing"},
        {LARGE, WHOLE("fill='#f008'"), 9000, "</svg>", "steps of drawing"},
        {LARGE "<path d='M0 0", " 2000 %d 0 %d", 9000, "'/></svg>", "steps of drawing"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) { assert_refused(CASES[i]); }
}

TEST(embedded_images_are_refused_by_the_size_that_their_headers_give) {
    static uint8_t headers[][32] = {
        "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x4E\x20\0\0\x4E\x20",
        "\xFF\xD8\xFF\xE0\0\4\0\0\xFF\xC2\0\x11\x08\x4E\x20\x4E\x20",
        "GIF89a\x20\x4E\x20\x4E",
        "BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0\x20\x4E\0\0\xE0\xB1\xFF\xFF",
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        char *address = embedded_encode("image/png", (Bytes){headers[i], sizeof headers[i]});
        assert_refused(
            (Repetition){LARGE "<image href='", address, 1, "'/></svg>", "16777216 pixels of embedded images"});
        free(address);
    }
}

TEST(an_embedded_svg_is_held_to_the_same_limits) {
    char *inner = text_of((Repetition){LARGE, WHOLE(""), 9000, "</svg>"});
    char *address = embedded_encode("image/svg+xml", (Bytes){(uint8_t *)inner, strlen(inner)});
    assert_refused((Repetition){LARGE "<image href='", address, 1, "'/></svg>", "steps of drawing"});
    free(address);
    free(inner);
}

TEST(a_levels_pictures_have_limits_together) {
    static const char TEXT[] = "<svg viewBox='0 0 10 10'/>";
    SvgImages images;
    Error error;
    SvgCost spent = {.pixels = SVG_LEVEL_PIXELS_MAX - 150};
    assert_true(rasterise_bytes(TEXT, strlen(TEXT), &spent, &images, &error));
    svg_release(&images);
    assert_false(rasterise_bytes(TEXT, strlen(TEXT), &spent, &images, &error));
    assert_contains(error.text, "32000000 pixels together");
    assert_false(rasterise_bytes(TEXT, strlen(TEXT), &(SvgCost){.work = SVG_LEVEL_WORK_MAX}, &images, &error));
    assert_contains(error.text, "steps of drawing together");
}

TEST(a_busy_backdrop_with_shadows_is_within_the_limits) {
    char *text =
        text_of((Repetition){"<svg viewBox='0 0 1440 800'><filter id='f'><feGaussianBlur stdDeviation='4'/></filter>",
                             "<circle cx='%d' cy='99' r='20' opacity='.5'/>", 600,
                             "<rect width='1440' height='800' filter='url(#f)'/></svg>"});
    SvgImages images = drawn(text);
    assert_int_equal(image_visible_part(images.base).w, 1440);
    svg_release(&images);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_multiplies_is_refused_with_its_limit),
        cmocka_unit_test(a_file_that_needs_too_much_memory_or_time_is_refused_with_its_limit),
        cmocka_unit_test(embedded_images_are_refused_by_the_size_that_their_headers_give),
        cmocka_unit_test(an_embedded_svg_is_held_to_the_same_limits),
        cmocka_unit_test(a_levels_pictures_have_limits_together),
        cmocka_unit_test(a_busy_backdrop_with_shadows_is_within_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
