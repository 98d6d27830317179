/* The Timeline: the list of records from which everything that can hurt, block or move a player follows.
 * Server, client, bot and view evaluate the same records, bit for bit, at any tick.
 * History is never rewritten: a record is only added, or ended, and neither in the past. */
#pragma once

#include "content/content.h"
#include "content/level_index.h"
#include "core/tick.h"

enum {
    TIMELINE_CAPACITY = 384,
    SEATS_ALL = (1 << PLAYERS_MAX) - 1,
    PROGRESS_STEPS = 24, /* To the whole of a check's or a part's bar. */
    RECORD_VALUES = 12,
    NO_SEAT = -1,
};

/* Never 0. Ids wrap, so they are only compared for equality; the list's order tells which is older. */
typedef uint32_t RecordId;

/* Roamers and spikes have no record, and take their ids from above those of records. */
#define FIRST_ROAMER_ID UINT32_C(0xFFFF0000)
#define FIRST_SPIKES_ID UINT32_C(0xFFFF8000)
static inline RecordId roamer_life(int index) { return FIRST_ROAMER_ID + (RecordId)index; }
static inline bool life_is_roamer(RecordId life) { return life >= FIRST_ROAMER_ID && life < FIRST_SPIKES_ID; }
static inline int roamer_index(RecordId life) { return (int)(life - FIRST_ROAMER_ID); }

enum { SELF_INVERTED = 1, TARGET_INVERTED = 2 };

/* Replays hold these numbers: a released one never changes, and a new kind takes the next and a row in
 * RECORD_TRAITS. Their order means nothing. */
typedef enum {
    RECORD_ENEMY = 0,      /* An enemy's life. Its id names the enemy as the subject of its other records. */
    RECORD_ACTION = 1,     /* Ending it early cancels its hits, and those of its shots not yet fired. */
    RECORD_STUN = 2,       /* The enemy is open to finishers. */
    RECORD_DEATH = 3,      /* Only seen. */
    RECORD_CLEAR = 4,      /* Nothing of any older action can hurt. */
    RECORD_SHOT_END = 5,   /* A shot was deflected. Its subject is the action that fired it. */
    RECORD_FALL = 6,       /* A mover, its subject, shakes, falls, waits and rises. */
    RECORD_FLIP = 7,       /* Gravity is turned over. */
    RECORD_ARENA = 8,      /* The gates of its subject are shut. */
    RECORD_CHECKPOINT = 9, /* Its subject is the latest reached. */
    RECORD_SLAIN = 10,     /* Its values have a bit set for each roamer that is dead. */
    RECORD_BODY = 11,      /* A downed player who can be revived. Its subject is a seat, as is each order's. */
    ORDER_SPAWN = 12,      /* Start afresh: on joining, and on a retry. */
    ORDER_TELEPORT = 13,
    ORDER_REVIVE = 14,
    ORDER_LEAVE = 15,
    ORDER_RETURN = 16, /* Come back from leaving, with the same state. */
    /* An action done away from its enemy's body, which it does not pose: a mark's burst, a shot's next leg, a rally's
     * fall. It may be known well before it starts, and a stun does not end it. */
    RECORD_REMOTE = 17,
    RECORD_CHECK = 18,   /* How the team check of its subject, an action, stands. Each change makes a new one. */
    RECORD_MARK = 19,    /* One mark of its subject, an action. A new one replaces it once the place is known. */
    RECORD_OPENING = 20, /* One side of its subject, an enemy, is open. */
    RECORD_PARTS = 21,   /* The damage to the parts of its subject, an enemy. Without one they are whole. */
    RECORD_HALVES = 22,
    RECORD_FEAT = 23,      /* Only seen and heard. Its subject is the enemy, or 0. */
    RECORD_REVIVES = 24,   /* Only seen. There is none where revives have no limit. */
    RECORD_COUNTDOWN = 25, /* Only seen. Unless it is ended early, its end is defeat. */
    RECORD_GROUP = 26,     /* Where its subject, a group, is. Without one it is as the map has it. */
    RECORD_SETTING = 27,   /* The scenery, light or gravity: its subject is a SettingKind. */
    RECORD_PLATE = 28,     /* Only seen: its subject is lit. */
    ORDER_DIFFICULTY = 29,
    ORDER_LOADOUT = 30, /* It holds until the next, so that everyone knows what each seat plays. */
    RECORD_AID = 31,    /* A perk's ward, its mark on the enemy that is the subject, or its effect on other players. */
    RECORD_KIND_COUNT
} RecordKind;

/* Replays hold these numbers. */
typedef enum {
    FEAT_UNISON = 0,        /* Told again as each further player's parry comes in. */
    FEAT_TEAM_FINISHER = 1, /* `amount` is the damage. */
    FEAT_CHECK_WON = 2,
    FEAT_CHECK_LOST = 3,
    FEAT_PART_BROKEN = 4, /* `amount` is the part. */
    FEAT_RALLY_PASS = 5,  /* `amount` counts the passes. The shot soars from `at` to the next remote's origin. */
    FEAT_RALLY_HOME = 6,  /* Likewise, from `at` to the enemy. */
    FEAT_REVIVE_EARNED = 7,
    FEAT_PLATES = 8, /* `amount` is the group. */
    FEAT_COUNT
} Feat;
extern const char *const FEAT_NAMES[FEAT_COUNT];

typedef enum { VERDICT_OPEN = 0, VERDICT_WON = 1, VERDICT_LOST = 2 } CheckVerdict;

typedef enum {
    SUBJECT_ANY,
    SUBJECT_SEAT,
    SUBJECT_MOVER,
    SUBJECT_ARENA,
    SUBJECT_CHECKPOINT,
    SUBJECT_GROUP,
    SUBJECT_PLATE
} SubjectKind;

/* Which member of a Record's union holds its values. */
typedef enum {
    VALUES_NONE,
    VALUES_BITS,
    VALUES_ENEMY,
    VALUES_SHOT_END,
    VALUES_BODY,
    VALUES_ORDER,
    VALUES_CHECK,
    VALUES_MARK,
    VALUES_OPENING,
    VALUES_PARTS,
    VALUES_HALVES,
    VALUES_FEAT,
    VALUES_REVIVES,
    VALUES_GROUP,
    VALUES_SETTING,
    VALUES_LOADOUT,
    VALUES_AID
} ValuesKind;

typedef struct {
    const char *name;
    SubjectKind subject;
    ValuesKind values;
    bool is_order;     /* step_player obeys it on reaching its tick. */
    bool shapes_field; /* field_at reads it. */
} RecordTraits;

extern const RecordTraits RECORD_TRAITS[RECORD_KIND_COUNT];

/* A position in 256ths of a unit. */
typedef struct {
    int32_t x, y;
} Point;

static inline Point point_of(Vec at) { return (Point){(int32_t)ceilf(at.x * 256), (int32_t)ceilf(at.y * 256)}; }
static inline Vec vec_of(Point at) { return vec((float)at.x / 256, (float)at.y / 256); }

/* Its bytes are hashed, so it may have no padding. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
typedef struct {
    RecordId id;
    RecordKind kind;
    uint32_t subject;
    uint32_t spare;
    Tick from, until; /* It holds at `from`, and no longer at `until`. */
    union {
        int32_t values[RECORD_VALUES];
        struct {
            int32_t index; /* Into Content.actions for an action or a remote; else into Content.enemies. */
            int32_t facing;
            Point origin;   /* Of its feet, which are at the top when it is inverted. */
            int32_t travel; /* The x of where it ends, less the origin's. */
            int32_t climb;  /* The same for y. */
            Point aim;      /* Where the target stood. */
            int32_t target_seat;
            union {
                int32_t drop;      /* From `aim` down to the floor. */
                int32_t toughness; /* Of a lesser enemy's life: as in Strength, so that a player can foresee a kill. */
            };
            int32_t inversions;
            union {
                int32_t extra_damage; /* Per cent, for the size of the party and the fight's terms. */
                int32_t variant;      /* Of a life: 1 more than its index among the Gauntlet's; 0 for none. */
            };
        } enemy;
        struct {
            int32_t threat; /* As in Threat.index. */
        } shot_end;
        struct {
            Point at;
            int32_t revive_ticks;
            int32_t barred; /* 1 while the party has no revives left. */
        } body;
        struct {
            int32_t health;
            Point at;
            int32_t difficulty;
        } order;
        /* `seats` is always a mask. */
        struct {
            int32_t need;
            int32_t seats;    /* Who is counted. */
            int32_t done;     /* The seats that have done their part. */
            int32_t progress; /* Up to PROGRESS_STEPS. */
            int32_t rings;    /* How many of the check's are in use. */
            int32_t verdict;  /* A CheckVerdict. */
        } check;
        struct {
            int32_t seat;
            int32_t locked;
            Point at;               /* Once locked, of the player's feet; before, where they were at the start. */
            int32_t drop, inverted; /* As for an action's aim. */
        } mark;
        struct {
            int32_t side;  /* 1 for the right. */
            int32_t seats; /* Who parried, and so cannot use it. */
        } opening;
        struct {
            int32_t lost[ENEMY_PARTS_MAX]; /* PROGRESS_STEPS is broken. */
        } parts;
        struct {
            int32_t first, second; /* Masks of seats. */
        } halves;
        struct {
            int32_t kind; /* A Feat. */
            int32_t seats;
            Point at;
            int32_t amount;
        } feat;
        struct {
            int32_t left;
            int32_t feats; /* Toward the next, of TeamRules.feats_per_revive. */
        } revives;
        struct {
            int32_t present, was_present;
            Point start, end; /* Offsets from where the map has it. */
            int32_t ticks;
            int32_t by_plates;
        } group;
        struct {
            int32_t change; /* Into Content.changes. */
            int32_t seats;  /* Whom split gravity turns over. */
            int32_t light;  /* Per cent, before the fade. */
        } setting;
        Loadout loadout;
        struct {
            int32_t perk;        /* Into Kits.perks. */
            int32_t seat, seats; /* Whose it is, and whom it helps. */
            Point at;
        } aid;
    };
} Record;
#pragma GCC diagnostic pop

typedef struct {
    int count;
    Record records[TIMELINE_CAPACITY]; /* Oldest first. */
} Timeline;

static inline bool record_holds(const Record *record, Tick tick) {
    return record->from <= tick && tick < record->until;
}
static inline bool record_is_order(const Record *record) { return RECORD_TRAITS[record->kind].is_order; }
static inline bool record_is_of_enemy(const Record *record) {
    return RECORD_TRAITS[record->kind].values == VALUES_ENEMY;
}
static inline bool record_is_action(const Record *record) {
    return record->kind == RECORD_ACTION || record->kind == RECORD_REMOTE;
}
static inline bool record_shapes_field(const Record *record) { return RECORD_TRAITS[record->kind].shapes_field; }
static inline int record_up(const Record *record) { return record->enemy.inversions & SELF_INVERTED ? -1 : 1; }
static inline int record_target_up(const Record *record) { return record->enemy.inversions & TARGET_INVERTED ? -1 : 1; }

/* Whether every index and number in a record from a peer is safe to evaluate. */
bool record_is_valid(const Record *record, const Content *content);

/* Zeroes the values that its kind does not use, which C leaves unspecified after an initialiser for a smaller member.
 */
void record_clear_unused_values(Record *record);

/* NULL when the record is unknown or forgotten. */
const Record *timeline_find(const Timeline *timeline, RecordId id);

/* The newest record of that kind and subject that holds at `tick`, or NULL. */
const Record *timeline_holding(const Timeline *timeline, RecordKind kind, uint32_t subject, Tick tick);

/* False when the Timeline is full. */
bool timeline_add(Timeline *timeline, const Record *record);
void timeline_end(Timeline *timeline, RecordId id, Tick until);

/* Drops the records that have no bearing on `horizon` or any later tick. */
void timeline_forget(Timeline *timeline, const Content *content, Tick horizon);
