#include "scenes/screen.h"

#include "platform/clipboard.h"

Screen *screen_create(const ScreenType *type, const void *state, size_t size) {
    Screen *screen = allocate(1, sizeof *screen);
    screen->type = type;
    if (size) { screen->state = memcpy(allocate(1, size), state, size); }
    return screen;
}

void screen_destroy(Screen *screen) {
    if (screen->type->release) { screen->type->release(screen); }
    free(screen->state);
    free(screen);
}

Next screen_close(Screen *screen) {
    (void)screen;
    return next_is(NEXT_CLOSE);
}

Next screen_to_title(Screen *screen) {
    (void)screen;
    return next_is(NEXT_TITLE);
}

void screen_copy(Screen *screen, const char *text) {
    Error error;
    if (clipboard_write(text, &error)) {
        screen->copied_until = screen->now + 2 * MICROS_PER_SECOND;
        return;
    }
    error_set(&error, "Not copied: %s", error.text);
    notice_problem(screen->notice, &error);
}

const char *screen_copy_label(const Screen *screen, const char *label) {
    return screen->now < screen->copied_until ? "Copied" : label;
}
