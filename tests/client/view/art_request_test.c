/* Loading art where, as in a browser, only what was requested beforehand can be drawn. */
#include "fight_screen.h"

#include "platform/svg_renderer.h"
#include "view/view.h"

#include <jansson.h>

/* These stand in for the system's renderer. */
static json_t *requested;
static int drawn_count;

bool svg_renderer_needs_requests(void) { return true; }
void svg_renderer_request(const char *document) { json_object_set_new(requested, document, json_true()); }
bool svg_renderer_is_ready(void) { return true; }

bool svg_renderer_draw(const char *document, SDL_Surface *image, Error *error) {
    (void)image, (void)error;
    if (!json_object_get(requested, document)) { fail_msg("not requested: %.300s", document); }
    drawn_count++;
    return true;
}

TEST(all_that_a_level_and_its_poster_draw_was_requested) {
    Error error;
    Path overlay = scratch_folder();
    ContentFolders folders = folders_with(&overlay);
    Screen screen = screen_open(64, 36);
    assert_int_equal(load_levels(NULL), 0);
    requested = json_object();
    view_request_art(folders, NULL);
    View *view = view_create(screen.renderer, folders, &error);
    assert_non_null(view);
    json_t *for_menus = json_copy(requested);
    for (int i = 0; i < catalog.level_count; i++) {
        json_object_clear(requested);
        json_object_update(requested, for_menus);
        drawn_count = 0;
        view_request_art(folders, catalog.levels[i]);
        assert_true(view_art_is_ready() && view_load(view, catalog.levels[i], &error));
        SDL_DestroyTexture(view_paint_poster(view, catalog.levels[i], &error));
        assert_true(drawn_count > 0);
    }
    view_destroy(view);
    json_decref(for_menus);
    json_decref(requested);
    screen_close(screen);
    free_levels(NULL);
}

TEST(a_view_for_a_level_draws_the_menus_scenery_when_a_menu_first_shows) {
    Error error;
    ContentFolders folders = folders_with(NULL);
    Screen screen = screen_open(64, 36);
    requested = json_object();
    view_request_art(folders, NULL);
    drawn_count = 0;
    view_destroy(view_create(screen.renderer, folders, &error));
    int whole = drawn_count;

    drawn_count = 0;
    View *view = view_create_for_level(screen.renderer, folders, &error);
    assert_non_null(view);
    view_draw_backdrop_if_loaded(view, 0);
    assert_in_range(drawn_count, 1, whole - 1);
    view_draw_backdrop(view, 0);
    view_draw_backdrop(view, 0);
    assert_int_equal(drawn_count, whole);
    view_destroy(view);
    json_decref(requested);
    screen_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_for_a_level_draws_the_menus_scenery_when_a_menu_first_shows),
        cmocka_unit_test(all_that_a_level_and_its_poster_draw_was_requested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
