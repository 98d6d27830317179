/* A PlayerState on the wire. The ranges are those within which step_player is safe. */
#include "protocol/messages.h"

#include <string.h>

typedef enum { WORD_BITS, WORD_INT, WORD_FLOAT } WordKind;

/* A run of 32-bit words of one kind, from `offset` up to the next row's. */
typedef struct {
    size_t offset;
    WordKind kind;
    int32_t min, max;
} Row;

enum { AMOUNT_MAX = 1 << 28, DISTANCE_MAX = 4 * LEVEL_EXTENT_MAX };

static const Row PLAYER_ROWS[] = {
    {offsetof(PlayerState, resolved), WORD_BITS, 0, 0},
    {offsetof(PlayerState, next_resolved), WORD_INT, 0, RESOLVED_MAX - 1},
    {offsetof(PlayerState, seat), WORD_INT, 0, PLAYERS_MAX - 1},
    {offsetof(PlayerState, difficulty), WORD_INT, 0, DIFFICULTY_COUNT - 1},
    {offsetof(PlayerState, move), WORD_INT, 0, MOVE_COUNT - 1},
    {offsetof(PlayerState, move_age), WORD_INT, 0, MOVE_AGE_MAX},
    {offsetof(PlayerState, position), WORD_FLOAT, 0, DISTANCE_MAX},
    {offsetof(PlayerState, facing), WORD_INT, -1, 1},
    {offsetof(PlayerState, health), WORD_INT, 0, AMOUNT_MAX},
    {offsetof(PlayerState, dash_way), WORD_INT, -1, 1},
    {offsetof(PlayerState, dash_cooldown), WORD_INT, 0, AMOUNT_MAX},
    {offsetof(PlayerState, parry_misses), WORD_INT, 0, PARRY_WINDOW_STEPS - 1},
    {offsetof(PlayerState, parry_rest), WORD_INT, 0, AMOUNT_MAX},
    {offsetof(PlayerState, chain_step), WORD_INT, 0, SLASH_CHAIN - 1},
    {offsetof(PlayerState, chain_time), WORD_INT, 0, AMOUNT_MAX},
    {offsetof(PlayerState, reviving), WORD_BITS, 0, 0},
};

static const Row WOUND_ROWS[] = {
    {offsetof(Wound, enemy), WORD_BITS, 0, 0},
    {offsetof(Wound, damage), WORD_INT, 0, AMOUNT_MAX},
};

static const Row SHOT_ROWS[] = {
    {offsetof(OwnShot, position), WORD_FLOAT, 0, 64 * DISTANCE_MAX},
    {offsetof(OwnShot, ticks_left), WORD_INT, 0, AMOUNT_MAX},
};

static void wire_rows(Wire *wire, void *object, size_t size, const Row *rows, size_t row_count) {
    const Row *row = rows;
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        if (row + 1 < rows + row_count && row[1].offset == offset) { row++; }
        union {
            uint32_t bits;
            int32_t integer;
            float real;
        } word;
        memcpy(&word, (char *)object + offset, sizeof word);
        switch (row->kind) {
        case WORD_BITS: wire_uint(wire, &word.bits); break;
        case WORD_INT: wire_int(wire, &word.integer, row->min, row->max); break;
        case WORD_FLOAT: wire_float(wire, &word.real, (float)row->max); break;
        }
        memcpy((char *)object + offset, &word, sizeof word);
    }
}

_Static_assert(sizeof(PlayerState) ==
                   offsetof(PlayerState, wounds) + sizeof(Wound[WOUNDS_MAX]) + sizeof(OwnShot[OWN_SHOTS_MAX]),
               "wounds and shots come last, with no padding");

void wire_state(Wire *wire, OwnState *state) {
    PlayerState *player = &state->player;
    wire_tick(wire, &state->tick);
    wire_rows(wire, player, offsetof(PlayerState, wounds), PLAYER_ROWS, COUNT_OF(PLAYER_ROWS));
    for (int index = 0; index < WOUNDS_MAX; index++) {
        wire_rows(wire, &player->wounds[index], sizeof(Wound), WOUND_ROWS, COUNT_OF(WOUND_ROWS));
    }
    for (int index = 0; index < OWN_SHOTS_MAX; index++) {
        wire_rows(wire, &player->shots[index], sizeof(OwnShot), SHOT_ROWS, COUNT_OF(SHOT_ROWS));
    }
}
