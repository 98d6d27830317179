#include "scenes/online/room_invite.h"

#include "core/text.h"
#include "scenes/online/hosted_room.h"

Invite room_invite(const Session *session, const AddressBook *book) {
    if (session_hosts(session)) { return hosted_room_links(session, book).link; }
    Invite invite = session_setup(session)->invite;
    invite.code = session_status(session)->code;
    invite.fingerprint = fingerprint_of(&session_status(session)->server_key);
    return invite_to_share(&invite, &client_talk(session_client(session))->about);
}

InviteText invite_to_read(Invite invite) {
    invite.fingerprint = (Fingerprint){0};
    return invite_format(&invite);
}

InviteText room_invite_text(const Session *session, const AddressBook *book) {
    Invite invite = room_invite(session, book);
    return invite.host[0] ? invite_to_read(invite) : (InviteText){"No link yet"};
}

const char *room_access_caption(const Session *session) {
    if (!session_status(session)->is_open) { return "Private room: invite only"; }
    return session_hosts(session) ? "Open to your own network" : "Open room: anyone may join";
}

MenuItem room_access_item(const Session *session, int id, Rect place) {
    bool is_open = session_status(session)->is_open;
    return (MenuItem){.id = id,
                      .place = place,
                      .label = is_open ? "Make private" : "Make open",
                      .hint = is_open ? "Only those with the invite will get in."
                                      : "Quick match may then bring strangers in."};
}

void room_access_switch(const Session *session) {
    client_set_open(session_client(session), !session_status(session)->is_open);
}

void room_invite_copy(Screen *screen, const Session *session, const AddressBook *book) {
    Invite invite = room_invite(session, book);
    if (!invite.host[0]) {
        notice_news(screen->notice, hosted_room_links(session, book).advice.text);
        return;
    }
    screen_copy(screen,
                line_of("%s%s", invite.scheme == INVITE_PLAIN ? INVITE_SCHEME : "", invite_format(&invite).text).text);
}
