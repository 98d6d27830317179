/* What online play asks the player to type: an invite, a server's password, a host's public address. */
#pragma once

#include "scenes/online/keyring.h"
#include "scenes/screen.h"

extern const ScreenType INVITE_SCREEN, PASSWORD_SCREEN, PUBLIC_ADDRESS_SCREEN;

/* Joins as `setup` says, but by the invite that is typed. It begins with `text`, and what is wrong with that. */
Screen *invite_screen(const SessionSetup *setup, const char *text);

/* Tries `setup` again with the password. `refusal` is shown if one was given before. */
Screen *password_screen(Keyring *keyring, const SessionSetup *setup, const Error *refusal);

Screen *public_address_screen(Profile *profile);
