#include "qa/join_trial.h"

#include "core/text.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "protocol/fault_proxy.h"
#include "qa/churn.h"
#include "qa/metrics_scraper.h"
#include "qa/progress.h"
#include "qa/watcher.h"
#include "replay/replay_file.h"
#include "sync/client.h"

#include <stdlib.h>
#include <string.h>

static const Micros PROXY_INTERVAL = 2 * MICROS_PER_MILLI;
static const Micros REJOIN_PATIENCE = 20 * MICROS_PER_SECOND;
static const Micros BREATHER = MICROS_PER_SECOND; /* After a run: for the last verdicts, and for anyone watching. */

typedef struct {
    Client *client; /* NULL before it has dialled and after it has gone. */
    bool dialled;
    Bot *bot;
    FaultProxy *proxy;
    Micros hung_until;
    uint64_t harm_cursor;
} Member;

typedef struct {
    Member members[PLAYERS_MAX];
    int size;
    RoomCode code;
    const Client *watched;
    Watcher watcher;
    Micros fought_at;
    Churn churn;
    bool has_given_up;
    Evidence evidence; /* As its first member saw it. */
    int runs_filed;
} Party;

typedef struct {
    const Trial *trial;
    const JoinTarget *target;
    Address server;
    bool has_faults;
    Party *parties;
    int party_count, dialled_count;
    Report *report;
    MetricsScraper *scraper;
    Ticker progress;
} Crowd;

static bool dial(Crowd *crowd, Party *party, Member *member, Micros now, Error *error) {
    const Trial *trial = crowd->trial;
    int number = crowd->dialled_count++;
    ClientConfig config = {.join = {.mode = party->code.text[0] ? JOIN_BY_CODE : JOIN_NEW_ROOM,
                                    .code = party->code,
                                    .is_bot = true,
                                    .audits = true,
                                    .level = trial->level,
                                    .difficulty = trial->difficulty,
                                    .party = party->size},
                           .server = crowd->server,
                           .catalog = trial->catalog,
                           .rejoin_patience = REJOIN_PATIENCE};
    int place = (int)(party - crowd->parties) * crowd->parties->size + (int)(member - party->members);
    text_copy(config.join.name, sizeof config.join.name, trial_bot_name(place).text);
    text_copy(config.join.password, sizeof config.join.password, crowd->target->password);
    if (member == party->members) { config.replays = evidence_client_sink(&party->evidence); }
    BotConfig bot = trial_bot(trial, number, (int)(member - party->members));
    member->dialled = true;
    if (crowd->has_faults) {
        member->proxy = fault_proxy_create(crowd->server, trial->faults, bot.seed, error);
        if (!member->proxy) { return false; }
        config.server = fault_proxy_address(member->proxy);
    }
    Link *link = link_create_udp(error);
    if (!link) { return false; }
    member->bot = bot_create(bot);
    member->client = client_create(&config, link, now);
    return true;
}

static void retire(Member *member, Report *report) {
    if (member->client) {
        const ClientStatus *status = client_status(member->client);
        if (status->state == CLIENT_CLOSED) { log_line(LOG_ERROR, "%s", status->why.text); }
        report_add_client(report, member->client);
        client_destroy(member->client);
        bot_destroy(member->bot);
    }
    if (member->proxy) { fault_proxy_destroy(member->proxy); }
    *member = (Member){.dialled = true};
}

static void announce(Crowd *crowd, const Party *party) {
    Invite invite = crowd->target->invite;
    invite.code = party->code;
    fprintf(stderr, "invite: %s\n", invite_format(&invite).text);
    json_array_append_new(crowd->report->invites, json_string(invite_format(&invite).text));
}

/* The tick at which a replay stops, from its start. */
static Tick length_of(const Bytes *bytes) {
    if (bytes->size == 0) { return 0; }
    Bytes copy = {memcpy(allocate(bytes->size, 1), bytes->data, bytes->size), bytes->size};
    Replay *replay = replay_parse(copy, "", &(Error){""});
    Tick length = replay ? replay->last_tick - replay->keys[0].tick : 0;
    replay_close(replay);
    return length;
}

/* `failure` is NULL for a run that was won or lost. */
static void file_run(Crowd *crowd, Party *party, const char *failure) {
    const Trial *trial = crowd->trial;
    Evidence *evidence = &party->evidence;
    RunState ending = party->watcher.ending;
    bool is_contrary = trial->expected != RUN_WAITING && ending != trial->expected && !crowd->report->contrary;
    party->runs_filed = party->watcher.runs_ended;
    snprintf(evidence->name, sizeof evidence->name, "%s-%d-%d", party->code.text, (int)(party - crowd->parties) + 1,
             party->runs_filed);
    evidence->tick = failure || is_contrary ? length_of(&evidence->replay) : 0;
    error_set(&evidence->failure, "%s", failure ? failure : "");
    report_file_run(crowd->report, trial, evidence, ending);
}

/* It comes back, so that the load on the server stays level. */
static void leave(Crowd *crowd, Party *party, Member *member, Micros now) {
    if (member->client == party->watched) { return; }
    retire(member, crowd->report);
    *member = (Member){.hung_until = now + CHURN_ABSENCE};
}

static void suffer(Crowd *crowd, Party *party, Mishap mishap, Micros now) {
    Member *member = &party->members[mishap.member];
    if (mishap.kind == MISHAP_NONE || now < member->hung_until) { return; }
    if (!member->client) {
        member->dialled = false;
    } else if (client_status(member->client)->state != CLIENT_PLAYING) {
        return;
    } else if (mishap.kind == MISHAP_LINK) {
        fault_proxy_set_faults(member->proxy, mishap.faults);
    } else if (mishap.kind == MISHAP_HANG) {
        member->hung_until = now + mishap.span;
    } else {
        leave(crowd, party, member, now);
    }
}

static void stir(Crowd *crowd, Party *party, const Frame *frame, Micros now) {
    const Client *first = party->members->client;
    party->has_given_up = crowd->trial->mixed && churn_gives_up(&party->churn, first ? client_frame(first) : NULL, now);
    if (party->has_given_up) {
        for (Member *member = party->members + 1; member < party->members + party->size; member++) {
            if (member->client) { leave(crowd, party, member, now); }
        }
    } else if (frame && frame->run == RUN_FIGHTING && !party->watcher.stalled) {
        suffer(crowd, party, churn_draw(&party->churn, party->size, now), now);
    }
}

static void update_member(Crowd *crowd, Party *party, Member *member, Micros now) {
    if (member->proxy) { fault_proxy_pump(member->proxy, now); }
    client_update(member->client, now, bot_controls(member->bot));
    if (member->proxy) { fault_proxy_pump(member->proxy, now); }
    const ClientStatus *status = client_status(member->client);
    const Frame *frame = client_frame(member->client);
    if (frame) { watcher_note_harm(frame, &member->harm_cursor, crowd->report); }
    if (!party->code.text[0] && status->code.text[0]) {
        party->code = status->code;
        announce(crowd, party);
    }
    if (status->state == CLIENT_CLOSED) {
        if (frame && member == party->members) { file_run(crowd, party, status->why.text); }
        if (party->watched == member->client) { party->watched = NULL; }
        retire(member, crowd->report);
    } else if (!party->watched && status->state == CLIENT_PLAYING &&
               (member == party->members || !party->members->client)) {
        party->watched = member->client;
        party->watcher.cue_cursor = client_frame(member->client)->cue_count;
    }
}

/* Returns whether the party still has something to do. */
static bool direct_party(Crowd *crowd, Party *party, Micros now) {
    const Frame *frame = party->watched ? client_frame(party->watched) : NULL;
    if (frame) { watcher_look(&party->watcher, frame, crowd->trial, crowd->report); }
    if (party->runs_filed < party->watcher.runs_ended) {
        file_run(crowd, party, party->watcher.stalled ? STALL_TEXT : NULL);
    }
    stir(crowd, party, frame, now);
    bool rested = now - party->fought_at >= BREATHER;
    if (!frame || frame->run == RUN_FIGHTING) { party->fought_at = now; }
    bool done = party->watcher.stalled ||
                (rested && crowd->trial->seconds == 0 && party->watcher.runs_ended >= crowd->trial->runs);
    bool anyone = false;
    bool short_handed = false;
    for (Member *member = party->members; member < party->members + party->size; member++) {
        if (done) { retire(member, crowd->report); }
        anyone = anyone || member->client;
        short_handed = short_handed || (member->dialled && !member->client);
    }
    if (done) { party->watched = NULL; }
    if (done || !frame || !rested || (frame->run == RUN_WAITING && !short_handed)) { return anyone; }
    party->fought_at = now;
    for (Member *member = party->members; member < party->members + party->size; member++) {
        if (member->client) { client_start_run(member->client); }
    }
    return anyone;
}

static bool update_party(Crowd *crowd, Party *party, Micros now, bool *busy, Error *error) {
    for (Member *member = party->members; member < party->members + party->size; member++) {
        if (now < member->hung_until) { continue; }
        bool may_dial = member == party->members || (party->code.text[0] && !party->has_given_up);
        if (!member->dialled && may_dial && !dial(crowd, party, member, now, error)) { return false; }
        if (member->client) { update_member(crowd, party, member, now); }
    }
    *busy = direct_party(crowd, party, now) || *busy;
    return true;
}

static void wait_until(const Crowd *crowd, Micros when) {
    for (Micros now; crowd->has_faults && (now = clock_now()) + PROXY_INTERVAL < when;) {
        for (const Party *party = crowd->parties; party < crowd->parties + crowd->party_count; party++) {
            for (int index = 0; index < party->size; index++) {
                if (party->members[index].proxy) { fault_proxy_pump(party->members[index].proxy, now); }
            }
        }
        clock_sleep_until(now + PROXY_INTERVAL);
    }
    clock_sleep_until(when);
}

static void take_samples(Crowd *crowd, double seconds) {
    const Trial *trial = crowd->trial;
    Report *report = crowd->report;
    double playing = 0, round_trip = 0, loss = 0;
    int64_t ticks_played = report->stats.ticks_played;
    for (const Party *party = crowd->parties; party < crowd->parties + crowd->party_count; party++) {
        for (const Member *member = party->members; member < party->members + party->size; member++) {
            if (!member->client || client_status(member->client)->state != CLIENT_PLAYING) { continue; }
            playing++;
            round_trip += client_frame(member->client)->link.round_trip_millis;
            loss += (double)client_frame(member->client)->link.loss;
            ticks_played += client_stats(member->client)->ticks_played;
        }
    }
    report_add_sample(report, SERIES_BOTS, seconds, playing);
    if (playing > 0) {
        report_add_sample(report, SERIES_ROUND_TRIP, seconds, round_trip / playing);
        report_add_sample(report, SERIES_LOSS, seconds, 100 * loss / playing);
    }
    double share = trial->seconds > 0 ? seconds / trial->seconds
                                      : (double)report->runs / (double)(trial->runs * crowd->party_count);
    progress_tell(&crowd->progress, share, report->runs, ticks_played, (int64_t)json_array_size(report->failures));
}

static bool play(Crowd *crowd, Error *error) {
    Micros began = clock_now(), sampled = began;
    Micros end = crowd->trial->seconds > 0 ? began + (Micros)(crowd->trial->seconds * MICROS_PER_SECOND) : INT64_MAX;
    for (bool busy = true; busy && !trial_is_interrupted(crowd->trial) && clock_now() < end;) {
        busy = false;
        for (int index = 0; index < crowd->party_count; index++) {
            if (!update_party(crowd, &crowd->parties[index], clock_now(), &busy, error)) { return false; }
        }
        Micros now = clock_now();
        double seconds = (double)(now - began) / MICROS_PER_SECOND;
        if (crowd->scraper) { metrics_scraper_update(crowd->scraper, seconds); }
        if (now - sampled >= MICROS_PER_SECOND) {
            sampled = now;
            take_samples(crowd, seconds);
        }
        wait_until(crowd, began + micros_of(ticks_in(clock_now() - began) + 1));
    }
    return true;
}

bool join_trial(const Trial *trial, const JoinTarget *target, Report *report, Error *error) {
    const Faults *faults = &trial->faults;
    Crowd crowd = {trial, target, .report = report, .progress = progress_start()};
    if (!address_resolve(target->invite.host, target->invite.port, &crowd.server, error)) { return false; }
    crowd.has_faults = faults->round_trip || faults->jitter || faults->outage || faults->loss > 0 || trial->churn > 0;
    crowd.scraper = target->metrics ? metrics_scraper_create(target->metrics, report, error) : NULL;
    if (target->metrics && !crowd.scraper) { return false; }
    int size = target->invite.code.text[0] ? PLAYERS_MAX : trial->players;
    crowd.party_count = (target->bots + size - 1) / size;
    crowd.parties = allocate((size_t)crowd.party_count, sizeof(Party));
    for (int index = 0; index < crowd.party_count; index++) {
        crowd.parties[index].size = MIN(size, target->bots - index * size);
        crowd.parties[index].code = target->invite.code;
        crowd.parties[index].churn = churn_create(trial_seed(trial->seed, index), trial->churn, clock_now());
    }
    if (target->invite.code.text[0]) { announce(&crowd, crowd.parties); }

    bool ok = play(&crowd, error);
    for (Party *party = crowd.parties; party < crowd.parties + crowd.party_count; party++) {
        for (int index = 0; index < party->size; index++) { retire(&party->members[index], report); }
        if (party->watcher.attempt) {
            party->watcher.runs_ended++; /* Cut short, and kept only for --record. */
            file_run(&crowd, party, NULL);
        }
        free(party->evidence.replay.data);
    }
    metrics_scraper_destroy(crowd.scraper);
    free(crowd.parties);
    return ok;
}
