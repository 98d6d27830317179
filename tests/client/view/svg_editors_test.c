/* The ways in which Inkscape, Illustrator and Figma write one and the same picture. */
#include "svg_file.h"

#include "core/text.h"

#include <zlib.h>

#define PAGE "<svg viewBox='0 0 40 40'>"
#define ALL "<rect x='-9000' y='-9000' width='18000' height='18000'/>"
#define LEFT "<rect width='20' height='40' fill='#00f'/>"
#define RIGHT(attributes) "<rect x='20' width='20' height='40' fill='#fff' " attributes "/>"
#define BLUE_PNG "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYPgPAAEDAQAIicLsAAAAAElFTkSuQmCC"

static uint32_t color_at(const SDL_Surface *image, int x, int y) {
    uint32_t pixel = image ? image_row(image, y)[x] : 0;
    return pixel > IMAGE_RGB ? pixel : 0;
}

/* The left half is blue and unlit, and the right half white and lit. */
static void assert_halves(SvgImages images, const char *text) {
    if (color_at(images.base, 10, 20) != 0xFF0000FF || color_at(images.base, 30, 20) != 0 ||
        color_at(images.lit, 10, 20) != 0 || color_at(images.lit, 30, 20) != 0xFFFFFFFF) {
        fail_msg("wrongly split: %s", text);
    }
    svg_release(&images);
}

TEST(a_picture_has_the_size_that_its_editor_showed) {
    static const struct {
        const char *root, *inside;
        Rect bounds;
    } CASES[] = {
        {"width='64' height='32'", ALL, {0, 0, 64, 32}},
        {"width='64px' height='32px'", ALL, {0, 0, 64, 32}},
        {"width='48pt' height='24pt'", ALL, {0, 0, 64, 32}},
        {"width='16.933333mm' height='.8466667cm'", ALL, {0, 0, 64, 32}},
        {"width='1in' height='2pc'", ALL, {0, 0, 96, 32}},
        {"width='100%' height='100%'", "<rect width='64' height='32'/>", {0, 0, 64, 32}},
        {"viewBox='0,0,64,32'", ALL, {0, 0, 64, 32}},
        {"width='100%' height='100%' viewBox='-8 16 64 32'", ALL, {-8, 16, 64, 32}},
        {"width='640' height='100' viewBox='0 0 64 32'", ALL, {0, 0, 64, 32}},
        {"width='64pt' height='32pt' viewBox='0 0 64 32'", ALL, {0, 0, 64, 32}},
        {"width='64mm' height='32mm' viewBox='0 0 64 32'", ALL, {0, 0, 64, 32}},
        {"width='64' height='32' viewBox='0 0 16.933333 8.4666666'", ALL, {0, 0, 64, 32}},
        {"width='16.933333mm' height='8.4666666mm' viewBox='0 0 16.933333 8.4666666'",
         "<sodipodi:namedview inkscape:document-units='px'/>" ALL,
         {0, 0, 64, 32}},
        {"width='.5in' height='.25in' viewBox='0 0 .5 .25'", ALL, {0, 0, 48, 24}},
        {"width='64' height='32' viewBox='0 0 6400 3200'", ALL, {0, 0, 64, 32}},
        {"viewBox='-5000 3000 64 32'", ALL, {0, 0, 64, 32}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        SvgImages images = drawn(line_of("<svg %s>%s</svg>", CASES[i].root, CASES[i].inside).text);
        Rect got = images.bounds, wanted = CASES[i].bounds;
        if (got.x != wanted.x || got.y != wanted.y || got.width != wanted.width || got.height != wanted.height) {
            fail_msg("%s gives %g %g %g %g", CASES[i].root, got.x, got.y, got.width, got.height);
        }
        assert_int_equal(image_visible_part(images.base).w, wanted.width);
        assert_int_equal(image_visible_part(images.base).h, wanted.height);
        svg_release(&images);
    }
}

TEST(a_millimetre_drawing_and_its_pivot_are_scaled_to_its_page_in_pixels) {
    SvgImages images = drawn("<svg width='96' height='96' viewBox='0 0 25.4 25.4'><rect width='12.7' height='6.35'/>"
                             "<circle id='pivot' cx='12.7' cy='25.4' r='1'/></svg>");
    assert_in_range(image_visible_part(images.base).w, 48, 49);
    assert_float_equal(images.bounds.x, -48, 0.01);
    assert_float_equal(images.bounds.y, -96, 0.01);
    svg_release(&images);
}

TEST(lit_is_known_by_every_name_that_editors_give_it) {
    static const char *const NAMES[] = {"id='lit_1_'",
                                        "id='lit_00000123456789012345670000012345678901234567_'",
                                        "id='lit_x5F_2'",
                                        "id='lit_copy_2'",
                                        "id='lit_x20_2'",
                                        "id='lit_2'",
                                        "id='lit 2'",
                                        "id='lit-5-3'",
                                        "id='Lit'",
                                        "id='LIT'",
                                        "id='a' data-name='lit'",
                                        "id='layer2' inkscape:label='lit'",
                                        "inkscape:label='Lit copy 1'",
                                        "id='lit' inkscape:label='Layer 2'"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_halves(drawn(line_of(PAGE LEFT "<g %s>" RIGHT("") "</g></svg>", NAMES[i]).text), NAMES[i]);
    }
}

TEST(other_names_are_not_lit) {
    static const char *const NAMES[] = {"id='little'", "id='unlit'", "id='lit_torch'",
                                        "id='lit-5' inkscape:label='shade'"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        SvgImages images = drawn(line_of(PAGE "<linearGradient id='lit_1_'/>" RIGHT("%s") "</svg>", NAMES[i]).text);
        assert_true(!images.lit && color_at(images.base, 30, 20) == 0xFFFFFFFF);
        svg_release(&images);
    }
}

TEST(lit_parts_keep_their_place_clip_and_style_wherever_they_stand) {
    static const char *const FILES[] = {
        PAGE "<clipPath id='c'><rect width='20' height='40'/></clipPath>" LEFT
             "<g transform='translate(20)' clip-path='url(#c)'><rect id='lit' x='-20' width='40' height='40' "
             "fill='#fff'/></g></svg>",
        PAGE LEFT "<rect id='lit' x='20' width='5' height='40'/><g>" RIGHT("id='lit_2'") "</g></svg>",
        PAGE "<g><linearGradient id='w'><stop stop-color='#fff'/></linearGradient>" LEFT
             "</g>" RIGHT("id='lit' style='fill:url(#w)'") "</svg>",
        PAGE
        "<g fill='#00f'><rect id='r' width='20' height='40'/></g><use id='lit' href='#r' x='20' fill='#fff'/></svg>",
        PAGE LEFT "<g transform='translate(99)'>" RIGHT("id='lit'") "</g><use xlink:href='#lit'/></svg>",
        PAGE "<defs><symbol id='s'>" LEFT RIGHT("id='lit'") "</symbol></defs><use xlink:href='#s'/></svg>",
        PAGE LEFT "<g id='lit'>" RIGHT("") "<circle id='pivot' cx='30' cy='20' r='4' fill='red'/></g></svg>",
        PAGE LEFT RIGHT("id='lit'") "<g style='display:none' inkscape:label='lit copy'>" LEFT
                                    "</g><g display='none'>" RIGHT("") "</g></svg>",
        "<!DOCTYPE svg [<!ENTITY ns_ai 'urn:ai'><!ENTITY st0 'fill:#00f;'>]><svg xmlns:i='&ns_ai;' viewBox='0 0 40 40'>"
        "<style><![CDATA[g>.st1{fill:#fff}]]></style><switch><foreignObject requiredExtensions='&ns_ai;'/><g "
        "i:extraneous='self'>"
        "<rect width='20' height='40' style='&st0;'/><rect id='lit_1_' class='st1' x='20' width='20' "
        "height='40'/></g></switch><i:pgf>AAAA</i:pgf></svg>",
        "<svg:svg xmlns:svg='http://www.w3.org/2000/svg' viewBox='0 0 40 40'><svg:g>" LEFT RIGHT(
            "id='Lit'") "</svg:g></svg:svg>",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) { assert_halves(drawn(FILES[i]), FILES[i]); }
}

TEST(a_drawing_whose_only_layer_is_lit_is_all_lit) {
    SvgImages images = drawn("<svg id='lit' viewBox='0 0 40 40'>" RIGHT("") "</svg>");
    assert_true(color_at(images.base, 30, 20) == 0 && color_at(images.lit, 30, 20) == 0xFFFFFFFF);
    svg_release(&images);
}

TEST(the_pivot_is_the_middle_of_its_shape_however_that_is_drawn_or_hidden) {
    static const char *const PIVOTS[] = {
        "<circle id='Pivot' cx='12' cy='30' r='2'/>",
        "<ellipse id='pivot_1_' cx='12' cy='30' rx='2' ry='5' fill='none'/>",
        "<g inkscape:label='pivot' style='display:none'><rect x='10' y='28' width='4' height='4'/></g>",
        "<style>.st0{display:none;}</style><g class='st0'><circle id='pivot_2' r='1'/></g><circle id='pivot_3' cx='12' "
        "cy='30' r='1'/>",
        "<g transform='translate(2,10) scale(2)'><g transform='rotate(90 5 5)'><circle id='pivot' cx='10' cy='5' "
        "r='1'/></g></g>",
        "<clipPath id='c'><rect width='1' height='1'/></clipPath><g clip-path='url(#c)' transform='matrix(1 0 0 -1 0 "
        "40)'>"
        "<polygon id='pivot' points='10,8 14,8 12,12'/></g>",
        "<path id='pivot' d='M14 30a2 2 0 11-4 0 2 2 0 014 0z'/>",
        "<path id='pivot' d='M8 32A4 4 0 0 1 16 32Z'/>",
        "<path id='pivot' d='M14,30c0,1.1-.9,2-2,2s-2-.9-2-2s.9-2,2-2S14,28.9,14,30z'/>",
        "<path id='pivot' d='m10 30h4m-2-2v4' stroke='red'/>",
        "<defs><circle id='dot' r='1'/></defs><use id='pivot' href='#dot' x='12' y='30'/>",
        "<svg x='2' y='20' width='20' height='20' viewBox='0 0 2 2'><line id='pivot' x2='2' y2='2'/></svg>",
    };
    for (size_t i = 0; i < COUNT_OF(PIVOTS); i++) {
        SvgImages images = drawn(line_of(PAGE "%s</svg>", PIVOTS[i]).text);
        if (fabsf(images.bounds.x + 12) + fabsf(images.bounds.y + 30) > 0.01F ||
            image_visible_part(images.base).w > 0) {
            fail_msg("%s gives %g, %g, or is drawn", PIVOTS[i], -images.bounds.x, -images.bounds.y);
        }
        svg_release(&images);
    }
}

TEST(a_file_reads_the_same_in_any_encoding) {
    static const struct {
        const char *mark, *declared, *actual;
    } CASES[] = {{"\xEF\xBB\xBF", "UTF-8", "UTF-8"},
                 {"\xFF\xFE", "UTF-16", "UTF-16LE"},
                 {"\xFE\xFF", "UTF-16", "UTF-16BE"},
                 {"\xFF\xFE", "UTF-8", "UTF-16LE"},
                 {"", "utf-16", "UTF-8"},
                 {"", "iso-8859-1", "ISO-8859-1"},
                 {"", "windows-1252", "CP1252"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Line text =
            line_of("<?xml version='1.0' encoding='%s'?>" PAGE "<g id='\u00e9'>" LEFT "</g>" RIGHT("id='lit'") "</svg>",
                    CASES[i].declared);
        char bytes[1024], *end = stpcpy(bytes, CASES[i].mark);
        const char *from = text.text;
        SDL_iconv_t converter = SDL_iconv_open(CASES[i].actual, "UTF-8");
        SDL_iconv(converter, &from, &(size_t){strlen(from)}, &end, &(size_t){1000});
        SDL_iconv_close(converter);
        assert_halves(drawn_from_bytes(bytes, (size_t)(end - bytes)), CASES[i].actual);
    }
}

TEST(a_compressed_file_is_read) {
    Path path = path_format("%s/zipped.svg", scratch_folder().text);
    gzFile file = gzopen(path.text, "wb");
    gzputs(file, PAGE LEFT RIGHT("id='lit'") "</svg>");
    gzclose(file);
    SvgImages images;
    Error error;
    assert_true(svg_rasterise(path.text, 1, &(SvgCost){0}, &images, &error));
    assert_halves(images, "zipped");
}

TEST(embedded_images_are_drawn_whatever_type_they_claim) {
    static const char *const IMAGES[] = {
        "<image width='20' height='40' preserveAspectRatio='none' xlink:href='data:img/png;base64,&#10;" BLUE_PNG "'/>",
        "<image width='20' height='40' preserveAspectRatio='none' href='data:image/jpeg;base64," BLUE_PNG "'/>",
        "<rect width='20' height='40' fill='url(#p)'/><defs><pattern id='p' patternContentUnits='objectBoundingBox' "
        "width='1' "
        "height='1'><use xlink:href='#i'/></pattern><image id='i' width='1' height='1' "
        "xlink:href='data:image/png;base64," BLUE_PNG "'/></defs>",
        "<image width='20' height='40' href=\"data:image/svg+xml,%3Csvg width='20' height='40'%3E%3Crect width='20' "
        "height='40' "
        "fill='%2300f'/%3E%3C/svg%3E\"/>",
    };
    for (size_t i = 0; i < COUNT_OF(IMAGES); i++) {
        assert_halves(drawn(line_of(PAGE "%s" RIGHT("id='lit'") "</svg>", IMAGES[i]).text), IMAGES[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_has_the_size_that_its_editor_showed),
        cmocka_unit_test(a_millimetre_drawing_and_its_pivot_are_scaled_to_its_page_in_pixels),
        cmocka_unit_test(lit_is_known_by_every_name_that_editors_give_it),
        cmocka_unit_test(other_names_are_not_lit),
        cmocka_unit_test(lit_parts_keep_their_place_clip_and_style_wherever_they_stand),
        cmocka_unit_test(a_drawing_whose_only_layer_is_lit_is_all_lit),
        cmocka_unit_test(the_pivot_is_the_middle_of_its_shape_however_that_is_drawn_or_hidden),
        cmocka_unit_test(a_file_reads_the_same_in_any_encoding),
        cmocka_unit_test(a_compressed_file_is_read),
        cmocka_unit_test(embedded_images_are_drawn_whatever_type_they_claim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
