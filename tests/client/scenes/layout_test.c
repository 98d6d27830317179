/* Every screen, in windows of each shape and at each end of the interface size: all of it is on the screen, no text
 * is cut or lies over another, and the arrows lead from any button to any other. */
#include "rewards_tour.h"

#include "scenes/profile/recent_replays.h"
#include "server/server_admin.h"

typedef struct {
    char text[LINE_SIZE];
    Rect place;
    bool is_cut;
} Written;

static Written written[400];
static int written_count;
static bool draws_backdrop;
static char circumstances[128];
static int faults;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
float __real_canvas_text(Canvas *canvas, const char *text, Vec at, TextStyle style);
void __real_view_draw_backdrop(View *view, float seconds);

/* Notes the text instead of drawing it. */
float __wrap_canvas_text(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    float whole = canvas_text_width(canvas, text, style), height = style.size * 0.8F;
    float width = style.width_max > 0 ? MIN(whole, style.width_max) : whole;
    assert_true(written_count < (int)COUNT_OF(written));
    Written *note = &written[written_count];
    written_count += text[0] && style.color.a > 0;
    *note = (Written){.place = {at.x - width * (float)style.align / ALIGN_RIGHT, at.y - height / 2, width, height},
                      .is_cut = whole > width};
    text_copy(note->text, sizeof note->text, text);
    return width;
}

void __wrap_view_draw(View *view, const Frame *frame, float seconds) { view_skip(view, frame, seconds); }

void __wrap_view_draw_backdrop(View *view, float seconds) {
    if (draws_backdrop) { __real_view_draw_backdrop(view, seconds); }
}

int __wrap_SDL_RenderGeometry(void) { return 0; }
// NOLINTEND(bugprone-reserved-identifier)

static void expect(bool holds, const char *what, const char *fault, const char *other) {
    if (!holds) { print_error("%s: '%s' %s %s\n", circumstances, what, fault, other); }
    faults += !holds;
}

static bool overlap(Rect a, Rect b) {
    return MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x) > 0.5F &&
           MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y) > 0.5F;
}

static bool encloses(Rect outer, Rect inner) {
    return rect_holds(outer, vec(inner.x, inner.y)) &&
           rect_holds(outer, vec(inner.x + inner.width, inner.y + inner.height));
}

static void check_text(Rect screen) {
    for (const Written *text = written; text < written + written_count; text++) {
        expect(encloses(screen, text->place), text->text, "leaves the screen", "");
        expect(!text->is_cut || strstr(text->text, "WWW"), text->text, "is cut", "");
        /* A ping's name is in the world, wherever that lies. */
        for (const Written *other = written; other < text && !is_at(&FIGHT_SCREEN); other++) {
            bool is_shadow = strcmp(text->text, "RIPOSTE") == 0 && strcmp(other->text, "RIPOSTE") == 0;
            expect(is_shadow || !overlap(text->place, other->place), text->text, "lies over", other->text);
        }
        for (const MenuItem *item = top()->menu.items; item < top()->menu.items + top()->menu.count; item++) {
            expect(!overlap(item->place, text->place) || encloses(item->place, text->place), text->text,
                   "crosses the edge of", item->label);
        }
    }
}

static void check_buttons(Rect screen) {
    const Menu *menu = &top()->menu;
    if (menu->count == 0) { return; }
    Routes outward = routes_from(0);
    for (int index = 0; index < menu->count; index++) {
        const MenuItem *item = &menu->items[index];
        expect(encloses(screen, item->place), item->label, "leaves the screen", "");
        for (const MenuItem *other = menu->items; other < item; other++) {
            expect(!overlap(item->place, other->place), item->label, "lies over the button", other->label);
        }
        expect(outward.first[index] != NAVIGATE_NONE, item->label, "is out of the arrows' reach", "");
    }
}

static void draw_and_check(void) {
    update_to(game->now);
    written_count = 0;
    draw();
    assert_true(written_count > 0 || is_at(&FIGHT_SCREEN));
    Rect screen = {0, 0, top()->size.x, top()->size.y};
    check_text(screen);
    check_buttons(screen);
}

/* Each hint in turn, and each panel of the lobby. */
static void check_variants(void) {
    int focus = top()->menu.focus;
    draw_and_check();
    static const char *const TABS[LOBBY_PANEL_COUNT] = {"Times", "Messages", "Invite", "Party"};
    for (int tab = 0; is_at(&LOBBY_SCREEN) && item_labelled(TABS[0]) != NO_ITEM && tab < LOBBY_PANEL_COUNT; tab++) {
        LOBBY_SCREEN.choose(top(), (Pick){top()->menu.items[item_labelled(TABS[tab])].id});
        draw_and_check();
    }
    const char *checked = NULL;
    for (int index = 0; index < top()->menu.count; index++) {
        if (!top()->menu.items[index].hint || top()->menu.items[index].hint == checked) { continue; }
        checked = top()->menu.items[index].hint;
        top()->menu.focus = index;
        draw_and_check();
    }
    top()->menu.focus = focus;
}

static void set_size(int percent) {
    game->profile->settings.values[SETTING_UI_SCALE] = percent;
    update_to(game->now);
}

static void check_screen(const char *name) {
    static const struct {
        int width, height, percent;
        Device device;
    } CASES[] = {{1280, 720, 100, DEVICE_KEYS}, {1280, 720, 70, DEVICE_PAD},   {1280, 720, 150, DEVICE_PAD},
                 {1280, 720, 150, DEVICE_KEYS}, {960, 720, 150, DEVICE_PAD},   {720, 720, 100, DEVICE_TOUCH},
                 {540, 960, 100, DEVICE_PAD},   {540, 960, 150, DEVICE_TOUCH}, {540, 820, 150, DEVICE_PAD},
                 {540, 820, 150, DEVICE_KEYS}};
    for (Micros began = top()->began; game->now - began < MICROS_PER_SECOND * 6 / 10;) { pass(); }
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        snprintf(circumstances, sizeof circumstances, "%s at %dx%d, %d%%", name, CASES[index].width,
                 CASES[index].height, CASES[index].percent);
        SDL_SetWindowSize(window.handle, CASES[index].width, CASES[index].height);
        game->player.devices.in_use = CASES[index].device;
        set_size(CASES[index].percent);
        check_variants();
    }
    game->player.devices.in_use = hand.device;
    set_size(100);
}

TEST(every_screen_fits_every_window_at_every_size) {
    tour(DEVICE_TOUCH, check_screen);
    assert_int_equal(faults, 0);
}

TEST(the_records_and_the_gauntlets_screens_fit_too) {
    tour_rewards(DEVICE_TOUCH, check_screen);
    assert_int_equal(faults, 0);
}

/* What the tour never meets: full lists, and names as long as they may be, which alone may be cut. */
TEST(full_lists_and_the_longest_names_fit_too) {
    take_up(DEVICE_TOUCH);
    memset(game->profile->name, 'W', sizeof game->profile->name - 1);
    for (int index = 0; index < 9; index++) {
        Invite invite = {.port = (uint16_t)(1 + index), .code = {"ABCDEFGH23"}};
        memset(invite.host, 'W', sizeof invite.host - 1);
        address_book_meet(&game->profile->book, &invite, (PublicKey){{1}});
    }
    pick("Play together");
    check_screen("Recent servers");
    LanSearch found = {0};
    for (LanSearch *search = &found; search->count < 9; search->count++) {
        search->servers[search->count] =
            (LanServer){.address = {IP_V4(192, 168, 200, 200), 65000}, .status.protocol = PROTOCOL_VERSION};
        memset(search->servers[search->count].status.name, 'W', SERVER_NAME_SIZE - 1);
    }
    go(next_open(nearby_screen(&found, &game->setup)));
    check_screen("Nearby servers");
    for (int day = 1; day <= REPLAYS_KEPT; day++) {
        scratch_file(&home, path_format("riposte/replays/202001%02dT000000Z-00-old.riposte", day).text, "");
    }
    go(next_is(NEXT_REPLAYS));
    check_screen("Ten replays");
    Error why = {""};
    for (size_t at = 0; at + 1 < sizeof why.text; at++) { why.text[at] = "a/long/path "[at % 12]; }
    go(next_show(failure_screen(&game->setup, DISCONNECT_LOST, &why)));
    check_screen("The longest failure");
    go(next_open(invite_screen(&game->setup, "")));
    while (!typed()->problem.text[0]) { type("WWW "); }
    pick("Join");
    check_screen("The longest bad invite");

    start_server(NULL);
    join_by(invite_of(server_address.text));
    await(&LOBBY_SCREEN);
    char speech[CHAT_TEXT_SIZE] = "";
    memset(speech, 'W', sizeof speech - 1);
    for (int seat = 1; seat < PLAYERS_MAX; seat++) {
        client_say(bring_friend(server_address.text, game->profile->name, ""), speech);
    }
    UNTIL(lines_heard() == PLAYERS_MAX - 1);
    check_screen("A full lobby");
    pick("Chat");
    check_screen("Chat");
    client_start_run(session_client(own_session()));
    await(&DEFEAT_SCREEN);
    check_screen("A full defeat");
    assert_int_equal(faults, 0);
}

TEST(each_step_of_the_interface_size_enlarges_the_menus_wide_or_narrow) {
    const SettingRule *rule = &SETTING_RULES[SETTING_UI_SCALE];
    for (int is_narrow = 0; is_narrow <= 1; is_narrow++) {
        SDL_SetWindowSize(window.handle, is_narrow ? 540 : 1280, is_narrow ? 960 : 720);
        float before = INFINITY;
        for (int percent = rule->min; percent <= rule->max; percent += rule->step) {
            set_size(percent);
            assert_true(top()->size.y < before * 0.96F);
            before = top()->size.y;
        }
    }
}

TEST(a_long_path_in_a_problem_is_shown_whole) {
    char path[400] = "", shown[sizeof path] = "";
    for (size_t at = 0; at + 1 < sizeof path; at++) { path[at] = (char)(at % 12 ? 'a' + at % 26 : '/'); }
    written_count = 0;
    Canvas *canvas = view_canvas(window.view);
    draw_paragraph(canvas, path, vec(0, 0), (TextStyle){FONT_TEXT, 16, 0, ALIGN_LEFT, COLOR_TEXT, 500});
    for (int line = 0; line < written_count; line++) {
        assert_false(written[line].is_cut);
        SDL_strlcat(shown, written[line].text, sizeof shown);
    }
    assert_string_equal(shown, path);
}

/* The art is rasterised anew on a canvas of its own. */
static bool sharpens_at(int width, int height) {
    SDL_SetWindowSize(window.handle, width, height);
    for (int frame = 0; frame < 30; frame++) {
        const Canvas *canvas = view_canvas(window.view);
        written_count = 0;
        run(1);
        draw();
        if (view_canvas(window.view) != canvas) { return true; }
    }
    return false;
}

TEST(the_menus_art_is_sharpened_once_after_the_window_grows) {
    draws_backdrop = true;
    assert_false(sharpens_at(320, 720));
    assert_true(sharpens_at(320, 1080));
    assert_false(sharpens_at(320, 1080));
    draws_backdrop = false;
}

static bool was_written(const char *word) {
    for (const Written *text = written; text < written + written_count; text++) {
        if (!text->is_cut && strstr(text->text, word) &&
            rect_holds((Rect){0, 0, top()->size.x, top()->size.y}, rect_centre(text->place))) {
            return true;
        }
    }
    return false;
}

/* Of the longest kind, in each shape of window, and with a player's line after it. */
static void assert_notice_shows_whole(char mark) {
    char notice[CHAT_TEXT_SIZE] = "";
    for (int word = 0; strlen(notice) + sizeof "WORD00 " <= sizeof notice; word++) {
        SDL_strlcat(notice, line_of("WOR%c%02d ", mark, word).text, sizeof notice);
    }
    uint64_t heard = lines_heard();
    server_tell(server, session_status(own_session())->code, notice);
    UNTIL(lines_heard() > heard);
    client_say(session_client(own_session()), "Noted");
    UNTIL(lines_heard() > heard + 1);
    for (int shape = 0; shape < 4; shape++) {
        SDL_SetWindowSize(window.handle, shape % 2 ? 540 : 1280, shape % 2 ? 960 : 720);
        set_size(shape / 2 ? 150 : 100);
        written_count = 0;
        draw();
        for (size_t word = 0; word < strlen(notice) / strlen("WORD00 "); word++) {
            Line wanted = line_of("WOR%c%02zu", mark, word);
            if (!was_written(wanted.text)) {
                fail_msg("'%s' lacks %s in shape %d", top()->type->title, wanted.text, shape);
            }
        }
    }
}

TEST(a_servers_notice_shows_whole_on_every_screen_of_a_room) {
    start_server(NULL);
    join_by(invite_of(server_address.text));
    await(&LOBBY_SCREEN);
    assert_notice_shows_whole('A');
    client_start_run(session_client(own_session()));
    await(&FIGHT_SCREEN);
    assert_notice_shows_whole('B');
    press(SDL_SCANCODE_ESCAPE);
    assert_notice_shows_whole('C');
    await(&DEFEAT_SCREEN);
    assert_notice_shows_whole('D');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(the_menus_art_is_sharpened_once_after_the_window_grows),
        TOGETHER(every_screen_fits_every_window_at_every_size),
        TOGETHER(the_records_and_the_gauntlets_screens_fit_too),
        TOGETHER(full_lists_and_the_longest_names_fit_too),
        TOGETHER(each_step_of_the_interface_size_enlarges_the_menus_wide_or_narrow),
        TOGETHER(a_long_path_in_a_problem_is_shown_whole),
        TOGETHER(a_servers_notice_shows_whole_on_every_screen_of_a_room),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
