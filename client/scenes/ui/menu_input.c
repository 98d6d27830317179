#include "scenes/ui/menu_input.h"

#include "scenes/ui/page.h"

static const Micros REPEAT_DELAY = 400 * MICROS_PER_MILLI, REPEAT_PERIOD = 110 * MICROS_PER_MILLI;

static void note_held(App *app, const Signal *signal, Navigation navigation) {
    HeldDirection *held = &app->menu.held;
    if (signal->device == DEVICE_PAD && navigation != NAVIGATE_NONE && navigation < NAVIGATE_CONFIRM) {
        *held = (HeldDirection){navigation, signal->code, app->now + REPEAT_DELAY};
    } else if (signal->kind == SIGNAL_FOCUS_LOST || (signal->device == DEVICE_PAD && signal->code == held->code)) {
        *held = (HeldDirection){0};
    }
}

static Vec place_of(const App *app, const Signal *signal) {
    return vec(signal->at.x * app->screen.x, signal->at.y * app->screen.y);
}

bool menu_input_claims(const App *app, const Signal *signal) {
    if (signal->kind != SIGNAL_DOWN || !signal_is_pointer(signal)) { return false; }
    for (const MenuItem *item = app->menu.items; item < app->menu.items + app->menu.count; item++) {
        if (rect_holds(item->place, place_of(app, signal))) { return true; }
    }
    return false;
}

/* While one finger presses a button, the others may go on steering. */
static Pick point(App *app, const Signal *signal) {
    Menu *menu = &app->menu;
    if (menu_input_claims(app, signal)) { menu->presser = signal->which; }
    if (menu->pressed && signal->which != menu->presser) { return (Pick){.id = NO_ITEM}; }
    return menu_point(menu, signal->kind, place_of(app, signal));
}

void menu_input_read(App *app, const Signal *signal) {
    const Scene *scene = app->scene;
    if (scene->capture) {
        scene->capture(app, signal);
        return;
    }
    Navigation navigation = navigation_of(signal, scene->type != NULL);
    if (app_scene_age(app) < scene->menu_delay) { return; }
    Pick pick = {.id = NO_ITEM};
    int focus = app->menu.focus;
    if (navigation == NAVIGATE_ESCAPE || (navigation == NAVIGATE_BACK && !scene->takes_controls)) {
        pick.id = scene->back ? GO_BACK : NO_ITEM;
    } else if (signal_is_pointer(signal)) {
        pick = point(app, signal);
    } else if (!scene->takes_controls) {
        note_held(app, signal, navigation);
        pick = menu_navigate(&app->menu, navigation);
    }
    if (pick.id == GO_BACK) {
        audio_play(app->audio, "back");
        scene->back(app);
    } else if (pick.id != NO_ITEM) {
        audio_play(app->audio, "accept");
        scene->choose(app, pick);
    } else if (app->menu.focus != focus) {
        audio_play(app->audio, "move");
    }
}

void menu_input_repeat(App *app) {
    Menu *menu = &app->menu;
    if (menu->held.navigation == NAVIGATE_NONE || app->now < menu->held.due) { return; }
    menu->held.due = app->now + REPEAT_PERIOD;
    int focus = menu->focus;
    /* The pick is dropped, or a switch such as full screen would flicker. */
    menu_navigate(menu, menu->held.navigation);
    if (menu->focus != focus) { audio_play(app->audio, "move"); }
}
