#include "protocol/join_messages.h"

#include "protocol/room_messages.h"
#include "sim/rules_version.h"

void wire_join(Wire *wire, JoinRequest *join) {
    if (!wire->reading) { join->rules = RULES_VERSION; }
    wire_int(wire, &join->rules, -1, INT32_MAX); /* What cannot be read comes out as the least. */
    WIRE_ENUM(wire, &join->mode, JOIN_MODE_COUNT);
    wire_text(wire, join->code.text, sizeof join->code.text);
    wire_bytes(wire, join->token.bytes, sizeof join->token.bytes);
    wire_text(wire, join->name, sizeof join->name);
    wire_bool(wire, &join->is_bot);
    wire_bool(wire, &join->audits);
    wire_bool(wire, &join->spectates);
    wire_text(wire, join->level.text, sizeof join->level.text);
    WIRE_ENUM(wire, &join->difficulty, DIFFICULTY_COUNT);
    wire_int(wire, &join->party, 0, PLAYERS_MAX);
    wire_bool(wire, &join->needs_difficulty);
    wire_bytes(wire, join->proof.key.bytes, sizeof join->proof.key.bytes);
    wire_bytes(wire, join->proof.signature, sizeof join->proof.signature);
    wire_int(wire, &join->couch, 0, INT32_MAX);
    wire_int(wire, &join->companions, 0, PLAYERS_MAX - 1);
    wire_bool(wire, &join->is_companion);
    wire_bool(wire, &join->browses);
    wire_int(wire, &join->listed_room, 0, INT32_MAX);
    wire_bool(wire, &join->returns);
    if (!join->returns) { return; }
    wire_bool(wire, &join->led);
    wire_room_settings(wire, &join->before);
}

void wire_password_challenge(Wire *wire, PasswordChallenge *challenge) {
    wire_bytes(wire, challenge->bytes, sizeof challenge->bytes);
}

void wire_password_proof(Wire *wire, PasswordProof *proof) {
    wire_bytes(wire, proof->point, sizeof proof->point);
    wire_bytes(wire, proof->tag, sizeof proof->tag);
}

void wire_welcome(Wire *wire, Welcome *welcome) {
    wire_text(wire, welcome->code.text, sizeof welcome->code.text);
    wire_int(wire, &welcome->visit, 0, INT32_MAX);
    wire_int(wire, &welcome->seat, 0, MEMBERS_MAX - 1);
    wire_bytes(wire, welcome->token.bytes, sizeof welcome->token.bytes);
    WIRE_ENUM(wire, &welcome->difficulty, DIFFICULTY_COUNT);
    wire_bytes(wire, welcome->content_hash.bytes, sizeof welcome->content_hash.bytes);
    wire_int(wire, &welcome->content_size, 1, BUNDLE_SIZE_MAX);
    wire_pack_list(wire, &welcome->packs);
}
