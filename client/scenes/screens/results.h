/* The end of an attempt. */
#pragma once

#include "scenes/online/chat.h"
#include "scenes/profile/campaign.h"
#include "scenes/screen.h"

extern const ScreenType VICTORY_SCREEN, DEFEAT_SCREEN;

/* For a ScreenType's `fit`: a page of results is wide or tall enough to leave the corner to Publish. */
Vec results_fit(const Session *session, Vec size);

/* Whichever the session's Frame shows. */
Screen *results_screen(const Session *session, Chat *chat, const Profile *profile, View *view, const Catalog *catalog,
                       const RunWatch *run);
