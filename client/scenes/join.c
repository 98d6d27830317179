/* What online play may ask the player to type: an invite, a server's password, a host's public address. */
#include "scenes/app.h"

#include "core/text.h"

static void list_join(const App *app, Menu *menu) { entry_list(menu, app->screen, app->devices.in_use, "Join"); }
static void list_save(const App *app, Menu *menu) { entry_list(menu, app->screen, app->devices.in_use, "Save"); }
static void type(App *app, const SDL_Event *event) { entry_type(&app->entry, event); }

static bool submits(App *app, Pick pick) {
    EntryOutcome outcome = entry_choose(&app->entry, pick);
    if (outcome == ENTRY_CANCELLED) { app->scene->back(app); }
    return outcome == ENTRY_SUBMITTED;
}

static void choose_invite(App *app, Pick pick) {
    if (!submits(app, pick)) { return; }
    Invite invite;
    Error error;
    if (invite_parse(app->entry.text, &invite, &error)) {
        online_join(app, invite);
    } else {
        app->entry.problem = as_sentence(error.text);
    }
}

static void choose_password(App *app, Pick pick) {
    if (!submits(app, pick)) { return; }
    text_copy(app->plan.password, sizeof app->plan.password, app->entry.text);
    app_play(app);
}

static void choose_public_address(App *app, Pick pick) {
    if (!submits(app, pick)) { return; }
    Error error;
    if (online_set_public_address(app, app->entry.text, &error)) {
        app_close(app);
    } else {
        app->entry.problem = as_sentence(error.text);
    }
}

static void draw_invite(const App *app, Canvas *canvas) {
    entry_draw(&app->entry, canvas, app->plan.spectates ? "Watch a room" : "Join a room",
               "Type or paste an invite. A server's address alone finds you an open room.", app_scene_age(app));
}

static void draw_password(const App *app, Canvas *canvas) {
    entry_draw(&app->entry, canvas, "Password", "This server asks for a password. Its host can tell you.",
               app_scene_age(app));
}

static void draw_public_address(const App *app, Canvas *canvas) {
    entry_draw(&app->entry, canvas, "Public address",
               "Your router's status page shows it; a host name or a VPN address will do too. Write ADDRESS:PORT "
               "to forward another port, or nothing for your own network.",
               app_scene_age(app));
}

const Scene JOIN_SCENE = {.title = "Join",
                          .list = list_join,
                          .choose = choose_invite,
                          .back = app_close,
                          .back_label = "Back",
                          .type = type,
                          .draw = draw_invite};

const Scene PASSWORD_SCENE = {.title = "Password",
                              .list = list_join,
                              .choose = choose_password,
                              .back = app_leave,
                              .back_label = "Back",
                              .type = type,
                              .draw = draw_password};

const Scene PUBLIC_ADDRESS_SCENE = {.title = "Public address",
                                    .list = list_save,
                                    .choose = choose_public_address,
                                    .back = app_close,
                                    .back_label = "Back",
                                    .type = type,
                                    .draw = draw_public_address};
