/* A level whose boss stands still and repeats one attack, so that a test knows what comes when. */
#pragma once

#include "content/catalog.h"
#include "support/test.h"

enum { DRILL_WIND_UP = 200, DRILL_ACTION_TICKS = 300 };

/* A zero gives a boss that never dies, is never stunned, and deals 1 damage. */
typedef struct {
    bool shoots; /* Two shots along the floor, 10 ticks apart, instead of a blow that fills the arena. Both are gold. */
    int health, damage;
    int posture;       /* What each parry fills, of 100. */
    bool second_phase; /* At half health. */
    bool crowded;      /* With enough fidgeting bystanders to keep the Timeline as full as it gets. */
} Drill;

/* Writes the level "drill" into a scratch folder, fit for --content. */
Path drill_folder(Drill drill);

/* The built-in levels, and "drill" unless `drill` is NULL. */
Catalog test_catalog(const Drill *drill);
