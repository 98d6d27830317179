#include "qa/join_job.h"

#include "core/text.h"
#include "link/fault_proxy.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/system.h"
#include "protocol/invite_link.h"
#include "qa/churn.h"
#include "qa/metrics_scraper.h"
#include "qa/program_player.h"
#include "qa/progress.h"
#include "qa/run_tracker.h"
#include "replay/replay_file.h"
#include "sync/client.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const Micros PROXY_INTERVAL = 2 * MICROS_PER_MILLI;
static const Micros REJOIN_TIMEOUT = 20 * MICROS_PER_SECOND;
static const Micros PAUSE_AFTER_RUN = MICROS_PER_SECOND; /* For the last verdicts, and for anyone watching. */
static const Micros LAST_ANSWER_TIMEOUT = 60 * MICROS_PER_SECOND;

typedef struct {
    Client *client; /* NULL before it has dialled and after it has gone. */
    bool dialled;
    bool is_away; /* It left by churn, and has not dialled again. */
    Bot *bot;
    ProgramPlayer *program; /* Plays in place of `bot`; or NULL. */
    FaultProxy *proxy;
    Micros hung_until;
    uint64_t harm_cursor;
} PartyBot;

typedef struct {
    PartyBot members[PLAYERS_MAX];
    int size;
    RoomCode code;
    bool is_announced;
    const Client *watched;
    RunTracker tracker;
    Micros fought_at;
    Churn churn;
    bool has_given_up;
    RunTrace trace; /* As its first member saw it. */
    int runs_filed;
    Micros stopped_at; /* When its play was over; 0 until then. */
} BotParty;

typedef struct {
    const TestPlan *plan;
    const JoinTarget *target;
    Address server;
    bool has_faults;
    BotParty *parties;
    int party_count, dialled_count;
    Report *report;
    MetricsScraper *scraper;
    ProgressMeter progress;
    uint8_t secret[PLAYER_SECRET_SIZE];
} JoinJob;

static bool dial(JoinJob *job, BotParty *party, PartyBot *member, Micros now, Error *error) {
    const TestPlan *plan = job->plan;
    int number = job->dialled_count++;
    ClientConfig config = {.join = {.mode = party->code.text[0] ? JOIN_BY_CODE : JOIN_NEW_ROOM,
                                    .code = party->code,
                                    .is_bot = true,
                                    .audits = true,
                                    .level = plan->level,
                                    .difficulty = plan->difficulty,
                                    .party = party->size},
                           .server = job->server,
                           .fingerprint = job->target->invite.fingerprint,
                           .catalog = plan->catalog,
                           .gauntlet = plan_gauntlet(plan),
                           .rejoin_patience = REJOIN_TIMEOUT};
    int place = (int)(party - job->parties) * job->parties->size + (int)(member - party->members);
    text_copy(config.join.name, sizeof config.join.name, plan_bot_name(place).text);
    memcpy(config.player_secret, job->secret, sizeof job->secret);
    config.player_number = (uint32_t)place;
    text_copy(config.join.password, sizeof config.join.password, job->target->password);
    Loadout loadout = kit_plan_loadout(&plan->kits, plan_kits(plan), plan_seed(plan->seed, place),
                                       (int)(member - party->members), party->size);
    if (plan->kits.fighter_text) { config.fighter = plan_kits(plan)->fighters[loadout.fighter].label.id; }
    if (member == party->members) { config.replays = trace_client_sink(&party->trace); }
    BotConfig bot = plan_bot(plan, number, (int)(member - party->members));
    member->dialled = true;
    member->is_away = false;
    if (job->has_faults) {
        member->proxy =
            fault_proxy_create((Address){job->server.host, invite_udp_port(&job->target->invite), job->server.zone},
                               plan->faults, bot.seed, error);
        if (!member->proxy) { return false; }
        config.server = fault_proxy_address(member->proxy);
    }
    Link *link = member->proxy ? link_create_udp(error) : link_create_for(&job->target->invite);
    if (!link) { return false; }
    member->bot = bot_create(bot);
    if (plan_controls(plan, (int)(member - party->members))) {
        member->program = program_player_start(plan->controller, false);
    }
    member->client = client_create(&config, link, now);
    return true;
}

static void remove_bot(PartyBot *member, bool failed, Report *report) {
    if (member->client) {
        const ClientStatus *status = client_status(member->client);
        if (failed) {
            log_line(LOG_ERROR, "%s",
                     status->state == CLIENT_CLOSED ? status->why.text : "The server does not answer.");
        }
        report_add_client(report, member->client, failed);
        client_destroy(member->client);
        bot_destroy(member->bot);
        program_player_stop(member->program);
    }
    if (member->proxy) { fault_proxy_destroy(member->proxy); }
    *member = (PartyBot){.dialled = true};
}

static void announce(JoinJob *job, const BotParty *party, const ClientStatus *status) {
    Invite invite = job->target->invite;
    invite.fingerprint = fingerprint_of(&status->server_key);
    invite.code = party->code;
    fprintf(stderr, "invite: %s\n", invite_format(&invite).text);
    json_array_append_new(job->report->invites, json_string(invite_format(&invite).text));
}

/* The tick at which a replay stops, from its start. */
static Tick length_of(const OutputBuffer *bytes) {
    if (bytes->size == 0) { return 0; }
    Bytes copy = {memcpy(allocate(bytes->size, 1), bytes->data, bytes->size), bytes->size};
    Replay *replay = replay_parse(copy, "", &(Error){""});
    Tick length = replay ? replay_ticks(replay) : 0;
    replay_close(replay);
    return length;
}

/* `failure` is NULL for a run that was won or lost. */
static void file_run(JoinJob *job, BotParty *party, const char *failure) {
    const TestPlan *plan = job->plan;
    RunTrace *trace = &party->trace;
    RunState ending = party->tracker.ending;
    bool won = ending == RUN_VICTORY;
    bool is_kept = plan->keeps_unexpected[won] && !job->report->unexpected[won];
    party->runs_filed = party->tracker.runs_ended;
    snprintf(trace->name, sizeof trace->name, "%s-%d-%d", party->code.text, (int)(party - job->parties) + 1,
             party->runs_filed);
    trace->tick = failure || is_kept ? length_of(&trace->replay) : 0;
    error_set(&trace->failure, "%s", failure ? failure : "");
    report_file_run(job->report, plan, trace, ending);
}

/* It comes back, so that the load on the server stays level. */
static void leave(JoinJob *job, BotParty *party, PartyBot *member, Micros now) {
    if (member->client == party->watched) { return; }
    remove_bot(member, false, job->report);
    *member = (PartyBot){.is_away = true, .hung_until = now + CHURN_ABSENCE};
}

static void apply_churn(JoinJob *job, BotParty *party, ChurnEvent event, Micros now) {
    PartyBot *member = &party->members[event.member];
    if (event.kind == CHURN_NONE || now < member->hung_until) { return; }
    if (!member->client) {
        member->dialled = false;
    } else if (client_status(member->client)->state != CLIENT_PLAYING) {
        return;
    } else if (event.kind == CHURN_LINK) {
        if (member->proxy) { fault_proxy_set_faults(member->proxy, event.faults); }
    } else if (event.kind == CHURN_HANG) {
        member->hung_until = now + event.span;
    } else {
        leave(job, party, member, now);
    }
}

static void update_churn(JoinJob *job, BotParty *party, const Frame *frame, Micros now) {
    const Client *first = party->members->client;
    party->has_given_up = job->plan->mixed && churn_gives_up(&party->churn, first ? client_frame(first) : NULL, now);
    if (party->has_given_up) {
        for (PartyBot *member = party->members + 1; member < party->members + party->size; member++) {
            if (member->client) { leave(job, party, member, now); }
        }
    } else if (frame && frame->run == RUN_FIGHTING && !party->tracker.stalled) {
        apply_churn(job, party, churn_draw(&party->churn, party->size, now), now);
    }
}

static void update_member(JoinJob *job, BotParty *party, PartyBot *member, Micros now) {
    if (member->proxy) { fault_proxy_pump(member->proxy, now); }
    client_update(member->client, now,
                  member->program ? program_player_controls(member->program) : bot_controls(member->bot));
    if (member->proxy) { fault_proxy_pump(member->proxy, now); }
    const ClientStatus *status = client_status(member->client);
    const Frame *frame = client_frame(member->client);
    if (frame) { tracker_note_harm(frame, &member->harm_cursor, job->report); }
    if (!party->is_announced && status->code.text[0]) {
        party->is_announced = true;
        party->code = status->code;
        if (party == job->parties || !job->target->invite.code.text[0]) { announce(job, party, status); }
    }
    if (status->state == CLIENT_CLOSED) {
        if (frame && member == party->members) { file_run(job, party, status->why.text); }
        if (party->watched == member->client) { party->watched = NULL; }
        remove_bot(member, true, job->report);
    } else if (!party->watched && status->state == CLIENT_PLAYING &&
               (member == party->members || !party->members->client)) {
        party->watched = member->client;
        party->tracker.cue_cursor = client_frame(member->client)->cue_count;
    }
}

/* Follows the party's runs, and starts the next. */
static void direct_party(JoinJob *job, BotParty *party, const Frame *frame, Micros now) {
    if (frame) { tracker_update(&party->tracker, frame, job->plan, job->report); }
    if (party->runs_filed < party->tracker.runs_ended) {
        file_run(job, party, party->tracker.stalled ? STALL_TEXT : NULL);
    }
    update_churn(job, party, frame, now);
    if (!frame || frame_is_mid_run(frame)) { party->fought_at = now; }
    bool rested = now - party->fought_at >= PAUSE_AFTER_RUN;
    bool has_played_all = job->plan->seconds == 0 && party->tracker.runs_ended >= job->plan->runs;
    if (party->tracker.stalled || (rested && has_played_all)) { party->stopped_at = now; }
    bool short_handed = false;
    for (const PartyBot *member = party->members; member < party->members + party->size; member++) {
        short_handed = short_handed || (member->dialled && !member->client);
    }
    if (party->stopped_at || !frame || !rested || (frame->run == RUN_WAITING && !short_handed)) { return; }
    party->fought_at = now;
    for (PartyBot *member = party->members; member < party->members + party->size; member++) {
        if (member->client) { client_start_run(member->client); }
    }
}

static bool has_last_answer(const Client *client) {
    return client_status(client)->state == CLIENT_PLAYING && client_talk(client)->level_count > 0;
}

/* A client takes many seconds to notice a dead server. So once play is over, every bot must get an answer to a new
 * question (the list of levels) before the party leaves. */
static void finish_party(JoinJob *job, BotParty *party, Micros now) {
    bool all_answered = true;
    for (PartyBot *member = party->members; member < party->members + party->size; member++) {
        if (!member->client) { continue; }
        client_ask_for_levels(member->client);
        all_answered = all_answered && has_last_answer(member->client);
    }
    if (!all_answered && now - party->stopped_at < LAST_ANSWER_TIMEOUT) { return; }
    for (PartyBot *member = party->members; member < party->members + party->size; member++) {
        remove_bot(member, member->client && !has_last_answer(member->client), job->report);
    }
    party->watched = NULL;
}

/* A room that was joined by its code plays whatever its leader chose. */
static bool check_room(const TestPlan *plan, const Frame *frame, Error *error) {
    Name level = frame_level(frame);
    if (plan->requires_level && strcmp(level.text, plan->level.text) != 0) {
        return error_set(error, "--level %s was asked for, but the room plays %s", plan->level.text, level.text);
    }
    return !plan->requires_difficulty || frame->difficulty == plan->difficulty ||
           error_set(error, "--difficulty %s was asked for, but the room plays on %s",
                     DIFFICULTY_NAMES[plan->difficulty], DIFFICULTY_NAMES[frame->difficulty]);
}

static bool update_party(JoinJob *job, BotParty *party, Micros now, bool *busy, Error *error) {
    for (PartyBot *member = party->members; member < party->members + party->size; member++) {
        if (party->stopped_at ? member->is_away : now < member->hung_until) { continue; }
        bool may_dial = member == party->members || (party->code.text[0] && !party->has_given_up);
        if (!member->dialled && may_dial && !dial(job, party, member, now, error)) { return false; }
        if (member->client) { update_member(job, party, member, now); }
        const char *failure = program_player_failure(member->program);
        if (failure) { return error_set(error, "%s", failure); }
    }
    const Frame *frame = party->watched ? client_frame(party->watched) : NULL;
    if (frame && frame->run == RUN_FIGHTING && !check_room(job->plan, frame, error)) { return false; }
    if (party->stopped_at) {
        finish_party(job, party, now);
    } else {
        direct_party(job, party, frame, now);
    }
    for (int index = 0; index < party->size; index++) { *busy = *busy || party->members[index].client; }
    return true;
}

static void wait_until(const JoinJob *job, Micros when) {
    for (Micros now; job->has_faults && (now = clock_now()) + PROXY_INTERVAL < when;) {
        for (const BotParty *party = job->parties; party < job->parties + job->party_count; party++) {
            for (int index = 0; index < party->size; index++) {
                if (party->members[index].proxy) { fault_proxy_pump(party->members[index].proxy, now); }
            }
        }
        clock_sleep_until(now + PROXY_INTERVAL);
    }
    clock_sleep_until(when);
}

static void take_samples(JoinJob *job, double seconds) {
    const TestPlan *plan = job->plan;
    Report *report = job->report;
    double playing = 0, round_trip = 0, loss = 0;
    int64_t ticks_played = report->stats.ticks_played;
    for (const BotParty *party = job->parties; party < job->parties + job->party_count; party++) {
        for (const PartyBot *member = party->members; member < party->members + party->size; member++) {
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
    double share =
        plan->seconds > 0 ? seconds / plan->seconds : (double)report->runs / (double)(plan->runs * job->party_count);
    progress_tell(&job->progress, share, report->runs, ticks_played, (int64_t)json_array_size(report->failures));
}

static bool play(JoinJob *job, Error *error) {
    Micros began = clock_now(), sampled = began;
    Micros end = job->plan->seconds > 0 ? began + (Micros)(job->plan->seconds * MICROS_PER_SECOND) : INT64_MAX;
    for (bool busy = true; busy && !system_stop_requests();) {
        busy = false;
        for (BotParty *party = job->parties; party < job->parties + job->party_count; party++) {
            if (!party->stopped_at && clock_now() >= end) { party->stopped_at = end; }
            if (!update_party(job, party, clock_now(), &busy, error)) { return false; }
        }
        Micros now = clock_now();
        double seconds = (double)(now - began) / MICROS_PER_SECOND;
        if (job->scraper) { metrics_scraper_update(job->scraper, seconds); }
        if (now < end && now - sampled >= MICROS_PER_SECOND) {
            sampled = now;
            take_samples(job, seconds);
        }
        wait_until(job, began + micros_of(ticks_in(clock_now() - began) + 1));
    }
    return true;
}

bool join_job_run(const TestPlan *plan, const JoinTarget *target, Report *report, Error *error) {
    const Faults *faults = &plan->faults;
    JoinJob job = {plan, target, .report = report, .progress = progress_start()};
    if (target->identity) {
        crypto_hash_sha256(job.secret, (const uint8_t *)target->identity, strlen(target->identity));
    } else {
        randombytes_buf(job.secret, sizeof job.secret);
    }
    if (!address_resolve(target->invite.host, target->invite.port, &job.server, error)) { return false; }
    job.has_faults = faults->round_trip || faults->jitter || faults->outage || faults->loss > 0 ||
                     (plan->churn > 0 && !invite_names_web_socket(&job.target->invite));
    job.scraper = target->metrics ? metrics_scraper_create(target->metrics, report, error) : NULL;
    if (target->metrics && !job.scraper) { return false; }
    int size = target->invite.code.text[0] ? PLAYERS_MAX : plan->players;
    job.party_count = (target->bots + size - 1) / size;
    job.parties = allocate((size_t)job.party_count, sizeof(BotParty));
    for (int index = 0; index < job.party_count; index++) {
        job.parties[index].size = MIN(size, target->bots - index * size);
        job.parties[index].code = target->invite.code;
        job.parties[index].churn = churn_create(plan_seed(plan->seed, index), plan->churn, clock_now());
    }

    bool ok = play(&job, error);
    for (BotParty *party = job.parties; party < job.parties + job.party_count; party++) {
        for (int index = 0; index < party->size; index++) { remove_bot(&party->members[index], false, report); }
        if (party->tracker.attempt) {
            party->tracker.runs_ended++; /* Cut short, and kept only for --record. */
            file_run(&job, party, NULL);
        }
        free(party->trace.replay.data);
    }
    if (job.scraper && !metrics_scraper_finish(job.scraper) && ok) {
        ok = error_set(error, "--metrics: %s never gave a Riposte server's metrics", target->metrics);
    }
    free(job.parties);
    return ok;
}
