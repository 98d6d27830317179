#include "protocol/gauntlet_messages.h"
#include "protocol/summarise.h"
#include "sync/play_state.h"

#include <stdlib.h>

enum {
    ASK_AGAIN_TICKS = 12,
    FORGET_INTERVAL = 16,
    REORDER_TICKS = 8, /* A state that newer snapshots overtook by more than this is of no use. */
};
static const Micros IDLE_SEND_INTERVAL = 50 * MICROS_PER_MILLI;

static void on_own_deed(void *context, const Deed *deed, Tick tick, bool again) {
    Play *play = context;
    play->frame.own = prediction_state(&play->prediction, tick);
    cue_own_deed(&play->cues, &play->frame, deed, tick, again);
    if (!again) { summarise_deed(&play->recording.own, deed, play->frame.own); }
    if (!again) { recording_note_shown(play, tick, deed); }
    if (play->audits && !again) { audit_note_shown(&play->audit, deed, tick, play->stats); }
}

Play *play_create(const Content *content, const Welcome *welcome, bool audits, Link *link, ClientStats *stats) {
    Play *play = allocate(1, sizeof *play);
    play->link = link;
    play->stats = stats;
    play->audits = audits;
    play->mirror.content = play->prediction.content = play->frame.content = content;
    play->prediction.timeline = play->frame.timeline = &play->mirror.timeline;
    play->mirror.seat = welcome->seat;
    play->frame.spectating = welcome->seat >= PLAYERS_MAX;
    play->frame.seat = play->frame.spectating ? 0 : welcome->seat;
    play->mirror.changed_from = TICK_NEVER;
    play->prediction.listener = (DeedListener){on_own_deed, play};
    play->frame.handicaps = &play->handicaps;
    play->frame.difficulty = welcome->difficulty;
    play->recording.packs = welcome->packs.names;
    return play;
}

void play_destroy(Play *play) {
    if (play) { recording_end(play); }
    free(play);
}

void play_record_to(Play *play, RecordingFile *file, RecordingFile *screen) {
    play->recording.file = file->sink.begin ? file : NULL;
    play->recording.screen = screen;
}

void play_share_clock(Play *play, SharedClock *clock) { play->shared_clock = clock; }

const Frame *play_frame(const Play *play) { return play->begun ? &play->frame : NULL; }

static void begin(Play *play, const OwnState *state, Micros now) {
    Tick tick = play->mirror.latest;
    play->begun = true;
    play->confirmed = play->shared = play->sent_tick = state->tick;
    play->cues.world_told = play->meter.second_first_snapshot = tick;
    play->meter.second_began = now;
    if (play->link) { play->meter.second_traffic = link_traffic(play->link); }
    play->clock = show_clock_start(tick, now);
    prediction_begin(&play->prediction, state);
    frame_take_tick(play);
}

void play_begin_watching(Play *play, Micros now) {
    begin(play, &(OwnState){play->mirror.latest, player_create(0)}, now);
}

static bool receive_state(Play *play, Wire *wire, Channel channel, Micros now) {
    OwnState state = {0};
    wire_state(wire, &state);
    if (!wire_finish(wire) || state.player.seat != play->mirror.seat) { return false; }
    if (!play->begun && channel == CHANNEL_CONTROL) {
        begin(play, &state, now);
        return llabs(state.tick - play->mirror.latest) <= PAST_TICKS + 1;
    }
    Tick newest = play->has_new_state ? play->new_state.tick : play->confirmed - REORDER_TICKS;
    if (play->begun && state.tick >= newest) {
        play->new_state = state;
        play->has_new_state = true;
        play->shared = state.tick;
    }
    return true;
}

void play_note_snapshot(Play *play, Micros now) {
    play->has_new_snapshot = true;
    recording_take_snapshot(play);
    /* It came at some time since the last frame. */
    link_meter_note_cursor(&play->meter, play->mirror.header.cursor, (play->clock.updated_at + now) / 2);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seat == play->mirror.seat || !play->roster.seats[seat].taken) { continue; }
        teammate_add_sample(&play->teammates[seat], play->mirror.latest, &mirror_summary(&play->mirror)->players[seat]);
    }
}

static bool receive_snapshot(Play *play, Wire *wire, Micros now) {
    if (!play->begun) { return true; }
    Tick next = play->mirror.latest + SNAPSHOT_INTERVAL;
    SnapshotFate fate = mirror_read_snapshot(&play->mirror, wire);
    link_meter_note_snapshot(&play->meter);
    if (fate != SNAPSHOT_TAKEN) { return fate == SNAPSHOT_STALE; }
    /* Whenever the server plays for us, a state comes with its next snapshot, and may be lost with it. */
    if (play->mirror.latest > next) { play->shared = TICK_NEVER; }
    play_note_snapshot(play, now);
    return true;
}

static bool receive_verdicts(Play *play, Wire *wire) {
    Verdicts verdicts = {0};
    wire_verdicts(wire, &verdicts);
    if (!wire_finish(wire)) { return false; }
    audit_note_verdicts(&play->audit, &verdicts, play->stats);
    return true;
}

static bool receive_gauntlet(Play *play, Wire *wire) {
    GauntletNews news = {0};
    wire_gauntlet_news(wire, &news);
    if (!wire_finish(wire) || !gauntlet_news_is_valid(&news, play->frame.content->kits)) { return false; }
    play->frame.gauntlet = news;
    return true;
}

bool play_receive(Play *play, Tag tag, Wire *wire, Channel channel, Micros now) {
    switch (tag) {
    case TAG_SNAPSHOT: return receive_snapshot(play, wire, now);
    case TAG_STATE: return receive_state(play, wire, channel, now);
    case TAG_RECORDS: return !play->begun && mirror_read_records(&play->mirror, wire);
    case TAG_VERDICTS: return receive_verdicts(play, wire);
    case TAG_GAUNTLET: return receive_gauntlet(play, wire);
    case TAG_HANDICAP: wire_last_handicap(wire, &play->handicaps); break;
    case TAG_ROSTER: wire_roster(wire, &play->roster); break;
    case TAG_RUN:
        wire_run(wire, &play->run);
        /* It is the last that a spectator waits for. */
        if (play->frame.spectating && !play->begun) { play_begin_watching(play, now); }
        break;
    default: return false;
    }
    frame_take_news(play);
    return wire_finish(wire);
}

static void count_comparison(Play *play, Tick cursor, bool agrees) {
    if (play->has_new_state) { return; }
    Tick ticks = cursor > play->shared ? cursor - play->shared : 0;
    play->stats->ticks_compared += ticks;
    play->stats->ticks_diverged += agrees ? 0 : ticks;
    play->shared = agrees ? cursor : TICK_NEVER;
}

static void check_against_server(Play *play) {
    const SnapshotHeader *header = &play->mirror.header;
    const Prediction *prediction = &play->prediction;
    play->confirmed = MAX(play->confirmed, header->cursor);
    if (header->cursor > play->mirror.complete || header->cursor < prediction->oldest) { return; }
    bool agrees = header->cursor <= prediction->tick &&
                  snapshot_hash(prediction_state(prediction, header->cursor)) == header->hash;
    count_comparison(play, header->cursor, agrees);
    if (agrees || header->tick - play->asked_for_state < ASK_AGAIN_TICKS) { return; }
    play->asked_for_state = header->tick;
    message_send_bare(TAG_NEED_STATE, play->link, 0, CHANNEL_PLAY);
}

static void reconcile(Play *play, Micros now) {
    Prediction *prediction = &play->prediction;
    /* A state is taken only once the Timeline is known up to it, since play goes on from there. */
    if (play->has_new_state && play->new_state.tick <= play->mirror.complete) {
        prediction_adopt(prediction, &play->new_state);
        play->confirmed = MAX(play->confirmed, play->new_state.tick);
        play->has_new_state = false;
    }
    prediction_replay_from(prediction, play->mirror.changed_from);
    play->mirror.changed_from = TICK_NEVER;
    if (play->has_new_snapshot) {
        show_clock_note_arrival(&play->clock, play->mirror.latest, now);
        check_against_server(play);
        play->has_new_snapshot = false;
    }
    play->stats->ticks_mispredicted += prediction->ticks_mispredicted;
    play->stats->corrections += prediction->corrections;
    prediction->ticks_mispredicted = prediction->corrections = 0;
    frame_take_tick(play);
}

static void step_passed_ticks(Play *play, Tick jumped_to, Controls controls) {
    Prediction *prediction = &play->prediction;
    /* The server has played these ticks without us: wait for its state rather than show what never happened. */
    if (play->confirmed > prediction->tick) { return; }
    Tick shown = (Tick)floor(play->clock.shown);
    while (prediction->tick < shown) {
        Tick tick = prediction->tick + 1;
        Command command = tick <= jumped_to
                              ? 0
                              : controls.command(controls.context, &play->frame, show_clock_due(&play->clock, tick));
        recording_note_command(play, tick, command & COMMAND_BITS);
        prediction_step(prediction, command & COMMAND_BITS);
        frame_take_tick(play);
        play->stats->ticks_played++;
    }
}

static void send_commands(Play *play, Micros now) {
    if (play->prediction.tick - play->sent_tick < SNAPSHOT_INTERVAL && now - play->sent_at < IDLE_SEND_INTERVAL) {
        return;
    }
    CommandBatch batch;
    prediction_unconfirmed(&play->prediction, play->confirmed, &batch);
    batch.snapshot = CLAMP(play->mirror.latest, batch.last + INT16_MIN + 1, batch.last + INT16_MAX);
    Message message;
    wire_commands(message_begin(&message, TAG_COMMANDS), &batch, 0);
    message_send(&message, play->link, 0, CHANNEL_PLAY);
    link_meter_note_sent(&play->meter, batch.last, now);
    play->sent_tick = batch.last;
    play->sent_at = now;
}

static void add_world_cues(Play *play) {
    Mirror *mirror = &play->mirror;
    if (play->frame.tick <= play->cues.world_told) { return; }
    cue_world(&play->cues, &play->frame, mirror->fresh_records, play->stats);
    mirror->fresh_records = 0;
    Tick horizon = MIN(MIN(play->confirmed, mirror->complete), play->frame.tick) - REORDER_TICKS - 1;
    if (horizon - play->forgotten < FORGET_INTERVAL) { return; }
    play->forgotten = horizon;
    timeline_forget(&mirror->timeline, mirror->content, horizon);
}

void play_pick_boon(Play *play, int slot) {
    if (slot < 0 || slot >= BOON_OFFER_MAX) { return; }
    Message message;
    wire_boon_pick(message_begin(&message, TAG_PICK), &(BoonPick){play->frame.gauntlet.place, slot});
    message_send(&message, play->link, 0, CHANNEL_CONTROL);
}

static void ask_for_pick(Play *play, Controls controls) {
    const Frame *frame = &play->frame;
    if (!controls.pick || play->was_asked_to_pick || !gauntlet_awaits_pick(&frame->gauntlet, frame->seat) ||
        frame->tick < frame->gauntlet.pick_opens) {
        return;
    }
    play->was_asked_to_pick = true;
    play_pick_boon(play, controls.pick(controls.context, frame));
}

void play_update(Play *play, Micros now, Controls controls) {
    if (!play->begun) { return; }
    double ticks = (double)(now - play->clock.updated_at) * TICKS_PER_SECOND / MICROS_PER_SECOND;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        teammate_advance(&play->teammates[seat], ticks, play->link != NULL);
    }
    if (play->frame.spectating) {
        spectator_take_moment(play, now);
        play->prediction.tick = play->prediction.oldest = play->mirror.latest; /* So its packets only acknowledge. */
    } else {
        reconcile(play, now);
        recording_take_settled(play);
        Tick jumped_to = show_clock_advance_shared(&play->clock, play->shared_clock, play->mirror.complete, now);
        step_passed_ticks(play, jumped_to, controls);
        ask_for_pick(play, controls);
    }
    if (play->link) { send_commands(play, now); }
    add_world_cues(play);
    frame_take_moment(play, ticks, now);
}
