/* The riposte program's command line, with no display. */
#include "support/drill.h"
#include "support/process.h"

#include "protocol/invite.h"

#include <SDL_image.h>
#include <stdlib.h>

/* Drawn in software, since graphics drivers leak as they unload. */
static void assert_ends(const char *const *words, int status, const char *complaint) {
    Process game = process_start(words, WORDS("DISPLAY=", "SDL_VIDEODRIVER=x11", "SDL_RENDER_DRIVER=software",
                                              "SDL_FRAMEBUFFER_ACCELERATION=0"));
    process_expect(&game, status);
    assert_contains(process_stderr(&game), complaint);
    process_free(&game);
}

TEST(wrong_usage_is_named) {
    assert_ends(WORDS("riposte", "--size", "wide"), EXIT_WRONG_USAGE, "--size takes WIDTHxHEIGHT");
    assert_ends(WORDS("riposte", "--size", "1280x7"), EXIT_WRONG_USAGE, "--size takes WIDTHxHEIGHT");
    assert_ends(WORDS("riposte", "--allies", "2"), EXIT_WRONG_USAGE, "--allies needs --level");
    assert_ends(WORDS("riposte", "--at-tick", "2"), EXIT_WRONG_USAGE, "go together");
    assert_ends(WORDS("riposte", "127.0.0.1:99999"), EXIT_WRONG_USAGE, "the port must be");
    assert_ends(WORDS("riposte", "--name", ""), EXIT_WRONG_USAGE, "--name takes");
    assert_ends(WORDS("riposte", "--name", " \u00A0\u200B"), EXIT_WRONG_USAGE, "--name takes");
    assert_ends(WORDS("riposte", "--private"), EXIT_WRONG_USAGE, "--private needs");
    assert_ends(WORDS("riposte", "127.0.0.1/ABCDEFGH23", "--private"), EXIT_WRONG_USAGE, "--private needs");
}

TEST(a_job_that_cannot_be_done_says_why) {
    assert_ends(WORDS("riposte"), EXIT_JOB_FAILED, "--headless runs without one");
    assert_ends(WORDS("riposte", "--level", "nowhere"), EXIT_JOB_FAILED, "forgemaster");
    assert_ends(WORDS("riposte", "--password-file", "/no/such/file"), EXIT_JOB_FAILED, "/no/such/file");
    assert_ends(WORDS("riposte", "--headless", "--size", "320x240", "--screenshot", "/no/such/a.png", "--at-tick", "1"),
                EXIT_JOB_FAILED, "/no/such/a.png");
}

static Bytes shoot(const char *tick) {
    Path file = path_format("%s/fight.png", scratch_folder().text);
    assert_ends(WORDS("riposte", "--level", "forgemaster", "--allies", "1", "--autoplay", "--headless", "--size",
                      "480x270", "--screenshot", file.text, "--at-tick", tick),
                EXIT_SUCCESS, "");
    SDL_Surface *picture = IMG_Load(file.text);
    assert_non_null(picture);
    assert_int_equal(picture->w, 480);
    assert_int_equal(picture->h, 270);
    SDL_FreeSurface(picture);
    return bytes_of_file(file.text);
}

static bool are_equal(Bytes a, Bytes b) { return a.size == b.size && memcmp(a.data, b.data, a.size) == 0; }

TEST(a_screenshot_depends_on_its_tick_and_nothing_else) {
    Bytes first = shoot("200"), again = shoot("200"), later = shoot("201");
    assert_true(are_equal(first, again));
    assert_false(are_equal(first, later));
    free(first.data);
    free(again.data);
    free(later.data);
}

TEST(the_password_file_opens_a_locked_server) {
    Path folder = scratch_folder(), password = scratch_file(&folder, "password", "open sesame\n");
    Path picture = path_format("%s/online.png", folder.text);
    Invite invite = {.host = "127.0.0.1"};
    Process server = process_start_server(WORDS("--password-file", password.text), &invite.port);
    InviteText address = invite_format(&invite);
    assert_ends(WORDS("riposte", address.text, "--headless", "--size", "320x240"), EXIT_JOB_FAILED, "password");
    assert_ends(WORDS("riposte", address.text, "--headless", "--size", "320x240", "--password-file", password.text,
                      "--autoplay", "--screenshot", picture.text, "--at-tick", "10"),
                EXIT_SUCCESS, "");
    assert_true(path_exists(picture.text));
    process_free(&server);
}

TEST(every_content_folder_counts_and_a_skipped_file_is_named) {
    Path first = drill_folder((Drill){0}), second = scratch_folder(), picture = path_format("%s/a.png", second.text);
    scratch_file(&second, "levels/stray.tmx", "<map");
    assert_ends(WORDS("riposte", "--content", first.text, "--content", second.text, "--level", "drill", "--headless",
                      "--size", "320x240", "--screenshot", picture.text, "--at-tick", "1"),
                EXIT_SUCCESS, "stray.tmx");
    assert_ends(WORDS("riposte", "--content", "/no/such/folder", "--content", first.text), EXIT_JOB_FAILED,
                "/no/such/folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_named),
        cmocka_unit_test(a_job_that_cannot_be_done_says_why),
        cmocka_unit_test(a_screenshot_depends_on_its_tick_and_nothing_else),
        cmocka_unit_test(the_password_file_opens_a_locked_server),
        cmocka_unit_test(every_content_folder_counts_and_a_skipped_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
