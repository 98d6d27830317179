/* Several people at one screen, with virtual pads. */
#pragma once

#include "friends.h"

typedef struct {
    SDL_Joystick *joystick; /* NULL while it is pulled. */
    int rumbles;
} CouchPad;

static CouchPad pads[PLAYERS_MAX + 1];

static inline int count_rumble(void *context, Uint16 heavy, Uint16 light) {
    ((CouchPad *)context)->rumbles += heavy || light;
    return 0;
}

/* Pads of one `product` cannot be told apart. */
static inline void plug_as(int pad, Uint16 product) {
    SDL_VirtualJoystickDesc kind = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                    .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                    .naxes = 2,
                                    .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                    .vendor_id = 0xFEED,
                                    .product_id = product,
                                    .name = "Test pad",
                                    .userdata = &pads[pad],
                                    .Rumble = count_rumble};
    pads[pad] = (CouchPad){SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&kind))};
    pass();
}

static inline void plug(int pad) { plug_as(pad, 1); }

static inline void pull(int pad) {
    int index = 0;
    while (SDL_JoystickGetDeviceInstanceID(index) != SDL_JoystickInstanceID(pads[pad].joystick)) { index++; }
    SDL_JoystickClose(pads[pad].joystick);
    SDL_JoystickDetachVirtual(index);
    pads[pad].joystick = NULL;
    pass();
}

static inline void wait_ticks(int ticks) {
    while (ticks-- > 0) { pass(); }
}

static inline void set_button(int pad, SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(pads[pad].joystick, button, down);
}

static inline void hold_for(int pad, SDL_GameControllerButton button, int ticks) {
    set_button(pad, button, true);
    wait_ticks(ticks);
    set_button(pad, button, false);
    pass();
}

static inline void tap(int pad, SDL_GameControllerButton button) { hold_for(pad, button, 2); }
static inline void hold_start(int pad) { hold_for(pad, SDL_CONTROLLER_BUTTON_START, TICKS_PER_SECOND + 3); }

static inline void set_key(SDL_Scancode code, bool down) {
    SDL_Keysym key = {.scancode = code, .sym = SDL_GetKeyFromScancode(code)};
    send_event((SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = key}});
}

static inline int on_couch(void) { return couch_size(shell_couch(game->shell)); }
static inline const CouchPlayer *at_place(int place) { return couch_at(shell_couch(game->shell), place); }
static inline const Frame *frame_at(int place) { return couch_player_frame(at_place(place)); }
static inline const Avatar *avatar_at(int place) { return &own_frame()->avatars[frame_at(place)->seat]; }

static inline bool is_ready(int place) {
    return frame_at(place) && own_frame() && frame_is_own(own_frame(), frame_at(place)->seat) &&
           avatar_at(place)->move == MOVE_FREE && avatar_at(place)->grounded;
}

/* The first player has the keyboard, and each of the others the pad of their number. */
static inline void gather(int size) {
    press(SDL_SCANCODE_F9);
    for (int place = on_couch(); place < size; place++) {
        plug(place);
        hold_start(place);
    }
    assert_int_equal(on_couch(), size);
}

static inline void await_all_ready(void) {
    await(&FIGHT_SCREEN);
    for (int place = 0; place < PLAYERS_MAX; place++) { UNTIL(!at_place(place)->is_present || is_ready(place)); }
}

static inline void start_together(int size, const char *level) {
    gather(size);
    text_copy(game->setup.level.text, sizeof game->setup.level.text, level);
    play();
    await_all_ready();
}

static inline bool is_on_screen(int place) {
    Vec feet = view_locate(window.view, avatar_at(place)->position);
    Vec head = view_locate(window.view, vec_add(avatar_at(place)->position, vec(0, 2)));
    return feet.x > 0 && feet.x < 1 && feet.y < 1 && head.y > 0;
}

static inline int leave_couch(void **state) {
    for (size_t pad = 0; pad < COUNT_OF(pads); pad++) {
        if (pads[pad].joystick) { pull((int)pad); }
    }
    return part_ways(state);
}

#define ON_COUCH(name) cmocka_unit_test_setup_teardown(name, set_up, leave_couch)
