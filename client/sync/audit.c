#include "sync/audit.h"

#include <string.h>

/* A hit that was only dodged may yet land, so it stays open this long. */
enum { DODGE_SETTLE_TICKS = 30 };

static void settle(Audit *audit, int index, ClientStats *stats) {
    int shown = audit->open[index].shown;
    int verdict = audit->open[index].verdict;
    stats->hits_judged++;
    stats->outcomes_mismatched += shown != verdict;
    stats->defences_shown += shown != DEED_HURT && shown != OUTCOME_NOTHING;
    stats->defences_overruled += shown != DEED_HURT && verdict == DEED_HURT;
    /* One parry can meet several hits, and is won only once. */
    if (verdict == DEED_PARRY || verdict == DEED_DEFLECT) {
        stats->parries_won += (audit->unwon_parries & audit->open[index].parry) != 0;
        audit->unwon_parries &= ~audit->open[index].parry;
    }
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
    audit->open[index].parry = 0;
    return index;
}

static void settle_oldest_raise(Audit *audit, ClientStats *stats) {
    stats->parries_tried++;
    memmove(audit->raises, audit->raises + 1, (size_t)--audit->raise_count * sizeof(Tick));
}

void audit_note_shown(Audit *audit, const Deed *deed, Tick tick, ClientStats *stats) {
    if (deed->kind == DEED_RAISE_PARRY) {
        if (audit->raise_count == RAISES_MAX) { settle_oldest_raise(audit, stats); }
        audit->raises[audit->raise_count++] = tick;
        audit->latest_parry = MAX(audit->latest_parry << 1, 1);
        audit->unwon_parries |= audit->latest_parry;
    }
    if (!deed_is_outcome(deed)) { return; }
    int index = open_case(audit, deed->hit, tick, stats);
    int *shown = &audit->open[index].shown;
    if (*shown == OUTCOME_NOTHING || *shown == DEED_DODGE) {
        *shown = (int)deed->kind;
        audit->open[index].parry = audit->latest_parry;
    }
    audit->open[index].tick = MAX(audit->open[index].tick, tick);
}

void audit_note_verdicts(Audit *audit, const Verdicts *verdicts, ClientStats *stats) {
    for (int item = 0; item < verdicts->count; item++) {
        int index = open_case(audit, verdicts->items[item].hit, verdicts->cursor, stats);
        audit->open[index].verdict = (int)verdicts->items[item].outcome;
    }
    while (audit->raise_count > 0 && audit->raises[0] <= verdicts->cursor) { settle_oldest_raise(audit, stats); }
    for (int index = audit->count - 1; index >= 0; index--) {
        bool dodged = audit->open[index].shown == DEED_DODGE || audit->open[index].verdict == DEED_DODGE;
        if (audit->open[index].tick + (dodged ? DODGE_SETTLE_TICKS : 0) <= verdicts->cursor) {
            settle(audit, index, stats);
        }
    }
}
