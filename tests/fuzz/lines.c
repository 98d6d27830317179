/* The shortest inputs: a pasted invite, whom a host names, and the files of a server's key, password and message. */
#include "fuzz/fuzz.h"

#include "link/address_range.h"
#include "ops/key_file.h"
#include "ops/motd.h"
#include "protocol/invite.h"
#include "protocol/password_file.h"
#include "server/names.h"

#include <stdlib.h>
#include <string.h>

static void run_invite(const uint8_t *data, size_t size) {
    char *text = memcpy(allocate(size + 1, 1), data, size);
    Invite invite, again;
    Error error;
    bool is_accepted = invite_parse(text, &invite, &error);
    free(text);
    require_of_seed(is_accepted, &error);
    if (!is_accepted) { return; }
    require(invite_parse(invite_format(&invite).text, &again, &error) && again.port == invite.port &&
                strcmp(again.host, invite.host) == 0 && strcmp(again.code.text, invite.code.text) == 0,
            "an invite that is passed on leads to the same room");
}

static void run_key(const uint8_t *data, size_t size) {
    ServerKey key;
    Error error;
    scratch_write("key", data, size);
    require_of_seed(key_file_open("key", &key, &error), &error);
}

static void run_password(const uint8_t *data, size_t size) {
    char password[PASSWORD_SIZE];
    Error error;
    scratch_write("password", data, size);
    bool is_accepted = password_file_read("password", password, &error);
    require_of_seed(is_accepted, &error);
    require(!is_accepted || (password[0] && !strpbrk(password, "\r\n")), "a password is one line");
}

static void run_motd(const uint8_t *data, size_t size) {
    char motd[CHAT_TEXT_SIZE];
    Error error;
    scratch_write("motd", data, size);
    bool is_accepted = motd_read_file("motd", motd, &error);
    require_of_seed(is_accepted, &error);
    require(!is_accepted || !strpbrk(motd, "\r\n"), "a message is one line");
}

static void run_name(const uint8_t *data, size_t size) {
    char *text = memcpy(allocate(size + 1, 1), data, size);
    AddressRange range, again;
    require(!address_range_parse_origins(text, &range) ||
                (address_range_parse_origins(address_range_format(range).text, &again) && again.bits == range.bits &&
                 ip_equal(again.address, range.address)),
            "a stored range is read back as the same");
    Identity identity;
    require(!identity_parse(text, &identity) || strlen(identity.text) == FINGERPRINT_LENGTH, "an identity is whole");
    require(names_look_alike(text, text), "a name looks like itself");
    name_is_default(text);
    free(text);
}

static void sow_motd(void) { seed_add_text("\xef\xbb\xbfTwo\r\nlines\r\n"); }

static void sow_name(void) {
    static const char *const NAMES[] = {"203.0.113.7/24", "[2001:db8::1]/48", "0123456789abcdefghjk", "Player 2",
                                        "\uFDFA"};
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) { seed_add_text(NAMES[index]); }
}

static void sow_invite(void) {
    seed_add_text(" riposte://arena.example:9000/abcdefghjk\n");
    seed_add_text("127.0.0.1/");
}

static void sow_key(void) {
    seed_add_text("{\"version\": 1, \"secret\": \"000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f\"}");
}

static void sow_password(void) { seed_add_text("\xef\xbb\xbfs\xc3\xa9same 1\r\n"); }

const FuzzTarget INVITE_TARGET = {"invite", sow_invite, run_invite, NULL, 600, MILLION};
const FuzzTarget KEY_TARGET = {"key", sow_key, run_key, NULL, 600, MILLION};
const FuzzTarget PASSWORD_TARGET = {"password", sow_password, run_password, NULL, 600, MILLION};
const FuzzTarget MOTD_TARGET = {"motd", sow_motd, run_motd, NULL, 600, MILLION};
const FuzzTarget NAME_TARGET = {"name", sow_name, run_name, NULL, 100, MILLION};
