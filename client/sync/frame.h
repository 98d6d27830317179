/* A Frame is all that a player's screen shows at one moment. Views, sound and bots only read it.
 * It and all that it points to last until the next client_update. */
#pragma once

#include "protocol/gauntlet_news.h"
#include "protocol/join.h"
#include "sim/enemy_pose.h"
#include "sim/player.h"
#include "sim/run.h"

enum { CUES_KEPT = 128 };

/* A player as drawn: predicted for the own seat, interpolated for a teammate. */
typedef struct {
    bool seated;    /* When false nothing else is set. On the field unless `move` is MOVE_ABSENT. */
    bool connected; /* False while the seat waits for its player to come back. */
    bool is_bot;
    int colour; /* See view/paint/scarf_colours.h. */
    bool ready; /* In the lobby. */
    char name[PLAYER_NAME_SIZE];
    int ping_millis;
    Vec position; /* At the drawn moment, with any correction blended out. */
    Vec velocity; /* Units a tick. */
    int facing;
    Move move;
    float move_age; /* Ticks. */
    bool grounded, shooting, immune, parry_open, powered, charged, shielded;
    Loadout loadout;
    bool inverted; /* Upside down. `position` is still the middle of the lowest edge. */
    int health, energy;
    float revived_share; /* While downed: how far a teammate has come, and 1 while about to rise. */
    OwnShot shots[OWN_SHOTS_MAX];
} Avatar;

static inline const Fighter *avatar_fighter(const Content *content, const Avatar *avatar) {
    return kits_fighter(content->kits, avatar->loadout.fighter);
}

/* Something to show or sound, told exactly once. */
typedef enum {
    CUE_DEED,   /* `seat` and `deed`. A teammate's has only its kind and place, and a perk's index. */
    CUE_ACTION, /* An enemy's action, and so its wind-up, begins. */
    CUE_HIT,    /* A hit window opens, whether or not it meets anyone. */
    CUE_SHOT,   /* An enemy fires. */
    CUE_EFFECT,
    CUE_STUN,
    CUE_DEATH,
    CUE_STAGE, /* The level does something, named by `event`. */
} CueKind;

typedef struct {
    CueKind kind;
    Vec at;
    int facing;
    bool inverted; /* Of an effect: it stands on a ceiling. */
    int seat;
    Deed deed;
    RecordId life; /* The enemy, for all but CUE_DEED. These pointers are into the Content. */
    const Enemy *enemy;
    const Action *action;
    const Harm *harm; /* Of the hit or shot; for CUE_ACTION, of its first, or NULL when it is harmless. */
    const Effect *effect;
    /* Each feat is a CUE_STAGE too, named from FEAT_NAMES, with `life` for its enemy. */
    const char *event;
    int seats, amount; /* Of a feat, as in its record. */
} Cue;

typedef struct {
    const Enemy *enemy;    /* NULL when no boss is on the field. */
    float health, posture; /* Shares, 0 to 1. */
    int phase;
} BossBars;

typedef struct {
    int round_trip_millis, jitter_millis;
    float loss; /* Share of recent snapshots. */
    int corrections;
    int bytes_in, bytes_out; /* In the last second. */
    bool poor;               /* Worth a small icon. */
    bool frozen;             /* Nothing has arrived for so long that the world is held still. */
} LinkQuality;

typedef struct {
    const Content *content;
    const Timeline *timeline;
    Tick tick;    /* The tick shown. The next command is for the one after. */
    float behind; /* Draw the world this share of a tick before `tick`: 1 falling to 0 between ticks. */
    bool spectating;
    int seat;                              /* The own, or for a spectator the one followed. */
    const PlayerState *own;                /* Predicted, at `tick`. A spectator's has only what an Avatar shows. */
    const PlayerState *couch[PLAYERS_MAX]; /* By seat, likewise for the others who play at this screen; else NULL. */
    Avatar avatars[PLAYERS_MAX];
    int leader; /* The seat that may start and retry. */
    int spectators;
    int starts_in; /* Seconds, while a start waits for those who are not ready; else 0. */
    BossBars boss;
    Difficulty difficulty;
    RunState run;
    int attempt;           /* Rises with every start and retry. */
    Tick attempt_began;    /* The tick at which its players appear. */
    int32_t run_millis;    /* The run timer. */
    RunResult result;      /* While `run` is RUN_VICTORY or RUN_DEFEAT. */
    GauntletNews gauntlet; /* In a Gauntlet, `run` and `result` are those of its present fight. */
    const HandicapCards *handicaps;
    LinkQuality link;
    uint64_t cue_count;
    Cue cues[CUES_KEPT];
} Frame;

/* Whether that seat is played at this screen, or is the one followed. */
static inline bool frame_is_own(const Frame *frame, int seat) {
    return seat == frame->seat || (seat >= 0 && seat < PLAYERS_MAX && frame->couch[seat]);
}

/* The level that the leader chose, which in a Gauntlet is not the one being fought in. */
static inline Name frame_level(const Frame *frame) {
    return frame->gauntlet.stage == GAUNTLET_NONE ? frame->content->level.id : (Name){GAUNTLET_LEVEL};
}

static inline int frame_party_size(const Frame *frame) {
    int size = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { size += frame->avatars[seat].seated; }
    return size;
}

/* Fighting, or between a Gauntlet's fights. */
static inline bool frame_is_mid_run(const Frame *frame) {
    return frame->run == RUN_FIGHTING || gauntlet_is_underway(&frame->gauntlet);
}

/* The next cue that the reader with this `cursor` has not had, or NULL. A cursor starts at 0. */
static inline const Cue *frame_next_cue(const Frame *frame, uint64_t *cursor) {
    if (*cursor >= frame->cue_count) {
        *cursor = frame->cue_count;
        return NULL;
    }
    if (frame->cue_count - *cursor > CUES_KEPT) { *cursor = frame->cue_count - CUES_KEPT; }
    return &frame->cues[(*cursor)++ % CUES_KEPT];
}

/* Whatever holds the controls. Asked once for each tick, in order; `due` is when that tick began on the
 * client's clock, so it takes the input up to then. `frame` shows the tick before. */
typedef struct {
    Command (*command)(void *context, const Frame *frame, Micros due);
    void *context;
    /* May be NULL. Asked once for each offer of boons; returns as in GauntletSeat.picked. */
    int (*pick)(void *context, const Frame *frame);
} Controls;

static inline bool avatar_is_present(const Avatar *avatar) { return avatar->seated && avatar->move != MOVE_ABSENT; }

static inline bool seat_is_present(const Frame *frame, int seat) {
    return seat >= 0 && seat < PLAYERS_MAX && avatar_is_present(&frame->avatars[seat]);
}

static inline Vec middle_of_player(const Frame *frame, int seat) {
    return body_box(frame->avatars[seat].position, frame->content->player.size).centre;
}
