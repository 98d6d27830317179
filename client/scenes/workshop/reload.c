#include "scenes/workshop/reload.h"

/* An editor may write a file in several steps, or several files. */
static const Micros SETTLING_TIME = 80 * MICROS_PER_MILLI;

void reload_start(Reload *reload, ContentFolders folders, const char *level_file) {
    *reload = (Reload){.watch = folder_watch_create(folders, level_file ? path_parent(level_file).text : NULL),
                       .folders = folders,
                       .level_file = level_file};
}

void reload_stop(Reload *reload) {
    folder_watch_destroy(reload->watch);
    catalog_free(&reload->edited);
}

static Content *load_again(const Reload *reload, Name level, Error *error) {
    Name of_file;
    bool is_file = reload->level_file && name_of_file(&of_file, reload->level_file, strrchr(reload->level_file, '.')) &&
                   strcmp(of_file.text, level.text) == 0;
    return content_load(reload->folders, is_file ? reload->level_file : level.text, error);
}

static Reloaded reload_level(const Reload *reload, const Content *playing, View *view, Notice *notice) {
    Error error;
    Content *content = load_again(reload, playing->level.id, &error);
    if (!content || !view_reload(view, content, &error)) {
        if (content) { content_destroy(content); }
        notice_standing_problem(notice, &error);
        return (Reloaded){0};
    }
    notice_news(notice, "Reloaded");
    if (!content_hash_equal(content->hash, playing->hash)) { return (Reloaded){true, content}; }
    content_destroy(content);
    return (Reloaded){.art = true};
}

Reloaded reload_follow(Reload *reload, const Session *session, View *view, Notice *notice, Micros now) {
    if (!reload->watch) { return (Reloaded){0}; }
    if (folder_watch_poll(reload->watch)) {
        reload->due = now + SETTLING_TIME;
        reload->anything_saved = true;
        reload->checked = (Name){0};
    }
    const Frame *frame = session && session_world(session) ? session_frame(session) : NULL;
    if (!reload->anything_saved || now < reload->due || !frame || frame->gauntlet.stage != GAUNTLET_NONE ||
        strcmp(reload->checked.text, frame->content->level.id.text) == 0) {
        return (Reloaded){0};
    }
    reload->checked = frame->content->level.id;
    return reload_level(reload, frame->content, view, notice);
}
