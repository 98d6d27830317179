#include "support/test.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t entries_in(const Path *folder) {
    glob_t found = {0};
    glob(path_format("%s/*", folder->text).text, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(a_write_replaces_the_file_and_leaves_no_draft) {
    Path folder = scratch_folder();
    Path path = scratch_file(&folder, "key", "the old, longer text");
    Error error;
    assert_true(file_write(path.text, "new", 3, FILE_SECRET, &error));
    Bytes bytes;
    assert_true(file_read(path.text, 3, &bytes, &error));
    assert_string_equal((char *)bytes.data, "new");
    free(bytes.data);
    struct stat status;
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_int_equal(entries_in(&folder), 1);
}

TEST(a_failed_write_names_the_path_and_leaves_no_draft) {
    Path folder = scratch_folder();
    scratch_file(&folder, "taken/file", "");
    Error error;
    assert_false(file_write(path_format("%s/taken", folder.text).text, "x", 1, FILE_SHARED, &error));
    assert_contains(error.text, "/taken: not a regular file");
    assert_int_equal(entries_in(&folder), 1);
}

TEST(a_write_goes_through_a_link_and_never_replaces_a_pipe) {
    Path folder = scratch_folder();
    Path kept = scratch_file(&folder, "dotfiles/settings", "old");
    Path link = path_format("%s/settings", folder.text);
    assert_int_equal(symlink("dotfiles/settings", link.text), 0);
    Error error;
    assert_true(file_write(link.text, "new", 3, FILE_SHARED, &error));
    Bytes bytes;
    assert_true(file_read(kept.text, 3, &bytes, &error));
    assert_string_equal((char *)bytes.data, "new");
    free(bytes.data);

    Path pipe = path_format("%s/pipe", folder.text);
    assert_int_equal(mkfifo(pipe.text, 0600), 0);
    assert_false(file_write(pipe.text, "x", 1, FILE_SHARED, &error));
    assert_contains(error.text, "/pipe: not a regular file");
}

TEST(a_draft_that_cannot_take_its_name_is_removed) {
    Path folder = scratch_folder();
    Path draft = scratch_file(&folder, "draft", "x");
    Error error;
    assert_false(file_publish(draft.text, path_format("%s/absent/file", folder.text).text, &error));
    assert_contains(error.text, "/absent/file: No such file");
    assert_int_equal(entries_in(&folder), 0);
}

TEST(only_a_regular_file_within_the_limit_is_read) {
    Path folder = scratch_folder();
    Bytes bytes;
    Error error;
    assert_false(file_read(scratch_file(&folder, "big", "12345").text, 4, &bytes, &error));
    assert_contains(error.text, "/big: 5 bytes is over the limit of 4");
    assert_false(file_read(path_format("%s/absent", folder.text).text, 4, &bytes, &error));
    assert_contains(error.text, "/absent: No such file");
    Path pipe = path_format("%s/pipe", folder.text);
    assert_int_equal(mkfifo(pipe.text, 0600), 0);
    assert_false(file_read(pipe.text, 4, &bytes, &error));
    assert_contains(error.text, "/pipe: not a regular file");
}

TEST(user_folders_follow_xdg_and_ignore_relative_settings) {
    setenv("HOME", "/home/ann", 1);
    setenv("XDG_CONFIG_HOME", "/settings", 1);
    setenv("XDG_DATA_HOME", "relative", 1);
    Path config = path_of_user_folder(USER_CONFIG);
    Path data = path_of_user_folder(USER_DATA);
    assert_string_equal(config.text, "/settings/riposte");
    assert_string_equal(data.text, "/home/ann/.local/share/riposte");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_replaces_the_file_and_leaves_no_draft),
        cmocka_unit_test(a_failed_write_names_the_path_and_leaves_no_draft),
        cmocka_unit_test(a_write_goes_through_a_link_and_never_replaces_a_pipe),
        cmocka_unit_test(a_draft_that_cannot_take_its_name_is_removed),
        cmocka_unit_test(only_a_regular_file_within_the_limit_is_read),
        cmocka_unit_test(user_folders_follow_xdg_and_ignore_relative_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
