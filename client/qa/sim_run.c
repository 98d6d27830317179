#include "qa/sim_run.h"

#include "local/local.h"
#include "qa/churn.h"
#include "qa/run_checker.h"
#include "qa/watcher.h"

#include <inttypes.h>
#include <stdlib.h>

static const Micros LOOK_INTERVAL = 100 * MICROS_PER_MILLI;
static const Micros START_PATIENCE = 120 * MICROS_PER_SECOND;
static const Micros LAST_WORDS = 2 * MICROS_PER_SECOND; /* For every client to hear its last verdicts. */

typedef struct {
    const Trial *trial;
    Report *report;
    Local *local;
    RunChecker checker;
    Client *clients[PLAYERS_MAX]; /* NULL for one who has left. */
    uint64_t harm_cursors[PLAYERS_MAX];
    Micros hung_until[PLAYERS_MAX];
    int joined;
} SimRoom;

static void join(SimRoom *room, int member) {
    const Trial *trial = room->trial;
    Name name = trial_bot_name(member);
    LocalPlayer player = {
        .name = name.text, .bot = trial_bot(trial, room->joined++, member), .faults = trial->faults, .audits = true};
    room->clients[member] = local_add_player(room->local, &player);
    room->harm_cursors[member] = 0;
}

static void leave(SimRoom *room, int member) {
    Client *client = room->clients[member];
    report_add_client(room->report, client);
    local_remove_player(room->local, client);
    room->clients[member] = NULL;
    room->hung_until[member] = local_now(room->local) + CHURN_ABSENCE;
}

static void suffer(SimRoom *room, Mishap mishap) {
    Client *client = room->clients[mishap.member];
    Micros now = local_now(room->local);
    if (mishap.kind == MISHAP_NONE || now < room->hung_until[mishap.member]) { return; }
    if (!client) {
        join(room, mishap.member);
    } else if (client_status(client)->state != CLIENT_PLAYING) {
        return;
    } else if (mishap.kind == MISHAP_LINK) {
        local_set_faults(room->local, client, mishap.faults);
    } else if (mishap.kind == MISHAP_HANG) {
        local_freeze(room->local, client, mishap.span);
        room->hung_until[mishap.member] = now + mishap.span + MICROS_PER_SECOND;
    } else {
        leave(room, mishap.member);
    }
}

static void stir(SimRoom *room, Churn *churn) {
    Micros now = local_now(room->local);
    if (!room->trial->mixed || !churn_gives_up(churn, client_frame(room->clients[0]), now)) {
        suffer(room, churn_draw(churn, room->trial->players, now));
        return;
    }
    for (int member = 1; member < room->trial->players; member++) {
        if (room->clients[member]) { leave(room, member); }
    }
}

static void look(SimRoom *room, Watcher *watcher) {
    Evidence *evidence = &room->checker.evidence;
    for (int member = 0; member < room->trial->players; member++) {
        const Client *client = room->clients[member];
        if (!client) { continue; }
        const Frame *frame = client_frame(client);
        if (frame) { watcher_note_harm(frame, &room->harm_cursors[member], room->report); }
        if (frame && member == 0) { watcher_look(watcher, frame, room->trial, room->report); }
        if (client_status(client)->state == CLIENT_CLOSED) {
            evidence_fail(evidence, room->checker.tick, client_status(client)->why.text);
        }
    }
    if (watcher->stalled) { evidence_fail(evidence, room->checker.tick, STALL_TEXT); }
    if (watcher->attempt == 0 && watcher->runs_ended == 0 && local_now(room->local) > START_PATIENCE) {
        room->report->stalls++;
        evidence_fail(evidence, 0, "the run never started");
    }
}

static void add_link_words(Error *command, const Faults *faults) {
    const struct {
        const char *name;
        double value;
    } words[] = {{"rtt", (double)faults->round_trip / MICROS_PER_MILLI},
                 {"jitter", (double)faults->jitter / MICROS_PER_MILLI},
                 {"loss", (double)faults->loss * 100},
                 {"outage", (double)faults->outage / MICROS_PER_MILLI}};
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        if (words[index].value <= 0) { continue; }
        error_set(command, "%s --%s %.7g", command->text, words[index].name, words[index].value);
    }
}

static void label(Evidence *evidence, const Trial *trial) {
    snprintf(evidence->name, sizeof evidence->name, "%s-%s-%s-%dp-%" PRIu64, trial->level.text,
             DIFFICULTY_NAMES[trial->difficulty], SKILL_NAMES[trial->skill], trial->players, trial->seed);
    Error *command = &evidence->command;
    error_set(command, "riposte-bot sim --level %s --difficulty %s --skill %s --players %d --seed %" PRIu64 "%s%s",
              shell_word(trial->map ? trial->map : trial->level.text).text, DIFFICULTY_NAMES[trial->difficulty],
              SKILL_NAMES[trial->skill], trial->players, trial->seed, trial->never_parries ? " --no-parry" : "",
              trial->mixed ? " --mixed" : "");
    add_link_words(command, &trial->faults);
    if (trial->churn > 0) { error_set(command, "%s --churn %.15g", command->text, trial->churn); }
    if (trial->content) { error_set(command, "%s --content %s", command->text, shell_word(trial->content).text); }
}

Micros sim_run(const Trial *trial, Micros limit, Report *report) {
    SimRoom room = {.trial = trial, .report = report};
    Evidence *evidence = &room.checker.evidence;
    room.local = local_create(&(LocalConfig){trial->catalog, trial->level, trial->difficulty, trial->players,
                                             trial->seed, run_checker_sink(&room.checker)});
    for (int member = 0; member < trial->players; member++) { join(&room, member); }
    Churn churn = churn_create(trial->seed, trial->churn, 0);
    Watcher watcher = {0};
    while (watcher.runs_ended == 0 && local_now(room.local) < limit && !evidence->failure.text[0]) {
        local_advance(room.local, LOOK_INTERVAL);
        look(&room, &watcher);
        if (watcher.attempt) { stir(&room, &churn); }
    }
    Micros took = local_now(room.local);
    if (!evidence->failure.text[0]) { evidence->tick = room.checker.tick; }
    local_advance(room.local, LAST_WORDS);
    for (int member = 0; member < trial->players; member++) {
        if (room.clients[member]) { report_add_client(report, room.clients[member]); }
    }
    report->has_state_hash = true;
    report->state_hash = local_world(room.local) ? world_hash(local_world(room.local)) : 0;
    local_destroy(room.local);
    label(evidence, trial);
    report_file_run(report, trial, evidence, watcher.ending);
    free(evidence->replay.data);
    return took;
}
