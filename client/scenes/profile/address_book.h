/* What a player keeps about online play: the servers they have met, the seat they hold, how they host, and whom
 * they have muted. */
#pragma once

#include "scenes/profile/mutes.h"

enum { KNOWN_SERVERS_MAX = 256 };

typedef struct {
    Invite invite; /* With the code of the last room joined there, if any. */
    PublicKey key;
    SeatToken left; /* Of the seat last left there, which the server still keeps if the goodbye was lost. */
} KnownServer;

/* Kept only while it is held, so one that is found at launch was lost in a crash, or is another window's. */
typedef struct {
    Invite invite; /* Its code is empty when there is no seat. */
    SeatToken token;
    int process; /* The game that holds it. */
} HeldSeat;

typedef struct {
    KnownServer servers[KNOWN_SERVERS_MAX]; /* Latest first. The oldest makes way when it is full. */
    int server_count;
    HeldSeat seat;
    uint8_t host_secret[32]; /* Of their identities too. All zero until they first play online. */
    InviteText public_address;
    RoomCode hosted_room; /* The last one, so that its invite works again. Empty for none. */
    int64_t hosted_at;    /* In seconds since 1970. The file keeps whole minutes. */
    Mutes mutes;
} AddressBook;

extern const Store ADDRESS_BOOK_STORE;

bool invites_share_server(const Invite *a, const Invite *b);

/* NULL for a server never met. */
const KnownServer *address_book_find(const AddressBook *book, const Invite *invite);

/* Does nothing for a server never met. */
void address_book_set_left(AddressBook *book, const Invite *invite, SeatToken token);

/* Pins the key, and makes the server the latest. Another key's token is forgotten. */
void address_book_meet(AddressBook *book, const Invite *invite, PublicKey key);
