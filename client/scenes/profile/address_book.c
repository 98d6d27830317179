#include "scenes/profile/address_book.h"

#include "core/text.h"

#include <sodium.h>
#include <string.h>

enum { SECONDS_PER_MINUTE = 60 };

bool invites_share_server(const Invite *a, const Invite *b) {
    return a->port == b->port && text_equals_ignoring_case(a->host, b->host);
}

const KnownServer *address_book_find(const AddressBook *book, const Invite *invite) {
    for (const KnownServer *known = book->servers; known < book->servers + book->server_count; known++) {
        if (invites_share_server(&known->invite, invite)) { return known; }
    }
    return NULL;
}

void address_book_set_left(AddressBook *book, const Invite *invite, SeatToken token) {
    const KnownServer *known = address_book_find(book, invite);
    if (known) { book->servers[known - book->servers].left = token; }
}

void address_book_meet(AddressBook *book, const Invite *invite, PublicKey key) {
    KnownServer met = {.invite = *invite, .key = key};
    const KnownServer *known = address_book_find(book, invite);
    if (known && memcmp(&known->key, &key, sizeof key) == 0) { met.left = known->left; }
    if (!known) { book->server_count = MIN(book->server_count + 1, KNOWN_SERVERS_MAX); }
    size_t later = (size_t)(known ? known - book->servers : book->server_count - 1);
    memmove(book->servers + 1, book->servers, later * sizeof met);
    book->servers[0] = met;
}

static Invite read_invite(Json object, const char *key) {
    Invite invite = {0};
    Error error;
    if (!invite_parse(json_text(object, key), &invite, &error)) { json_fail(json_at(object, key), "%s", error.text); }
    return invite;
}

static void read_book(Json root, void *value) {
    AddressBook *book = memset(value, 0, sizeof *book);
    Json list = json_list(root, "servers", 0, KNOWN_SERVERS_MAX);
    book->server_count = list.count;
    for (int index = 0; index < list.count; index++) {
        Json item = json_item(list, index);
        book->servers[index].invite = read_invite(item, "invite");
        store_read_bytes(item, "key", book->servers[index].key.bytes, sizeof(PublicKey));
        if (json_has(item, "left")) {
            store_read_bytes(item, "left", book->servers[index].left.bytes, sizeof(SeatToken));
        }
    }
    Json seat = json_at(root, "seat");
    if (seat.value) {
        book->seat.invite = read_invite(seat, "invite");
        store_read_bytes(seat, "token", book->seat.token.bytes, sizeof(SeatToken));
        book->seat.process = json_int(seat, "process", 1, INT32_MAX);
    }
    if (json_has(root, "host_secret")) {
        store_read_bytes(root, "host_secret", book->host_secret, sizeof book->host_secret);
    }
    json_copy_text(root, "public_address", book->public_address.text, sizeof(InviteText), "");
    mutes_read(root, &book->mutes);
    Json hosted = json_at(root, "hosted");
    if (hosted.value) {
        json_copy_text(hosted, "room", book->hosted_room.text, sizeof book->hosted_room.text, NULL);
        book->hosted_at = (int64_t)json_int(hosted, "minute", 0, INT32_MAX) * SECONDS_PER_MINUTE;
    }
}

static void write_book(json_t *root, const void *value) {
    const AddressBook *book = value;
    json_t *list = json_array();
    for (const KnownServer *known = book->servers; known < book->servers + book->server_count; known++) {
        json_array_append_new(list, json_pack("{s:s, s:o, s:o}", "invite", invite_format(&known->invite).text, "key",
                                              store_bytes(known->key.bytes, sizeof(PublicKey)), "left",
                                              store_bytes(known->left.bytes, sizeof(SeatToken))));
    }
    json_object_set_new(root, "servers", list);
    const HeldSeat *seat = &book->seat;
    if (seat->invite.code.text[0]) {
        json_object_set_new(root, "seat",
                            json_pack("{s:s, s:o, s:i}", "invite", invite_format(&seat->invite).text, "token",
                                      store_bytes(seat->token.bytes, sizeof(SeatToken)), "process", seat->process));
    }
    if (!sodium_is_zero(book->host_secret, sizeof book->host_secret)) {
        json_object_set_new(root, "host_secret", store_bytes(book->host_secret, sizeof book->host_secret));
    }
    json_object_set_new(root, "public_address", json_string(book->public_address.text));
    mutes_write(root, &book->mutes);
    if (book->hosted_room.text[0]) {
        int minute = (int)CLAMP(book->hosted_at / SECONDS_PER_MINUTE, 0, INT32_MAX);
        json_object_set_new(root, "hosted", json_pack("{s:s, s:i}", "room", book->hosted_room.text, "minute", minute));
    }
}

#define DIFFERS(a, b) (memcmp(&(a), &(b), sizeof(a)) != 0)

/* From the oldest, so that the latest ends up first. */
static void merge_servers(AddressBook *book, const AddressBook *before, const AddressBook *after) {
    for (int index = after->server_count - 1; index >= 0; index--) {
        const KnownServer *server = &after->servers[index], *old = address_book_find(before, &server->invite);
        bool has_new_key = !old || DIFFERS(old->key, server->key);
        bool was_met = has_new_key || old - before->servers > index ||
                       strcmp(old->invite.code.text, server->invite.code.text) != 0;
        const KnownServer *known = address_book_find(book, &server->invite);
        /* Only a player who was asked may replace a pinned key, and a token is only for the key that gave it. */
        if (known && DIFFERS(known->key, server->key) && !(old && has_new_key)) { continue; }
        if (was_met) { address_book_meet(book, &server->invite, server->key); }
        SeatToken old_left = old ? old->left : (SeatToken){0};
        if (DIFFERS(old_left, server->left)) { address_book_set_left(book, &server->invite, server->left); }
    }
}

static void merge_book(void *onto, const void *before_or_null, const void *after_value) {
    static const AddressBook EMPTY;
    AddressBook *book = onto;
    const AddressBook *before = before_or_null ? before_or_null : &EMPTY, *after = after_value;
    merge_servers(book, before, after);
    mutes_merge(&book->mutes, &before->mutes, &after->mutes);
    /* Leaving a seat does not forget one that another window has taken since. */
    bool has_seat = after->seat.invite.code.text[0];
    if (has_seat ? DIFFERS(before->seat.token, after->seat.token) || before->seat.process != after->seat.process
                 : !DIFFERS(before->seat.token, book->seat.token)) {
        book->seat = after->seat;
    }
    /* Friends have pinned the first. */
    if (sodium_is_zero(book->host_secret, sizeof book->host_secret)) {
        memcpy(book->host_secret, after->host_secret, sizeof book->host_secret);
    }
    if (strcmp(before->public_address.text, after->public_address.text) != 0) {
        book->public_address = after->public_address;
    }
    if (before->hosted_at != after->hosted_at || strcmp(before->hosted_room.text, after->hosted_room.text) != 0) {
        book->hosted_room = after->hosted_room;
        book->hosted_at = after->hosted_at;
    }
}

const Store ADDRESS_BOOK_STORE = {"online",  USER_DATA,  FILE_SECRET, 3, sizeof(AddressBook),
                                  read_book, write_book, merge_book};
