/* The parts of the lobby that other files share. */
#pragma once

#include "scenes/screens/party.h"

/* The panels stand side by side in a wide window, and one above the other in a tall one. With an enlarged interface
 * they share one place, under tabs. */
typedef struct {
    Vec heading, footing;
    Rect tabs; /* Empty when every panel shows. */
    Rect panels[LOBBY_PANEL_COUNT];
    Rect buttons;
} LobbyLayout;

LobbyLayout lobby_layout(const App *app);

/* Call at every update of a session: asks the server for what the lobby shows. */
void lobby_follow(App *app);

Rect lobby_seat_place(Rect party, int seat);

void lobby_draw_party(const App *app, Canvas *canvas, Rect place);
void lobby_draw_chat(const App *app, Canvas *canvas, Rect place);
void lobby_draw_invite(const App *app, Canvas *canvas, Rect place);
void lobby_draw_board(const App *app, Canvas *canvas, Rect place);
