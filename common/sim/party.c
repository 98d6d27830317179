#include "sim/world_parts.h"

/* Returns the tick at which it is obeyed. */
static Tick give_order(World *world, int seat, Record order) {
    order.subject = (uint32_t)seat;
    order.from = world_present(world) + ANNOUNCE_TICKS;
    order.until = order.from + 1;
    return world_add_record(world, order).from;
}

static void remove_body(World *world, Seat *seat) {
    world_end_record(world, seat->body);
    seat->body = 0;
}

static void place_body(World *world, int index, Vec at) {
    Seat *seat = &world->seats[index];
    const PlayerRules *rules = &world->content->player;
    int ticks = rules->revive.ticks + rules->revive.extra_ticks * seat->revivals;
    seat->body = world_add_record(world, (Record){.kind = RECORD_BODY,
                                                  .subject = (uint32_t)index,
                                                  .from = world_present(world),
                                                  .until = TICK_NEVER,
                                                  .body = {point_of(at), ticks}})
                     .id;
}

/* A pending spawn or revive counts as done. */
static int coming_health(const Seat *seat) {
    return seat->cursor < seat->rises_at ? seat->rising_health : seat->state.health;
}

bool seat_is_standing(const Seat *seat) { return seat->taken && !seat->absent && coming_health(seat) > 0; }
bool seat_is_downed(const Seat *seat) { return seat->taken && coming_health(seat) == 0; }

void order_spawn(World *world, int index, int health) {
    Seat *seat = &world->seats[index];
    Point start = point_of(start_of_seat(world, index));
    seat->rises_at =
        give_order(world, index, (Record){.kind = ORDER_SPAWN, .order = {health, start, (int32_t)world->difficulty}});
    seat->rising_health = health;
    seat->revivals = 0;
    remove_body(world, seat);
    if (seat->absent) { give_order(world, index, (Record){.kind = ORDER_LEAVE}); }
}

void order_teleport(World *world, int index, Vec to) {
    give_order(world, index, (Record){.kind = ORDER_TELEPORT, .order.at = point_of(to)});
}

static void order_revive(World *world, int index) {
    Seat *seat = &world->seats[index];
    const PlayerRules *rules = &world->content->player;
    seat->rising_health = MIN(rules->revive.health, rules->health);
    seat->rises_at = give_order(world, index, (Record){.kind = ORDER_REVIVE, .order.health = seat->rising_health});
    remove_body(world, seat);
}

int party_size(const World *world) {
    int present = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        present += world->seats[seat].taken && !world->seats[seat].absent;
    }
    return MAX(present, 1);
}

void rally_party(World *world) {
    world->run.rallied = world_present(world);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seat_is_downed(&world->seats[seat])) { order_revive(world, seat); }
    }
}

void apply_downed(World *world, int index, const Deed *deed) {
    Seat *seat = &world->seats[index];
    if (!seat_is_downed(seat)) { return; }
    if (seat->body) {
        /* Already down, and teleported. */
        remove_body(world, seat);
        place_body(world, index, deed->at);
        return;
    }
    seat->downed_at = seat->cursor;
    world->run.result.tallies[index].downs++;
    /* A rally that the player had not yet seen still counts for them; and outside a fight nobody stays down. */
    if (seat->cursor < world->run.rallied || world->run.state != RUN_FIGHTING || world->run.slain ||
        world->run.exited) {
        order_revive(world, index);
    } else if (!seat->absent) {
        place_body(world, index, deed->at);
    }
}

void apply_revive(World *world, int reviver, const Deed *deed) {
    for (int index = 0; index < PLAYERS_MAX && world->run.state == RUN_FIGHTING; index++) {
        if (world->seats[index].body != deed->record) { continue; }
        world->seats[index].revivals++;
        world->run.result.tallies[reviver].revives++;
        order_revive(world, index);
    }
}

/* The party's lowest, counting those who left, so that rejoining never heals. */
static int newcomer_health(const World *world) {
    const PlayerRules *rules = &world->content->player;
    if (world->run.state != RUN_FIGHTING) { return rules->health; }
    int health = world->run.leaver_health;
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        if (seat->taken) { health = MIN(health, coming_health(seat) > 0 ? coming_health(seat) : rules->revive.health); }
    }
    return health;
}

void world_seat(World *world, int index) {
    int health = newcomer_health(world);
    world->run.leavers -= world->run.leavers > 0;
    if (world->run.leavers == 0) { world->run.leaver_health = world->content->player.health; }
    world->run.result.tallies[index] = (Tally){0};
    world->seats[index] = (Seat){.taken = true, .state = player_create(index), .cursor = world->tick};
    order_spawn(world, index, health);
}

static void note_going(World *world, const Seat *seat) {
    if (seat_is_standing(seat)) { world->run.last_stood = MAX(world->run.last_stood, seat->cursor); }
}

void world_unseat(World *world, int index) {
    Seat *seat = &world->seats[index];
    world->run.leaver_health = MIN(world->run.leaver_health, coming_health(seat));
    world->run.leavers++;
    note_going(world, seat);
    remove_body(world, seat);
    /* The seat's next player must not obey what was meant for this one. */
    for (int at = 0; at < world->timeline.count; at++) {
        const Record *record = &world->timeline.records[at];
        if (record_is_order(record) && record->subject == (uint32_t)index) { world_end_record(world, record->id); }
    }
    seat->taken = false;
}

void world_set_absent(World *world, int index, bool absent) {
    Seat *seat = &world->seats[index];
    if (seat->absent == absent) { return; }
    note_going(world, seat);
    seat->absent = absent;
    give_order(world, index, (Record){.kind = absent ? ORDER_LEAVE : ORDER_RETURN});
    remove_body(world, seat);
    if (!absent && seat_is_downed(seat)) { place_body(world, index, seat->state.position); }
}
