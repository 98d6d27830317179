#include "protocol/invite_link.h"

#include "core/text.h"
#include "link/fallback_port.h"
#include "link/web_socket_port.h"

Link *link_create_for(const Invite *invite) {
    Invite server = invite_server(invite);
    server.scheme = invite_is_secure(invite) ? INVITE_WSS : INVITE_WS;
    DatagramPort *web_socket = web_socket_port_create(line_of("%s/play", invite_format(&server).text).text);
    DatagramPort *udp = invite_names_web_socket(invite) ? NULL : udp_port_create(&(Error){0});
    uint16_t udp_number = invite_udp_port(invite) == invite->port ? 0 : invite_udp_port(invite);
    return link_create_on(udp ? fallback_port_create(udp, udp_number, web_socket) : web_socket);
}
