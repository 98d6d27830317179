/* Why a session ended, and the ways on from there. */
#pragma once

#include "scenes/screen.h"

extern const ScreenType FAILURE_SCREEN;

Screen *failure_screen(const SessionSetup *setup, DisconnectReason reason, const Error *why);
