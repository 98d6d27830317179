#include "input/keys.h"

#include "core/basics.h"

enum { FIRST_AFTER_LATIN = 0x370 };

static const struct {
    SDL_Keycode key, meaning;
    bool is_digit; /* While Num Lock is on. */
} SYNONYMS[] = {
    {SDLK_KP_ENTER, SDLK_RETURN, false}, {SDLK_KP_PLUS, SDLK_PLUS, false}, {SDLK_KP_MINUS, SDLK_MINUS, false},
    {SDLK_AC_BACK, SDLK_ESCAPE, false},  {SDLK_KP_8, SDLK_UP, true},       {SDLK_KP_2, SDLK_DOWN, true},
    {SDLK_KP_4, SDLK_LEFT, true},        {SDLK_KP_6, SDLK_RIGHT, true},    {SDLK_KP_0, SDLK_INSERT, true},
};

static const SDL_Scancode PAIRS[][2] = {
    {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT},   {SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL},
    {SDL_SCANCODE_LALT, SDL_SCANCODE_RALT},       {SDL_SCANCODE_LGUI, SDL_SCANCODE_RGUI},
    {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER},
};

static SDL_Keycode latin_in_place_of(SDL_Keysym key) {
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        return SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
    }
    if (key.scancode == SDL_SCANCODE_COMMA) { return SDLK_COMMA; }
    return key.scancode == SDL_SCANCODE_PERIOD ? SDLK_PERIOD : key.sym;
}

SDL_Keycode key_meaning(SDL_Keysym key) {
    for (size_t index = 0; index < COUNT_OF(SYNONYMS); index++) {
        if (SYNONYMS[index].key == key.sym && !(SYNONYMS[index].is_digit && key.mod & KMOD_NUM)) {
            return SYNONYMS[index].meaning;
        }
    }
    return key.sym >= FIRST_AFTER_LATIN && !(key.sym & SDLK_SCANCODE_MASK) ? latin_in_place_of(key) : key.sym;
}

SDL_Scancode key_twin(SDL_Scancode key) {
    for (size_t index = 0; index < COUNT_OF(PAIRS); index++) {
        if (PAIRS[index][0] == key) { return PAIRS[index][1]; }
        if (PAIRS[index][1] == key) { return PAIRS[index][0]; }
    }
    return SDL_SCANCODE_UNKNOWN;
}

bool key_asks_for_full_screen(const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN || event->key.repeat) { return false; }
    SDL_Keycode meaning = key_meaning(event->key.keysym);
    return meaning == SDLK_F11 || (meaning == SDLK_RETURN && event->key.keysym.mod & KMOD_ALT);
}

bool key_asks_for_report(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN && !event->key.repeat && key_meaning(event->key.keysym) == SDLK_F8;
}
