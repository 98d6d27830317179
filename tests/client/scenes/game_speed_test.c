/* The solo game's clock, under frames of any length. */
#include "walk.h"

static Tick ticks_in_frames(int count, Micros length) {
    Tick before = own_frame()->tick;
    for (int frame = 0; frame < count; frame++) {
        update_to(game->now + length);
        shell_skip_drawing(game->shell);
    }
    return own_frame()->tick - before;
}

TEST(a_second_is_sixty_ticks_at_any_frame_rate) {
    static const int RATES[] = {240, 144, 60, 30, 3, 1};
    game->setup.level = (Name){"tutorial"};
    start_solo();
    for (size_t rate = 0; rate < COUNT_OF(RATES); rate++) {
        Micros length = MICROS_PER_SECOND / RATES[rate];
        ticks_in_frames(1, length);
        assert_in_range(ticks_in_frames(4 * RATES[rate], length), 4 * TICKS_PER_SECOND - 1, 4 * TICKS_PER_SECOND + 1);
    }
}

TEST(a_sudden_stall_is_waited_out_and_a_machine_that_sleeps_twice_loses_little) {
    start_solo();
    assert_in_range(ticks_in_frames(1, MICROS_PER_SECOND), 14, 16);
    run(1);
    assert_in_range(ticks_in_frames(2, 3600 * MICROS_PER_SECOND), 0, 3 * TICKS_PER_SECOND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(a_second_is_sixty_ticks_at_any_frame_rate),
        WALK(a_sudden_stall_is_waited_out_and_a_machine_that_sleeps_twice_loses_little),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
