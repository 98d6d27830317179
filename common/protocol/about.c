#include "protocol/about.h"

#include "core/text.h"
#include "protocol/wire.h"

void wire_about(Wire *wire, ServerAbout *about) {
    wire_bool(wire, &about->has_page);
    wire_int(wire, &about->page_port, 0, UINT16_MAX);
    wire_text(wire, about->public_url.text, sizeof about->public_url.text);
    wire_text(wire, about->nearby_url.text, sizeof about->nearby_url.text);
    wire_text(wire, about->motd, sizeof about->motd);
    wire_bool(wire, &about->logs_chat);
}

static bool names_own_machine(const char *host) {
    IpAddress ip;
    return ip_parse(host, &ip) ? ip_is_loopback(ip) || ip_is_any(ip) : text_equals_ignoring_case(host, "localhost");
}

Invite invite_to_share(const Invite *dialled, const ServerAbout *about) {
    if (!about->has_page) { return *dialled; }
    Invite link;
    if (!invite_parse_site(about->public_url.text, &link) &&
        !(names_own_machine(dialled->host) && invite_parse_site(about->nearby_url.text, &link))) {
        link = *dialled;
        link.scheme = invite_is_secure(dialled) ? INVITE_HTTPS : INVITE_HTTP;
        if (dialled->scheme == INVITE_PLAIN && about->page_port) { link.port = (uint16_t)about->page_port; }
    }
    link.code = dialled->code;
    link.fingerprint = dialled->fingerprint;
    return link;
}
