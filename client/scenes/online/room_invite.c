#include "scenes/online/room_invite.h"

#include "core/text.h"

static Invite hosted_invite(Address own, const char *public_address) {
    Invite invite = {0};
    if (!invite_parse(public_address, &invite, &(Error){0})) {
        text_copy(invite.host, sizeof invite.host, ip_format(own.host).text);
        invite.port = own.port;
    }
    if (!strchr(public_address, ':')) { invite.port = own.port; }
    return invite;
}

Invite room_invite(const Session *session, const AddressBook *book) {
    Invite invite = session_hosts(session) ? hosted_invite(session_hosted_at(session), book->public_address.text)
                                           : session_setup(session)->invite;
    invite.code = session_status(session)->code;
    return invite;
}

InviteText room_invite_text(const Session *session, const AddressBook *book) {
    Invite invite = room_invite(session, book);
    return invite_format(&invite);
}

void room_invite_copy(Screen *screen, const Session *session, const AddressBook *book) {
    screen_copy(screen, line_of(INVITE_SCHEME "%s", room_invite_text(session, book).text).text);
}
