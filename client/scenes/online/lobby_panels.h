/* The lobby's panels: the party, the invite with what friends need in order to use it, the chat, and the best times. */
#pragma once

#include "scenes/online/chat.h"
#include "scenes/profile/address_book.h"

Rect lobby_seat_place(Rect party, int seat);

/* `size` is the screen's. */
void lobby_draw_party(View *view, Vec size, const Frame *frame, Rect place);
void lobby_draw_chat(const Chat *chat, const Bindings *bindings, const Devices *devices, Canvas *canvas, Rect place);
void lobby_draw_invite(const Session *session, const AddressBook *book, Canvas *canvas, Rect place);

/* Leaves it empty until `board` is the one that was `asked` for. */
void lobby_draw_board(const Frame *frame, const Board *board, const BoardChoice *asked, Canvas *canvas, Rect place);
