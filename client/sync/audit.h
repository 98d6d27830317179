/* Sets what the screen first showed of each hit beside the server's verdict. */
#pragma once

#include "protocol/messages.h"
#include "sync/stats.h"

enum { AUDITS_MAX = 96, RAISES_MAX = 32 };

/* Each outcome is a DeedKind, or OUTCOME_NOTHING. */
enum { OUTCOME_NOTHING = DEED_KIND_COUNT };

typedef struct {
    int count;
    struct {
        HitId hit;
        Tick tick; /* When it last met the player, on either side. */
        int shown, verdict;
        uint64_t parry; /* The latest that had been raised when it was shown. */
    } open[AUDITS_MAX];
    uint64_t latest_parry, unwon_parries; /* Each parry that is raised takes the next bit, round and round. */
    int raise_count;
    Tick raises[RAISES_MAX]; /* Parries tried that the verdicts have not reached, oldest first. */
} Audit;

/* Takes each deed of a tick's first stepping. A parry counts as tried only once the verdicts reach it, so that
 * play cut short does not leave tries that could never be won. */
void audit_note_shown(Audit *audit, const Deed *deed, Tick tick, ClientStats *stats);

/* Counts the hits about which both sides have now said all. */
void audit_note_verdicts(Audit *audit, const Verdicts *verdicts, ClientStats *stats);
