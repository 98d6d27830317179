#include "scenes/screen_stack.h"

#include "core/text.h"
#include "platform/text_input.h"
#include "scenes/ui/page.h"
#include "scenes/ui/prompts.h"

#include <assert.h>

static const Micros REPEAT_DELAY = 400 * MICROS_PER_MILLI, REPEAT_PERIOD = 110 * MICROS_PER_MILLI;

Vec stack_window_size(const ScreenStack *stack) {
    int width = 0, height = 0;
    SDL_GetWindowSize(stack->window, &width, &height);
    return vec((float)MAX(width, 1), (float)MAX(height, 1));
}

static bool extends_hud(const ScreenType *type) { return type->takes_controls || type->extends_hud; }

void stack_set_player(ScreenStack *stack, const CouchPlayer *player) {
    stack->player = player;
    for (int index = 0; index < stack->count; index++) {
        Screen *screen = stack->screens[index];
        screen->player = player;
        screen->devices = &(screen->type->takes_controls ? stack->first_player : player)->devices;
    }
}

void stack_lay_out(ScreenStack *stack) {
    Screen *top = stack_top(stack);
    const ScreenType *type = top->type;
    float scale = settings_share(stack->settings, SETTING_UI_SCALE);
    top->size = (extends_hud(type) ? screen_for_hud : screen_for_menu)(stack_window_size(stack), scale);
    if (type->fit) { top->size = type->fit(top, top->size); }
    top->menu.count = 0;
    if (type->list && screen_age(top) >= type->menu_delay) { type->list(top, &top->menu); }
}

static void bring_up_top(ScreenStack *stack) {
    Screen *top = stack_top(stack);
    const char *title = top->type->title;
    top->copied_until = 0;
    top->menu = (Menu){.focus = top->menu.focus, .hides_focus = top->type->takes_controls};
    stack_lay_out(stack);
    /* Left on, an input method would swallow the keys that fight. */
    text_input_enable(top->type->entry != NULL);
    SDL_SetWindowTitle(stack->window, line_of("Riposte%s%s", title[0] ? " - " : "", title).text);
}

void stack_open(ScreenStack *stack, Screen *screen) {
    assert(stack->count < SCREENS_OPEN_MAX);
    screen->now = screen->began = stack->now;
    screen->notice = stack->notice;
    stack->screens[stack->count++] = screen;
    stack_set_player(stack, stack->player);
    bring_up_top(stack);
}

void stack_close(ScreenStack *stack) {
    assert(stack->count > 1);
    screen_destroy(stack->screens[--stack->count]);
    bring_up_top(stack);
}

void stack_clear(ScreenStack *stack) {
    while (stack->count > 0) { screen_destroy(stack->screens[--stack->count]); }
}

void stack_show(ScreenStack *stack, Screen *screen) {
    stack_clear(stack);
    stack_open(stack, screen);
}

static void note_held(Screen *screen, const Signal *signal, Navigation navigation) {
    HeldDirection *held = &screen->menu.held;
    if (signal->device == DEVICE_PAD && navigation != NAVIGATE_NONE && navigation < NAVIGATE_CONFIRM) {
        *held = (HeldDirection){navigation, signal->code, screen->now + REPEAT_DELAY};
    } else if (signal->kind == SIGNAL_FOCUS_LOST || (signal->device == DEVICE_PAD && signal->code == held->code)) {
        *held = (HeldDirection){0};
    }
}

static Vec place_of(const Screen *screen, const Signal *signal) {
    return vec(signal->at.x * screen->size.x, signal->at.y * screen->size.y);
}

bool stack_claims(const ScreenStack *stack, const Signal *signal) {
    const Screen *top = stack_top(stack);
    if (signal->kind != SIGNAL_DOWN || !signal_is_pointer(signal)) { return false; }
    for (const MenuItem *item = top->menu.items; item < top->menu.items + top->menu.count; item++) {
        if (rect_holds(item->place, place_of(top, signal))) { return true; }
    }
    return false;
}

/* While one finger presses a button, the others may go on steering. */
static Pick point(ScreenStack *stack, const Signal *signal) {
    Menu *menu = &stack_top(stack)->menu;
    if (stack_claims(stack, signal)) { menu->presser = signal->which; }
    if (menu->pressed && signal->which != menu->presser) { return (Pick){.id = NO_ITEM}; }
    return menu_point(menu, signal->kind, place_of(stack_top(stack), signal));
}

static Pick pick_from_menu(ScreenStack *stack, const Signal *signal) {
    Screen *top = stack_top(stack);
    const ScreenType *type = top->type;
    Navigation navigation = navigation_of(signal, type->entry != NULL);
    if (navigation == NAVIGATE_ESCAPE || (navigation == NAVIGATE_BACK && !type->takes_controls)) {
        return (Pick){.id = type->back ? GO_BACK : NO_ITEM};
    }
    if (signal_is_pointer(signal)) { return point(stack, signal); }
    if (type->takes_controls) { return (Pick){.id = NO_ITEM}; }
    note_held(top, signal, navigation);
    return menu_navigate(&top->menu, navigation);
}

Next stack_read(ScreenStack *stack, const Signal *signal) {
    Screen *top = stack_top(stack);
    const ScreenType *type = top->type;
    if (type->capture) { return type->capture(top, signal); }
    int shortcut = type->shortcut ? type->shortcut(top, signal) : NO_ITEM;
    if (shortcut != NO_ITEM) { return type->choose(top, (Pick){shortcut, 1}); }
    if (screen_age(top) < type->menu_delay) { return STAY; }

    int focus = top->menu.focus;
    Pick pick = pick_from_menu(stack, signal);
    if (pick.id == NO_ITEM) {
        if (top->menu.focus != focus) { audio_play(stack->audio, "move"); }
        return STAY;
    }
    audio_play(stack->audio, pick.id == GO_BACK ? "back" : "accept");
    return pick.id == GO_BACK ? type->back(top) : type->choose(top, pick);
}

static void repeat_held(ScreenStack *stack) {
    Menu *menu = &stack_top(stack)->menu;
    if (menu->held.navigation == NAVIGATE_NONE || stack->now < menu->held.due) { return; }
    menu->held.due = stack->now + REPEAT_PERIOD;
    int focus = menu->focus;
    /* The pick is dropped, or a switch such as full screen would flicker. */
    menu_navigate(menu, menu->held.navigation);
    if (menu->focus != focus) { audio_play(stack->audio, "move"); }
}

void stack_update(ScreenStack *stack, Micros now) {
    stack->now = now;
    for (int index = 0; index < stack->count; index++) {
        Screen *screen = stack->screens[index];
        screen->now = now;
        if (screen->type->update) { screen->type->update(screen); }
    }
    stack_lay_out(stack);
    repeat_held(stack);
}

void stack_draw(ScreenStack *stack, Canvas *canvas, float seconds) {
    Screen *top = stack_top(stack);
    const ScreenType *type = top->type;
    canvas_flush(canvas);
    canvas_begin(canvas, CANVAS_HEIGHT / top->size.y);
    type->draw(top, canvas);
    if (top->menu.count && !extends_hud(type) && !type->entry) {
        prompts_draw_menu(canvas, top->devices, type->back_label);
    }
    menu_draw(&top->menu, canvas, screen_age(top) - type->menu_delay, seconds);
}

void stack_skip_drawing(ScreenStack *stack) {
    Menu *menu = &stack_top(stack)->menu;
    for (int index = 0; index < menu->count; index++) { menu->glow[index] = menu_lights(menu, index) ? 1 : 0; }
}
