#include "qa/churn.h"

#include "link/link.h"

enum { CHURN_STREAM = 77 };
static const Micros RESCUE_TIMEOUT = 60 * MICROS_PER_SECOND;

static Micros draw_span(Random *random, Micros most) {
    return (Micros)((double)most * (double)random_between(random, 0, 1));
}

Churn churn_create(uint64_t seed, double seconds, Micros now) {
    Churn churn = {random_stream(seed, CHURN_STREAM), (Micros)(seconds * MICROS_PER_SECOND), now, now};
    churn.next += draw_span(&churn.random, 2 * churn.interval);
    return churn;
}

ChurnEvent churn_draw(Churn *churn, int size, Micros now) {
    if (churn->interval == 0 || now < churn->next) { return (ChurnEvent){.kind = CHURN_NONE}; }
    Random *random = &churn->random;
    churn->next = now + draw_span(random, 2 * churn->interval);
    ChurnEvent event = {.member = (int)random_below(random, (uint32_t)size)};
    event.kind = (ChurnKind)(CHURN_LEAVE + random_below(random, 3));
    if (event.kind == CHURN_LEAVE && event.member == 0) { event.kind = CHURN_LINK; }
    event.span = draw_span(random, random_chance(random, 0.5F) ? MICROS_PER_SECOND : LINK_SILENCE_MAX * 3 / 2);
    event.faults.round_trip = draw_span(random, 400 * MICROS_PER_MILLI);
    event.faults.jitter = draw_span(random, event.faults.round_trip / 8);
    event.faults.loss = random_between(random, 0, 0.1F);
    event.faults.duplicates = random_between(random, 0, 0.05F);
    if (random_chance(random, 0.2F)) { event.faults.outage = draw_span(random, 2 * MICROS_PER_SECOND); }
    return event;
}

bool churn_gives_up(Churn *churn, const Frame *first, Micros now) {
    /* By health, since a player who reconnects is absent for a moment, though still down. */
    if (!first || first->run != RUN_FIGHTING || first->own->health > 0) { churn->first_stood = now; }
    return now - churn->first_stood >= RESCUE_TIMEOUT;
}
