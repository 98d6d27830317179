#include "scenes/online/keyring.h"

#include "platform/clock.h"
#include "platform/system.h"

#include <sodium.h>

/* A game that is hosted again so soon keeps its invite, unless someone who has it was kicked. */
enum { HOSTED_CODE_SECONDS = 12 * 60 * 60 };

static AddressBook *fresh_book(Keyring *keyring) {
    profile_refresh(keyring->profile, PROFILE_BOOK);
    return &keyring->profile->book;
}

static void save_book(Keyring *keyring) { profile_save(keyring->profile, PROFILE_BOOK); }

static bool tokens_equal(SeatToken a, SeatToken b) { return memcmp(&a, &b, sizeof a) == 0; }

const HeldSeat *keyring_lost_seat(const Keyring *keyring) {
    const HeldSeat *seat = &keyring->profile->book.seat;
    return seat->invite.code.text[0] && !system_runs_other_process(seat->process) ? seat : NULL;
}

static void note_left(Keyring *keyring, Invite server, SeatToken token) {
    AddressBook *book = fresh_book(keyring);
    address_book_set_left(book, &server, token);
    if (tokens_equal(book->seat.token, token)) { book->seat = (HeldSeat){0}; }
    save_book(keyring);
}

void keyring_let_seat_go(Keyring *keyring) {
    const HeldSeat *seat = &keyring->profile->book.seat;
    note_left(keyring, seat->invite, seat->token);
}

static ServerKey own_key(Keyring *keyring) {
    AddressBook *book = fresh_book(keyring);
    if (sodium_is_zero(book->host_secret, sizeof book->host_secret)) {
        memcpy(book->host_secret, server_key_generate().secret, sizeof book->host_secret);
        save_book(keyring);
    }
    return server_key_from_secret(book->host_secret);
}

/* The pinned key, and the token of a seat that was lost or left there. */
static void recall_server(Keyring *keyring, const SessionSetup *setup, Credentials *credentials) {
    const AddressBook *book = fresh_book(keyring);
    bool takes_seat = !setup->spectates && !setup->browses;
    if (takes_seat && keyring_lost_seat(keyring) && invites_share_server(&book->seat.invite, &setup->invite)) {
        keyring_let_seat_go(keyring);
    }
    const KnownServer *known = address_book_find(book, &setup->invite);
    if (!known) { return; }
    credentials->expects_key = true;
    credentials->server_key = known->key;
    if (takes_seat) { credentials->token = known->left; }
}

Credentials keyring_credentials(Keyring *keyring, const SessionSetup *setup, bool autoplay) {
    Credentials credentials = {0};
    keyring->keeps_pins = setup->kind == SESSION_JOIN && !autoplay;
    keyring->hosts = setup->kind == SESSION_HOST;
    if (setup->kind == SESSION_SOLO) { return credentials; }
    credentials.own_key = own_key(keyring);
    if (keyring->hosts) {
        const AddressBook *book = &keyring->profile->book;
        if (clock_wall_seconds() - book->hosted_at < HOSTED_CODE_SECONDS) {
            credentials.hosted_room = book->hosted_room;
        }
        return credentials;
    }

    /* One server's password is never offered to another. */
    if (keyring->server.host[0] && !invites_share_server(&keyring->server, &setup->invite)) {
        keyring->password[0] = '\0';
    }
    keyring->server = setup->invite;
    keyring->server.fingerprint = (Fingerprint){0}; /* The pin takes its place, and the player may change that. */
    memcpy(credentials.password, keyring->password, sizeof credentials.password);
    if (keyring->keeps_pins) { recall_server(keyring, setup, &credentials); }
    return credentials;
}

/* The key is pinned at the first answer, even a refusal, so a password typed next goes to the same server. */
static void note_server(Keyring *keyring, const ClientStatus *status) {
    bool has_answered = !sodium_is_zero(status->server_key.bytes, sizeof(PublicKey)) && !status->key_differs &&
                        status->reason != DISCONNECT_WRONG_KEY;
    if (!has_answered || (keyring->met && strcmp(keyring->room.text, status->code.text) == 0)) { return; }
    keyring->met = true;
    keyring->room = status->code;
    Invite invite = keyring->server;
    AddressBook *book = fresh_book(keyring);
    const KnownServer *known = address_book_find(book, &invite);
    invite.code = known && !status->code.text[0] ? known->invite.code : status->code;
    address_book_meet(book, &invite, status->server_key);
    save_book(keyring);
}

static void note_seat(Keyring *keyring, const ClientStatus *status) {
    if (tokens_equal(keyring->token, status->token)) { return; }
    keyring->token = status->token;
    AddressBook *book = fresh_book(keyring);
    book->seat = (HeldSeat){keyring->server, status->token, system_process_id()};
    book->seat.invite.code = status->code;
    /* The seat that was left may be this one, and another window must not take it. */
    address_book_set_left(book, &keyring->server, (SeatToken){0});
    save_book(keyring);
}

static void note_hosted_room(Keyring *keyring) {
    AddressBook *book = fresh_book(keyring);
    book->hosted_room = keyring->room;
    if (keyring->has_kicked) { book->hosted_room = (RoomCode){0}; }
    book->hosted_at = clock_wall_seconds();
    save_book(keyring);
}

void keyring_follow(Keyring *keyring, const Session *session) {
    const ClientStatus *status = session_status(session);
    if (keyring->hosts && status->code.text[0] && (!keyring->room.text[0] || status->has_kicks > keyring->has_kicked)) {
        keyring->room = status->code;
        keyring->has_kicked = status->has_kicks;
        note_hosted_room(keyring);
    }
    if (!keyring->keeps_pins || !session_client(session)) { return; }
    note_server(keyring, status);
    if (!session_setup(session)->spectates) { note_seat(keyring, status); }
}

void keyring_finish(Keyring *keyring) {
    if (!tokens_equal(keyring->token, (SeatToken){0})) { note_left(keyring, keyring->server, keyring->token); }
    if (keyring->hosts && keyring->room.text[0]) { note_hosted_room(keyring); }
    keyring->met = keyring->has_kicked = false;
    keyring->room = (RoomCode){0};
    keyring->token = (SeatToken){0};
}

void keyring_trust(Keyring *keyring, const Invite *server, PublicKey key) {
    AddressBook *book = fresh_book(keyring);
    address_book_meet(book, server, key);
    /* A seat's token is only for the key that gave it. */
    if (invites_share_server(&book->seat.invite, server)) { book->seat = (HeldSeat){0}; }
    save_book(keyring);
}
