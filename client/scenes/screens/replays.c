/* The list of the player's last runs. */
#include "scenes/app.h"

#include "core/text.h"
#include "replay/replay_file.h"
#include "scenes/ui/notice.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>
#include <time.h>

enum { ROW_HEIGHT = 42, ROW_PITCH = 47 };

static Path path_of(const ReplayRow *row) { return path_format("%s/%s", recent_replays_folder().text, row->name.text); }

static int number_in(const char *stamp, size_t at, size_t digits) {
    char text[8];
    text_copy_bytes(text, sizeof text, stamp + at, digits);
    return (int)strtol(text, NULL, 10);
}

/* In local time. The name begins with a Stamp, which is in UTC. */
static void describe_time(ReplayRow *row) {
    const char *stamp = row->name.text;
    struct tm date = {.tm_year = number_in(stamp, 0, 4) - 1900,
                      .tm_mon = number_in(stamp, 4, 2) - 1,
                      .tm_mday = number_in(stamp, 6, 2),
                      .tm_hour = number_in(stamp, 9, 2),
                      .tm_min = number_in(stamp, 11, 2)};
    time_t moment = timegm(&date);
    strftime(row->when, sizeof row->when, "%Y-%m-%d  %H:%M", localtime_r(&moment, &date));
}

static void describe(ReplayRow *row) {
    Error error;
    Replay *replay = replay_open(path_of(row).text, &error);
    text_copy(row->title, sizeof row->title, replay ? replay->content->level.title : "Cannot be read");
    describe_time(row);
    row->note[0] = '\0';
    if (replay) {
        snprintf(row->note, sizeof row->note, "%s long, on %s%s",
                 run_time_format(millis_of(replay->last_tick - replay->keys[0].tick)).text,
                 DIFFICULTY_NAMES[replay->header.difficulty], replay->is_whole ? "" : ", cut short");
    }
    replay_close(replay);
}

void replays_show(App *app) {
    Viewer *viewer = &app->viewer;
    ShelvedName names[REPLAYS_KEPT];
    viewer->row_count = recent_replays_list(names);
    for (int index = 0; index < viewer->row_count; index++) {
        viewer->rows[index].name = names[index];
        describe(&viewer->rows[index]);
    }
    app_show(app, &REPLAYS_SCENE);
}

static Rect row_place(const App *app, int index) {
    return page_band(app->screen, (float)(index * ROW_PITCH - 200), ROW_HEIGHT);
}

static void list(const App *app, Menu *menu) {
    const Viewer *viewer = &app->viewer;
    for (int index = 0; index < viewer->row_count; index++) {
        const ReplayRow *row = &viewer->rows[index];
        menu_add(menu, (MenuItem){.id = index,
                                  .place = row_place(app, index),
                                  .label = row->title,
                                  .value = row->when,
                                  .hint = row->note});
    }
    menu_add_back(menu, app->screen);
}

static void choose(App *app, Pick pick) {
    Error error;
    if (!viewer_open(app, path_of(&app->viewer.rows[pick.id]).text, &error)) { notice_problem(app, &error); }
}

static void draw(const App *app, Canvas *canvas) {
    draw_curtain(canvas);
    draw_heading(canvas, "Replays", page_at(app->screen, -290), 40, COLOR_ACCENT, app_scene_age(app));
    if (app->viewer.row_count == 0) {
        draw_star(canvas, page_at(app->screen, -70), 22, COLOR_ACCENT);
        draw_prose(canvas, "No runs yet. The game records each one, alone or online, and keeps the last ten here.", 0,
                   19, COLOR_TEXT);
    }
    draw_hint(canvas, menu_focused(&app->menu)->hint, rect_centre(row_place(app, app->viewer.row_count)));
}

const Scene REPLAYS_SCENE = {
    .title = "Replays", .list = list, .choose = choose, .back = app_leave, .back_label = "Back", .draw = draw};
