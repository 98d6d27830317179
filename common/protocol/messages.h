/* The game's messages, but for the two that flow during play (snapshot.h and commands.h).
 * Each wire_ function both writes and reads its message, after the tag. docs/protocol.md lists them. */
#pragma once

#include "protocol/join.h"
#include "protocol/wire.h"
#include "sim/world.h"

/* A new tag takes the next number, whichever way it travels. */
typedef enum {
    /* From a client. */
    TAG_COMMANDS = 0,
    TAG_NEED_STATE = 1,
    TAG_JOIN = 2,
    TAG_NEED_CONTENT = 3,
    TAG_READY = 4,
    TAG_START_RUN = 5,
    TAG_CHOOSE_LEVEL = 6,
    TAG_KICK = 7,
    TAG_NEED_LEVELS = 8,
    /* Either way. */
    TAG_CHAT = 9,
    /* From the server. */
    TAG_SNAPSHOT = 10,
    TAG_STATE = 11,
    TAG_WELCOME = 12,
    TAG_CONTENT = 13,
    TAG_RECORDS = 14,
    TAG_ROSTER = 15,
    TAG_RUN = 16,
    TAG_VERDICTS = 17,
    TAG_LEVELS = 18,
    TAG_BOARD = 19,      /* A client asks with this tag too. */
    TAG_ROOM = 20,       /* A room's settings. A leader opens the room, or makes it private, with this tag too. */
    TAG_PASSWORD = 21,   /* The server's challenge, and the client's proof. */
    TAG_ABOUT = 22,      /* Where the server's page is, and its message. */
    TAG_DIFFICULTY = 23, /* A player's own, if easier than the room's. */
    TAG_PRACTISE = 24,   /* As TAG_START_RUN, with the phase at which a new run's bosses begin. */
    TAG_ROOM_LIST = 25,  /* A page of the open rooms. A client asks with this tag and the page's number. */
    TAG_PUBLISH = 26,    /* The attempt whose time may be published, or 0. The leader agrees with the bare tag. */
    TAG_FIGHTER = 27,    /* The id of the one that a player chooses. */
    TAG_READINESS = 28,  /* A player is ready in the lobby, or is counting down to a start. */
    TAG_PACK = 29,       /* A client's request for a pack of art and sound, and the server's pieces of it. */
    TAG_GAUNTLET = 30,   /* The server's news of it, and a leader's setup. */
    TAG_HANDICAP = 31,
    TAG_PICK = 32,   /* Of a boon. */
    TAG_COLOUR = 33, /* The one that a player wears. */
    TAG_COUNT
} Tag;

enum {
    CONTENT_CHUNK_SIZE = 1024,
    VERDICTS_MAX = 64,
    SPECTATORS_MAX = 8,
    MEMBERS_MAX = PLAYERS_MAX + SPECTATORS_MAX,
    RECORD_WIRE_SIZE_MAX = 30 + 5 * RECORD_VALUES,
    RECORDS_PER_MESSAGE = (MESSAGE_SIZE_MAX - 32) / RECORD_WIRE_SIZE_MAX,
};

/* A message being written. It points into itself, so it is never copied. */
typedef struct {
    Wire wire;
    Packet packet;
} Message;

Wire *message_begin(Message *message, Tag tag);
void message_send(Message *message, Link *link, PeerId peer, Channel channel);
void message_send_bare(Tag tag, Link *link, PeerId peer, Channel channel);
void message_send_number(Tag tag, int32_t number, Link *link, PeerId peer); /* On the control channel. */

/* Begins reading what a link delivered. A bad tag fails the wire. */
Tag message_open(Wire *wire, const LinkEvent *event);

/* A part of the Timeline as it stood when a client became ready. Its own state follows the last part. */
typedef struct {
    Tick tick;
    int64_t journal_count;
    int32_t count;
    Record records[RECORDS_PER_MESSAGE];
} RecordBatch;
void wire_records(Wire *wire, RecordBatch *batch);
RecordBatch record_batch_of(const Timeline *timeline, int first, Tick tick, int64_t journal_count);

typedef struct {
    Tick tick;
    PlayerState player;
} OwnState;
void wire_state(Wire *wire, OwnState *state);

enum { WORN_COLOUR_MAX = UINT8_MAX };
enum { START_COUNT_MAX = 60 };

typedef struct {
    bool ready;
    int32_t starts_in; /* Seconds, from one who has pressed Start; else 0. */
} Readiness;
void wire_readiness(Wire *wire, Readiness *readiness);

typedef struct {
    bool taken, connected, is_bot;
    bool ready; /* This and `starts_in` are of the lobby, so replays leave them out. */
    char name[PLAYER_NAME_SIZE];
    int32_t colour; /* See view/paint/scarf_colours.h. */
} RosterSeat;

typedef struct {
    int32_t leader, spectators;
    int32_t starts_in;
    RosterSeat seats[PLAYERS_MAX];
} Roster;
void wire_roster(Wire *wire, Roster *roster);

typedef struct {
    RunState state;
    int32_t attempt;
    Tick began, attempt_began;
    RunResult result;
} RunNews;

static inline RunNews run_news_of(const Run *run) {
    return (RunNews){run->state, run->attempt, run->began, run->attempt_began, run->result};
}

void wire_run(Wire *wire, RunNews *news);

/* What the server made of each hit that met an auditing player, since the last such message. */
typedef struct {
    Tick cursor; /* There are no other verdicts up to this tick. */
    int32_t count;
    struct {
        HitId hit;
        DeedKind outcome;
    } items[VERDICTS_MAX];
} Verdicts;
void wire_verdicts(Wire *wire, Verdicts *verdicts);

/* Parts of messages. */

void wire_tick(Wire *wire, Tick *tick);

/* Of the values with these low 16 bits, the nearest. */
static inline int64_t counter_near(uint16_t low, int64_t near) { return near + (int16_t)(uint16_t)(low - near); }

/* A counter as its low 16 bits. The reader takes the value nearest to `near`. */
void wire_low_bits(Wire *wire, int64_t *value, int64_t near);

/* A tick as its distance before `base`. */
void wire_ticks_before(Wire *wire, Tick *tick, Tick base, int64_t least, int64_t most);

/* Takes at most RECORD_WIRE_SIZE_MAX bytes. What is read must still pass record_is_valid. */
void wire_record(Wire *wire, Record *record, Tick base);

#define WIRE_ENUM(wire, value, count)                                                                                  \
    do {                                                                                                               \
        int32_t number = (wire)->reading ? 0 : (int32_t) * (value);                                                    \
        wire_int(wire, &number, 0, (count)-1);                                                                         \
        *(value) = (unsigned)number;                                                                                   \
    } while (0)
