#include "server/chronicle.h"

#include "core/log.h"
#include "net/summarise.h"
#include "server/feed.h"

#include <string.h>

static bool is_recording(const Chronicle *chronicle) { return chronicle->running && chronicle->wants_replay; }

static void begin_run(Room *room) {
    Chronicle *chronicle = &room->chronicle;
    World *world = &room->world;
    chronicle->running = true;
    chronicle->party_changed = chronicle->wants_replay = false;
    chronicle->attempt_before = world->run.attempt;
    chronicle->changes_written = world->journal.count;
    if (chronicle->sink.begin) {
        chronicle->run = chronicle->sink.begin(chronicle->sink.context, &chronicle->wants_replay);
    }
    if (!chronicle->wants_replay) { return; }
    replay_begin(&chronicle->writer, (ReplayOutput){chronicle->sink.write, chronicle->run}, world->content,
                 world->difficulty, NO_SEAT);
    replay_write_key(&chronicle->writer, &world->timeline, world->tick);
    replay_write_opening(&chronicle->writer, world);
}

#ifdef NDEBUG
static const bool CHECKS_INVARIANTS = false;
#else
static const bool CHECKS_INVARIANTS = true;
#endif

static void check_invariants(Room *room, WorldInput input, const Deeds *deeds) {
    Chronicle *chronicle = &room->chronicle;
    Error broken;
    if (chronicle->is_broken || world_check_input(&chronicle->invariants, &room->world, input, deeds, &broken)) {
        return;
    }
    chronicle->is_broken = true;
    log_line(LOG_ERROR, "room %s, tick %lld: broken invariant: %s", room->code.text, (long long)room->world.tick,
             broken.text);
}

void chronicle_apply(Room *room, WorldInput input, Deeds *deeds) {
    Chronicle *chronicle = &room->chronicle;
    if (input.kind == INPUT_START && !chronicle->running) { begin_run(room); }
    chronicle->party_changed |= input.kind == INPUT_SEAT || input.kind == INPUT_UNSEAT;
    bool taken = world_take_input(&room->world, input, deeds);
    if (taken && CHECKS_INVARIANTS) { check_invariants(room, input, deeds); }
    if (taken && chronicle->sink.observe) {
        chronicle->sink.observe(chronicle->sink.context, &room->world, input, deeds);
    }
    if (!is_recording(chronicle)) { return; }
    replay_write_input(&chronicle->writer, input);
    for (const Journal *journal = &room->world.journal; chronicle->changes_written < journal->count;
         chronicle->changes_written++) {
        replay_write_change(&chronicle->writer, &journal->changes[chronicle->changes_written % JOURNAL_CAPACITY]);
    }
}

static void write_step(Room *room, const Summary *summary) {
    Roster roster = feed_roster(room);
    RunNews news = feed_run_news(room);
    replay_write_step(&room->chronicle.writer, summary, &roster, &news, &room->world.timeline);
}

static void end_run(Room *room, bool won) {
    Chronicle *chronicle = &room->chronicle;
    const World *world = &room->world;
    if (!chronicle->running) { return; }
    if (chronicle->wants_replay) { replay_end(&chronicle->writer); }
    chronicle->running = false;
    RunRecord record = {world->content,
                        world->difficulty,
                        room->code,
                        won,
                        won && !chronicle->party_changed,
                        world->run.result.millis,
                        0,
                        {{0}}};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!world->seats[seat].taken) { continue; }
        record.counts = record.counts && !room->members[seat].is_bot;
        memcpy(record.names[record.party++], room->members[seat].name, PLAYER_NAME_SIZE);
    }
    if (chronicle->sink.end) { chronicle->sink.end(chronicle->run, &record); }
}

void chronicle_follow(Room *room) {
    const World *world = &room->world;
    const Summary *sent = &room->summaries[summary_slot(world->tick)];
    bool won = world->run.state == RUN_VICTORY && world->run.attempt != room->chronicle.attempt_before;
    if (is_recording(&room->chronicle) && sent->tick == world->tick) {
        write_step(room, sent);
    } else if (is_recording(&room->chronicle) && won) {
        Summary last;
        summarise_world(world, room->players, &last);
        write_step(room, &last);
    }
    if (won) { end_run(room, true); }
}

void chronicle_abandon(Room *room) { end_run(room, false); }
