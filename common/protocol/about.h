/* What a server tells each player of itself: where its web page is, its host's message, and whether it logs
 * chat. */
#pragma once

#include "protocol/invite.h"
#include "protocol/room_life.h"

/* Zero is a server with none of these. */
typedef struct {
    bool has_page;
    int32_t page_port;     /* 0 when it is the one that was dialled. */
    InviteText public_url; /* What links begin with. Empty for the address that each player dialled. */
    InviteText nearby_url; /* The same in place of "localhost", and told only to players on the server's machine. */
    char motd[CHAT_TEXT_SIZE];
    bool logs_chat;
} ServerAbout;

struct Wire;
void wire_about(struct Wire *wire, ServerAbout *about);

/* `dialled` as a link to the server's page, or unchanged if it has none. */
Invite invite_to_share(const Invite *dialled, const ServerAbout *about);
