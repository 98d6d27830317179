/* Where to find a room, as people paste it: HOST[:PORT][/CODE][#FINGERPRINT], with or without "riposte://". */
#pragma once

#include "link/address_text.h"
#include "link/link.h"

enum { ROOM_CODE_LENGTH = 10 };
#define INVITE_SCHEME "riposte://"

/* Upper-case letters and digits; empty for no room in particular. */
typedef struct {
    char text[ROOM_CODE_LENGTH + 1];
} RoomCode;

typedef struct {
    char host[sizeof(HostName)]; /* An IPv6 address is without its brackets. */
    uint16_t port;
    RoomCode code;
    Fingerprint fingerprint; /* Of the key that the server must hold. */
} Invite;

typedef struct {
    char text[320];
} InviteText;

bool invite_is_link(const char *text);

/* Takes what address_text_tidy does, a code in either case and a last slash; and in a link, what browsers and chat
 * programs make of one: percent-encoding, a query, another fragment, and the punctuation that followed it. */
bool invite_parse(const char *text, Invite *out, Error *error);
InviteText invite_format(const Invite *invite);
