/* What friends are given in order to join the present room. */
#pragma once

#include "scenes/profile/address_book.h"
#include "scenes/screen.h"
#include "scenes/session.h"

/* Online only. It leads to the server's web page, where it has one.
 * A host's is the one of hosted_room_links, and so may have no host. */
Invite room_invite(const Session *session, const AddressBook *book);

/* To be read from the screen, and so without the key's fingerprint. */
InviteText invite_to_read(Invite invite);
InviteText room_invite_text(const Session *session, const AddressBook *book);

/* Who may come in, as a caption. */
const char *room_access_caption(const Session *session);

/* The leader's button that changes that, and what it does. */
MenuItem room_access_item(const Session *session, int id, Rect place);
void room_access_switch(const Session *session);

/* Copies the whole invite as a link, or says why there is none. */
void room_invite_copy(Screen *screen, const Session *session, const AddressBook *book);
