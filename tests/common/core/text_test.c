#include "core/error.h"
#include "core/text.h"
#include "platform/log.h"
#include "support/test.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST(a_copy_is_cut_between_characters) {
    char out[5];
    text_copy(out, sizeof out, "abcé");
    assert_string_equal(out, "abc");
    text_copy(out, sizeof out, "abé!");
    assert_string_equal(out, "abé");
}

TEST(controls_overrides_and_broken_bytes_become_question_marks) {
    char out[32];
    const char hostile[] = {'a', '\n', 0x1B, (char)0xFF, (char)0xE2, (char)0x80, (char)0xAE, 0, 'z'};
    text_copy_bytes(out, sizeof out, hostile, sizeof hostile);
    assert_string_equal(out, "a?????z");
}

TEST(an_error_can_wrap_itself_and_stays_one_line) {
    Error error;
    assert_false(error_set(&error, "bad %s", "na\nme"));
    error_set(&error, "file: %s", error.text);
    assert_string_equal(error.text, "file: bad na?me");
}

static char *logged(LogFormat format) {
    Path folder = scratch_folder();
    Path path = scratch_file(&folder, "log", "");
    int original = dup(STDERR_FILENO);
    int file = open(path.text, O_WRONLY);
    dup2(file, STDERR_FILENO);
    log_configure(LOG_WARNING, format);
    log_line(LOG_INFO, "quiet");
    log_line(LOG_WARNING, "%s joined", "\"Ann\"\n");
    dup2(original, STDERR_FILENO);
    close(file);
    close(original);
    Bytes bytes;
    Error error;
    assert_true(file_read(path.text, 4096, &bytes, &error));
    assert_ptr_equal(strchr((char *)bytes.data, '\n'), bytes.data + bytes.size - 1);
    return (char *)bytes.data;
}

TEST(a_users_text_cannot_forge_a_log_line) {
    char *text = logged(LOG_TEXT);
    assert_contains(text, "Z warning: \"Ann\"? joined\n");
    free(text);
    char *json = logged(LOG_JSON);
    assert_contains(json, "\"level\":\"warning\",\"message\":\"\\\"Ann\\\"? joined\"}");
    free(json);
}

TEST(run_time_has_three_decimals) {
    assert_string_equal(run_time_format(67050).text, "1:07.050");
    assert_string_equal(run_time_format(3600001).text, "60:00.001");
}

TEST(a_long_error_is_cut_between_characters) {
    Error error;
    error_set(&error, "%*sé", (int)sizeof error.text - 2, "");
    assert_int_equal(strlen(error.text), sizeof error.text - 2);
}

TEST(a_name_of_spaces_and_invisible_characters_is_blank) {
    static const char *const BLANKS[] = {"", " \t", "\u00A0\u3000", "\u200B\u200D\uFEFF", "\u3164", "\u2800", "\uFE0F"};
    for (size_t i = 0; i < COUNT_OF(BLANKS); i++) { assert_true(text_is_blank(BLANKS[i])); }
    assert_false(text_is_blank("\u200B."));
    char name[32];
    text_copy_trimmed(name, sizeof name, "\u200B Bo \u2764\uFE0F\u00A0");
    assert_string_equal(name, "Bo \u2764\uFE0F");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_is_cut_between_characters),
        cmocka_unit_test(controls_overrides_and_broken_bytes_become_question_marks),
        cmocka_unit_test(an_error_can_wrap_itself_and_stays_one_line),
        cmocka_unit_test(a_users_text_cannot_forge_a_log_line),
        cmocka_unit_test(run_time_has_three_decimals),
        cmocka_unit_test(a_long_error_is_cut_between_characters),
        cmocka_unit_test(a_name_of_spaces_and_invisible_characters_is_blank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
