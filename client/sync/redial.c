#include "sync/redial.h"

static const Micros DEFAULT_PATIENCE = 120 * MICROS_PER_SECOND; /* As long as a seat waits. */
/* The link would take much longer to notice that a router has given us a new port. */
static const Micros SILENCE_MAX = 6 * MICROS_PER_SECOND;
static const Micros STALL_MIN = MICROS_PER_SECOND; /* Between two updates. */
static const Micros REFUSAL_PAUSE = 3 * MICROS_PER_SECOND;
enum { STALL_REDIALS_MAX = 6, EARLY_TRIES_MAX = 4 };

Redial redial_create(const ClientConfig *config, Micros now) {
    return (Redial){.patience = config->rejoin_patience ? config->rejoin_patience : DEFAULT_PATIENCE,
                    .awaits_restart = config->awaits_restart,
                    .updated_at = now};
}

void redial_note_dial(Redial *redial, Micros now) {
    redial->heard_at = now;
    redial->dials_at = REDIAL_NEVER;
    redial->has_answer = redial->has_stalled = false;
}

void redial_note_heard(Redial *redial, Micros now) {
    redial->heard_at = now;
    redial->has_answer = true;
}

static bool plan_after_stall(Redial *redial, Micros now) {
    if (!redial->has_stalled || redial->stall_redials == STALL_REDIALS_MAX) { return false; }
    redial->stall_redials++;
    redial->dials_at = now;
    return true;
}

void redial_note_update(Redial *redial, const ClientStatus *status, Micros now) {
    Micros stall = MAX(0, now - redial->updated_at - STALL_MIN);
    redial->updated_at = now;
    redial->heard_at += stall; /* It does not count as the server's silence. */
    redial->has_stalled |= stall > 0;
    /* By now the server has forgotten the dial, and waiting for its answer would only cost time. */
    if (stall > STALL_MIN && !redial->has_answer && status->state == CLIENT_CONNECTING) {
        plan_after_stall(redial, now);
    }
}

bool redial_finds_silence(Redial *redial, bool expected, Micros now) {
    /* Until it has an answer, the link decides when to give up. */
    if (!expected || !redial->has_answer) { redial->heard_at = now; }
    return now - redial->heard_at > SILENCE_MAX;
}

bool disconnect_is_outage(DisconnectReason reason) {
    return reason == DISCONNECT_LOST || reason == DISCONNECT_NO_ANSWER || reason == DISCONNECT_TOO_SLOW;
}

/* After a restart everyone comes at once, and a spectator or a host's guest may come before the room is there. */
static bool may_be_too_early(DisconnectReason reason) {
    return reason == DISCONNECT_TOO_MANY || reason == DISCONNECT_SERVER_FULL || reason == DISCONNECT_NO_SUCH_ROOM;
}

bool redial_plan(Redial *redial, const ClientStatus *status, DisconnectReason reason, Micros now) {
    bool is_outage = disconnect_is_outage(reason);
    if (!status->code.text[0]) { return is_outage && plan_after_stall(redial, now); }
    bool is_rejoining = status->state == CLIENT_REJOINING;
    bool awaits_restart = reason == DISCONNECT_SERVER_STOPPING && redial->awaits_restart;
    /* A server says that it is stopping for as long as other rooms fight on, so each time the wait begins anew. */
    if (!is_rejoining || awaits_restart) {
        redial->gives_up_at = now + redial->patience;
        redial->early_tries = 0;
    }
    bool is_early = is_rejoining && may_be_too_early(reason) && redial->early_tries++ < EARLY_TRIES_MAX;
    if (!(is_outage || awaits_restart || is_early) || now >= redial->gives_up_at) { return false; }
    redial->dials_at = is_outage ? now : now + REFUSAL_PAUSE;
    return true;
}
