/* An online room between runs. */
#pragma once

#include "scenes/online/chat.h"
#include "scenes/profile/profile.h"
#include "scenes/screen.h"

typedef enum { LOBBY_PARTY, LOBBY_INVITE, LOBBY_CHAT, LOBBY_BOARD, LOBBY_PANEL_COUNT } LobbyPanel;

extern const ScreenType LOBBY_SCREEN;

/* `tab` is where it remembers the panel that shows, where there is room for only one. */
Screen *lobby_screen(Session *session, Chat *chat, Profile *profile, View *view, LobbyPanel *tab);
