/* The order of the levels, and what a run adds to the player's progress. */
#pragma once

#include "content/catalog.h"
#include "scenes/profile/medals.h"
#include "scenes/profile/profile.h"
#include "scenes/session_setup.h"
#include "sync/frame.h"

/* Follows one session. Starts zeroed. */
typedef struct {
    RunState state;
    const char *untimed; /* Why this run sets no best time, or NULL. */
    bool is_best;        /* Of a won run, like the next. */
    int32_t best_before;
    MedalSet new_medals; /* Earned by this run, or by this whole Gauntlet. */
    bool is_farthest;    /* No Gauntlet of the player's had come so far. */
} RunWatch;

/* Call at every update, with the Frame or NULL. Saves a clear or a Gauntlet's fight on the frame that shows
 * the victory, and each phase of a boss as it is first reached. */
void campaign_follow(RunWatch *watch, const Frame *frame, bool slowed, Profile *profile);

/* The latest phase, from 0, of a duel's boss that the player has come to in any level; 0 for a level that is no duel.
 */
int campaign_phase_reached(const Content *content, const Clears *clears);

/* The first level of the campaign that is not cleared, or else the first of all. */
const Content *campaign_resume_at(const Catalog *catalog, const Clears *clears);

/* What follows a level of the campaign. NULL after the last stage, after the last duel, and for any other level. */
const Content *campaign_next(const Catalog *catalog, const char *id);
bool campaign_ends_with(const Catalog *catalog, const char *id);

/* As "Tutorial", "Stage 2", "Boss", "One life" or "Custom". */
Name campaign_caption(const Catalog *catalog, const char *id);

/* For playing it on the embedded server, with the difficulty and allies of the settings. */
SessionSetup campaign_setup(const Profile *profile, Name level);
