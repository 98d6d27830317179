#include "fight_screen.h"

#include "local/local.h"
#include "view/view.h"

enum { FIGHT_TICKS_MAX = 4 * 60 * TICKS_PER_SECOND };

/* Bots fight the boss, a party as different fighters with many boons; and the first one's frames are drawn. */
typedef struct {
    FightScreen shown;
    Local *local;
    Client *client;
    const Frame *frame;
    Tick ticks;
} Show;

static void step(Show *show) {
    do {
        assert_true(++show->ticks < FIGHT_TICKS_MAX);
        local_advance(show->local, micros_of(show->ticks) - local_now(show->local));
        show->frame = client_frame(show->client);
    } while (!show->frame);
    fight_screen_advance(&show->shown, show->frame, 1);
}

static Show *show_start(int width, int height, int party) {
    Show *show = allocate(1, sizeof *show);
    fight_screen_open(&show->shown, width, height, catalog_find(&catalog, "forgemaster"));
    show->local = local_create(&(LocalConfig){&catalog, {"forgemaster"}, DIFFICULTY_STORY, party, 1});
    for (int i = 0; i < party; i++) {
        LocalPlayer player = {.name = "Bot", .bot = {.skill = SKILL_EXPERT, .seed = (uint64_t)i}};
        const Kits *kits = catalog.levels[0]->kits;
        player.fighter = kits->fighters[i].label.id;
        for (int boon = i; party > 1 && boon < kits->boon_count; boon += 3) { boon_set_add(&player.boons, boon); }
        Client *client = local_add_player(show->local, &player);
        if (i == 0) { show->client = client; }
    }
    do {
        step(show);
    } while (show->shown.fight.figures.enemy_count == 0 || !avatar_is_present(&show->frame->avatars[0]));
    return show;
}

static void show_end(Show *show) {
    local_destroy(show->local);
    fight_screen_close(&show->shown);
    free(show);
}

static uint64_t draw(Show *show, ViewOptions options) { return fight_screen_draw(&show->shown, show->frame, options); }

static ViewOptions low(void) {
    ViewOptions options = VIEW_OPTIONS_DEFAULT;
    options.quality = QUALITY_LOW;
    options.shake = 0;
    return options;
}

static int count_in(const Show *show, Box world, Color color) {
    return fight_screen_count(&show->shown, world, color, 0.2F);
}

TEST(the_picture_fills_a_window_of_any_shape_and_shows_the_player) {
    static const SDL_Point SIZES[] = {{640, 360}, {300, 600}, {1000, 280}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        Show *show = show_start(SIZES[i].x, SIZES[i].y, 1);
        for (Quality quality = QUALITY_LOW; quality <= QUALITY_FULL; quality++) {
            draw(show, (ViewOptions){.quality = quality, .ui_scale = 1});
            assert_int_equal(screen_count(show->shown.screen, NULL, color_hex(UNDRAWN), 0.1F), 0);
            assert_true(screen_count(show->shown.screen, NULL, color_hex(0), 0) < SIZES[i].x * SIZES[i].y / 100);
            assert_true(count_in(show, body_box(show->frame->avatars[0].position, vec(2, 2)), color_of_player(0)) > 10);
        }
        show_end(show);
    }
}

TEST(a_wind_up_shows_gold_when_it_can_be_parried_and_red_when_not) {
    Show *show = show_start(640, 360, 1);
    const EnemyFigure *boss = &show->shown.fight.figures.enemies[0];
    for (int parryable = 0; parryable < 2; parryable++) {
        while (!boss->telegraph.harm || boss->telegraph.harm->parryable != parryable ||
               boss->telegraph.ticks_warned < 20 || boss->telegraph.ticks_left < 5) {
            step(show);
        }
        draw(show, low());
        Box above_players = body_box(vec_add(boss->position, vec(0, 3)), vec(12, 5));
        int gold = count_in(show, above_players, COLOR_PARRY), red = count_in(show, above_players, COLOR_DODGE);
        assert_true(parryable ? gold > 40 && gold > red : red > 40 && red > gold);
    }
    show_end(show);
}

TEST(with_shake_and_flashes_off_neither_changes_a_pixel) {
    Show *show = show_start(640, 360, 1);
    Figure *boss = &show->shown.fight.figures.enemies[0].figure;
    ViewOptions calm = low(), shaking = low(), flashing = low();
    calm.flashes = shaking.flashes = false;
    shaking.shake = 1;
    effects_start(&show->shown.fight.effects, "parry", (Burst){boss->stance.at, 1, 1, COLOR_PARRY});
    figure_flash(boss);
    uint64_t drawn_calmly = draw(show, calm);
    assert_true(draw(show, shaking) != drawn_calmly && draw(show, flashing) != drawn_calmly);

    show->shown.fight.effects.shake = 0;
    for (int i = 0; i < show->shown.fight.effects.count; i++) {
        show->shown.fight.effects.playing[i].may_flash = false;
    }
    boss->since_flash = FLASH_GAP_SECONDS;
    assert_true(draw(show, calm) == drawn_calmly);
    show_end(show);
}

TEST(a_one_way_platform_is_drawn_where_it_is) {
    Show *show = show_start(640, 360, 1);
    Content content = *show->frame->content;
    Frame *frame = allocate(1, sizeof *frame);
    *frame = *show->frame;
    float x = show->shown.fight.camera.x - 8; /* Clear of the beam in which the player appears. */
    Solid ledge = {{{x - 2, 7.5F}, {x + 2, 7.5F}, {x + 2, 8}, {x - 2, 8}}, 4, true};
    Box top_edge = {{x, 8}, {2, 0.1F}};
    Color edge = art_level_scenery(&show->shown.art)->ground.edge;
    draw(show, low());
    assert_true(count_in(show, top_edge, edge) < 10);
    content.level.solids = &ledge;
    content.level.solid_count = 1;
    frame->content = &content;
    show->frame = frame;
    draw(show, low());
    assert_true(count_in(show, top_edge, edge) > 80);
    free(frame);
    show_end(show);
}

static int flashes_starting(const FightView *fight) {
    int count = 0;
    for (int i = 0; i < fight->effects.count; i++) {
        count += fight->effects.playing[i].may_flash && fight->effects.playing[i].age == 0;
    }
    return count;
}

TEST(a_whole_fight_of_four_keeps_to_100_draw_calls_and_three_flashes_a_second) {
    Show *show = show_start(160, 90, 4);
    ViewOptions options = VIEW_OPTIONS_DEFAULT;
    options.hitboxes = true;
    Tick last_flash = -TICKS_PER_SECOND;
    int busiest = 0, flashes = 0;
    while (show->frame->run != RUN_VICTORY || show->shown.fight.figures.enemy_count > 0) {
        step(show);
        for (int i = flashes_starting(&show->shown.fight); i > 0; i--, flashes++) {
            assert_true(show->ticks - last_flash > TICKS_PER_SECOND / 3);
            last_flash = show->ticks;
        }
        if (show->ticks % 97 != 0 && show->shown.fight.effects.count <= busiest) { continue; }
        busiest = MAX(busiest, show->shown.fight.effects.count);
        show->shown.canvas->draw_calls = 0;
        draw(show, options);
        assert_in_range(show->shown.canvas->draw_calls, 1, 100);
    }
    assert_true(flashes > 10);
    show_end(show);
}

/* The hash of the picture, `frames` still frames after a window of `height` has become 1080 high. */
static uint64_t picture_once_enlarged(const Frame *frame, int height, int frames) {
    SDL_Window *window = SDL_CreateWindow("", 0, 0, height / 4, height, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    Error error;
    View *view = view_create(renderer, folders_with(NULL), &error);
    assert_true(view && view_load(view, frame->content, &error));
    view_set_options(view, low());
    SDL_SetWindowSize(window, 1080 / 4, 1080);
    for (int i = 0; i < frames; i++) { view_draw(view, frame, 0); }
    uint64_t hash = screen_hash((Screen){SDL_GetWindowSurface(window), renderer});
    view_destroy(view);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    return hash;
}

TEST(a_window_that_grows_in_play_is_soon_as_sharp_as_one_that_began_large) {
    Show *show = show_start(640, 360, 1);
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    uint64_t sharp = picture_once_enlarged(show->frame, 1080, 1);
    assert_true(picture_once_enlarged(show->frame, 720, 1) != sharp);
    assert_true(picture_once_enlarged(show->frame, 720, 20) == sharp);
    SDL_Quit();
    show_end(show);
}

TEST(a_view_for_a_level_stays_dark_when_no_scenery_can_be_read) {
    Show *show = show_start(64, 36, 1);
    Path overlay = scratch_folder();
    scratch_file(&overlay, "assets/scenery/forge.json", "{");
    Screen screen = screen_open(64, 36);
    Error error;
    View *view = view_create_for_level(screen.renderer, folders_with(&overlay), &error);
    assert_false(view_load(view, show->frame->content, &error));
    assert_contains(error.text, "forge.json");
    view_draw_backdrop(view, 0);
    uint64_t dark = screen_hash(screen);
    view_draw(view, show->frame, 0);
    assert_true(screen_hash(screen) == dark);
    view_destroy(view);
    screen_close(screen);
    show_end(show);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_fills_a_window_of_any_shape_and_shows_the_player),
        cmocka_unit_test(a_wind_up_shows_gold_when_it_can_be_parried_and_red_when_not),
        cmocka_unit_test(with_shake_and_flashes_off_neither_changes_a_pixel),
        cmocka_unit_test(a_one_way_platform_is_drawn_where_it_is),
        cmocka_unit_test(a_whole_fight_of_four_keeps_to_100_draw_calls_and_three_flashes_a_second),
        cmocka_unit_test(a_window_that_grows_in_play_is_soon_as_sharp_as_one_that_began_large),
        cmocka_unit_test(a_view_for_a_level_stays_dark_when_no_scenery_can_be_read),
    };
    return cmocka_run_group_tests(tests, load_levels, free_levels);
}
