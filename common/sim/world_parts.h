/* The parts of a World. Private to it. */
#pragma once

#include "sim/movers.h"
#include "sim/world.h"

static inline Tick world_present(const World *world) { return world->tick + 1; }

/* NOLINTBEGIN(bugprone-macro-parentheses): `state` is declared here. */
#define FOR_EACH_ENEMY(state, world)                                                                                   \
    for (EnemyState *state = (world)->enemies; state < (world)->enemies + (world)->enemy_count; state++)               \
        if ((state)->life)
/* NOLINTEND(bugprone-macro-parentheses) */

/* journal.c: the only writers of the Timeline. */

/* Gives the record its id. */
Record world_add_record(World *world, Record record);
void world_end_record(World *world, RecordId id);
void world_end_record_at(World *world, RecordId id, Tick until);

/* Whether enemies may act, and a wave or an attempt begin. The last records are kept for what cannot wait or be left
 * out: orders, stuns, deaths, and the rest of a wave. */
bool world_has_room(const World *world);

/* brain.c: what enemies choose to do. */
void enemy_spawn(World *world, const Placement *placement, RecordId summoner);
void enemy_think(World *world, EnemyState *state);
void enemy_enter_phase(World *world, EnemyState *state, int phase);

/* enemy_action.c: where an action goes and what it aims at. */
void enemy_start_action(World *world, EnemyState *state, int index, Travel travel, bool chained);
void enemy_call_minions(World *world, const EnemyState *state);
void enemy_interrupt(World *world, EnemyState *state);
Vec enemy_feet(const World *world, const EnemyState *state);
float enemy_altitude(const World *world, const EnemyState *state);

/* Cuts its action short, and adds a record of `kind` that holds it where it stands for `ticks`. */
void enemy_halt(World *world, EnemyState *state, RecordKind kind, int ticks);

/* combat.c: what deeds do to enemies. */
void apply_strike(World *world, int seat, const Deed *deed);
void apply_parry(World *world, const Deed *deed, Tick tick);
void drain_posture(const World *world, EnemyState *state);

/* Ends every threat, and every enemy; or, when one is `spared`, only those that were summoned. */
void clear_field(World *world, const EnemyState *spared);

/* party.c: orders, bodies and revival. */
void order_spawn(World *world, int seat_index, int health);
void apply_downed(World *world, int seat_index, const Deed *deed);

/* Keeps the place at which a player can be revived where they lie. Does nothing for one who is not down. */
void move_downed_body(World *world, int seat_index, Vec to);
void apply_revive(World *world, int reviver, const Deed *deed);
void order_teleport(World *world, int seat_index, Vec to);
void rally_party(World *world);

/* Those on the field, and at least 1. */
int party_size(const World *world);
bool seat_is_standing(const Seat *seat);
bool seat_is_downed(const Seat *seat);

/* referee.c: victory, defeat and the timer. */
void note_blow(World *world, Blow blow);
void note_death(World *world, const EnemyState *state, Tick tick);
void note_exit(World *world, int seat, int thousandths_early);
void decide_run(World *world);

/* credit.c: whose time a run is. */
Credit credit_at_start(const World *world);
void credit_note_help(World *world, int seat);
void credit_note_absence(World *world, int seat);
void credit_note_leaving(World *world, int seat);
void credit_note_newcomer(World *world, int seat);

/* stage_events.c: falling movers and flipping gravity. */
const Shot *felling_shot(const Action *action);
bool has_mover_to_spare(const World *world);

/* Moves the aim of an action that fells onto the mover that it will hit. Returns that, or NO_MOVER. */
int aim_at_mover(const World *world, const Action *action, Record *record);
void expect_impact(World *world, const Record *record, int mover);
void land_impacts(World *world);
void cancel_impact(World *world, HitId shot);
void apply_tread(World *world, const Deed *deed);
void order_flip(World *world, Tick tick);

/* Rights gravity, and forgets the shots on their way to movers. */
void end_stage_events(World *world);

/* progress.c: arenas, checkpoints, roamers and the exit. */
bool arena_is_shut(const World *world, int arena);
bool is_yet_to_come(const World *world, const Placement *placed);
void follow_arena(World *world);
void apply_entry(World *world, int seat, const Deed *deed);
void strike_roamer(World *world, int seat, const Deed *deed);
Vec start_of_seat(const World *world, int seat);

/* Puts back all that the run's last checkpoint does not keep. */
void reset_stage(World *world);
