#include "sim/world_input.h"

#include "sim/stragglers.h"

bool world_take_input(World *world, WorldInput input, Deeds *deeds) {
    const Seat *seat = &world->seats[input.seat];
    bool names_seat = input.kind != INPUT_ADVANCE && input.kind != INPUT_START;
    if (names_seat && seat->taken == (input.kind == INPUT_SEAT)) { return false; }
    switch (input.kind) {
    case INPUT_COMMAND:
        if (seat->cursor >= world->tick) { return false; }
        world_run_command(world, input.seat, input.command, deeds);
        return true;
    case INPUT_ADVANCE: world_advance(world); return true;
    case INPUT_SEAT: world_seat(world, input.seat); return true;
    case INPUT_UNSEAT: world_unseat(world, input.seat); return true;
    case INPUT_ABSENT:
    case INPUT_PRESENT: world_set_absent(world, input.seat, input.kind == INPUT_ABSENT); return true;
    case INPUT_START: world_start_run(world); return true;
    case INPUT_FOLLOW:
        if (input.command >= PLAYERS_MAX || straggler_guide(world, input.seat, 1U << input.command) == NO_SEAT) {
            return false;
        }
        world_bring_along(world, input.seat, input.command);
        return true;
    default: return false;
    }
}
