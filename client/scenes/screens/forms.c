/* What the player may be asked to type: their name, an invite, a server's password, a host's public address. */
#include "scenes/app.h"

#include "core/text.h"
#include "scenes/profile/profile.h"
#include "scenes/ui/notice.h"

static void list_join(const App *app, Menu *menu) {
    entry_list(&app->entry, menu, app->screen, app->devices.in_use, "Join");
}
static void list_save(const App *app, Menu *menu) {
    entry_list(&app->entry, menu, app->screen, app->devices.in_use, "Save");
}
static void type(App *app, const SDL_Event *event) { entry_type(&app->entry, event); }

static void draw_form(const App *app, Canvas *canvas, const char *heading, const char *help) {
    entry_draw(&app->entry, canvas, app->devices.in_use, heading, help, app_scene_age(app));
}

static void choose_name(App *app, Pick pick) {
    if (!entry_choose(&app->entry, pick)) { return; }
    const char *name = app->entry.text + strspn(app->entry.text, " ");
    if (!name[0]) {
        error_set(&app->entry.problem, "A name needs at least one letter.");
        return;
    }
    text_copy(app->settings.name, sizeof app->settings.name, name);
    text_copy(app->plan.name, sizeof app->plan.name, name);
    profile_save(app, &SETTINGS_STORE, &app->settings);
    app_close(app);
}

static void choose_invite(App *app, Pick pick) {
    if (entry_choose(&app->entry, pick)) { online_join_by_text(app); }
}

static void choose_password(App *app, Pick pick) {
    if (!entry_choose(&app->entry, pick)) { return; }
    text_copy(app->plan.password, sizeof app->plan.password, app->entry.text);
    app_play(app);
}

static void choose_public_address(App *app, Pick pick) {
    if (!entry_choose(&app->entry, pick)) { return; }
    Error error;
    if (online_set_public_address(app, app->entry.text, &error)) {
        app_close(app);
    } else {
        app->entry.problem = as_sentence(error.text);
    }
}

static void draw_name(const App *app, Canvas *canvas) {
    draw_form(app, canvas, "Your name", "Teammates see it over your health bar.");
}

static void draw_invite(const App *app, Canvas *canvas) {
    draw_form(app, canvas, app->plan.spectates ? "Watch a room" : "Join a room",
              "Type or paste an invite. A server's address alone finds you an open room.");
}

static void draw_password(const App *app, Canvas *canvas) {
    draw_form(app, canvas, "Password", "This server asks for a password. Its host can tell you.");
}

static void draw_public_address(const App *app, Canvas *canvas) {
    draw_form(app, canvas, "Public address",
              "Your router's status page shows it; a host name or a VPN address will do too. Write ADDRESS:PORT "
              "to forward another port, or nothing for your own network.");
}

const Scene NAME_SCENE = {.title = "Name",
                          .pauses = true,
                          .list = list_save,
                          .choose = choose_name,
                          .back = app_close,
                          .type = type,
                          .draw = draw_name};

const Scene JOIN_SCENE = {
    .title = "Join", .list = list_join, .choose = choose_invite, .back = app_close, .type = type, .draw = draw_invite};

const Scene PASSWORD_SCENE = {.title = "Password",
                              .list = list_join,
                              .choose = choose_password,
                              .back = app_leave,
                              .type = type,
                              .draw = draw_password};

const Scene PUBLIC_ADDRESS_SCENE = {.title = "Public address",
                                    .list = list_save,
                                    .choose = choose_public_address,
                                    .back = app_close,
                                    .type = type,
                                    .draw = draw_public_address};
