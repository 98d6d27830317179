#include "scenes/screens/results.h"

#include "core/text.h"
#include "scenes/online/chat_screen.h"
#include "scenes/online/publish_button.h"
#include "scenes/online/questions.h"
#include "scenes/online/room_invite.h"
#include "scenes/screens/assist.h"
#include "scenes/screens/credits.h"
#include "scenes/screens/defeat_report.h"
#include "scenes/screens/grade_card.h"
#include "scenes/screens/medal_art.h"
#include "scenes/screens/party.h"
#include "scenes/ui/corner_button.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"
#include "sync/ending.h"

#include <stdio.h>

enum { NEXT, CREDITS, AGAIN, COPY_INVITE, LEVELS, LOBBY, CHAT, LEAVE, SKIP, ASSIST, PUBLISH, REPORT };

static const char *const COLUMNS[] = {"PARRIES", "DAMAGE", "TAKEN", "REVIVES"};

enum { FIGURE_WIDTH = 76, SLIM_FIGURE_WIDTH = 62, GRADE_WIDTH = 26 };

static const float MEDAL_SECONDS = 1.8F;

typedef struct {
    const Session *session;
    Chat *chat;
    const Profile *profile;
    View *view;
    const Catalog *catalog;
    const RunWatch *run;
    Tick began;
    bool plays_ending; /* A victory's, before which the screen shows nothing. */
    bool is_repeat;    /* The level had been cleared before. */
} ResultsScreen;

/* Of the first row, on the page. A smaller party's screen stays centred. */
static float table_y(const Screen *screen) {
    const ResultsScreen *self = screen->state;
    return 70 - (float)(frame_party_size(session_frame(self->session)) * PARTY_ROW_PITCH) / 2;
}

static Rect button_row(const Screen *screen, int row) {
    const ResultsScreen *self = screen->state;
    int below = frame_party_size(session_frame(self->session)) * PARTY_ROW_PITCH + 12 + row * BUTTON_PITCH;
    return page_row(screen->size, table_y(screen) + (float)below);
}

Vec results_fit(const Session *session, Vec size) {
    if (!client_may_publish(session_client(session))) { return size; }
    return vec_scale(size, MIN(growth_to_hold(size, vec(1180, 0)), growth_to_hold(size, vec(0, 840))));
}

static Vec fit(const Screen *screen, Vec size) {
    const ResultsScreen *self = screen->state;
    return results_fit(self->session, size);
}

static AssistOffer assist_of(const ResultsScreen *self) {
    return (AssistOffer){self->session, self->catalog, self->profile};
}

static void list(const Screen *screen, Menu *menu) {
    const ResultsScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    const char *id = frame->content->level.id.text;
    bool starts = session_may_start(self->session), won = frame->run == RUN_VICTORY;
    MenuItem items[4];
    int count = 0;
    if (won && starts && campaign_next(self->catalog, id)) {
        items[count++] = (MenuItem){.id = NEXT, .label = "Next level"};
    }
    if (won && frame->result.first_phase == 0 && campaign_ends_with(self->catalog, id)) {
        items[count++] = (MenuItem){.id = CREDITS, .label = "Credits"};
    }
    /* Leaving is never first, so that a jump pressed too late does not leave the room. */
    const char *again = won ? "Play again" : "Retry";
    items[count++] = (MenuItem){.id = starts ? AGAIN : COPY_INVITE,
                                .label = starts ? again : screen_copy_label(screen, "Copy invite")};
    if (!session_is_online(self->session)) { items[count++] = (MenuItem){.id = LEVELS, .label = "Levels"}; }
    if (session_is_online(self->session)) {
        items[count++] = (MenuItem){.id = starts ? LOBBY : CHAT, .label = starts ? "Back to lobby" : "Chat"};
    }
    items[count++] = (MenuItem){.id = LEAVE, .label = leave_label(self->session)};
    for (int index = 0; index < count; index++) {
        items[index].place = rect_column(button_row(screen, index / 2), index % 2, 2);
        if (index == 2 && count == 3) { items[index].place.x = (screen->size.x - items[index].place.width) / 2; }
        menu_add(menu, items[index]);
    }
    assist_add_button(screen, menu, ASSIST, assist_of(self));
    publish_add_button(screen, menu, PUBLISH, self->session);
    menu_add_report(menu, screen->size, REPORT);
}

static Next play_next(Screen *screen) {
    const ResultsScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    SessionSetup next = *session_setup(self->session);
    next.level = campaign_next(self->catalog, frame->content->level.id.text)->level.id;
    next.first_phase = 0;
    if (!session_is_online(self->session)) { return next_play(next); }
    client_choose_level(session_client(self->session), (LevelChoice){next.level, frame->difficulty, true});
    return STAY;
}

static void follow_ending(Screen *screen) {
    ResultsScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    bool is_over = frame->tick - self->began >= ending_ticks(frame->content);
    if (is_over || session_status(self->session)->state != CLIENT_PLAYING) { self->plays_ending = false; }
    if (self->plays_ending) { screen->began = screen->now; }
}

/* Not during the kill itself, when the presses are still meant for the fight. */
static bool offers_skip(const ResultsScreen *self) {
    return self->plays_ending && self->is_repeat && session_frame(self->session)->tick - self->began > KILL_SLOW_TICKS;
}

static int shortcut(const Screen *screen, const Signal *signal) {
    const ResultsScreen *self = screen->state;
    Navigation navigation = navigation_of(signal, false);
    bool confirms = navigation == NAVIGATE_CONFIRM || (signal->kind == SIGNAL_DOWN && signal_is_pointer(signal));
    if ((self->plays_ending && navigation == NAVIGATE_ESCAPE) || (confirms && offers_skip(self))) { return SKIP; }
    return session_is_online(self->session) && chat_is_asked_for_in_menu(screen->player->settings, signal) ? CHAT
                                                                                                           : NO_ITEM;
}

static Next choose(Screen *screen, Pick pick) {
    ResultsScreen *self = screen->state;
    switch (pick.id) {
    case SKIP: self->plays_ending = false; break;
    case ASSIST: return next_open(assist_screen(assist_of(self)));
    case REPORT: return next_is(NEXT_REPORT);
    case PUBLISH: client_publish(session_client(self->session)); break;
    case NEXT: return play_next(screen);
    case CREDITS: return next_open(credits_screen());
    case LEVELS: return next_is(NEXT_LEVELS);
    case CHAT: return next_open(chat_screen(self->chat, &self->profile->settings, NULL));
    case LEAVE: return leave_session(self->session, &self->profile->book);
    case LOBBY: session_return_to_lobby(self->session); break;
    case AGAIN: client_start_run(session_client(self->session)); break;
    default: room_invite_copy(screen, self->session, &self->profile->book);
    }
    return STAY;
}

static void draw_best_time(const RunWatch *run, Canvas *canvas, Vec at, float shown) {
    char text[96] = "";
    if (run->is_best) {
        snprintf(text, sizeof text, "New best time");
    } else if (run->untimed) {
        snprintf(text, sizeof text, "Cleared. No best time: %s", run->untimed);
    } else if (run->best_before != UNTIMED) {
        snprintf(text, sizeof text, "Best  %s", run_time_format(run->best_before).text);
    }
    draw_capitals_to_fit(canvas, text, at,
                         (TextStyle){FONT_BOLD, 13, 2, ALIGN_CENTRE,
                                     color_fade(run->is_best ? COLOR_FOCUS : COLOR_TEXT_DIM, shown),
                                     page_width(canvas->size)});
}

static float figure_width(Vec size) { return page_is_slim(size) ? SLIM_FIGURE_WIDTH : FIGURE_WIDTH; }

/* Of a column's left edge. */
static float column_inset(Vec size, size_t column) {
    size_t from_right = COUNT_OF(COLUMNS) - column;
    return 16 + figure_width(size) * (float)from_right;
}

static float column_x(Vec size, size_t column) {
    return (size.x + page_width(size) + figure_width(size)) / 2 - column_inset(size, column);
}

static void draw_table(const Screen *screen, Canvas *canvas, float age) {
    const ResultsScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    Vec size = screen->size;
    float grade_width = frame->run == RUN_VICTORY && frame_party_size(frame) > 1 ? GRADE_WIDTH : 0;
    for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
        TextStyle style = {
            FONT_BOLD, 12, page_is_slim(size) ? 1 : 2, ALIGN_CENTRE, color_fade(COLOR_TEXT_DIM, saturate(age * 4)), 0};
        canvas_text(canvas, COLUMNS[column], vec(column_x(size, column), page_at(size, table_y(screen) - 41).y), style);
    }
    for (int seat = 0, row = 0; seat < PLAYERS_MAX; seat++) {
        if (!frame->avatars[seat].seated) { continue; }
        float shown = ease_out(saturate(age * 4 - (float)row / 4));
        Rect plate = page_band(size, table_y(screen) + (float)(row++ * PARTY_ROW_PITCH), PARTY_ROW_HEIGHT);
        draw_party_row(self->view, size, frame, seat, plate, column_inset(size, 0) + grade_width, shown);
        if (frame->run == RUN_DEFEAT) { draw_cause_of_fall(canvas, frame, seat, plate, shown); }
        if (grade_width > 0) {
            Vec at = vec(plate.x + plate.width - column_inset(size, 0) - grade_width / 2, rect_centre(plate).y);
            draw_grade_letter(canvas, grading_in(frame, seat).grade, at, 26, shown);
        }
        const Tally *tally = &frame->result.tallies[seat];
        const int32_t figures[COUNT_OF(COLUMNS)] = {tally->parries, tally->damage_dealt, tally->damage_taken,
                                                    tally->revives};
        for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
            char text[16];
            snprintf(text, sizeof text, "%d", figures[column]);
            Color color = color_fade(figures[column] ? COLOR_TEXT : COLOR_TEXT_DIM, shown);
            canvas_text(canvas, text, vec(column_x(size, column), rect_centre(plate).y),
                        (TextStyle){FONT_BOLD, 22, 1, ALIGN_CENTRE, color, figure_width(size)});
        }
    }
}

/* The grade is that of whoever pressed last at this screen. New medals take the heading's place. */
static void draw_victory(const Screen *screen, Canvas *canvas, float top, float age) {
    const ResultsScreen *self = screen->state;
    const Frame *frame = session_frame(self->session), *own = couch_player_frame(screen->player);
    Vec size = screen->size;
    if (self->run->new_medals && age > MEDAL_SECONDS) {
        draw_new_medals(canvas, frame->content->kits, self->run->new_medals, medal_count(&self->profile->clears),
                        page_band(size, top - 228, 64), age - MEDAL_SECONDS);
    } else {
        draw_heading(canvas, screen->type->title, page_at(size, top - 238), 42, COLOR_PARRY, age);
    }
    draw_best_time(self->run, canvas, page_at(size, top - 180), progress(age, 0, 0.35F));
    Grading grading = grading_in(frame, own && !own->spectating ? own->seat : frame->seat);
    draw_grade_card(canvas, &grading, frame->result.millis, page_band(size, top - 126, 76), age);
    draw_grade_advice(canvas, &grading, page_at(size, top - 70), page_width(size), age);
}

static void draw_defeat(const Screen *screen, Canvas *canvas, float top, float age) {
    const ResultsScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    Vec at = page_at(screen->size, top - 116);
    draw_heading(canvas, screen->type->title, page_at(screen->size, top - 210), 68, COLOR_DODGE, age);
    AttemptProgress attempt = attempt_progress_of(frame);
    if (attempt.caption.text[0]) {
        draw_attempt_progress(canvas, &attempt, rect_around(at, page_width(screen->size) - 60, 8), age);
        return;
    }
    canvas_text(canvas, run_time_format(frame->result.millis).text, at,
                (TextStyle){FONT_BOLD, 42 * page_squeeze(screen->size), 3, ALIGN_CENTRE,
                            color_fade(COLOR_TEXT, progress(age, 0, 0.35F)), 0});
}

static void draw_result(const Screen *screen, Canvas *canvas) {
    const ResultsScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    /* The last blow plays out first. */
    float age = screen_age(screen) - (screen->type->menu_delay - 0.4F), shown = progress(age, 0, 0.35F);
    if (age <= 0) { return; }
    float top = table_y(screen);
    draw_veil(canvas, 0.8F * shown);
    char level[128];
    snprintf(level, sizeof level, "%s  /  %s", frame->content->level.title,
             frame->result.first_phase > 0 ? "practice"
                                           : DIFFICULTY_NAMES[run_difficulty(&frame->result, frame->difficulty)]);
    draw_capitals(canvas, level, page_at(screen->size, top - 278),
                  style_caption(ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown)));
    (frame->run == RUN_VICTORY ? draw_victory : draw_defeat)(screen, canvas, top, age);
    draw_table(screen, canvas, age - 0.15F);
    draw_waiting(canvas, screen->size, self->session, rect_centre(button_row(screen, 2)), shown);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const ResultsScreen *self = screen->state;
    draw_result(screen, canvas);
    if (offers_skip(self)) { prompts_draw_skip(canvas, screen->devices); }
    if (session_is_online(self->session)) { chat_draw_corner(self->chat, canvas, screen->size); }
}

const ScreenType VICTORY_SCREEN = {.title = "Victory",
                                   .shows_fight = true,
                                   .menu_delay = 0.6F,
                                   .fit = fit,
                                   .update = follow_ending,
                                   .list = list,
                                   .choose = choose,
                                   .shortcut = shortcut,
                                   .draw = draw};

const ScreenType DEFEAT_SCREEN = {.title = "Defeat",
                                  .shows_fight = true,
                                  .menu_delay = 0.8F,
                                  .list = list,
                                  .choose = choose,
                                  .shortcut = shortcut,
                                  .draw = draw};

Screen *results_screen(const Session *session, Chat *chat, const Profile *profile, View *view, const Catalog *catalog,
                       const RunWatch *run) {
    const Frame *frame = session_frame(session);
    bool won = frame->run == RUN_VICTORY,
         is_repeat = clears_hardest(&profile->clears, frame->content->level.id.text) >= 0;
    ResultsScreen state = {session, chat, profile, view, catalog, run, frame->tick, won, is_repeat};
    return screen_create(won ? &VICTORY_SCREEN : &DEFEAT_SCREEN, &state, sizeof state);
}
