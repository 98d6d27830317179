/* The parts of the lobby that other files share. */
#pragma once

#include "scenes/party.h"

/* Side by side in a wide window, and one above the other in a tall one. */
typedef struct {
    Vec heading, first_seat, buttons;
    Rect chat, invite, board;
} LobbyLayout;

LobbyLayout lobby_layout(Vec screen);

/* Call at every update of a session: asks the server for what the lobby shows. */
void lobby_follow(App *app);

/* An empty panel with a caption. */
void lobby_draw_panel(Canvas *canvas, Rect place, const char *caption);

void lobby_draw_invite(const App *app, Canvas *canvas, Rect place);
void lobby_draw_board(const App *app, Canvas *canvas, Rect place);
