/* The end of a Gauntlet: how far it came, with which boons, and what it unlocked. */
#pragma once

#include "scenes/online/chat.h"
#include "scenes/profile/campaign.h"
#include "scenes/screen.h"

extern const ScreenType RUN_END_SCREEN;

Screen *run_end_screen(const Session *session, Chat *chat, const Profile *profile, View *view, const RunWatch *watch);
