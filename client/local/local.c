#include "local/local.h"

#include "core/text.h"
#include "link/memory_network.h"
#include "protocol/messages.h"
#include "server/loadouts.h"

#include <assert.h>
#include <stdlib.h>

enum { LOCAL_PLAYERS_MAX = MEMBERS_MAX + 1 };

typedef struct {
    Client *client; /* NULL for an empty slot. */
    Link *link;     /* The client's. */
    Bot *bot;
    Controls controls;
    double clock_rate;
    Micros frozen_until;
    BoonSet boons;
    bool is_owed_boons;
} Player;

struct Local {
    LocalConfig config;
    MemoryNetwork *network;
    Server *server;
    Micros now, next_tick;
    Player players[LOCAL_PLAYERS_MAX];
    RoomCode code;
    void *replay; /* The one that `config.replays` is taking. */
};

static void *begin_replay(void *context, bool *wants_replay) {
    Local *local = context;
    local->replay = local->config.replays.begin(local->config.replays.context, local->config.level);
    *wants_replay = local->replay != NULL;
    return local;
}

static void write_replay(void *run, const uint8_t *bytes, size_t size) {
    const Local *local = run;
    local->config.replays.write(local->replay, bytes, size);
}

static void end_replay(void *run, const RunRecord *record) {
    (void)record;
    const Local *local = run;
    if (local->replay) { local->config.replays.end(local->replay); }
}

Local *local_create(const LocalConfig *config) {
    Local *local = allocate(1, sizeof *local);
    local->config = *config;
    local->network = memory_network_create(config->seed);
    ServerKey key = server_key_generate();
    ServerConfig server = {.catalog = config->catalog,
                           .rooms_max = 1,
                           .seed = config->seed,
                           .runs = config->runs,
                           .gauntlet_saves = config->gauntlet_saves};
    if (config->replays.begin) {
        server.runs = (RunSink){.context = local, .begin = begin_replay, .write = write_replay, .end = end_replay};
    }
    local->server = server_create(&server, link_listen_memory(local->network, server_peers_for(1), &key), 0);
    return local;
}

static void remove_player(Player *player) {
    client_destroy(player->client);
    if (player->bot) { bot_destroy(player->bot); }
    *player = (Player){0};
}

void local_destroy(Local *local) {
    if (!local) { return; }
    for (int index = 0; index < LOCAL_PLAYERS_MAX; index++) { remove_player(&local->players[index]); }
    server_destroy(local->server, local->now);
    memory_network_destroy(local->network);
    free(local);
}

static Player *player_of(Local *local, const Client *client) {
    Player *player = local->players;
    while (player < local->players + LOCAL_PLAYERS_MAX - 1 && player->client != client) { player++; }
    assert(player->client == client);
    return player;
}

static Micros time_for(const Local *local, const Player *player) {
    return (Micros)((double)local->now * player->clock_rate);
}

Client *local_add_player(Local *local, const LocalPlayer *wanted) {
    /* Until the room's code is known, quick match finds it, since it is the only one. */
    ClientConfig config = {.join = {.mode = local->code.text[0] ? JOIN_BY_CODE : JOIN_QUICK,
                                    .code = local->code,
                                    .spectates = wanted->spectates,
                                    .is_bot = !wanted->controls.command,
                                    .audits = wanted->audits,
                                    .level = local->config.level,
                                    .difficulty = local->config.difficulty,
                                    .party = local->config.party,
                                    .couch = wanted->shared_clock != NULL,
                                    .is_companion = wanted->is_companion},
                           .fighter = wanted->fighter,
                           .catalog = local->config.catalog,
                           .gauntlet = local->config.gauntlet,
                           .loads_art = wanted->loads_art,
                           .replays = wanted->replays,
                           .shared_clock = wanted->shared_clock,
                           .first_player = wanted->first_player};
    text_copy(config.join.name, sizeof config.join.name, wanted->name ? wanted->name : "");
    Player *player = player_of(local, NULL);
    player->bot = config.join.is_bot ? bot_create(wanted->bot) : NULL;
    player->controls = player->bot ? bot_controls(player->bot) : wanted->controls;
    player->boons = wanted->boons;
    player->is_owed_boons = boon_set_next(&wanted->boons, 0) < BOONS_MAX;
    player->clock_rate = 1 + (double)wanted->clock_error;
    player->link = link_create_memory(local->network, wanted->faults);
    link_set_memory_clock_error(player->link, (double)wanted->clock_error);
    player->client = client_create(&config, player->link, time_for(local, player));
    return player->client;
}

void local_remove_player(Local *local, Client *client) { remove_player(player_of(local, client)); }

void local_set_faults(Local *local, const Client *client, Faults faults) {
    link_set_memory_faults(player_of(local, client)->link, faults);
}

void local_freeze(Local *local, const Client *client, Micros span) {
    player_of(local, client)->frozen_until = local->now + span;
}

static void update_clients(Local *local, bool bots_too) {
    for (Player *player = local->players; player < local->players + LOCAL_PLAYERS_MAX; player++) {
        if (!player->client || local->now < player->frozen_until || (player->bot && !bots_too)) { continue; }
        client_update(player->client, time_for(local, player), player->controls);
        const ClientStatus *status = client_status(player->client);
        if (!status->code.text[0]) { continue; }
        local->code = status->code;
        if (player->is_owed_boons) { server_grant_boons(local->server, status->code, status->token, player->boons); }
        player->is_owed_boons = false;
    }
}

void local_advance(Local *local, Micros span) {
    Micros until = local->now + span;
    while (local->next_tick <= until) {
        local->now = local->next_tick;
        local->next_tick = server_update(local->server, local->now);
        update_clients(local, true);
    }
    if (local->now == until) { return; }
    /* Between ticks only a screen has anything to gain. */
    local->now = until;
    update_clients(local, false);
}

Micros local_now(const Local *local) { return local->now; }

const World *local_world(const Local *local) { return server_world(local->server, local->code); }
