/* The links to the room that this game hosts. */
#pragma once

#include "hosting/hosted_links.h"
#include "scenes/profile/address_book.h"
#include "scenes/session.h"

/* The one to send has the key's fingerprint. */
HostedLinks hosted_room_links(const Session *session, const AddressBook *book);

/* For a host at a terminal: prints the link on stdout and the advice on stderr, whenever one differs from `printed`.
 * Takes any session, or NULL. */
void hosted_room_print(const Session *session, const AddressBook *book, HostedLinks *printed);
