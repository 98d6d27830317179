/* Whose time a run is: those present throughout, provided that nobody else has helped. */
#include "sim/world_parts.h"

Credit credit_at_start(const World *world) {
    Credit credit = {0};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { credit.present |= world->seats[seat].taken << seat; }
    return credit;
}

/* A retry goes on with the same run. */
static bool run_is_open(const Run *run) { return run->state == RUN_FIGHTING || run->state == RUN_DEFEAT; }

static bool goal_is_reached(const Run *run) { return run->slain || run->exited; }

/* The rest would have a smaller party's time with a larger party's work, so help that goes voids it. */
static void withdraw(Credit *credit, int seat) {
    credit->aided |= credit->helped >> seat & 1;
    credit->present &= ~(1 << seat);
    credit->helped &= ~(1 << seat);
}

void credit_note_help(World *world, int seat) {
    Run *run = &world->run;
    Credit *credit = &run->result.credit;
    if (run->state != RUN_FIGHTING) { return; }
    for (int other = 0; other < PLAYERS_MAX && !run->engaged; other++) {
        if (world->seats[other].absent) { withdraw(credit, other); }
    }
    run->engaged = true;
    credit->helped |= credit->present & 1 << seat;
    credit->aided |= !credit_includes(*credit, seat);
}

/* Until an attempt's first help nothing is gained by being away, and a slow machine may still be loading. */
void credit_note_absence(World *world, int seat) {
    if (world->run.state == RUN_FIGHTING && world->run.engaged) { credit_note_leaving(world, seat); }
}

void credit_note_leaving(World *world, int seat) {
    Run *run = &world->run;
    if (run_is_open(run) && !goal_is_reached(run)) { withdraw(&run->result.credit, seat); }
}

/* The seat may still be credited to someone who left while the finish time was being settled. */
void credit_note_newcomer(World *world, int seat) {
    if (run_is_open(&world->run)) { withdraw(&world->run.result.credit, seat); }
}
