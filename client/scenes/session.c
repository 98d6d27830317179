#include "scenes/session.h"

#include "core/text.h"
#include "local/local.h"
#include "scenes/lookup.h"

#include <stdlib.h>
#include <string.h>

/* After a longer stall the embedded game goes on from where the player last saw it. */
static const Micros EMBEDDED_STEP_MAX = 250 * MICROS_PER_MILLI;

static const char *const ALLY_NAMES[PLAYERS_MAX - 1] = {"Ronin", "Lynx", "Halo"};

struct Session {
    Plan plan;
    const Catalog *catalog;
    Micros now;
    Controls controls;
    Bot *autopilot;
    Local *local; /* Owns the client, when there is one. */
    Lookup *lookup;
    Client *client;
    ClientStatus status; /* While there is no client. */
};

static void embed(Session *session) {
    const Plan *plan = &session->plan;
    session->local = local_create(&(LocalConfig){.catalog = session->catalog,
                                                 .level = plan->level,
                                                 .difficulty = plan->difficulty,
                                                 .party = 1 + plan->allies,
                                                 .seed = plan->seed});
    session->client = local_add_player(
        session->local,
        &(LocalPlayer){.name = plan->name, .controls = session->controls, .replays = plan->replays, .loads_art = true});
    for (int ally = 0; ally < plan->allies; ally++) {
        /* Experts would win the fight for a person. */
        BotConfig bot = {.skill = plan->autoplay ? SKILL_EXPERT : SKILL_AVERAGE,
                         .seed = plan->seed + 1 + (uint64_t)ally};
        local_add_player(session->local, &(LocalPlayer){.name = ALLY_NAMES[ally], .bot = bot});
    }
}

Session *session_create(const Plan *plan, const Catalog *catalog, Controls person) {
    Session *session = allocate(1, sizeof *session);
    *session = (Session){.plan = *plan, .catalog = catalog, .controls = person};
    if (plan->autoplay) {
        session->autopilot = bot_create((BotConfig){.skill = SKILL_EXPERT, .seed = plan->seed});
        session->controls = bot_controls(session->autopilot);
    }
    if (plan->online) {
        session->lookup = lookup_start(&plan->invite);
    } else {
        embed(session);
    }
    return session;
}

static void hang_up(Session *session) {
    if (session->local) {
        local_destroy(session->local);
    } else if (session->client) {
        client_destroy(session->client);
    }
    lookup_release(session->lookup);
    session->local = NULL;
    session->client = NULL;
    session->lookup = NULL;
}

void session_destroy(Session *session) {
    if (!session) { return; }
    hang_up(session);
    if (session->autopilot) { bot_destroy(session->autopilot); }
    free(session);
}

void session_fail(Session *session, const Error *why) {
    session->status = (ClientStatus){.state = CLIENT_CLOSED, .farewell = FAREWELL_LEFT, .why = *why};
    hang_up(session);
}

static JoinRequest request_of(const Plan *plan) {
    JoinRequest join = {.mode = plan->invite.code.text[0] ? JOIN_BY_CODE : JOIN_QUICK,
                        .code = plan->invite.code,
                        .is_bot = plan->autoplay,
                        .level = plan->level,
                        .difficulty = plan->difficulty,
                        .party = plan->unattended ? 1 : 0};
    text_copy(join.name, sizeof join.name, plan->name);
    memcpy(join.password, plan->password, sizeof join.password);
    return join;
}

static void dial_once_found(Session *session) {
    Address server;
    Error error;
    LookupState state = lookup_poll(session->lookup, &server, &error);
    if (state == LOOKUP_PENDING) { return; }
    Link *link = state == LOOKUP_FOUND ? link_create_udp(&error) : NULL;
    if (!link) {
        session_fail(session, &error);
        return;
    }
    hang_up(session);
    ClientConfig config = {.join = request_of(&session->plan),
                           .server = server,
                           .replays = session->plan.replays,
                           .catalog = session->catalog,
                           .loads_art = true};
    session->client = client_create(&config, link, session->now);
}

Micros session_clock_after(const Session *session, Micros span) {
    return session->now + (session->plan.online ? span : MIN(span, EMBEDDED_STEP_MAX));
}

Micros session_advance(Session *session, Micros span, bool paused) {
    if (session->local && paused) { return 0; }
    span = session_clock_after(session, span) - session->now;
    session->now += span;
    if (session->lookup) { dial_once_found(session); }
    if (session->local) {
        local_advance(session->local, span);
    } else if (session->client) {
        client_update(session->client, session->now, session->controls);
    }
    return span;
}

const ClientStatus *session_status(const Session *session) {
    return session->client ? client_status(session->client) : &session->status;
}

Client *session_client(Session *session) { return session->client; }
const Frame *session_frame(const Session *session) { return session->client ? client_frame(session->client) : NULL; }
const World *session_world(const Session *session) { return session->local ? local_world(session->local) : NULL; }
