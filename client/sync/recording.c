/* Records each run as this client saw it. Its own player, whom snapshots leave out, is taken from the prediction. */
#include "protocol/summarise.h"
#include "sync/play_state.h"

enum { LINGER_TICKS = 3 * TICKS_PER_SECOND }; /* After a victory, for the boss's fall. */

void recording_file_close(RecordingFile *file) {
    if (file->parts == 0) { return; }
    replay_end(&file->writer);
    file->sink.end(file->writer.output.context);
    file->parts = 0;
}

void recording_end(Play *play) {
    if (!play->mirror.replay) { return; }
    recording_write_commands(play);
    play->recording.file->writing = NULL;
    if (!gauntlet_is_underway(&play->frame.gauntlet)) { recording_file_close(play->recording.file); }
    play->mirror.replay = NULL;
}

static bool open_replay(RecordingFile *file, const Frame *frame) {
    const GauntletNews *gauntlet = &frame->gauntlet;
    bool goes_on = file->parts > 0 && file->parts < REPLAY_PARTS_MAX && gauntlet_is_underway(gauntlet) &&
                   gauntlet->seed == file->seed && gauntlet->place >= file->place;
    if (goes_on) { return true; }
    recording_file_close(file);
    void *replay = file->sink.begin(file->sink.context, frame_level(frame));
    if (replay) { replay_write_preamble(&file->writer, (ReplayOutput){file->sink.write, replay}); }
    return replay != NULL;
}

static void begin(Play *play) {
    Recording *recording = &play->recording;
    recording->attempt = play->run.attempt;
    recording->won_at = TICK_NEVER;
    RecordingFile *file = recording->file;
    const Frame *frame = &play->frame;
    if (!open_replay(file, frame)) { return; }
    file->parts++;
    file->seed = frame->gauntlet.seed;
    file->place = frame->gauntlet.place;
    replay_begin_part(&file->writer, frame->content, &recording->packs, frame->difficulty, frame->seat,
                      &frame->gauntlet);
    replay_write_key(&file->writer, &play->mirror.timeline, play->mirror.latest);
    play->mirror.replay = &file->writer;
    file->writing = play;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { recording->parts[seat].has_begun = false; }
}

void recording_take_snapshot(Play *play) {
    Recording *recording = &play->recording;
    Tick latest = play->mirror.latest;
    if (!recording->file) { return; }
    bool is_next_run = recording->won_at != TICK_NEVER && play->run.state == RUN_FIGHTING;
    if (is_next_run || latest - LINGER_TICKS > recording->won_at) { recording_end(play); }
    if (!play->mirror.replay) {
        if (!gauntlet_is_underway(&play->frame.gauntlet)) { recording_file_close(recording->file); }
        if (play->run.state == RUN_FIGHTING && play->run.attempt != recording->attempt) { begin(play); }
        return;
    }
    if (play->run.state == RUN_VICTORY || play->frame.gauntlet.stage == GAUNTLET_OVER) {
        recording->won_at = MIN(recording->won_at, latest);
    }
    if (latest - recording->commands_written >= OWN_COMMANDS_MAX) { recording_write_commands(play); }
    Summary summary = *mirror_summary(&play->mirror);
    if (!play->frame.spectating) {
        Tick shown = CLAMP(play->prediction.tick, latest - INT16_MAX, latest);
        summarise_player(&recording->own, prediction_state(&play->prediction, shown), play->frame.content, shown,
                         latest);
        summarise_ping(&recording->own, (float)play->frame.link.round_trip_millis);
        summary.players[play->frame.seat] = recording->own;
    }
    replay_write_step(play->mirror.replay, &summary, &play->roster, &play->run, &play->mirror.timeline);
}
