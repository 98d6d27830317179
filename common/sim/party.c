#include "sim/world_parts.h"

static const float BODY_SLACK = 0.25F; /* A body is not moved by less, since that would restart its revive. */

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
    const PlayerRules *rules = player_rules(world->content, &seat->state);
    int ticks = rules->revive.ticks + rules->revive.extra_ticks * seat->revivals;
    seat->body = world_add_record(world, (Record){.kind = RECORD_BODY,
                                                  .subject = (uint32_t)index,
                                                  .from = world_present(world),
                                                  .until = TICK_NEVER,
                                                  .body = {point_of(at), ticks, revive_is_barred(world, seat)}})
                     .id;
}

int seat_coming_health(const Seat *seat) {
    return seat->cursor < seat->rises_at ? seat->rising_health : seat->state.health;
}

bool seat_is_standing(const Seat *seat) { return seat->taken && !seat->absent && seat_coming_health(seat) > 0; }
bool seat_is_downed(const Seat *seat) { return seat->taken && seat_coming_health(seat) == 0; }

/* The run counts at the easiest that anyone in it has played. */
static int32_t take_difficulty(World *world, Seat *seat) {
    seat->plays_eased = (uint8_t)seat->eased;
    RunResult *result = &world->run.result;
    if (world->run.state == RUN_FIGHTING) { result->eased = MAX(result->eased, seat->eased); }
    return (int32_t)world->difficulty - seat->eased;
}

void world_choose_difficulty(World *world, int index, Difficulty difficulty) {
    Seat *seat = &world->seats[index];
    seat->eased = MAX(0, (int)world->difficulty - (int)difficulty);
    if (world->run.state == RUN_FIGHTING && seat->eased > seat->plays_eased) {
        give_order(world, index, (Record){.kind = ORDER_DIFFICULTY, .order.difficulty = take_difficulty(world, seat)});
    }
}

void order_spawn(World *world, int index, int health) {
    Seat *seat = &world->seats[index];
    Point start = point_of(start_of_seat(world, index));
    seat->rises_at =
        give_order(world, index, (Record){.kind = ORDER_SPAWN, .order = {health, start, take_difficulty(world, seat)}});
    seat->rising_health = health;
    seat->revivals = seat->quiet_ticks = 0;
    seat->idle = false;
    seat->downed_at = 0;
    end_aid_of(world, index, ANY_PERK);
    remove_body(world, seat);
    if (seat->absent) { give_order(world, index, (Record){.kind = ORDER_LEAVE}); }
}

void order_teleport(World *world, int index, Vec to) {
    give_order(world, index, (Record){.kind = ORDER_TELEPORT, .order.at = point_of(to)});
}

static int revived_health(const World *world) {
    return MIN(world->content->player.revive.health, world->content->player.health);
}

static void order_revive(World *world, int index) {
    Seat *seat = &world->seats[index];
    seat->rising_health = revived_health(world);
    seat->rises_at = give_order(world, index, (Record){.kind = ORDER_REVIVE, .order.health = seat->rising_health});
    remove_body(world, seat);
}

int party_size(const World *world) {
    int present = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        present += world->seats[seat].taken && !world->seats[seat].absent && !world->seats[seat].idle;
    }
    return MAX(present, 1);
}

void rally_party(World *world) {
    world->run.rallied = world_present(world);
    if (world->run.left.health == 0) { world->run.left.health = revived_health(world); }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seat_is_downed(&world->seats[seat])) { order_revive(world, seat); }
    }
}

void follow_bodies(World *world) {
    for (int index = 0; index < PLAYERS_MAX; index++) {
        Seat *seat = &world->seats[index];
        const Record *body = seat->body ? timeline_find(&world->timeline, seat->body) : NULL;
        if (!body || world->run.state != RUN_FIGHTING || body->body.barred == revive_is_barred(world, seat)) {
            continue;
        }
        Vec at = vec_of(body->body.at);
        remove_body(world, seat);
        place_body(world, index, at);
    }
}

void move_downed_body(World *world, int index, Vec to) {
    Seat *seat = &world->seats[index];
    const Record *body = seat->body ? timeline_find(&world->timeline, seat->body) : NULL;
    if (!body || vec_length(vec_sub(vec_of(body->body.at), to)) < BODY_SLACK) { return; }
    remove_body(world, seat);
    place_body(world, index, to);
}

void apply_downed(World *world, int index, const Deed *deed) {
    Seat *seat = &world->seats[index];
    if (!seat_is_downed(seat)) { return; }
    if (seat->body) {
        move_downed_body(world, index, deed->at); /* Already down, and teleported. */
        return;
    }
    seat->downed_at = seat->cursor;
    world->run.result.tallies[index].downs++;
    fire_team_perks(world, TRIGGER_FALL, 1 << index);
    fire_team_perks(world, TRIGGER_TEAMMATE_FALL, SEATS_ALL & ~(1 << index));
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
        spend_revive(world, &world->seats[index]);
        world->run.result.tallies[reviver].revives++;
        order_revive(world, index);
        fire_team_perks(world, TRIGGER_REVIVE, 1 << reviver);
    }
}

static CarryOver worse_of(CarryOver carry_over, const Seat *seat) {
    return (CarryOver){MIN(carry_over.health, seat_coming_health(seat)), MAX(carry_over.revivals, seat->revivals)};
}

/* The party's worst, counting the downed and those who left. Any newcomer may be one of them, on a second client. */
static CarryOver newcomer_carry_over(const World *world) {
    if (world->run.state != RUN_FIGHTING) { return (CarryOver){world->content->player.health, 0}; }
    CarryOver carry_over = world->run.left;
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        if (seat->taken) { carry_over = worse_of(carry_over, seat); }
    }
    return carry_over;
}

void world_seat(World *world, int index) {
    CarryOver carry_over = newcomer_carry_over(world);
    credit_note_newcomer(world, index);
    world->run.result.tallies[index] = (Tally){0};
    world->seats[index] = (Seat){.taken = true, .state = player_create(index), .cursor = world->tick};
    order_spawn(world, index, carry_over.health);
    world->seats[index].revivals = carry_over.revivals;
}

static void note_last_stood(World *world, const Seat *seat) {
    if (seat_is_standing(seat)) { world->run.last_stood = MAX(world->run.last_stood, seat->cursor); }
}

void world_unseat(World *world, int index) {
    Seat *seat = &world->seats[index];
    credit_note_leaving(world, index);
    world->run.left = worse_of(world->run.left, seat);
    note_last_stood(world, seat);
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
    note_last_stood(world, seat);
    seat->absent = absent;
    if (absent) { credit_note_absence(world, index); }
    give_order(world, index, (Record){.kind = absent ? ORDER_LEAVE : ORDER_RETURN});
    remove_body(world, seat);
    if (!absent && seat_is_downed(seat)) { place_body(world, index, seat->state.position); }
}
