/* Between a Gauntlet's fights: the grade, the road ahead, and a boon for each player to pick. */
#pragma once

#include "audio/audio.h"
#include "scenes/couch.h"
#include "scenes/online/chat.h"
#include "scenes/screen.h"

extern const ScreenType BOON_PICK_SCREEN;

Screen *boon_pick_screen(const Session *session, Chat *chat, const Couch *couch, View *view, Audio *audio);
