/* The App's side of online play: going to a room, and what the address book learns on the way. */
#pragma once

#include "protocol/lan.h"
#include "protocol/room_life.h"
#include "scenes/online/chat.h"
#include "scenes/profile/address_book.h"

typedef enum { LOBBY_PARTY, LOBBY_INVITE, LOBBY_CHAT, LOBBY_BOARD, LOBBY_PANEL_COUNT } LobbyPanel;

/* Starts zeroed. */
typedef struct {
    AddressBook book;
    LanSearch search;
    int search_page;
    PublicKey offered_key; /* That differs from the pinned one. */
    /* Of the present session. */
    bool met;
    RoomCode room;
    SeatToken token;
    Invite seated_at;  /* The plan may already be the next session's when this one ends. */
    BoardChoice board; /* Asked for. */
    Chat chat;
    LobbyPanel lobby_tab; /* Where there is room for only one. */
    int kicked_seat;      /* While the leader is asked whether to kick, like the name. */
    char kicked_name[PLAYER_NAME_SIZE];
} Online;

/* Each starts a session. An invite with no code is a quick match. */
void online_join(App *app, Invite invite);
void online_host(App *app);

/* Opens the scene that asks for an invite, with `text` to begin from. */
void online_ask_for_invite(App *app, const char *text);

/* Joins the invite in that scene, or shows there what is wrong with it. */
void online_join_by_text(App *app);

/* Before each session: gives the plan the pinned key, and the token of a seat that was lost or left there. */
void online_prepare(App *app);

/* Call at every update: searches nearby for as long as that scene shows. */
void online_browse(App *app);

/* Call at every update of a session, before its state has chosen the scene. */
void online_follow(App *app);

/* After each session. */
void online_finish(App *app);

/* The seat that a game left behind without leaving, or NULL. */
const HeldSeat *online_lost_seat(const App *app);

/* Counts that seat as left. */
void online_let_seat_go(App *app);

/* Pins `offered_key`, and joins again. */
void online_trust_offered_key(App *app);

/* Takes HOST[:PORT], or nothing for the local address. */
bool online_set_public_address(App *app, const char *text, Error *error);

/* What friends should be given for the present room. */
Invite online_invite(const App *app);

/* Copies it as a link. */
void online_copy_invite(App *app);
