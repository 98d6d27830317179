/* Everything that is ever done to a World, as values, so that a run can be recorded and run again.
 * Replays hold these: a kind that has been released never changes its number. */
#pragma once

#include "sim/invariants.h"

typedef enum {
    INPUT_COMMAND = 0,
    INPUT_ADVANCE = 1,
    INPUT_SEAT = 2,
    INPUT_UNSEAT = 3,
    INPUT_ABSENT = 4,
    INPUT_PRESENT = 5,
    INPUT_START = 6,
    INPUT_FOLLOW = 7,   /* A straggler is brought to the seat that `command` names. */
    INPUT_PRACTISE = 8, /* As INPUT_START, but always a new run, whose bosses begin at phase `value`, from 0. */
    /* For tests, during a fight; the run is then nobody's time. Each acts on the first enemy of its kind that is
     * awake: `index` is into Content.enemies, or for an action into Content.actions. */
    INPUT_SET_HEALTH = 9,   /* To `share`. A phase change or death follows as from a blow. */
    INPUT_SET_POSTURE = 10, /* To `share`. 1 stuns. */
    INPUT_SET_PHASE = 11,   /* To `value`, from 0, with the health at which that begins. */
    INPUT_FORCE_ACTION = 12,
    INPUT_PLACE = 13,      /* Orders `seat` to teleport to `at`, ANNOUNCE_TICKS later. Refused inside a wall. */
    INPUT_DIFFICULTY = 14, /* As world_choose_difficulty, to `value`. */
    INPUT_LOADOUT = 15,    /* Orders `seat` to take `loadout`, ANNOUNCE_TICKS later. It lasts until the seat is left. */
    INPUT_KIND_COUNT
} InputKind;

typedef struct {
    InputKind kind;
    int seat;
    Command command;
    int32_t index, value;
    float share;
    Vec at;
    Loadout loadout;
} WorldInput;

/* Only a command tells deeds. False, with nothing done, when the input makes no sense in this world. */
bool world_take_input(World *world, WorldInput input, Deeds *deeds);

/* Adds to a running hash, which starts at 0, the exact state that an input has just left: the player after each of
 * their commands, and all the rest after each tick. A bit that differs for one tick changes it for good. */
uint64_t world_hash_input(uint64_t hash, const World *world, WorldInput input);

/* Checks the invariants that an input, just taken, bears on. */
static inline bool world_check_input(Invariants *memory, const World *world, WorldInput input, const Deeds *deeds,
                                     Error *broken) {
    if (input.kind == INPUT_COMMAND) { return invariants_check_player(memory, world, input.seat, deeds, broken); }
    return input.kind != INPUT_ADVANCE || invariants_check_world(memory, world, broken);
}
