/* What friends are given in order to join the present room. */
#pragma once

#include "scenes/profile/address_book.h"
#include "scenes/screen.h"
#include "scenes/session.h"

/* Online only. For a host it names the book's public address, if there is one. */
Invite room_invite(const Session *session, const AddressBook *book);
InviteText room_invite_text(const Session *session, const AddressBook *book);

/* Copies it as a link. */
void room_invite_copy(Screen *screen, const Session *session, const AddressBook *book);
