/* Saves a picture of every screen, to be looked over. */
#include "client/scenes/rewards_tour.h"

#include "core/options.h"

static const char *const DEVICES[] = {"keys", "pad", "mouse", "touch"};

static struct {
    int64_t width, height, size;
    int device;
    const char *folder;
} given = {1280, 720, 100, DEVICE_KEYS, "."};

static const Option OPTIONS[] = {
    {"width", "N", "of the window (1280)", .integer = &given.width, .min = 240, .max = 8192},
    {"height", "N", "of the window (720)", .integer = &given.height, .min = 240, .max = 8192},
    {"interface-size", "PERCENT", "as in the settings (100)", .integer = &given.size, .min = 70, .max = 150},
    {"device", NULL, "that works the menus (keys)", .choice = &given.device, .choices = DEVICES,
     .choice_count = COUNT_OF(DEVICES)},
    {"out", "DIR", "an existing folder for the pictures (this one)", .text = &given.folder},
};

static const Program PROGRAM = {.name = "screen-shots",
                                .usage = "Usage: screen-shots [OPTIONS]\n",
                                .examples = "  screen-shots --width 540 --height 960 --device touch --out shots\n",
                                .options = OPTIONS,
                                .option_count = COUNT_OF(OPTIONS)};

static void save_picture(const char *name) {
    static int count;
    for (int tick = 0; tick < (keeps_real_time ? 40 : 150); tick++) {
        pass();
        if (top()->type->prepare) { top()->type->prepare(top()); }
    }
    draw();
    Error error;
    if (!view_save_png(window.view, path_format("%s/%02d %s.png", given.folder, ++count, name).text, &error)) {
        fail_msg("%s", error.text);
    }
}

static void save_along(void (*way)(Device, void (*)(const char *))) {
    shell_set_draws_slowly(game->shell, false);
    game->profile->settings.values[SETTING_UI_SCALE] = (int)given.size;
    way((Device)given.device, save_picture);
}

TEST(save_pictures) { save_along(tour); }
TEST(save_pictures_of_rewards) { save_along(tour_rewards); }

int main(int argc, char **argv) {
    options_parse(&PROGRAM, argc, argv);
    open_window_sized("offscreen", (int)given.width, (int)given.height);
    const struct CMUnitTest tests[] = {TOGETHER(save_pictures), TOGETHER(save_pictures_of_rewards)};
    return cmocka_run_group_tests(tests, NULL, close_window);
}
