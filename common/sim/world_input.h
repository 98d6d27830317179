/* Everything that is ever done to a World, as values, so that a run can be recorded and run again.
 * Replays hold these: a kind that has been released never changes its number. */
#pragma once

#include "sim/invariants.h"

typedef enum {
    INPUT_COMMAND,
    INPUT_ADVANCE,
    INPUT_SEAT,
    INPUT_UNSEAT,
    INPUT_ABSENT,
    INPUT_PRESENT,
    INPUT_START,
    INPUT_KIND_COUNT
} InputKind;

typedef struct {
    InputKind kind;
    int seat;
    Command command;
} WorldInput;

/* Only a command tells deeds. False, with nothing done, when the input makes no sense in this world. */
bool world_take_input(World *world, WorldInput input, Deeds *deeds);

/* Checks the invariants that an input, just taken, bears on. */
static inline bool world_check_input(Invariants *memory, const World *world, WorldInput input, const Deeds *deeds,
                                     Error *broken) {
    if (input.kind == INPUT_COMMAND) { return invariants_check_player(memory, world, input.seat, deeds, broken); }
    return input.kind != INPUT_ADVANCE || invariants_check_world(memory, world, broken);
}
