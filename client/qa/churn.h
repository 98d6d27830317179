/* Seeded mishaps for a room's bots. */
#pragma once

#include "net/faults.h"

typedef enum {
    MISHAP_NONE,
    MISHAP_LEAVE, /* An empty seat is filled instead, whatever the mishap. */
    MISHAP_HANG,  /* Long ones lose the connection, which is then sought again. */
    MISHAP_LINK,
} MishapKind;

typedef struct {
    MishapKind kind;
    int member;
    Micros span;   /* Of a hang. */
    Faults faults; /* Of a link. */
} Mishap;

typedef struct {
    Random random;
    Micros interval; /* The mean; 0 for no churn. */
    Micros next;
} Churn;

Churn churn_create(uint64_t seed, double seconds, Micros now);

/* What befalls a party of `size` now. Its first member never leaves, so that the room lives on. */
Mishap churn_draw(Churn *churn, int size, Micros now);
