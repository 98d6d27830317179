#include "scenes/screens/rebinding.h"

#include "scenes/profile/profile.h"
#include "scenes/ui/notice.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

enum { RESET = REBINDING_IDS - 1, ROWS = CONTROL_COUNT + 1 };

static const char *const LABELS[CONTROL_COUNT] = {"Move left",    "Move right", "Down",  "Jump", "Dash",
                                                  "Parry, guard", "Slash",      "Shoot", "Chat", "Ping"};

static Rect slot_place(Rect page, int row, int slot) {
    float pitch = page.height / ROWS, labels = page.width * 0.3F;
    return rect_key((Rect){page.x + labels, page.y + pitch * (float)row, page.width - labels, pitch - 4}, slot,
                    BINDING_SLOTS);
}

void rebinding_list(const App *app, Menu *menu, Device device, Rect page) {
    for (int id = 0; id < RESET; id++) {
        int row = id / BINDING_SLOTS, slot = id % BINDING_SLOTS;
        const Binding *binding = bindings_slot(&app->settings.bindings, (Control)row, device, slot);
        menu_add(menu, (MenuItem){.id = id,
                                  .kind = ITEM_KEY,
                                  .place = slot_place(page, row, slot),
                                  .label = binding ? menu_keep(menu, button_name(device, binding->code).text) : "+",
                                  .hint = binding ? "Change this button, or remove it." : "Add a button."});
    }
    Rect place = slot_place(page, CONTROL_COUNT, 1);
    place.y += 4;
    menu_add(
        menu,
        (MenuItem){
            .id = RESET, .kind = ITEM_KEY, .place = place, .label = "Reset", .hint = "Bring back the usual buttons."});
}

void rebinding_draw(Canvas *canvas, Rect page) {
    for (int row = 0; row < CONTROL_COUNT; row++) {
        draw_capitals(canvas, LABELS[row], vec(page.x + 12, rect_centre(slot_place(page, row, 0)).y),
                      (TextStyle){FONT_BOLD, 16, 2, ALIGN_LEFT, COLOR_TEXT, 0});
    }
}

void rebinding_choose(App *app, Device device, Pick pick) {
    if (pick.id == RESET) {
        bindings_reset(&app->settings.bindings, device);
        profile_save(app, &SETTINGS_STORE, &app->settings);
        return;
    }
    app->rebinding = (Rebinding){device, (Control)(pick.id / BINDING_SLOTS), pick.id % BINDING_SLOTS};
    app_open(app, &REBIND_SCENE);
}

static const Binding *present_binding(const App *app) {
    return bindings_slot(&app->settings.bindings, app->rebinding.control, app->rebinding.device, app->rebinding.slot);
}

static void bind_button(App *app, int code) {
    Rebinding wanted = app->rebinding;
    Bindings *bindings = &app->settings.bindings;
    const Binding *old = present_binding(app), *rival = bindings_find(bindings, wanted.device, code);
    Control loser = rival ? rival->control : wanted.control;
    bool done = old && old == rival
                    ? bindings_remove(bindings, wanted.control, wanted.device, wanted.slot)
                    : bindings_assign(bindings, (Binding){wanted.control, wanted.device, code}, wanted.slot);
    char news[96];
    snprintf(news, sizeof news, "%s %s “%s”.", button_name(wanted.device, code).text,
             done ? "was taken from" : "is the only button for", LABELS[loser]);
    if (!done || loser != wanted.control) { notice_news(app, news); }
    audio_play(app->audio, done ? "accept" : "error");
    profile_save(app, &SETTINGS_STORE, &app->settings);
}

/* Any press ends the wait, so no device can be trapped here. */
static void capture(App *app, const Signal *signal) {
    if (signal->kind != SIGNAL_DOWN) { return; }
    if (signal->device == app->rebinding.device && button_can_be_bound(signal->device, signal->code)) {
        bind_button(app, signal->code);
    }
    app_close(app);
}

static const char *const CANCELLERS[] = {
    [DEVICE_KEYS] = "Escape", [DEVICE_PAD] = "Start", [DEVICE_MOUSE] = "A click", [DEVICE_TOUCH] = "A tap"};

static void draw(const App *app, Canvas *canvas) {
    bool is_pad = app->rebinding.device == DEVICE_PAD;
    draw_curtain(canvas);
    draw_heading(canvas, LABELS[app->rebinding.control], page_at(app->screen, -80), 40, COLOR_ACCENT,
                 app_scene_age(app) + 0.2F);
    canvas_text(canvas, is_pad ? "Press a button on the pad" : "Press a key", page_at(app->screen, 14),
                (TextStyle){FONT_BOLD, 26, 1, ALIGN_CENTRE, COLOR_FOCUS, 0});
    const Binding *old = present_binding(app);
    char help[128];
    snprintf(help, sizeof help, "%s%s%s cancels.", old ? button_name(old->device, old->code).text : "",
             old ? " again removes it. " : "", CANCELLERS[app->devices.in_use]);
    canvas_text(canvas, help, page_at(app->screen, 62), style_body(ALIGN_CENTRE, COLOR_TEXT_DIM));
}

const Scene REBIND_SCENE = {.title = "Press a button", .pauses = true, .capture = capture, .draw = draw};
