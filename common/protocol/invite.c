#include "protocol/invite.h"

#include "core/text.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <inttypes.h>
#include <netdb.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define SPACE " \t\r\n"

static const char CODE_ALPHABET[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

RoomCode room_code_generate(void) {
    RoomCode code = {0};
    for (int i = 0; i < ROOM_CODE_LENGTH; i++) {
        code.text[i] = CODE_ALPHABET[randombytes_uniform(sizeof CODE_ALPHABET - 1)];
    }
    return code;
}

static bool is_blank(const char *text) { return text[strspn(text, SPACE)] == '\0'; }

bool invite_is_link(const char *text) {
    return strncasecmp(text + strspn(text, SPACE), INVITE_SCHEME, strlen(INVITE_SCHEME)) == 0;
}

/* What is too long to fit is cut to a length that no invite has. */
static InviteText unwrap_link(const char *link) {
    InviteText out = {0};
    size_t length = 0;
    const char *at = link + strspn(link, SPACE) + strlen(INVITE_SCHEME);
    for (; *at && !strchr("?#", *at) && length + 1 < sizeof out.text; at++) {
        uint8_t byte = 0;
        bool is_escape = *at == '%' && at[1] && sodium_hex2bin(&byte, 1, at + 1, 2, NULL, NULL, NULL) == 0 && byte;
        out.text[length++] = (char)(is_escape ? byte : *at);
        at += is_escape ? 2 : 0;
    }
    while (length > 0 && strchr(SPACE ".,;!)]>'\"", out.text[length - 1])) { out.text[--length] = '\0'; }
    return out;
}

/* Returns what is wrong, or NULL. */
static const char *read_invite(const char *at, Invite *out) {
    at += strspn(at, SPACE);
    size_t length = strspn(at, LETTERS DIGITS ".-_");
    if (length == 0) { return "it must start with a host name or an IPv4 address"; }
    if (length >= sizeof out->host) { return "the host name is too long"; }
    memcpy(out->host, at, length);
    at += length;

    if (*at == ':') {
        length = strspn(++at, DIGITS);
        unsigned long port = length > 0 ? strtoul(at, NULL, 10) : 0;
        if (port < 1 || port > UINT16_MAX) { return "the port must be a number from 1 to 65535"; }
        out->port = (uint16_t)port;
        at += length;
    }
    if (*at == '/' && !is_blank(++at)) {
        if (strspn(at, LETTERS DIGITS) != ROOM_CODE_LENGTH) { return "a room code has 10 letters and digits"; }
        for (int i = 0; i < ROOM_CODE_LENGTH; i++) { out->code.text[i] = (char)toupper((unsigned char)*at++); }
        at += *at == '/';
    }
    return is_blank(at) ? NULL : "the form is HOST[:PORT][/CODE]";
}

bool invite_parse(const char *text, Invite *out, Error *error) {
    Invite invite = {.port = DEFAULT_PORT};
    const char *problem =
        invite_is_link(text) ? read_invite(unwrap_link(text).text, &invite) : read_invite(text, &invite);
    if (problem) {
        char shown[80];
        text_copy(shown, sizeof shown, text);
        return error_set(error, "\"%s\" is not a server address: %s", shown, problem);
    }
    *out = invite;
    return true;
}

InviteText invite_format(const Invite *invite) {
    char port[8] = "";
    if (invite->port != DEFAULT_PORT) { snprintf(port, sizeof port, ":%u", invite->port); }
    InviteText out;
    snprintf(out.text, sizeof out.text, "%s%s%s%s", invite->host, port, invite->code.text[0] ? "/" : "",
             invite->code.text);
    return out;
}

bool address_resolve(const char *host, uint16_t port, Address *out, Error *error) {
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(host, NULL, &wanted, &found);
    if (status != 0) { return error_set(error, "cannot find an IPv4 address for %s: %s", host, gai_strerror(status)); }
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    freeaddrinfo(found);
    *out = (Address){.host = ntohl(first.sin_addr.s_addr), .port = port};
    return true;
}

InviteText address_format(Address address) {
    char host[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &(struct in_addr){htonl(address.host)}, host, sizeof host);
    InviteText out;
    snprintf(out.text, sizeof out.text, "%s:%u", host, address.port);
    return out;
}

bool host_parse(const char *text, uint32_t *host) {
    struct in_addr address;
    if (inet_pton(AF_INET, text, &address) != 1) { return false; }
    *host = ntohl(address.s_addr);
    return true;
}

InviteText host_format(uint32_t host) {
    InviteText out;
    inet_ntop(AF_INET, &(struct in_addr){htonl(host)}, out.text, sizeof out.text);
    return out;
}

Error disconnect_explain(DisconnectReason reason, uint32_t their_version) {
    static const char *const SENTENCES[DISCONNECT_REASON_COUNT] = {
        [DISCONNECT_LOST] = "The connection was lost.",
        [DISCONNECT_NO_ANSWER] = "The server did not answer: check the address, and that its UDP port is open.",
        [DISCONNECT_LEFT] = "The other end closed the connection.",
        [DISCONNECT_BAD_MESSAGE] = "The connection carried a message that made no sense.",
        [DISCONNECT_TOO_SLOW] = "The connection was too slow to keep up.",
        [DISCONNECT_SERVER_FULL] = "The server is full.",
        [DISCONNECT_SERVER_STOPPING] = "The server is shutting down.",
        [DISCONNECT_ROOM_FULL] = "That room is full.",
        [DISCONNECT_NO_SUCH_ROOM] = "No room on this server has that code.",
        [DISCONNECT_NO_SUCH_LEVEL] = "This server does not have that level.",
        [DISCONNECT_WRONG_PASSWORD] = "The password is wrong.",
        [DISCONNECT_TOO_MANY] = "Too many connections or attempts came from your address: try again later.",
        [DISCONNECT_KICKED] = "You were removed from the room.",
        [DISCONNECT_BANNED] = "You are banned from this server.",
        [DISCONNECT_REPLACED] = "You took your seat again from another connection.",
    };
    Error out;
    if (reason == DISCONNECT_WRONG_VERSION) {
        error_set(&out, "The server speaks protocol %" PRIu32 " and this game speaks %d, so %s needs an update.",
                  their_version, PROTOCOL_VERSION, their_version > PROTOCOL_VERSION ? "this game" : "the server");
    } else {
        error_set(&out, "%s", SENTENCES[(unsigned)reason < DISCONNECT_REASON_COUNT ? reason : DISCONNECT_LOST]);
    }
    return out;
}
