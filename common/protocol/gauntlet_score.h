/* How far a Gauntlet came, as the one number that a board ranks by: BoardEntry.reached. Servers store it. */
#pragma once

#include "core/text.h"

typedef struct {
    bool won;
    int32_t fights; /* That were won. */
    int32_t rank;
} GauntletScore;

enum { SCORE_STEP = 1000, SCORE_WON = SCORE_STEP * SCORE_STEP };

/* Runs that were won come first, by rank; the rest by fights, and then by rank. */
static inline int32_t gauntlet_score_pack(GauntletScore score) {
    return score.won ? SCORE_WON + score.rank * SCORE_STEP + score.fights : score.fights * SCORE_STEP + score.rank;
}

static inline GauntletScore gauntlet_score_unpack(int32_t reached) {
    int32_t high = reached % SCORE_WON / SCORE_STEP, low = reached % SCORE_STEP;
    return reached >= SCORE_WON ? (GauntletScore){true, low, high} : (GauntletScore){false, high, low};
}

/* As "Won, rank 3" or "7 fights, rank 0". */
static inline Line gauntlet_score_text(int32_t reached) {
    GauntletScore score = gauntlet_score_unpack(reached);
    if (score.won) { return line_of("Won, rank %d", score.rank); }
    return line_of("%d fight%s, rank %d", score.fights, score.fights == 1 ? "" : "s", score.rank);
}
