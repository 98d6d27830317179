/* The menu over a fight. Online, the fight goes on behind it. */
#pragma once

#include "scenes/online/chat.h"
#include "scenes/profile/profile.h"
#include "scenes/screen.h"

extern const ScreenType PAUSE_SCREEN;

Screen *pause_screen(const Session *session, const Chat *chat, const Profile *profile);
