#include "platform/text_input.h"

/* SDL sends the input method a message for every call. */
static SDL_Rect last_place;

void text_input_enable(bool enabled) {
    last_place = (SDL_Rect){0};
    SDL_StopTextInput(); /* Unlike SDL_ClearComposition, this resets the input method under X11. */
    if (enabled) { SDL_StartTextInput(); }
}

void text_input_place(SDL_Rect place) {
    if (SDL_RectEquals(&place, &last_place)) { return; }
    last_place = place;
    SDL_SetTextInputRect(&place);
}
