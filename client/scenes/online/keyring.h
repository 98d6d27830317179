/* What lets the player into a room: a server's password and pinned key, the token of a seat, and this game's own key.
 * All but the password are kept in the address book. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/session.h"

/* Starts zeroed but for the profile. */
typedef struct {
    Profile *profile;
    char password[PASSWORD_SIZE]; /* For `server`, or for the first that is joined. */
    Invite server;                /* Last joined. */
    /* Of the present session. */
    bool keeps_pins, hosts, met, has_kicked;
    RoomCode room;
    SeatToken token;
} Keyring;

/* Before each session. A bot's visits are not remembered. */
Credentials keyring_credentials(Keyring *keyring, const SessionSetup *setup, bool autoplay);

/* Call at every update of the session: pins the server's key, and notes the room and the seat. */
void keyring_follow(Keyring *keyring, const Session *session);

/* After each session. */
void keyring_finish(Keyring *keyring);

/* The seat that a game left behind without leaving, or NULL. */
const HeldSeat *keyring_lost_seat(const Keyring *keyring);

/* Counts that seat as left. */
void keyring_let_seat_go(Keyring *keyring);

/* Pins another key for the server. */
void keyring_trust(Keyring *keyring, const Invite *server, PublicKey key);
