/* The end of an attempt: victory or defeat. */
#include "core/text.h"
#include "scenes/online/online_overlay.h"
#include "scenes/screens/party.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

enum { NEXT, CREDITS, AGAIN, LEVELS, LOBBY, CHAT, LEAVE };

static const char *const COLUMNS[] = {"PARRIES", "DAMAGE", "TAKEN", "REVIVES"};

enum { FIGURE_WIDTH = 82, SLIM_FIGURE_WIDTH = 68 };

/* Of the first row, on the page. A smaller party's screen stays centred. */
static float table_y(const App *app) { return 70 - (float)(frame_party_size(app_frame(app)) * PARTY_ROW_PITCH) / 2; }

static Rect button_row(const App *app, int row) {
    int below = frame_party_size(app_frame(app)) * PARTY_ROW_PITCH + 12 + row * BUTTON_PITCH;
    return page_row(app->screen, table_y(app) + (float)below);
}

static void list(const App *app, Menu *menu) {
    const Frame *frame = app_frame(app);
    const char *id = frame->content->level.id.text;
    bool leads = frame_leads(frame), won = frame->run == RUN_VICTORY;
    MenuItem items[4];
    int count = 0;
    if (won && leads && campaign_next(app->catalog, id)) {
        items[count++] = (MenuItem){.id = NEXT, .label = "Next level"};
    }
    if (won && campaign_ends_with(app->catalog, id)) { items[count++] = (MenuItem){.id = CREDITS, .label = "Credits"}; }
    /* Leaving is never first, so that a jump pressed too late does not leave the room. */
    const char *again = won ? "Play again" : "Retry";
    items[count++] = (MenuItem){.id = AGAIN, .label = leads ? again : app_copy_label(app, "Copy invite")};
    if (!app->plan.online) { items[count++] = (MenuItem){.id = LEVELS, .label = "Levels"}; }
    if (app->plan.online) {
        items[count++] = (MenuItem){.id = leads ? LOBBY : CHAT, .label = leads ? "Back to lobby" : "Chat"};
    }
    items[count++] = (MenuItem){.id = LEAVE, .label = online_overlay_leave_label(app)};
    for (int index = 0; index < count; index++) {
        items[index].place = rect_column(button_row(app, index / 2), index % 2, 2);
        if (index == 2 && count == 3) { items[index].place.x = (app->screen.x - items[index].place.width) / 2; }
        menu_add(menu, items[index]);
    }
}

static void play_next(App *app) {
    const Frame *frame = app_frame(app);
    Name next = campaign_next(app->catalog, frame->content->level.id.text)->level.id;
    if (app->plan.online) {
        client_choose_level(session_client(app->session), (LevelChoice){next, frame->difficulty, true});
    } else {
        app->plan.level = next;
        app_play(app);
    }
}

static void choose(App *app, Pick pick) {
    switch (pick.id) {
    case NEXT: play_next(app); break;
    case CREDITS: app_open(app, &CREDITS_SCENE); break;
    case LEVELS: level_select_open_local(app, app->plan.level); break;
    case LOBBY: online_overlay_return_to_lobby(app); break;
    case CHAT: chat_open(app); break;
    case LEAVE: online_overlay_leave(app); break;
    default:
        if (frame_leads(app_frame(app))) {
            client_start_run(session_client(app->session));
        } else {
            online_copy_invite(app);
        }
    }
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
    draw_capitals(
        canvas, text, at,
        (TextStyle){FONT_BOLD, 13, 2, ALIGN_CENTRE, color_fade(run->is_best ? COLOR_FOCUS : COLOR_TEXT_DIM, shown), 0});
}

static float figure_width(Vec screen) { return page_is_slim(screen) ? SLIM_FIGURE_WIDTH : FIGURE_WIDTH; }

/* Of a column's left edge. */
static float column_inset(Vec screen, size_t column) {
    size_t from_right = COUNT_OF(COLUMNS) - column;
    return 16 + figure_width(screen) * (float)from_right;
}

static float column_x(Vec screen, size_t column) {
    return (screen.x + page_width(screen) + figure_width(screen)) / 2 - column_inset(screen, column);
}

static void draw_table(const App *app, Canvas *canvas, float age) {
    const Frame *frame = app_frame(app);
    Vec screen = app->screen;
    for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
        TextStyle style = {
            FONT_BOLD, 12, page_is_slim(screen) ? 1 : 2, ALIGN_CENTRE, color_fade(COLOR_TEXT_DIM, saturate(age * 4)),
            0};
        canvas_text(canvas, COLUMNS[column], vec(column_x(screen, column), page_at(screen, table_y(app) - 44).y),
                    style);
    }
    for (int seat = 0, row = 0; seat < PLAYERS_MAX; seat++) {
        if (!frame->avatars[seat].seated) { continue; }
        float shown = ease_out(saturate(age * 4 - (float)row / 4));
        Rect plate = page_band(screen, table_y(app) + (float)(row++ * PARTY_ROW_PITCH), PARTY_ROW_HEIGHT);
        draw_party_row(app, seat, plate, column_inset(screen, 0), shown);
        const Tally *tally = &frame->result.tallies[seat];
        const int32_t figures[COUNT_OF(COLUMNS)] = {tally->parries, tally->damage_dealt, tally->damage_taken,
                                                    tally->revives};
        for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
            char text[16];
            snprintf(text, sizeof text, "%d", figures[column]);
            Color color = color_fade(figures[column] ? COLOR_TEXT : COLOR_TEXT_DIM, shown);
            canvas_text(canvas, text, vec(column_x(screen, column), rect_centre(plate).y),
                        (TextStyle){FONT_BOLD, 22, 1, ALIGN_CENTRE, color, figure_width(screen)});
        }
    }
}

static void draw(const App *app, Canvas *canvas) {
    const Frame *frame = app_frame(app);
    bool won = frame->run == RUN_VICTORY;
    /* The last blow plays out first. */
    float age = app_scene_age(app) - (app->scene->menu_delay - 0.4F), shown = progress(age, 0, 0.35F);
    if (age <= 0) { return; }
    float top = table_y(app);
    draw_veil(canvas, 0.8F * shown);
    char level[128];
    snprintf(level, sizeof level, "%s  /  %s", frame->content->level.title, DIFFICULTY_NAMES[frame->difficulty]);
    draw_capitals(canvas, level, page_at(app->screen, top - 268),
                  style_caption(ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown)));
    draw_heading(canvas, app->scene->title, page_at(app->screen, top - 210), 68, won ? COLOR_PARRY : COLOR_DODGE, age);
    canvas_text(canvas, run_time_format(frame->result.millis).text, page_at(app->screen, top - 116),
                (TextStyle){FONT_BOLD, 42 * page_squeeze(app->screen), 3, ALIGN_CENTRE,
                            color_fade(won ? COLOR_PARRY : COLOR_TEXT, shown), 0});
    if (won) { draw_best_time(&app->run, canvas, page_at(app->screen, top - 80), shown); }
    draw_table(app, canvas, age - 0.15F);
    draw_waiting_for_leader(app, rect_centre(button_row(app, 2)), shown);
}

const Scene VICTORY_SCENE = {
    .title = "Victory", .shows_fight = true, .menu_delay = 2.4F, .list = list, .choose = choose, .draw = draw};

const Scene DEFEAT_SCENE = {
    .title = "Defeat", .shows_fight = true, .menu_delay = 0.8F, .list = list, .choose = choose, .draw = draw};
