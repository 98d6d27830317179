#include "input/bindings.h"

#include "core/text.h"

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
};
static_assert(COUNT_OF(DEFAULTS) <= BINDINGS_MAX, "the defaults must fit");

static const char *const PAD_NAMES[PAD_CODE_COUNT] = {
    [SDL_CONTROLLER_BUTTON_A] = "A",
    [SDL_CONTROLLER_BUTTON_B] = "B",
    [SDL_CONTROLLER_BUTTON_X] = "X",
    [SDL_CONTROLLER_BUTTON_Y] = "Y",
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "LB",
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "RB",
    [PAD_STICK_LEFT] = "Stick",
    [PAD_STICK_RIGHT] = "Stick",
    [PAD_STICK_UP] = "Stick up",
    [PAD_STICK_DOWN] = "Stick down",
    [PAD_LEFT_TRIGGER] = "LT",
    [PAD_RIGHT_TRIGGER] = "RT",
};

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

static const char *button_name(const Binding *row) {
    if (row->device == DEVICE_KEYS) { return SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)row->code)); }
    if (row->device != DEVICE_PAD) { return row->code == SDL_BUTTON_RIGHT ? "Right click" : "Mouse button"; }
    return PAD_NAMES[row->code] ? PAD_NAMES[row->code] : SDL_GameControllerGetStringForButton(row->code);
}

ButtonName bindings_name(const Bindings *bindings, Control control, Device device) {
    ButtonName name = {0};
    for (const Binding *row = bindings->rows; row < bindings->rows + bindings->count && !name.text[0]; row++) {
        if (row->control == control && row->device == device) {
            text_copy(name.text, sizeof name.text, button_name(row));
        }
    }
    return name;
}
