#include "sync/audit.h"

/* A hit that was only dodged may yet land, so it stays open this long. */
enum { DODGE_SETTLE_TICKS = 30 };

static void settle(Audit *audit, int index, ClientStats *stats) {
    int shown = audit->open[index].shown;
    int verdict = audit->open[index].verdict;
    stats->hits_judged++;
    stats->outcomes_mismatched += shown != verdict;
    stats->defences_shown += shown != DEED_HURT && shown != OUTCOME_NOTHING;
    stats->defences_overruled += shown != DEED_HURT && verdict == DEED_HURT;
    stats->parries_won += verdict == DEED_PARRY || verdict == DEED_DEFLECT;
    audit->open[index] = audit->open[--audit->count];
}

static int open_case(Audit *audit, HitId hit, Tick tick, ClientStats *stats) {
    int oldest = 0;
    for (int index = 0; index < audit->count; index++) {
        if (audit->open[index].hit == hit) { return index; }
        if (audit->open[index].tick < audit->open[oldest].tick) { oldest = index; }
    }
    if (audit->count == AUDITS_MAX) { settle(audit, oldest, stats); }
    int index = audit->count++;
    audit->open[index].hit = hit;
    audit->open[index].tick = tick;
    audit->open[index].shown = audit->open[index].verdict = OUTCOME_NOTHING;
    return index;
}

void audit_note_shown(Audit *audit, const Deed *deed, Tick tick, ClientStats *stats) {
    int index = open_case(audit, deed->hit, tick, stats);
    int *shown = &audit->open[index].shown;
    if (*shown == OUTCOME_NOTHING || *shown == DEED_DODGE) { *shown = (int)deed->kind; }
    audit->open[index].tick = MAX(audit->open[index].tick, tick);
}

void audit_note_verdicts(Audit *audit, const Verdicts *verdicts, ClientStats *stats) {
    for (int item = 0; item < verdicts->count; item++) {
        int index = open_case(audit, verdicts->items[item].hit, verdicts->cursor, stats);
        audit->open[index].verdict = (int)verdicts->items[item].outcome;
    }
    for (int index = audit->count - 1; index >= 0; index--) {
        bool dodged = audit->open[index].shown == DEED_DODGE || audit->open[index].verdict == DEED_DODGE;
        if (audit->open[index].tick + (dodged ? DODGE_SETTLE_TICKS : 0) <= verdicts->cursor) {
            settle(audit, index, stats);
        }
    }
}
