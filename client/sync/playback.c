#include "sync/playback.h"

#include "sync/play_state.h"

#include <stdlib.h>

/* A seek starts this long before its goal, so that the most laggard player has arrived by then. */
enum { RUN_UP_TICKS = PAST_TICKS + 15, STRIDE_TICKS = 2 };

/* A whole replay plays on past its last entry, with the party at rest, so that the ending is seen. */
static const Tick ENDING_TICKS[RUN_STATE_COUNT] = {
    [RUN_VICTORY] = 7 * TICKS_PER_SECOND, [RUN_DEFEAT] = 2 * TICKS_PER_SECOND};

enum { BETWEEN_PARTS_TICKS = 2 * TICKS_PER_SECOND };

struct Playback {
    const Replay *first_part;
    const Replay *replay; /* The part being played. */
    Micros parts_before;  /* Their length. */
    Play *play;
    ClientStats stats;
    ReplayReader reader;
    Micros position; /* In the part. */
};

static Tick first_tick(const Playback *playback) { return playback->replay->keys[0].tick; }

static bool take_entry(Playback *playback, const ReplayEntry *entry) {
    Play *play = playback->play;
    switch (entry->kind) {
    case ENTRY_KEY:
    case ENTRY_RECORDS: return play->begun || mirror_take_entry(&play->mirror, entry);
    case ENTRY_CHANGE: return mirror_take_entry(&play->mirror, entry);
    case ENTRY_SNAPSHOT:
        if (!mirror_take_entry(&play->mirror, entry)) { return false; }
        play_note_snapshot(play, playback->position);
        return true;
    case ENTRY_ROSTER: play->roster = entry->roster; break;
    case ENTRY_RUN:
        play->run = entry->run;
        if (!play->begun) { play_begin_watching(play, playback->position); }
        break;
    default: return true;
    }
    frame_take_news(play);
    return true;
}

static Tick ticks_after_last_entry(const Replay *part) {
    if (part->next) { return MIN(ENDING_TICKS[part->outcome], BETWEEN_PARTS_TICKS); }
    return part->is_whole ? ENDING_TICKS[part->outcome] : 0;
}

static Micros part_length(const Replay *part) {
    return micros_of(part->last_tick - part->keys[0].tick + MAX(ticks_after_last_entry(part), RUN_UP_TICKS / 4));
}

static void repeat_last_snapshot(Playback *playback) {
    ReplayEntry entry = {.kind = ENTRY_SNAPSHOT, .snapshot.summary = *mirror_summary(&playback->play->mirror)};
    entry.snapshot.summary.tick = playback->play->mirror.latest + SNAPSHOT_INTERVAL;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        int32_t *stance = &entry.snapshot.summary.players[seat].stance;
        int32_t move = *stance & STANCE_MOVE;
        if (move != MOVE_ABSENT && move != MOVE_DOWNED) {
            *stance = MOVE_FREE | (*stance & (STANCE_FACES_LEFT | STANCE_GROUNDED | STANCE_INVERTED));
        }
    }
    take_entry(playback, &entry);
}

static void take_due_entries(Playback *playback) {
    Tick due = first_tick(playback) + ticks_in(playback->position);
    ReplayEntry entry;
    while ((!playback->play->begun || playback->play->mirror.latest < due) && replay_read(&playback->reader, &entry)) {
        if (!take_entry(playback, &entry)) { playback->reader.offset = playback->replay->end; }
    }
    const Replay *replay = playback->replay;
    const Mirror *mirror = &playback->play->mirror;
    if (ticks_after_last_entry(replay) > 0 && mirror->latest >= replay->last_tick && mirror->latest < due) {
        repeat_last_snapshot(playback);
    }
}

static void advance_in_part(Playback *playback, Micros span) {
    Micros goal = MIN(playback->position + span, part_length(playback->replay));
    do {
        playback->position = MIN(goal, playback->position + micros_of(STRIDE_TICKS));
        take_due_entries(playback);
        play_update(playback->play, playback->position, (Controls){0});
        /* There is no link to be poor. */
        playback->play->frame.link = (LinkQuality){0};
    } while (playback->position < goal);
}

void playback_advance(Playback *playback, Micros span) {
    if (playback->replay->next && playback->position + span >= part_length(playback->replay)) {
        playback_seek(playback, playback_position(playback) + span);
    } else {
        advance_in_part(playback, span);
    }
}

void playback_seek(Playback *playback, Micros position) {
    const Replay *replay = playback->first_part;
    playback->parts_before = 0;
    for (; replay->next && position >= playback->parts_before + part_length(replay); replay = replay->next) {
        playback->parts_before += part_length(replay);
    }
    playback->replay = replay;
    position = CLAMP(position - playback->parts_before, 0, part_length(replay));
    const ReplayKey *key = replay->keys + replay->key_count - 1;
    while (key > replay->keys && key->tick > first_tick(playback) + ticks_in(position) - RUN_UP_TICKS) { key--; }
    int seat = playback->play ? playback->play->frame.seat : MAX(replay->header.seat, 0);
    play_destroy(playback->play);
    playback->play =
        play_create(replay->content, &(Welcome){.seat = PLAYERS_MAX, .difficulty = replay->header.difficulty}, false,
                    NULL, &playback->stats);
    playback->play->frame.seat = seat;
    playback->play->frame.gauntlet = replay->gauntlet;
    playback->reader = replay_reader(replay, key);
    playback->position = micros_of(key->tick - first_tick(playback));
    advance_in_part(playback, 0);
    advance_in_part(playback, position - playback->position);
    playback->play->frame.cue_count = 0;
}

Playback *playback_create(const Replay *replay) {
    Playback *playback = allocate(1, sizeof *playback);
    playback->first_part = replay;
    playback_seek(playback, 0);
    return playback;
}

void playback_destroy(Playback *playback) {
    if (playback) { play_destroy(playback->play); }
    free(playback);
}

Micros playback_position(const Playback *playback) { return playback->parts_before + playback->position; }
const Replay *playback_part(const Playback *playback) { return playback->replay; }

Tick playback_tick(const Playback *playback) {
    return ticks_in(playback->parts_before) + MAX(0, playback->play->frame.tick - first_tick(playback));
}

Micros playback_length(const Playback *playback) {
    Micros length = 0;
    for (const Replay *part = playback->first_part; part; part = part->next) { length += part_length(part); }
    return length;
}

const Frame *playback_frame(const Playback *playback) { return play_frame(playback->play); }

void playback_follow_next(Playback *playback, int way) { play_follow_next(playback->play, way); }
