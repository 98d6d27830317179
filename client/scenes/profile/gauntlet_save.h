/* The solo Gauntlet that the player has yet to finish, kept as it goes. Names stand for boons and handicaps, so that it
 * outlasts a change of mods. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/session_setup.h"
#include "server/server.h"

typedef struct {
    bool plays;
    int wounds;
    Name fighter;
    int boon_count;
    Name boons[GAUNTLET_FIGHTS_MAX];
} SavedSeat;

typedef struct {
    bool exists; /* When false nothing else is set. */
    uint64_t seed;
    bool has_seed; /* The player chose it. */
    int day, rank, fights, reached, millis;
    Difficulty difficulty;
    int allies;
    int handicap_count, locked_count;
    Name handicaps[HANDICAPS_MAX], locked[BOONS_MAX];
    SavedSeat seats[PLAYERS_MAX];
} SavedGauntlet;

extern const Store GAUNTLET_SAVE_STORE;

/* A bot at the controls has a file of its own, and a profile that is not open has none. A file that cannot be read is
 * reported in the profile's notice. */
SavedGauntlet gauntlet_save_load(const Profile *profile, bool is_bots);

/* What goes on with it. */
SessionSetup gauntlet_save_setup(const SavedGauntlet *saved);

/* Whether it would take the place of a saved run. */
bool setup_begins_solo_gauntlet(const SessionSetup *setup);

/* Whether a run is saved that this setup could have begun, so that the same command goes on with it. */
bool gauntlet_save_suits(const Profile *profile, const Catalog *catalog, const SessionSetup *setup, bool is_bots);

/* Private to the functions here. */
typedef struct {
    const Profile *profile;
    const Catalog *catalog;
    bool is_bots, has_failed;
    int allies;
    SavedGauntlet saved;
    ResumedGauntlet resumed;
} GauntletSaver;

/* For the embedded server of a session with that setup. The saver must outlive it. */
GauntletSaves gauntlet_saver_begin(GauntletSaver *saver, const Profile *profile, const Catalog *catalog,
                                   const SessionSetup *setup, bool is_bots);
