/* A player with one device, who finds buttons by their labels. All that it does reaches the game as SDL's events. */
#pragma once

#include "friends.h"

static struct {
    Device device; /* With the mouse comes a keyboard, for what a fight needs. */
    SDL_Joystick *pad;
} hand;

static inline void take_up(Device device) {
    hand.device = device;
    hand.pad = device == DEVICE_PAD ? plug_pad() : NULL;
}

static inline void put_down(void) {
    if (hand.pad) { pull_pad(hand.pad); }
    hand.pad = NULL;
}

static inline bool hand_points(void) { return hand.device == DEVICE_TOUCH || hand.device == DEVICE_MOUSE; }

static inline void strike(SDL_Scancode key, SDL_GameControllerButton button) {
    if (hand.pad) {
        push(hand.pad, button, 1);
        update_friends();
    } else {
        press(key);
    }
}

static inline void navigate(Navigation way) {
    static const struct {
        SDL_Scancode key;
        SDL_GameControllerButton button;
    } BUTTONS[] = {[NAVIGATE_UP] = {SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
                   [NAVIGATE_DOWN] = {SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
                   [NAVIGATE_LEFT] = {SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
                   [NAVIGATE_RIGHT] = {SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
                   [NAVIGATE_CONFIRM] = {SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A}};
    strike(BUTTONS[way].key, BUTTONS[way].button);
}

typedef struct {
    Navigation first[MENU_ITEMS_MAX]; /* Of the fewest presses that lead to each item. NAVIGATE_NONE if none do. */
} Routes;

static inline int focus_of(const Menu *menu) { return (int)(menu_focused(menu) - menu->items); }

static inline Routes routes_from(int start) {
    Routes routes = {0};
    Menu trial = top()->menu;
    int queue[MENU_ITEMS_MAX] = {start}, count = 1;
    routes.first[start] = NAVIGATE_CONFIRM;
    for (int next = 0; next < count; next++) {
        for (Navigation way = NAVIGATE_UP; way <= NAVIGATE_RIGHT; way++) {
            trial.focus = queue[next];
            menu_navigate(&trial, way);
            if (routes.first[trial.focus] != NAVIGATE_NONE) { continue; }
            routes.first[trial.focus] = next == 0 ? way : routes.first[queue[next]];
            queue[count++] = trial.focus;
        }
    }
    return routes;
}

static inline void point_at(Vec at) {
    if (hand.device == DEVICE_TOUCH) {
        touch_at(at);
    } else {
        mouse_at(SDL_MOUSEBUTTONDOWN, at);
        mouse_at(SDL_MOUSEBUTTONUP, at);
    }
}

/* A choice steps forward. */
static inline void pick(const char *label) {
    if (hand_points()) {
        Vec at = place_of(label);
        const MenuItem *item = &top()->menu.items[item_labelled(label)];
        if (item->kind == ITEM_CHOICE) { at.x = (item->place.x + item->place.width - 24) / top()->size.x; }
        point_at(at);
        return;
    }
    for (Navigation way = NAVIGATE_NONE; way != NAVIGATE_CONFIRM; navigate(way)) {
        place_of(label);
        way = routes_from(focus_of(&top()->menu)).first[item_labelled(label)];
        if (way == NAVIGATE_NONE) { fail_msg("no presses lead to '%s' in '%s'", label, top()->type->title); }
    }
}

static inline void pick_level(const char *id) {
    const char *title = catalog_find(game->catalog, id)->level.title;
    pick(title);
    if (hand.device == DEVICE_TOUCH && is_at(&LEVELS_SCREEN)) { pick(title); }
}

/* `label` is the button for a pointer. */
static inline void go_back(const char *label) {
    if (hand_points()) {
        pick(label);
    } else {
        strike(SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B);
    }
}

/* For what a fight has no menu for. */
static inline void ask_for(const char *label, SDL_Scancode key, SDL_GameControllerButton button) {
    if (hand.device == DEVICE_TOUCH) {
        pick(label);
    } else {
        strike(key, button);
    }
}

/* Looks through the keys on the screen, shifted and not. */
static inline void pick_letter(const char *letter) {
    static const char *const LAYERS[] = {"abc", "?!#", "àéñ"};
    for (int trial = 0; item_labelled(letter) == NO_ITEM; trial++) {
        if (trial == 2 * (int)COUNT_OF(LAYERS)) { fail_msg("there is no key for '%s'", letter); }
        pick("Shift");
        for (size_t layer = 0; trial % 2 && layer < COUNT_OF(LAYERS); layer++) {
            if (item_labelled(LAYERS[layer]) == NO_ITEM) { continue; }
            pick(LAYERS[layer]);
            break;
        }
    }
    pick(letter);
}

static inline bool hand_types(void) {
    return hand.device == DEVICE_KEYS || (hand.device == DEVICE_MOUSE && is_at(&CHAT_SCREEN));
}

static inline void spell(const char *text) {
    for (size_t length = 1; *text; text += length) {
        for (length = 1; (text[length] & 0xC0) == 0x80;) { length++; }
        char letter[8];
        text_copy_bytes(letter, sizeof letter, text, length);
        if (hand_types()) {
            type(letter);
        } else {
            pick_letter(*text == ' ' ? "Space" : letter);
        }
    }
}

static inline void erase_all(void) {
    for (size_t left = strlen(typed()->text); left > 0; left--) {
        if (hand_points()) {
            pick("Erase");
        } else {
            strike(SDL_SCANCODE_BACKSPACE, SDL_CONTROLLER_BUTTON_X);
        }
    }
}
