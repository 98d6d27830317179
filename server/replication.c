#include "server/replication.h"

#include "content/gauntlet_levels.h"
#include "protocol/join_messages.h"
#include "protocol/room_messages.h"
#include "protocol/summarise.h"
#include "server/readiness.h"

#include <string.h>

enum {
    UPLOAD_BACKLOG = 32 << 10,
    UNACKNOWLEDGED_TICKS_MAX = 60 * TICKS_PER_SECOND, /* A snapshot tells the age of a change in 16 bits. */
    VERDICT_INTERVAL = 2 * TICKS_PER_SECOND,
    LAST_VERDICT_INTERVAL = TICKS_PER_SECOND / 5, /* After a run, so that its last hits are settled promptly. */
};

static void send_to(Room *room, int seat, Message *message, Channel channel) {
    message_send(message, room->link, room->members[seat].peer, channel);
}

static void send_news(Room *room, int seat) {
    RoomNews news = {room_settings(room), room->leader_is_away};
    Message message;
    wire_room_news(message_begin(&message, TAG_ROOM), &news);
    send_to(room, seat, &message, CHANNEL_CONTROL);
}

void replicate_welcome(Room *room, int seat) {
    const Content *content = room->world.content;
    Welcome welcome = {room->visit,
                       room->code,
                       seat,
                       room->members[seat].token,
                       room->world.difficulty,
                       content->hash,
                       (int32_t)content->bundle.size,
                       pack_list_of(&room->catalog->offer)};
    Message message;
    wire_welcome(message_begin(&message, TAG_WELCOME), &welcome);
    send_to(room, seat, &message, CHANNEL_CONTROL);
    send_news(room, seat);
}

static void send_content(Room *room, int seat) {
    Member *member = &room->members[seat];
    const Bundle *bundle = &room->world.content->bundle;
    while (member->replication.uploaded < bundle->size && link_backlog(room->link, member->peer) < UPLOAD_BACKLOG) {
        uint8_t bytes[CONTENT_CHUNK_SIZE];
        const uint8_t *chunk = bytes;
        size_t size = bundle_read(bundle, member->replication.uploaded, bytes, sizeof bytes);
        Message message;
        wire_int(message_begin(&message, TAG_CONTENT), &room->visit, 0, INT32_MAX);
        wire_blob(&message.wire, &chunk, &size);
        send_to(room, seat, &message, CHANNEL_BULK);
        member->replication.uploaded += size;
    }
}

static void send_state(Room *room, int seat, Channel channel) {
    OwnState state = {room->world.seats[seat].cursor, room->world.seats[seat].state};
    Message message;
    wire_state(message_begin(&message, TAG_STATE), &state);
    send_to(room, seat, &message, channel);
    room->members[seat].replication.needs_state = false;
}

static void send_run(Room *room, int seat) {
    RunNews news = run_news_of(&room->world.run);
    Message message;
    wire_run(message_begin(&message, TAG_RUN), &news);
    send_to(room, seat, &message, CHANNEL_CONTROL);
}

static void send_gauntlet(Room *room, int seat) {
    Message message;
    wire_gauntlet_news(message_begin(&message, TAG_GAUNTLET), &room->gauntlet.news);
    send_to(room, seat, &message, CHANNEL_CONTROL);
}

static void send_handicaps(Room *room, int seat) {
    const GauntletRules *rules = &room->catalog->gauntlet;
    for (HandicapCards sent = {0}; sent.count < rules->handicap_count;) {
        sent.cards[sent.count] = rules->handicaps[sent.count].card;
        sent.count++;
        Message message;
        wire_last_handicap(message_begin(&message, TAG_HANDICAP), &sent);
        send_to(room, seat, &message, CHANNEL_CONTROL);
    }
}

Roster replicate_roster(const Room *room) {
    Roster roster = {.leader = room->leader, .spectators = room->spectators};
    for (int other = 0; other < PLAYERS_MAX; other++) {
        const Member *member = &room->members[other];
        if (!member->taken) { continue; }
        roster.seats[other].taken = true;
        roster.seats[other].connected = member->peer != NO_PEER;
        roster.seats[other].is_bot = member->is_bot;
        roster.seats[other].colour = member->colour;
        memcpy(roster.seats[other].name, member->name, sizeof member->name);
    }
    readiness_tell(room, &roster);
    return roster;
}

static void send_roster(Room *room, int seat) {
    Roster roster = replicate_roster(room);
    Message message;
    wire_roster(message_begin(&message, TAG_ROSTER), &roster);
    send_to(room, seat, &message, CHANNEL_CONTROL);
}

void replication_go_live(Room *room, int seat) {
    const World *world = &room->world;
    Replication *replication = &room->members[seat].replication;
    *replication = (Replication){.live = true,
                                 .has_levels = replication->has_levels,
                                 .acknowledged = world->tick,
                                 .began = world->tick,
                                 .journal_acknowledged = world->journal.count};
    for (int first = 0; first == 0 || first < world->timeline.count; first += RECORDS_PER_MESSAGE) {
        RecordBatch batch = record_batch_of(&world->timeline, first, world->tick, world->journal.count);
        Message message;
        wire_records(message_begin(&message, TAG_RECORDS), &batch);
        send_to(room, seat, &message, CHANNEL_CONTROL);
    }
    if (room->gauntlet.news.stage != GAUNTLET_NONE) {
        send_handicaps(room, seat);
        send_gauntlet(room, seat);
    }
    send_roster(room, seat);
    send_run(room, seat);
    if (seat < PLAYERS_MAX) { send_state(room, seat, CHANNEL_CONTROL); }
}

void replication_acknowledge(Room *room, int seat, Tick snapshot) {
    Replication *replication = &room->members[seat].replication;
    size_t slot = summary_slot(snapshot);
    if (snapshot <= replication->acknowledged || room->summaries[slot].tick != snapshot) { return; }
    /* Less the wait, on average, for the client's next packet. */
    float round_trip = (float)MAX(0, room->world.tick + room->ticks_slept - snapshot - 1);
    replication->round_trip =
        lerp(replication->round_trip, round_trip, replication->acknowledged == replication->began ? 1 : 0.05F);
    if (seat < PLAYERS_MAX) { summarise_ping(&room->players[seat], replication->round_trip * 1000 / TICKS_PER_SECOND); }
    replication->acknowledged = snapshot;
    replication->journal_acknowledged = MAX(replication->journal_acknowledged, replication->journal_sent[slot]);
}

bool replication_has_fallen_behind(const Room *room, int seat) {
    const Replication *replication = &room->members[seat].replication;
    return replication->live && (room->world.journal.count - replication->journal_acknowledged > JOURNAL_CAPACITY ||
                                 room->world.tick - replication->acknowledged > UNACKNOWLEDGED_TICKS_MAX);
}

static void send_verdicts(Room *room, int seat, Tick cursor) {
    Verdicts *verdicts = &room->members[seat].replication.verdicts;
    verdicts->cursor = cursor;
    Message message;
    wire_verdicts(message_begin(&message, TAG_VERDICTS), verdicts);
    send_to(room, seat, &message, CHANNEL_CONTROL);
    verdicts->count = 0;
}

void replication_note_deed(Room *room, int seat, const Deed *deed) {
    Member *member = &room->members[seat];
    summarise_deed(&room->players[seat], deed, &room->world.seats[seat].state);
    Verdicts *verdicts = &member->replication.verdicts;
    if (!member->audits || !member->replication.live || !deed_is_outcome(deed)) { return; }
    if (verdicts->count == VERDICTS_MAX) { send_verdicts(room, seat, room->world.seats[seat].cursor - 1); }
    int index = 0;
    while (index < verdicts->count && verdicts->items[index].hit != deed->hit) { index++; }
    verdicts->count += index == verdicts->count;
    verdicts->items[index].hit = deed->hit;
    verdicts->items[index].outcome = deed->kind;
}

static void gather_changes(const World *world, int64_t first, const Wire *wire, ChangeBatch *batch) {
    const Journal *journal = &world->journal;
    batch->first = first;
    batch->count = (int32_t)MIN(journal->count - first, CHANGES_PER_SNAPSHOT);
    for (int index = 0; index < batch->count; index++) {
        batch->changes[index] = journal->changes[(first + index) % JOURNAL_CAPACITY];
    }
    batch->count = changes_that_fit(wire, batch, world->tick);
    int64_t next = first + batch->count;
    batch->complete = next < journal->count ? journal->changes[next % JOURNAL_CAPACITY].made - 1 : world->tick;
}

static void send_snapshot(Room *room, int seat, Summary *summary) {
    const World *world = &room->world;
    Replication *replication = &room->members[seat].replication;
    const Summary *base = &room->summaries[summary_slot(replication->acknowledged)];
    bool has_base = replication->acknowledged > replication->began && base->tick == replication->acknowledged;
    SnapshotHeader header = {world->tick, has_base ? base->tick : world->tick, world->tick, 0};
    if (seat < PLAYERS_MAX) {
        header.cursor = world->seats[seat].cursor;
        header.hash = snapshot_hash(&world->seats[seat].state);
    }

    if (replication->needs_state) { send_state(room, seat, CHANNEL_PLAY); }
    Message message;
    Wire *wire = message_begin(&message, TAG_SNAPSHOT);
    wire_snapshot_header(wire, &header, 0);
    wire_summary(wire, summary, has_base ? base : &EMPTY_SUMMARY, seat);
    ChangeBatch changes;
    /* Changes that do not fit one snapshot go on in the next, or only one snapshot's worth would cross each round trip.
     */
    gather_changes(world, MAX(replication->journal_acknowledged, replication->journal_resumes), wire, &changes);
    int64_t sent = changes.first + changes.count;
    replication->journal_sent[summary_slot(world->tick)] = sent;
    replication->journal_resumes = sent < world->journal.count ? sent : 0;
    wire_changes(wire, &changes, world->tick, changes.first);
    send_to(room, seat, &message, CHANNEL_PLAY);
}

void replicate_room(Room *room) {
    const World *world = &room->world;
    if ((world->tick + room->send_phase) % SNAPSHOT_INTERVAL != 0) { return; }
    bool run_changed = room->told_state != world->run.state || room->told_attempt != world->run.attempt;
    /* Even an empty list is news: it settles the hits that only the client saw. */
    bool run_is_over = world->run.state == RUN_VICTORY || world->run.state == RUN_DEFEAT;
    bool verdicts_due = world->tick % (run_is_over ? LAST_VERDICT_INTERVAL : VERDICT_INTERVAL) < SNAPSHOT_INTERVAL;
    Summary *summary = &room->summaries[summary_slot(world->tick)];
    summarise_world(world, room->players, summary);
    for (int seat = 0; seat < room_seat_limit(room); seat++) {
        const Member *member = &room->members[seat];
        if (room->news_changed && member_is_connected(member)) { send_news(room, seat); }
        if (member->replication.uploading) { send_content(room, seat); }
        if (!member->replication.live || replication_has_fallen_behind(room, seat)) { continue; }
        if (member->audits && (run_changed || verdicts_due)) { send_verdicts(room, seat, world->seats[seat].cursor); }
        if (room->roster_changed) { send_roster(room, seat); }
        if (room->gauntlet.news_changed) { send_gauntlet(room, seat); }
        if (run_changed) { send_run(room, seat); }
        send_snapshot(room, seat, summary);
    }
    room->roster_changed = room->news_changed = room->gauntlet.news_changed = false;
    room->told_state = world->run.state;
    room->told_attempt = world->run.attempt;
}

static void send_levels(Room *room, int seat, LevelBatch *batch) {
    Message message;
    wire_levels(message_begin(&message, TAG_LEVELS), batch);
    send_to(room, seat, &message, CHANNEL_CONTROL);
    batch->count = 0;
}

void replicate_levels(Room *room, int seat, const Catalog *catalog) {
    Replication *replication = &room->members[seat].replication;
    if (replication->has_levels) { return; }
    replication->has_levels = true;
    LevelBatch batch = {0};
    for (int index = 0, listed = 0; index < catalog->level_count && listed < LEVELS_LISTED_MAX; index++) {
        const Level *level = &catalog->levels[index]->level;
        if (!catalog_lists(catalog, catalog->levels[index])) { continue; }
        listed++;
        batch.entries[batch.count].id = level->id;
        memcpy(batch.entries[batch.count++].title, level->title, sizeof level->title);
        if (batch.count == LEVELS_PER_MESSAGE) { send_levels(room, seat, &batch); }
    }
    if (batch.count > 0) { send_levels(room, seat, &batch); }
}
