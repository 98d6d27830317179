#include "platform/text_input.h"

#include "platform/web/js_client_calls.h"

void text_input_enable(bool enabled) { js_text_enable(enabled); }
void text_input_place(SDL_Rect place) { js_text_place(place.y, place.h); }
