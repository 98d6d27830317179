#include "bot/boon_choice.h"
#include "content/content.h"
#include "support/test.h"

enum { OFFERS = 3000 };

static Content *content;

static int load(void **state) {
    (void)state;
    Path built_in = path_of_built_in_content();
    content = content_load((ContentFolders){.built_in = built_in.text}, "forgemaster", &(Error){""});
    return content == NULL;
}

static int unload(void **state) {
    (void)state;
    content_destroy(content);
    return 0;
}

/* Of OFFERS times, with two others beside it. */
static int times_picked(const char *id, const char *held, int party) {
    const Kits *kits = content->kits;
    Random random = random_stream(1, 0);
    Loadout loadout = {0};
    if (held) { boon_set_add(&loadout.boons, kits_find_boon(kits, held)); }
    int offered[] = {kits_find_boon(kits, "backstab"), kits_find_boon(kits, id), kits_find_boon(kits, "mending")};
    int times = 0;
    for (int offer = 0; offer < OFFERS; offer++) {
        times += bot_pick_boon(kits, &loadout, offered, 3, party, &random) == 1;
    }
    return times;
}

TEST(every_boon_is_picked_in_a_party_and_alone_only_those_that_do_something) {
    for (const Boon *boon = content->kits->boons; boon < content->kits->boons + content->kits->boon_count; boon++) {
        assert_true(times_picked(boon->label.id.text, NULL, 4) > OFFERS / 20);
        assert_int_equal(times_picked(boon->label.id.text, NULL, 1) == 0, boon->needs_teammates);
    }
}

TEST(a_boon_is_picked_more_often_beside_one_that_it_goes_with) {
    assert_true(times_picked("prism", "sparks", 1) > times_picked("prism", "feather", 1) * 5 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_boon_is_picked_in_a_party_and_alone_only_those_that_do_something),
        cmocka_unit_test(a_boon_is_picked_more_often_beside_one_that_it_goes_with),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
