/* Where to find a room, as people paste it: HOST[:PORT][/CODE][#FINGERPRINT], alone or after "riposte://",
 * "http://", "https://", "ws://" or "wss://". */
#pragma once

#include "link/address_text.h"
#include "link/link.h"

enum { ROOM_CODE_LENGTH = 10 };
#define INVITE_SCHEME "riposte://"

/* Upper-case letters and digits; empty for no room in particular. */
typedef struct {
    char text[ROOM_CODE_LENGTH + 1];
} RoomCode;

/* INVITE_PLAIN stands for "riposte://" too. */
typedef enum { INVITE_PLAIN, INVITE_HTTP, INVITE_HTTPS, INVITE_WS, INVITE_WSS, INVITE_SCHEME_COUNT } InviteScheme;

typedef struct {
    char host[sizeof(HostName)]; /* An IPv6 address is without its brackets. */
    uint16_t port;
    RoomCode code;
    Fingerprint fingerprint; /* Of the key that the server must hold. */
    InviteScheme scheme;
} Invite;

typedef struct {
    char text[320];
} InviteText;

bool invite_is_link(const char *text);

/* Takes what address_text_tidy does, a code in either case and a last slash; and in a link, what browsers and chat
 * programs make of one: percent-encoding, a query, another fragment, and the punctuation that followed it. */
bool invite_parse(const char *text, Invite *out, Error *error);

/* Takes only http:// or https://, a host and perhaps a port. */
bool invite_parse_site(const char *text, Invite *out);

/* With its scheme, unless that is "riposte://". */
InviteText invite_format(const Invite *invite);

/* Without the code and the fingerprint. */
Invite invite_server(const Invite *invite);

/* The port itself; but a link with no port leads to a proxy's, and the server behind has DEFAULT_PORT. */
uint16_t invite_udp_port(const Invite *invite);

static inline bool invite_is_secure(const Invite *invite) {
    return invite->scheme == INVITE_HTTPS || invite->scheme == INVITE_WSS;
}

static inline bool invite_names_web_socket(const Invite *invite) {
    return invite->scheme == INVITE_WS || invite->scheme == INVITE_WSS;
}
