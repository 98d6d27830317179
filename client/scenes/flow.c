#include "scenes/flow.h"

#include "scenes/online/lobby.h"
#include "scenes/ui/notice.h"

/* Loading blocks, so it waits until the loading screen has appeared. */
static const float LOADING_SHOWN_SECONDS = 0.1F;

static void load_art(App *app) {
    const ClientStatus *status = session_status(app->session);
    if (status->state != CLIENT_LOADING || !status->content) {
        app->art_loaded = false;
        return;
    }
    /* The leader may choose another level while this one loads. */
    if (app->art_loaded && memcmp(&app->art_is_for, &status->content->hash, sizeof(ContentHash)) == 0) {
        client_art_loaded(session_client(app->session));
        return;
    }
    if (app->scene != &LOADING_SCENE || app_scene_age(app) < LOADING_SHOWN_SECONDS) { return; }
    Error error;
    app->art_is_for = status->content->hash;
    app->art_loaded = view_load(app->view, status->content, &error);
    if (app->art_loaded) {
        client_art_loaded(session_client(app->session));
    } else {
        session_fail(app->session, &error);
    }
}

static const Scene *scene_for(const App *app) {
    ClientState state = session_status(app->session)->state;
    const Frame *frame = app_frame(app);
    if (!frame || state == CLIENT_CONNECTING || state == CLIENT_LOADING) { return &LOADING_SCENE; }
    if (frame->run == RUN_WAITING) { return app->plan.online ? &LOBBY_SCENE : &LOADING_SCENE; }
    if (frame->run == RUN_VICTORY) { return &VICTORY_SCENE; }
    if (frame->run == RUN_DEFEAT) { return &DEFEAT_SCENE; }
    return app_base_scene(app) == &PAUSE_SCENE ? &PAUSE_SCENE : &GAME_SCENE;
}

static void show_failure(App *app) {
    const ClientStatus *status = session_status(app->session);
    bool needs_password = status->reason == DISCONNECT_WRONG_PASSWORD;
    const Scene *scene = needs_password ? &PASSWORD_SCENE : &FAILURE_SCENE;
    if (status->key_differs && !app->plan.autoplay) { scene = &KEY_SCENE; }
    app->online.offered_key = status->server_key;
    app->reason = status->reason;
    app->failure = as_sentence(status->why.text);
    app_leave(app);
    if (needs_password) {
        entry_start(&app->entry, "", PASSWORD_SIZE, true);
        if (app->plan.password[0]) { app->entry.problem = app->failure; }
    }
    app_show(app, scene);
}

void flow_follow_session(App *app) {
    online_follow(app);
    load_art(app);
    if (session_status(app->session)->state == CLIENT_CLOSED) {
        show_failure(app);
    } else if (scene_for(app) != app_base_scene(app)) {
        app_show(app, scene_for(app));
        if (app->scene == &GAME_SCENE && !app->first_fought) {
            app->first_fought = session_clock_after(app->session, 0);
        }
    }
    if (app->session) { lobby_follow(app); }
}
