/* Fighters and boons as a modder and a tester meet them: through files and the programs. */
#include "content/catalog.h"
#include "support/process.h"
#include "support/sample_content.h"

#include <stdlib.h>
#include <string.h>

/* The fighter that docs/fighters.md shows. */
static Path mod_from_the_manual(void) {
    Bytes page = bytes_of_file(TESTS_DIR "/../docs/fighters.md");
    char *start = strstr((char *)page.data, "```json\n") + strlen("```json\n");
    *strstr(start, "```") = '\0';
    Path mod = scratch_folder();
    scratch_file(&mod, "assets/fighters/brawler.json", start);
    free(page.data);
    return mod;
}

TEST(a_fifth_fighter_is_one_file_that_checks_wins_and_replays) {
    Path mod = mod_from_the_manual();
    Path replays = scratch_folder();
    assert_exits(WORDS("riposte-server", "check", mod.text), 0, "");
    assert_exits(WORDS("riposte-bot", "sim", "--content", mod.text, "--players", "1", "--fighter", "brawler", "--boons",
                       "sparks,crescent", "--rtt", "400", "--expect", "victory", "--expect", "ticks_mispredicted<1",
                       "--record", replays.text),
                 0, "");
    Names names;
    assert_true(folder_list(replays.text, &names, &(Error){""}) && names.count == 1);
    assert_exits(WORDS("riposte-bot", "verify", path_format("%s/%s", replays.text, names.items[0]).text), 0, "");
    names_free(&names);
    Path scenario =
        scratch_file(&mod, "own-skill.scenario",
                     "scenario 1\nfighter 1 brawler\nat 60 shoot\nexpect skill by 90\nexpect energy is 0 at 100\n");
    assert_exits(WORDS("riposte-bot", "script", "--content", mod.text, scenario.text), 0, "");
}

#define LABEL "{'version': 1, 'title': 'T', 'line': 'L', "

TEST(check_names_each_mistake_in_a_fighter_or_a_boon) {
    static const char *const CASES[][3] = {
        {"fighters/a", LABEL "'slashes': []}", "a.json: slashes: must have"},
        {"fighters/a", LABEL "'slahses': []}", "did you mean \"slashes\"?"},
        {"fighters/a", LABEL "'run': {}}", "run: unknown key"},
        {"fighters/a", "{'version': 1, 'title': ' ', 'line': 'L'}", "title: must not be empty"},
        {"fighters/a", LABEL "'skill': {'cost': 1, 'cooldown': 1}}", "skill: does nothing"},
        {"fighters/a b", LABEL "'order': 5}", "with no space"},
        {"fighters/random", LABEL "'order': 5}", "on the command line"},
        {"boons/b", LABEL "'perks': [{'on': 'pary', 'do': 'heal', 'amount': 1}]}", "did you mean \"parry\"?"},
        {"boons/b", LABEL "'perks': [{'on': 'parry', 'do': 'heal'}]}", "amount"},
        {"boons/b", LABEL "'perks': [{'on': 'unison', 'every': 2, 'do': 'heal', 'amount': 1}]}", "is a team trigger"},
        {"boons/b", LABEL "'perks': [{'stat': 'reach', 'if': 'behind', 'percent': 5}]}", "only for the stat"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Path mod = scratch_folder();
        Path file = scratch_json(&mod, path_format("assets/%s.json", CASES[index][0]).text, CASES[index][1]);
        Process check;
        assert_int_equal(process_run(&check, WORDS("riposte-server", "check", file.text)), 1);
        assert_contains(path_format("%s%s", process_stdout(&check), process_stderr(&check)).text, CASES[index][2]);
        process_free(&check);
    }
}

TEST(a_broken_fighter_or_boon_is_named_and_the_rest_are_served) {
    Path mod = mod_from_the_manual();
    scratch_json(&mod, "assets/fighters/dancer.json", LABEL "'slashes': []}");
    scratch_json(&mod, "assets/boons/torn.json", "{'version': 1, 'tit");
    uint16_t port;
    Process server = process_start_server(WORDS("--content", mod.text), &port);
    assert_contains(process_stderr(&server), "dancer.json: slashes: must have");
    assert_contains(process_stderr(&server), "torn.json");
    process_end_well(&server);
    assert_exits(WORDS("riposte-server", "check", mod.text), 1, "");

    Path built_in = path_of_built_in_content();
    static Catalog catalog;
    Error error;
    assert_true(catalog_load(&catalog, (ContentFolders){built_in.text, {mod.text}}, &error));
    assert_int_equal(catalog.skipped.count, 2);
    Content *sent = content_resent(catalog.levels[0], &error);
    assert_non_null(sent);
    assert_true(kits_find_fighter(sent->kits, "brawler") >= 0 && kits_find_fighter(sent->kits, "dancer") < 0);
    assert_true(kits_find_boon(sent->kits, "whetstone") >= 0 && kits_find_boon(sent->kits, "torn") < 0);
    content_destroy(sent);
    catalog_free(&catalog);
}

TEST(an_old_player_file_describes_the_default_fighter_and_leaves_the_others_playable) {
    Path mod = scratch_folder();
    sample_edit(&mod, "assets/player.json", "\"energy\": 100", "\"energy\": 50");
    Path built_in = path_of_built_in_content();
    Error error;
    Content *content = content_load((ContentFolders){built_in.text, {mod.text}}, "forgemaster", &error);
    if (!content) {
        fail_msg("%s", error.text);
        return;
    }
    const Kits *kits = content->kits;
    assert_memory_equal(kits->fighters[0].rules.slashes, content->player.slashes, sizeof content->player.slashes);
    assert_true(kits->fighters[0].rules.slashes[0].rest == 0 && kits->fighters[0].rules.skill.shoots);
    assert_int_equal(kits->fighters[kits_find_fighter(kits, "sentinel")].rules.skill.cost, 50);
    content_destroy(content);
}

TEST(a_fighter_or_boon_that_does_not_exist_is_named) {
    assert_exits(WORDS("riposte-bot", "sim", "--fighter", "blade,duelist"), 1, "did you mean \"duellist\"?");
    assert_exits(WORDS("riposte-bot", "sim", "--boons", "spark"), 1, "did you mean \"sparks\"?");
    assert_exits(WORDS("riposte-bot", "sim", "--fighter", "blade,"), 2, "with commas between");
    assert_exits(WORDS("riposte-bot", "sim", "--players", "1", "--fighter", "blade,dancer"), 2, "more fighters");
    assert_exits(WORDS("riposte-bot", "sim", "--boons", "1.5"), 2, "whole number");
    Path folder = scratch_folder();
    Path scenario = scratch_file(&folder, "a.scenario", "scenario 1\n\nboons 1 sparks, prisms\nexpect no hurt by 5\n");
    Process bot;
    assert_int_equal(process_run(&bot, WORDS("riposte-bot", "script", scenario.text)), 1);
    assert_contains(process_stdout(&bot), "a.scenario:3: no boon \"prisms\"");
    process_free(&bot);
}

TEST(rhythms_finds_no_broken_loop_for_a_fighter_with_boons_but_does_for_a_boon_that_makes_one) {
    assert_exits(WORDS("riposte-bot", "rhythms", "--level", "cinder", "--fighter", "dancer", "--boons",
                       "updraft,feather,afterblade"),
                 0, "");
    Path mod = scratch_folder();
    scratch_json(&mod, "assets/boons/cheap.json",
                 LABEL "'perks': [{'on': 'dash', 'do': 'burst', 'damage': 30, 'radius': 9}]}");
    assert_exits(WORDS("riposte-bot", "rhythms", "--level", "cinder", "--content", mod.text, "--boons", "cheap"), 1,
                 "failed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fifth_fighter_is_one_file_that_checks_wins_and_replays),
        cmocka_unit_test(check_names_each_mistake_in_a_fighter_or_a_boon),
        cmocka_unit_test(a_broken_fighter_or_boon_is_named_and_the_rest_are_served),
        cmocka_unit_test(an_old_player_file_describes_the_default_fighter_and_leaves_the_others_playable),
        cmocka_unit_test(a_fighter_or_boon_that_does_not_exist_is_named),
        cmocka_unit_test(rhythms_finds_no_broken_loop_for_a_fighter_with_boons_but_does_for_a_boon_that_makes_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
