#include "protocol/password_file.h"
#include "support/test.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_editors_add_is_not_part_of_the_password),
        cmocka_unit_test(a_password_that_no_player_could_send_is_refused_unquoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
