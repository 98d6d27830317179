#include "server/room.h"

#include "core/allowance.h"
#include "platform/log.h"
#include "server/chat.h"
#include "server/event_log.h"
#include "server/leader.h"
#include "server/names.h"
#include "server/replication.h"
#include "sim/stragglers.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { SILENCE_TICKS = 2 * TICKS_PER_SECOND };

/* Entering the world adds records. Without a limit, one member could fill the Timeline that all share. */
static const Rate ENTRY_RATE = {.interval = TICKS_PER_SECOND / 3, .burst = 3};

void room_destroy(Room *room) {
    run_recorder_abandon(room);
    free(room);
}

int room_free_seat(const Room *room, bool to_spectate) {
    for (int seat = to_spectate ? PLAYERS_MAX : 0; seat < (to_spectate ? MEMBERS_MAX : PLAYERS_MAX); seat++) {
        if (!room->members[seat].taken) { return seat; }
    }
    return NO_SEAT;
}

int room_seat_of_token(const Room *room, SeatToken token) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Member *member = &room->members[seat];
        if (member->taken && sodium_memcmp(&member->token, &token, sizeof token) == 0) { return seat; }
    }
    return NO_SEAT;
}

int room_member_count(const Room *room) {
    int count = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { count += room->members[seat].taken; }
    return count;
}

int room_connected_count(const Room *room) {
    int count = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { count += member_is_connected(&room->members[seat]); }
    return count;
}

Micros room_abandoned_at(const Room *room) {
    if (room_connected_count(room) + room->spectators > 0) { return INT64_MAX; }
    Micros latest = INT64_MIN;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (room->members[seat].taken) { latest = MAX(latest, room->members[seat].dropped_at); }
    }
    return latest;
}

RoomSettings room_settings(const Room *room) {
    return (RoomSettings){room_content(room)->level.id, room->world.difficulty, room->open, room->kicks};
}

void room_set_open(Room *room, bool open) {
    room->news_changed |= room->open != open;
    room->open = open;
}

static void note_roster_change(Room *room) {
    room->roster_changed = true;
    leader_check(room);
}

void room_admit(Room *room, int seat, PeerId peer, Origin origin, const JoinRequest *join) {
    Member *member = &room->members[seat];
    bool regains_seat = member->taken;
    if (!regains_seat) {
        *member = (Member){
            .taken = true, .is_bot = join->is_bot, .is_unattended = join->mode == JOIN_QUICK && join->party == 1};
        if (seat == room->leader) { leader_set(room, seat); }
        randombytes_buf(&member->token, sizeof member->token);
        names_give(room, seat, join->name);
        room->spectators += seat >= PLAYERS_MAX;
    }
    member->peer = peer;
    member->origin = origin;
    member->identity = join->identity;
    member->marks = player_marks(room->codes, room->code, origin, join);
    member->audits = join->audits && seat < PLAYERS_MAX;
    member->replication = (Replication){0};
    if (!regains_seat) { gauntlet_note_arrival(room, seat); }
    event_log_join(room, seat, regains_seat);
    note_roster_change(room);
    replicate_welcome(room, seat);
}

void room_move(Room *room, const Content *content, Difficulty difficulty) {
    log_line(LOG_INFO, "room %s moved to %s, %s", room->code.text, content->level.id.text,
             DIFFICULTY_NAMES[difficulty]);
    world_change_level(&room->world, content, difficulty);
    memset(room->players, 0, sizeof room->players);
    room->visit++;
    room->party = 0;
    room->starts_when_loaded = false;
    for (int seat = 0; seat < room_seat_limit(room); seat++) {
        Member *member = &room->members[seat];
        member->replication = (Replication){.has_levels = member->replication.has_levels};
        if (member_is_connected(member)) { replicate_welcome(room, seat); }
    }
}

bool room_bars(const Room *room, Origin origin, const JoinRequest *join) {
    return room->kicks.count > 0 && kicks_bar(&room->kicks, player_marks(room->codes, room->code, origin, join));
}

void room_drop(Room *room, int seat, Micros now) {
    Member *member = &room->members[seat];
    member->peer = NO_PEER;
    member->dropped_at = now;
    member->replication = (Replication){0};
    note_roster_change(room);
    log_line(LOG_INFO, "%s dropped out of room %s", member->name, room->code.text);
}

static void apply_input(Room *room, InputKind kind, int seat) {
    run_recorder_apply(room, (WorldInput){.kind = kind, .seat = seat}, NULL);
}

static void set_absent(Room *room, int seat, bool absent) {
    if (room->world.seats[seat].absent != absent) { apply_input(room, absent ? INPUT_ABSENT : INPUT_PRESENT, seat); }
}

static void run_command(Room *room, int seat, Command command) {
    Member *member = &room->members[seat];
    const PlayerState *player = &room->world.seats[seat].state;
    Deeds deeds;
    run_recorder_apply(room, (WorldInput){.kind = INPUT_COMMAND, .seat = seat, .command = command}, &deeds);
    idle_timeout_note_command(&room->idle_timeout, player, command, &deeds);
    if (command_shows_activity(command) && room->world.run.state == RUN_FIGHTING) { leader_note_activity(room, seat); }
    member->activity.strafed += player->move == MOVE_FREE && player->velocity.x * (float)command_stick(command) > 0;
    for (const Deed *deed = deeds.items; deed < deeds.items + deeds.count; deed++) {
        member->activity.deeds[deed->kind]++;
        replication_note_deed(room, seat, deed);
    }
}

static void run_neutral_commands(Room *room, int seat, Tick until) {
    while (room->world.seats[seat].cursor < until) {
        run_command(room, seat, 0);
        room->members[seat].replication.needs_state = true;
    }
}

void room_release(Room *room, int seat) {
    Member *member = &room->members[seat];
    event_log_leave(room, seat);
    room->spectators -= seat >= PLAYERS_MAX;
    bool is_seated = seat < PLAYERS_MAX && room->world.seats[seat].taken;
    if (is_seated) {
        /* Or leaving and joining again would undo a hit that the player had seen coming. */
        run_neutral_commands(room, seat, room->world.tick);
    }
    gauntlet_note_leaving(room, seat);
    if (is_seated) {
        apply_input(room, INPUT_UNSEAT, seat);
        room->players[seat] = (PlayerSummary){0};
    }
    *member = (Member){0};
    note_roster_change(room);
}

/* Commands behind the cursor have run, and those beyond the present will be sent again. */
static void run_commands(Room *room, int seat, const CommandBatch *batch) {
    World *world = &room->world;
    Tick first = batch->last - batch->count + 1;
    Tick last = MIN(batch->last, world->tick);
    if (first > last || last <= world->seats[seat].cursor) { return; }
    run_neutral_commands(room, seat, first - 1);
    for (Tick tick = world->seats[seat].cursor + 1; tick <= last; tick++) {
        run_command(room, seat, batch->commands[tick - first]);
    }
    room->members[seat].commanded_at = world->tick;
    bool idles = idle_timeout_is_over(&room->idle_timeout) && room->world.seats[seat].state.health > 0;
    set_absent(room, seat, idles || gauntlet_keeps_out(room, seat));
}

static void apply_own_difficulty(Room *room, int seat) {
    int32_t difficulty = room->members[seat].hardest - 1;
    if (difficulty < 0 || seat >= PLAYERS_MAX ||
        room->world.seats[seat].eased == MAX(0, (int)room->world.difficulty - difficulty)) {
        return;
    }
    run_recorder_apply(room, (WorldInput){.kind = INPUT_DIFFICULTY, .seat = seat, .value = difficulty}, NULL);
}

static void enter_world_if_due(Room *room, int seat) {
    if (!room->members[seat].replication.loaded ||
        !allowance_take(&room->entries_paid_until[seat], ENTRY_RATE, room->world.tick)) {
        return;
    }
    if (seat < PLAYERS_MAX && !room->world.seats[seat].taken) {
        apply_input(room, INPUT_SEAT, seat);
        loadout_apply(room, seat);
        set_absent(room, seat, gauntlet_keeps_out(room, seat));
    }
    room->members[seat].commanded_at = room->world.tick;
    room->members[seat].has_entered = true;
    room->roster_changed = true;
    replication_go_live(room, seat);
}

static void start_run(Room *room, InputKind kind, int32_t phase) {
    reopening_settle(&room->reopening);
    if (room->gauntlet.news.stage != GAUNTLET_NONE) {
        room->gauntlet.wants_start = kind == INPUT_START;
        return;
    }
    for (int seat = 0; seat < PLAYERS_MAX && world_can_start_run(&room->world); seat++) { loadout_apply(room, seat); }
    run_recorder_apply(room, (WorldInput){.kind = kind, .value = phase}, NULL);
}

void room_start_fight(Room *room) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!room->members[seat].taken) { continue; }
        if (!room->world.seats[seat].taken) {
            apply_input(room, INPUT_SEAT, seat);
            set_absent(room, seat, true);
        }
        apply_own_difficulty(room, seat);
        loadout_apply(room, seat);
    }
    apply_input(room, INPUT_START, 0);
}

bool room_receive(Room *room, int seat, Tag tag, Wire *wire) {
    if (tag == TAG_GAUNTLET) { return gauntlet_receive_setup(room, seat, wire); }
    if (tag == TAG_PICK) { return gauntlet_receive_pick(room, seat, wire); }
    Replication *replication = &room->members[seat].replication;
    int32_t visit = 0;
    if (tag == TAG_READY || tag == TAG_NEED_CONTENT) { wire_int(wire, &visit, 0, INT32_MAX); }
    int32_t choice = 0;
    if (tag == TAG_DIFFICULTY) { wire_int(wire, &choice, 0, DIFFICULTY_COUNT - 1); }
    if (tag == TAG_PRACTISE) { wire_int(wire, &choice, 0, ENEMY_PHASES_MAX - 1); }
    Name fighter;
    if (tag == TAG_FIGHTER) { wire_text(wire, fighter.text, sizeof fighter.text); }
    CommandBatch batch;
    if (tag == TAG_COMMANDS) { wire_commands(wire, &batch, room->world.tick); }
    if (!wire_finish(wire)) { return false; }
    switch (tag) {
    case TAG_COMMANDS:
        if (!replication->live) { break; }
        replication_acknowledge(room, seat, batch.snapshot);
        if (seat < PLAYERS_MAX) { run_commands(room, seat, &batch); }
        break;
    case TAG_NEED_STATE: replication->needs_state = seat < PLAYERS_MAX; break;
    case TAG_NEED_CONTENT: replication->uploading |= visit == room->visit; break;
    case TAG_READY:
        replication->loaded |= !replication->live && visit == room->visit;
        enter_world_if_due(room, seat);
        break;
    case TAG_DIFFICULTY: room->members[seat].hardest = choice + 1; break;
    case TAG_FIGHTER:
        /* A Gauntlet is fought to its end with the fighter that began it. */
        if (gauntlet_is_underway(&room->gauntlet.news) && room->members[seat].has_entered) { break; }
        room->members[seat].choice.fighter = fighter;
        break;
    case TAG_PRACTISE:
    case TAG_START_RUN:
        if (!leader_allows(room, seat)) { break; }
        leader_note_activity(room, seat);
        start_run(room, tag == TAG_PRACTISE ? INPUT_PRACTISE : INPUT_START, choice);
        break;
    default: return false;
    }
    return true;
}

/* Those who idle count as absent until the defeat that follows, and anyone may retry if the leader is one of them. */
static void check_idle_timeout(Room *room) {
    bool was_over = idle_timeout_is_over(&room->idle_timeout);
    room->idle_timeout.ticks = idle_timeout_runs(room) ? room->idle_timeout.ticks + 1 : 0;
    if (was_over || !idle_timeout_is_over(&room->idle_timeout)) { return; }
    chat_notice(room, NO_SEAT, "Nobody who was standing has moved for 30 s, so this attempt is over.");
    if (room->world.seats[room->leader].state.health > 0) { leader_set_away(room, true); }
}

static void bring_along_if_behind(Room *room, int seat) {
    unsigned sharers = 0;
    for (int other = 0; other < PLAYERS_MAX; other++) {
        sharers |= (unsigned)members_share_screen(&room->members[seat], &room->members[other]) << other;
    }
    int guide = sharers == 1U << seat ? NO_SEAT : straggler_guide(&room->world, seat, sharers);
    if (guide != NO_SEAT) {
        run_recorder_apply(room, (WorldInput){.kind = INPUT_FOLLOW, .seat = seat, .command = (Command)guide}, NULL);
    }
}

void room_tick(Room *room) {
    World *world = &room->world;
    int connected = room_connected_count(room);
    if (connected + room->spectators == 0) { return; }
    for (int seat = 0; seat < room_seat_limit(room); seat++) { enter_world_if_due(room, seat); }
    int seated = 0;
    int party = room->starts_when_loaded ? connected : room->party;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!world->seats[seat].taken) { continue; }
        seated++;
        apply_own_difficulty(room, seat);
        loadout_follow(room, seat);
        if (room->members[seat].is_unattended && leader_allows(room, seat) && room->leader_is_away) { party = 1; }
        run_neutral_commands(room, seat, world_oldest_cursor(world));
        if (world->tick - room->members[seat].commanded_at > SILENCE_TICKS) { set_absent(room, seat, true); }
        bring_along_if_behind(room, seat);
    }
    check_idle_timeout(room);
    leader_tick(room);
    if (world->run.state == RUN_WAITING && party > 0 && seated >= party) { start_run(room, INPUT_START, 0); }
    apply_input(room, INPUT_ADVANCE, 0);
    gauntlet_follow(room);
    replicate_room(room);
    run_recorder_follow(room);
}
