#include "protocol/password_file.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static bool read_from(const char *text, char *password, Error *error) {
    Path folder = scratch_folder();
    return password_file_read(scratch_file(&folder, "password.txt", text).text, password, error);
}

TEST(what_editors_add_is_not_part_of_the_password) {
    static const char *const FILES[] = {" sésame ", " sésame \n", " sésame \r\n\r\n", "\xef\xbb\xbf sésame \n"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        char password[PASSWORD_SIZE];
        Error error;
        assert_true(read_from(FILES[i], password, &error));
        assert_string_equal(password, "sésame");
    }
}

TEST(a_password_that_no_player_could_send_is_refused_unquoted) {
    char too_long[PASSWORD_SIZE + 1] = {0};
    memset(too_long, 'x', PASSWORD_SIZE);
    const char *const cases[][2] = {
        {"\n", "empty"}, {too_long, "127 bytes"}, {"sesame\nsecond", "one line"}, {"sesame\xff", "UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char password[PASSWORD_SIZE];
        Error error;
        assert_false(read_from(cases[i][0], password, &error));
        assert_contains(error.text, "password.txt: ");
        assert_contains(error.text, cases[i][1]);
        assert_null(strstr(error.text, "sesame"));
    }
}

TEST(every_way_to_type_or_paste_a_password_gives_the_same_one) {
    static const char *const TYPED[] = {"sé same",
                                        "se\u0301 same",
                                        "se\u200B\u0301 same",
                                        "\t sé\u00A0same\u3000\r",
                                        "\uFEFF\u200Esé sa\u00ADme\u2060",
                                        "\uFF53é same\u2028"};
    for (size_t i = 0; i < COUNT_OF(TYPED); i++) {
        char password[PASSWORD_SIZE];
        assert_true(password_normalise(TYPED[i], password, &(Error){0}));
        assert_string_equal(password, "sé same");
        assert_true(password_normalise(password, password, &(Error){0}));
        assert_string_equal(password, "sé same");
    }
    Error error;
    assert_false(password_normalise(" \u200B\u3164\u00A0", (char[PASSWORD_SIZE]){0}, &error));
    assert_contains(error.text, "empty");
}

#define READ_BYTES(text, password, error) read_bytes(text, sizeof(text) - 1, password, error)

static bool read_bytes(const char *bytes, size_t size, char *password, Error *error) {
    Path path = path_format("%s/password.txt", scratch_folder().text);
    assert_true(file_write(path.text, bytes, size, FILE_SECRET, error));
    return password_file_read(path.text, password, error);
}

TEST(a_utf16_file_is_read_or_its_encoding_is_named) {
    char password[PASSWORD_SIZE];
    Error error;
    assert_true(READ_BYTES("\xFF\xFEs\0\xE9\0\x3D\xD8\x11\xDD\r\0\n\0", password, &error));
    assert_string_equal(password, "sé\U0001F511");
    assert_true(READ_BYTES("\xFE\xFF\0s\0\xE9", password, &error));
    assert_string_equal(password, "sé");
    assert_false(READ_BYTES("s\0x\0", password, &error));
    assert_contains(error.text, "UTF-8");
    assert_false(READ_BYTES("\xFF\xFEs\0\x3D\xD8", password, &error));
    assert_contains(error.text, "UTF-8");
}

TEST(the_variable_gives_the_password_unless_a_file_is_named) {
    Path folder = scratch_folder();
    char password[PASSWORD_SIZE];
    Error error;
    setenv(PASSWORD_VARIABLE, " sesame\r", 1);
    assert_true(password_given(NULL, password, &error));
    assert_string_equal(password, "sesame");
    assert_true(password_given(scratch_file(&folder, "password.txt", "other").text, password, &error));
    assert_string_equal(password, "other");
    setenv(PASSWORD_VARIABLE, "", 1);
    assert_false(password_given(NULL, password, &error));
    unsetenv(PASSWORD_VARIABLE);
    assert_true(password_given(NULL, password, &error));
    assert_string_equal(password, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_editors_add_is_not_part_of_the_password),
        cmocka_unit_test(a_password_that_no_player_could_send_is_refused_unquoted),
        cmocka_unit_test(every_way_to_type_or_paste_a_password_gives_the_same_one),
        cmocka_unit_test(a_utf16_file_is_read_or_its_encoding_is_named),
        cmocka_unit_test(the_variable_gives_the_password_unless_a_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
