/* A dense display has more pixels than the window has points, and SDL tells of the mouse in points. Here the game is
 * given a window that is smaller than the one drawn in, and is pointed at where things turn out to be drawn. */
#include "walk.h"

#include "view/paint/image.h"

static const struct {
    int width, height; /* In points. */
    float scale;
} DISPLAYS[] = {{320, 180, 2}, {400, 300, 1.5F}, {240, 400, 2}};

static Window points;

static void use_points(void) {
    if (!points.handle) {
        points = window;
        points.handle = SDL_CreateWindow("", 0, 0, 320, 240, SDL_WINDOW_HIDDEN);
    }
    renew_shell(&points);
}

static void move_to_display(size_t index) {
    int width = DISPLAYS[index].width, height = DISPLAYS[index].height;
    float scale = DISPLAYS[index].scale;
    SDL_SetWindowSize(points.handle, width, height);
    SDL_SetWindowSize(window.handle, (int)((float)width * scale), (int)((float)height * scale));
    run(1);
}

static SDL_Surface *draw_with_glow(int item, float glow) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(window.renderer, &width, &height);
    SDL_Surface *picture = image_create(width, height);
    shell_skip_drawing(game->shell);
    top()->menu.glow[item] = glow;
    draw();
    assert_int_equal(
        SDL_RenderReadPixels(window.renderer, NULL, picture->format->format, picture->pixels, picture->pitch), 0);
    return picture;
}

/* The middle of the pixels that brighten as the item lights up. */
static Vec pixel_of(int item) {
    SDL_Surface *dark = draw_with_glow(item, 0), *lit = draw_with_glow(item, 1);
    Vec sum = {0};
    float count = 0;
    for (int y = 0; y < lit->h; y++) {
        for (int x = 0; x < lit->w; x++) {
            if (color_hex(image_row(lit, y)[x]).g - color_hex(image_row(dark, y)[x]).g < 0.4F) { continue; }
            sum = vec_add(sum, vec((float)x, (float)y));
            count++;
        }
    }
    SDL_FreeSurface(dark);
    SDL_FreeSurface(lit);
    assert_true(count > 100);
    return vec_scale(sum, 1 / count);
}

static void send_mouse(Uint32 event_type, Vec pixel, size_t display) {
    Vec at = vec_scale(pixel, 1 / DISPLAYS[display].scale);
    send_event((SDL_Event){.button = {.type = event_type, .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}});
}

static void send_finger(Uint32 event_type, Vec pixel, size_t display) {
    Vec at = vec_scale(pixel, 1 / DISPLAYS[display].scale);
    send_event((SDL_Event){.tfinger = {.type = event_type,
                                       .x = at.x / (float)DISPLAYS[display].width,
                                       .y = at.y / (float)DISPLAYS[display].height}});
}

TEST(mouse_and_finger_meet_each_button_where_it_is_drawn) {
    use_points();
    run(2 * TICKS_PER_SECOND);
    for (size_t display = 0; display < COUNT_OF(DISPLAYS); display++) {
        move_to_display(display);
        assert_true(top()->menu.count > 2);
        for (int item = 0; item < top()->menu.count; item++) {
            Vec pixel = pixel_of(item);
            top()->menu.focus = !item;
            send_mouse(SDL_MOUSEBUTTONDOWN, pixel, display);
            assert_int_equal(top()->menu.focus, item);
            top()->menu.focus = !item;
            send_finger(SDL_FINGERDOWN, pixel, display);
            assert_int_equal(top()->menu.focus, item);
        }
    }
}

/* Upward, by that share of the picture's shorter side. */
static bool stroke_jumps(bool by_finger, float length, size_t display) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(window.renderer, &width, &height);
    Vec from = vec(0.7F * (float)width, 0.7F * (float)height);
    Vec to = vec(from.x, from.y - length * (float)MIN(width, height));
    (by_finger ? send_finger : send_mouse)(by_finger ? SDL_FINGERDOWN : SDL_MOUSEBUTTONDOWN, from, display);
    (by_finger ? send_finger : send_mouse)(by_finger ? SDL_FINGERUP : SDL_MOUSEBUTTONUP, to, display);
    run(5);
    bool jumped = !own_frame()->own->grounded;
    run(TICKS_PER_SECOND);
    return jumped;
}

TEST(a_swipe_is_the_same_share_of_the_picture_at_any_density) {
    use_points();
    game->setup.level = (Name){"tutorial"};
    start_solo();
    for (size_t display = 0; display < COUNT_OF(DISPLAYS); display++) {
        move_to_display(display);
        for (int by_finger = 0; by_finger < 2; by_finger++) {
            assert_false(stroke_jumps(by_finger, 0.027F, display));
            assert_true(stroke_jumps(by_finger, 0.045F, display));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(mouse_and_finger_meet_each_button_where_it_is_drawn),
        WALK(a_swipe_is_the_same_share_of_the_picture_at_any_density),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
