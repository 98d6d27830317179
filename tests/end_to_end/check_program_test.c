/* `riposte-server check`, as a modder runs it. */
#include "content/pack.h"
#include "core/options.h"
#include "support/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PROJECT TESTS_DIR "/.."
#define PAGE "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>"
#define ROOM(properties, body)                                                                                         \
    "<map width='20' height='9'><properties>" properties "</properties>" body                                          \
    "<objectgroup><object type='start' x='64' y='64'/></objectgroup></map>"

static void assert_check(const char *path, int status, const char *complaint) {
    assert_exits(WORDS("riposte-server", "check", path), status, complaint);
}

static char *first_half_of(const char *name) {
    Bytes whole = bytes_of_file(path_format(PROJECT "/%s", name).text);
    whole.data[whole.size / 2] = '\0';
    return (char *)whole.data;
}

/* The second and third are no content folders, so their files are checked one by one. */
TEST(every_shipped_file_passes) {
    Process check;
    assert_int_equal(process_run(&check, WORDS("riposte-server", "check", PROJECT, PROJECT "/assets", PROJECT "/levels",
                                               PROJECT "/examples/gaoler")),
                     0);
    assert_string_equal(process_stderr(&check), "");
    process_free(&check);
}

TEST(a_truncated_file_of_any_kind_fails_by_its_line_wherever_it_is) {
    static const char *const NAMES[] = {
        "assets/rigs/wisp.json",   "assets/scenery/deep.json", "assets/sounds/players.json",
        "assets/music/deep.json",  "assets/effects.json",      "assets/backdrop.json",
        "assets/art/stand_in.svg", "levels/tiles/blocks.tsx",  "levels/campaign.json"};
    for (size_t at = 0; at < COUNT_OF(NAMES); at++) {
        Path mod = scratch_folder();
        char *half = first_half_of(NAMES[at]);
        const char *last = path_last_part(NAMES[at]);
        assert_check(scratch_file(&mod, NAMES[at], half).text, EXIT_JOB_FAILED, path_format("%s:", NAMES[at]).text);
        Path elsewhere = scratch_folder();
        assert_check(scratch_file(&elsewhere, last, half).text, EXIT_JOB_FAILED, path_format("%s:", last).text);
        free(half);
    }
}

TEST(a_file_outside_any_content_folder_is_known_by_what_it_holds) {
    static const char *const NAMES[] = {"rigs/wisp",  "scenery/deep", "sounds/players",
                                        "music/deep", "enemies/wisp", "boons/echo"};
    for (size_t at = 0; at < COUNT_OF(NAMES); at++) {
        Path folder = scratch_folder();
        Bytes bytes = bytes_of_file(path_format(PROJECT "/assets/%s.json", NAMES[at]).text);
        assert_check(scratch_file(&folder, "mine.json", (const char *)bytes.data).text, 0, "");
        free(bytes.data);
    }
}

TEST(a_folder_names_each_of_its_faults) {
    static const char *const FILES[][3] = {
        {"assets/rigs/unused.json", "{\"version\": 2,", "unused.json:1: "},
        {"assets/art/vast.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9000' height='8'/>", "vast.svg: "},
        {"assets/art/linked.svg", PAGE "<image href='a.png'/></svg>",
         "linked.svg: line 1: a linked image is not drawn"},
        {"assets/art/blurred.svg", PAGE "<rect width='4' height='4' filter='blur(2)'/></svg>",
         "Windows draws it without filter"},
        {"assets/art/false.png", "GIF89a", "false.png: "},
        {"assets/sounds/more.json", "{\"version\": 1, \"sounds\": {\"a\": {}}}",
         "more.json: sounds.a.layers: is missing"},
        {"assets/enemies/poser.json",
         "{\"version\": 1, \"rig\": \"forgemaster\", \"size\": [1, 1], \"health\": 5, \"phases\": [{\"rest\": \"a\"}],"
         "\"actions\": {\"a\": {\"stages\": [{\"ticks\": 60, \"pose\": \"curtsy\"}]}}}",
         "has no clip \"curtsy\""},
        {"assets/art/faded.svg", PAGE "<style>.b,.c{opacity:.5}</style><g class='b'><circle/><rect/></g></svg>",
         "faded.svg: Windows draws it without a group's opacity"},
        {"assets/music/theme.ogg", "", "theme.ogg: nothing reads"},
        {"assets/enemies/archer.json",
         "{\"version\": 1, \"size\": [1, 1], \"health\": 5, \"phases\": [{\"rest\": \"a\"}],"
         "\"actions\": {\"a\": {\"stages\": [{\"ticks\": 60, \"pose\": \"idle\", \"shots\": [{\"tick\": 50,"
         "\"ticks\": 9, \"speed\": 9, \"radius\": 1, \"damage\": 1, \"look\": \"arow\"}]}]}}}",
         "has no shot \"arow\""},
        {"assets/rigs/giant.json",
         "{\"version\": 2, \"like\": \"wisp\", \"bones\": [{\"name\": \"a\", \"art\": \"slab\"}]}",
         "slab.svg: no room is left"},
        {"assets/art/slab.svg",
         "<svg xmlns='http://www.w3.org/2000/svg' width='2048' height='2048'><circle r='4000'/></svg>", ""},
        {"levels/emptied.json", "", "emptied.json:1: "},
        {"levels/a.tmx", ROOM("<property name='scenery' value='moon'/>", ""), "assets/scenery/moon.json is missing"},
        {"levels/b.tmx", ROOM("<property name='music' value='waltz'/>", ""), "assets/music/waltz.json is missing"},
        {"levels/c.tmx", ROOM("", "<imagelayer><image source='sky.png'/></imagelayer>"),
         "levels/sky.png: the map's image is missing"},
        {"levels/d.tmj", "{\"layers\": []}", "d.tmj: the map has no start"},
    };
    Path mod = scratch_folder();
    for (size_t at = 0; at < COUNT_OF(FILES); at++) { scratch_file(&mod, FILES[at][0], FILES[at][1]); }
    assert_int_equal(symlink(PROJECT "/assets/rigs/wisp.json", path_format("%s/assets/rigs/far.json", mod.text).text),
                     0);
    assert_int_equal(symlink(".", path_format("%s/assets/art/round", mod.text).text), 0);
    Process check;
    assert_int_equal(process_run(&check, WORDS("riposte-server", "check", mod.text)), EXIT_JOB_FAILED);
    assert_contains(process_stderr(&check), "far.json: is a link that leaves the content folder");
    assert_null(strstr(process_stderr(&check), "round/"));
    for (size_t at = 0; at < COUNT_OF(FILES); at++) { assert_contains(process_stderr(&check), FILES[at][2]); }
    process_free(&check);
    /* By itself, a level whose art is yet to come passes, as it always has. */
    assert_check(path_format("%s/levels/a.tmx", mod.text).text, 0, "warning: assets/scenery/moon.json is missing");
    scratch_file(&mod, "levels/sky.png", "\x89PNG");
    assert_check(path_format("%s/levels/c.tmx", mod.text).text, EXIT_JOB_FAILED, "sky.png: is cut short");
}

TEST(a_server_without_the_built_in_pictures_still_misses_a_mods_own) {
    Path root = scratch_folder(), mod = scratch_folder();
    static const char INSTALL[] = "mkdir -p $0/bin $0/share/riposte && cp $2/riposte-server $0/bin &&"
                                  "tar c -C \"$1\" --exclude=assets/art assets levels | tar x -C $0/share/riposte";
    assert_exits(WORDS("sh", "-c", INSTALL, root.text, (PROJECT), PROGRAMS_DIR), 0, "");
    Path server = path_format("%s/bin/riposte-server", root.text);
    assert_exits(WORDS(server.text, "check", PROJECT "/assets/rigs/wisp.json"), 0, "");
    Path rig = scratch_file(&mod, "assets/rigs/a.json",
                            "{\"version\": 2, \"like\": \"wisp\", \"bones\": [{\"name\": \"a\", \"art\": \"gone\"}]}");
    assert_exits(WORDS(server.text, "check", rig.text), EXIT_JOB_FAILED, "assets/art/gone.svg is missing");
}

TEST(a_pack_is_checked_like_a_folder) {
    Path folder = scratch_folder();
    Path path = path_format("%s/mod.rpack", folder.text);
    for (int is_whole = 0; is_whole <= 1; is_whole++) {
        Pack *pack = pack_create("mod");
        Bytes rig = bytes_of_file(PROJECT "/assets/rigs/wisp.json");
        rig.size = is_whole ? rig.size : rig.size / 2;
        assert_true(pack_add(pack, "assets/rigs/mine.json", rig, &(Error){0}));
        Bytes archive = pack_archive(pack, PACK_WHOLE);
        assert_true(file_write(path.text, archive.data, archive.size, FILE_SHARED, &(Error){0}));
        assert_check(path.text, is_whole ? 0 : EXIT_JOB_FAILED, is_whole ? "" : "assets/rigs/mine.json:");
        free(archive.data);
        pack_destroy(pack);
    }
    assert_check(scratch_file(&folder, "cut.rpack", "PK").text, EXIT_JOB_FAILED, "cut.rpack: ");
}

TEST(what_is_no_content_is_refused) {
    Path folder = scratch_folder();
    assert_check(folder.text, EXIT_JOB_FAILED, "holds no content to check");
    assert_check(path_format("%s/gone.json", folder.text).text, EXIT_JOB_FAILED, "gone.json: No such file");
    assert_check(scratch_file(&folder, "notes.txt", "").text, EXIT_JOB_FAILED, "not a content folder, a pack");
    assert_check(scratch_file(&folder, "BELL.SVG", "").text, EXIT_JOB_FAILED, "rename it to end in .svg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_file_passes),
        cmocka_unit_test(a_truncated_file_of_any_kind_fails_by_its_line_wherever_it_is),
        cmocka_unit_test(a_file_outside_any_content_folder_is_known_by_what_it_holds),
        cmocka_unit_test(a_folder_names_each_of_its_faults),
        cmocka_unit_test(a_server_without_the_built_in_pictures_still_misses_a_mods_own),
        cmocka_unit_test(a_pack_is_checked_like_a_folder),
        cmocka_unit_test(what_is_no_content_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
