/* Hiding another player's lines and pings, for this game alone. */
#pragma once

#include "scenes/online/chat.h"
#include "scenes/screen.h"

extern const ScreenType MUTE_MENU_SCREEN;

/* Whether there is anybody to mute or unmute. */
bool mute_menu_is_offered(const Chat *chat);

/* Lists those who have spoken lately, and then the others who are muted. */
Screen *mute_menu_screen(const Chat *chat);
