/* Hashes of exact state. They read no padding and no pointer, so every little-endian target gives the same. */
#include "sim/world_input.h"

#include <string.h>

_Static_assert(sizeof(int) == sizeof(int32_t) && sizeof(RunState) == sizeof(int32_t),
               "members have one size everywhere");

/* One to one in both arguments, so a change of one word always changes the result. */
static inline uint64_t add_word(uint64_t hash, uint64_t word) {
    uint64_t spread = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return spread << 29 | spread >> 35;
}

static inline uint64_t word_at(const char *bytes, size_t index) {
    uint64_t word;
    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return word;
}

/* `size` is a multiple of 8. Words go to four lanes in turn, which the processor works on at once. */
static uint64_t add_bytes(uint64_t hash, const void *bytes, size_t size) {
    uint64_t first = 1, second = 2, third = 3, fourth = 4;
    size_t count = size / sizeof hash, index = 0;
    for (; index + 4 <= count; index += 4) {
        first = add_word(first, word_at(bytes, index));
        second = add_word(second, word_at(bytes, index + 1));
        third = add_word(third, word_at(bytes, index + 2));
        fourth = add_word(fourth, word_at(bytes, index + 3));
    }
    for (; index < count; index++) { first = add_word(first, word_at(bytes, index)); }
    hash = add_word(add_word(add_word(add_word(hash, first), second), third), fourth);
    return add_word(hash, hash >> 32); /* So that each of its bits bears on the low ones. */
}

static uint64_t add_player(uint64_t hash, const PlayerState *player) { return add_bytes(hash, player, sizeof *player); }

static uint64_t add_enemy(uint64_t hash, const World *world, const EnemyState *state) {
    const Enemy *enemy = state->enemy;
    hash = add_word(hash, (uint64_t)(state - world->enemies));
    hash = add_word(hash, (uint64_t)(enemy - world->content->enemies));
    hash = add_word(hash, state->choice ? (uint64_t)(state->choice - enemy->phases[state->phase].choices) + 1 : 0);
    return add_bytes(hash, (const char *)state + offsetof(EnemyState, life),
                     sizeof *state - offsetof(EnemyState, life));
}

static uint64_t add_all_but_players(uint64_t hash, const World *world) {
    hash = add_bytes(hash, (const char *)world + offsetof(World, tick), offsetof(World, seats) - offsetof(World, tick));
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        hash = add_bytes(hash, seat, seat->taken ? offsetof(Seat, state) : 0);
    }
    for (int roamer = 0; roamer < world->content->level.roamer_count; roamer++) {
        hash = add_word(hash, (uint32_t)world->roamer_damage[roamer]);
    }
    for (const EnemyState *state = world->enemies; state < world->enemies + world->enemy_count; state++) {
        if (state->life) { hash = add_enemy(hash, world, state); }
    }
    return add_bytes(hash, world->timeline.records, (size_t)world->timeline.count * sizeof(Record));
}

uint32_t player_hash(const PlayerState *player) { return (uint32_t)add_player(0, player); }

uint64_t world_hash(const World *world) {
    uint64_t hash = add_all_but_players(0, world);
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        if (seat->taken) { hash = add_player(hash, &seat->state); }
    }
    return hash;
}

uint64_t world_hash_input(uint64_t hash, const World *world, WorldInput input) {
    if (input.kind == INPUT_COMMAND) { return add_player(hash, &world->seats[input.seat].state); }
    return input.kind == INPUT_ADVANCE ? add_all_but_players(hash, world) : hash;
}
