#include "scenes/session.h"

#include "core/text.h"
#include "local/ally.h"
#include "local/host.h"
#include "local/local.h"
#include "platform/name_lookup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* After a stall the embedded game goes on from near where the player last saw it. A frame is a stall when it takes
 * over twice as long as the one before, within these bounds, so frames that are all slow cost no game time. */
static const Micros STALL_MIN = 250 * MICROS_PER_MILLI, STALL_MAX = 2 * MICROS_PER_SECOND;

static const char *const ALLY_NAMES[PLAYERS_MAX - 1] = {"Ronin", "Lynx", "Halo"};

struct Session {
    SessionSetup plan;
    const Catalog *catalog;
    Micros now, last_span;
    Controls controls;
    Bot *autopilot;
    Local *local; /* Owns the client, when there is one. */
    Host *host;
    NameLookup *lookup;
    Address server;
    Ally *allies[PLAYERS_MAX - 1];
    Client *client;
    ClientStatus status; /* While there is no client. */
};

/* Experts would win the fight for a person. */
static BotConfig ally_bot(const SessionSetup *plan, int ally) {
    return (BotConfig){.skill = plan->autoplay ? SKILL_EXPERT : SKILL_AVERAGE, .seed = plan->seed + 1 + (uint64_t)ally};
}

static void embed(Session *session) {
    const SessionSetup *plan = &session->plan;
    session->local = local_create(&(LocalConfig){.catalog = session->catalog,
                                                 .level = plan->level,
                                                 .difficulty = plan->difficulty,
                                                 .party = 1 + plan->allies,
                                                 .seed = plan->seed});
    session->client = local_add_player(
        session->local,
        &(LocalPlayer){.name = plan->name, .controls = session->controls, .replays = plan->replays, .loads_art = true});
    for (int ally = 0; ally < plan->allies; ally++) {
        local_add_player(session->local, &(LocalPlayer){.name = ALLY_NAMES[ally], .bot = ally_bot(plan, ally)});
    }
}

static void open_room(Session *session) {
    SessionSetup *plan = &session->plan;
    char name[SERVER_NAME_SIZE];
    snprintf(name, sizeof name, "\u200E%s's room", plan->name);
    Error error;
    session->host = host_start(&(HostConfig){session->catalog, plan->scope, plan->host_key, name, plan->seed}, &error);
    if (!session->host) {
        session_fail(session, &error);
        return;
    }
    plan->invite.port = host_address(session->host).port;
    session->lookup = name_lookup_start(plan->invite.host, plan->invite.port);
}

Session *session_create(const SessionSetup *plan, const Catalog *catalog, Controls person) {
    Session *session = allocate(1, sizeof *session);
    *session = (Session){.plan = *plan, .catalog = catalog, .controls = person};
    if (plan->autoplay) {
        session->autopilot = bot_create((BotConfig){.skill = SKILL_EXPERT, .seed = plan->seed});
        session->controls = bot_controls(session->autopilot);
    }
    if (plan->online && plan->hosts) {
        open_room(session);
    } else if (plan->online) {
        session->lookup = name_lookup_start(plan->invite.host, plan->invite.port);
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
    for (size_t index = 0; index < COUNT_OF(session->allies); index++) {
        ally_stop(session->allies[index]);
        session->allies[index] = NULL;
    }
    host_stop(session->host);
    name_lookup_release(session->lookup);
    session->host = NULL;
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
    session->status = (ClientStatus){.state = CLIENT_CLOSED, .reason = DISCONNECT_LEFT, .why = *why};
    hang_up(session);
}

static JoinRequest request_of(const SessionSetup *plan) {
    JoinRequest join = {.mode = plan->invite.code.text[0] ? JOIN_BY_CODE : JOIN_QUICK,
                        .code = plan->invite.code,
                        .token = plan->token,
                        .spectates = plan->spectates,
                        .is_bot = plan->autoplay,
                        .level = plan->level,
                        .difficulty = plan->difficulty,
                        .party = plan->unattended ? 1 : 0};
    text_copy(join.name, sizeof join.name, plan->name);
    memcpy(join.password, plan->password, sizeof join.password);
    return join;
}

static void dial_once_found(Session *session) {
    Error error;
    LookupState state = name_lookup_poll(session->lookup, &session->server, &error);
    if (state == LOOKUP_PENDING) { return; }
    Link *link = state == LOOKUP_FOUND ? link_create_udp(&error) : NULL;
    if (!link) {
        session_fail(session, &error);
        return;
    }
    name_lookup_release(session->lookup);
    session->lookup = NULL;
    ClientConfig config = {.join = request_of(&session->plan),
                           .server = session->server,
                           .replays = session->plan.replays,
                           .catalog = session->catalog,
                           .loads_art = true,
                           .fingerprint = session->plan.invite.fingerprint,
                           .expects_key = session->plan.expects_key,
                           .server_key = session->plan.server_key};
    session->client = client_create(&config, link, session->now);
}

Micros session_clock_after(const Session *session, Micros span) {
    Micros stall = CLAMP(2 * session->last_span, STALL_MIN, STALL_MAX);
    return session->now + (session->plan.online ? span : MIN(span, stall));
}

Micros session_advance(Session *session, Micros span, bool paused) {
    if (session->local && paused) { return 0; }
    Micros passed = session_clock_after(session, span) - session->now;
    session->now += passed;
    session->last_span = span;
    if (session->lookup) { dial_once_found(session); }
    if (session->local) {
        local_advance(session->local, passed);
    } else if (session->client) {
        client_update(session->client, session->now, session->controls);
    }
    return passed;
}

const ClientStatus *session_status(const Session *session) {
    return session->client ? client_status(session->client) : &session->status;
}

Client *session_client(Session *session) { return session->client; }
const Frame *session_frame(const Session *session) { return session->client ? client_frame(session->client) : NULL; }
const World *session_world(const Session *session) { return session->local ? local_world(session->local) : NULL; }

Address session_hosted_at(const Session *session) { return session->host ? host_address(session->host) : (Address){0}; }

bool session_add_ally(Session *session, Error *error) {
    size_t index = 0;
    while (index < COUNT_OF(session->allies) && session->allies[index]) { index++; }
    if (index == COUNT_OF(session->allies)) { return error_set(error, "Three bots are already in or on their way."); }
    const ClientStatus *status = session_status(session);
    ClientConfig config = {.join = {.mode = JOIN_BY_CODE, .code = status->code, .is_bot = true},
                           .server = session->server,
                           .catalog = session->catalog,
                           .fingerprint = session->plan.invite.fingerprint,
                           .expects_key = true,
                           .server_key = status->server_key};
    text_copy(config.join.name, sizeof config.join.name, ALLY_NAMES[index]);
    memcpy(config.join.password, session->plan.password, sizeof config.join.password);
    session->allies[index] = ally_start(&config, ally_bot(&session->plan, (int)index), error);
    return session->allies[index] != NULL;
}

bool session_tend_allies(Session *session, Error *error) {
    bool well = true;
    for (size_t index = 0; index < COUNT_OF(session->allies); index++) {
        const ClientStatus *ending = session->allies[index] ? ally_ending(session->allies[index]) : NULL;
        if (!ending) { continue; }
        if (ending->reason != DISCONNECT_KICKED && ending->reason != DISCONNECT_SERVER_STOPPING) {
            well = error_set(error, "The bot %s has no seat. %s", ALLY_NAMES[index], ending->why.text);
        }
        ally_stop(session->allies[index]);
        session->allies[index] = NULL;
    }
    return well;
}
