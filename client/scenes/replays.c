/* The list of the player's last runs. */
#include "scenes/app.h"

#include "core/text.h"
#include "net/replay_file.h"
#include "scenes/notice.h"
#include "scenes/widgets.h"

#include <stdio.h>

enum { BACK = REPLAYS_KEPT, ROW_WIDTH = 620, ROW_HEIGHT = 40, ROW_PITCH = 45 };

static Path path_of(const ReplayRow *row) { return path_format("%s/%s", replay_shelf_folder().text, row->name.text); }

static void describe(ReplayRow *row) {
    Error error;
    Replay *replay = replay_open(path_of(row).text, &error);
    char stamp[sizeof row->name.text];
    memcpy(stamp, row->name.text, sizeof stamp);
    text_copy(row->title, sizeof row->title, replay ? replay->content->level.title : "Cannot be read");
    snprintf(row->when, sizeof row->when, "%.4s-%.2s-%.2s %.2s:%.2s UTC", stamp, stamp + 4, stamp + 6, stamp + 9,
             stamp + 11);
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
    viewer->row_count = replay_shelf_list(names);
    for (int index = 0; index < viewer->row_count; index++) {
        viewer->rows[index].name = names[index];
        describe(&viewer->rows[index]);
    }
    app_show(app, &REPLAYS_SCENE);
}

static Rect row_place(const App *app, int index) {
    Vec centre = vec(app->screen.x / 2, app->screen.y / 2 - 214 + (float)(index * ROW_PITCH));
    return rect_around(centre, ROW_WIDTH, ROW_HEIGHT);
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
    menu_add(menu, (MenuItem){.id = BACK, .place = row_place(app, MAX(viewer->row_count, 2)), .label = "Back"});
}

static void choose(App *app, Pick pick) {
    Error error;
    if (pick.id == BACK) {
        app_leave(app);
    } else if (!viewer_open(app, path_of(&app->viewer.rows[pick.id]).text, &error)) {
        notice_problem(app, &error);
    }
}

static void draw(const App *app, Canvas *canvas) {
    Vec centre = vec_scale(app->screen, 0.5F);
    draw_curtain(canvas);
    draw_heading(canvas, "Replays", vec(centre.x, centre.y - 300), 40, COLOR_ACCENT, app_scene_age(app));
    if (app->viewer.row_count == 0) {
        draw_hint(canvas, "Your last ten runs will be here.", rect_centre(row_place(app, 0)));
    }
    draw_hint(canvas, menu_focused(&app->menu)->hint, rect_centre(row_place(app, app->menu.count)));
}

const Scene REPLAYS_SCENE = {
    .title = "Replays", .list = list, .choose = choose, .back = app_leave, .back_label = "Back", .draw = draw};
