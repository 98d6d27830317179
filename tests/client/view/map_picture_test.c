/* A map's own pictures. Maps here are 8 by 6 tiles of 8 pixels, and are drawn pixel for pixel. */
#include "screen.h"

#include "content/png_file.h"
#include "view/space.h"
#include "view/stage/map_draw.h"
#include "view/stage/props_draw.h"

#define FORMS TESTS_DIR "/common/content/tiled_forms"
#define SHEET                                                                                                          \
    "<tileset firstgid='1' tilewidth='8' tileheight='8' margin='1' spacing='2'><image source='sheet.png'/>"            \
    "<tile id='1' type='solid'/><tile id='2'><animation><frame tileid='0' duration='100'/>"                            \
    "<frame tileid='1' duration='50'/></animation></tile></tileset>"
#define CELLS(attributes, width, gids)                                                                                 \
    "<layer width='" #width "' height='1' " attributes "><data encoding='csv'>" gids "</data></layer>"
#define OBJECTS(attributes, objects) "<objectgroup " attributes ">" objects "</objectgroup>"
#define PROPERTY(name, value) "<properties><property name='" name "' value='" value "'/></properties>"

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF, YELLOW = 0xFFFF00, BLACK = 0 };

typedef struct {
    Path folder;
    Content *content;
    Screen screen;
    Canvas *canvas;
    ArtLoader loader;
    Props props;
} ShownMap;

/* The first tile's quarters are red, green, blue and white, in reading order. The other two are yellow. */
static void write_sheet(const Path *folder) {
    enum { WIDTH = 30, HEIGHT = 10 };
    uint32_t pixels[WIDTH * HEIGHT];
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH % 10 - 1, y = at / WIDTH - 1;
        uint32_t quarter = y < 4 ? x < 4 ? RED : GREEN : x < 4 ? BLUE : WHITE;
        bool is_gap = x < 0 || x > 7 || y < 0 || y > 7;
        pixels[at] = 0xFF000000 | (is_gap ? 0xFF00FF : at % WIDTH < 10 ? quarter : YELLOW);
    }
    Bytes file = png_encode((PngImage){WIDTH, HEIGHT, pixels});
    assert_true(file_write(path_format("%s/levels/sheet.png", folder->text).text, file.data, file.size, FILE_SHARED,
                           &(Error){0}));
    free(file.data);
}

static ShownMap *show_level(Path folder, const char *id, int width, int height) {
    ShownMap *shown = allocate(1, sizeof *shown);
    Error error;
    shown->folder = folder;
    shown->content = content_load(folders_with(&shown->folder), id, &error);
    if (!shown->content) { fail_msg("%s", error.text); }
    shown->screen = screen_open(width, height);
    shown->canvas = screen_canvas(shown->screen);
    art_loader_reset(&shown->loader, shown->canvas, folders_with(&shown->folder));
    assert_true(props_load(&shown->props, &shown->loader, &shown->content->level, COLOR_WHITE, &error));
    return shown;
}

static void draw(ShownMap *shown, Vec travel, bool in_front, int64_t milliseconds) {
    const Level *level = &shown->content->level;
    screen_fill(shown->screen, BLACK);
    shown->canvas->draw_calls = 0;
    map_draw(shown->canvas, &shown->props.map, &level->drawing, (Box){vec_add(vec(4, 3), travel), {4, 3}}, in_front,
             milliseconds);
}

static ShownMap *show(const char *attributes, const char *body) {
    Path folder = scratch_folder();
    scratch_file(&folder, "levels/map.tmx",
                 path_format("<map width='8' height='6' tilewidth='8' tileheight='8' %s>" SHEET
                             "%s" OBJECTS("", "<object type='start' x='56' y='40'/>") "</map>",
                             attributes, body)
                     .text);
    write_sheet(&folder);
    ShownMap *shown = show_level(folder, "map", 64, 48);
    draw(shown, vec(0, 0), false, 0);
    return shown;
}

static void put_away(ShownMap *shown) {
    props_release(&shown->props);
    canvas_destroy(shown->canvas);
    screen_close(shown->screen);
    content_destroy(shown->content);
    free(shown);
}

static void assert_pixel(const ShownMap *shown, int x, int y, uint32_t rgb) {
    if (screen_count(shown->screen, &(SDL_Rect){x, y, 1, 1}, color_hex(rgb), 0.02F) == 1) { return; }
    fail_msg("%d, %d is %06x, not %06x", x, y, image_row(shown->screen.pixels, y)[x] & IMAGE_RGB, rgb);
}

static int bare_solids(const ShownMap *shown) {
    return props_bare_ground(&shown->props, &shown->content->level).solid_count;
}

TEST(each_flip_turns_a_tile_as_tiled_does_and_nothing_between_tiles_shows) {
    /* The upper left and upper right quarters, for each value of the gid's top three bits. */
    static const uint32_t TOPS[8][2] = {{RED, GREEN}, {RED, BLUE}, {BLUE, WHITE}, {GREEN, WHITE},
                                        {GREEN, RED}, {BLUE, RED}, {WHITE, BLUE}, {WHITE, GREEN}};
    ShownMap *shown =
        show("", CELLS("", 8, "1,536870913,1073741825,1610612737,2147483649,2684354561,3221225473,3758096385"));
    for (int flips = 0; flips < 8; flips++) {
        assert_pixel(shown, 8 * flips + 2, 2, TOPS[flips][0]);
        assert_pixel(shown, 8 * flips + 6, 2, TOPS[flips][1]);
    }
    assert_int_equal(screen_count(shown->screen, NULL, color_hex(0xFF00FF), 0.1F), 0);
    assert_int_equal(screen_count(shown->screen, NULL, color_hex(BLACK), 0), 64 * 40);
    assert_int_equal(shown->canvas->draw_calls, 1);
    put_away(shown);
}

TEST(an_animation_shows_each_frame_for_its_time_and_loops) {
    static const uint32_t MOMENTS[][2] = {{0, RED},      {99, RED},  {100, YELLOW},
                                          {149, YELLOW}, {150, RED}, {1610, YELLOW}};
    ShownMap *shown = show("", CELLS("", 1, "3"));
    for (size_t at = 0; at < COUNT_OF(MOMENTS); at++) {
        draw(shown, vec(0, 0), false, MOMENTS[at][0]);
        assert_pixel(shown, 1, 1, MOMENTS[at][1]);
    }
    put_away(shown);
}

TEST(groups_add_offsets_multiply_tint_and_opacity_and_hide_their_layers) {
    ShownMap *shown = show("", "<group offsetx='10' opacity='0.5' tintcolor='#ff80ff'>" CELLS(
                                   "offsety='5' opacity='0.5' tintcolor='#ffff00'", 1,
                                   "1") "</group>"
                                        "<group visible='0'>" CELLS("", 1, "1") "</group>");
    assert_pixel(shown, 17, 12, 0x402000);
    assert_pixel(shown, 18, 12, BLACK);
    assert_pixel(shown, 1, 1, BLACK);
    put_away(shown);
}

TEST(parallax_shifts_a_layer_from_the_origin_and_makes_it_scenery) {
    ShownMap *shown = show("parallaxoriginx='32' parallaxoriginy='24'",
                           "<group parallaxx='0.5'>" CELLS("parallaxx='0.5' offsetx='20'", 2, "1,2") "</group>");
    assert_pixel(shown, 20, 0, RED);
    assert_pixel(shown, 19, 0, BLACK);
    draw(shown, vec(2, 1), false, 0);
    assert_pixel(shown, 16, 8, RED);
    assert_pixel(shown, 15, 8, BLACK);
    assert_pixel(shown, 16, 7, BLACK);
    assert_int_equal(shown->content->level.solid_count, 0);
    put_away(shown);
}

TEST(an_image_layer_repeats_only_the_ways_that_it_is_told_to) {
    ShownMap *shown = show(
        "",
        "<imagelayer offsetx='35' offsety='20' repeatx='1'><image source='sheet.png' trans='ff00ff'/></imagelayer>");
    assert_pixel(shown, 36, 21, RED);
    assert_pixel(shown, 6, 21, RED);
    assert_pixel(shown, 5, 21, BLACK);
    assert_pixel(shown, 36, 31, BLACK);
    put_away(shown);
}

TEST(tile_objects_stretch_turn_and_overlap_from_the_top_down_but_markers_do_not_show) {
    ShownMap *shown =
        show("", OBJECTS("", "<object gid='1' x='0' y='20' width='16' height='16'/><object gid='2' x='0' y='8'/>"
                             "<object gid='1' x='30' y='0' rotation='90'/><object gid='2' x='20' y='40' visible='0'/>"
                             "<object gid='2' x='40' y='30' type='pickup' name='health'/>"));
    assert_pixel(shown, 2, 2, YELLOW);
    assert_pixel(shown, 2, 6, RED);
    assert_pixel(shown, 14, 18, WHITE);
    assert_pixel(shown, 32, 2, BLUE);
    assert_pixel(shown, 24, 36, BLACK);
    assert_pixel(shown, 44, 26, BLACK);
    put_away(shown);
}

TEST(under_a_painted_floor_it_is_dark_but_a_pit_stays_open) {
    ShownMap *shown = show("", CELLS("offsety='40'", 4, "2,2,0,2"));
    canvas_look_through(shown->canvas, transform_at(vec(0, 480), 0, 2));
    draw(shown, vec(0, -2), false, 0);
    assert_pixel(shown, 12, 28, YELLOW);
    assert_pixel(shown, 12, 40, 0x07060F);
    assert_pixel(shown, 20, 40, BLACK);
    assert_pixel(shown, 28, 40, 0x07060F);
    put_away(shown);
}

TEST(a_layer_in_front_is_drawn_after_the_fighters) {
    ShownMap *shown = show("", "<group>" PROPERTY("in_front", "true") CELLS("", 1, "1") "</group>");
    assert_pixel(shown, 1, 1, BLACK);
    draw(shown, vec(0, 0), true, 0);
    assert_pixel(shown, 1, 1, RED);
    put_away(shown);
}

TEST(only_a_map_of_version_1_with_scenery_keeps_to_its_solids) {
    static const struct {
        const char *properties;
        bool is_drawn;
    } CASES[] = {{"", true},
                 {"<property name='scenery' value='deep'/>", false},
                 {"<property name='scenery' value='deep'/><property name='version' value='2'/>", true}};
    for (size_t at = 0; at < COUNT_OF(CASES); at++) {
        ShownMap *shown =
            show("", path_format("<properties>%s</properties>" CELLS("", 1, "2"), CASES[at].properties).text);
        assert_pixel(shown, 1, 1, CASES[at].is_drawn ? YELLOW : BLACK);
        assert_int_equal(bare_solids(shown), !CASES[at].is_drawn);
        put_away(shown);
    }
}

TEST(a_solid_shape_is_drawn_as_ground_unless_it_is_hidden_or_painted) {
    static const struct {
        const char *body;
        int bare;
    } CASES[] = {
        {CELLS("", 1, "1") OBJECTS("", "<object type='solid' y='16' width='16' height='8'/>"), 1},
        {CELLS("", 1, "1") OBJECTS("visible='0'", "<object type='solid' y='16' width='16' height='8'/>"), 0},
        {CELLS("", 2, "1,1") OBJECTS("", "<object type='solid' width='16' height='8'/>"), 0},
        {OBJECTS("visible='0'", "<object type='solid' width='16' height='8'/>"), 1},
    };
    for (size_t at = 0; at < COUNT_OF(CASES); at++) {
        ShownMap *shown = show("", CASES[at].body);
        assert_int_equal(bare_solids(shown), CASES[at].bare);
        put_away(shown);
    }
}

TEST(walls_whose_picture_is_missing_or_damaged_are_drawn_as_ground) {
    static const char *const SOURCES[] = {"gone.png", "map.tmx", "../../outside.png"};
    for (size_t at = 0; at < COUNT_OF(SOURCES); at++) {
        ShownMap *shown = show(
            "", path_format("<tileset firstgid='9'><image source='%s'/><tile id='0' type='solid'/></tileset>" CELLS(
                                "", 2, "1,9"),
                            SOURCES[at])
                    .text);
        assert_pixel(shown, 1, 1, RED);
        assert_int_equal(bare_solids(shown), 1);
        put_away(shown);
    }
}

/* Tiled exported json.tmj and parts.tsj from the XML files beside them. */
TEST(the_json_forms_give_the_same_level_and_picture_as_xml) {
    ShownMap *xml = show_level(path_format(FORMS), "xml", 256, 192),
             *json = show_level(path_format(FORMS), "json", 256, 192);
    const Level *a = &xml->content->level, *b = &json->content->level;
    assert_string_equal(b->title, "Both forms");
    assert_true(b->movers[0].crumbles && b->movers[0].swing.x == 0.5F && b->warnings.count == 0);
    assert_memory_equal(a->starts, b->starts, sizeof a->starts);
    assert_int_equal(a->solid_count, b->solid_count);
    for (int at = 0; at < a->solid_count; at++) {
        assert_memory_equal(a->solids[at].points, b->solids[at].points,
                            (size_t)a->solids[at].point_count * sizeof(Vec));
    }
    for (int pass = 0; pass < 4; pass++) {
        draw(xml, vec(0, 0), pass % 2, pass / 2 * 150);
        draw(json, vec(0, 0), pass % 2, pass / 2 * 150);
        assert_true(screen_count(json->screen, NULL, color_hex(BLACK), 0) < 256 * 192 - 1000);
        assert_true(screen_hash(xml->screen) == screen_hash(json->screen));
    }
    ShownMap *endless = show_level(path_format(FORMS), "endless", 256, 192);
    assert_int_equal(endless->content->level.solid_count, a->solid_count);
    put_away(endless);
    put_away(json);
    put_away(xml);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_flip_turns_a_tile_as_tiled_does_and_nothing_between_tiles_shows),
        cmocka_unit_test(an_animation_shows_each_frame_for_its_time_and_loops),
        cmocka_unit_test(groups_add_offsets_multiply_tint_and_opacity_and_hide_their_layers),
        cmocka_unit_test(parallax_shifts_a_layer_from_the_origin_and_makes_it_scenery),
        cmocka_unit_test(an_image_layer_repeats_only_the_ways_that_it_is_told_to),
        cmocka_unit_test(tile_objects_stretch_turn_and_overlap_from_the_top_down_but_markers_do_not_show),
        cmocka_unit_test(under_a_painted_floor_it_is_dark_but_a_pit_stays_open),
        cmocka_unit_test(a_layer_in_front_is_drawn_after_the_fighters),
        cmocka_unit_test(only_a_map_of_version_1_with_scenery_keeps_to_its_solids),
        cmocka_unit_test(a_solid_shape_is_drawn_as_ground_unless_it_is_hidden_or_painted),
        cmocka_unit_test(walls_whose_picture_is_missing_or_damaged_are_drawn_as_ground),
        cmocka_unit_test(the_json_forms_give_the_same_level_and_picture_as_xml),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
