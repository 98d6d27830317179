#include "protocol/summary.h"

#include "protocol/wire_table.h"

enum { POSITION_MAX = 4 * LEVEL_EXTENT_MAX * POSITION_STEPS, VELOCITY_MAX = 64 * VELOCITY_STEPS, AMOUNT_MAX = 1 << 28 };

/* The fields that change most come first, so that the mask of changes is one byte. */
static const WireField PLAYER_FIELDS[] = {
    WIRE_FIELD(PlayerSummary, lag, FIELD_INT, .max = INT16_MAX),
    WIRE_FIELD(PlayerSummary, x, FIELD_INT, .min = -POSITION_MAX, .max = POSITION_MAX),
    WIRE_FIELD(PlayerSummary, y, FIELD_INT, .min = -POSITION_MAX, .max = POSITION_MAX),
    WIRE_FIELD(PlayerSummary, stance, FIELD_INT, .max = STANCE_BITS),
    WIRE_FIELD(PlayerSummary, move_began, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(PlayerSummary, deed_count, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(PlayerSummary, last_deeds, FIELD_INT, .max = (1 << DEED_KIND_BITS * DEEDS_TOLD) - 1),
    WIRE_FIELD(PlayerSummary, energy, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerSummary, health, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerSummary, shot_x, FIELD_INT, .min = -VELOCITY_MAX, .max = VELOCITY_MAX),
    WIRE_FIELD(PlayerSummary, shot_y, FIELD_INT, .min = -VELOCITY_MAX, .max = VELOCITY_MAX),
    WIRE_FIELD(PlayerSummary, ping, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(PlayerSummary, mover, FIELD_INT, .max = LEVEL_MOVERS_MAX),
    WIRE_FIELD(PlayerSummary, last_perks, FIELD_INT, .max = (1 << (PERK_COUNT_BITS + PERK_BITS * PERKS_TOLD)) - 1),
};
static const WireTable PLAYER_TABLE = WIRE_TABLE(PlayerSummary, PLAYER_FIELDS);

static const WireField BARS_FIELDS[] = {
    WIRE_FIELD(BarsSummary, health, FIELD_INT, .max = HEALTH_STEPS),
    WIRE_FIELD(BarsSummary, posture, FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, revived[0], FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, revived[1], FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, revived[2], FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, revived[3], FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, boss, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(BarsSummary, phase, FIELD_INT, .max = UINT8_MAX),
};
static const WireTable BARS_TABLE = WIRE_TABLE(BarsSummary, BARS_FIELDS);

_Static_assert(COUNT_OF(PLAYER_FIELDS) * sizeof(int32_t) == sizeof(PlayerSummary), "each field needs a row");
_Static_assert(COUNT_OF(BARS_FIELDS) * sizeof(int32_t) == sizeof(BarsSummary), "each field needs a row");
_Static_assert((int)MOVE_COUNT <= 1 << MOVE_BITS, "raise MOVE_BITS");
_Static_assert((int)DEED_KIND_COUNT <= 1 << DEED_KIND_BITS, "raise DEED_KIND_BITS");
_Static_assert((int)PERKS_MAX <= 1 << PERK_BITS, "raise PERK_BITS");

const Summary EMPTY_SUMMARY = {0};

int32_t stance_of(const PlayerState *player) {
    return player->move | (player->facing < 0 ? STANCE_FACES_LEFT : 0) | (player->grounded ? STANCE_GROUNDED : 0) |
           (player->parry_window > 0 ? STANCE_PARRY_OPEN : 0) | (player->shot_cooldown > 0 ? STANCE_SHOOTING : 0) |
           (player->immunity > 0 ? STANCE_IMMUNE : 0) | (player->inverted ? STANCE_INVERTED : 0) |
           (player->power > 0 ? STANCE_POWERED : 0) | (player->charged ? STANCE_CHARGED : 0) |
           (player->shield > 0 ? STANCE_SHIELDED : 0);
}

void wire_summary(Wire *wire, Summary *summary, const Summary *base, int own_seat) {
    wire_differences(wire, &summary->bars, &base->bars, &BARS_TABLE);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seat == own_seat) { continue; }
        wire_differences(wire, &summary->players[seat], &base->players[seat], &PLAYER_TABLE);
    }
}
