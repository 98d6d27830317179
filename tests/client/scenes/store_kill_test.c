/* Apart from the other tests of saved files, since a process with a window has threads and cannot safely fork. */
#include "support/test.h"

#include "platform/clock.h"
#include "scenes/profile/settings.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(a_kill_while_saving_leaves_a_whole_file) {
    setenv("XDG_CONFIG_HOME", scratch_folder().text, 1);
    Settings first = settings_default(), settings = first;
    settings.values[SETTING_SHAKE] = 25;
    assert_true(store_save_changes(&SETTINGS_STORE, &first, &settings, &(Error){0}));
    for (Micros life = 1; life < 40; life += 4) {
        int begun[2];
        assert_int_equal(pipe(begun), 0);
        pid_t saver = fork();
        if (saver == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            close(begun[1]);
            while (store_save_changes(&SETTINGS_STORE, &first, &settings, &(Error){0})) {}
            _exit(EXIT_JOB_FAILED);
        }
        assert_true(saver > 0);
        /* The pipe ends once the saver runs, however long it waited for a processor. */
        close(begun[1]);
        assert_int_equal(read(begun[0], &(char){0}, 1), 0);
        close(begun[0]);
        clock_sleep_until(clock_now() + life * MICROS_PER_MILLI);
        kill(saver, SIGKILL);
        int status = 0;
        waitpid(saver, &status, 0);
        assert_true(WIFSIGNALED(status));
        Settings saved = settings_default();
        assert_true(store_load(&SETTINGS_STORE, &saved, &(Error){0}));
        assert_int_equal(saved.values[SETTING_SHAKE], 25);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_kill_while_saving_leaves_a_whole_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
