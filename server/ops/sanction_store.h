/* The bans and mutes in the database. One that has run out is as good as gone. */
#pragma once

#include "ops/database.h"
#include "server/sanctions.h"

extern const char *const SANCTION_KIND_NAMES[SANCTION_KIND_COUNT];

typedef struct {
    Sanction sanction; /* Without its times and its housemates. */
    int64_t until;     /* In seconds since 1970; 0 for ever. */
    char made_at[24];  /* Filled in by the database. */
} StoredSanction;

/* Its identity, or else its range. */
AddressText sanction_target(const Sanction *sanction);

/* Replaces any of that kind and target. If the disk will not take it, this fails, but it is still listed until the
 * database is closed. */
bool sanction_store_add(Database *database, const StoredSanction *stored, Error *error);

bool sanction_store_remove(Database *database, const Sanction *sanction, Error *error);

/* Oldest first. */
bool sanction_store_each(Database *database, void (*visit)(void *context, const StoredSanction *stored), void *context,
                         Error *error);

/* Fills an empty list with all of them, whole, on the clock of clock_now. */
bool sanction_store_load(Database *database, Sanctions *sanctions, Error *error);
