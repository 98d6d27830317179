/* Records the commands of the players at this screen, once the server has run them. It steps each again, as a reader
 * will, and adds the player's state wherever that does not lead to what the prediction has settled on. */
#include "sync/play_state.h"

#include <string.h>

static OwnTick *slot_of(Recording *recording, Tick tick) { return &recording->ticks[(uint64_t)tick % PREDICTED_KEPT]; }

void recording_note_command(Play *play, Tick tick, Command command) {
    *slot_of(&play->recording, tick) = (OwnTick){.tick = tick, .command = command};
}

void recording_note_shown(Play *play, Tick tick, const Deed *deed) {
    slot_of(&play->recording, tick)->shown |= outcome_bit(deed);
}

static void write_commands(Play *writer, OwnPart *part) {
    if (part->unwritten.count == 0) { return; }
    replay_write_entry(writer->mirror.replay,
                       &(ReplayEntry){.kind = ENTRY_OWN_COMMANDS, .own_commands = part->unwritten});
    part->unwritten = (OwnCommands){.seat = part->unwritten.seat};
}

void recording_write_commands(Play *writer) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { write_commands(writer, &writer->recording.parts[seat]); }
    writer->recording.commands_written = writer->mirror.latest;
}

static void start_from(Play *writer, OwnPart *part, const OwnStart *start) {
    write_commands(writer, part);
    *part =
        (OwnPart){.has_begun = true, .tick = start->tick, .state = start->state, .unwritten.seat = start->state.seat};
    replay_write_entry(writer->mirror.replay, &(ReplayEntry){.kind = ENTRY_OWN_START, .own_start = *start});
}

static void step_part(Play *writer, OwnPart *part, Play *play) {
    OwnTick played = *slot_of(&play->recording, ++part->tick);
    if (played.tick != part->tick) { played = (OwnTick){0}; } /* The server played it without us. */
    Deeds deeds;
    step_player(&part->state, played.command, writer->mirror.content, &writer->mirror.timeline, part->tick, &deeds);
    OwnCommands *batch = &part->unwritten;
    batch->commands[batch->count] = played.command;
    batch->shown[batch->count++] = played.shown;
    own_result_take(&batch->result, &part->state);
    if (batch->count == OWN_COMMANDS_MAX) { write_commands(writer, part); }
}

void recording_take_settled(Play *play) {
    Play *writer = play->recording.screen ? play->recording.screen->writing : NULL;
    if (!writer || !content_hash_equal(writer->mirror.content->hash, play->mirror.content->hash)) { return; }
    const Prediction *prediction = &play->prediction;
    Tick settled = MIN(MIN(play->confirmed, prediction->tick), MIN(play->mirror.complete, writer->mirror.complete));
    Tick earliest = MAX(writer->forgotten, writer->mirror.latest - PAST_TICKS - SNAPSHOT_INTERVAL);
    if (settled < MAX(prediction->oldest, earliest) || settled > writer->mirror.latest) { return; }
    OwnPart *part = &writer->recording.parts[play->mirror.seat];
    if (!part->has_begun || part->tick < earliest) {
        start_from(writer, part, &(OwnStart){settled, *prediction_state(prediction, settled), false});
    }
    while (part->tick < settled) {
        step_part(writer, part, play);
        const PlayerState *state = prediction_state(prediction, part->tick);
        if (part->tick >= prediction->oldest && player_hash(state) != player_hash(&part->state)) {
            start_from(writer, part, &(OwnStart){part->tick, *state, true});
        }
    }
}
