/* Tiled's JSON forms, re-saved and damaged, and what maps made for other games hold. */
#include "geometry/solids.h"
#include "support/sample_content.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define START "{'type':'objectgroup','objects':[{'type':'start','x':16,'y':32,'point':true}]}"
#define SOLID_TILE "'tilesets':[{'firstgid':1,'tiles':[{'id':0,'type':'solid'}]}]"
#define MAP(members, layer)                                                                                            \
    "{'width':2,'height':2,'tilewidth':32,'tileheight':32," members ",'layers':[" START "," layer "]}"
#define FLOOR(data) "{'type':'tilelayer','width':2,'height':2," data "}"
#define GOOD MAP(SOLID_TILE, FLOOR("'data':[0,0,1,1]"))

static Content *load(const char *text) {
    Path mod = scratch_folder();
    scratch_json(&mod, "levels/map.tmj", text);
    return sample_load(&mod, "map");
}

static void assert_has_floor(Content *content) {
    assert_int_equal(content->level.solid_count, 1);
    Box floor = box_around(content->level.solids[0].points, 4);
    assert_true(floor.half.x == 1 && floor.centre.y == 0.5F);
    content_destroy(content);
}

TEST(every_way_of_saving_it_gives_the_same_floor) {
    static const char *const FORMS[] = {
        GOOD,
        "\xEF\xBB\xBF\r\n " GOOD "\r\n",
        MAP(SOLID_TILE, FLOOR("'data':[0.0,0,1.0,1e0],'properties':null")),
        MAP(SOLID_TILE, FLOOR("'encoding':'base64','compression':'','data':'AAAAAAAAAAABAAAAAQAAAA=='")),
        MAP("'tilesets':[{'firstgid':1,'tiles':{'0':{'type':'solid'}}}]", FLOOR("'data':[0,0,1,1]")),
        MAP("'tilesets':[{'firstgid':1}]", FLOOR("'data':[0,0,1,1],'properties':{'collision':'solid'}")),
        MAP("'tilesets':[{'firstgid':1}]",
            FLOOR("'data':[0,0,1,1],'properties':[{'name':'collision','type':'bool','value':true}]")),
    };
    for (size_t at = 0; at < COUNT_OF(FORMS); at++) { assert_has_floor(load(FORMS[at])); }
}

TEST(damage_is_named_with_its_place) {
    static const char *const CASES[][2] = {
        {"{\n'layers':[", "map.tmj:2: ']' expected near end of file"},
        {"// A note\n{}", "map.tmj:1: '[' or '{' expected near '/'"},
        {"{'layers':[],'layers':[]}", "map.tmj:1: duplicate object key"},
        {"{'layers':[],'class':'\xE9'}", "is not UTF-8 text"},
        {"{'tilewidth':32}", "map.tmj: must hold a <map>, not a <tileset>"},
        {"{'layers':7}", "map.tmj: layers must be a list"},
        {MAP(SOLID_TILE, "7"), "map.tmj: layers[1]: must be an object"},
        {MAP(SOLID_TILE, FLOOR("'data':[0,0,1]")), "map.tmj: layers[1]: the layer's data is damaged"},
        {MAP(SOLID_TILE, FLOOR("'data':[0,0,1,1.5]")), "layers[1]: the layer's data is damaged"},
        {MAP(SOLID_TILE, FLOOR("'data':[0,0,1,-1]")), "layers[1]: the layer's data is damaged"},
        {MAP(SOLID_TILE, "{'type':'objectgroup','objects':[{'x':'far'}]}"), "layers[1].objects[0]: x must be a number"},
        {MAP("'tilesets':[{'firstgid':1,'source':'gone.tsj'}]", START), "tilesets[0]: levels/gone.tsj: no such file"},
    };
    for (size_t at = 0; at < COUNT_OF(CASES); at++) {
        Path mod = scratch_folder();
        scratch_json(&mod, "levels/map.tmj", CASES[at][0]);
        assert_level_refused(&mod, "map", CASES[at][1]);
    }
}

TEST(a_json_map_travels_in_a_bundle_and_a_json_tileset_is_no_level) {
    Path mod = scratch_folder();
    scratch_json(&mod, "levels/map.json",
                 MAP("'tilesets':[{'firstgid':1,'source':'set.json'}]", FLOOR("'data':[0,0,1,1]")));
    scratch_json(&mod, "levels/set.json", "{'tiles':[{'id':0,'class':'solid'}]}");
    Content *content = sample_load(&mod, "map");
    Content *sent = content_resent(content, &(Error){0});
    assert_non_null(sent);
    assert_has_floor(sent);
    content_destroy(content);
    assert_level_refused(&mod, "set", "no level \"set\"");
}

TEST(a_tileset_one_folder_up_is_found_for_a_map_given_by_its_path) {
    Path game = scratch_folder();
    Path map = scratch_json(&game, "maps/one.tmj",
                            MAP("'tilesets':[{'firstgid':1,'source':'../sets/a.tsx'}]", FLOOR("'data':[0,0,1,1]")));
    scratch_file(&game, "sets/a.tsx", "<tileset><image source='a.png'/><tile id='0' type='solid'/></tileset>");
    Content *content = sample_load(NULL, map.text);
    assert_string_equal(content->level.drawing.images[0].name.text, "sets/a.png");
    assert_has_floor(content);
}

TEST(what_another_game_put_in_a_map_is_warned_of_once_and_passed_over) {
    Content *content = load(MAP(
        SOLID_TILE ",'properties':[{'name':'gravity','value':9.8}]",
        FLOOR(
            "'data':[0,0,1,1]") ",{'type':'objectgroup','objects':[{'type':'coin'},{'type':'coin'},{'type':'Exit'}]}"));
    const Warnings *warnings = &content->level.warnings;
    assert_int_equal(warnings->count, 3);
    assert_contains(warnings->items[0].text, "map.tmj: properties[0]: unknown property \"gravity\"");
    assert_contains(warnings->items[2].text,
                    "layers[2].objects[2]: unknown object type \"Exit\"; did you mean \"exit\"?");
    assert_has_floor(content);
}

TEST(another_games_enemies_and_exits_are_passed_over_but_a_slip_is_an_error) {
#define THINGS(objects) FLOOR("'data':[0,0,1,1]") ",{'type':'objectgroup','objects':[" objects "]}"
    Content *content = load(MAP(SOLID_TILE, THINGS("{'type':'enemy','name':'goblin'},{'type':'exit','point':true},"
                                                   "{'type':'pickup','name':'coin'},{'type':'entry'}")));
    assert_int_equal(content->level.warnings.count, 4);
    assert_true(content->level.placement_count == 0 && content->level.zone_count == 0);
    assert_has_floor(content);
    Path mod = scratch_folder();
    scratch_json(&mod, "levels/slip.tmj", MAP(SOLID_TILE, THINGS("{'type':'enemy','name':'wardn'}")));
    assert_level_refused(&mod, "slip", "did you mean \"warden\"?");
    scratch_json(&mod, "levels/ours.tmj",
                 MAP(SOLID_TILE ",'properties':{'version':2}", THINGS("{'type':'enemy','name':'goblin'}")));
    assert_level_refused(&mod, "ours", "no enemy \"goblin\"");
}

TEST(a_tile_collides_by_its_round_shapes_and_its_lines_are_passed_over) {
    Content *content =
        load(MAP("'tilesets':[{'firstgid':1,'tiles':[{'id':0,'objectgroup':{'objects':["
                 "{'ellipse':true,'width':32,'height':32},{'polyline':[{'x':0,'y':0},{'x':9,'y':9}]}]}}]}]",
                 FLOOR("'data':[0,0,0,1]")));
    assert_true(content->level.solid_count > 0);
    assert_contains(content->level.warnings.items[0].text, "an open line cannot be solid");
    content_destroy(content);
}

TEST(a_name_that_another_game_shares_with_us_stops_only_a_map_of_ours) {
#define SOLID_THINGS(objects)                                                                                          \
    FLOOR("'data':[0,0,1,1]") ",{'type':'objectgroup','properties':{'collision':'solid'},'objects':[" objects "]}"
#define EITHER(properties, layers)                                                                                     \
    MAP(SOLID_TILE ",'properties':{" properties "}", layers),                                                          \
        MAP(SOLID_TILE ",'properties':{'scenery':'forge'," properties "}", layers)
    static const char *const CASES[][3] = {
        {EITHER("'music':''", SOLID_THINGS("{'height':32}")), "has no area"},
        {EITHER("'music':''", THINGS("{'type':'solid','ellipse':true,'width':9,'height':9}")), "cannot be solid"},
        {EITHER("'music':''", THINGS("{'type':'start','x':48,'y':32}")), "a second start"},
        {EITHER("'music':''", FLOOR("'data':[0,0,1,1],'properties':{'collision':'walls'}")), "collision \"walls\""},
        {EITHER("'version':'0.9 beta'", THINGS("")), "\"0.9 beta\""},
        {EITHER("'par':'1:30'", THINGS("")), "\"1:30\""},
        {EITHER("'title':'In which our hero comes at long last to the gates of the old town'", THINGS("")),
         "the title is over the limit"},
    };
    for (size_t at = 0; at < COUNT_OF(CASES); at++) {
        Content *content = load(CASES[at][0]);
        assert_int_equal(content->level.warnings.count, 1);
        assert_contains(content->level.warnings.items[0].text, CASES[at][2]);
        assert_has_floor(content);
        Path mod = scratch_folder();
        scratch_json(&mod, "levels/ours.tmj", CASES[at][1]);
        assert_level_refused(&mod, "ours", CASES[at][2]);
    }
}

TEST(a_json_map_that_was_saved_as_utf_16_is_a_level) {
    Path mod = scratch_folder(), path = scratch_json(&mod, "levels/map.json", GOOD);
    Bytes narrow = bytes_of_file(path.text);
    uint8_t wide[2 * sizeof GOOD] = {0xFF, 0xFE};
    for (size_t at = 0; at < narrow.size; at++) { wide[2 * at + 2] = narrow.data[at]; }
    assert_true(file_write(path.text, wide, sizeof wide, FILE_SHARED, NULL));
    assert_has_floor(sample_load(&mod, "map"));
    free(narrow.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_it_gives_the_same_floor),
        cmocka_unit_test(damage_is_named_with_its_place),
        cmocka_unit_test(a_json_map_travels_in_a_bundle_and_a_json_tileset_is_no_level),
        cmocka_unit_test(a_tileset_one_folder_up_is_found_for_a_map_given_by_its_path),
        cmocka_unit_test(what_another_game_put_in_a_map_is_warned_of_once_and_passed_over),
        cmocka_unit_test(another_games_enemies_and_exits_are_passed_over_but_a_slip_is_an_error),
        cmocka_unit_test(a_tile_collides_by_its_round_shapes_and_its_lines_are_passed_over),
        cmocka_unit_test(a_name_that_another_game_shares_with_us_stops_only_a_map_of_ours),
        cmocka_unit_test(a_json_map_that_was_saved_as_utf_16_is_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
