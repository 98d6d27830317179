/* One room's truth: the Timeline, the enemies' hidden state, each player's state at their own tick, and the run.
 * Pure: no clock, socket, global or allocation, so equal calls give equal worlds. */
#pragma once

#include "core/random.h"
#include "sim/field.h"
#include "sim/fight_terms.h"
#include "sim/player.h"
#include "sim/run.h"

enum { JOURNAL_CAPACITY = 256, BLOWS_KEPT = 64, IMPACTS_MAX = 8, PARRIES_KEPT = 16, RALLIES_MAX = 4 };

/* One change to the Timeline: a record added, or ended at `record.until`. */
typedef struct {
    bool ends;
    Tick made; /* The present at the time. */
    Record record;
} Change;

/* The numbered log of changes, of which the latest are kept. */
typedef struct {
    int64_t count;
    Change changes[JOURNAL_CAPACITY];
} Journal;

/* The bytes of these structs are hashed, so a new member is hashed too. They may have no padding: `spare` fills it. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* The check of an enemy's latest action. The masks have a bit for each seat. */
typedef struct {
    RecordId action; /* 0 while there is none. */
    CheckVerdict verdict;
    int seats, done;
    int need, ring_count;
    int in_ring[CHECK_RINGS_MAX];
    uint64_t parried; /* A bit for each hit and shot. */
    int64_t damage;
} CheckState;

/* A living enemy. Health and posture are in a lone player's points: a party's blows are scaled down
 * instead, which keeps the fraction whenever someone joins or leaves. */
typedef struct {
    const Enemy *enemy; /* The pointers come before `life`, and are hashed as indices. */
    const Choice *choice;
    RecordId life; /* 0 for an empty slot. */
    RecordId summoner;
    Vec home;
    int arena;
    bool awake;      /* False while it waits for its arena's gates to shut. */
    uint8_t variant; /* These two are as in its life's record. */
    int16_t toughness;
    uint8_t spare[4];
    int phase, form;
    int chain_step;
    int target;
    RecordId finished_stun;
    Record latest; /* A copy of its life, action or stun. */
    Tick free_at, attack_ended;
    double health, posture;
    Tick posture_raised, stun_began, phase_began;
    Tick attacked[PLAYERS_MAX]; /* When it last went for each seat. */
    Tick offered_at[PHASE_CHOICES_MAX];
    Tick finishers[PLAYERS_MAX]; /* Each seat's finisher in `finished_stun`, or TICK_NEVER. */
    CheckState check;
    double part_damage[ENEMY_PARTS_MAX];
    int next_action; /* Comes before any choice; or NO_ACTION. */
    int finishing;   /* The seats whose finishers may yet be part of a team finisher. */
} EnemyState;

typedef struct {
    bool taken, absent;
    bool idle;
    uint8_t plays_eased; /* `eased` as of its latest order. */
    int quiet_ticks;     /* Spent standing since the last input. */
    int eased;           /* How many steps below the room's difficulty the player has chosen. */
    RecordId body;
    int rising_health;
    int revivals;  /* In this attempt. */
    Tick rises_at; /* The tick of its latest order to spawn or revive. */
    Tick downed_at;
    Tick cursor;       /* The tick of `state`. */
    PlayerState state; /* Last, since it is hashed apart. */
} Seat;

/* Damage at its command's tick, kept so that the killing hit can be found whatever order they came in. */
typedef struct {
    Tick tick;
    double damage;
    RecordId enemy;
    uint32_t spare;
} Blow;

/* A shot on its way to a mover. */
typedef struct {
    RecordId action; /* 0 for an empty slot. */
    int threat, mover;
    RecordId fall; /* Once it has landed. */
    Tick fired, tick;
} Impact;

typedef struct {
    HitId hit;
    int seats;
    uint32_t spare;
} ParriedHit;

typedef struct {
    RecordId flight; /* The remote that brings it down. */
    int passes;
} RallyState;

/* What the party has to itself for one attempt. */
typedef struct {
    int revives, feats;
    Tick countdown_ends; /* 0 while there is no countdown. */
    bool has_halves;
    bool timed_out; /* The countdown ended the attempt, with some still standing. */
    uint8_t spare[2];
    int next_parried;
    ParriedHit parried[PARRIES_KEPT];
    RallyState rallies[RALLIES_MAX]; /* Latest first. */
} Team;

/* What a retry keeps. The masks have a bit for each checkpoint and each arena. */
typedef struct {
    int checkpoint;
    uint32_t visited, cleared;
} Progress;

/* What a newcomer inherits, so that leaving and joining again heals nobody. */
typedef struct {
    int health, revivals;
} CarryOver;

typedef struct {
    RunState state;
    int attempt;
    Tick began; /* Moved on by the time spent between attempts. */
    Tick attempt_began, ended;
    Tick rallied;    /* When the downed were last all raised. */
    CarryOver left;  /* The worst that anyone left this attempt in. */
    Tick last_stood; /* The latest tick at which someone went away standing. */
    double overkill;
    RecordId slain;       /* The enemy whose death wins, while the finish time is being settled. */
    int exit_thousandths; /* How long before the end of tick `ended` the exit was crossed. */
    bool exited;          /* A stage's exit has been crossed, and the finish time is being settled. */
    bool engaged;         /* Somebody has helped in this attempt. */
    uint8_t spare[6];
    Progress saved;
    uint32_t cleared;
    int arena, wave; /* The arena being fought in, or NO_ARENA. */
    Tick arena_shuts;
    RunResult result;
    Blow blows[BLOWS_KEPT];
    int64_t blow_count;
    Team team;
} Run;

#pragma GCC diagnostic pop

typedef struct {
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
    struct {       /* Hashed whole, from `tick` up to `seats`. */
        Tick tick; /* The Timeline is complete up to here. The present, when changes take effect, is the next. */
        Difficulty difficulty;
        RecordId last_id;
        Random random;
        Run run;
        RecordId flip, lock, checkpoint, slain; /* The latest record of each kind, or 0. */
        Tick gravity_settles;
        Impact impacts[IMPACTS_MAX];
    };
#pragma GCC diagnostic pop
    /* Of these, state_hash.c hashes the parts in use. */
    Seat seats[PLAYERS_MAX];
    int32_t roamer_damage[LEVEL_ROAMERS_MAX];
    int enemy_count; /* Of slots ever used. */
    EnemyState enemies[ENEMIES_MAX];
    Timeline timeline;
    Journal journal; /* Only a copy of what was done to the Timeline, so not hashed. */
    const Content *content;
    FightTerms terms; /* Set before a run starts, if at all. */
    int past_ticks;   /* PAST_TICKS, but for a replay of rules that had fewer. */
} World;

void world_init(World *world, const Content *content, Difficulty difficulty, uint64_t seed);

/* Begins again on another level, with nobody seated. The tick and the journal's numbers go on. */
void world_change_level(World *world, const Content *content, Difficulty difficulty);

/* A player takes a free seat, with their cursor at the world's tick, and is ordered to spawn. */
void world_seat(World *world, int seat_index);
void world_unseat(World *world, int seat_index);

/* Orders a player off the field, or back on. */
void world_set_absent(World *world, int seat_index, bool absent);

/* Steps a player whose cursor is behind the world's tick, and applies their deeds at the present. */
void world_run_command(World *world, int seat_index, Command command, Deeds *deeds);

/* False during a fight, and while the Timeline is nearly full. */
bool world_can_start_run(const World *world);

/* Starts a waiting run, retries a lost one, or plays a won one again, if it can. */
void world_start_run(World *world);

/* Starts a new run whose bosses begin at `phase`, if it can. Above 0 it is practice, and nobody's time. */
void world_practise(World *world, int phase);

/* No harder than the room's. An easier one holds almost at once, and a harder one from the player's next spawn. */
void world_choose_difficulty(World *world, int seat_index, Difficulty difficulty);

/* Lets the enemies act, decides the races that can be decided, and moves on one tick. */
void world_advance(World *world);

/* A seat whose cursor is before this must be stepped up to it with neutral commands. */
Tick world_oldest_cursor(const World *world);

/* A pending spawn or revive counts as done. */
int seat_coming_health(const Seat *seat);

/* The first living boss that is awake, or NULL. */
const EnemyState *world_boss(const World *world);

/* Of every bit that decides the world's future. Equal on every target. */
uint64_t world_hash(const World *world);
