/* The parts of a World. Private to it. */
#pragma once

#include "sim/world.h"

static inline Tick world_present(const World *world) { return world->tick + 1; }

#define FOR_EACH_FOE(foe, world)                                                                                       \
    for (Foe *foe = (world)->foes; foe < (world)->foes + (world)->foe_count; foe++) /* NOLINT(bugprone-macro-*) */     \
        if ((foe)->life)

/* journal.c: the only writers of the Timeline. */

/* Gives the record its id. */
Record world_add_record(World *world, Record record);
void world_end_record(World *world, RecordId id);

/* Whether enemies may add records. The last ones are kept for orders, stuns and deaths, which cannot wait. */
bool world_has_room(const World *world);

/* brain.c: what enemies choose to do. */
void foe_spawn(World *world, int enemy, Vec at, int facing, RecordId summoner);
void foe_think(World *world, Foe *foe);
void foe_enter_phase(World *world, Foe *foe, int phase);

/* Cuts its action short, and adds a record of `kind` that holds it where it stands for `ticks`. */
void foe_halt(World *world, Foe *foe, RecordKind kind, int ticks);

/* combat.c: what deeds do to enemies. */
void apply_strike(World *world, int seat, const Deed *deed);
void apply_parry(World *world, const Deed *deed, Tick tick);
void drain_posture(const World *world, Foe *foe);

/* Ends every threat, and every enemy; or, when one is `spared`, only those that were summoned. */
void clear_field(World *world, const Foe *spared);

/* party.c: orders, bodies and revival. */
void order_spawn(World *world, int seat_index, int health);
void apply_downed(World *world, int seat_index, const Deed *deed);
void apply_revive(World *world, int reviver, const Deed *deed);
void rally_party(World *world);
bool seat_is_standing(const Seat *seat);
bool seat_is_downed(const Seat *seat);

/* referee.c: victory, defeat and the timer. */
void note_blow(World *world, Blow blow);
void note_death(World *world, const Foe *foe, Tick tick);
void decide_run(World *world);
