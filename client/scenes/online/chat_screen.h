/* Writing a line of chat. */
#pragma once

#include "scenes/online/chat.h"
#include "scenes/screen.h"

extern const ScreenType CHAT_SCREEN;

/* A screen that has a place for the line, and stays in view while it is written. */
typedef struct {
    const void *state;
    Vec (*fit)(const void *state, Vec size);
    Rect (*line_place)(const void *state, Vec size);
    void (*draw)(const void *state, const Screen *over, Canvas *canvas);
} ChatDock;

/* With a NULL `dock` the line stands over the fight. */
Screen *chat_screen(Chat *chat, const Settings *settings, const ChatDock *dock);

/* Whether the signal is the chat's button. One that navigates goes on doing so, whatever it is bound to. */
bool chat_is_asked_for_in_menu(const Settings *settings, const Signal *signal);
