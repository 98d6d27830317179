#include "protocol/invite.h"

#include "core/text.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>

#define LETTERS_AND_DIGITS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

enum { FRAGMENT_WORD_MAX = 7 }; /* A longer run of a fingerprint's letters is one that was cut short. */

static const struct {
    const char *prefix;
    uint16_t port;
} SCHEMES[INVITE_SCHEME_COUNT] = {[INVITE_PLAIN] = {INVITE_SCHEME, DEFAULT_PORT},
                                  [INVITE_HTTP] = {"http://", 80},
                                  [INVITE_HTTPS] = {"https://", 443},
                                  [INVITE_WS] = {"ws://", 80},
                                  [INVITE_WSS] = {"wss://", 443}};

/* What follows the scheme, or NULL if there is none. A pasted link may be in brackets or quotes. */
static const char *read_scheme(const char *text, InviteScheme *scheme) {
    text += strspn(text, "([<'\"");
    for (int index = 0; index < INVITE_SCHEME_COUNT; index++) {
        int length = (int)strlen(SCHEMES[index].prefix);
        if (text_equals_ignoring_case(line_of("%.*s", length, text).text, SCHEMES[index].prefix)) {
            *scheme = (InviteScheme)index;
            return text + length;
        }
    }
    return NULL;
}

bool invite_is_link(const char *text) { return read_scheme(address_text_tidy(text).text, &(InviteScheme){0}) != NULL; }

static Line unwrap_link(const char *after_scheme) {
    Line out = {0};
    size_t length = 0;
    for (const char *at = after_scheme; *at; at++) {
        if (*at == '?') { at += strcspn(at, "#"); }
        if (!*at) { break; }
        uint8_t byte = 0;
        bool is_escape = *at == '%' && at[1] && sodium_hex2bin(&byte, 1, at + 1, 2, NULL, NULL, NULL) == 0 && byte;
        out.text[length++] = (char)(is_escape ? byte : *at);
        at += is_escape ? 2 : 0;
    }
    out = address_text_tidy(out.text);
    const char *host_end = out.text[0] == '[' ? out.text + strcspn(out.text, "]") : out.text;
    for (char *end = out.text + strlen(out.text); end > host_end + 1 && strchr(" .,;!)]>'\"", end[-1]);) {
        *--end = '\0';
    }
    return out;
}

/* These return what is wrong, or NULL. */

static const char *read_fingerprint(const char *text, bool is_link, Fingerprint *out) {
    size_t length = 0;
    while (text[length] && strchr(FINGERPRINT_ALPHABET, tolower((unsigned char)text[length]))) { length++; }
    if (length == FINGERPRINT_LENGTH && !text[length]) {
        for (size_t at = 0; at < length; at++) { out->text[at] = (char)tolower((unsigned char)text[at]); }
        return NULL;
    }
    bool is_other_fragment = is_link && length <= FRAGMENT_WORD_MAX && strlen(text) != FINGERPRINT_LENGTH;
    return is_other_fragment ? NULL : "the key's fingerprint after # has 20 letters and digits";
}

static const char *read_invite(const char *at, bool is_link, Invite *out) {
    HostName host;
    const char *problem = host_name_read(&at, &host);
    if (problem) { return problem; }
    text_copy(out->host, sizeof out->host, host.text);
    if (*at == ':') {
        at++;
        problem = port_read(&at, 1, &out->port);
        if (problem) { return problem; }
    }
    /* The WebSocket's own address is taken for its server's. */
    if (invite_names_web_socket(out) && strncmp(at, "/play", 5) == 0 && strchr("/#", at[5])) { at += 5; }
    if (*at == '/' && *++at && *at != '#') {
        if (strspn(at, LETTERS_AND_DIGITS) != ROOM_CODE_LENGTH) { return "a room code has 10 letters and digits"; }
        for (int i = 0; i < ROOM_CODE_LENGTH; i++) { out->code.text[i] = (char)toupper((unsigned char)*at++); }
        at += *at == '/';
    }
    if (*at == '#') { return read_fingerprint(at + 1, is_link, &out->fingerprint); }
    return *at ? "the form is HOST[:PORT][/CODE]" : NULL;
}

bool invite_parse(const char *text, Invite *out, Error *error) {
    Invite invite = {0};
    Line plain = address_text_tidy(text);
    const char *after_scheme = read_scheme(plain.text, &invite.scheme);
    bool is_link = after_scheme != NULL;
    if (is_link) { plain = unwrap_link(after_scheme); }
    invite.port = SCHEMES[invite.scheme].port;
    const char *problem = read_invite(plain.text, is_link, &invite);
    if (problem) {
        char shown[80];
        text_copy(shown, sizeof shown, text);
        return error_set(error, "\"%s\" is not a server address: %s", shown, problem);
    }
    *out = invite;
    return true;
}

bool invite_parse_site(const char *text, Invite *out) {
    return invite_parse(text, out, &(Error){0}) && (out->scheme == INVITE_HTTP || out->scheme == INVITE_HTTPS) &&
           !out->code.text[0] && !out->fingerprint.text[0];
}

InviteText invite_format(const Invite *invite) {
    char port[8] = "";
    if (invite->port != SCHEMES[invite->scheme].port) { snprintf(port, sizeof port, ":%u", invite->port); }
    bool is_v6 = strchr(invite->host, ':');
    InviteText out;
    snprintf(out.text, sizeof out.text, "%s%s%s%s%s%s%s%s%s",
             invite->scheme == INVITE_PLAIN ? "" : SCHEMES[invite->scheme].prefix, is_v6 ? "[" : "", invite->host,
             is_v6 ? "]" : "", port, invite->code.text[0] ? "/" : "", invite->code.text,
             invite->fingerprint.text[0] ? "#" : "", invite->fingerprint.text);
    return out;
}

Invite invite_server(const Invite *invite) {
    Invite server = *invite;
    server.code = (RoomCode){0};
    server.fingerprint = (Fingerprint){0};
    return server;
}

uint16_t invite_udp_port(const Invite *invite) {
    return invite->port == SCHEMES[invite->scheme].port ? DEFAULT_PORT : invite->port;
}
