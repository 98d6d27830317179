#include "link/disconnect_reason.h"

#include "link/link.h"

#include <inttypes.h>

Error disconnect_explain(DisconnectReason reason, uint32_t their_version) {
    static const char *const SENTENCES[DISCONNECT_REASON_COUNT] = {
        [DISCONNECT_LOST] = "The connection was lost.",
        [DISCONNECT_NO_ANSWER] = "The server did not answer: check the address, and that its port is open.",
        [DISCONNECT_LEFT] = "The other end closed the connection.",
        [DISCONNECT_BAD_MESSAGE] = "The connection carried a message that made no sense.",
        [DISCONNECT_TOO_SLOW] = "The connection was too slow to keep up.",
        [DISCONNECT_SERVER_FULL] = "The server is full.",
        [DISCONNECT_SERVER_STOPPING] = "The server is shutting down.",
        [DISCONNECT_ROOM_FULL] = "That room is full.",
        [DISCONNECT_NO_SUCH_ROOM] = "No room on this server has that code. Check the invite, or ask for a new one.",
        [DISCONNECT_NO_SUCH_LEVEL] = "This server does not have that level, or could not load it.",
        [DISCONNECT_WRONG_PASSWORD] = "The password is wrong.",
        [DISCONNECT_TOO_MANY] = "Too many connections or attempts came from your address: try again later.",
        [DISCONNECT_KICKED] = "You were removed from the room.",
        [DISCONNECT_BANNED] = "You are banned from this server.",
        [DISCONNECT_REPLACED] = "You took your seat again from another connection.",
        [DISCONNECT_GAME_HAS_OLD_RULES] = "The server plays by newer rules, so this game needs an update.",
        [DISCONNECT_SERVER_HAS_OLD_RULES] = "The server plays by older rules, so the server needs an update.",
        [DISCONNECT_WRONG_KEY] = "The server at that address is not the one that made this invite: ask for a new one.",
        [DISCONNECT_HOST_LEFT] = "The host closed the room.",
    };
    Error out;
    if (reason == DISCONNECT_WRONG_VERSION) {
        error_set(&out, "The server speaks protocol %" PRIu32 " and this game speaks %d, so %s needs an update.",
                  their_version, PROTOCOL_VERSION, their_version > PROTOCOL_VERSION ? "this game" : "the server");
    } else {
        error_set(&out, "%s", SENTENCES[(unsigned)reason < DISCONNECT_REASON_COUNT ? reason : DISCONNECT_LOST]);
    }
    return out;
}
