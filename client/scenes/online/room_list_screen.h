/* A server as it is first seen: its name, its message and its open rooms, beside quick match and a private room. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/screen.h"
#include "scenes/session.h"

extern const ScreenType ROOM_LIST_SCREEN;

/* Whether the session browses, and the server has answered with its list. */
bool room_list_is_ready(const Session *session);

/* Each choice starts a new session. */
Screen *room_list_screen(Session *session, Profile *profile);
