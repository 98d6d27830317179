/* The ranges are those within which step_player is safe. */
#include "protocol/player_table.h"

#include "sim/player.h"

enum { AMOUNT_MAX = 1 << 28, DISTANCE_MAX = 4 * LEVEL_EXTENT_MAX, SHOT_DISTANCE_MAX = 64 * DISTANCE_MAX };

static const WireField WOUND_FIELDS[] = {
    WIRE_FIELD(Wound, enemy, FIELD_BITS),
    WIRE_FIELD(Wound, damage, FIELD_INT, .min = -AMOUNT_MAX, .max = AMOUNT_MAX),
};
static const WireTable WOUND_TABLE = WIRE_TABLE(Wound, WOUND_FIELDS);

static const WireField SHOT_FIELDS[] = {
    WIRE_FIELD(OwnShot, position, FIELD_FLOAT, .max = SHOT_DISTANCE_MAX),
    WIRE_FIELD(OwnShot, velocity, FIELD_FLOAT, .max = SHOT_DISTANCE_MAX),
    WIRE_FIELD(OwnShot, ticks_left, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(OwnShot, deflected, FIELD_INT, .max = AMOUNT_MAX),
};
static const WireTable SHOT_TABLE = WIRE_TABLE(OwnShot, SHOT_FIELDS);

/* Apart from the rest, since replays of format 1 hold only the first rows of a player. */
static const WireField SHOT_PERK_FIELDS[] = {WIRE_FIELD(OwnShot, perk, FIELD_INT, .max = PERKS_MAX)};
static const WireTable SHOT_PERK_TABLE = WIRE_TABLE(OwnShot, SHOT_PERK_FIELDS);

static const WireField PLAYER_STATE_FIELDS[] = {
    WIRE_FIELD(PlayerState, resolved, FIELD_BITS),
    WIRE_FIELD(PlayerState, touching, FIELD_BITS),
    WIRE_FIELD(PlayerState, taken, FIELD_BITS),
    WIRE_FIELD(PlayerState, next_resolved, FIELD_INT, .max = RESOLVED_MAX - 1),
    WIRE_FIELD(PlayerState, seat, FIELD_INT, .max = PLAYERS_MAX - 1),
    WIRE_FIELD(PlayerState, difficulty, FIELD_INT, .max = DIFFICULTY_COUNT - 1),
    WIRE_FIELD(PlayerState, move, FIELD_INT, .max = MOVE_COUNT - 1),
    WIRE_FIELD(PlayerState, move_age, FIELD_INT, .max = MOVE_AGE_MAX),
    WIRE_FIELD(PlayerState, position, FIELD_FLOAT, .max = DISTANCE_MAX),
    WIRE_FIELD(PlayerState, velocity, FIELD_FLOAT, .max = DISTANCE_MAX),
    WIRE_FIELD(PlayerState, safe_ground, FIELD_FLOAT, .max = DISTANCE_MAX),
    WIRE_FIELD(PlayerState, facing, FIELD_INT, .min = -1, .max = 1),
    WIRE_FIELD(PlayerState, grounded, FIELD_INT, .max = 1),
    WIRE_FIELD(PlayerState, on_one_way, FIELD_INT, .max = 1),
    WIRE_FIELD(PlayerState, inverted, FIELD_INT, .max = 1),
    WIRE_FIELD(PlayerState, health, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, energy, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, coyote, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, drop_through, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, can_cut_jump, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, jump_buffer, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, dash_buffer, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, slash_buffer, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, dash_way, FIELD_INT, .min = -1, .max = 1),
    WIRE_FIELD(PlayerState, dash_cooldown, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, air_dash_spent, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, parry_window, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, parry_won, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, parry_misses, FIELD_INT, .max = PARRY_WINDOW_STEPS - 1),
    WIRE_FIELD(PlayerState, parry_rest, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, parry_recovery, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, chain_step, FIELD_INT, .max = SLASHES_MAX - 1),
    WIRE_FIELD(PlayerState, chain_time, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, shot_cooldown, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, immunity, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, power, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, mover, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, revive_progress, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, reviving, FIELD_BITS),
    WIRE_FIELD(PlayerState, revived, FIELD_BITS),
    WIRE_FIELD(PlayerState, finished, FIELD_BITS),
    WIRE_FIELD(PlayerState, finishing, FIELD_BITS),
    WIRE_FIELD(PlayerState, struck, FIELD_BITS),
    WIRE_FIELD(PlayerState, wounds, FIELD_STRUCT, .table = &WOUND_TABLE),
    WIRE_FIELD(PlayerState, shots, FIELD_STRUCT, .table = &SHOT_TABLE),
    WIRE_FIELD(PlayerState, cut_rest, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, held_by, FIELD_BITS),
    WIRE_FIELD(PlayerState, hold_parries, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, empty_parry, FIELD_INT, .max = MISTIMED_TICKS),
    WIRE_FIELD(PlayerState, gold_taken, FIELD_INT, .max = MISTIMED_TICKS),
    WIRE_FIELD(PlayerState, shots, FIELD_STRUCT, .table = &SHOT_PERK_TABLE),
    WIRE_FIELD(PlayerState, loadout.fighter, FIELD_INT, .max = FIGHTERS_MAX - 1),
    WIRE_FIELD(PlayerState, loadout.boons, FIELD_BITS),
    WIRE_FIELD(PlayerState, air_chain_step, FIELD_INT, .max = AIR_SLASHES_MAX - 1),
    WIRE_FIELD(PlayerState, air_cuts, FIELD_INT, .max = LIFTING_CUTS + 1),
    WIRE_FIELD(PlayerState, air_jumps, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, charged, FIELD_INT, .max = 1),
    WIRE_FIELD(PlayerState, charge_percent, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, charge_posture, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerState, shield, FIELD_INT, .max = 100),
    WIRE_FIELD(PlayerState, has_dodged, FIELD_INT, .max = 1),
    WIRE_FIELD(PlayerState, revive_fraction, FIELD_INT, .max = 99),
    WIRE_FIELD(PlayerState, triggers, FIELD_INT, .max = PERK_TALLY_LIMIT - 1),
};
const WireTable PLAYER_STATE_TABLE = WIRE_TABLE(PlayerState, PLAYER_STATE_FIELDS);
