#include "server/public_view.h"

#include "content/board_hash.h"
#include "core/text.h"
#include "server/open_rooms.h"
#include "server/state.h"

#include <stdlib.h>

static void add_room(PublicView *view, const Room *room) {
    PublicRoom *shown = &view->rooms[view->room_count++];
    shown->listing = room_listing(room);
    memset(shown->listing.leader, 0, sizeof shown->listing.leader);
    for (const Member *member = room->members; !view->has_password && member < room->members + PLAYERS_MAX; member++) {
        if (member->taken) { memcpy(shown->names[shown->name_count++], member->name, PLAYER_NAME_SIZE); }
    }
}

PublicView *public_view_create(const Server *server) {
    const Lobby *lobby = &server->lobby;
    const Catalog *catalog = lobby->config.catalog;
    PublicView *view = allocate(1, sizeof *view);
    *view = (PublicView){.has_password = lobby->config.password != NULL,
                         .today = server_today(server),
                         .level_count = catalog->level_count,
                         .rooms = allocate((size_t)lobby->room_count + 1, sizeof(PublicRoom)),
                         .levels = allocate((size_t)catalog->level_count, sizeof(PublicLevel))};
    text_copy(view->name, sizeof view->name, lobby->config.name ? lobby->config.name : "");
    if (!view->has_password) { memcpy(view->message, lobby->config.about.motd, sizeof view->message); }
    for (int index = 0; index < lobby->room_count; index++) {
        const Room *room = lobby->rooms[index];
        if (room_is_listed(room)) {
            add_room(view, room);
            view->players += room_connected_count(room);
        } else {
            view->private_rooms += room_connected_count(room) > 0;
        }
    }
    for (int index = 0; index < catalog->level_count; index++) {
        const Content *content = catalog->levels[index];
        PublicLevel *level = &view->levels[index];
        *level = (PublicLevel){{.id = content->level.id}, board_hash(catalog, content)};
        memcpy(level->entry.title, content->level.title, sizeof level->entry.title);
    }
    return view;
}

void public_view_destroy(PublicView *view) {
    if (!view) { return; }
    free(view->rooms);
    free(view->levels);
    free(view);
}

const PackOffer *public_packs(const Server *server) {
    static const PackOffer NONE;
    const ServerConfig *config = &server->lobby.config;
    return config->password ? &NONE : &config->catalog->offer;
}
