/* What an online room adds to a fight: chat and pings, and for a spectator the choice of whom to watch. */
#pragma once

#include "scenes/app.h"

/* Returns whether the signal was one of its buttons. */
bool online_overlay_read(App *app, const Signal *signal);

/* The same buttons for a finger. Their ids are above 0. */
void online_overlay_list(const App *app, Menu *menu);
void online_overlay_choose(App *app, Pick pick);

/* Over any scene that shows an online fight. */
void online_overlay_draw(const App *app, Canvas *canvas);

/* For the leader: ends the run, and takes everyone back to the lobby. */
void online_overlay_return_to_lobby(App *app);

/* Leaves any session. A host is asked first, since that closes the room for everyone. */
void online_overlay_leave(App *app);
const char *online_overlay_leave_label(const App *app);
