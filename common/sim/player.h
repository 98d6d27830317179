/* One player's state, and the one rule that changes it: run by the server for truth, and by the client at once.
 * Reads no clock, global or random source, and no enemy's health, posture or brain. */
#pragma once

#include "sim/command.h"
#include "sim/deeds.h"
#include "sim/enemy_pose.h"

enum { OWN_SHOTS_MAX = 6, RESOLVED_MAX = 24, STRUCK_MAX = 4, WOUNDS_MAX = 6, FINISHED_MAX = 5 };

/* Replays hold these numbers: a new move takes the next. */
typedef enum {
    MOVE_ABSENT = 0, /* Off the field. */
    MOVE_TELEPORT = 1,
    MOVE_FREE = 2, /* Standing, running, jumping or falling. */
    MOVE_DASH = 3,
    MOVE_GUARD = 4,
    MOVE_PARRY = 5, /* The moment after a success. */
    MOVE_SLASH_1 = 6,
    MOVE_SLASH_2 = 7,
    MOVE_SLASH_3 = 8,
    MOVE_AIR_SLASH = 9,
    MOVE_DIVE = 10,
    MOVE_FINISHER = 11,
    MOVE_HURT = 12,
    MOVE_DOWNED = 13,
    MOVE_HELD = 14, /* Carried by an enemy. Only a parry can be raised. */
    MOVE_SKILL = 15,
    MOVE_COUNTER = 16, /* The answer of a skill that has turned a hit aside. */
    MOVE_CHARGED = 17,
    MOVE_SLASH_4 = 18,
    MOVE_SLASH_5 = 19,
    MOVE_AIR_SLASH_2 = 20,
    MOVE_AIR_SLASH_3 = 21,
    MOVE_COUNT
} Move;

typedef struct {
    Vec position, velocity;
    int32_t ticks_left; /* 0 for an empty slot. */
    int32_t deflected;
    int32_t perk; /* 1 more than the index of the perk that threw it; or 0. */
} OwnShot;

/* What this player alone has dealt to a lesser enemy. */
typedef struct {
    RecordId enemy;
    int32_t damage;
} Wound;

/* Without padding, since its bytes are hashed. Timers count down to 0. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
typedef struct {
    HitId resolved[RESOLVED_MAX]; /* A ring of the hits parried, guarded or taken. */
    IndexSet touching;
    IndexSet taken; /* Pickups taken, prompts obeyed and checkpoints passed. */
    int32_t next_resolved;
    int32_t seat, difficulty;
    int32_t move, move_age; /* A Move, and ticks since it began; the age stops at MOVE_AGE_MAX. */
    Vec position, velocity; /* The position is the middle of the lowest edge, whichever way gravity pulls. */
    Vec safe_ground;
    int32_t facing, grounded, on_one_way, inverted;
    int32_t health, energy;
    int32_t coyote, drop_through, can_cut_jump;
    int32_t jump_buffer, dash_buffer, slash_buffer, dash_way;
    int32_t dash_cooldown, air_dash_spent;
    int32_t parry_window, parry_won, parry_misses, parry_rest, parry_recovery;
    int32_t chain_step, chain_time;
    int32_t shot_cooldown, immunity;
    int32_t power; /* While it lasts, the player deals double damage. */
    int32_t mover; /* 1 more than the index of the one stood on; 0 for none. */
    int32_t revive_progress;
    RecordId reviving, revived;      /* Bodies. */
    RecordId finished[FINISHED_MAX]; /* The stuns taken, latest first. */
    RecordId finishing;              /* The enemy of the latest. */
    RecordId struck[STRUCK_MAX];     /* The enemies that this move has cut. */
    Wound wounds[WOUNDS_MAX];        /* Latest first. */
    OwnShot shots[OWN_SHOTS_MAX];
    int32_t cut_rest;
    RecordId held_by; /* The action. */
    int32_t hold_parries;
    int32_t empty_parry,
        gold_taken; /* Run for MISTIMED_TICKS after an empty window shuts, and after a gold hit lands. */
    Loadout loadout;
    int32_t air_chain_step, air_cuts, air_jumps; /* Since the last landing. */
    int32_t charged, charge_percent, charge_posture;
    int32_t shield; /* Per cent of the next hit taken. */
    int32_t has_dodged, revive_fraction;
    int32_t triggers[OWN_TRIGGER_COUNT]; /* How often each has fired. */
} PlayerState;
#pragma GCC diagnostic pop

/* Only so many cuts between landings can lift, or a player could stay above every attack for ever. */
enum { LIFTING_CUTS = 3 };

enum { MOVE_AGE_MAX = 1 << 20, MISTIMED_TICKS = 15 };

/* Off the field, waiting for the order to spawn. */
PlayerState player_create(int seat);

/* Advances `player` to `tick`: orders, movement, hits dealt and hits received. Empties `out` first.
 * The only writer of a PlayerState. Any command is safe. Never allocates and keeps no pointer. */
void step_player(PlayerState *player, Command command, const Content *content, const Timeline *timeline, Tick tick,
                 Deeds *out);

/* The rules that this player moves and fights by. Only what holds for the whole party is read from the Content. */
static inline const PlayerRules *player_rules(const Content *content, const PlayerState *player) {
    return &kits_fighter(content->kits, player->loadout.fighter)->rules;
}

static inline bool player_is_standing(const PlayerState *player) {
    return player->move != MOVE_ABSENT && player->move != MOVE_DOWNED;
}

static inline int player_up(const PlayerState *player) { return player->inverted ? -1 : 1; }

static inline Vec player_feet(const PlayerState *player, const PlayerRules *rules) {
    return vec(player->position.x, player->position.y + (player->inverted ? rules->size.y : 0));
}

bool player_has_finished(const PlayerState *player, RecordId stun);

/* Whether the threat is over for this player, though perhaps not for others: resolved, or its enemy slain alone. */
bool player_is_past(const PlayerState *player, const Threat *threat);

/* Of every bit. */
uint32_t player_hash(const PlayerState *player);

/* Moves a shot one tick. Returns the enemy that it met, if any; that, a wall or old age empties it. */
const EnemyPose *own_shot_fly(OwnShot *shot, const Content *content, const EnemyPoses *poses);

/* The way from `muzzle` to the nearest enemy ahead that is not slain by `player`, or else straight ahead. */
Vec own_shot_aim(const PlayerState *player, const PlayerRules *rules, const EnemyPoses *poses, Vec muzzle);

/* NULL for a move that all fighters share. */
__attribute__((nonnull)) const Swing *swing_of(const PlayerRules *rules, Move move);
