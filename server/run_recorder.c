#include "server/run_recorder.h"

#include "content/board_hash.h"
#include "platform/log.h"
#include "protocol/gauntlet_score.h"
#include "protocol/summarise.h"
#include "server/event_log.h"
#include "server/replication.h"

#include <string.h>

static bool is_recording(const RunRecorder *recorder) {
    return recorder->running && recorder->wants_replay && !recorder->is_between_fights;
}

static void begin_run(Room *room) {
    RunRecorder *recorder = &room->recorder;
    recorder->running = true;
    recorder->wants_replay = false;
    recorder->stayed_open = room->open;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Member *member = &room->members[seat];
        recorder->players[seat] = (RunPlayer){.identity = member->identity, .is_bot = member->is_bot};
        memcpy(recorder->players[seat].name, member->name, PLAYER_NAME_SIZE);
    }
    if (recorder->sink.begin) { recorder->run = recorder->sink.begin(recorder->sink.context, &recorder->wants_replay); }
    if (recorder->wants_replay) {
        replay_write_preamble(&recorder->writer, (ReplayOutput){recorder->sink.write, recorder->run});
    }
}

static void begin_part(Room *room) {
    RunRecorder *recorder = &room->recorder;
    const World *world = &room->world;
    if (!recorder->running) { begin_run(room); }
    recorder->is_between_fights = false;
    recorder->attempt_before = world->run.attempt;
    recorder->changes_written = world->journal.count;
    if (!recorder->wants_replay) { return; }
    replay_begin_part(&recorder->writer, world->content, &room->catalog->offer.names, world->difficulty, NO_SEAT,
                      &room->gauntlet.news);
    replay_write_key(&recorder->writer, &world->timeline, world->tick);
    replay_write_opening(&recorder->writer, world);
}

#ifdef NDEBUG
static const bool CHECKS_INVARIANTS = false;
#else
static const bool CHECKS_INVARIANTS = true;
#endif

static void check_invariants(Room *room, WorldInput input, const Deeds *deeds) {
    RunRecorder *recorder = &room->recorder;
    Error broken;
    if (recorder->is_broken || world_check_input(&recorder->invariants, &room->world, input, deeds, &broken)) {
        return;
    }
    recorder->is_broken = true;
    log_line(LOG_ERROR, "room %s, tick %lld: broken invariant: %s", room->code.text, (long long)room->world.tick,
             broken.text);
}

static void apply(Room *room, WorldInput input, Deeds *deeds) {
    RunRecorder *recorder = &room->recorder;
    bool starts = (input.kind == INPUT_START || input.kind == INPUT_PRACTISE) && world_can_start_run(&room->world);
    if (starts && input.kind == INPUT_PRACTISE) { run_recorder_abandon(room); }
    if (starts && (!recorder->running || recorder->is_between_fights)) { begin_part(room); }
    bool taken = world_take_input(&room->world, input, deeds);
    if (taken && CHECKS_INVARIANTS) { check_invariants(room, input, deeds); }
    if (taken && recorder->sink.observe) { recorder->sink.observe(recorder->sink.context, &room->world, input, deeds); }
    if (!taken || !is_recording(recorder)) { return; }
    replay_write_input(&recorder->writer, &room->world, input);
    for (const Journal *journal = &room->world.journal; recorder->changes_written < journal->count;
         recorder->changes_written++) {
        replay_write_change(&recorder->writer, &journal->changes[recorder->changes_written % JOURNAL_CAPACITY]);
    }
}

void run_recorder_apply(Room *room, WorldInput input, Deeds *deeds) {
    const RunSink *sink = &room->recorder.sink;
    WorldInput injected;
    while (input.kind == INPUT_ADVANCE && sink->inject && sink->inject(sink->context, &room->world, &injected)) {
        apply(room, injected, NULL);
    }
    apply(room, input, deeds);
}

static void write_step(Room *room, const Summary *summary) {
    Roster roster = replicate_roster(room);
    RunNews news = run_news_of(&room->world.run);
    replay_write_step(&room->recorder.writer, summary, &roster, &news, &room->world.timeline);
}

static RunRecord record_of_level(const Room *room, bool won) {
    const Run *run = &room->world.run;
    return (RunRecord){.difficulty = run_difficulty(&run->result, room->world.difficulty),
                       .won = won,
                       .counts = won && credit_party(run->result.credit) > 0,
                       .millis = run->result.millis,
                       .attempts = run->attempt - room->recorder.attempt_before};
}

static RunRecord record_of_gauntlet(const Room *room) {
    const GauntletNews *news = &room->gauntlet.news;
    const GauntletCredit *credit = &room->gauntlet.credit;
    GauntletScore score = {credit->reached == news->fights, credit->reached, news->rank};
    return (RunRecord){.difficulty = run_difficulty(&(RunResult){.eased = credit->eased}, room->world.difficulty),
                       .won = news->outcome == GAUNTLET_WON,
                       .counts = credit->reached > 0,
                       .millis = credit->millis,
                       .day = news->day,
                       .reached = gauntlet_score_pack(score),
                       .attempts = 1};
}

static void end_run(Room *room, bool won) {
    RunRecorder *recorder = &room->recorder;
    if (!recorder->running) { return; }
    if (recorder->wants_replay) { replay_end(&recorder->writer); }
    recorder->running = false;
    bool is_gauntlet = room->gauntlet.news.stage != GAUNTLET_NONE;
    RunRecord record = is_gauntlet ? record_of_gauntlet(room) : record_of_level(room, won);
    record.board = board_hash(room->catalog, room_content(room));
    record.level = room_content(room)->level.id;
    record.room = room->code;
    record.is_public = recorder->stayed_open;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (is_gauntlet ? !recorder->players[seat].name[0] : !credit_includes(room->world.run.result.credit, seat)) {
            continue;
        }
        record.counts = record.counts && !recorder->players[seat].is_bot;
        record.identities[record.party] = recorder->players[seat].identity;
        memcpy(record.names[record.party++], recorder->players[seat].name, PLAYER_NAME_SIZE);
    }
    event_log_run(room, &record);
    if (recorder->sink.end) { recorder->sink.end(recorder->run, &record); }
}

void run_recorder_follow(Room *room) {
    const World *world = &room->world;
    const Summary *sent = &room->summaries[summary_slot(world->tick)];
    room->recorder.stayed_open &= room->open;
    bool won = world->run.state == RUN_VICTORY && world->run.attempt != room->recorder.attempt_before;
    bool is_over = won || (world->run.state == RUN_DEFEAT && room->gauntlet.news.stage != GAUNTLET_NONE);
    if (is_recording(&room->recorder) && sent->tick == world->tick) {
        write_step(room, sent);
    } else if (is_recording(&room->recorder) && is_over) {
        Summary last;
        summarise_world(world, room->players, &last);
        write_step(room, &last);
    }
    room->recorder.is_between_fights |= is_over;
    if (is_over && !gauntlet_is_underway(&room->gauntlet.news)) { end_run(room, won); }
}

void run_recorder_abandon(Room *room) { end_run(room, false); }
