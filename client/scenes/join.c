/* The two things that joining a room may ask for: its invite, and the server's password. */
#include "scenes/app.h"

#include "core/text.h"

static void list(const App *app, Menu *menu) { entry_list(menu, app->screen, app->devices.in_use, "Join"); }
static void type(App *app, const SDL_Event *event) { entry_type(&app->entry, event); }

static bool submits(App *app, Pick pick) {
    EntryOutcome outcome = entry_choose(&app->entry, pick);
    if (outcome == ENTRY_CANCELLED) { app_leave(app); }
    return outcome == ENTRY_SUBMITTED;
}

static void choose_invite(App *app, Pick pick) {
    if (!submits(app, pick)) { return; }
    Invite invite;
    Error error;
    if (!invite_parse(app->entry.text, &invite, &error)) {
        app->entry.problem = as_sentence(error.text);
        return;
    }
    /* One server's password is never offered to another. */
    const Invite *last = &app->plan.invite;
    if (last->host[0] && (strcmp(last->host, invite.host) != 0 || last->port != invite.port)) {
        app->plan.password[0] = '\0';
    }
    app->plan.invite = invite;
    app->plan.online = true;
    app->plan.level = (Name){0};
    app_play(app);
}

static void choose_password(App *app, Pick pick) {
    if (!submits(app, pick)) { return; }
    text_copy(app->plan.password, sizeof app->plan.password, app->entry.text);
    app_play(app);
}

static void draw_invite(const App *app, Canvas *canvas) {
    entry_draw(&app->entry, canvas, "Join a room",
               "Type or paste an invite. A server's address alone finds you an open room.", app_scene_age(app));
}

static void draw_password(const App *app, Canvas *canvas) {
    entry_draw(&app->entry, canvas, "Password", "This server asks for a password. Its host can tell you.",
               app_scene_age(app));
}

const Scene JOIN_SCENE = {.title = "Join",
                          .list = list,
                          .choose = choose_invite,
                          .back = app_leave,
                          .back_label = "Back",
                          .type = type,
                          .draw = draw_invite};

const Scene PASSWORD_SCENE = {.title = "Password",
                              .list = list,
                              .choose = choose_password,
                              .back = app_leave,
                              .back_label = "Back",
                              .type = type,
                              .draw = draw_password};
