/* The fight. The view draws nearly all of it; online, this adds chat, pings and a choice of whom to watch. */
#pragma once

#include "scenes/couch.h"
#include "scenes/online/chat.h"
#include "scenes/screen.h"
#include "scenes/workshop/inspector.h"

extern const ScreenType FIGHT_SCREEN;

Screen *fight_screen(const Session *session, Chat *chat, const Couch *couch, const View *view,
                     const Inspector *inspector);
