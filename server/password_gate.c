#include "server/password_gate.h"

#include "protocol/join_messages.h"

PasswordGate password_gate_create(const char *password, SessionId session) {
    return (PasswordGate){.state = password ? GATE_UNASKED : GATE_PASSED, .session = session};
}

void password_gate_ask(PasswordGate *gate, const char *password, Link *link, PeerId peer) {
    gate->check = password_check_begin(password, &gate->session);
    gate->state = GATE_ASKED;
    Message message;
    wire_password_challenge(message_begin(&message, TAG_PASSWORD), &gate->check.challenge);
    message_send(&message, link, peer, CHANNEL_CONTROL);
}

bool password_gate_receive(PasswordGate *gate, Wire *wire) {
    PasswordProof proof = {0};
    wire_password_proof(wire, &proof);
    if (!wire_finish(wire) || gate->state != GATE_ASKED) { return false; }
    gate->state = password_check_passes(&gate->check, &gate->session, &proof) ? GATE_PASSED : GATE_FAILED;
    return true;
}
