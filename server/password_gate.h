/* Asking one connection for the server's password. It gets one challenge, and so one guess. */
#pragma once

#include "link/password_proof.h"
#include "protocol/messages.h"

typedef enum { GATE_UNASKED, GATE_ASKED, GATE_FAILED, GATE_PASSED } GateState;

typedef struct {
    GateState state;
    SessionId session;
    PasswordCheck check;
} PasswordGate;

/* `password` is NULL for a server that has none. */
PasswordGate password_gate_create(const char *password, SessionId session);

void password_gate_ask(PasswordGate *gate, const char *password, Link *link, PeerId peer);

/* False for a malformed proof, or one that was not asked for. The client learns the result only by joining. */
bool password_gate_receive(PasswordGate *gate, Wire *wire);
