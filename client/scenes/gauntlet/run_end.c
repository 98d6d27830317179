#include "scenes/gauntlet/run_end.h"

#include "platform/clock.h"
#include "scenes/gauntlet/road.h"
#include "scenes/gauntlet/run_setup.h"
#include "scenes/online/chat_screen.h"
#include "scenes/online/publish_button.h"
#include "scenes/online/questions.h"
#include "scenes/online/room_invite.h"
#include "scenes/screens/defeat_report.h"
#include "scenes/screens/grade_card.h"
#include "scenes/screens/medal_art.h"
#include "scenes/screens/party.h"
#include "scenes/screens/results.h"
#include "scenes/ui/corner_button.h"
#include "scenes/ui/widgets.h"
#include "sync/ending.h"

#include <inttypes.h>

enum { AGAIN, COPY_INVITE, SET_UP, LOBBY, CHAT, LEAVE, PUBLISH, REPORT };

typedef struct {
    const Session *session;
    Chat *chat;
    const Profile *profile;
    View *view;
    const RunWatch *watch;
    Tick shows_at; /* A won run's ending plays until then. */
} RunEndScreen;

/* How far the top of the page is lowered, and its bottom raised, so that a smaller party's stays centred. */
static float slack_of(const Screen *screen) {
    const RunEndScreen *self = screen->state;
    return (float)((PLAYERS_MAX - frame_party_size(session_frame(self->session))) * PARTY_ROW_PITCH) / 2;
}

static Vec fit(const Screen *screen, Vec size) {
    const RunEndScreen *self = screen->state;
    return results_fit(self->session, size);
}

static void list(const Screen *screen, Menu *menu) {
    const RunEndScreen *self = screen->state;
    const GauntletSetup *setup = &session_frame(self->session)->gauntlet.setup;
    MenuItem items[] = {{.id = AGAIN, .label = setup->has_seed || setup->is_daily ? "Run again" : "New run"},
                        {.id = SET_UP, .label = "Setup"},
                        {.id = LEAVE, .label = leave_label(self->session)}};
    if (session_is_online(self->session)) { items[1] = (MenuItem){.id = LOBBY, .label = "Lobby"}; }
    if (!session_may_start(self->session)) {
        items[0] = (MenuItem){.id = COPY_INVITE, .label = screen_copy_label(screen, "Copy invite")};
        items[1] = (MenuItem){.id = CHAT, .label = "Chat"};
    }
    for (size_t index = 0; index < COUNT_OF(items); index++) {
        items[index].kind = ITEM_KEY;
        items[index].place = rect_column(page_row(screen->size, 262 - slack_of(screen)), (int)index, COUNT_OF(items));
        menu_add(menu, items[index]);
    }
    publish_add_button(screen, menu, PUBLISH, self->session);
    menu_add_report(menu, screen->size, REPORT);
}

/* With the boons that this run has unlocked. */
static void run_again(const RunEndScreen *self) {
    const Frame *frame = session_frame(self->session);
    Client *client = session_client(self->session);
    client_set_up_gauntlet(client, setup_with_locks(frame->gauntlet.setup, frame->content->kits, self->profile));
    client_start_run(client);
}

static Next choose(Screen *screen, Pick pick) {
    const RunEndScreen *self = screen->state;
    switch (pick.id) {
    case REPORT: return next_is(NEXT_REPORT);
    case SET_UP: return next_is(NEXT_GAUNTLET);
    case CHAT: return next_open(chat_screen(self->chat, &self->profile->settings, NULL));
    case LEAVE: return leave_session(self->session, &self->profile->book);
    case AGAIN: run_again(self); break;
    case LOBBY: session_return_to_lobby(self->session); break;
    case PUBLISH: client_publish(session_client(self->session)); break;
    default: room_invite_copy(screen, self->session, &self->profile->book);
    }
    return STAY;
}

static int shortcut(const Screen *screen, const Signal *signal) {
    const RunEndScreen *self = screen->state;
    bool chats = session_is_online(self->session) && chat_is_asked_for_in_menu(screen->player->settings, signal);
    return chats ? CHAT : NO_ITEM;
}

static void update(Screen *screen) {
    const RunEndScreen *self = screen->state;
    if (session_status(self->session)->state == CLIENT_PLAYING && session_frame(self->session)->tick < self->shows_at) {
        screen->began = screen->now;
    }
}

static void draw_party(const Screen *screen, Canvas *canvas, float top, float age) {
    const RunEndScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    for (int seat = 0, row = 0; seat < PLAYERS_MAX; seat++) {
        if (!frame->avatars[seat].seated) { continue; }
        float shown = ease_out(saturate(age * 4 - (float)row / 4));
        Rect plate = page_band(screen->size, top + (float)(row++ * PARTY_ROW_PITCH), PARTY_ROW_HEIGHT);
        Rect boons = {plate.x + plate.width * 0.46F, plate.y + 3, plate.width * 0.54F - 16, plate.height * 0.62F};
        draw_party_row(self->view, screen->size, frame, seat, plate, boons.width + 20, shown);
        if (frame->run == RUN_DEFEAT) {
            draw_cause_of_fall(canvas, frame, seat, plate, shown);
        } else {
            boons.y = rect_centre(plate).y - boons.height / 2;
        }
        draw_boons_held(self->view, frame->content->kits, &frame->gauntlet.seats[seat].boons, boons, shown);
    }
}

/* The last fight's grade stands in place of a road that is all gold. */
static void draw_distance(const Screen *screen, Canvas *canvas, float top, float age) {
    const RunEndScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    const GauntletNews *run = &frame->gauntlet;
    Vec size = screen->size;
    float shown = progress(age, 0, 0.35F);
    Name time = minutes_and_seconds(run->millis / 1000);
    Line count = line_of("%d of %d fights won in %s", run->reached, run->fights, time.text);
    TextStyle style = {FONT_BOLD, 26, 3, ALIGN_CENTRE, color_fade(COLOR_TEXT, shown), page_width(size)};
    if (run->outcome == GAUNTLET_WON) {
        Grading grading = grading_in(frame, frame->seat);
        style.size = 17;
        draw_capitals_to_fit(canvas, count.text, page_at(size, top), style);
        draw_grade_card(canvas, &grading, frame->result.millis, page_band(size, top + 56, 76), age);
        draw_grade_advice(canvas, &grading, page_at(size, top + 112), page_width(size), age);
        return;
    }
    draw_road(canvas, run, page_band(size, top + 26, 30), age);
    draw_capitals_to_fit(canvas, count.text, page_at(size, top + 74), style);
    int best = self->profile->clears.bests[BEST_GAUNTLET_FIGHTS];
    style = style_caption(ALIGN_CENTRE, color_fade(self->watch->is_farthest ? COLOR_FOCUS : COLOR_TEXT_DIM, shown));
    if (best > 0) {
        draw_capitals(canvas, self->watch->is_farthest ? "Your farthest yet" : line_of("Your farthest: %d", best).text,
                      page_at(size, top + 108), style);
    }
}

static void draw_end(const Screen *screen, Canvas *canvas, float age) {
    static const char *const HEADINGS[GAUNTLET_OUTCOME_COUNT] = {"", "Champion", "The run ends", "Cut short"};
    const RunEndScreen *self = screen->state;
    const Frame *frame = session_frame(self->session);
    const GauntletNews *run = &frame->gauntlet;
    Vec size = screen->size;
    float slack = slack_of(screen), shown = progress(age, 0, 0.35F);
    draw_veil(canvas, 0.84F * shown);
    TextStyle style = style_caption(ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown));
    style.width_max = page_width(size);
    Line seed = run->setup.is_daily ? line_of("daily %.10s", date_format(run->day * INT64_C(86400), DATE_ISO).text)
                                    : line_of("seed %" PRIu64, run->seed);
    Line caption = line_of("%s  /  %s  /  rank %d", DIFFICULTY_NAMES[frame->difficulty], seed.text, run->rank);
    draw_capitals_to_fit(canvas, caption.text, page_at(size, slack - 326), style);
    draw_heading(canvas, HEADINGS[run->outcome], page_at(size, slack - 286), 42,
                 run->outcome == GAUNTLET_LOST ? COLOR_DODGE : COLOR_PARRY, age);
    draw_distance(screen, canvas, slack - 222, age);
    draw_party(screen, canvas, slack - 62, age - 0.15F);
    int medals = medal_count(&self->profile->clears);
    Rect news = page_band(size, 194 - slack, 64);
    draw_new_medals(canvas, frame->content->kits, self->watch->new_medals, medals, news, age - 0.8F);
    if (!self->watch->new_medals) {
        draw_prose(canvas, next_unlock(frame->content->kits, medals).text, 194 - slack, 18,
                   color_fade(COLOR_TEXT_DIM, shown));
    }
    draw_waiting(canvas, size, self->session, page_at(size, 300 - slack), shown);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const RunEndScreen *self = screen->state;
    float age = screen_age(screen) - (screen->type->menu_delay - 0.8F);
    if (age > 0) { draw_end(screen, canvas, age); }
    if (session_is_online(self->session)) { chat_draw_corner(self->chat, canvas, screen->size); }
}

const ScreenType RUN_END_SCREEN = {.title = "End of the run",
                                   .shows_fight = true,
                                   .menu_delay = 1.4F,
                                   .fit = fit,
                                   .list = list,
                                   .choose = choose,
                                   .shortcut = shortcut,
                                   .update = update,
                                   .draw = draw};

Screen *run_end_screen(const Session *session, Chat *chat, const Profile *profile, View *view, const RunWatch *watch) {
    const Frame *frame = session_frame(session);
    Tick ending = frame->gauntlet.outcome == GAUNTLET_WON ? ending_ticks(frame->content) : 0;
    RunEndScreen state = {session, chat, profile, view, watch, frame->tick + ending};
    return screen_create(&RUN_END_SCREEN, &state, sizeof state);
}
