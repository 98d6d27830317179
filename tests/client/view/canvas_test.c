#include "art_fixture.h"

enum { SIDE = 16 };

TEST(a_sprite_at_an_exact_quarter_turn_is_drawn_turned_whichever_way_it_faces) {
    SDL_Surface *image = image_create(SIDE, SIDE);
    SDL_FillRect(image, NULL, ~IMAGE_RGB);
    SDL_FillRect(image, &(SDL_Rect){0, 0, SIDE / 2, SIDE}, UINT32_MAX);
    Sprite white_on_left;
    atlas_add(&fixture.canvas->atlas, ATLAS_SHAPES, image, (Rect){-1, -1, 2, 2}, &white_on_left);
    SDL_FreeSurface(image);

    float pixel = fixture.canvas->pixel;
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        Transform turned = transform_at(vec(100 * pixel, 100 * pixel), 0, 1);
        turned.x_axis = vec(0, 40 * pixel);
        turned.y_axis = vec((float)mirror * 40 * pixel, 0);
        screen_fill(fixture.screen, 0);
        canvas_sprite(fixture.canvas, &white_on_left, turned, COLOR_WHITE);
        canvas_flush(fixture.canvas);
        assert_int_equal(screen_count(fixture.screen, &(SDL_Rect){70, 70, 60, 20}, COLOR_WHITE, 0.1F), 60 * 20);
        assert_int_equal(screen_count(fixture.screen, &(SDL_Rect){70, 110, 60, 20}, COLOR_WHITE, 0.1F), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_at_an_exact_quarter_turn_is_drawn_turned_whichever_way_it_faces),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
