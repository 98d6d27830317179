#include "scenes/online/lobby_panels.h"

#include "core/text.h"
#include "protocol/gauntlet_score.h"
#include "scenes/online/hosted_room.h"
#include "scenes/online/mute_menu.h"
#include "scenes/online/room_invite.h"
#include "scenes/profile/grade.h"
#include "scenes/screens/party.h"
#include "scenes/ui/qr_code.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

#define COLOR_READY color_hex(0x7DFFD0)
enum { MARGIN = 20, BOARD_ROWS = 5 };

static void draw_panel(Canvas *canvas, Rect place, const char *caption) {
    canvas_rect(canvas, place, color_fade(COLOR_PANEL, 0.8F));
    draw_frame(canvas, place, 1, COLOR_PANEL_EDGE);
    canvas_gradient_across(canvas, (Rect){place.x, place.y, place.width * 0.6F, 2}, COLOR_ACCENT,
                           color_fade(COLOR_ACCENT, 0));
    draw_capitals(canvas, caption, vec(place.x + MARGIN, place.y + 24), style_caption(ALIGN_LEFT, COLOR_ACCENT));
}

Rect lobby_seat_place(Rect party, int seat) {
    float pitch = (party.height - PARTY_ROW_HEIGHT) / (PLAYERS_MAX - 1);
    return (Rect){party.x, party.y + MIN(pitch, 72) * (float)seat, party.width, PARTY_ROW_HEIGHT};
}

static void draw_seat_status(Canvas *canvas, const Frame *frame, int seat, Vec at) {
    const Avatar *avatar = &frame->avatars[seat];
    TextStyle style = {FONT_BOLD, 14, 1.5F, ALIGN_RIGHT, COLOR_ACCENT, 0};
    const char *role = seat == frame->leader ? "LEADER" : "BOT";
    if (seat != frame->leader && !avatar->is_bot) {
        role = avatar->ready ? "READY" : "NOT READY";
        style.color = avatar->ready ? COLOR_READY : COLOR_TEXT_DIM;
    }
    canvas_text(canvas, role, vec(at.x, at.y - 10), style);
    canvas_text(canvas, avatar->connected ? line_of("%d ms", avatar->ping_millis).text : "AWAY", vec(at.x, at.y + 10),
                (TextStyle){FONT_BOLD, 14, 1, ALIGN_RIGHT, COLOR_TEXT_DIM, 0});
}

void lobby_draw_party(View *view, Vec size, const Frame *frame, Rect place) {
    Canvas *canvas = view_canvas(view);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        Rect plate = lobby_seat_place(place, seat);
        float buttons = frame_leads(frame) || (frame_is_own(frame, seat) && !frame->spectating) ? 140 : 32;
        draw_party_row(view, size, frame, seat, plate, buttons + 98, 1);
        if (!avatar->seated) { continue; }
        draw_seat_status(canvas, frame, seat, vec(plate.x + plate.width - buttons, rect_centre(plate).y));
    }
}

void lobby_draw_chat(const Chat *chat, const Bindings *bindings, const Devices *devices, Canvas *canvas, Rect place) {
    draw_panel(canvas, place, chat_is_logged(chat) ? "Chat is logged by the host" : "Chat");
    TextStyle style = {FONT_TEXT, 15, 0, ALIGN_RIGHT, COLOR_TEXT_DIM, place.width - 110};
    Device device = devices->in_use == DEVICE_PAD ? DEVICE_PAD : DEVICE_KEYS;
    char keys[128];
    snprintf(keys, sizeof keys, "Press %s to talk, and in a fight %s to ping.",
             bindings_label(bindings, devices, CONTROL_CHAT, device).text,
             bindings_label(bindings, devices, CONTROL_PING, device).text);
    if (devices->in_use != DEVICE_TOUCH && !chat_is_logged(chat) && !mute_menu_is_offered(chat)) {
        canvas_text(canvas, keys, vec(place.x + place.width - 20, place.y + 24), style);
    }
    if (chat->line_count == 0) {
        canvas_text(canvas, "Nobody has spoken yet.", vec_add(rect_centre(place), vec(0, 12)),
                    style_body(ALIGN_CENTRE, COLOR_TEXT_DIM));
    }
    chat_draw_lines(chat, canvas, (Rect){place.x + 20, place.y + 48, place.width - 40, place.height - 60}, false);
}

static bool has_page(const Session *session) { return client_talk(session_client(session))->about.has_page; }

static Error guests_advice(const Session *session) {
    if (has_page(session)) {
        return (Error){"Friends open this link in a browser, with nothing to install. A phone can scan the code. "
                       "With every seat taken, they can still watch."};
    }
    return (Error){"Anyone who can reach this server can join with the invite, before the fight or during it. "
                   "With every seat taken, they can still watch."};
}

void lobby_draw_invite(const Session *session, const AddressBook *book, Canvas *canvas, Rect place) {
    float x = rect_centre(place).x, width = place.width - 2 * MARGIN;
    draw_panel(canvas, place, "Friends join with");
    InviteText invite = room_invite_text(session, book);
    TextStyle style = {FONT_BOLD, 22, 0, ALIGN_CENTRE, COLOR_TEXT, width};
    draw_text_to_fit(canvas, invite.text, vec(x, place.y + 61), style);
    Rect below = {place.x + MARGIN, place.y + 136, width, place.height - 142};
    bool hosts = session_hosts(session);
    HostedLinks hosted = hosts ? hosted_room_links(session, book) : (HostedLinks){0};
    if (has_page(session) && (!hosts || hosted.link.host[0])) {
        draw_qr_code(canvas, (hosts ? invite_format(&hosted.at_home) : invite).text,
                     (Rect){below.x - 6, below.y, below.height, below.height});
        below.x += below.height + 6;
        below.width -= below.height + 6;
    }
    Error advice = hosts ? hosted.advice : guests_advice(session);
    style = (TextStyle){FONT_TEXT, 16, 0, ALIGN_CENTRE, hosted.wants_server ? COLOR_TEXT : COLOR_TEXT_DIM, below.width};
    /* It may end in a link, which must stay on one line. */
    draw_paragraph(canvas, advice.text, rect_centre(below), style_to_fit(canvas, strrchr(advice.text, ' '), style));
}

static void draw_board_entry(Canvas *canvas, const Board *board, int rank, Vec at, float width) {
    const BoardEntry *entry = &board->entries[rank];
    char text[PLAYERS_MAX * (PLAYER_NAME_SIZE + 2)];
    TextStyle style = {FONT_BOLD, 17, 1, ALIGN_LEFT, rank ? COLOR_TEXT : COLOR_PARRY, 0};
    snprintf(text, sizeof text, "%d", rank + 1);
    canvas_text(canvas, text, at, style);
    style.align = ALIGN_RIGHT;
    Line result = line_of("%s", run_time_format(entry->millis).text);
    if (entry->reached) {
        result =
            line_of("%s, %s", gauntlet_score_text(entry->reached).text, minutes_and_seconds(entry->millis / 1000).text);
    }
    width -= canvas_text(canvas, result.text, vec(at.x + width, at.y), style);
    size_t length = 0;
    for (int member = 0; member < board->choice.party; member++) {
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "%s%s", member ? ", " : "", entry->names[member]);
    }
    canvas_text(canvas, text, vec(at.x + 30, at.y), (TextStyle){FONT_TEXT, 17, 0, ALIGN_LEFT, COLOR_TEXT, width - 44});
}

void lobby_draw_board(const Frame *frame, const Board *board, const BoardChoice *asked, Canvas *canvas, Rect place) {
    char party[32] = "SOLO";
    if (asked->party > 1) { snprintf(party, sizeof party, "PARTY OF %d", asked->party); }
    draw_panel(canvas, place, frame->gauntlet.day ? "Today's best here" : "Best times here");
    if (!asked->party || !board_choices_equal(asked, &board->choice)) { return; }
    canvas_text(canvas, party, vec(place.x + place.width - MARGIN, place.y + 24),
                style_caption(ALIGN_RIGHT, COLOR_TEXT_DIM));
    if (board->count == 0) {
        canvas_text(canvas, "None yet. Set the first.", vec_add(rect_centre(place), vec(0, 12)),
                    style_body(ALIGN_CENTRE, COLOR_TEXT_DIM));
    }
    for (int rank = 0; rank < MIN(board->count, BOARD_ROWS); rank++) {
        draw_board_entry(canvas, board, rank, vec(place.x + MARGIN, place.y + 62 + 29 * (float)rank),
                         place.width - 2 * MARGIN);
    }
}
