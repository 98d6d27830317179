#include "scenes/session.h"

#include "core/text.h"
#include "local/ally.h"
#include "platform/name_lookup.h"
#include "protocol/invite_link.h"
#include "protocol/lan_locator.h"
#include "scenes/companions.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* After a stall the embedded game goes on from near where the player last saw it. A frame is a stall when it takes
 * over twice as long as the one before, within these bounds, so frames that are all slow cost no game time. */
static const Micros STALL_MIN = 250 * MICROS_PER_MILLI, STALL_MAX = 2 * MICROS_PER_SECOND;

const char *const ALLY_NAMES[PLAYERS_MAX - 1] = {"Ronin", "Lynx", "Halo"};

struct Session {
    SessionConfig config;
    char name[PLAYER_NAME_SIZE];
    CouchPlayer *player;
    Companions companions;
    Micros now, last_span;
    Micros first_fought; /* 0 until then. */
    bool has_asked_to_practise;
    Controls controls;
    Bot *autopilot;
    Local *local; /* Owns the client, when there is one. */
    Host *host;
    NameLookup *lookup;
    Address server;
    LanLocator locator;
    Ally *allies[PLAYERS_MAX - 1];
    Client *embedded_allies[PLAYERS_MAX - 1];
    ClientStatus status; /* While there is no client. */
};

/* Experts would win the fight for a person. */
static BotConfig ally_bot(const LaunchOptions *options, int ally) {
    return (BotConfig){.skill = options->autoplay ? SKILL_EXPERT : SKILL_AVERAGE,
                       .seed = options->seed + 1 + (uint64_t)ally};
}

static int allies_wanted(const Session *session) {
    return MIN(session->config.setup.allies, COMPANIONS_MAX - companions_present(&session->companions));
}

/* Bots give their seats to people, and come back when those leave. */
static void fill_embedded_seats(Session *session) {
    Client **allies = session->embedded_allies;
    for (int ally = allies_wanted(session); ally < PLAYERS_MAX - 1; ally++) {
        if (allies[ally]) { local_remove_player(session->local, allies[ally]); }
        allies[ally] = NULL;
    }
    companions_embed(&session->companions, session->local);
    for (int ally = 0; ally < allies_wanted(session); ally++) {
        LocalPlayer bot = {.name = ALLY_NAMES[ally], .bot = ally_bot(&session->config.options, ally)};
        if (!allies[ally]) { allies[ally] = local_add_player(session->local, &bot); }
    }
}

static void embed(Session *session) {
    const SessionConfig *config = &session->config;
    const SessionSetup *setup = &config->setup;
    /* A room for practice has no party to wait for, so it starts only when asked. */
    int party = 1 + companions_present(&session->companions) + allies_wanted(session);
    session->local = local_create(&(LocalConfig){.catalog = config->catalog,
                                                 .level = setup->level,
                                                 .difficulty = setup->difficulty,
                                                 .party = setup->first_phase > 0 ? 0 : party,
                                                 .seed = config->options.seed,
                                                 .replays = config->replays,
                                                 .gauntlet = setup->gauntlet,
                                                 .gauntlet_saves = config->gauntlet_saves});
    LocalPlayer own = {.name = session->name,
                       .controls = session->controls,
                       .loads_art = true,
                       .shared_clock = &session->companions.clock};
    couch_player_connect(session->player, local_add_player(session->local, &own));
    fill_embedded_seats(session);
}

static bool start_hosting(Session *session, Error *error) {
    const SessionConfig *config = &session->config;
    char name[SERVER_NAME_SIZE];
    snprintf(name, sizeof name, "\u200E%s's room", session->name);
    HostConfig host = {.catalog = config->catalog,
                       .scope = config->options.scope,
                       .key = config->credentials.own_key,
                       .name = name,
                       .seed = config->options.seed,
                       .audience = config->setup.audience};
    session->host = host_start(&host, error);
    return session->host != NULL;
}

Invite session_server(const Session *session) {
    if (!session->host) { return session->config.setup.invite; }
    return (Invite){.host = "127.0.0.1", .port = host_status(session->host).nearby.port};
}

Session *session_create(const SessionConfig *config, CouchPlayer *player) {
    Session *session = allocate(1, sizeof *session);
    *session = (Session){.config = *config, .player = player, .controls = controller_controls(player->controller)};
    text_copy(session->name, sizeof session->name, config->name);
    companions_start(&session->companions, config->companions);
    if (config->options.autoplay) {
        session->autopilot = bot_create((BotConfig){.skill = SKILL_EXPERT, .seed = config->options.seed});
        session->controls = bot_controls(session->autopilot);
    }
    Error error;
    if (config->setup.kind == SESSION_SOLO) {
        embed(session);
    } else if (config->setup.kind == SESSION_HOST && !start_hosting(session, &error)) {
        session_fail(session, &error);
    } else {
        Invite server = session_server(session);
        session->lookup = name_lookup_start(server.host, server.port);
    }
    return session;
}

static void hang_up(Session *session) {
    companions_hang_up(&session->companions, session->local, true);
    companions_compose(&session->companions, NULL);
    if (session->local) {
        local_destroy(session->local);
    } else if (session->player->client) {
        client_destroy(session->player->client);
    }
    for (size_t index = 0; index < COUNT_OF(session->allies); index++) {
        ally_stop(session->allies[index]);
        session->allies[index] = NULL;
    }
    host_stop(session->host);
    name_lookup_release(session->lookup);
    lan_locator_stop(&session->locator);
    session->host = NULL;
    session->local = NULL;
    couch_player_connect(session->player, NULL);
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

static JoinRequest request_of(const Session *session) {
    const SessionConfig *config = &session->config;
    const SessionSetup *setup = &config->setup;
    JoinMode without_code = setup->opens_private ? JOIN_NEW_ROOM : JOIN_QUICK;
    JoinRequest join = {.mode = setup->invite.code.text[0] ? JOIN_BY_CODE : without_code,
                        .code = session->host ? config->credentials.hosted_room : setup->invite.code,
                        .token = config->credentials.token,
                        .spectates = setup->spectates,
                        .browses = setup->browses,
                        .listed_room = setup->listed_room,
                        .is_bot = config->options.autoplay,
                        .level = setup->level,
                        .difficulty = setup->difficulty,
                        .needs_difficulty = setup->needs_difficulty,
                        .party = MAX(setup->party, config->options.unattended ? 1 : 0),
                        .couch = session->companions.couch,
                        .companions = setup->spectates ? 0 : companions_present(&session->companions)};
    text_copy(join.name, sizeof join.name, session->name);
    memcpy(join.password, config->credentials.password, sizeof join.password);
    return join;
}

/* A script is better served by a prompt failure. */
static bool awaits_restart(const Session *session) { return !session->host && !session->config.options.unattended; }

static Link *link_to_server(const Session *session) {
    Invite server = session_server(session);
    return link_create_for(&server);
}

static void dial(Session *session) {
    ClientConfig config = {.join = request_of(session),
                           .server = session->server,
                           .gauntlet = session->config.setup.gauntlet,
                           .replays = session->config.replays,
                           .shared_clock = &session->companions.clock,
                           .catalog = session->config.catalog,
                           .loads_art = true,
                           .awaits_restart = awaits_restart(session),
                           .fingerprint = session->config.setup.invite.fingerprint,
                           .expects_key = session->config.credentials.expects_key,
                           .server_key = session->config.credentials.server_key};
    memcpy(config.player_secret, session->config.credentials.own_key.secret, sizeof config.player_secret);
    couch_player_connect(session->player, client_create(&config, link_to_server(session), session->now));
}

static void dial_once_found(Session *session) {
    Error error;
    LookupState state = name_lookup_poll(session->lookup, &session->server, &error);
    if (state == LOOKUP_FAILED) { session_fail(session, &error); }
    if (state != LOOKUP_FOUND) { return; }
    name_lookup_release(session->lookup);
    session->lookup = NULL;
    const SessionConfig *config = &session->config;
    lan_locator_start(&session->locator, config->options.scope, &config->setup.invite, session->server, session->now);
    dial(session);
}

/* Until the invite's address answers, its game may turn out to be in this home. */
static void dial_nearby_once_found(Session *session) {
    if (!sodium_is_zero(session_status(session)->server_key.bytes, sizeof(PublicKey))) {
        lan_locator_stop(&session->locator);
    }
    if (!lan_locator_update(&session->locator, session->now, &session->server)) { return; }
    client_destroy(session->player->client);
    couch_player_connect(session->player, NULL);
    dial(session);
}

/* For another connection to the room that the first player is in. */
static ClientConfig way_into_room(const Session *session) {
    const ClientStatus *status = session_status(session);
    ClientConfig config = {.join = {.mode = JOIN_BY_CODE, .code = status->code},
                           .server = session->server,
                           .catalog = session->config.catalog,
                           .awaits_restart = awaits_restart(session),
                           .expects_key = true,
                           .server_key = status->server_key};
    memcpy(config.join.password, session->config.credentials.password, sizeof config.join.password);
    return config;
}

static void follow_ally_fighters(Session *session, const Kits *kits) {
    for (int ally = 0; ally < PLAYERS_MAX - 1; ally++) {
        int fighter = settings_ally_fighter(session->player->settings, kits, ally);
        if (session->allies[ally]) { ally_choose_fighter(session->allies[ally], fighter); }
        if (session->embedded_allies[ally]) {
            client_choose_fighter(session->embedded_allies[ally], kits->fighters[fighter].label.id.text);
        }
    }
}

/* Everyone that this game has brought plays the fighter that the settings name. */
static void follow_fighters(Session *session) {
    for (int place = 0; place < (session->config.companions ? PLAYERS_MAX : 1); place++) {
        const CouchPlayer *player = place == 0 ? session->player : &session->config.companions[place - 1];
        if (!player->client) { continue; }
        client_choose_fighter(player->client, player->settings->fighter.text);
        client_wear_colour(player->client, player->settings->values[SETTING_COLOUR]);
    }
    const Content *content = session_content(session);
    if (content && session->player->client) { follow_ally_fighters(session, content->kits); }
}

static void follow_companions(Session *session) {
    companions_hang_up(&session->companions, session->local, false);
    ClientState state = session_status(session)->state;
    if (session->local) {
        fill_embedded_seats(session);
    } else if ((state == CLIENT_LOADING || state == CLIENT_PLAYING) && !session->config.setup.spectates) {
        ClientConfig way_in = way_into_room(session);
        memcpy(way_in.player_secret, session->config.credentials.own_key.secret, sizeof way_in.player_secret);
        way_in.first_player = session->player->client;
        Invite server = session_server(session);
        companions_dial(&session->companions, &server, &way_in, session->now);
    }
    companions_compose(&session->companions, session->player->client);
}

Micros session_clock_after(const Session *session, Micros span) {
    Micros stall = CLAMP(2 * session->last_span, STALL_MIN, STALL_MAX);
    return session->now + (session_is_online(session) ? span : MIN(span, stall));
}

Micros session_advance(Session *session, Micros span, bool paused) {
    if (session->local && paused) {
        follow_companions(session);
        return 0;
    }
    Micros passed = session_clock_after(session, span) - session->now;
    session->now += passed;
    session->last_span = span;
    host_update(session->host);
    for (size_t index = 0; index < COUNT_OF(session->allies); index++) { ally_update(session->allies[index]); }
    if (session->lookup) { dial_once_found(session); }
    if (session->locator.is_looking) { dial_nearby_once_found(session); }
    follow_fighters(session);
    if (session->local) {
        local_advance(session->local, passed);
    } else if (session->player->client) {
        client_update(session->player->client, session->now, session->controls);
        companions_update(&session->companions, session->now);
    }
    follow_companions(session);
    const Frame *frame = session_frame(session);
    if (!session->first_fought && frame && frame->run == RUN_FIGHTING) { session->first_fought = session->now; }
    int phase = session->config.setup.first_phase;
    if (phase > 0 && frame && session_status(session)->state == CLIENT_PLAYING && !session->has_asked_to_practise) {
        client_practise(session_client(session), phase);
        session->has_asked_to_practise = true;
    }
    return passed;
}

const SessionSetup *session_setup(const Session *session) { return &session->config.setup; }
bool session_autoplays(const Session *session) { return session->config.options.autoplay; }
Micros session_time_fought(const Session *session) { return session->now - session->first_fought; }

const Content *session_content(const Session *session) {
    if (session_is_online(session) || session_status(session)->content) { return session_status(session)->content; }
    return catalog_find(session->config.catalog, session->config.setup.level.text);
}

const ClientStatus *session_status(const Session *session) {
    return session->player->client ? client_status(session->player->client) : &session->status;
}

Client *session_client(const Session *session) { return session->player->client; }
const Frame *session_frame(const Session *session) { return couch_frame_get(&session->companions.frame); }
const World *session_world(const Session *session) { return session->local ? local_world(session->local) : NULL; }

HostStatus session_host_status(const Session *session) {
    return session->host ? host_status(session->host) : (HostStatus){0};
}

void session_return_to_lobby(const Session *session) {
    const Frame *frame = session_frame(session);
    client_choose_level(session_client(session), (LevelChoice){frame_level(frame), frame->difficulty, false});
}

bool session_add_ally(Session *session, Error *error) {
    size_t index = 0;
    while (index < COUNT_OF(session->allies) && session->allies[index]) { index++; }
    if (index == COUNT_OF(session->allies)) { return error_set(error, "Three bots are already in or on their way."); }
    ClientConfig config = way_into_room(session);
    config.join.is_bot = true;
    text_copy(config.join.name, sizeof config.join.name, ALLY_NAMES[index]);
    int fighter = settings_ally_fighter(session->player->settings, session_frame(session)->content->kits, (int)index);
    session->allies[index] =
        ally_start(link_to_server(session), &config, ally_bot(&session->config.options, (int)index), fighter);
    return true;
}

int session_ally_seat(const Session *session, int ally) {
    for (int seat = 0; seat < PLAYERS_MAX && session->allies[ally]; seat++) {
        const Avatar *avatar = &session_frame(session)->avatars[seat];
        if (avatar->is_bot && strcmp(avatar->name, ALLY_NAMES[ally]) == 0) { return seat; }
    }
    return -1;
}

bool session_tend_allies(Session *session, Error *error) {
    bool well = true;
    for (size_t index = 0; index < COUNT_OF(session->allies); index++) {
        const ClientStatus *ending = session->allies[index] ? ally_ending(session->allies[index]) : NULL;
        if (!ending) { continue; }
        if (ending->reason != DISCONNECT_KICKED && ending->reason != DISCONNECT_SERVER_STOPPING &&
            ending->reason != DISCONNECT_HOST_LEFT) {
            well = error_set(error, "The bot %s has no seat. %s", ALLY_NAMES[index], ending->why.text);
        }
        ally_stop(session->allies[index]);
        session->allies[index] = NULL;
    }
    return well;
}
