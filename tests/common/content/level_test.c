/* What a map's objects mean. */
#include "support/sample_content.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define YARD "levels/yard.tmx"
#define START "x=\"160\" y=\"192\""

static Content *yard_with(const char *old, const char *replacement) {
    Path overlay = scratch_folder();
    sample_edit(&overlay, YARD, old, replacement);
    return sample_load(&overlay, "yard");
}

TEST(the_version_1_map_reads) {
    Content *content = sample_load(NULL, "yard");
    const Level *level = &content->level;
    assert_string_equal(level->title, "The Yard");
    assert_string_equal(level->scenery.text, "forge");
    assert_string_equal(level->music.text, "march");
    assert_true(level->bounds.centre.x == 8 && level->bounds.half.y == 4 && level->solid_count == 6);
    assert_true(level->placement_count == 1 && level->placements[0].facing == 1);
    assert_true(level->placements[0].position.x == 10 && level->placements[0].position.y == 2);
    assert_true(level->camera_zone_count == 1 && level->camera_zones[0].half.x == 8);
    static const float SEATS[] = {5, 3.5F, 6.5F, 2};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        assert_true(level->starts[seat].x == SEATS[seat] && level->starts[seat].y == 2 + TERRAIN_SKIN);
    }
    content_destroy(content);
}

TEST(the_sides_of_the_map_are_walls_even_above_it) {
    Content *content = sample_load(NULL, "yard");
    SweepResult left = terrain_sweep(content->level.terrain, &(Sweep){.from = {3, 50}, .by = {-99, 0}, .up = 1});
    SweepResult right = terrain_sweep(content->level.terrain, &(Sweep){.from = {3, 50}, .by = {99, 0}, .up = 1});
    assert_true(left.hit_wall && left.position.x == 0.5F + TERRAIN_SKIN);
    assert_true(right.hit_wall && right.position.x == 15.5F - TERRAIN_SKIN);
    content_destroy(content);
}

TEST(every_seat_stands_clear_by_a_wall_on_a_slope_on_a_ledge_or_from_a_sunken_start) {
    static const char *const PLACES[] = {"x=\"20\" y=\"192\"", "x=\"432\" y=\"176\"", "x=\"112\" y=\"96\"",
                                         "x=\"160.3\" y=\"195.7\""};
    for (size_t index = 0; index < COUNT_OF(PLACES); index++) {
        Content *content = yard_with(START, PLACES[index]);
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            Sweep stand = {.from = content->level.starts[seat], .up = 1, .keeps_ground = true};
            assert_false(terrain_blocks_body(content->level.terrain, stand.from));
            assert_true(terrain_sweep(content->level.terrain, &stand).grounded);
        }
        content_destroy(content);
    }
}

TEST(an_objects_own_values_win_over_its_templates) {
    Content *content = yard_with("y=\"192\"/>", "y=\"192\" name=\"imp\"><properties>"
                                                "<property name=\"facing\" value=\"left\"/></properties></object>");
    assert_int_equal(content->level.placements[0].facing, -1);
    assert_string_equal(content->enemies[0].name.text, "imp");
    assert_int_equal(content->enemy_count, 1);
    content_destroy(content);
}

TEST(a_map_as_people_save_it_reads_the_same) {
    Path overlay = scratch_folder();
    Path tileset = sample_edit(&overlay, "levels/parts/blocks.tsx", "<?xml", "\xEF\xBB\xBF<?xml");
    assert_int_equal(rename(tileset.text, path_format("%s/levels/pavés gris.tsx", overlay.text).text), 0);
    sample_edit(&overlay, YARD, "parts/blocks.tsx", "./parts/../pavés gris.tsx");
    sample_edit(&overlay, YARD, "\n<map", "\r\n<!DOCTYPE map SYSTEM \"map.dtd\">\r\n<map");
    sample_edit(&overlay, YARD, "0,\n", "0,\r\n");
    sample_edit(&overlay, YARD, "width=\"16\"", "width='16.0'");
    sample_edit(&overlay, YARD, "type=\"start\"", "class=\"start\"");
    Path map = sample_edit(&overlay, YARD, " value=\"The Yard\"/>", ">Arène &amp; cour</property>");
    assert_int_equal(rename(map.text, path_format("%s/levels/arène.tmx", overlay.text).text), 0);
    Content *content = sample_load(&overlay, "arène");
    assert_string_equal(content->level.title, "Arène & cour");
    assert_true(content->level.solid_count == 6 && content->level.starts[0].x == 5);
    content_destroy(content);
}

TEST(each_mistake_in_a_map_is_named_with_its_line) {
    static const char *const CASES[][3] = {
        {"orthogonal", "isometric", "yard.tmx:2: isometric maps are not read; set Map Properties > Orientation"},
        {"</group>", "</grup>", "yard.tmx:34: mismatched tag"},
        {"<?xml", "{\"layers\":", "yard.tmx:1: invalid token"},
        {"<map", "<!DOCTYPE map [<!ENTITY a \"b\">]><map", "a DOCTYPE with declarations is not read"},
        {"width=\"16\"", "width=\"4097\"", "yard.tmx:2: width must be a whole number from 1 to 4096, not \"4097\""},
        {"tilewidth=\"32\"", "tilewidth=\"0\"", "tilewidth must be a whole number from 1"},
        {"value=\"1\"", "value=\"3\"", "yard.tmx:7: the map is for a newer Riposte"},
        {"blocks.tsx", "bricks.tsx", "yard.tmx:9: levels/parts/bricks.tsx: no such file"},
        {"blocks.tsx", "warden.tx", "warden.tx:2: must hold a <tileset>, not a <template>"},
        {"firstgid=\"1\"", "firstgid=\"2\"", "the tile 1 is in no tileset"},
        {"0,0,2,", "0,2,", "yard.tmx:11: the layer's data is damaged, or is not the 128 cells"},
        {"0,0,2,", "0,0,0,2,", "yard.tmx:11: the layer's data is damaged"},
        {"\"csv\"", "\"hex\"", "the encoding \"hex\" is not read; set Map Properties > Tile Layer Format"},
        {"name=\"walls\" width=\"16\" height=\"8\"", "width=\"4096\" height=\"4096\"",
         "over the limit of 4194304 cells"},
        {"type=\"camera\"", "type=\"camera\" rotation=\"10\"", "a camera must be a rectangle"},
        {"type=\"camera\"", "type=\"start\"", "yard.tmx:28: a second start"},
        {"type=\"start\"", "type=\"enemy\" name=\"imp\"", "yard.tmx:2: the map has no start"},
        {START, "x=\"160\" y=\"224\"", "yard.tmx:24: the start is inside a wall"},
        {START, "x=\"4\" y=\"192\"", "yard.tmx:24: a player at the start would be inside a wall"},
        {START, "x=\"-40\" y=\"192\"", "yard.tmx:24: the start is outside the map"},
        {START, "x=\"nan\" y=\"192\"", "x must be a number"},
        {"x=\"320\" y=\"192\"", "x=\"320\" y=\"230\"", "yard.tmx:27: the enemy is inside a wall"},
        {"x=\"320\"", "name=\"wardn\" x=\"320\"", "no enemy \"wardn\" in assets/enemies; did you mean \"warden\"?"},
        {"0,0 64,0 64,64", "0,0 64,64 64,0 0,32", "yard.tmx:29: the shape crosses itself"},
        {"0,0 64,0 64,64", "0,0 64,0 64", "yard.tmx:30: points must be"},
        {"0,0 64,0 64,64", "0,0 64,0 inf,64", "reaches more than 8192 tiles"},
        {"<polygon", "<polyline", "an open line cannot be solid"},
        {"<polygon", "<ellipse", "an ellipse or capsule cannot be solid"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Path overlay = scratch_folder();
        Path path = sample_edit(&overlay, YARD, CASES[index][0], CASES[index][1]);
        Error error;
        if (content_check_file(sample_folders(NULL), path.text, &error)) { fail_msg("passed: %s", CASES[index][2]); }
        assert_contains(error.text, CASES[index][2]);
    }
    assert_level_refused(NULL, "yard.tmj", "yard.tmj: ");
}

TEST(what_means_nothing_to_the_game_is_a_warning_with_its_line) {
    static const char *const CASES[][3] = {
        {"\"music\"", "\"musik\"", "yard.tmx:4: unknown property \"musik\"; did you mean \"music\"?"},
        {"\"march\"", "\"../march\"", "yard.tmx:4: music: a name has"},
        {"\"camera\"", "\"camra\"", "yard.tmx:28: unknown object type \"camra\"; did you mean \"camera\"?"},
        {"type=\"camera\"", "", "yard.tmx:28: the object has no Type"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Path overlay = scratch_folder();
        sample_edit(&overlay, YARD, CASES[index][0], CASES[index][1]);
        Content *content = sample_load(&overlay, "yard");
        assert_int_equal(content->level.warnings.count, 1);
        assert_contains(content->level.warnings.items[0].text, CASES[index][2]);
        content_destroy(content);
    }
}

/* Tracing a route visits every solid in its range at every step, and a server could have a client do so for minutes. */
TEST(routes_among_heaps_of_solids_are_refused) {
    enum { HEAPED = 2000, FLYERS = 256, OBJECT_SIZE_MAX = 160 };
    static char objects[(HEAPED + FLYERS) * OBJECT_SIZE_MAX];
    char *end = objects;
    for (int index = 0; index < HEAPED; index++) {
        end = stpcpy(end, "<object type='solid' x='0' y='0'><polygon points='0,0 8,0 8,8'/></object>");
    }
    for (int index = 0; index < FLYERS; index++) {
        end = stpcpy(end, "<object type='enemy' name='gnat' x='256' y='150'/>");
    }
    stpcpy(end, "</objectgroup>");
    Path overlay = scratch_folder();
    scratch_file(&overlay, "assets/enemies/gnat.json",
                 "{\"version\": 1, \"size\": [0.5, 0.5], \"health\": 1,"
                 " \"route\": {\"kind\": \"fly\", \"speed\": 1, \"contact\": {\"damage\": 1}}}");
    sample_edit(&overlay, YARD, "</objectgroup>", objects);
    assert_level_refused(&overlay, "yard", "too many solids lie within the range of enemies with a route");
}

TEST(good_files_pass_the_check) {
    static const char *const FILES[] = {YARD, "assets/player.json", "assets/enemies/warden.json"};
    for (size_t index = 0; index < COUNT_OF(FILES); index++) {
        Error error;
        assert_true(content_check_file((ContentFolders){.built_in = "/absent"},
                                       path_format(SAMPLE_FOLDER "/%s", FILES[index]).text, &error));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_1_map_reads),
        cmocka_unit_test(the_sides_of_the_map_are_walls_even_above_it),
        cmocka_unit_test(every_seat_stands_clear_by_a_wall_on_a_slope_on_a_ledge_or_from_a_sunken_start),
        cmocka_unit_test(an_objects_own_values_win_over_its_templates),
        cmocka_unit_test(a_map_as_people_save_it_reads_the_same),
        cmocka_unit_test(each_mistake_in_a_map_is_named_with_its_line),
        cmocka_unit_test(what_means_nothing_to_the_game_is_a_warning_with_its_line),
        cmocka_unit_test(routes_among_heaps_of_solids_are_refused),
        cmocka_unit_test(good_files_pass_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
