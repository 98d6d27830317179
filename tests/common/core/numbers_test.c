#include "core/random.h"
#include "core/tick.h"
#include "core/vec.h"
#include "support/test.h"

TEST(our_sine_follows_the_real_one) {
    for (int step = -4000; step <= 4000; step++) {
        float turns = (float)step / 1000;
        assert_float_equal(sine_of_turns(turns), sin(turns * 2 * M_PI), 1e-4F);
        assert_float_equal(vec_of_degrees(turns * 360).x, cos(turns * 2 * M_PI), 1e-4F);
        assert_float_equal(vec_of_degrees(turns * 360).y, sin(turns * 2 * M_PI), 1e-4F);
    }
}

TEST(right_angles_are_exact) {
    assert_true(vec_of_degrees(0).x == 1 && vec_of_degrees(0).y == 0);
    assert_true(vec_of_degrees(-90).x == 0 && vec_of_degrees(-90).y == -1);
    assert_true(vec_of_degrees(540).x == -1 && vec_of_degrees(540).y == 0);
}

TEST(a_vector_too_short_to_point_takes_the_fallback) {
    assert_true(vec_direction(vec(0, 0), vec(-1, 0)).x == -1);
    assert_float_equal(vec_direction(vec(3, 4), vec(-1, 0)).y, 0.8F, 1e-6F);
}

TEST(approaching_never_overshoots) {
    assert_true(approach(0, 1, 0.25F) == 0.25F && approach(0, -1, 0.25F) == -0.25F && approach(0.9F, 1, 0.25F) == 1);
}

TEST(ticks_survive_a_trip_through_microseconds) {
    for (Tick tick = 1; tick < 1000; tick++) {
        assert_int_equal(ticks_in(micros_of(tick)), tick);
        assert_int_equal(ticks_in(micros_of(tick) - 1), tick - 1);
    }
}

TEST(draws_are_splitmix64) {
    Random random = {0};
    assert_true(random_bits(&random) == UINT64_C(0xE220A8397B1DCDAF));
}

TEST(streams_repeat_by_seed_and_differ_from_each_other) {
    assert_true(random_stream(7, 1).state == random_stream(7, 1).state);
    assert_true(random_stream(7, 1).state != random_stream(7, 2).state);
    assert_true(random_stream(7, 1).state != random_stream(1, 7).state);
}

TEST(draws_have_their_stated_distributions) {
    enum { DRAWS = 60000 };
    Random random = random_stream(1, 0);
    int faces[6] = {0};
    int chances = 0;
    double sum = 0;
    double squares = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        faces[random_below(&random, 6)]++;
        chances += random_chance(&random, 0.25F);
        assert_true(fabsf(random_between(&random, 2, 4) - 3) <= 1);
        double normal = random_normal(&random);
        sum += normal;
        squares += normal * normal;
    }
    for (int face = 0; face < 6; face++) { assert_in_range(faces[face], 9600, 10400); }
    assert_in_range(chances, 14500, 15500);
    assert_float_equal(sum / DRAWS, 0, 0.02F);
    assert_float_equal(squares / DRAWS, 1, 0.03F);
    assert_int_equal(random_below(&random, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_sine_follows_the_real_one),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(a_vector_too_short_to_point_takes_the_fallback),
        cmocka_unit_test(approaching_never_overshoots),
        cmocka_unit_test(ticks_survive_a_trip_through_microseconds),
        cmocka_unit_test(draws_are_splitmix64),
        cmocka_unit_test(streams_repeat_by_seed_and_differ_from_each_other),
        cmocka_unit_test(draws_have_their_stated_distributions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
