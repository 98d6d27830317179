#include "input/bindings.h"

#include "input/keys.h"

#include <assert.h>

static const Binding DEFAULTS[] = {
    {CONTROL_LEFT, DEVICE_KEYS, SDL_SCANCODE_A},
    {CONTROL_LEFT, DEVICE_KEYS, SDL_SCANCODE_LEFT},
    {CONTROL_LEFT, DEVICE_PAD, PAD_STICK_LEFT},
    {CONTROL_LEFT, DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {CONTROL_RIGHT, DEVICE_KEYS, SDL_SCANCODE_D},
    {CONTROL_RIGHT, DEVICE_KEYS, SDL_SCANCODE_RIGHT},
    {CONTROL_RIGHT, DEVICE_PAD, PAD_STICK_RIGHT},
    {CONTROL_RIGHT, DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {CONTROL_DOWN, DEVICE_KEYS, SDL_SCANCODE_S},
    {CONTROL_DOWN, DEVICE_KEYS, SDL_SCANCODE_DOWN},
    {CONTROL_DOWN, DEVICE_PAD, PAD_STICK_DOWN},
    {CONTROL_DOWN, DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {CONTROL_JUMP, DEVICE_KEYS, SDL_SCANCODE_SPACE},
    {CONTROL_JUMP, DEVICE_KEYS, SDL_SCANCODE_W},
    {CONTROL_JUMP, DEVICE_KEYS, SDL_SCANCODE_UP},
    {CONTROL_JUMP, DEVICE_PAD, SDL_CONTROLLER_BUTTON_A},
    {CONTROL_DASH, DEVICE_KEYS, SDL_SCANCODE_L},
    {CONTROL_DASH, DEVICE_KEYS, SDL_SCANCODE_LSHIFT},
    {CONTROL_DASH, DEVICE_KEYS, SDL_SCANCODE_RSHIFT},
    {CONTROL_DASH, DEVICE_PAD, SDL_CONTROLLER_BUTTON_B},
    {CONTROL_DASH, DEVICE_PAD, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {CONTROL_GUARD, DEVICE_KEYS, SDL_SCANCODE_K},
    {CONTROL_GUARD, DEVICE_PAD, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {CONTROL_SLASH, DEVICE_KEYS, SDL_SCANCODE_J},
    {CONTROL_SLASH, DEVICE_PAD, SDL_CONTROLLER_BUTTON_X},
    {CONTROL_SHOOT, DEVICE_KEYS, SDL_SCANCODE_I},
    {CONTROL_SHOOT, DEVICE_PAD, SDL_CONTROLLER_BUTTON_Y},
    {CONTROL_SHOOT, DEVICE_PAD, PAD_RIGHT_TRIGGER},
    {CONTROL_SHOOT, DEVICE_MOUSE, SDL_BUTTON_RIGHT},
    {CONTROL_CHAT, DEVICE_KEYS, SDL_SCANCODE_T},
    {CONTROL_CHAT, DEVICE_PAD, SDL_CONTROLLER_BUTTON_BACK},
    {CONTROL_PING, DEVICE_KEYS, SDL_SCANCODE_G},
    {CONTROL_PING, DEVICE_PAD, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
};
static_assert(COUNT_OF(DEFAULTS) <= BINDINGS_MAX, "the defaults must fit");

const char *const CONTROL_NAMES[CONTROL_COUNT] = {"left",  "right", "down",  "jump", "dash",
                                                  "guard", "slash", "shoot", "chat", "ping"};

Bindings bindings_default(void) {
    Bindings bindings = {.count = COUNT_OF(DEFAULTS)};
    memcpy(bindings.rows, DEFAULTS, sizeof DEFAULTS);
    return bindings;
}

const Binding *bindings_find(const Bindings *bindings, Device device, int code) {
    for (const Binding *row = bindings->rows; row < bindings->rows + bindings->count; row++) {
        if (row->device == device && row->code == code) { return row; }
    }
    return NULL;
}

const Binding *bindings_for_signal(const Bindings *bindings, const Signal *signal) {
    const Binding *own = bindings_find(bindings, signal->device, signal->code);
    if (own || signal->device != DEVICE_KEYS) { return own; }
    return bindings_find(bindings, DEVICE_KEYS, (int)key_twin((SDL_Scancode)signal->code));
}

bool bindings_presses(const Bindings *bindings, const Signal *signal, Control control) {
    const Binding *binding = bindings_for_signal(bindings, signal);
    return signal->kind == SIGNAL_DOWN && binding && binding->control == control;
}

const Binding *bindings_slot(const Bindings *bindings, Control control, Device device, int slot) {
    for (const Binding *row = bindings->rows; row < bindings->rows + bindings->count; row++) {
        if (row->control == control && row->device == device && slot-- == 0) { return row; }
    }
    return NULL;
}

ButtonName bindings_label(const Bindings *bindings, const Devices *devices, Control control, Device device) {
    const Binding *first = bindings_slot(bindings, control, device, 0);
    return first ? button_label(devices, device, first->code) : (ButtonName){0};
}

static void drop(Bindings *bindings, const Binding *row) {
    if (!row) { return; }
    ptrdiff_t index = row - bindings->rows;
    memmove(bindings->rows + index, row + 1, (size_t)(--bindings->count - index) * sizeof *row);
}

void bindings_clear(Bindings *bindings, Control control, Device device) {
    for (int slot = 0; slot < BINDING_SLOTS; slot++) { drop(bindings, bindings_slot(bindings, control, device, 0)); }
}

void bindings_add(Bindings *bindings, Binding binding) {
    drop(bindings, bindings_find(bindings, binding.device, binding.code));
    assert(bindings->count < BINDINGS_MAX);
    bindings->rows[bindings->count++] = binding;
}

bool bindings_assign(Bindings *bindings, Binding binding, int slot) {
    const Binding *old = bindings_slot(bindings, binding.control, binding.device, slot);
    const Binding *rival = bindings_find(bindings, binding.device, binding.code);
    if (old) {
        if (rival) { bindings->rows[rival - bindings->rows].code = old->code; }
        bindings->rows[old - bindings->rows].code = binding.code;
        return true;
    }
    if (rival && rival->control != binding.control && !bindings_slot(bindings, rival->control, rival->device, 1)) {
        return false;
    }
    bindings_add(bindings, binding);
    return true;
}

bool bindings_remove(Bindings *bindings, Control control, Device device, int slot) {
    bool has_others = bindings_slot(bindings, control, device, 1) != NULL;
    if (has_others) { drop(bindings, bindings_slot(bindings, control, device, slot)); }
    return has_others;
}

static bool have_same_buttons(const Bindings *a, const Bindings *b, Control control, Device device) {
    for (int slot = 0; slot < BINDING_SLOTS; slot++) {
        const Binding *of_a = bindings_slot(a, control, device, slot), *of_b = bindings_slot(b, control, device, slot);
        if ((of_a ? of_a->code : -1) != (of_b ? of_b->code : -1)) { return false; }
    }
    return true;
}

static void copy_control(Bindings *onto, const Bindings *from, Control control, Device device) {
    bindings_clear(onto, control, device);
    const Binding *binding;
    for (int slot = 0; (binding = bindings_slot(from, control, device, slot)); slot++) { bindings_add(onto, *binding); }
}

static void copy_device(Bindings *onto, const Bindings *from, Device device) {
    for (Control control = 0; control < CONTROL_COUNT; control++) { copy_control(onto, from, control, device); }
}

void bindings_merge(Bindings *onto, const Bindings *before, const Bindings *after, Device device) {
    Bindings unmerged = *onto;
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        if (!have_same_buttons(before, after, control, device)) { copy_control(onto, after, control, device); }
    }
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        if (bindings_slot(&unmerged, control, device, 0) && !bindings_slot(onto, control, device, 0)) {
            copy_device(onto, after, device);
        }
    }
}

void bindings_reset(Bindings *bindings, Device device) {
    Bindings usual = bindings_default();
    copy_device(bindings, &usual, device);
}
