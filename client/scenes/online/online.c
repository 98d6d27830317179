#include "scenes/online/online.h"

#include "core/text.h"
#include "platform/system.h"
#include "scenes/profile/profile.h"
#include "scenes/ui/notice.h"

#include <sodium.h>
#include <stdio.h>

static AddressBook *fresh_book(App *app) {
    profile_refresh(app, &ADDRESS_BOOK_STORE, &app->online.book);
    return &app->online.book;
}

static void save_book(App *app) { profile_save(app, &ADDRESS_BOOK_STORE, &app->online.book); }

static bool keeps_pins(const SessionSetup *plan) { return plan->online && !plan->hosts && !plan->autoplay; }

static void aim_at(SessionSetup *plan, const Invite *invite) {
    /* One server's password is never offered to another. */
    if (plan->invite.host[0] && !invites_share_server(&plan->invite, invite)) { plan->password[0] = '\0'; }
    plan->invite = *invite;
    plan->online = true;
    plan->hosts = false;
    plan->level = (Name){0};
}

void online_join(App *app, Invite invite) {
    aim_at(&app->plan, &invite);
    app_play(app);
}

void online_join_by_text(App *app) {
    Invite invite;
    Error error;
    if (invite_parse(app->entry.text, &invite, &error)) {
        online_join(app, invite);
    } else {
        app->entry.problem = as_sentence(error.text);
    }
}

void online_ask_for_invite(App *app, const char *text) {
    entry_start(&app->entry, text, sizeof(InviteText), false);
    app_open(app, &JOIN_SCENE);
}

void online_host(App *app) {
    AddressBook *book = fresh_book(app);
    if (sodium_is_zero(book->host_secret, sizeof book->host_secret)) {
        memcpy(book->host_secret, server_key_generate().secret, sizeof book->host_secret);
        save_book(app);
    }
    SessionSetup *plan = &app->plan;
    aim_at(plan, &(Invite){.host = "127.0.0.1", .port = DEFAULT_PORT});
    plan->hosts = true;
    plan->spectates = false;
    plan->password[0] = '\0';
    plan->host_key = server_key_from_secret(book->host_secret);
    plan->difficulty = (Difficulty)app->settings.values[SETTING_DIFFICULTY];
    app_play(app);
}

const HeldSeat *online_lost_seat(const App *app) {
    const HeldSeat *seat = &app->online.book.seat;
    return seat->invite.code.text[0] && !system_runs_other_process(seat->process) ? seat : NULL;
}

static bool tokens_equal(SeatToken a, SeatToken b) { return memcmp(&a, &b, sizeof a) == 0; }

static void note_left(App *app, Invite server, SeatToken token) {
    AddressBook *book = fresh_book(app);
    address_book_set_left(book, &server, token);
    if (tokens_equal(book->seat.token, token)) { book->seat = (HeldSeat){0}; }
    save_book(app);
}

void online_let_seat_go(App *app) { note_left(app, app->online.book.seat.invite, app->online.book.seat.token); }

void online_prepare(App *app) {
    SessionSetup *plan = &app->plan;
    plan->expects_key = false;
    plan->token = (SeatToken){0};
    if (!keeps_pins(plan)) { return; }
    const AddressBook *book = fresh_book(app);
    if (!plan->spectates && online_lost_seat(app) && invites_share_server(&book->seat.invite, &plan->invite)) {
        online_let_seat_go(app);
    }
    const KnownServer *known = address_book_find(book, &plan->invite);
    if (!known) { return; }
    plan->expects_key = true;
    plan->server_key = known->key;
    if (!plan->spectates) { plan->token = known->left; }
}

/* The key is pinned at the first answer, even a refusal, so a password typed next goes to the same server. */
static void note_server(App *app, const ClientStatus *status) {
    Online *online = &app->online;
    bool has_answered = !sodium_is_zero(status->server_key.bytes, sizeof(PublicKey)) && !status->key_differs;
    if (!has_answered || (online->met && strcmp(online->room.text, status->code.text) == 0)) { return; }
    online->met = true;
    online->room = status->code;
    AddressBook *book = fresh_book(app);
    Invite invite = app->plan.invite;
    invite.code = status->code;
    address_book_meet(book, &invite, status->server_key);
    save_book(app);
}

static void note_seat(App *app, const ClientStatus *status) {
    if (app->plan.spectates || tokens_equal(app->online.token, status->token)) { return; }
    app->online.token = status->token;
    app->online.seated_at = app->plan.invite;
    AddressBook *book = fresh_book(app);
    book->seat = (HeldSeat){app->plan.invite, status->token, system_process_id()};
    book->seat.invite.code = status->code;
    /* The seat that was left may be this one, and another window must not take it. */
    address_book_set_left(book, &app->plan.invite, (SeatToken){0});
    save_book(app);
}

void online_browse(App *app) {
    if (app->scene != &NEARBY_SCENE && app->online.search.is_open) { lan_search_close(&app->online.search); }
    lan_search_update(&app->online.search, app->now);
}

void online_follow(App *app) {
    Error error;
    if (!session_tend_allies(app->session, &error)) { notice_problem(app, &error); }
    if (!app->plan.online || !session_client(app->session)) { return; }
    if (keeps_pins(&app->plan)) {
        note_server(app, session_status(app->session));
        note_seat(app, session_status(app->session));
    }
    chat_follow(app);
}

void online_finish(App *app) {
    Online *online = &app->online;
    if (!tokens_equal(online->token, (SeatToken){0})) { note_left(app, online->seated_at, online->token); }
    lan_search_close(&online->search);
    online->met = false;
    online->room = (RoomCode){0};
    online->token = (SeatToken){0};
    online->board = (BoardChoice){0};
    online->chat = (Chat){0};
    online->lobby_tab = LOBBY_PARTY;
}

void online_trust_offered_key(App *app) {
    AddressBook *book = fresh_book(app);
    address_book_meet(book, &app->plan.invite, app->online.offered_key);
    /* A seat's token is only for the key that gave it. */
    if (invites_share_server(&book->seat.invite, &app->plan.invite)) { book->seat = (HeldSeat){0}; }
    save_book(app);
    app_play(app);
}

bool online_set_public_address(App *app, const char *text, Error *error) {
    Invite invite;
    if (text[0] && !invite_parse(text, &invite, error)) { return false; }
    if (strchr(text, '/')) { return error_set(error, "give only the address, and a port if the router's differs"); }
    text_copy(fresh_book(app)->public_address.text, sizeof(InviteText), text);
    save_book(app);
    return true;
}

static Invite hosted_invite(const App *app) {
    Address own = session_hosted_at(app->session);
    const char *public_address = app->online.book.public_address.text;
    Invite invite = {0};
    if (!invite_parse(public_address, &invite, &(Error){0})) {
        text_copy(invite.host, sizeof invite.host, ip_format(own.host).text);
        invite.port = own.port;
    }
    if (!strchr(public_address, ':')) { invite.port = own.port; }
    return invite;
}

void online_copy_invite(App *app) {
    char link[sizeof INVITE_SCHEME + sizeof(InviteText)];
    snprintf(link, sizeof link, INVITE_SCHEME "%s", app_invite(app).text);
    app_copy(app, link);
}

Invite online_invite(const App *app) {
    Invite invite = app->plan.hosts ? hosted_invite(app) : app->plan.invite;
    invite.code = session_status(app->session)->code;
    return invite;
}
