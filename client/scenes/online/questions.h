/* What online play puts to the player: a server's key, a seat lost in a crash, a kick, and leaving a room. */
#pragma once

#include "scenes/online/keyring.h"
#include "scenes/screen.h"

extern const ScreenType CHANGED_KEY_SCREEN, ROOM_KEY_SCREEN, LOST_SEAT_SCREEN, KICK_SCREEN, LEAVING_SCREEN;

/* If the player trusts the key that was `offered`, it is pinned and `setup` is tried again. */
Screen *changed_key_screen(Keyring *keyring, const SessionSetup *setup, PublicKey offered);

Screen *room_key_screen(const Session *session, const AddressBook *book);

/* For the seat in the address book. `otherwise` is where letting it go leads. */
Screen *lost_seat_screen(Keyring *keyring, Next otherwise);

Screen *kick_screen(const Session *session, int seat);
Screen *leaving_screen(const Session *session, const AddressBook *book);

/* Leaves any session. A host is asked first, since that closes the room for everyone. */
Next leave_session(const Session *session, const AddressBook *book);
const char *leave_label(const Session *session);
