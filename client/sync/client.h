/* One player's connection: joins a room, keeps the clock, predicts and interpolates, and offers a Frame.
 * Reads no clock and never blocks. */
#pragma once

#include "content/catalog.h"
#include "protocol/join.h"
#include "protocol/messages.h"
#include "protocol/pack_messages.h"
#include "sync/frame.h"
#include "sync/replay_sink.h"
#include "sync/room_talk.h"
#include "sync/show_clock.h"
#include "sync/stats.h"

typedef enum {
    CLIENT_CONNECTING,
    CLIENT_LOADING,
    CLIENT_PLAYING,
    CLIENT_REJOINING, /* The connection dropped; the last Frame, if any, stays while it dials again. */
    CLIENT_CLOSED,
} ClientState;

typedef struct {
    ClientState state;
    float loaded_share;      /* While loading: how much of the server's content has come. */
    const Content *content;  /* Once it has all come. Lasts until the state is next CLIENT_LOADING. */
    PackList packs;          /* The server's art and sound for it. */
    RoomCode code;           /* Once the room is known. */
    SeatToken token;         /* Likewise. With the code, it regains the seat after the game restarts. */
    bool is_open;            /* Likewise: quick match may put strangers in the room. */
    bool has_kicks;          /* Likewise: the room bars someone. */
    PublicKey server_key;    /* Once the server has answered. */
    bool key_differs;        /* When closed: it is not the key that was expected, so nothing was sent. */
    DisconnectReason reason; /* When closed. */
    Error why;               /* When closed or rejoining: a sentence for the player. */
} ClientStatus;

typedef struct Client Client;

typedef struct {
    JoinRequest join;
    Address server;
    Name fighter;           /* Its id; empty for the default. */
    const Catalog *catalog; /* Content at hand, which need not be downloaded. Must outlive the client. */
    bool loads_art;         /* Stay in CLIENT_LOADING until client_art_loaded. */
    Micros rejoin_patience; /* How long to seek a lost connection; 0 for as long as the seat waits. */
    bool awaits_restart;    /* Also seek a server that said that it was stopping. */
    uint8_t player_secret[PLAYER_SECRET_SIZE]; /* Makes an identity for each server. Zero for a new, random one. */
    uint32_t player_number;                    /* Among those who share the secret. */
    Fingerprint fingerprint;                   /* From the invite: a server with another key is told nothing. */
    bool expects_key;                          /* The one that this server had before. */
    PublicKey server_key;
    ReplaySink replays;        /* A reconnection begins a new one. */
    GauntletSetup gauntlet;    /* For a room that it asks to play that, if it leads. */
    SharedClock *shared_clock; /* For players at one screen, or NULL. Must outlive the client. */
    Client *first_player;      /* At that screen, whose replays take this one's commands too; or NULL. Likewise. */
} ClientConfig;

/* Dials at once. Takes ownership of `link`. */
Client *client_create(const ClientConfig *config, Link *link, Micros now);

/* Leaves the room, giving up the seat. */
void client_destroy(Client *client);

/* Receives, asks `controls` for a command for each tick that has passed, and sends. */
void client_update(Client *client, Micros now, Controls controls);

const ClientStatus *client_status(const Client *client);
const ClientStats *client_stats(const Client *client);

const RoomTalk *client_talk(const Client *client);

/* NULL until play begins, and again while the next level loads. */
const Frame *client_frame(const Client *client);

/* Asks for the archive of one of `packs`, and gives as much as has come. That lasts until another is asked for, or
 * client_art_loaded. */
Bytes client_fetch_pack(Client *client, int index);

/* For the present `content` and `packs`. It holds through a reconnection. */
void client_art_loaded(Client *client);

/* Whether the next two are heeded: for the leader, and for any player while the leader is away. */
bool client_may_start(const Client *client);

/* Starts a waiting run, retries a lost one, or plays a won one again. */
void client_start_run(Client *client);
void client_choose_level(Client *client, LevelChoice choice);

/* Starts a new run whose bosses begin at `phase`; above 0 it is untimed. Only the leader is heeded. */
void client_practise(Client *client, int phase);

/* Applies from the player's next spawn, and only if easier than the room's. Lasts as long as the seat. */
void client_choose_difficulty(Client *client, Difficulty difficulty);
Difficulty client_chosen_difficulty(const Client *client); /* At first, the hardest. */

/* By id. It applies at once outside a fight, and otherwise when the fight ends. It lasts through changes of level and
 * reconnections. A server that lacks the fighter gives its default. */
void client_choose_fighter(Client *client, const char *id);

/* From view/paint/scarf_colours.h. It lasts as the fighter does. */
void client_wear_colour(Client *client, int colour);

/* For all who play at this screen. It ends with the lobby, the level or the connection. */
void client_set_readiness(Client *client, Readiness readiness);

/* For the room's next Gauntlet, from whoever may start. */
void client_set_up_gauntlet(Client *client, GauntletSetup setup);

/* Takes that one of the own seat's offer, for good. */
void client_pick_boon(Client *client, int slot);

/* Only the leader is heeded. */
void client_set_open(Client *client, bool open);
void client_kick(Client *client, int seat);

/* The answer appears in client_talk. */
void client_ask_for_levels(Client *client);

/* The answer appears in client_talk. Of several questions in quick succession, the last is always answered.
 * When a run sets a best time, the room gets a CHAT_NOTICE once the server has saved it. */
void client_ask_for_board(Client *client, BoardChoice choice);

/* For a client that browses, once it has had the first page. The answer appears in client_talk. The server hangs up
 * on one that has not asked for 15 s. */
void client_ask_for_rooms(Client *client, int page);

/* For the leader of a private room, after a run whose time was saved: puts it on the server's web page. */
bool client_may_publish(const Client *client);
void client_publish(Client *client);

/* Heeded in the lobby. */
void client_rename(Client *client, const char *name);

void client_say(Client *client, const char *text);
void client_ping(Client *client);

/* A spectator follows the next player, or for -1 the one before. */
void client_follow_next(Client *client, int way);
