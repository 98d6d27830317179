#include "input/navigation.h"

typedef struct {
    Device device;
    int button;
    Navigation navigation;
} MenuButton;

static const MenuButton BY_MEANING[] = {
    {DEVICE_KEYS, SDLK_UP, NAVIGATE_UP},
    {DEVICE_KEYS, SDLK_DOWN, NAVIGATE_DOWN},
    {DEVICE_KEYS, SDLK_LEFT, NAVIGATE_LEFT},
    {DEVICE_KEYS, SDLK_RIGHT, NAVIGATE_RIGHT},
    {DEVICE_KEYS, SDLK_RETURN, NAVIGATE_CONFIRM},
    {DEVICE_KEYS, SDLK_ESCAPE, NAVIGATE_ESCAPE},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_UP, NAVIGATE_UP},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN, NAVIGATE_DOWN},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT, NAVIGATE_LEFT},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, NAVIGATE_RIGHT},
    {DEVICE_PAD, PAD_STICK_UP, NAVIGATE_UP},
    {DEVICE_PAD, PAD_STICK_DOWN, NAVIGATE_DOWN},
    {DEVICE_PAD, PAD_STICK_LEFT, NAVIGATE_LEFT},
    {DEVICE_PAD, PAD_STICK_RIGHT, NAVIGATE_RIGHT},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_A, NAVIGATE_CONFIRM},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_B, NAVIGATE_BACK},
    {DEVICE_PAD, SDL_CONTROLLER_BUTTON_START, NAVIGATE_ESCAPE},
};

/* Where the hand lies in a fight. These keys also write. */
static const MenuButton BY_POSITION[] = {
    {DEVICE_KEYS, SDL_SCANCODE_W, NAVIGATE_UP},          {DEVICE_KEYS, SDL_SCANCODE_S, NAVIGATE_DOWN},
    {DEVICE_KEYS, SDL_SCANCODE_A, NAVIGATE_LEFT},        {DEVICE_KEYS, SDL_SCANCODE_D, NAVIGATE_RIGHT},
    {DEVICE_KEYS, SDL_SCANCODE_SPACE, NAVIGATE_CONFIRM},
};

static Navigation find(const MenuButton *rows, size_t count, Device device, int button) {
    for (const MenuButton *row = rows; row < rows + count; row++) {
        if (row->device == device && row->button == button) { return row->navigation; }
    }
    return NAVIGATE_NONE;
}

Navigation navigation_of(const Signal *signal, bool typing) {
    Navigation navigation = find(BY_MEANING, COUNT_OF(BY_MEANING), signal->device, signal->meaning);
    if (navigation == NAVIGATE_NONE && !typing) {
        navigation = find(BY_POSITION, COUNT_OF(BY_POSITION), signal->device, signal->code);
    }
    bool acts = signal->kind == SIGNAL_DOWN || (signal->kind == SIGNAL_REPEAT && navigation < NAVIGATE_CONFIRM);
    return acts ? navigation : NAVIGATE_NONE;
}
