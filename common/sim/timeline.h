/* The Timeline: the list of records from which everything that can hurt, block or move a player follows.
 * Server, client, bot and view evaluate the same records, bit for bit, at any tick.
 * History is never rewritten: a record is only added, or ended, and neither in the past. */
#pragma once

#include "content/content.h"
#include "content/level_index.h"
#include "core/tick.h"

enum {
    TIMELINE_CAPACITY = 384,
    PAST_TICKS = 45, /* How far behind the server's present a player may be judged. */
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
    RECORD_KIND_COUNT
} RecordKind;

typedef enum { SUBJECT_ANY, SUBJECT_SEAT, SUBJECT_MOVER, SUBJECT_ARENA, SUBJECT_CHECKPOINT } SubjectKind;

/* Which member of a Record's union holds its values. */
typedef enum { VALUES_NONE, VALUES_BITS, VALUES_ENEMY, VALUES_SHOT_END, VALUES_BODY, VALUES_ORDER } ValuesKind;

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
            int32_t index; /* Into Content.actions for an action; else into Content.enemies. */
            int32_t facing;
            Point origin;   /* Of its feet, which are at the top when it is inverted. */
            int32_t travel; /* The x of where it ends, less the origin's. */
            int32_t climb;  /* The same for y. */
            Point aim;      /* Where the target stood. */
            int32_t target_seat;
            int32_t drop; /* From `aim` down to the floor. */
            int32_t inversions;
            int32_t extra_damage; /* Per cent, for the size of the party. */
        } enemy;
        struct {
            int32_t threat; /* As in Threat.index. */
        } shot_end;
        struct {
            Point at;
            int32_t revive_ticks;
        } body;
        struct {
            int32_t health;
            Point at;
            int32_t difficulty;
        } order;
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

/* False when the Timeline is full. */
bool timeline_add(Timeline *timeline, const Record *record);
void timeline_end(Timeline *timeline, RecordId id, Tick until);

/* Drops the records that have no bearing on `horizon` or any later tick. */
void timeline_forget(Timeline *timeline, const Content *content, Tick horizon);
