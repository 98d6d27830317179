/* Where to find a room, as people paste it: HOST[:PORT][/CODE], with or without "riposte://". */
#pragma once

#include "link/link.h"

enum { ROOM_CODE_LENGTH = 10 };
#define INVITE_SCHEME "riposte://"

/* Upper-case letters and digits; empty for no room in particular. */
typedef struct {
    char text[ROOM_CODE_LENGTH + 1];
} RoomCode;

typedef struct {
    char host[256];
    uint16_t port;
    RoomCode code;
} Invite;

typedef struct {
    char text[288];
} InviteText;

/* Unguessable, and without letters that look alike. */
RoomCode room_code_generate(void);

bool invite_is_link(const char *text);

/* Takes surrounding space, a code in either case and a last slash; and in a link, what browsers and chat programs
 * make of one: percent-encoding, a query or fragment, and the punctuation that followed it. */
bool invite_parse(const char *text, Invite *out, Error *error);
InviteText invite_format(const Invite *invite);

/* May block on DNS, unless the host is a dotted address. */
bool address_resolve(const char *host, uint16_t port, Address *out, Error *error);
InviteText address_format(Address address);
InviteText host_format(uint32_t host); /* Without a port. */

/* Takes only the dotted form, and looks nothing up. */
bool host_parse(const char *text, uint32_t *host);

/* One plain sentence for a player. */
Error disconnect_explain(DisconnectReason reason, uint32_t their_version);
