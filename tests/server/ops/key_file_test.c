#include "ops/key_file.h"
#include "support/test.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_new_key_is_private_and_lasts) {
    Path path = path_format("%s/new/key.json", scratch_folder().text);
    ServerKey made, read;
    Error error;
    struct stat status;
    assert_true(key_file_open(path.text, &made, &error));
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_true(key_file_open(path.text, &read, &error));
    assert_memory_equal(&made, &read, sizeof made);
}

/* The sample holds Alice's published test key from RFC 7748. */
TEST(the_first_versions_sample_still_opens) {
    ServerKey key;
    Error error;
    char digits[65];
    assert_true(key_file_open(TESTS_DIR "/server/ops/samples/server-key-v1.json", &key, &error));
    sodium_bin2hex(digits, sizeof digits, key.public_key.bytes, sizeof key.public_key);
    assert_string_equal(digits, "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
}

TEST(an_unreadable_key_is_named_left_alone_and_never_quoted) {
    static const char *const CASES[][2] = {
        {"", "not a server key file"},
        {"{\"version\": 1, \"secret\": \"c0ffee", "not a server key file"},
        {"[1]", "not a server key file"},
        {"{\"version\": 2, \"secret\": \"c0ffee\"}", "newer release"},
        {"{\"version\": 1}", "64 hexadecimal digits"},
        {"{\"version\": 1, \"secret\": \"c0ffee\"}", "64 hexadecimal digits"},
        {"{\"version\": 1, \"secret\": \"c0ffee0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92cxx\"}",
         "digits"},
    };
    Path folder = scratch_folder();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Path path = scratch_file(&folder, "key.json", CASES[i][0]);
        ServerKey key;
        Error error;
        Bytes after;
        assert_false(key_file_open(path.text, &key, &error));
        assert_contains(error.text, path.text);
        assert_contains(error.text, CASES[i][1]);
        assert_null(strstr(error.text, "c0ffee"));
        assert_true(file_read(path.text, 4096, &after, &error));
        assert_string_equal((const char *)after.data, CASES[i][0]);
        free(after.data);
    }
}

TEST(a_dangling_link_is_not_replaced_by_a_new_key) {
    Path path = path_format("%s/key.json", scratch_folder().text);
    ServerKey key;
    Error error;
    assert_int_equal(symlink("not-mounted/key.json", path.text), 0);
    assert_false(key_file_open(path.text, &key, &error));
    assert_false(path_exists(path.text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_key_is_private_and_lasts),
        cmocka_unit_test(the_first_versions_sample_still_opens),
        cmocka_unit_test(an_unreadable_key_is_named_left_alone_and_never_quoted),
        cmocka_unit_test(a_dangling_link_is_not_replaced_by_a_new_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
