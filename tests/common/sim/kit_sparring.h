/* Sparring with a fighter and boons. */
#pragma once

#include "content/kit_lists.h"
#include "sim/perks.h"
#include "sim/world_input.h"
#include "sparring.h"

/* NULL is the default fighter, or no boons. Returns once the seat has them. */
static inline Arena *equip(Arena *arena, int seat, const char *fighter, const char *boons) {
    const Kits *kits = arena->content->kits;
    Error error;
    Loadout loadout = {.fighter = fighter ? kits_require_fighter(kits, fighter, &error) : 0};
    if (loadout.fighter < 0 || !boon_list_parse(boons, kits, &loadout.boons, &error)) { fail_msg("%s", error.text); }
    assert_true(
        world_take_input(&arena->world, (WorldInput){.kind = INPUT_LOADOUT, .seat = seat, .loadout = loadout}, NULL));
    arena_wait(arena, ANNOUNCE_TICKS + 1);
    assert_true(loadouts_are_equal(&arena_player(arena, seat)->loadout, &loadout));
    return arena;
}

/* The sum of the amounts of the seat's deeds of that kind. */
static inline int total(const Arena *arena, int seat, DeedKind kind) {
    int sum = 0;
    for (const LoggedDeed *logged = arena->log; logged < arena->log + arena->log_count; logged++) {
        sum += logged->seat == seat && logged->deed.kind == kind ? logged->deed.amount : 0;
    }
    return sum;
}

static inline void parry_next(Arena *arena, int seat) { press_at(arena, seat, next_strike(arena), PRESS_GUARD); }

/* What the next blow costs a seat that does nothing about it. */
static inline int take_next(Arena *arena, int seat) { return arena_run_until(arena, seat, 0, DEED_HURT).deed.amount; }

/* Of the first cut of the chain, from beside the boss. */
static inline int first_cut(Arena *arena, int seat) {
    while (arena_player(arena, seat)->move != MOVE_FREE || !arena_player(arena, seat)->grounded) {
        arena_wait(arena, 1);
    }
    PlayerState *player = arena_player(arena, seat);
    player->position.x = ARENA_START;
    player->facing = 1;
    player->chain_time = 0;
    return slash(arena, seat).deed.amount;
}

static inline void stun_partner(Arena *arena) {
    assert_true(world_take_input(&arena->world, (WorldInput){.kind = INPUT_SET_POSTURE, .share = 1}, NULL));
    arena_wait(arena, 2);
}

/* Until what one player's perk did for another has reached them. */
static inline void await_aid(Arena *arena) { arena_wait(arena, ANNOUNCE_TICKS + 2); }
