/* One room's truth: the Timeline, the enemies' hidden state, each player's state at their own tick, and the run.
 * Pure: no clock, socket, global or allocation, so equal calls give equal worlds. */
#pragma once

#include "core/random.h"
#include "sim/field.h"
#include "sim/player.h"
#include "sim/run.h"

enum { JOURNAL_CAPACITY = 256, BLOWS_KEPT = 64, IMPACTS_MAX = 8 };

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

/* A living enemy. Health and posture are in a lone player's points: a party's blows are scaled down
 * instead, which keeps the fraction whenever someone joins or leaves. */
typedef struct {
    RecordId life; /* 0 for an empty slot. */
    RecordId summoner;
    const Enemy *enemy;
    Vec home;
    int arena;
    bool awake;    /* False while it waits for its arena's gates to shut. */
    Record latest; /* A copy of its life, action or stun. */
    Tick free_at, attack_ended;
    double health, posture;
    Tick posture_raised, stun_began, phase_began;
    int phase, form;
    const Choice *choice;
    int chain_step;
    int target;
    Tick attacked[PLAYERS_MAX]; /* When it last went for each seat. */
    Tick offered_at[PHASE_CHOICES_MAX];
    RecordId finished_stun;
    Tick finishers[PLAYERS_MAX]; /* Each seat's finisher in that stun, or TICK_NEVER. */
} EnemyState;

typedef struct {
    bool taken, absent;
    PlayerState state;
    Tick cursor;   /* The tick of `state`. */
    Tick rises_at; /* The tick of its latest order to spawn or revive. */
    int rising_health;
    Tick downed_at;
    RecordId body;
    int revivals; /* In this attempt. */
} Seat;

/* Damage at its command's tick, kept so that the killing hit can be found whatever order they came in. */
typedef struct {
    Tick tick;
    RecordId enemy;
    double damage;
} Blow;

/* A shot on its way to a mover. */
typedef struct {
    RecordId action; /* 0 for an empty slot. */
    int threat, mover;
    Tick fired, tick;
    RecordId fall; /* Once it has landed. */
} Impact;

/* What a retry keeps. The masks have a bit for each checkpoint and each arena. */
typedef struct {
    int checkpoint;
    uint32_t visited, cleared;
} Progress;

/* What a player could hope to be rid of by joining afresh. */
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
    RecordId slain;  /* The enemy whose death wins, while the finish time is being settled. */
    double overkill;
    bool exited;          /* Likewise for a stage's exit: it has been crossed, at `ended`, ... */
    int exit_thousandths; /* ... this long before that tick's end. */
    Progress saved;
    uint32_t cleared;
    int arena, wave; /* The arena being fought in, or NO_ARENA. */
    Tick arena_shuts;
    RunResult result;
    Blow blows[BLOWS_KEPT];
    int64_t blow_count;
} Run;

typedef struct {
    const Content *content;
    Difficulty difficulty;
    Tick tick; /* The Timeline is complete up to here. The present, when changes take effect, is the next. */
    RecordId last_id;
    Random random;
    Run run;
    Seat seats[PLAYERS_MAX];
    RecordId flip, lock, checkpoint, slain; /* The latest record of each kind, or 0. */
    Tick gravity_settles;
    Impact impacts[IMPACTS_MAX];
    int32_t roamer_damage[LEVEL_ROAMERS_MAX];
    int enemy_count; /* Of slots ever used. */
    EnemyState enemies[ENEMIES_MAX];
    Timeline timeline;
    Journal journal;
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

/* Starts a waiting run, retries a lost one, or plays a won one again. Does nothing during a fight. */
void world_start_run(World *world);

/* Lets the enemies act, decides the races that can be decided, and moves on one tick. */
void world_advance(World *world);

/* The first living boss that is awake, or NULL. */
const EnemyState *world_boss(const World *world);

/* A digest of all that decides the world's future. */
uint64_t world_hash(const World *world);
