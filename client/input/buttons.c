#include "input/buttons.h"

#include "core/text.h"

#include <stdio.h>

/* SDL has the ids of real buttons. */
static const char *const AXIS_IDS[PAD_CODE_COUNT] = {
    [PAD_STICK_LEFT] = "stickleft", [PAD_STICK_RIGHT] = "stickright",   [PAD_STICK_UP] = "stickup",
    [PAD_STICK_DOWN] = "stickdown", [PAD_LEFT_TRIGGER] = "lefttrigger", [PAD_RIGHT_TRIGGER] = "righttrigger",
};

const char *button_id(Device device, int code) {
    if (device == DEVICE_KEYS) { return SDL_GetScancodeName((SDL_Scancode)code); }
    return AXIS_IDS[code] ? AXIS_IDS[code] : SDL_GameControllerGetStringForButton(code);
}

int button_from_id(Device device, const char *id) {
    int count = device == DEVICE_KEYS ? SDL_NUM_SCANCODES : PAD_CODE_COUNT;
    for (int code = 0; id[0] && code < count; code++) {
        if (SDL_strcasecmp(id, button_id(device, code)) == 0) { return code; }
    }
    return -1;
}

/* Counted from 1, as such pads print them. 0 for a code that is none of its buttons. */
static int button_number(const Pad *pad, int code) {
    SDL_GameControllerButtonBind bind = {0};
    if (code < SDL_CONTROLLER_BUTTON_MAX) { bind = SDL_GameControllerGetBindForButton(pad->handle, code); }
    if (code >= PAD_LEFT_TRIGGER) {
        bind = SDL_GameControllerGetBindForAxis(pad->handle, SDL_CONTROLLER_AXIS_TRIGGERLEFT + code - PAD_LEFT_TRIGGER);
    }
    return bind.bindType == SDL_CONTROLLER_BINDTYPE_BUTTON ? bind.value.button + 1 : 0;
}

ButtonName button_label(const Devices *devices, Device device, int code) {
    ButtonName name = {0};
    const char *text = code == SDL_BUTTON_RIGHT ? "Right click" : "Mouse button";
    if (device == DEVICE_KEYS) { text = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)code)); }
    if (device == DEVICE_PAD) {
        const Pad *pad = devices_latest_pad(devices);
        int number = pad && pad->model == PAD_NUMBERED ? button_number(pad, code) : 0;
        if (number) {
            snprintf(name.text, sizeof name.text, "Button %d", number);
            return name;
        }
        text = pad_model_label(pad ? pad->model : PAD_XBOX, code);
    }
    text_copy(name.text, sizeof name.text, text && text[0] ? text : button_id(device, code));
    return name;
}

bool button_can_be_bound(Device device, int code) {
    if (code < 0 || device > DEVICE_PAD || button_from_id(device, button_id(device, code)) != code) { return false; }
    if (device == DEVICE_PAD) { return code != SDL_CONTROLLER_BUTTON_START && code != SDL_CONTROLLER_BUTTON_GUIDE; }
    return code != SDL_SCANCODE_ESCAPE && (code < SDL_SCANCODE_F1 || code > SDL_SCANCODE_F12);
}

bool signal_can_be_bound(const Signal *signal) {
    bool is_reserved = signal->meaning == SDLK_ESCAPE || (signal->meaning >= SDLK_F1 && signal->meaning <= SDLK_F12);
    return button_can_be_bound(signal->device, signal->code) && !(signal->device == DEVICE_KEYS && is_reserved);
}
