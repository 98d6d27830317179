#include "input/navigation.h"

static const struct {
    Device device;
    int code;
    Navigation navigation;
    bool writes;
} BUTTONS[] = {
    {DEVICE_KEYS, SDL_SCANCODE_UP, NAVIGATE_UP, false},
    {DEVICE_KEYS, SDL_SCANCODE_DOWN, NAVIGATE_DOWN, false},
    {DEVICE_KEYS, SDL_SCANCODE_LEFT, NAVIGATE_LEFT, false},
    {DEVICE_KEYS, SDL_SCANCODE_RIGHT, NAVIGATE_RIGHT, false},
    {DEVICE_KEYS, SDL_SCANCODE_RETURN, NAVIGATE_CONFIRM, false},
    {DEVICE_KEYS, SDL_SCANCODE_KP_ENTER, NAVIGATE_CONFIRM, false},
    {DEVICE_KEYS, SDL_SCANCODE_ESCAPE, NAVIGATE_ESCAPE, false},
    {DEVICE_KEYS, SDL_SCANCODE_W, NAVIGATE_UP, true},
    {DEVICE_KEYS, SDL_SCANCODE_S, NAVIGATE_DOWN, true},
    {DEVICE_KEYS, SDL_SCANCODE_A, NAVIGATE_LEFT, true},
    {DEVICE_KEYS, SDL_SCANCODE_D, NAVIGATE_RIGHT, true},
    {DEVICE_KEYS, SDL_SCANCODE_SPACE, NAVIGATE_CONFIRM, true},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_UP, NAVIGATE_UP, false},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN, NAVIGATE_DOWN, false},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT, NAVIGATE_LEFT, false},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, NAVIGATE_RIGHT, false},
    {DEVICE_PAD, PAD_STICK_UP, NAVIGATE_UP, false},
    {DEVICE_PAD, PAD_STICK_DOWN, NAVIGATE_DOWN, false},
    {DEVICE_PAD, PAD_STICK_LEFT, NAVIGATE_LEFT, false},
    {DEVICE_PAD, PAD_STICK_RIGHT, NAVIGATE_RIGHT, false},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_A, NAVIGATE_CONFIRM, false},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_B, NAVIGATE_BACK, false},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_START, NAVIGATE_ESCAPE, false},
};

Navigation navigation_of(const Signal *signal, bool typing) {
    for (size_t index = 0; index < COUNT_OF(BUTTONS); index++) {
        if (BUTTONS[index].device != signal->device || BUTTONS[index].code != signal->code) { continue; }
        Navigation navigation = BUTTONS[index].navigation;
        bool acts = signal->kind == SIGNAL_DOWN || (signal->kind == SIGNAL_REPEAT && navigation < NAVIGATE_CONFIRM);
        return acts && !(typing && BUTTONS[index].writes) ? navigation : NAVIGATE_NONE;
    }
    return NAVIGATE_NONE;
}
