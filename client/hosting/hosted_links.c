#include "hosting/hosted_links.h"

#include "core/text.h"

static const char *const CAUSES[] = {
    [PORT_NO_ROUTER] = "No router answered: UPnP and NAT-PMP may be switched off.",
    [PORT_REFUSED] = "Your router refused to open a port.",
    [PORT_NO_PUBLIC_ADDRESS] = "Your router is behind your provider's NAT, or another router.",
};

static Invite moved_to(Invite invite, Address address) {
    text_copy(invite.host, sizeof invite.host, ip_format(address.host).text);
    invite.port = address.port;
    return invite;
}

/* An IPv6 address has colons of its own. */
static bool names_port(const char *address) {
    const char *colon = strrchr(address, ':');
    return colon && (colon == strchr(address, ':') || colon[-1] == ']');
}

static bool offer_typed(HostedLinks *links, const HostStatus *host, const char *typed) {
    Invite given;
    if (!invite_parse(typed, &given, &(Error){0})) { return false; }
    links->link = links->at_home;
    memcpy(links->link.host, given.host, sizeof given.host);
    if (names_port(typed)) { links->link.port = given.port; }
    /* On a web server's own port, an http:// link would send the game's UDP elsewhere. */
    if (invite_udp_port(&links->link) != links->link.port) { links->link.scheme = INVITE_PLAIN; }
    error_set(&links->advice,
              "This link needs your router to forward UDP %sport %d to %s, unless the address is a VPN's.",
              links->link.scheme == INVITE_HTTP ? "and TCP " : "", links->link.port, address_format(host->nearby).text);
    return true;
}

static void offer_mapped(HostedLinks *links, const HostStatus *host) {
    links->link = moved_to(links->at_home, host->outer.v4.address);
    links->is_routers = true;
    if (host->outer.loops_back) { links->at_home = links->link; }
    if (host->outer.loops_back || !host->serves_page) {
        error_set(&links->advice, "Friends anywhere can join with this link, and nobody outside can without it.");
    } else {
        error_set(&links->advice,
                  "Friends anywhere can join with this link. A browser in your own home needs the QR code, or %s",
                  invite_format(&links->at_home).text);
    }
}

static void offer_what_is_left(HostedLinks *links, const OuterPorts *outer) {
    const char *cause = CAUSES[outer->v4.state];
    links->wants_server = true;
    if (!outer->v6.address.port) {
        error_set(&links->advice, "%s Friends elsewhere need a dedicated server. Those on your network can join at %s",
                  cause, invite_format(&links->at_home).text);
        return;
    }
    links->link = moved_to(links->at_home, outer->v6.address);
    error_set(&links->advice, "%s This link is only for friends with IPv6%s. Others need a dedicated server.", cause,
              outer->v6.state == PORT_OPEN ? "" : ", and your router may block it");
}

HostedLinks hosted_links(const HostStatus *host, const char *typed, RoomCode code) {
    Invite room = {.code = code, .scheme = host->serves_page ? INVITE_HTTP : INVITE_PLAIN};
    HostedLinks links = {.at_home = moved_to(room, host->nearby)};
    const OuterPorts *outer = &host->outer;
    if (host->audience == AUDIENCE_NEARBY) {
        if (offer_typed(&links, host, typed)) { return links; }
        links.link = links.at_home;
        error_set(&links.advice, "This link works on your own network. For friends elsewhere, host again for friends "
                                 "anywhere, or enter a public or VPN address.");
    } else if (outer->v4.state == PORT_OPEN) {
        offer_mapped(&links, host);
    } else if (outer->v4.state == PORT_ASKING || outer->v6.state == PORT_ASKING) {
        error_set(&links.advice, "Asking your router to let your friends in.");
    } else if (!offer_typed(&links, host, typed)) {
        offer_what_is_left(&links, outer);
    }
    return links;
}
