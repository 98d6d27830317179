#include "support/test.h"

#include "core/random.h"
#include "geometry/shape.h"
#include "view/camera.h"

static const CameraSubject IN_THE_OPEN = {
    .player = {100, 2}, .facing = 1, .zone = {{100, 40}, {100, 40}}, .aspect = 16.0F / 9};

static Camera settled_on(const CameraSubject *subject) {
    Camera camera = {0};
    camera_follow(&camera, subject, 0);
    return camera;
}

static void follow_for(Camera *camera, const CameraSubject *subject, int frames, int frames_a_second) {
    for (int frame = 0; frame < frames; frame++) { camera_follow(camera, subject, 1 / (float)frames_a_second); }
}

static bool shows(const Camera *camera, Vec point) { return boxes_overlap(camera_view(camera), (Box){point, {0, 0}}); }

TEST(a_small_step_does_not_move_it_and_a_long_one_does) {
    CameraSubject subject = IN_THE_OPEN;
    Camera camera = settled_on(&subject);
    float x = camera.x;
    subject.player.x += 0.8F;
    follow_for(&camera, &subject, 120, 60);
    assert_float_equal(camera.x, x, 0.01);
    subject.player.x += 5;
    follow_for(&camera, &subject, 120, 60);
    assert_true(camera.x > x + 4);
}

TEST(it_looks_the_way_the_player_faces) {
    CameraSubject subject = IN_THE_OPEN;
    assert_true(settled_on(&subject).x > subject.player.x + 1);
    subject.facing = -1;
    assert_true(settled_on(&subject).x < subject.player.x - 1);
}

TEST(a_jump_does_not_lift_it_and_a_climb_does) {
    CameraSubject subject = IN_THE_OPEN;
    Camera camera = settled_on(&subject);
    subject.player.y += 4;
    follow_for(&camera, &subject, 120, 60);
    assert_float_equal(camera.ground, box_bottom(camera.zone) + CAMERA_ZONE_GROUND, 0.01);
    subject.player.y += 20;
    follow_for(&camera, &subject, 120, 60);
    assert_true(shows(&camera, subject.player) && shows(&camera, vec_add(subject.player, vec(0, 2))));
}

TEST(it_pulls_back_for_a_high_wind_up_before_the_blow_can_land) {
    CameraSubject subject = IN_THE_OPEN;
    subject.has_boss = true;
    subject.boss = body_box(vec(106, 2), vec(8, 7));
    Camera camera = settled_on(&subject);
    Vec top = {106, 15};
    assert_false(shows(&camera, top));
    subject.boss = body_box(vec(106, 2), vec(8, 13));
    follow_for(&camera, &subject, 30, 60);
    assert_true(shows(&camera, top));
}

TEST(it_slides_into_a_new_zone) {
    CameraSubject subject = IN_THE_OPEN;
    subject.player.x = 199.9F;
    Camera camera = settled_on(&subject);
    subject.player.x = 200.1F;
    subject.zone.centre.x += 200;
    for (int frame = 0; frame < 240; frame++) {
        float x = camera.x;
        follow_for(&camera, &subject, 1, 60);
        assert_true(fabsf(camera.x - x) < 2);
    }
    assert_float_equal(camera.x - camera_view(&camera).half.x, 200, 0.05);
}

TEST(it_moves_alike_at_30_and_240_frames_a_second) {
    CameraSubject subject = IN_THE_OPEN;
    Camera slow = settled_on(&subject), fast = slow;
    subject.player.x += 5;
    subject.has_boss = true;
    subject.boss = body_box(vec(112, 2), vec(8, 14));
    follow_for(&slow, &subject, 10, 30);
    follow_for(&fast, &subject, 80, 240);
    assert_float_equal(slow.x, fast.x, 0.1);
    assert_float_equal(slow.height, fast.height, 0.1);
}

TEST(in_any_window_it_keeps_the_player_in_view_and_itself_in_the_arena) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = random_stream(seed, 0);
        CameraSubject subject = {.player = {9, 2},
                                 .facing = 1,
                                 .has_boss = true,
                                 .zone = {{16, 10}, {16, 10}},
                                 .aspect = random_between(&random, 0.45F, 3.6F)};
        Camera camera = {0};
        float speed = 0;
        for (int frame = 0; frame < 1200; frame++) {
            if (frame % 40 == 0) {
                speed = random_between(&random, -0.55F, 0.55F);
                subject.facing = speed < 0 ? -1 : 1;
                subject.boss = body_box(vec(random_between(&random, 3, 29), 2), vec(9, random_between(&random, 7, 30)));
            }
            subject.player.x = CLAMP(subject.player.x + speed, 1.5F, 30.5F);
            follow_for(&camera, &subject, 1, 60);
            Box view = camera_view(&camera);
            assert_true(camera.height >= CAMERA_HEIGHT_MIN && camera.height <= CAMERA_HEIGHT_MAX);
            assert_true(shows(&camera, subject.player));
            assert_true(fabsf(view.centre.x - 16) <= fmaxf(16 - view.half.x, 0) + 0.01F);
        }
    }
}

TEST(it_shows_a_travellers_landing_and_the_traveller_either_way_up) {
    for (int up = -1; up <= 1; up += 2) {
        CameraSubject subject = IN_THE_OPEN;
        subject.player.y = 40;
        subject.is_grounded = subject.is_travelling = true;
        subject.is_inverted = up < 0;
        Vec landing = vec(104, 41 - 9 * (float)up);
        Camera camera = settled_on(&subject);
        assert_false(shows(&camera, landing));
        subject.drop = 8;
        follow_for(&camera, &subject, 60, 60);
        assert_true(shows(&camera, landing) && shows(&camera, subject.player));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_step_does_not_move_it_and_a_long_one_does),
        cmocka_unit_test(it_looks_the_way_the_player_faces),
        cmocka_unit_test(a_jump_does_not_lift_it_and_a_climb_does),
        cmocka_unit_test(it_pulls_back_for_a_high_wind_up_before_the_blow_can_land),
        cmocka_unit_test(it_slides_into_a_new_zone),
        cmocka_unit_test(it_moves_alike_at_30_and_240_frames_a_second),
        cmocka_unit_test(in_any_window_it_keeps_the_player_in_view_and_itself_in_the_arena),
        cmocka_unit_test(it_shows_a_travellers_landing_and_the_traveller_either_way_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
