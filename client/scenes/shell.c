#include "scenes/shell.h"

#include "input/keys.h"
#include "platform/browser.h"
#include "scenes/couch_overlay.h"
#include "scenes/flow.h"
#include "scenes/gauntlet/boon_pick.h"
#include "scenes/gauntlet/run_end.h"
#include "scenes/gauntlet/run_setup.h"
#include "scenes/mods/packer.h"
#include "scenes/online/browser_rooms.h"
#include "scenes/online/join_menu.h"
#include "scenes/online/lobby.h"
#include "scenes/online/room_list_screen.h"
#include "scenes/presenter.h"
#include "scenes/profile/gauntlet_save.h"
#include "scenes/reporter.h"
#include "scenes/screen_stack.h"
#include "scenes/screens/fight.h"
#include "scenes/screens/fighter_select.h"
#include "scenes/screens/level_select.h"
#include "scenes/screens/loading.h"
#include "scenes/screens/pause.h"
#include "scenes/screens/records.h"
#include "scenes/screens/replays.h"
#include "scenes/screens/results.h"
#include "scenes/screens/settings_menu.h"
#include "scenes/screens/title.h"
#include "scenes/screens/viewer.h"

struct Shell {
    ShellConfig parts;
    Couch couch;
    ScreenStack stack;
    Presenter presenter;
    ModSet mods;
    Micros now, last_shown;
    bool has_quit;

    Session *session;
    Chat chat; /* The session's, like the next two. */
    RunWatch run;
    LobbyPanel lobby_tab;
    uint64_t sessions_started;
    Error failure;
    Reporter reporter;

    /* Where the player left each menu. */
    Name last_level;
    LevelCards cards;
    int settings_page;
    JoinSwitches join_switches;
    GauntletSaver gauntlet_saver;
};

static const ScreenType *top_type(const Shell *shell) { return stack_top(&shell->stack)->type; }
static const ScreenType *base_type(const Shell *shell) { return stack_base(&shell->stack)->type; }
static bool is_online(const Shell *shell) { return shell->session && session_is_online(shell->session); }
static bool is_solo(const Shell *shell) { return shell->session && !session_is_online(shell->session); }

/* The screens go first, since they point into the session. The caller shows the next. */
static void end_session(Shell *shell) {
    stack_clear(&shell->stack);
    keyring_finish(shell->parts.keyring);
    session_destroy(shell->session);
    shell->session = NULL;
}

/* One of those that the session's state may call for. */
static Screen *session_screen(Shell *shell, const ScreenType *type) {
    const ShellConfig *parts = &shell->parts;
    Session *session = shell->session;
    View *view = parts->window->view;
    const Settings *settings = &parts->profile->settings;
    if (type == &LOADING_SCREEN) { return loading_screen(session, view, &shell->mods, &settings->bindings); }
    if (type == &LOBBY_SCREEN) { return lobby_screen(session, &shell->chat, parts->profile, view, &shell->lobby_tab); }
    if (type == &ROOM_LIST_SCREEN) { return room_list_screen(session, parts->profile); }
    if (type == &PAUSE_SCREEN) { return pause_screen(session, &shell->chat, parts->profile); }
    if (type == &FIGHT_SCREEN) {
        return fight_screen(session, &shell->chat, &shell->couch, view, &parts->workshop->inspector);
    }
    if (type == &BOON_PICK_SCREEN) {
        return boon_pick_screen(session, &shell->chat, &shell->couch, view, parts->window->audio);
    }
    if (type == &RUN_END_SCREEN) { return run_end_screen(session, &shell->chat, parts->profile, view, &shell->run); }
    return results_screen(session, &shell->chat, parts->profile, view, parts->catalog, &shell->run);
}

static void start_session(Shell *shell, const SessionSetup *setup) {
    const ShellConfig *parts = &shell->parts;
    end_session(shell);
    if (setup->kind != SESSION_JOIN) { mod_set_leave(&shell->mods); }
    Error error;
    if (setup->kind == SESSION_HOST && !packer_offer_art(parts->catalog, shell->mods.folders, &error)) {
        notice_problem(parts->notice, &error);
    }
    bool is_edited = setup->kind == SESSION_SOLO && catalog_find(&parts->workshop->reload.edited, setup->level.text);
    SessionConfig config = {.setup = *setup,
                            .options = *parts->options,
                            .credentials = keyring_credentials(parts->keyring, setup, parts->options->autoplay),
                            .catalog = is_edited ? &parts->workshop->reload.edited : parts->catalog,
                            .name = parts->profile->name,
                            .replays = parts->profile->replays,
                            .companions = shell->couch.companions};
    config.gauntlet_saves =
        gauntlet_saver_begin(&shell->gauntlet_saver, parts->profile, config.catalog, setup, parts->options->autoplay);
    config.options.seed += PLAYERS_MAX * shell->sessions_started++; /* Each fight differs, and each bot in it. */
    shell->session = session_create(&config, parts->player);
    shell->chat = (Chat){.session = shell->session, .profile = shell->parts.profile};
    shell->run = (RunWatch){0};
    shell->reporter = (Reporter){0};
    shell->lobby_tab = LOBBY_PARTY;
    shell->last_level = setup->level;
    if (setup->kind != SESSION_SOLO && !setup->listed_room) {
        shell->join_switches =
            (JoinSwitches){setup->spectates, setup->opens_private && shell->join_switches.opens_private};
    }
    stack_show(&shell->stack, session_screen(shell, &LOADING_SCREEN));
}

static Screen *levels_screen(Shell *shell) {
    Profile *profile = shell->parts.profile;
    if (is_online(shell)) { return level_select_online(&shell->cards, profile, shell->session); }
    return level_select_solo(&shell->cards, profile, shell->last_level);
}

/* A page can dial only the server that it came from, so it goes straight to that one's rooms. */
static void open_join_menu(Shell *shell) {
    const ShellConfig *parts = &shell->parts;
    SessionSetup setup = {.kind = SESSION_JOIN, .difficulty = profile_difficulty(parts->profile), .browses = true};
    if (!browser_in_use()) {
        stack_open(&shell->stack, join_menu_screen(parts->profile, parts->options, &shell->join_switches));
    } else if (browser_lists_rooms(&setup.invite)) {
        start_session(shell, &setup);
    } else {
        stack_open(&shell->stack, browser_rooms_screen(parts->profile));
    }
}

/* Online the fight goes on under a menu or the chat line, so those who did not open it keep their controls. */
static bool fights_under_menu(const Shell *shell, const CouchPlayer *player) {
    const Frame *frame = is_online(shell) ? session_frame(shell->session) : NULL;
    return frame && frame->run == RUN_FIGHTING && !frame->spectating && base_type(shell)->shows_fight &&
           !top_type(shell)->takes_controls && player != shell->stack.player;
}

static void hand_out_controls(const Shell *shell) {
    for (int place = 0; place < PLAYERS_MAX; place++) {
        const CouchPlayer *player = couch_at(&shell->couch, place);
        controller_set_toggle_guard(player->controller, player->settings->values[SETTING_TOGGLE_GUARD]);
        controller_mute(player->controller, !top_type(shell)->takes_controls && !fights_under_menu(shell, player));
    }
}

static CouchRules couch_rules(const Shell *shell) {
    const ScreenType *top = top_type(shell);
    return (CouchRules){.is_open = !top->entry && !top->capture && top != &SETTINGS_SCREEN && top != &LOADING_SCREEN &&
                                   !viewer_in(stack_base(&shell->stack)),
                        .is_fighting = top->takes_controls,
                        .is_paused = is_solo(shell) && top->pauses};
}

static void apply_settings(Shell *shell) {
    const ShellConfig *parts = &shell->parts;
    const Settings *settings = &parts->profile->settings;
    const Viewer *viewer = viewer_in(stack_base(&shell->stack));
    hand_out_controls(shell);
    presenter_apply(&shell->presenter, settings,
                    viewer ? viewer_shows_hitboxes(viewer) : parts->workshop->inspector.shown);
}

/* A replay names its packs, and has none of their art. */
static void recall_packs_of(Shell *shell, Viewer *viewer) {
    if (!viewer) { return; }
    Error error = {"This fight had a server's art and sound, which are not on this machine, so stand-ins may show"};
    bool may_be_maker = shell->parts.catalog->unsent_art.text[0];
    if (!mod_set_recall(&shell->mods, viewer_packs(viewer)) && !may_be_maker) {
        notice_problem(shell->parts.notice, &error);
    }
    if (!viewer_load_art(viewer, &error)) { notice_problem(shell->parts.notice, &error); }
}

void shell_go(Shell *shell, Next next) {
    const ShellConfig *parts = &shell->parts;
    ScreenStack *stack = &shell->stack;
    switch (next.kind) {
    case NEXT_STAY: stack_lay_out(stack); return;
    case NEXT_OPEN: stack_open(stack, next.screen); break;
    case NEXT_CLOSE: stack_close(stack); break;
    case NEXT_SHOW:
        stack_show(stack, next.screen);
        recall_packs_of(shell, viewer_in(next.screen));
        break;
    case NEXT_PLAY:
        if (!browser_leaves_for(&next.setup)) { start_session(shell, &next.setup); }
        break;
    case NEXT_TITLE:
        end_session(shell);
        stack_show(stack, title_screen(parts->catalog, parts->profile));
        break;
    case NEXT_QUIT: shell->has_quit = true; break;
    case NEXT_FIGHT: stack_show(stack, session_screen(shell, &FIGHT_SCREEN)); break;
    case NEXT_PAUSE: stack_show(stack, session_screen(shell, &PAUSE_SCREEN)); break;
    case NEXT_LEVELS: stack_open(stack, levels_screen(shell)); break;
    case NEXT_FIGHTERS:
        stack_open(stack, fighter_select_screen(parts->window->view, &shell->couch, parts->catalog,
                                                is_online(shell) ? shell->session : NULL));
        break;
    case NEXT_GAUNTLET:
        stack_open(stack, run_setup_screen(shell->session, parts->catalog, parts->profile, parts->window->view));
        break;
    case NEXT_RECORDS: stack_open(stack, records_screen(parts->catalog, parts->profile, parts->window->view)); break;
    case NEXT_JOIN_MENU: open_join_menu(shell); break;
    case NEXT_SETTINGS:
        stack_open(stack, settings_screen(parts->profile, stack->player, parts->window->audio, &shell->settings_page));
        break;
    case NEXT_REPLAYS: stack_show(stack, replays_screen(parts->window->view)); break;
    case NEXT_REPORT: reporter_save(&shell->reporter, parts->profile, top_type(shell)->title); break;
    }
    hand_out_controls(shell);
}

Shell *shell_create(const ShellConfig *config) {
    Shell *shell = allocate(1, sizeof *shell);
    shell->parts = *config;
    couch_open(&shell->couch, config->player, config->profile);
    shell->stack = (ScreenStack){.window = config->window->handle,
                                 .audio = config->window->audio,
                                 .settings = &config->profile->settings,
                                 .first_player = config->player,
                                 .player = config->player,
                                 .notice = config->notice};
    shell->presenter.window = config->window;
    shell->mods = (ModSet){.window = config->window, .catalog = config->catalog, .folders = config->window->folders};
    shell->mods.cache =
        (PackCache){path_format("%s/packs", path_of_user_folder(USER_DATA).text), profile_is_open(config->profile)};
    shell->cards = (LevelCards){.view = config->window->view,
                                .catalog = config->catalog,
                                .edited = &config->workshop->reload.edited,
                                .profile = config->profile};
    shell_go(shell, next_is(NEXT_TITLE));
    apply_settings(shell);
    return shell;
}

void shell_destroy(Shell *shell) {
    end_session(shell);
    mod_set_leave(&shell->mods);
    couch_close(&shell->couch);
    level_cards_drop_posters(&shell->cards);
    free(shell);
}

/* 1 but on the embedded server, where the settings and the inspector may slow it. */
static float game_speed(const Shell *shell) {
    if (is_online(shell)) { return 1; }
    return settings_share(&shell->parts.profile->settings, SETTING_SOLO_SPEED) *
           inspector_speed(&shell->parts.workshop->inspector);
}

static Micros game_span_until(const Shell *shell, Micros time) {
    return (Micros)((double)(time - shell->now) * (double)game_speed(shell));
}

static void add_dropped_mod(Shell *shell, const char *path) {
    const ShellConfig *parts = &shell->parts;
    Error error;
    Name first_level;
    stack_clear(&shell->stack); /* Screens point into the catalog. */
    bool is_added = mod_set_add(&shell->mods, path, &first_level, &error);
    shell_go(shell, next_is(NEXT_TITLE));
    if (!is_added) {
        notice_problem(parts->notice, &error);
        return;
    }
    level_cards_drop_posters(&shell->cards);
    if (parts->workshop->reload.watch) {
        reload_stop(&parts->workshop->reload);
        reload_start(&parts->workshop->reload, shell->mods.folders, shell->mods.folders.adopted);
    }
    notice_news(parts->notice, line_of("Added %s", path_last_part(path)).text);
    if (!first_level.text[0]) { return; }
    shell->last_level = first_level;
    shell_go(shell, next_is(NEXT_LEVELS));
}

/* In a room it would end the player's game, so there it only says so. */
static void open_dropped_file(Shell *shell, const char *path) {
    const ShellConfig *parts = &shell->parts;
    if (shell->session) {
        notice_news(parts->notice, is_mod_path(path) ? "Go back to the title to add a mod."
                                                     : "Go back to the title to watch a replay.");
        return;
    }
    if (is_mod_path(path)) {
        add_dropped_mod(shell, path);
        return;
    }
    Error error;
    Screen *viewer = viewer_screen(parts->window->view, path, NEXT_REPLAYS, &error);
    if (viewer) {
        shell_go(shell, next_show(viewer));
    } else {
        notice_problem(parts->notice, &error);
    }
}

static void take_signal(Shell *shell, const CouchPlayer *player, const Signal *signal, Micros game_time) {
    if (!stack_claims(&shell->stack, signal)) { controller_read(player->controller, signal, game_time); }
    if (fights_under_menu(shell, player) && navigation_of(signal, false) != NAVIGATE_ESCAPE) { return; }
    if (signal->kind == SIGNAL_DOWN) { stack_set_player(&shell->stack, player); }
    shell_go(shell, stack_read(&shell->stack, signal));
}

void shell_handle(Shell *shell, const SDL_Event *event, Micros at) {
    Screen *top = stack_top(&shell->stack);
    if (event->type == SDL_QUIT) { shell->has_quit = true; }
    if (event->type == SDL_RENDER_DEVICE_RESET) { level_cards_drop_posters(&shell->cards); }
    if (event->type == SDL_DROPFILE) {
        open_dropped_file(shell, event->drop.file);
        return;
    }
    if (key_asks_for_full_screen(event)) {
        profile_step_setting(shell->parts.profile, SETTING_FULL_SCREEN, 1);
        return;
    }
    if (key_asks_for_report(event)) {
        shell_go(shell, next_is(NEXT_REPORT));
        return;
    }
    if (workshop_handle(shell->parts.workshop, shell->session, event)) { return; }
    bool may_type = top->type->entry && !fights_under_menu(shell, couch_keyboard_player(&shell->couch));
    if (may_type && entry_type(top->type->entry(top), event)) { return; }

    Micros game_time = shell->session ? session_clock_after(shell->session, game_span_until(shell, at)) : 0;
    CouchInput input = couch_read(&shell->couch, event, stack_window_size(&shell->stack), couch_rules(shell), at);
    for (int index = 0; index < input.signals.count; index++) {
        take_signal(shell, input.player, &input.signals.items[index], game_time);
    }
    bool is_timed = top_type(shell) == &FIGHT_SCREEN || top_type(shell) == &BOON_PICK_SCREEN;
    if (is_timed && is_solo(shell) && !shell->parts.options->autoplay && input.interrupts) {
        shell_go(shell, next_is(NEXT_PAUSE));
    }
}

/* New rules start the level again. */
static void follow_saved_files(Shell *shell) {
    const ShellConfig *parts = &shell->parts;
    Reload *reload = &parts->workshop->reload;
    Reloaded reloaded = reload_follow(reload, shell->session, parts->window->view, parts->notice, shell->now);
    if (reloaded.art) { level_cards_drop_posters(&shell->cards); }
    if (!reloaded.rules) { return; }
    SessionSetup setup = *session_setup(shell->session);
    end_session(shell); /* It points into the version that is replaced. */
    catalog_add(&reload->edited, reloaded.rules);
    shell_go(shell, next_play(setup));
}

static void show_failure(Shell *shell) {
    const ShellConfig *parts = &shell->parts;
    shell->failure = as_sentence(session_status(shell->session)->why.text);
    Screen *screen = flow_screen_after(shell->session, parts->keyring, parts->options->autoplay, parts->window->audio);
    end_session(shell);
    shell_go(shell, next_show(screen));
}

static void run_session(Shell *shell, Micros span) {
    const ShellConfig *parts = &shell->parts;
    Session *session = shell->session;
    shell->presenter.time_unshown += session_advance(session, span, top_type(shell)->pauses);
    Error error;
    if (!session_tend_allies(session, &error)) { notice_problem(parts->notice, &error); }
    keyring_follow(parts->keyring, session);
    reporter_follow(&shell->reporter, session, shell->now);
    chat_follow(&shell->chat, parts->window->audio, shell->now);
    if (session_status(session)->state == CLIENT_CLOSED) {
        show_failure(shell);
        return;
    }
    const ScreenType *wanted =
        room_list_is_ready(session) ? &ROOM_LIST_SCREEN : flow_screen_during(session, base_type(shell));
    if (wanted != base_type(shell)) { shell_go(shell, next_show(session_screen(shell, wanted))); }
    if (!parts->options->autoplay) {
        campaign_follow(&shell->run, session_frame(session), game_speed(shell) < 1, parts->profile);
    }
    couch_rumble(&shell->couch);
}

void shell_update(Shell *shell, Micros now) {
    Workshop *workshop = shell->parts.workshop;
    Micros span = inspector_take_steps(&workshop->inspector);
    if (span == 0) { span = game_span_until(shell, now); }
    Micros real_span = now - shell->now;
    shell->now = shell->stack.now = shell->parts.notice->now = now;
    follow_saved_files(shell);
    if (shell->session) { run_session(shell, span); }
    couch_update(&shell->couch, couch_rules(shell), now, real_span);
    if (!shell->stack.player->is_present) { stack_set_player(&shell->stack, shell->parts.player); }
    if (!shell->session) { notice_end_standing(shell->parts.notice); }
    if (!shell->session && !viewer_in(stack_base(&shell->stack))) { mod_set_leave(&shell->mods); }
    workshop_follow(workshop, shell->session, now);
    browser_follow_room(shell->session);
    stack_update(&shell->stack, now);
    apply_settings(shell);
}

static const Frame *fight_shown(const Shell *shell) {
    return base_type(shell)->shows_fight ? shell_frame(shell) : NULL;
}

static void begin_frame(Shell *shell) {
    Viewer *viewer = viewer_in(stack_base(&shell->stack));
    if (viewer) { shell->presenter.time_unshown += viewer_take_time_played(viewer); }
    apply_settings(shell);
}

static void finish_frame(Shell *shell) {
    const Viewer *viewer = viewer_in(stack_base(&shell->stack));
    const Frame *fight = fight_shown(shell);
    bool is_stopped = fight && is_solo(shell) && (top_type(shell)->pauses || shell->parts.workshop->inspector.paused);
    presenter_finish_frame(&shell->presenter, fight, viewer ? viewer_is_paused(viewer) : is_stopped);
    shell->last_shown = shell->now;
}

void shell_draw(Shell *shell) {
    View *view = shell->parts.window->view;
    Screen *top = stack_top(&shell->stack);
    const Frame *frame = shell_frame(shell);
    float seconds = (float)(shell->now - shell->last_shown) / (float)MICROS_PER_SECOND;
    begin_frame(shell);
    if (top->type->prepare) { top->type->prepare(top); }
    if (fight_shown(shell)) {
        presenter_draw_fight(&shell->presenter, frame);
    } else if (top->type == &LOADING_SCREEN) {
        presenter_draw_wait(&shell->presenter, seconds);
    } else {
        presenter_draw_backdrop(&shell->presenter, top->type == &TITLE_SCREEN, seconds);
    }
    /* While a level loads, which art is wanted is not known. */
    if (!fight_shown(shell) && (frame || !shell->session)) { view_sharpen(view, frame ? frame->content : NULL); }
    Canvas *canvas = view_canvas(view);
    stack_draw(&shell->stack, canvas, seconds);
    couch_overlay_draw(&shell->couch, canvas, couch_rules(shell), shell->now);
    if (frame) { workshop_draw(shell->parts.workshop, top->type->takes_controls ? shell->session : NULL, canvas); }
    canvas_flush(canvas);
    notice_draw(shell->parts.notice, canvas);
    canvas_flush(canvas);
    finish_frame(shell);
}

void shell_skip_drawing(Shell *shell) {
    begin_frame(shell);
    if (fight_shown(shell)) { presenter_skip_fight(&shell->presenter, shell_frame(shell)); }
    stack_skip_drawing(&shell->stack);
    finish_frame(shell);
}

void shell_set_draws_slowly(Shell *shell, bool slowly) { shell->presenter.draws_slowly = slowly; }

Screen *shell_screen(const Shell *shell) { return stack_top(&shell->stack); }
Session *shell_session(const Shell *shell) { return shell->session; }
const Couch *shell_couch(const Shell *shell) { return &shell->couch; }
const RunWatch *shell_run(const Shell *shell) { return &shell->run; }
const Error *shell_failure(const Shell *shell) { return &shell->failure; }
bool shell_has_quit(const Shell *shell) { return shell->has_quit; }

const Frame *shell_frame(const Shell *shell) {
    const Viewer *viewer = viewer_in(stack_base(&shell->stack));
    if (viewer) { return viewer_frame(viewer); }
    return shell->session ? session_frame(shell->session) : NULL;
}
