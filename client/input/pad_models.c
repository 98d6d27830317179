#include "input/pad_models.h"

#include "core/text.h"

static const char GUESSED_NAME[] = "Numbered pad";

/* Any other model has the Xbox label where it has none of its own. */
static const char *const LABELS[PAD_MODEL_COUNT][PAD_CODE_COUNT] = {
    [PAD_XBOX] = {[SDL_CONTROLLER_BUTTON_A] = "A",
                  [SDL_CONTROLLER_BUTTON_B] = "B",
                  [SDL_CONTROLLER_BUTTON_X] = "X",
                  [SDL_CONTROLLER_BUTTON_Y] = "Y",
                  [SDL_CONTROLLER_BUTTON_BACK] = "Select",
                  [SDL_CONTROLLER_BUTTON_START] = "Start",
                  [SDL_CONTROLLER_BUTTON_LEFTSTICK] = "L3",
                  [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = "R3",
                  [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "LB",
                  [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "RB",
                  [SDL_CONTROLLER_BUTTON_DPAD_UP] = "D-pad up",
                  [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "D-pad down",
                  [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "D-pad left",
                  [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "D-pad right",
                  [PAD_STICK_LEFT] = "Stick left",
                  [PAD_STICK_RIGHT] = "Stick right",
                  [PAD_STICK_UP] = "Stick up",
                  [PAD_STICK_DOWN] = "Stick down",
                  [PAD_LEFT_TRIGGER] = "LT",
                  [PAD_RIGHT_TRIGGER] = "RT"},
    [PAD_NINTENDO] = {[SDL_CONTROLLER_BUTTON_A] = "B",
                      [SDL_CONTROLLER_BUTTON_B] = "A",
                      [SDL_CONTROLLER_BUTTON_X] = "Y",
                      [SDL_CONTROLLER_BUTTON_Y] = "X",
                      [SDL_CONTROLLER_BUTTON_BACK] = "Minus",
                      [SDL_CONTROLLER_BUTTON_START] = "Plus",
                      [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "L",
                      [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "R",
                      [PAD_LEFT_TRIGGER] = "ZL",
                      [PAD_RIGHT_TRIGGER] = "ZR"},
    [PAD_GAMECUBE] = {[SDL_CONTROLLER_BUTTON_B] = "X",
                      [SDL_CONTROLLER_BUTTON_X] = "B",
                      [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "Z",
                      [PAD_LEFT_TRIGGER] = "L",
                      [PAD_RIGHT_TRIGGER] = "R"},
    [PAD_PLAYSTATION] = {[SDL_CONTROLLER_BUTTON_A] = "Cross",
                         [SDL_CONTROLLER_BUTTON_B] = "Circle",
                         [SDL_CONTROLLER_BUTTON_X] = "Square",
                         [SDL_CONTROLLER_BUTTON_Y] = "Triangle",
                         [SDL_CONTROLLER_BUTTON_BACK] = "Share",
                         [SDL_CONTROLLER_BUTTON_START] = "Options",
                         [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "L1",
                         [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "R1",
                         [PAD_LEFT_TRIGGER] = "L2",
                         [PAD_RIGHT_TRIGGER] = "R2"},
};

/* The order in which plain USB pads number their buttons, by SDL's names. The rest only make more buttons bindable. */
static const char *const BUTTON_ORDER[] = {
    "a",       "b",       "x",         "y",          "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger",
    "back",    "start",   "leftstick", "rightstick", "dpup",         "dpdown",        "dpleft",      "dpright",
    "paddle1", "paddle2", "paddle3",   "paddle4",    "misc1",        "touchpad"};
enum { FIRST_TRIGGER = 6, START_BUTTON = 9, FIRST_DIRECTION = 12, DIRECTION_COUNT = 4 };

/* SDL matches a mapping only if the checksum of the pad's name, bytes 2 and 3 of its GUID, is given apart. */
static Line mapping_head(SDL_Joystick *joystick) {
    SDL_JoystickGUID guid = SDL_JoystickGetGUID(joystick);
    Uint16 checksum = 0;
    SDL_GetJoystickGUIDInfo(guid, NULL, NULL, NULL, &checksum);
    guid.data[2] = guid.data[3] = 0;
    char text[2 * sizeof guid + 1];
    SDL_JoystickGetGUIDString(guid, text, sizeof text);
    return line_of("%s,%s,crc:%04x,", text, GUESSED_NAME, checksum);
}

static void guess_mapping(SDL_Joystick *joystick) {
    int buttons = SDL_JoystickNumButtons(joystick);
    bool has_hat = SDL_JoystickNumHats(joystick) > 0, has_stick = SDL_JoystickNumAxes(joystick) >= 2;
    if (buttons < 2 || (!has_hat && !has_stick && buttons < FIRST_DIRECTION + DIRECTION_COUNT)) { return; }
    Line mapping = line_of("%s%s%s", mapping_head(joystick).text, has_stick ? "leftx:a0,lefty:a1," : "",
                           has_hat ? "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8," : "");
    for (int button = 0; button < buttons; button++) {
        int place = has_hat && button >= FIRST_DIRECTION ? button + DIRECTION_COUNT : button;
        /* With fewer buttons, the last still opens the menu. */
        if (button == buttons - 1 && button >= FIRST_TRIGGER && button < START_BUTTON) { place = START_BUTTON; }
        if (place >= (int)COUNT_OF(BUTTON_ORDER)) { break; }
        mapping = line_of("%s%s:b%d,", mapping.text, BUTTON_ORDER[place], button);
    }
    SDL_GameControllerAddMapping(mapping.text);
}

SDL_GameController *pad_open(int index) {
    SDL_Joystick *unmapped = SDL_IsGameController(index) ? NULL : SDL_JoystickOpen(index);
    if (unmapped) {
        guess_mapping(unmapped);
        SDL_JoystickClose(unmapped);
    }
    return SDL_IsGameController(index) ? SDL_GameControllerOpen(index) : NULL;
}

PadModel pad_model_of(SDL_GameController *pad) {
    char *mapping = SDL_GameControllerMapping(pad);
    const char *text = mapping ? mapping : "";
    bool is_guessed = strstr(text, GUESSED_NAME), is_gamecube = strstr(text, "GameCube");
    /* SDL marks the mappings of other makers' pads that have Nintendo's letters. */
    bool has_nintendo_letters = strstr(text, SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS);
    SDL_free(mapping);
    if (is_guessed) { return PAD_NUMBERED; }
    if (has_nintendo_letters) { return is_gamecube ? PAD_GAMECUBE : PAD_NINTENDO; }
    switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return PAD_NINTENDO;
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return PAD_PLAYSTATION;
    default: return PAD_XBOX;
    }
}

const char *pad_model_label(PadModel model, int code) {
    return LABELS[model][code] ? LABELS[model][code] : LABELS[PAD_XBOX][code];
}

int pad_model_meaning(PadModel model, int code) {
    const char *label = LABELS[model][code];
    int lettered = label ? text_find(label, LABELS[PAD_XBOX], SDL_CONTROLLER_BUTTON_Y + 1) : -1;
    return lettered >= 0 ? lettered : code;
}
