#include "server/chronicle.h"

#include "server/room.h"

#include <string.h>

void chronicle_start_run(Room *room) {
    Chronicle *chronicle = &room->chronicle;
    int attempt = room->world.run.attempt;
    world_start_run(&room->world);
    if (chronicle->running || room->world.run.attempt == attempt) { return; }
    *chronicle = (Chronicle){.sink = chronicle->sink, .running = true};
    if (chronicle->sink.begin) {
        chronicle->run = chronicle->sink.begin(chronicle->sink.context, &chronicle->wants_replay);
    }
}

void chronicle_note_party_change(Room *room) { room->chronicle.party_changed = true; }

static void end_run(Room *room, bool won) {
    Chronicle *chronicle = &room->chronicle;
    const World *world = &room->world;
    if (!chronicle->running) { return; }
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
    if (room->world.run.state == RUN_VICTORY) { end_run(room, true); }
}

void chronicle_abandon(Room *room) { end_run(room, false); }
