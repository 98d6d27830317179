/* One camera for several players, and stragglers being brought along. A bot holds the first player's controls. */
#include "couch.h"

#include "core/random.h"

enum { SECONDS_PLAYED = 30, UNSEEN_TICKS_MAX = 3 * TICKS_PER_SECOND };

/* They wander and jump, and the last lags behind. */
static void wander(Random *random, int size) {
    for (int pad = 1; pad < size; pad++) {
        uint32_t way = random_below(random, pad == size - 1 ? 3 : 6);
        set_button(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, way == 0);
        set_button(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, way > 1);
        set_button(pad, SDL_CONTROLLER_BUTTON_A, random_chance(random, 0.5F));
    }
}

static void keep_in_sight(int size, const Level *level) {
    Random random = random_stream(1, (uint64_t)size);
    game->options.autoplay = true;
    game->setup.difficulty = DIFFICULTY_STORY;
    start_together(size, level->id.text);
    int unseen_for[PLAYERS_MAX] = {0}, unseen = 0, ticks = 0, longest = 0;
    for (; ticks < SECONDS_PLAYED * TICKS_PER_SECOND && is_at(&FIGHT_SCREEN); ticks++) {
        if (ticks % 30 == 0) { wander(&random, size); }
        pass();
        for (int place = 0; place < size; place++) {
            unseen_for[place] = is_on_screen(place) ? 0 : unseen_for[place] + 1;
            unseen += unseen_for[place] > 0;
            longest = MAX(longest, unseen_for[place]);
        }
    }
    print_message("%s, %d players: unseen for %d of %d ticks, %d at most\n", level->id.text, size, unseen, ticks * size,
                  longest);
    assert_in_range(longest, 0, UNSEEN_TICKS_MAX);
    assert_in_range(unseen, 0, ticks * size / 25);
    for (int place = 0; place < size; place++) {
        assert_int_equal(client_stats(at_place(place)->client)->corrections, 0);
    }
}

TEST(two_and_four_stay_in_sight_on_every_level_and_nothing_is_mispredicted) {
    for (int size = 2; size <= PLAYERS_MAX; size += 2) {
        for (int index = 0; index < catalog.level_count; index++) {
            keep_in_sight(size, &catalog.levels[index]->level);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_COUCH(two_and_four_stay_in_sight_on_every_level_and_nothing_is_mispredicted)};
    return cmocka_run_group_tests(tests, open_window, close_window);
}
