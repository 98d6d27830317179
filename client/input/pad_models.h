/* How pads differ. A pad code names a button by its place, as on an Xbox pad, whatever is printed on it. */
#pragma once

#include <SDL.h>

/* Pad codes are SDL_GameControllerButton values, and these: the left stick and the triggers act as buttons. */
enum {
    PAD_STICK_LEFT = SDL_CONTROLLER_BUTTON_MAX,
    PAD_STICK_RIGHT,
    PAD_STICK_UP,
    PAD_STICK_DOWN,
    PAD_LEFT_TRIGGER,
    PAD_RIGHT_TRIGGER,
    PAD_CODE_COUNT
};

typedef enum { PAD_XBOX, PAD_NINTENDO, PAD_GAMECUBE, PAD_PLAYSTATION, PAD_NUMBERED, PAD_MODEL_COUNT } PadModel;

/* Opens SDL's joystick of that index. One that SDL has no mapping for is given a plain one, and is PAD_NUMBERED.
 * NULL for what cannot be played with, such as a laptop's tilt sensor. */
SDL_GameController *pad_open(int index);

PadModel pad_model_of(SDL_GameController *pad);

/* What is printed on the button. NULL for one with no usual name. */
const char *pad_model_label(PadModel model, int code);

/* The code of the Xbox button with the same letter, so that A confirms and B goes back wherever they are. */
int pad_model_meaning(PadModel model, int code);
