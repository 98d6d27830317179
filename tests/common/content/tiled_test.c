/* The ways in which Tiled writes geometry. Maps here are 8 by 8 tiles of 32 pixels. */
#include "geometry/solids.h"
#include "support/sample_content.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OBJECTS(objects) "<objectgroup>" objects "</objectgroup>"
#define CELL(gid) "<layer width='1' height='1'><data encoding='csv'>" gid "</data></layer>"
#define PLAIN_TILES(attributes, tiles) "<tileset firstgid='100' " attributes ">" tiles "</tileset>"
#define COLLISION(value) "<properties><property name='collision' value='" value "'/></properties>"

/* The layers are `part` as many times as asked. */
static void write_map(const Path *overlay, const char *attributes, const char *part, int times) {
    char *text = allocate(strlen(part) * (size_t)times + 512, 1);
    char *end =
        text +
        sprintf(text,
                "<map width='8' height='8' tilewidth='32' tileheight='32' %s>"
                "<tileset firstgid='1' source='parts/blocks.tsx'/>" OBJECTS("<object type='start' x='224' y='256'/>"),
                attributes);
    for (int time = 0; time < times; time++) { end = stpcpy(end, part); }
    stpcpy(end, "</map>");
    scratch_file(overlay, "levels/map.tmx", text);
    free(text);
}

/* `expected` gives each solid's points, anticlockwise from the lowest on the left; a one-way one starts with ^. */
static void assert_solids_in(const Path *overlay, const char *expected) {
    Content *content = sample_load(overlay, "map");
    char text[1024] = "";
    char *end = text;
    for (int index = 0; index < content->level.solid_count; index++) {
        const Solid *solid = &content->level.solids[index];
        int first = 0;
        for (int at = 1; at < solid->point_count; at++) {
            Vec gap = vec_sub(solid->points[at], solid->points[first]);
            if (gap.x < 0 || (gap.x == 0 && gap.y < 0)) { first = at; }
        }
        end += sprintf(end, "%s%s", index ? "; " : "", solid->one_way ? "^" : "");
        for (int at = 0; at < solid->point_count; at++) {
            Vec point = solid->points[(first + at) % solid->point_count];
            end += sprintf(end, "%s%g,%g", at ? " " : "", point.x + 0.0, point.y + 0.0);
        }
    }
    assert_string_equal(text, expected);
    content_destroy(content);
}

static void assert_solids(const char *layers, const char *expected) {
    Path overlay = scratch_folder();
    write_map(&overlay, "", layers, 1);
    assert_solids_in(&overlay, expected);
}

static void assert_refused(const char *part, int times, const char *message) {
    Path overlay = scratch_folder();
    write_map(&overlay, "", part, times);
    assert_level_refused(&overlay, "map", message);
}

TEST(every_layer_encoding_gives_the_same_solids_and_checks_its_size) {
    static const char *const ENCODED[] = {
        "encoding='csv'>\n1,0,0,\n2147483651,0,2\n",
        "><tile gid='1'/><tile/><tile/><tile gid='2147483651'/><tile/><tile gid='2'/>",
        "encoding='base64'>\n   AQAAAAAAAAAAAAAAAwAAgAAAAAACAAAA\n  ",
        "encoding='base64' compression='zlib'>eJxjZEAAZgaGBhDNBMQABNwAhw==",
        "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkQABmBoYGEM0ExAAztSaZGAAAAA==",
        "encoding='base64' compression='zstd'>KLUv/SAYpQAAcAEAAwAAgAAAAAACAAAAAQAbwAI=",
    };
    for (size_t index = 0; index < COUNT_OF(ENCODED); index++) {
        for (int rows = 1; rows <= 3; rows++) {
            Path layer = path_format("<layer width='3' height='%d'><data %s</data></layer>", rows, ENCODED[index]);
            if (rows == 2) {
                assert_solids(layer.text, "0,7 1,7 1,8 0,8; ^2,6.75 3,6.75 3,7 2,7; 0,6 1,6 0,7");
            } else {
                assert_refused(layer.text, 1, "the layer's data is damaged");
            }
        }
    }
    assert_refused("<layer><data encoding='base64' compression='lzma'/></layer>", 1,
                   "compression \"lzma\" is not read");
}

TEST(flips_turn_a_tiles_shape_diagonal_first) {
    assert_solids(CELL("4"), "0,7 1,7 1,7.5");
    assert_solids(CELL("2147483652"), "0,7 1,7 0,7.5");
    assert_solids(CELL("1073741828"), "0,8 1,7.5 1,8");
    assert_solids(CELL("536870916"), "0.5,7 1,7 1,8");
    assert_solids(CELL("2684354564"), "0,7 0.5,7 0,8");
}

TEST(a_tile_collides_by_its_type_its_shapes_or_its_layer) {
    assert_solids(PLAIN_TILES("", "") CELL("100"), "");
    assert_solids(PLAIN_TILES("", "<tile id='7' class='platform'/>") CELL("107"), "^0,7 1,7 1,8 0,8");
    assert_solids(PLAIN_TILES("", "<tile id='0'>" OBJECTS("<object width='16' height='8'/>") "</tile>") CELL("100"),
                  "0,7.75 0.5,7.75 0.5,8 0,8");
    assert_solids(PLAIN_TILES("", "") "<group>" COLLISION("solid") CELL("100") "</group>", "0,7 1,7 1,8 0,8");
    assert_solids("<group>" COLLISION("platform") CELL("3") "</group>", "^0,7 1,7 1,8");
    assert_solids("<group parallaxx='0.5'>" COLLISION("none") CELL("1") "</group>", "");
    assert_solids("<group visible='0'>" CELL("1") "</group>", "0,7 1,7 1,8 0,8");
    assert_refused("<group>" COLLISION("sollid") "</group>", 1,
                   "unknown collision \"sollid\"; did you mean \"solid\"?");
}

TEST(a_large_tile_grows_up_and_right_from_its_cell) {
    assert_solids(PLAIN_TILES("tilewidth='64' tileheight='96'",
                              "<tileoffset x='16' y='128'/><tile id='0' type='solid'/>") CELL("100"),
                  "0.5,3 2.5,3 2.5,6 0.5,6");
    assert_solids(PLAIN_TILES("tilewidth='64' tileheight='96' tilerendersize='grid'", "<tile id='0' type='solid'/>")
                      CELL("100"),
                  "0,7 1,7 1,8 0,8");
}

TEST(offsets_of_groups_and_layers_add_up) {
    assert_solids("<group offsetx='32'><group offsety='64'><objectgroup offsetx='16'>"
                  "<object type='solid' x='16' width='32' height='32'/></objectgroup></group></group>",
                  "2,5 3,5 3,6 2,6");
}

TEST(objects_rotate_clockwise_about_their_origin) {
    assert_solids(OBJECTS("<object type='solid' x='64' y='64' width='96' height='32' rotation='90'/>"),
                  "1,3 2,3 2,6 1,6");
}

TEST(a_tile_object_stands_on_its_origin_and_inherits_from_its_tile) {
    assert_solids(OBJECTS("<object gid='3' x='32' y='128' width='64' height='32'/>"), "1,4 3,4 3,5");
    assert_solids(OBJECTS("<object gid='2147483651' x='32' y='128'/>"), "1,4 2,4 1,5");
    assert_solids(OBJECTS("<object gid='2' x='32' y='128'/>"), "^1,4.75 2,4.75 2,5 1,5");
    assert_solids(PLAIN_TILES("objectalignment='center'", "") OBJECTS("<object gid='100' type='solid' x='64' y='64'/>"),
                  "1.5,5.5 2.5,5.5 2.5,6.5 1.5,6.5");
    assert_solids(PLAIN_TILES("", "")
                      OBJECTS("<object gid='100'/><object width='9' height='9'><text>A note</text></object>"),
                  "");
}

TEST(a_templates_gid_is_of_its_own_tileset) {
    Path overlay = scratch_folder();
    scratch_file(&overlay, "levels/more/ramp.tx",
                 "<template><tileset firstgid='50' source='../parts/blocks.tsx'/>"
                 "<object gid='52' width='64' height='64'/></template>");
    write_map(&overlay, "", OBJECTS("<object template='more/ramp.tx' x='32' y='128' height='32'/>"), 1);
    assert_solids_in(&overlay, "1,4 3,4 3,5");
}

TEST(an_infinite_map_is_as_large_as_its_contents) {
    Path overlay = scratch_folder();
    write_map(&overlay, "infinite='1'",
              "<layer><data encoding='csv'><chunk x='-16' y='8' width='2' height='2'>0,0,0,1</chunk>"
              "<chunk x='-14' y='8' width='2' height='2'>0,0,1,0</chunk>"
              "<chunk x='16' y='-2' width='1' height='1'>1</chunk></data></layer>",
              1);
    assert_solids_in(&overlay, "0,0 2,0 2,1 0,1; 31,11 32,11 32,12 31,12");
    Content *content = sample_load(&overlay, "map");
    assert_true(content->level.bounds.half.x == 16 && content->level.bounds.half.y == 6);
    assert_true(content->level.starts[0].x == 22);
    content_destroy(content);
}

TEST(counts_past_their_limits_are_refused) {
    assert_refused("<group>", 32, "nests deeper than the limit of 32");
    assert_refused(PLAIN_TILES("", ""), 64, "over the limit of 64 tilesets");
    assert_refused(OBJECTS("<object/>"), 4096, "over the limit of 4096 objects");
    assert_refused(OBJECTS("<object type='enemy' name='imp' x='64' y='64'/>"), LEVEL_ENEMIES_MAX + 1, "enemies");
    assert_refused(CELL("3"), LEVEL_SOLIDS_MAX + 1, "16385 solids is over the limit of 16384");
    char long_tag[20000];
    snprintf(long_tag, sizeof long_tag, "<layer name='%17000d'/>", 0);
    assert_refused(long_tag, 1, "the tag is over the limit");
    assert_refused("        ", BUNDLE_SIZE_MAX / 8, "bytes is over the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layer_encoding_gives_the_same_solids_and_checks_its_size),
        cmocka_unit_test(flips_turn_a_tiles_shape_diagonal_first),
        cmocka_unit_test(a_tile_collides_by_its_type_its_shapes_or_its_layer),
        cmocka_unit_test(a_large_tile_grows_up_and_right_from_its_cell),
        cmocka_unit_test(offsets_of_groups_and_layers_add_up),
        cmocka_unit_test(objects_rotate_clockwise_about_their_origin),
        cmocka_unit_test(a_tile_object_stands_on_its_origin_and_inherits_from_its_tile),
        cmocka_unit_test(a_templates_gid_is_of_its_own_tileset),
        cmocka_unit_test(an_infinite_map_is_as_large_as_its_contents),
        cmocka_unit_test(counts_past_their_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
