#include "scenes/companions.h"

#include "core/text.h"
#include "protocol/invite_link.h"

#include <sodium.h>

static int place_count(const Companions *companions) { return companions->players ? COMPANIONS_MAX : 0; }

void companions_start(Companions *companions, CouchPlayer *players) {
    *companions = (Companions){.players = players, .couch = 1 + (int32_t)randombytes_uniform(INT32_MAX)};
}

int companions_present(const Companions *companions) {
    int count = 0;
    for (int index = 0; index < place_count(companions); index++) { count += companions->players[index].is_present; }
    return count;
}

void companions_hang_up(Companions *companions, Local *local, bool all) {
    for (int index = 0; index < place_count(companions); index++) {
        CouchPlayer *player = &companions->players[index];
        if (!player->client || (player->is_present && !all)) { continue; }
        if (local) {
            local_remove_player(local, player->client);
        } else {
            client_destroy(player->client);
        }
        couch_player_connect(player, NULL);
    }
}

void companions_embed(Companions *companions, Local *local) {
    for (int index = 0; index < place_count(companions); index++) {
        CouchPlayer *player = &companions->players[index];
        if (!player->is_present || player->client) { continue; }
        LocalPlayer wanted = {.name = player->settings->name,
                              .controls = controller_controls(player->controller),
                              .shared_clock = &companions->clock,
                              .is_companion = true};
        couch_player_connect(player, local_add_player(local, &wanted));
    }
}

void companions_dial(Companions *companions, const Invite *server, const ClientConfig *way_in, Micros now) {
    for (int index = 0; index < place_count(companions); index++) {
        CouchPlayer *player = &companions->players[index];
        if (!player->is_present || player->client) { continue; }
        ClientConfig config = *way_in;
        config.join.couch = companions->couch;
        config.join.is_companion = true;
        config.player_number = 1 + (uint32_t)index;
        config.shared_clock = &companions->clock;
        text_copy(config.join.name, sizeof config.join.name, player->settings->name);
        couch_player_connect(player, client_create(&config, link_create_for(server), now));
    }
}

void companions_update(Companions *companions, Micros now) {
    for (int index = 0; index < place_count(companions); index++) {
        const CouchPlayer *player = &companions->players[index];
        if (player->client) { client_update(player->client, now, controller_controls(player->controller)); }
    }
}

void companions_compose(Companions *companions, const Client *first) {
    const Client *clients[COMPANIONS_MAX] = {0};
    for (int index = 0; index < place_count(companions); index++) {
        clients[index] = companions->players[index].client;
    }
    couch_frame_compose(&companions->frame, first, clients);
}
