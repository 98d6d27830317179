/* Content folders as people leave them: what is good is served, and what is not is named. */
#include "content/catalog.h"
#include "support/sample_content.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char HALL[] = "<map orientation='orthogonal' width='9' height='9' tilewidth='32' tileheight='32'>"
                           "<objectgroup><object type='start' x='96' y='256'/></objectgroup></map>";
static const char RULE_MAP[] = "<map orientation='orthogonal' width='1' height='1' tilewidth='32' tileheight='32'/>";

static Path mod_with_hall(void) {
    Path mod = scratch_folder();
    scratch_file(&mod, "levels/hall.tmx", HALL);
    return mod;
}

static Catalog load(ContentFolders folders) {
    Catalog catalog;
    Error error;
    if (!catalog_load(&catalog, folders, &error)) { fail_msg("%s", error.text); }
    return catalog;
}

static void assert_hall_served_with_warning(const Path *mod, const char *warning, bool has_yard) {
    Catalog catalog = load(sample_folders(mod));
    assert_non_null(catalog_find(&catalog, "hall"));
    assert_int_equal(catalog.level_count, 1 + has_yard);
    assert_int_equal(catalog.skipped.count, 1);
    assert_contains(catalog.skipped.items[0].cause.text, warning);
    Error error;
    assert_int_equal(catalog_require(&catalog, sample_folders(mod), "yard", &error) != NULL, has_yard);
    if (!has_yard) { assert_contains(error.text, warning); }
    catalog_free(&catalog);
}

TEST(a_stray_or_broken_file_is_named_and_takes_out_only_what_needs_it) {
    static const struct {
        const char *name, *text, *warning;
        bool has_yard;
    } CASES[] = {
        {"levels/edges.tmx", RULE_MAP, "edges.tmx:1: the map has no start", true},
        {"levels/empty.tmx", "", "empty.tmx", true},
        {"levels/folder.tmx/notes", "", "folder.tmx: not a regular file", true},
        {"levels/a name far too long for any level.tmx", HALL, "a name has 1 to 31 bytes", true},
        {"levels/LEVEL.TMX", HALL, "LEVEL.TMX: rename it", true},
        {"levels/cave.tmj", "{}", "must hold a <map>", true},
        {"levels/levels/cave.tmx", HALL, "levels/levels: holds maps", true},
        {"cave.tmx", HALL, "cave.tmx: a map is read only from", true},
        {"enemies/imp.json", "{}", "enemies: is read only from the content folder's assets/", true},
        {"assets/Player.json", "{}", "does not replace the built-in player.json", true},
        {"levels/campaign.json", "{", "campaign.json:1", true},
        {"levels/campaign.json", "{\"version\": 1, \"levels\": [\"gone\", \"yard\"]}", "no levels/gone.tmx", true},
        {"levels/yard.tmx", "<map", "yard.tmx:1: ", false},
        {"levels/yard.TMX", HALL, "yard.TMX: rename it", false},
        {"assets/enemies/warden.json", "{", "(needed by the level \"yard\")", false},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Path mod = mod_with_hall();
        scratch_file(&mod, CASES[index].name, CASES[index].text);
        assert_hall_served_with_warning(&mod, CASES[index].warning, CASES[index].has_yard);
    }
}

TEST(a_dangling_link_does_not_fall_back_to_the_built_in_level) {
    Path mod = mod_with_hall();
    assert_int_equal(symlink("gone.tmx", path_format("%s/levels/yard.tmx", mod.text).text), 0);
    assert_hall_served_with_warning(&mod, "yard.tmx: is a link to a file that is not there", false);
}

TEST(backups_and_hidden_files_draw_no_warning_and_an_empty_folder_is_fine) {
    static const char *const NAMES[] = {"levels/._hall.tmx", "levels/hall.tmx~",           "levels/hall.tmj",
                                        "levels/rules.txt",  "__MACOSX/levels/._hall.tmx", "README.md"};
    Path mod = mod_with_hall();
    Path empty = scratch_folder();
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) { scratch_file(&mod, NAMES[index], "?"); }
    Catalog catalog = load((ContentFolders){SAMPLE_FOLDER, {mod.text, empty.text}});
    assert_int_equal(catalog.level_count, 2);
    assert_int_equal(catalog.skipped.count, 0);
    catalog_free(&catalog);
}

static void assert_folder_refused(const char *folder, const char *message) {
    Path good = mod_with_hall();
    ContentFolders folders = {SAMPLE_FOLDER, {folder, good.text}};
    Catalog catalog;
    Error error;
    assert_false(catalog_load(&catalog, folders, &error));
    assert_contains(error.text, message);
    assert_false(content_check_file(folders, SAMPLE_FOLDER "/levels/yard.tmx", &error));
    assert_contains(error.text, message);
}

TEST(a_wrongly_laid_out_folder_is_refused_by_cause) {
    Path outer = scratch_folder();
    Path map = scratch_file(&outer, "mod/levels/hall.tmx", HALL);
    assert_folder_refused(outer.text, "mod: is a content folder inside another");
    assert_folder_refused(path_parent(map.text).text, "holds neither levels/ nor assets/");
    assert_folder_refused(map.text, "is a file, but not a pack");
    assert_folder_refused(path_format("%s/absent", outer.text).text, "no such folder");
    scratch_file(&outer, "Levels/hall.tmx", HALL);
    assert_folder_refused(outer.text, "Levels: rename it to levels");
}

TEST(a_folder_that_may_hide_built_in_files_must_be_readable) {
    enum { NOBODY = 65534 };
    Path mod = mod_with_hall();
    Path levels = path_format("%s/levels", mod.text);
    assert_int_equal(chmod(mod.text, 0755), 0);
    for (mode_t mode = 0; mode <= 0444; mode += 0444) {
        assert_int_equal(chmod(levels.text, mode), 0);
        uid_t user = geteuid();
        assert_int_equal(seteuid(user == 0 ? NOBODY : user), 0);
        Catalog catalog;
        Error error;
        bool loaded = catalog_load(&catalog, sample_folders(&mod), &error);
        assert_int_equal(seteuid(user) | chmod(levels.text, 0755), 0);
        assert_false(loaded);
        assert_contains(error.text, mod.text);
        assert_contains(error.text, "ermission");
    }
}

TEST(several_folders_combine_their_levels_enemies_and_campaigns) {
    Path first = mod_with_hall();
    Path second = scratch_folder();
    scratch_json(&first, "levels/campaign.json", "{'version': 1, 'levels': ['yard', 'hall']}");
    Bytes imp = bytes_of_file(SAMPLE_FOLDER "/assets/enemies/imp.json");
    scratch_file(&first, "assets/enemies/goblin.json", (const char *)imp.data);
    free(imp.data);
    scratch_file(&second, "levels/cave.tmx",
                 "<map orientation='orthogonal' width='9' height='9' tilewidth='32' tileheight='32'><objectgroup>"
                 "<object type='start' x='96' y='256'/><object type='enemy' name='goblin' x='200' y='256'/>"
                 "</objectgroup></map>");
    scratch_json(&second, "levels/campaign.json", "{'version': 1, 'levels': ['cave', 'yard']}");
    Catalog catalog = load((ContentFolders){SAMPLE_FOLDER, {first.text, second.text}});
    assert_int_equal(catalog.campaign_count, 3);
    assert_string_equal(catalog.levels[0]->level.id.text, "yard");
    assert_string_equal(catalog.levels[1]->level.id.text, "hall");
    assert_string_equal(catalog.levels[2]->enemies[0].name.text, "goblin");
    catalog_free(&catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stray_or_broken_file_is_named_and_takes_out_only_what_needs_it),
        cmocka_unit_test(a_dangling_link_does_not_fall_back_to_the_built_in_level),
        cmocka_unit_test(backups_and_hidden_files_draw_no_warning_and_an_empty_folder_is_fine),
        cmocka_unit_test(a_wrongly_laid_out_folder_is_refused_by_cause),
        cmocka_unit_test(a_folder_that_may_hide_built_in_files_must_be_readable),
        cmocka_unit_test(several_folders_combine_their_levels_enemies_and_campaigns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
