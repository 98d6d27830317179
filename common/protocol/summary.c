#include "protocol/summary.h"

#include <string.h>

typedef struct {
    int32_t min, max;
} Range;

enum { POSITION_MAX = 4 * LEVEL_EXTENT_MAX * POSITION_STEPS, VELOCITY_MAX = 64 * VELOCITY_STEPS, FIELDS_MAX = 16 };

static const Range PLAYER_RANGES[] = {
    {0, INT16_MAX},                              /* lag */
    {-POSITION_MAX, POSITION_MAX},               /* x */
    {-POSITION_MAX, POSITION_MAX},               /* y */
    {0, STANCE_BITS},                            /* stance */
    {0, UINT16_MAX},                             /* move_began */
    {0, UINT16_MAX},                             /* deed_count */
    {0, (1 << DEED_KIND_BITS * DEEDS_TOLD) - 1}, /* last_deeds */
    {0, 1 << 28},                                /* energy */
    {0, 1 << 28},                                /* health */
    {-VELOCITY_MAX, VELOCITY_MAX},               /* shot_x */
    {-VELOCITY_MAX, VELOCITY_MAX},               /* shot_y */
    {0, UINT16_MAX},                             /* ping */
    {0, LEVEL_MOVERS_MAX},                       /* mover */
};

static const Range BARS_RANGES[] = {
    {0, HEALTH_STEPS}, {0, SHARE_STEPS},                                     /* health, posture */
    {0, SHARE_STEPS},  {0, SHARE_STEPS}, {0, SHARE_STEPS}, {0, SHARE_STEPS}, /* revived */
    {0, UINT16_MAX},   {0, UINT8_MAX},                                       /* boss, phase */
};

_Static_assert(COUNT_OF(PLAYER_RANGES) * sizeof(int32_t) == sizeof(PlayerSummary), "each field needs a range");
_Static_assert(COUNT_OF(BARS_RANGES) * sizeof(int32_t) == sizeof(BarsSummary), "each field needs a range");
_Static_assert((int)MOVE_COUNT <= STANCE_MOVE + 1 && DEED_KIND_COUNT <= 1 << DEED_KIND_BITS,
               "the kinds must fit their bits");

const Summary EMPTY_SUMMARY = {0};

int32_t stance_of(const PlayerState *player) {
    return player->move | (player->facing < 0 ? STANCE_FACES_LEFT : 0) | (player->grounded ? STANCE_GROUNDED : 0) |
           (player->parry_window > 0 ? STANCE_PARRY_OPEN : 0) | (player->shot_cooldown > 0 ? STANCE_SHOOTING : 0) |
           (player->immunity > 0 ? STANCE_IMMUNE : 0) | (player->inverted ? STANCE_INVERTED : 0) |
           (player->power > 0 ? STANCE_POWERED : 0);
}

/* A mask of the fields that differ, then each difference. */
static void wire_group(Wire *wire, void *group, const void *base, const Range *ranges, int count) {
    int32_t now[FIELDS_MAX];
    int32_t before[FIELDS_MAX];
    size_t size = (size_t)count * sizeof(int32_t);
    memcpy(before, base, size);
    memcpy(now, wire->reading ? base : group, size);
    int32_t changed = 0;
    for (int field = 0; field < count; field++) { changed |= (now[field] != before[field]) << field; }
    wire_int(wire, &changed, 0, (1 << count) - 1);
    for (int field = 0; changed >> field; field++) {
        if (!(changed >> field & 1)) { continue; }
        int32_t difference = now[field] - before[field];
        wire_int(wire, &difference, ranges[field].min - before[field], ranges[field].max - before[field]);
        now[field] = before[field] + difference;
    }
    if (wire->reading) { memcpy(group, now, size); }
}

void wire_summary(Wire *wire, Summary *summary, const Summary *base, int own_seat) {
    wire_group(wire, &summary->bars, &base->bars, BARS_RANGES, COUNT_OF(BARS_RANGES));
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seat == own_seat) { continue; }
        wire_group(wire, &summary->players[seat], &base->players[seat], PLAYER_RANGES, COUNT_OF(PLAYER_RANGES));
    }
}
