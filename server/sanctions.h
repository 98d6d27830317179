/* The bans and mutes in force, and whom they touch.
 * Anyone can make a new key. So for a day after a player's sanction, keys that are new at their address are in doubt:
 * under that player's name they share the sanction, and under another they are kept from strangers. */
#pragma once

#include "core/text.h"
#include "core/tick.h"
#include "link/address_range.h"
#include "protocol/join.h"

enum { SANCTION_REASON_SIZE = 128, DOUBT_SECONDS = 24 * 60 * 60 };
#define FOR_EVER INT64_MAX

typedef enum { SANCTION_BAN, SANCTION_MUTE, SANCTION_KIND_COUNT } SanctionKind;

typedef struct {
    SanctionKind kind;
    Identity identity;  /* Empty when it is of the whole range. */
    AddressRange range; /* For a player: where they last were, or zero. */
    char name[PLAYER_NAME_SIZE];
    char reason[SANCTION_REASON_SIZE];
    Micros ends_at, doubt_ends_at;
    Identity *housemates; /* Those who had come from the player's address before. Released with free(). */
    size_t housemate_count;
} Sanction;

/* Zero is none. */
typedef struct {
    Sanction *items;
    size_t count;
} Sanctions;

/* Each is NULL if none applies. */
typedef struct {
    const Sanction *ban, *mute;
    const Sanction *doubt; /* They may not chat; and if this is a ban, they may play only in private rooms. */
} Standing;

Standing sanctions_judge(const Sanctions *sanctions, Identity identity, Origin origin, const char *name, Micros now);

/* What to tell the player: why, and for how long. */
Line sanction_explain(const Sanction *sanction, Micros now);
Line sanction_explain_doubt(const Sanction *sanction, Micros now);

static inline bool standing_bars_open_rooms(Standing standing) {
    return standing.doubt && standing.doubt->kind == SANCTION_BAN;
}

/* Those of `sanctions` that are not in force in `known`, in one pass: if the two are in different orders it gives more.
 * The result borrows their housemates, so only its `items` are released, with free(). */
Sanctions sanctions_not_among(const Sanctions *sanctions, const Sanctions *known, Micros now);

void sanctions_free(Sanctions *sanctions);
