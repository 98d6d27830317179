#include "scenes/online/hosted_room.h"

#include <stdio.h>

HostedLinks hosted_room_links(const Session *session, const AddressBook *book) {
    HostStatus host = session_host_status(session);
    const ClientStatus *status = session_status(session);
    HostedLinks links = hosted_links(&host, book->public_address.text, status->code);
    links.link.fingerprint = fingerprint_of(&status->server_key);
    return links;
}

void hosted_room_print(const Session *session, const AddressBook *book, HostedLinks *printed) {
    if (!session || !session_hosts(session) || !session_status(session)->code.text[0]) { return; }
    HostedLinks links = hosted_room_links(session, book);
    InviteText link = invite_format(&links.link);
    if (links.link.host[0] && strcmp(link.text, invite_format(&printed->link).text) != 0) {
        puts(link.text);
        fflush(stdout);
    }
    if (strcmp(links.advice.text, printed->advice.text) != 0) { fprintf(stderr, "%s\n", links.advice.text); }
    *printed = links;
}
