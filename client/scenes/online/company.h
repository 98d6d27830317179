/* What an online room adds to a fight: chat and pings, and for a spectator the choice of whom to watch. */
#pragma once

#include "scenes/app.h"

/* Returns whether the signal was one of its buttons. */
bool company_read(App *app, const Signal *signal);

/* The same buttons for a finger. Their ids are above 0. */
void company_list(const App *app, Menu *menu);
void company_choose(App *app, Pick pick);

/* Over any scene that shows an online fight. */
void company_draw(const App *app, Canvas *canvas);

/* For the leader: ends the run, and takes everyone back to the lobby. */
void company_return_to_lobby(App *app);

/* Leaves any session. A host is asked first, since that closes the room for everyone. */
void company_leave(App *app);
const char *company_leave_label(const App *app);
