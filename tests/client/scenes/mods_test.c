/* The example mod on its way from its maker's folder to a player who lacks it. */
#include "walk.h"

#include "content/png_file.h"
#include "scenes/mods/pack_cache.h"
#include "scenes/mods/packer.h"
#include "support/process.h"

#include <sys/time.h>
#include <unistd.h>

static const char EXAMPLE[] = TESTS_DIR "/../examples/belfry";

enum { WIDTH = 480, HEIGHT = 270, PIXELS = WIDTH * HEIGHT, HEARD = 64 * BLOCK_SAMPLES };

static Path example_pack;
static Catalog served;

static Path copy_of_example(void) {
    Path folder = path_format("%s/my mod", scratch_folder().text);
    assert_exits(WORDS("cp", "-r", EXAMPLE, folder.text), 0, "");
    return folder;
}

static void serve(const char *mod) {
    Error error;
    if (!catalog_load(&served, (ContentFolders){built_in.text, {mod}}, &error)) { fail_msg("%s", error.text); }
    game->catalog = &served;
    plan_to_play_online();
    game->catalog = &catalog;
    game->setup.level = (Name){"belfry"};
}

static int stop_serving(void **state) {
    tear_down(state);
    catalog_free(&served);
    return 0;
}

static uint8_t *picture_of(View *view, const Frame *frame) {
    Error error;
    if (!view_load(view, frame->content, &error)) { fail_msg("%s", error.text); }
    view_set_options(view, VIEW_OPTIONS_DEFAULT);
    view_draw(view, frame, 0);
    uint8_t *pixels = allocate(PIXELS, 3);
    assert_int_equal(SDL_RenderReadPixels(window.renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, 3 * WIDTH), 0);
    return pixels;
}

/* The share of the pixels that the eye could tell apart in the window and in a view of those folders. */
static float share_unlike(ContentFolders folders, const Frame *frame) {
    View *view = view_create(window.renderer, folders, &(Error){0});
    uint8_t *a = picture_of(view, frame), *b = picture_of(window.view, frame);
    int unlike = 0;
    for (int at = 0; at < 3 * PIXELS; at += 3) {
        unlike += abs(a[at] - b[at]) + abs(a[at + 1] - b[at + 1]) + abs(a[at + 2] - b[at + 2]) > 24;
    }
    free(a);
    free(b);
    view_destroy(view);
    print_message("%.2f%% of the pixels differ\n", 100.0 * unlike / PIXELS);
    return (float)unlike / PIXELS;
}

static void assert_looks_as_made(void) {
    assert_true(share_unlike((ContentFolders){built_in.text, {EXAMPLE}}, own_frame()) < 0.005F);
}

/* The energy of the difference from how the level's music sounds with those folders, over its own. */
static float music_unlike(const Stereo *heard, ContentFolders folders) {
    static Stereo meant[HEARD];
    Audio *audio = audio_open_offline(folders);
    audio_choose_music(audio, "belfry");
    audio_render(audio, meant, HEARD);
    audio_close(audio);
    float difference = 0, energy = 0;
    for (int at = 0; at < HEARD; at++) {
        difference += (heard[at].left - meant[at].left) * (heard[at].left - meant[at].left);
        energy += meant[at].left * meant[at].left;
    }
    return difference / energy;
}

TEST(a_joiner_sees_and_hears_the_mod_as_its_maker_does_and_only_while_there) {
    static Stereo heard[HEARD];
    serve(example_pack.text);
    game->options.unattended = false;
    play();
    reach(&LOBBY_SCREEN);
    audio_set_volumes(window.audio, VOLUMES_DEFAULT);
    audio_choose_music(window.audio, own_frame()->content->level.music.text);
    audio_render(window.audio, heard, HEARD);
    assert_true(music_unlike(heard, (ContentFolders){built_in.text, {EXAMPLE}}) < 0.01F);
    assert_true(music_unlike(heard, (ContentFolders){built_in.text}) > 0.5F);

    client_start_run(session_client(own_session()));
    reach(&FIGHT_SCREEN);
    run(100);
    assert_looks_as_made();
    assert_true(share_unlike((ContentFolders){built_in.text}, own_frame()) > 0.3F);

    Client *stays = game->player.client;
    game->player.client = NULL;
    go(next_is(NEXT_TITLE));
    run(1);
    assert_true(share_unlike((ContentFolders){built_in.text}, client_frame(stays)) == 0);
    client_destroy(stays);
}

static uint64_t bytes_sent_for_a_visit(void) {
    uint64_t before = link_traffic(server_link).bytes_out;
    play();
    while (!own_frame()) {
        assert_ptr_equal(top()->type, &LOADING_SCREEN);
        run(1);
    }
    go(next_is(NEXT_TITLE));
    run(30);
    return link_traffic(server_link).bytes_out - before;
}

TEST(a_pack_is_fetched_once_unless_its_copy_is_damaged) {
    profile_open(game->profile);
    renew_shell(&window);
    serve(example_pack.text);
    size_t size = served.offer.archives[0].size;
    assert_true(bytes_sent_for_a_visit() > size);
    assert_true(bytes_sent_for_a_visit() < size / 4);

    Names kept;
    assert_true(folder_list(path_format("%s/riposte/packs", home.text).text, &kept, NULL) && kept.count == 1);
    assert_int_equal(truncate(path_format("%s/riposte/packs/%s", home.text, kept.items[0]).text, 5000), 0);
    names_free(&kept);
    assert_true(bytes_sent_for_a_visit() > size);
    assert_true(bytes_sent_for_a_visit() < size / 4);
}

static void drop(const char *path) { send_event((SDL_Event){.drop = {.type = SDL_DROPFILE, .file = (char *)path}}); }

TEST(a_replay_of_a_modded_fight_shows_its_art_while_the_pack_is_kept) {
    profile_open(game->profile);
    renew_shell(&window);
    serve(example_pack.text);
    play();
    reach(&FIGHT_SCREEN);
    run(100);
    go(next_is(NEXT_TITLE));
    run(1);
    Names replays;
    assert_true(folder_list(path_format("%s/riposte/replays", home.text).text, &replays, NULL) && replays.count == 1);
    Path replay = path_format("%s/riposte/replays/%s", home.text, replays.items[0]);
    names_free(&replays);
    drop(replay.text);
    run(60);
    assert_looks_as_made();
    assert_string_equal(game->notice.text.text, "");

    assert_exits(WORDS("rm", "-r", path_format("%s/riposte/packs", home.text).text), 0, "");
    drop(replay.text);
    run(1);
    assert_non_null(own_frame());
    assert_contains(game->notice.text.text, "not on this machine");
}

TEST(the_cache_drops_the_oldest_packs_and_nothing_else) {
    Path cache = scratch_folder(), own = scratch_file(&cache, "mine.rpack", "");
    utimes(own.text, (struct timeval[2]){0});
    for (int index = 0; index < CACHED_PACKS_MAX; index++) {
        Path path = scratch_file(&cache, path_format("%032x.rpack", index).text, "");
        assert_int_equal(truncate(path.text, index == 2 ? CACHE_SIZE_MAX - 1 : 0), 0);
        utimes(path.text, (struct timeval[2]){{index + 1}, {index + 1}});
    }
    static const int FIRST_LEFT[] = {1, 3}; /* For the count, and then for the size. */
    for (uint8_t round = 0; round < 2; round++) {
        pack_cache_keep(&(PackCache){cache, true}, (PackHash){{255, round}}, (Bytes){(uint8_t[]){0}, 1});
        assert_false(path_exists(path_format("%s/%032x.rpack", cache.text, FIRST_LEFT[round] - 1).text));
        assert_true(path_exists(path_format("%s/%032x.rpack", cache.text, FIRST_LEFT[round]).text));
    }
    assert_true(path_exists(own.text));
}

TEST(a_pack_that_is_not_the_one_named_ends_the_join) {
    serve(example_pack.text);
    served.offer.names.hashes[0].bytes[0] ^= 1;
    play();
    while (own_session()) { run(1); }
    assert_contains(failure_text(), "is not the one that it named");
}

TEST(a_pack_that_is_dropped_on_the_window_is_played) {
    game->catalog = &served;
    assert_true(catalog_load(&served, (ContentFolders){built_in.text, {overlay.text}}, NULL));
    renew_shell(&window);
    drop(scratch_file(&home, "cut.rpack", "PK").text);
    assert_contains(game->notice.text.text, "cut.rpack: is cut short or damaged");
    assert_true(is_at(&TITLE_SCREEN));

    drop(example_pack.text);
    reach(&LEVELS_SCREEN);
    press(SDL_SCANCODE_RETURN);
    reach(&FIGHT_SCREEN);
    assert_string_equal(own_frame()->content->level.id.text, "belfry");
    assert_looks_as_made();
    view_set_folders(window.view, window.folders);
    audio_set_folders(window.audio, window.folders);
}

TEST(a_hosted_game_offers_what_riposte_pack_would) {
    ContentFolders folders = {built_in.text, {EXAMPLE}};
    assert_true(catalog_load(&served, folders, NULL));
    assert_int_equal(served.offer.names.count, 0);
    assert_contains(served.unsent_art.text, "riposte pack");
    Window makers = window;
    makers.folders = served.folders;
    game->catalog = &served;
    renew_shell(&makers);
    go(next_play((SessionSetup){.kind = SESSION_HOST, .level = {"belfry"}}));
    Pack *pack = pack_read(example_pack.text, PACK_ART, NULL);
    assert_non_null(pack_offer_find(&served.offer, pack_art_hash(pack)).data);
    pack_destroy(pack);
}

static void edit(const Path *folder, const char *name, const char *old, const char *new) {
    Bytes bytes = bytes_of_file(path_format("%s/%s", folder->text, name).text);
    char *text = (char *)bytes.data, *at = strstr(text, old);
    assert_non_null(at);
    scratch_file(folder, name, path_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)).text);
    free(text);
}

/* Of one level, since the rest would only take time. */
static ContentFolders few_levels_and(const char *mod) {
    static Path few;
    if (!few.text[0]) {
        few = scratch_folder();
        assert_int_equal(symlink(path_format("%s/assets", built_in.text).text, path_format("%s/assets", few.text).text),
                         0);
    }
    return (ContentFolders){few.text, {mod}};
}

TEST(nothing_private_or_from_outside_is_packed) {
    static const char *const STRAYS[] = {"notes.txt",           ".env",
                                         ".git/config",         "assets/keys.json",
                                         "levels/diary.json",   "assets/rigs/draft.json",
                                         "assets/art/id.svg",   "assets/art/id.png",
                                         "assets/music/a.json", "assets/enemies/secret.json"};
    Path mod = copy_of_example(), above = path_parent(mod.text);
    for (size_t index = 0; index < COUNT_OF(STRAYS); index++) { scratch_file(&mod, STRAYS[index], "secret"); }
    Bytes red = png_encode((PngImage){1, 1, (uint32_t[]){0xFFFF0000}});
    assert_true(file_write(path_format("%s/red.png", above.text).text, red.data, red.size, FILE_SHARED, NULL));
    free(red.data);
    scratch_file(&above, "outside.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>");
    edit(&mod, "assets/art/bell/wing.svg", "</svg>",
         path_format("<image href='%s/red.png' x='-99' width='99' height='40'/></svg>", above.text).text);
    edit(&mod, "levels/belfry.tmx", "</map>", "<imagelayer><image source=\"../notes.txt\"/></imagelayer></map>");
    edit(&mod, "assets/scenery/belfry.json", "[", "[{\"art\": \"../../../outside\"},");

    Error error;
    Pack *pack = packer_pack_last(few_levels_and(mod.text), &error),
         *clean = pack_read(example_pack.text, PACK_WHOLE, NULL);
    if (!pack) { fail_msg("%s", error.text); }
    assert_int_equal(pack->count, clean->count - 1); /* Its version is added as it is written. */
    for (int index = 0; index < pack->count; index++) {
        assert_non_null(pack_find(clean, pack->entries[index].name.text));
    }
    const Bytes *wing = pack_find(pack, "assets/art/bell/wing.png"),
                *clean_wing = pack_find(clean, "assets/art/bell/wing.png");
    assert_true(wing->size == clean_wing->size && memcmp(wing->data, clean_wing->data, wing->size) == 0);
    pack_destroy(pack);
    pack_destroy(clean);
}

TEST(a_link_that_leaves_the_folder_is_never_packed) {
    static const char *const LINKED[] = {"assets/sounds/belfry.json", "assets/art/belfry", "levels/tiles/belfry.png",
                                         "assets/enemies/bell.json"};
    for (size_t index = 0; index < COUNT_OF(LINKED); index++) {
        Path mod = copy_of_example(), link = path_format("%s/%s", mod.text, LINKED[index]);
        Path outside = path_format("%s too", mod.text);
        assert_true(rename(link.text, outside.text) == 0 && symlink(outside.text, link.text) == 0);
        Error error;
        assert_null(packer_pack_last(few_levels_and(mod.text), &error));
        assert_contains(error.text, "is a link that leaves the content folder");
        if (index > 0) { continue; }

        assert_true(catalog_load(&served, few_levels_and(mod.text), &error) &&
                    packer_offer_art(&served, served.folders, &error));
        Pack *sent = pack_parse(served.offer.archives[0], "sent", PACK_WHOLE, NULL);
        assert_true(pack_find(sent, "assets/rigs/bell.json") && !pack_find(sent, LINKED[index]));
        pack_destroy(sent);
        catalog_free(&served);
    }
}

TEST(a_map_given_by_its_path_sends_no_picture_from_above_its_folder) {
    Path home = scratch_folder();
    Path map = scratch_file(&home, "downloads/gift.tmx",
                            "<map width='9' height='9'><imagelayer><image source='../photo.png'/></imagelayer>"
                            "<imagelayer><image source='sky.png'/></imagelayer>"
                            "<objectgroup><object type='start' x='64' y='64'/></objectgroup></map>");
    Bytes red = png_encode((PngImage){1, 1, (uint32_t[]){0xFFFF0000}});
    assert_true(file_write(path_format("%s/photo.png", home.text).text, red.data, red.size, FILE_SHARED, NULL));
    assert_true(file_write(path_format("%s/downloads/sky.png", home.text).text, red.data, red.size, FILE_SHARED, NULL));
    free(red.data);
    ContentFolders folders = few_levels_and(NULL);
    Error error;
    assert_non_null(catalog_require(&served, folders, map.text, &error));
    folders.adopted = map.text;
    folders.adopted_as = "levels";
    assert_true(packer_offer_art(&served, folders, &error));
    Pack *sent = pack_parse(served.offer.archives[0], "sent", PACK_WHOLE, NULL);
    assert_true(pack_find(sent, "levels/sky.png") && !pack_find(sent, "photo.png"));
    pack_destroy(sent);
}

TEST(a_mod_with_a_broken_file_is_not_packed) {
    static const char *const BROKEN[] = {"assets/rigs/bell.json", "assets/art/bell/wing.svg",
                                         "assets/music/belfry.json", "levels/tiles/belfry.png", "levels/belfry.tmx"};
    for (size_t index = 0; index < COUNT_OF(BROKEN); index++) {
        Path mod = copy_of_example();
        assert_int_equal(truncate(path_format("%s/%s", mod.text, BROKEN[index]).text, 150), 0);
        Error error;
        assert_null(packer_pack_last(few_levels_and(mod.text), &error));
        assert_contains(error.text, BROKEN[index]);
    }
}

static int prepare(void **state) {
    (void)state;
    open_window_sized("dummy", WIDTH, HEIGHT);
    audio_close(window.audio);
    window.audio = audio_open_offline(window.folders);
    example_pack = path_format("%s/belfry.rpack", scratch_folder().text);
    assert_exits(WORDS("riposte", "pack", EXAMPLE, "--output", example_pack.text), 0, "");
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_joiner_sees_and_hears_the_mod_as_its_maker_does_and_only_while_there, set_up,
                                        stop_serving),
        cmocka_unit_test_setup_teardown(a_pack_is_fetched_once_unless_its_copy_is_damaged, set_up, stop_serving),
        cmocka_unit_test_setup_teardown(a_replay_of_a_modded_fight_shows_its_art_while_the_pack_is_kept, set_up,
                                        stop_serving),
        cmocka_unit_test_setup_teardown(the_cache_drops_the_oldest_packs_and_nothing_else, set_up, stop_serving),
        cmocka_unit_test_setup_teardown(a_pack_that_is_not_the_one_named_ends_the_join, set_up, stop_serving),
        cmocka_unit_test_setup_teardown(a_pack_that_is_dropped_on_the_window_is_played, set_up, stop_serving),
        cmocka_unit_test_setup_teardown(a_hosted_game_offers_what_riposte_pack_would, set_up, stop_serving),
        cmocka_unit_test_setup_teardown(nothing_private_or_from_outside_is_packed, set_up, stop_serving),
        cmocka_unit_test_setup_teardown(a_link_that_leaves_the_folder_is_never_packed, set_up, stop_serving),
        cmocka_unit_test_setup_teardown(a_mod_with_a_broken_file_is_not_packed, set_up, stop_serving),
        cmocka_unit_test_setup_teardown(a_map_given_by_its_path_sends_no_picture_from_above_its_folder, set_up,
                                        stop_serving),
    };
    return cmocka_run_group_tests(tests, prepare, close_window);
}
