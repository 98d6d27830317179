/* When a mixed party gives up on its first member. */
#include "qa/churn.h"
#include "support/test.h"

TEST(a_reconnection_does_not_restart_the_wait_for_a_bot_that_is_down) {
    PlayerState own = {.move = MOVE_DOWNED};
    Frame frame = {.run = RUN_FIGHTING, .own = &own};
    Churn churn = churn_create(1, 10, 0);
    for (Micros second = 1; second <= 60; second++) {
        own.move = second % 20 == 5 ? MOVE_ABSENT : MOVE_DOWNED;
        assert_int_equal(churn_gives_up(&churn, &frame, second * MICROS_PER_SECOND), second == 60);
    }
    frame.run = RUN_DEFEAT;
    assert_false(churn_gives_up(&churn, &frame, 61 * MICROS_PER_SECOND));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reconnection_does_not_restart_the_wait_for_a_bot_that_is_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
