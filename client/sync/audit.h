/* Sets what the screen first showed of each hit beside the server's verdict. */
#pragma once

#include "net/messages.h"
#include "sync/stats.h"

enum { AUDITS_MAX = 96 };

/* Each outcome is a DeedKind, or OUTCOME_NOTHING. */
enum { OUTCOME_NOTHING = DEED_KIND_COUNT };

typedef struct {
    int count;
    struct {
        HitId hit;
        Tick tick; /* When it last met the player, on either side. */
        int shown, verdict;
    } open[AUDITS_MAX];
} Audit;

void audit_note_shown(Audit *audit, const Deed *deed, Tick tick, ClientStats *stats);

/* Counts the hits about which both sides have now said all. */
void audit_note_verdicts(Audit *audit, const Verdicts *verdicts, ClientStats *stats);
