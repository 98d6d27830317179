/* Churn: a room's bots leave, hang and get bad links, at seeded moments. */
#pragma once

#include "link/faults.h"
#include "sync/frame.h"

/* One who leaves stays away at least this long. If their last message is lost, the server takes 2 s to notice. */
#define CHURN_ABSENCE (3 * MICROS_PER_SECOND)

typedef enum {
    CHURN_NONE,
    CHURN_LEAVE, /* An empty seat is filled instead, whatever the event. */
    CHURN_HANG,  /* Long ones lose the connection, which is then sought again. */
    CHURN_LINK,
} ChurnKind;

typedef struct {
    ChurnKind kind;
    int member;
    Micros span;   /* Of a hang. */
    Faults faults; /* Of a link. */
} ChurnEvent;

typedef struct {
    Random random;
    Micros interval; /* The mean; 0 for no churn. */
    Micros next;
    Micros first_stood;
} Churn;

Churn churn_create(uint64_t seed, double seconds, Micros now);

/* What happens to a party of `size` now. Its first member never leaves, so that the room lives on. */
ChurnEvent churn_draw(Churn *churn, int size, Micros now);

/* In a mixed party only the first member can finish a stage or reach a body, so the others give up once it has been
 * down for a minute, as people would. Call often, with its Frame or NULL. */
bool churn_gives_up(Churn *churn, const Frame *first, Micros now);
