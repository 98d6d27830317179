/* When a bot tends a fallen teammate, and when it gives that up. */
#include "bot/sight.h"
#include "support/drill.h"

static Tick watch_until_it_changes(BotSight *sight, Frame *frame) {
    Tick began = frame->tick;
    for (bool before = sight->revives; sight->revives == before; sight_update(sight, frame, 0)) {
        assert_true(++frame->tick - began < 120 * TICKS_PER_SECOND);
    }
    return frame->tick - began;
}

TEST(a_bot_that_cannot_raise_a_body_fights_for_a_spell_and_then_tries_again) {
    Catalog catalog = test_catalog(&(Drill){0});
    static Timeline timeline = {1, {{.id = 1, .kind = RECORD_BODY, .subject = 1, .until = TICK_NEVER}}};
    static BotSight sight;
    static Frame frame;
    PlayerState own = {.move = MOVE_GUARD, .health = 1};
    frame = (Frame){.content = catalog_find(&catalog, "drill"), .timeline = &timeline, .own = &own};

    assert_int_equal(watch_until_it_changes(&sight, &frame), 1);
    assert_int_equal(watch_until_it_changes(&sight, &frame), 30 * TICKS_PER_SECOND);
    assert_int_equal(watch_until_it_changes(&sight, &frame), 15 * TICKS_PER_SECOND);
    assert_true(sight.revives);
    catalog_free(&catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_that_cannot_raise_a_body_fights_for_a_spell_and_then_tries_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
