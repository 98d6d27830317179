#include "input/buttons.h"

#include "core/text.h"

static const struct {
    const char *name, *id; /* SDL has the ids of real buttons. */
} PAD_BUTTONS[PAD_CODE_COUNT] = {
    [SDL_CONTROLLER_BUTTON_A] = {"A", NULL},
    [SDL_CONTROLLER_BUTTON_B] = {"B", NULL},
    [SDL_CONTROLLER_BUTTON_X] = {"X", NULL},
    [SDL_CONTROLLER_BUTTON_Y] = {"Y", NULL},
    [SDL_CONTROLLER_BUTTON_BACK] = {"Select", NULL},
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = {"L3", NULL},
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = {"R3", NULL},
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = {"LB", NULL},
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = {"RB", NULL},
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = {"D-pad up", NULL},
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = {"D-pad down", NULL},
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = {"D-pad left", NULL},
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = {"D-pad right", NULL},
    [PAD_STICK_LEFT] = {"Stick left", "stickleft"},
    [PAD_STICK_RIGHT] = {"Stick right", "stickright"},
    [PAD_STICK_UP] = {"Stick up", "stickup"},
    [PAD_STICK_DOWN] = {"Stick down", "stickdown"},
    [PAD_LEFT_TRIGGER] = {"LT", "lefttrigger"},
    [PAD_RIGHT_TRIGGER] = {"RT", "righttrigger"},
};

const char *button_id(Device device, int code) {
    if (device == DEVICE_KEYS) { return SDL_GetScancodeName((SDL_Scancode)code); }
    return PAD_BUTTONS[code].id ? PAD_BUTTONS[code].id : SDL_GameControllerGetStringForButton(code);
}

int button_from_id(Device device, const char *id) {
    int count = device == DEVICE_KEYS ? SDL_NUM_SCANCODES : PAD_CODE_COUNT;
    for (int code = 0; id[0] && code < count; code++) {
        if (SDL_strcasecmp(id, button_id(device, code)) == 0) { return code; }
    }
    return -1;
}

ButtonName button_name(Device device, int code) {
    const char *text = code == SDL_BUTTON_RIGHT ? "Right click" : "Mouse button";
    if (device == DEVICE_KEYS) { text = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)code)); }
    if (device == DEVICE_PAD) { text = PAD_BUTTONS[code].name; }
    ButtonName name = {0};
    text_copy(name.text, sizeof name.text, text && text[0] ? text : button_id(device, code));
    return name;
}

bool button_can_be_bound(Device device, int code) {
    if (code < 0 || device > DEVICE_PAD || button_from_id(device, button_id(device, code)) != code) { return false; }
    if (device == DEVICE_PAD) { return code != SDL_CONTROLLER_BUTTON_START && code != SDL_CONTROLLER_BUTTON_GUIDE; }
    return code != SDL_SCANCODE_ESCAPE && (code < SDL_SCANCODE_F1 || code > SDL_SCANCODE_F12);
}
