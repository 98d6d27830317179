#include "sim/world_input.h"

#include "sim/stragglers.h"
#include "sim/world_parts.h"

enum {
    SEAT_INPUTS = 1 << INPUT_COMMAND | 1 << INPUT_SEAT | 1 << INPUT_UNSEAT | 1 << INPUT_ABSENT | 1 << INPUT_PRESENT |
                  1 << INPUT_DIFFICULTY | 1 << INPUT_PLACE | 1 << INPUT_FOLLOW | 1 << INPUT_LOADOUT
};

bool world_take_input(World *world, WorldInput input, Deeds *deeds) {
    const Seat *seat = &world->seats[input.seat];
    bool names_seat = (SEAT_INPUTS >> input.kind & 1) != 0;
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
    case INPUT_PRACTISE:
        if (input.value < 0 || input.value >= ENEMY_PHASES_MAX) { return false; }
        world_practise(world, input.value);
        return true;
    case INPUT_DIFFICULTY:
        if (input.value < 0 || input.value >= DIFFICULTY_COUNT) { return false; }
        world_choose_difficulty(world, input.seat, (Difficulty)input.value);
        return true;
    case INPUT_LOADOUT:
        if (!loadout_is_valid(world->content->kits, &input.loadout)) { return false; }
        order_loadout(world, input.seat, input.loadout);
        return true;
    default: return world_override(world, input);
    }
}
