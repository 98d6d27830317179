/* riposte: the game window. Makes the parts, chooses the first screen, and hands the frame to the platform's loop. */
#include "content/map_files.h"
#include "core/options.h"
#include "core/text.h"
#include "platform/clock.h"
#include "platform/frame_loop.h"
#include "protocol/password_file.h"
#include "scenes/command_line.h"
#include "scenes/gauntlet/replace_run.h"
#include "scenes/mods/pack_command.h"
#include "scenes/online/forms.h"
#include "scenes/online/hosted_room.h"
#include "scenes/online/questions.h"
#include "scenes/profile/gauntlet_save.h"
#include "scenes/screens/viewer.h"

#include <stdio.h>

/* In a browser the frames run after main has returned, so none of these is on the stack. */
static CommandLine given;
static Path built_in;
static Catalog catalog;
static Window window;
static Notice notice;
static Profile *profile;
static Keyring keyring;
static CouchPlayer player;
static Workshop workshop;
static Shell *shell;
static Loop *loop; /* NULL until the window is open. */
static Error failure;
static HostedLinks printed;

static bool load_levels(Error *error) {
    if (!catalog_load(&catalog, given.window.folders, error)) { return false; }
    given.window.folders = catalog.folders;
    if (given.handicaps &&
        !handicaps_named(&catalog.gauntlet, given.handicaps, &given.setup.gauntlet.handicaps, error)) {
        return false;
    }
    /* Another's server may have fighters that this game lacks. */
    if (given.setup.kind != SESSION_JOIN && !fighter_list_check(&given.fighters, catalog.levels[0]->kits, error)) {
        return false;
    }
    if (!given.level || given.setup.kind != SESSION_SOLO) { return true; }
    const Content *content = catalog_require(&catalog, given.window.folders, given.level, error);
    if (has_map_ending(given.level)) {
        given.window.folders.adopted = given.level;
        given.window.folders.adopted_as = "levels";
    }
    if (content) { given.setup.level = content->level.id; }
    return content != NULL;
}

static void choose_fighters(void) {
    if (given.fighters.count == 0) { return; }
    profile->settings.fighter = given.fighters.ids[0];
    for (int i = 1; i < given.fighters.count; i++) { profile->settings.ally_fighters[i - 1] = given.fighters.ids[i]; }
    profile_save(profile, PROFILE_SETTINGS);
}

static void make_parts(void) {
    profile = keyring.profile = profile_create(&notice);
    if (!given.loop.headless && !given.loop.screenshot) {
        profile_open(profile);
        reload_start(&workshop.reload, given.window.folders, given.window.folders.adopted);
    }
    choose_fighters();
    if (given.name) { text_copy_trimmed(profile->name, sizeof profile->name, given.name); }
    for (int index = 0; index < catalog.skipped.count; index++) {
        Error skipped;
        error_set(&skipped, "Skipped %s", catalog.skipped.items[index].cause.text);
        notice_problem(&notice, &skipped);
    }
    player = couch_player_open(&profile->settings);
    shell =
        shell_create(&(ShellConfig){&window, &catalog, &given.options, &notice, profile, &keyring, &player, &workshop});
}

static void release_parts(void) {
    shell_destroy(shell);
    couch_player_close(&player);
    reload_stop(&workshop.reload);
    profile_destroy(profile);
    window_close(&window);
}

/* An invite to the very room regains the seat without asking. */
static bool offers_lost_seat(void) {
    const HeldSeat *seat = keyring_lost_seat(&keyring);
    const Invite *invite = &given.setup.invite;
    if (!seat || given.options.unattended || given.setup.spectates || given.level) { return false; }
    return !given.plays || (!invite->code.text[0] && invites_share_server(invite, &seat->invite));
}

static bool show_first_screen(Error *error) {
    given.setup.resumes_gauntlet = gauntlet_save_suits(profile, &catalog, &given.setup, given.options.autoplay);
    Next next = given.plays ? next_play(given.setup) : next_is(NEXT_TITLE);
    if (given.replay) {
        next = next_show(viewer_screen(window.view, given.replay, NEXT_TITLE, error));
        if (!next.screen) { return false; }
    } else if (given.bad_link) {
        next = next_open(invite_screen(&given.setup, given.bad_link));
    } else if (offers_lost_seat()) {
        next = next_show(lost_seat_screen(&keyring, next));
    } else if (given.plays && !given.options.autoplay) {
        next = play_unless_run_is_saved(profile, &given.setup);
    }
    shell_go(shell, next);
    return true;
}

static bool open_game(void) {
    given.window.starts_with_level = given.plays;
    if (!window_open(&window, &given.window, &failure)) { return false; }
    make_parts();
    if (!show_first_screen(&failure)) {
        release_parts();
        return false;
    }
    given.loop.began = clock_now();
    loop = loop_create(shell, &window, &given.loop);
    return true;
}

static Micros run_frame(void *context) {
    (void)context;
    if (!loop && !view_art_is_ready()) { return clock_now(); }
    if (loop && given.setup.kind == SESSION_HOST) { hosted_room_print(shell_session(shell), &profile->book, &printed); }
    return loop || open_game() ? loop_frame(loop) : FRAME_LOOP_END;
}

static int finish(void *context) {
    (void)context;
    bool done = loop && loop_finish(loop, &failure);
    if (loop) { release_parts(); }
    if (!done) { fprintf(stderr, "riposte: %s\n", failure.text); }
    catalog_free(&catalog);
    return done ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}

int main(int argc, char **argv) {
    given = command_line_read(argc, argv);
    built_in = path_of_built_in_content();
    given.window.folders.built_in = built_in.text;
    if (given.packs) {
        return pack_command_run(given.window.folders, given.output, &failure) ? EXIT_SUCCESS : finish(NULL);
    }
    if (!password_given(given.password_file, keyring.password, &failure) || !load_levels(&failure)) {
        return finish(NULL);
    }
    view_request_art(given.window.folders, NULL);
    return frame_loop_run((FrameLoop){NULL, run_frame, finish});
}
