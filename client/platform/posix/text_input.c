#include "platform/text_input.h"

/* SDL sends the input method a message for every call. */
static SDL_Rect last_place;

void text_input_enable(bool enabled) {
    last_place = (SDL_Rect){0};
    text_input_drop_composition();
    (enabled ? SDL_StartTextInput : SDL_StopTextInput)();
}

void text_input_place(SDL_Rect place) {
    if (SDL_RectEquals(&place, &last_place)) { return; }
    last_place = place;
    SDL_SetTextInputRect(&place);
}

/* SDL_ClearComposition does nothing under X11 or Wayland; stopping resets the input method everywhere. */
void text_input_drop_composition(void) {
    if (!SDL_IsTextInputActive()) { return; }
    SDL_StopTextInput();
    SDL_StartTextInput();
}
