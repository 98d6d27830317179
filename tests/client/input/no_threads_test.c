/* Hosting, an ally and sound, on a system with threads and on one that has none to give, as a browser has not. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT
#include "support/test.h"

#include "audio/audio.h"
#include "hosting/host.h"
#include "local/ally.h"
#include "platform/clock.h"
#include "platform/frame_loop.h"

#include <SDL.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>

static const Micros PATIENCE = 120 * MICROS_PER_SECOND;

static atomic_int refusals_left;
static Path built_in;
static Catalog catalog;
static struct {
    bool host_has_frames;
    Host *host;
    Ally *ally;
    Client *guest;
    Bot *bot;
    Micros deadline;
} room;

int pthread_create(pthread_t *restrict thread, const pthread_attr_t *restrict attr, void *(*start_routine)(void *),
                   void *restrict arg) {
    int (*real)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) = dlsym(RTLD_NEXT, "pthread_create");
    return refusals_left-- > 0 ? EAGAIN : real(thread, attr, start_routine, arg);
}

/* A guest's frame, and the host's own if it has any. Ends once the ally's blows have reached the guest. */
static Micros run_frame(void *context) {
    (void)context;
    if (room.host_has_frames) {
        host_update(room.host);
        ally_update(room.ally);
    }
    client_update(room.guest, clock_now(), bot_controls(room.bot));
    assert_int_not_equal(client_status(room.guest)->state, CLIENT_CLOSED);
    assert_null(ally_ending(room.ally));
    assert_true(clock_now() < room.deadline);
    const Frame *frame = client_frame(room.guest);
    uint64_t cursor = 0;
    for (const Cue *cue; frame && (cue = frame_next_cue(frame, &cursor));) {
        if (cue->kind == CUE_DEED && cue->seat != frame->seat) { return FRAME_LOOP_END; }
    }
    return clock_now() + micros_of(1);
}

static int leave(void *context) {
    (void)context;
    client_destroy(room.guest);
    bot_destroy(room.bot);
    ally_stop(room.ally);
    host_stop(room.host);
    return 7;
}

static void fight_in_a_hosted_room(bool host_has_frames) {
    Error error;
    room.host_has_frames = host_has_frames;
    room.deadline = clock_now() + PATIENCE;
    room.host = host_start(&(HostConfig){.catalog = &catalog, .key = server_key_generate(), .name = "Host"}, &error);
    assert_non_null(room.host);
    ClientConfig config = {
        .join = {.mode = JOIN_QUICK, .name = "Bot", .is_bot = true, .level = {"forgemaster"}, .party = 2},
        .server = host_status(room.host).nearby,
        .catalog = &catalog};
    room.ally = ally_start(link_create_udp(&error), &config, (BotConfig){.skill = SKILL_EXPERT, .seed = 1}, 0);
    room.bot = bot_create((BotConfig){.skill = SKILL_EXPERT, .seed = 2});
    room.guest = client_create(&config, link_create_udp(&error), clock_now());
    assert_int_equal(frame_loop_run((FrameLoop){.frame = run_frame, .finish = leave}), 7);
}

TEST(with_no_thread_the_frame_runs_the_room_and_the_ally) {
    refusals_left = INT_MAX;
    fight_in_a_hosted_room(true);
    assert_true(refusals_left < INT_MAX);
}

TEST(with_threads_they_go_on_while_the_hosts_frame_never_comes) { fight_in_a_hosted_room(false); }

/* SDL's drivers on a desktop mix on a thread of their own, so only the game's is refused. */
TEST(with_no_thread_to_open_it_sound_is_open_at_once_and_plays) {
    Path folder = scratch_folder(), recording = path_format("%s/sound.raw", folder.text);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", recording.text, 1);
    refusals_left = 1;
    Audio *audio = audio_open((ContentFolders){built_in.text});
    assert_true(path_exists(recording.text));
    audio_play(audio, "accept");
    bool sounded = false;
    for (Micros deadline = clock_now() + PATIENCE; !sounded; clock_sleep_until(clock_now() + micros_of(1))) {
        assert_true(clock_now() < deadline);
        Bytes samples = bytes_of_file(recording.text);
        for (size_t index = 0; index < samples.size; index++) { sounded = sounded || samples.data[index] & 0x7F; }
        free(samples.data);
    }
    audio_close(audio);
    SDL_Quit();
}

static int set_up(void **state) {
    (void)state;
    refusals_left = 0;
    built_in = path_of_built_in_content();
    return catalog_load(&catalog, (ContentFolders){built_in.text}, &(Error){0}) ? 0 : 1;
}

static int tear_down(void **state) {
    (void)state;
    catalog_free(&catalog);
    return 0;
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(with_no_thread_the_frame_runs_the_room_and_the_ally),
        CASE(with_threads_they_go_on_while_the_hosts_frame_never_comes),
        CASE(with_no_thread_to_open_it_sound_is_open_at_once_and_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
