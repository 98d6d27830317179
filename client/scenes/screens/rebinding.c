#include "scenes/screens/rebinding.h"

#include "scenes/ui/widgets.h"

#include <stdio.h>

enum { RESET = REBINDING_IDS - 1, ROWS = CONTROL_COUNT + 1 };

static const char *const LABELS[CONTROL_COUNT] = {"Move left",    "Move right", "Down",  "Jump", "Dash",
                                                  "Parry, guard", "Slash",      "Shoot", "Chat", "Ping"};

typedef struct {
    Profile *profile;
    int place;
    Audio *audio;
    Device device;
    Control control;
    int slot;
} RebindScreen;

static Rect slot_place(Rect page, int row, int slot) {
    float pitch = page.height / ROWS, labels = page.width * 0.3F;
    return rect_key((Rect){page.x + labels, page.y + pitch * (float)row, page.width - labels, pitch - 4}, slot,
                    BINDING_SLOTS);
}

void rebinding_list(const Bindings *bindings, const Devices *devices, Menu *menu, Device device, Rect page) {
    for (int id = 0; id < RESET; id++) {
        int row = id / BINDING_SLOTS, slot = id % BINDING_SLOTS;
        const Binding *binding = bindings_slot(bindings, (Control)row, device, slot);
        menu_add(menu,
                 (MenuItem){.id = id,
                            .kind = ITEM_KEY,
                            .place = slot_place(page, row, slot),
                            .label = binding ? menu_keep(menu, button_label(devices, device, binding->code).text) : "+",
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

Next rebinding_choose(Profile *profile, int place, Audio *audio, Device device, Pick pick) {
    if (pick.id == RESET) {
        bindings_reset(&profile_settings_at(profile, place)->bindings, device);
        profile_save_settings_at(profile, place);
        return STAY;
    }
    RebindScreen state = {profile, place, audio, device, (Control)(pick.id / BINDING_SLOTS), pick.id % BINDING_SLOTS};
    return next_open(screen_create(&REBIND_SCREEN, &state, sizeof state));
}

static const Binding *present_binding(const Screen *screen) {
    const RebindScreen *self = screen->state;
    return bindings_slot(&profile_settings_at(self->profile, self->place)->bindings, self->control, self->device,
                         self->slot);
}

static void bind_button(Screen *screen, int code) {
    const RebindScreen *self = screen->state;
    Bindings *bindings = &profile_settings_at(self->profile, self->place)->bindings;
    const Binding *old = present_binding(screen), *rival = bindings_find(bindings, self->device, code);
    Control loser = rival ? rival->control : self->control;
    bool done = old && old == rival
                    ? bindings_remove(bindings, self->control, self->device, self->slot)
                    : bindings_assign(bindings, (Binding){self->control, self->device, code}, self->slot);
    char news[96];
    snprintf(news, sizeof news, "%s %s “%s”.", button_label(screen->devices, self->device, code).text,
             done ? "was taken from" : "is the only button for", LABELS[loser]);
    if (!done || loser != self->control) { notice_news(screen->notice, news); }
    audio_play(self->audio, done ? "accept" : "error");
    profile_save_settings_at(self->profile, self->place);
}

/* Any press ends the wait, so no device can be trapped here. */
static Next capture(Screen *screen, const Signal *signal) {
    const RebindScreen *self = screen->state;
    if (signal->kind != SIGNAL_DOWN) { return STAY; }
    if (signal->device == self->device && signal_can_be_bound(signal)) { bind_button(screen, signal->code); }
    return next_is(NEXT_CLOSE);
}

static const char *const CANCELLERS[] = {
    [DEVICE_KEYS] = "Escape", [DEVICE_MOUSE] = "A click", [DEVICE_TOUCH] = "A tap"};

static void draw(const Screen *screen, Canvas *canvas) {
    const RebindScreen *self = screen->state;
    bool is_pad = self->device == DEVICE_PAD;
    draw_curtain(canvas);
    draw_heading(canvas, LABELS[self->control], page_at(screen->size, -80), 40, COLOR_ACCENT,
                 screen_age(screen) + 0.2F);
    canvas_text(canvas, is_pad ? "Press a button on the pad" : "Press a key", page_at(screen->size, 14),
                (TextStyle){FONT_BOLD, 26, 1, ALIGN_CENTRE, COLOR_FOCUS, 0});
    const Binding *old = present_binding(screen);
    Device in_use = screen->devices->in_use;
    ButtonName start = button_label(screen->devices, DEVICE_PAD, SDL_CONTROLLER_BUTTON_START);
    char help[128];
    snprintf(help, sizeof help, "%s%s%s cancels.",
             old ? button_label(screen->devices, old->device, old->code).text : "", old ? " again removes it. " : "",
             in_use == DEVICE_PAD ? start.text : CANCELLERS[in_use]);
    canvas_text(canvas, help, page_at(screen->size, 62), style_body(ALIGN_CENTRE, COLOR_TEXT_DIM));
}

const ScreenType REBIND_SCREEN = {.title = "Press a button", .pauses = true, .capture = capture, .draw = draw};
