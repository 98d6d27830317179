/* Playing together in a browser, which can dial only the server that its page came from. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/screen.h"
#include "scenes/session.h"

extern const ScreenType BROWSER_ROOMS_SCREEN;

/* Gives the page's server, unless it is a host of plain files or a player's game, which list no rooms. */
bool browser_lists_rooms(Invite *server);

/* On those, this takes the place of the join menu. */
Screen *browser_rooms_screen(Profile *profile);

/* If `setup` is for another server, goes to that server's page and returns true. Always false on a desktop. */
bool browser_leaves_for(const SessionSetup *setup);

/* Call at every update, so that the page's address is the room's link. Takes NULL. */
void browser_follow_room(const Session *session);
