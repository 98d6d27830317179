/* When a Client dials again: after an outage, a restart of the server, or a stall of its own. */
#pragma once

#include "sync/client.h"

#define REDIAL_NEVER INT64_MAX

typedef struct {
    Micros patience; /* How long it tries for a room that it was in. */
    bool awaits_restart;
    Micros dials_at; /* REDIAL_NEVER unless a dial is planned. */
    Micros updated_at, heard_at, gives_up_at;
    bool has_answer, has_stalled; /* Since it last dialled. */
    int stall_redials, early_tries;
} Redial;

Redial redial_create(const ClientConfig *config, Micros now);

void redial_note_dial(Redial *redial, Micros now);
void redial_note_heard(Redial *redial, Micros now);

/* Call first in each update, so that it sees stalls. It may plan a dial. */
void redial_note_update(Redial *redial, const ClientStatus *status, Micros now);

/* Whether the server has been silent for too long, counting only time in which something was `expected` of it. */
bool redial_finds_silence(Redial *redial, bool expected, Micros now);

/* After a connection has ended for `reason`: plans the next dial, or returns false to give up. */
bool redial_plan(Redial *redial, const ClientStatus *status, DisconnectReason reason, Micros now);

/* Whether the connection just failed, and the server refused nothing. */
bool disconnect_is_outage(DisconnectReason reason);
