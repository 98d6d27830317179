#include "scenes/workshop/reload.h"

#include "scenes/ui/notice.h"

/* An editor may write a file in several steps, or several files. */
static const Micros SETTLING_TIME = 80 * MICROS_PER_MILLI;

void reload_start(Reload *reload, ContentFolders folders, const char *level_file) {
    *reload = (Reload){.watch = folder_watch_create(folders, level_file ? path_parent(level_file).text : NULL),
                       .folders = folders,
                       .level_file = level_file};
}

void reload_stop(Reload *reload) {
    folder_watch_destroy(reload->watch);
    catalog_free(&reload->fresh);
}

static Content *load_again(const Reload *reload, Name level, Error *error) {
    Name of_file;
    bool is_file = reload->level_file && name_of_file(&of_file, reload->level_file, ".tmx") &&
                   strcmp(of_file.text, level.text) == 0;
    return content_load(reload->folders, is_file ? reload->level_file : level.text, error);
}

static void reload_level(App *app, const Content *playing) {
    Error error;
    Content *content = load_again(&app->reload, playing->level.id, &error);
    if (!content || !view_reload(app->view, content, &error)) {
        if (content) { content_destroy(content); }
        notice_standing_problem(app, &error);
        return;
    }
    level_select_drop_posters(&app->levels);
    notice_news(app, "Reloaded");
    if (memcmp(&content->hash, &playing->hash, sizeof content->hash) == 0) {
        content_destroy(content);
        return;
    }
    app_leave(app); /* The session points into the version that is replaced. */
    catalog_add(&app->reload.fresh, content);
    app_play(app);
}

void reload_follow(App *app) {
    Reload *reload = &app->reload;
    if (!reload->watch) { return; }
    if (folder_watch_poll(reload->watch)) {
        reload->due = app->now + SETTLING_TIME;
        reload->anything_saved = true;
        reload->checked = (Name){0};
    }
    const Frame *frame = app_frame(app);
    if (!reload->anything_saved || app->now < reload->due || !frame || !session_world(app->session) ||
        strcmp(reload->checked.text, frame->content->level.id.text) == 0) {
        return;
    }
    reload->checked = frame->content->level.id;
    reload_level(app, frame->content);
}
