/* The end of an attempt. */
#pragma once

#include "scenes/online/chat.h"
#include "scenes/profile/campaign.h"
#include "scenes/screen.h"

extern const ScreenType VICTORY_SCREEN, DEFEAT_SCREEN;

/* Whichever the session's Frame shows. */
Screen *results_screen(const Session *session, Chat *chat, const Profile *profile, View *view, const Catalog *catalog,
                       const RunWatch *run);
