#include "qa/sim_run.h"

#include "local/local.h"
#include "platform/system.h"
#include "qa/churn.h"
#include "qa/program_player.h"
#include "qa/run_checker.h"
#include "qa/run_tracker.h"

#include <inttypes.h>
#include <stdlib.h>

static const Micros LOOK_INTERVAL = 100 * MICROS_PER_MILLI;
static const Micros START_TIMEOUT = 120 * MICROS_PER_SECOND;
static const Micros SILENCE = 3600 * MICROS_PER_SECOND;
static const Micros VERDICT_WAIT = 2 * MICROS_PER_SECOND; /* For every client to hear its last verdicts. */

typedef struct {
    const TestPlan *plan;
    Report *report;
    Local *local;
    RunChecker checker;
    Client *clients[PLAYERS_MAX]; /* NULL for one who has left. */
    ProgramPlayer *programs[PLAYERS_MAX];
    uint64_t harm_cursors[PLAYERS_MAX];
    Micros hung_until[PLAYERS_MAX];
    int joined;
} SimRoom;

static void join(SimRoom *room, int member) {
    const TestPlan *plan = room->plan;
    Name name = plan_bot_name(member);
    LocalPlayer player = {
        .name = name.text, .bot = plan_bot(plan, room->joined++, member), .faults = plan->faults, .audits = true};
    Loadout loadout = kit_plan_loadout(&plan->kits, plan_kits(plan), plan->seed, member, plan->players);
    if (plan->kits.fighter_text) { player.fighter = plan_kits(plan)->fighters[loadout.fighter].label.id; }
    player.boons = loadout.boons;
    const RoundTrips *trips = &plan->seat_round_trips;
    if (trips->count) { player.faults.round_trip = trips->items[member % trips->count]; }
    if (plan_controls(plan, member)) {
        program_player_stop(room->programs[member]);
        room->programs[member] = program_player_start(plan->controller, true);
        player.controls = program_player_controls(room->programs[member]);
    }
    room->clients[member] = local_add_player(room->local, &player);
    room->harm_cursors[member] = 0;
}

static void leave(SimRoom *room, int member) {
    Client *client = room->clients[member];
    report_add_client(room->report, client, client_status(client)->state == CLIENT_CLOSED);
    local_remove_player(room->local, client);
    room->clients[member] = NULL;
    room->hung_until[member] = local_now(room->local) + CHURN_ABSENCE;
}

static void apply_churn(SimRoom *room, ChurnEvent event) {
    Client *client = room->clients[event.member];
    Micros now = local_now(room->local);
    if (event.kind == CHURN_NONE || now < room->hung_until[event.member]) { return; }
    if (!client) {
        join(room, event.member);
    } else if (client_status(client)->state != CLIENT_PLAYING) {
        return;
    } else if (event.kind == CHURN_LINK) {
        local_set_faults(room->local, client, event.faults);
    } else if (event.kind == CHURN_HANG) {
        local_freeze(room->local, client, event.span);
        room->hung_until[event.member] = now + event.span + MICROS_PER_SECOND;
    } else {
        leave(room, event.member);
    }
}

static void update_churn(SimRoom *room, Churn *churn) {
    Micros now = local_now(room->local);
    if (!room->plan->mixed || !churn_gives_up(churn, client_frame(room->clients[0]), now)) {
        apply_churn(room, churn_draw(churn, room->plan->players, now));
        return;
    }
    for (int member = 1; member < room->plan->players; member++) {
        if (room->clients[member]) { leave(room, member); }
    }
}

static void look(SimRoom *room, RunTracker *tracker) {
    RunTrace *trace = &room->checker.trace;
    for (int member = 0; member < room->plan->players; member++) {
        const Client *client = room->clients[member];
        if (!client) { continue; }
        const Frame *frame = client_frame(client);
        if (frame) { tracker_note_harm(frame, &room->harm_cursors[member], room->report); }
        if (frame && member == 0) { tracker_update(tracker, frame, room->plan, room->report); }
        const char *failure = program_player_failure(room->programs[member]);
        if (failure) { trace_fail(trace, room->checker.tick, failure); }
        if (client_status(client)->state == CLIENT_CLOSED) {
            trace_fail(trace, room->checker.tick, client_status(client)->why.text);
        }
    }
    if (tracker->stalled) { trace_fail(trace, room->checker.tick, STALL_TEXT); }
    if (tracker->attempt == 0 && tracker->runs_ended == 0 && local_now(room->local) > START_TIMEOUT) {
        room->report->stalls++;
        trace_fail(trace, 0, "the run never started");
    }
}

static bool is_anyone_connecting(const SimRoom *room) {
    for (int member = 0; member < room->plan->players; member++) {
        if (!room->clients[member]) { continue; }
        ClientState state = client_status(room->clients[member])->state;
        if (state != CLIENT_PLAYING && state != CLIENT_CLOSED) { return true; }
    }
    return false;
}

/* A bot that is still connecting when the run ends gets time to arrive, and fails if it does not. */
static void count_clients(SimRoom *room) {
    local_advance(room->local, VERDICT_WAIT);
    Micros deadline = local_now(room->local) + START_TIMEOUT;
    while (is_anyone_connecting(room) && local_now(room->local) < deadline) {
        local_advance(room->local, LOOK_INTERVAL);
    }
    for (int member = 0; member < room->plan->players; member++) {
        const Client *client = room->clients[member];
        if (client) { report_add_client(room->report, client, client_status(client)->state != CLIENT_PLAYING); }
    }
}

static void add_link_words(Path *command, const Faults *faults) {
    const struct {
        const char *name;
        double value;
    } words[] = {{"rtt", (double)faults->round_trip / MICROS_PER_MILLI},
                 {"jitter", (double)faults->jitter / MICROS_PER_MILLI},
                 {"loss", (double)faults->loss * 100},
                 {"outage", (double)faults->outage / MICROS_PER_MILLI}};
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        if (words[index].value <= 0) { continue; }
        *command = path_format("%s --%s %.7g", command->text, words[index].name, words[index].value);
    }
}

static void add_party_words(Path *command, const TestPlan *plan) {
    *command = path_format("%s%s%s%s", command->text, plan->never_parries ? " --no-parry" : "",
                           plan->selfish ? " --selfish" : "", plan->mixed ? " --mixed" : "");
    *command = path_format("%s%s", command->text, kit_plan_words(&plan->kits).text);
    if (plan->teammate) { *command = path_format("%s --teammate %s", command->text, TEAMMATE_NAMES[plan->teammate]); }
    for (int index = 0; index < plan->seat_round_trips.count; index++) {
        *command = path_format("%s%s%.7g", command->text, index ? "," : " --seat-rtt ",
                               (double)plan->seat_round_trips.items[index] / MICROS_PER_MILLI);
    }
}

static void label(RunTrace *trace, const TestPlan *plan) {
    snprintf(trace->name, sizeof trace->name, "%s-%s-%s-%dp-%" PRIu64, plan->level.text,
             DIFFICULTY_NAMES[plan->difficulty], plan_skill_name(plan), plan->players, plan->seed);
    Path *command = &trace->command;
    *command = path_format("riposte-bot sim --level %s --difficulty %s --%s %s --players %d --seed %" PRIu64,
                           shell_word(plan->map ? plan->map : plan->level.text).text,
                           DIFFICULTY_NAMES[plan->difficulty], plan->controller ? "controller" : "skill",
                           shell_word(plan->controller ? plan->controller : SKILL_NAMES[plan->skill]).text,
                           plan->players, plan->seed);
    add_party_words(command, plan);
    if (plan->is_daily) { *command = path_format("%s --daily", command->text); }
    if (plan->handicap_list) {
        *command = path_format("%s --handicaps %s", command->text, shell_word(plan->handicap_list).text);
    }
    add_link_words(command, &plan->faults);
    if (plan->churn > 0) { *command = path_format("%s --churn %.15g", command->text, plan->churn); }
    trace_add_content_options(trace, &plan->folders);
}

Micros sim_run(const TestPlan *plan, Micros limit, Report *report) {
    SimRoom room = {.plan = plan, .report = report};
    RunTrace *trace = &room.checker.trace;
    room.local = local_create(&(LocalConfig){.catalog = plan->catalog,
                                             .level = plan->level,
                                             .difficulty = plan->difficulty,
                                             .party = plan->players,
                                             .seed = plan->seed,
                                             .runs = run_checker_sink(&room.checker),
                                             .gauntlet = plan_gauntlet(plan)});
    for (int member = 0; member < plan->players; member++) { join(&room, member); }
    Churn churn = churn_create(plan->seed, plan->churn, 0);
    RunTracker tracker = {0};
    while (tracker.runs_ended == 0 && local_now(room.local) < limit && !trace->failure.text[0] &&
           !system_stop_requests()) {
        local_advance(room.local, LOOK_INTERVAL);
        look(&room, &tracker);
        if (!tracker.attempt) { continue; }
        update_churn(&room, &churn);
        Client *last = room.clients[plan->players - 1];
        if (plan->teammate == TEAMMATE_SILENT && last && client_frame(last)) {
            local_freeze(room.local, last, SILENCE);
        }
    }
    Micros took = local_now(room.local);
    if (!trace->failure.text[0]) { trace->tick = room.checker.tick; }
    count_clients(&room);
    report->has_state_hash = true;
    report->state_hash = room.checker.state_hash;
    local_destroy(room.local);
    for (int member = 0; member < plan->players; member++) { program_player_stop(room.programs[member]); }
    label(trace, plan);
    report_file_run(report, plan, trace, tracker.ending);
    free(trace->replay.data);
    return took;
}
